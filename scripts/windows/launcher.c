/* Runs win95maze with the Python that lies beside this program.
 *
 * Python is loaded into this process, so the windows belong to the very program that Windows
 * started: they get its icon and its right to the foreground, and they end when it does.
 * The build defines PYTHON_DLL, and CONSOLE for the program that is typed in a terminal.
 */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

#ifdef CONSOLE
#define INTERPRETER L"python.exe"
#else
#define INTERPRETER L"pythonw.exe"
#endif

/* win95maze starts its helpers with sys.executable, and reads ".scr" from sys.argv[0]. */
static wchar_t START[] =
    L"import os, sys\n"
    L"del sys.argv[0]\n"
    L"sys.executable = os.path.join(sys.prefix, '" INTERPRETER L"')\n"
    L"from win95maze.cli import main\n"
    L"sys.exit(main())\n";

typedef int (*PythonMain)(int, wchar_t **);

static int fail(void)
{
    const wchar_t *message = L"Some of Win95 Maze's files are missing. Run its installer again.";
#ifdef CONSOLE
    fwprintf(stderr, L"%ls\n", message);
#else
    MessageBoxW(NULL, message, L"Win95 Maze", MB_ICONERROR);
#endif
    return 1;
}

int wmain(int count, wchar_t **words)
{
    static wchar_t program[LONGEST_PATH], library[LONGEST_PATH + MAX_PATH];
    if (!GetModuleFileNameW(NULL, program, LONGEST_PATH))
        return fail();
    /* The Screen Saver dialog starts us by an 8.3 name, which would then be in every path. */
    GetLongPathNameW(program, program, LONGEST_PATH);
    wcscpy(library, program);
    wcscpy(wcsrchr(library, L'\\') + 1, PYTHON_DLL);

    HMODULE python = LoadLibraryExW(library, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    PythonMain run = python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
    wchar_t **command = calloc(count + 4, sizeof *command);
    if (!run || !command)
        return fail();
    command[0] = command[3] = program;
    command[1] = L"-c";
    command[2] = START;
    for (int index = 1; index < count; index++)
        command[index + 3] = words[index];
    return run(count + 3, command);
}

; The Windows installer. It only copies files and lists itself in Apps: choosing the screensaver,
; the shortcut and undoing them are left to `win95maze install` and `win95maze uninstall`.
; The build defines VERSION, VERSION_NUMBERS, PROGRAM, FILE_LIST, PYTHON_DLL, KILOBYTES, ICON,
; SIDE_PICTURE and OUTPUT.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Win95 Maze"
!define APPS "Software\Microsoft\Windows\CurrentVersion\Uninstall"
!define LISTING "${APPS}\win95maze"
!define DESKTOP "Control Panel\Desktop"
; Not the user's to choose, even with /D, so that an upgrade always finds the earlier copy.
!define FOLDER "$LOCALAPPDATA\Programs\${NAME}"
; What the installed copy consists of: see file_list.py. The number is the format's version.
!define INSTALLED "installed-files-1.txt"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "${NAME}"
!define MUI_WELCOMEPAGE_TEXT "This makes the 3D maze your screensaver, and then opens its control \
    panel.$\n$\nIt is installed for you alone, and needs no administrator.$\n$\nTo get your old \
    screensaver back, uninstall ${NAME} in Settings, under Apps."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME} and puts back your earlier screensaver. \
    Your settings, saved games, scores and any other files of yours are kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows won't let a library be written to while a program has it loaded.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\${PYTHON_DLL}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PYTHON_DLL}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Close its \
                windows and Screen Saver Settings, then try again." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Abort "${NAME} is running. Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

; Leaves the exit status in $0, and what was printed in $1.
!macro Run COMMAND
    nsExec::ExecToStack '"$INSTDIR\win95maze.exe" ${COMMAND}'
    Pop $0
    Pop $1
!macroend

; A virus scanner may hold a file for a moment. $R9 counts the waits, which are 10 seconds in all.
!macro DeletePatiently FILE
    Delete "${FILE}"
    ${DoWhile} $R9 < 100
        ${IfNot} ${FileExists} "${FILE}"
            ${Break}
        ${EndIf}
        IntOp $R9 $R9 + 1
        Sleep 100
        Delete "${FILE}"
    ${Loop}
!macroend

; Never `RMDir /r`: commands are run in this folder, so the user's own files may be anywhere in it.
!macro RemoveListedFiles
    StrCpy $R9 0
    FileOpen $R1 "$INSTDIR\${INSTALLED}" r
    ${Do}
        FileRead $R1 $R2
        StrCpy $R2 $R2 -1  ; Without its newline.
        StrCpy $R3 $R2 1 -1
        ${If} $R2 == ""
            ${Break}
        ${ElseIf} $R3 == "\"
            !insertmacro DeletePatiently "$INSTDIR\$R2__pycache__\*.pyc"
            RMDir "$INSTDIR\$R2__pycache__"
            RMDir "$INSTDIR\$R2"
        ${Else}
            !insertmacro DeletePatiently "$INSTDIR\$R2"
        ${EndIf}
    ${Loop}
    FileClose $R1
!macroend

!macro RemoveProgram
    SetOutPath "$TEMP"  ; The current folder can't be removed.
    SetDetailsPrint none
    !insertmacro RemoveListedFiles
    !insertmacro DeletePatiently "$INSTDIR\${INSTALLED}"
    !insertmacro DeletePatiently "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    SetDetailsPrint both
    RMDir "$LOCALAPPDATA\Programs"
    DeleteRegKey HKCU "${LISTING}"
    DeleteRegKey /ifempty HKCU "${APPS}"
!macroend

Function .onInit
    StrCpy $INSTDIR "${FOLDER}"
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
        SetErrorLevel 2
        Quit
    ${EndIf}
FunctionEnd

Section
    !insertmacro WaitUntilClosed
    DetailPrint "Copying files"
    SetDetailsPrint none  ; Naming thousands of files takes longer than copying them.
    ReadRegStr $R0 HKCU "${LISTING}" DisplayVersion
    SetOutPath "$INSTDIR"
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ${AndIfNot} ${FileExists} "$INSTDIR\${INSTALLED}"
        File "/oname=${INSTALLED}" "first-release.txt"
    ${EndIf}

    ; First, so that an install that is cut short can still be removed, and not by the first
    ; release's uninstaller, which deletes the whole folder.
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\win95maze-saver.exe"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    !insertmacro RemoveListedFiles  ; The earlier copy's.
    File "/oname=${INSTALLED}" "${FILE_LIST}"
    File /r "${PROGRAM}/*"

    SetDetailsPrint both
    DetailPrint "Making it your screensaver"
    !insertmacro Run install
    ${If} $0 != 0
        ${If} $R0 == ""  ; With no earlier copy, nothing should be left behind.
            !insertmacro RemoveProgram
        ${EndIf}
        MessageBox MB_ICONSTOP "${NAME} could not be made your screensaver.$\n$\n$1" /SD IDOK
        SetErrorLevel 1
        Abort "${NAME} could not be made your screensaver."
    ${EndIf}
    SetAutoClose true
SectionEnd

Function .onInstSuccess
    ${IfNot} ${Silent}
        SetOutPath "$PROFILE"
        Exec '"$INSTDIR\win95maze-saver.exe" settings'
    ${EndIf}
FunctionEnd

Function un.onInit
    StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !insertmacro Run uninstall
    ${If} $0 != 0
        ${If} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION "Your earlier screensaver could not \
                be put back.$\n$\n$1$\nRemove ${NAME} anyway?" /SD IDYES IDNO`
            SetErrorLevel 1
            Abort "${NAME} was not removed."
        ${EndIf}
        Delete "$SMPROGRAMS\${NAME}.lnk"
    ${EndIf}
    ; Ours may still be chosen if there was no record to undo. Windows may have shortened its name.
    ReadRegStr $0 HKCU "${DESKTOP}" SCRNSAVE.EXE
    GetFullPathName /SHORT $1 "$INSTDIR\${NAME}.scr"
    ${If} $0 == "$INSTDIR\${NAME}.scr"
    ${OrIf} $0 == $1
        DeleteRegValue HKCU "${DESKTOP}" SCRNSAVE.EXE
    ${EndIf}
    !insertmacro RemoveProgram
SectionEnd

"""Set up, then run lint, types and tests. Any arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import CompletedProcess

from environment import DEVELOPMENT, ROOT, prepare
from system_packages import FOR_TESTS

_TUNING = {
    # With every core busy already, more threads only get in each other's way.
    "LP_NUM_THREADS": "0",
    "OPENBLAS_NUM_THREADS": "1",
}


def main(arguments: list[str]) -> int:
    python = str(prepare(DEVELOPMENT, "dev,video", packages=FOR_TESTS))
    # Or each worker, and each of the tests' many processes, would compile the same files again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run([python, "-m", "compileall", "-q", "win95maze", "scripts", "tests"], cwd=ROOT)
    linters = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["mypy", "--platform=win32", "--cache-dir=.mypy_cache/win32", "win95maze"],
    ]
    # More workers than cores, because many tests wait for a window or a daemon. A worker takes a
    # file at a time, in the order that tests/conftest.py gives them.
    workers = ["--numprocesses=5", "--dist=loadfile", "--no-loadscope-reorder"]
    tests = ["pytest", *workers, "-m", "not slow_host", *arguments]
    with ThreadPoolExecutor(1) as pool:
        linted = pool.map(lambda step: _run(python, step, capture_output=True), linters)
        tested = _run(python, tests)
        results = [*linted, tested]
    for result in results[:-1]:
        print(result.stdout, result.stderr, sep="", end="")
    failed = [result.args[2] for result in results if result.returncode]
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def _run(python: str, step: list[str], capture_output: bool = False) -> CompletedProcess[str]:
    command, env = [python, "-m", *step], _TUNING | dict(os.environ)
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=capture_output, text=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Set up, then run lint, types and tests. Any arguments go to pytest."""

import subprocess
import sys

from environment import DEVELOPMENT, ROOT, prepare
from system_packages import FOR_TESTS


def main(arguments: list[str]) -> int:
    python = str(prepare(DEVELOPMENT, "dev,video", packages=FOR_TESTS))
    steps = [
        # Or, under PYTHONDONTWRITEBYTECODE, each of the tests' many processes compiles it again.
        ["compileall", "-q", "win95maze", "scripts"],
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["mypy", "--platform=win32", "--cache-dir=.mypy_cache/win32", "win95maze"],
        ["pytest", "--numprocesses=2", "--dist=worksteal", "-m", "not slow_host", *arguments],
    ]
    failed = [
        step[0] for step in steps if subprocess.run([python, "-m", *step], cwd=ROOT).returncode
    ]
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

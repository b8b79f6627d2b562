"""Running the programs that the build needs."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def run(title: str, *command: object, cwd: Path | None = None) -> None:
    """Run one step of the build, and show what it printed only if it fails."""
    print(title, file=sys.stderr, flush=True)
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\n{title} failed: see the message above.")

"""What every build needs: the project's facts, running a step, and the limit on size."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MOST_BYTES = 70_000_000


def run(title: str, *command: object, cwd: Path | None = None) -> None:
    """Run one step of the build, and show what it printed only if it fails."""
    print(title, file=sys.stderr, flush=True)
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\n{title} failed: see the message above.")


def deliver(built: Path, destination: Path) -> None:
    """Move a finished installer or package into place, unless it is too large."""
    if (size := built.stat().st_size) > MOST_BYTES:
        sys.exit(f"{destination.name} is {size:,} bytes, which is over {MOST_BYTES:,}.")
    shutil.move(built, destination)
    print(f"{destination} ({size / 1e6:.1f} MB)")

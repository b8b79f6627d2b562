"""Make the maze this user's screensaver: a lasting copy of win95maze, then `win95maze install`.

The clone can be deleted afterwards. Run this again from a newer one to update.
"""

import argparse
import contextlib
import os
import subprocess
import sys
from pathlib import Path

from environment import DEVELOPMENT, prepare


def lasting_folder() -> Path:
    """Beside the install records. platformdirs would know, but isn't installed yet."""
    variable, usual = {
        "win32": ("LOCALAPPDATA", "AppData/Local"),
        "darwin": ("XDG_DATA_HOME", "Library/Application Support"),
    }.get(sys.platform, ("XDG_DATA_HOME", ".local/share"))
    return Path(os.environ.get(variable) or Path.home() / usual) / "win95maze" / "environment"


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--host", metavar="NAME", help="as for win95maze install")
    parser.add_argument("--timeout", metavar="TIME", help="as for win95maze install")
    parser.add_argument("--dry-run", action="store_true", help="change nothing outside the clone")
    dry_run, folder = parser.parse_args(words).dry_run, lasting_folder()
    if dry_run:
        print(f"Would install win95maze in {folder}", flush=True)
    elif sys.platform == "win32":
        # The Microsoft Store's Python puts the folder elsewhere, and says where once it exists.
        with contextlib.suppress(OSError):  # Making the environment will report it.
            folder.mkdir(parents=True, exist_ok=True)
        folder = folder.resolve()
    python = prepare(DEVELOPMENT) if dry_run else prepare(folder, editable=False)
    # -P: run the copy that was installed, not the clone that this may have been started in.
    return subprocess.run([str(python), "-P", "-m", "win95maze", "install", *words]).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

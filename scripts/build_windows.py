"""Build the Windows installer, on Linux. It needs micromamba, and sets up the rest."""

import argparse
import sys
from pathlib import Path

from bundle.start import start_build
from system_packages import FOR_WINDOWS_INSTALLER


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write the .exe")
    return start_build("windows.build", FOR_WINDOWS_INSTALLER, parser.parse_args(words).folder)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

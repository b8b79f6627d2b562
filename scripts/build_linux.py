"""Build a .deb, and for amd64 an .rpm. It needs micromamba, and sets up the rest."""

import argparse
import sys
from pathlib import Path

from bundle.start import start_build
from system_packages import FOR_LINUX_PACKAGES


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write the packages")
    parser.add_argument(
        "--arch", choices=FOR_LINUX_PACKAGES, default="amd64", help="the processor (default: amd64)"
    )
    given = parser.parse_args(words)
    return start_build("linux.build", FOR_LINUX_PACKAGES[given.arch], given.folder, given.arch)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

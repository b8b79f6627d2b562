"""The `--timeout` flag."""

import argparse
import re

DEFAULT_TIMEOUT = 300
_LONGEST = 12 * 3600  # XScreenSaver and Xfce take no more.
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600}


def add_timeout(parser: argparse.ArgumentParser, unset: str) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        metavar="TIME",
        help=f"idle time before the maze starts: seconds, or as 5m or 1h (default: {unset})",
    )


def _seconds(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9})([smh]?)", text.strip().lower())
    seconds = int(found[1]) * _SECONDS_IN[found[2]] if found else 0
    if not 1 <= seconds <= _LONGEST:
        raise argparse.ArgumentTypeError(
            f"must be from 1 to {_LONGEST} seconds, or a time such as 5m, not {text!r:.60}"
        )
    return seconds

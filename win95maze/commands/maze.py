"""`win95maze maze`: generate or read a maze, and print, inspect, solve or convert it."""

import argparse
import sys
from pathlib import Path

from win95maze.base.errors import BadInputError
from win95maze.base.files import write_atomically
from win95maze.base.log import warn
from win95maze.engine.maze.blocks import is_made_of_blocks
from win95maze.engine.maze.solve import steps_to_goal
from win95maze.media.mazefiles import find_maze
from win95maze.media.mazefiles.convert import fit, write
from win95maze.media.mazefiles.describe import as_json, as_report
from win95maze.media.mazefiles.ends import GENERATED
from win95maze.media.mazefiles.formats import FORMATS
from win95maze.media.mazefiles.found import Found
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.settings.load import add_settings, load_settings
from win95maze.settings.schema import seed_of

_TEXT_FORMATS = [row.name for row in FORMATS if row.write and row.extension == ".txt"]
_EXTENSIONS = {row.extension: row.name for row in FORMATS if row.extension != ".txt"}
_OTHER_PICTURES = (".bmp", ".gif", ".jpeg", ".jpg", ".tif", ".tiff", ".webp")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    targets = (*_TEXT_FORMATS, *_EXTENSIONS.values())
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="the maze to read, or - for standard input (default: generate one)",
    )
    parser.add_argument("--json", action="store_true", help="describe the maze in JSON")
    parser.add_argument("--solve", action="store_true", help="draw the shortest route")
    parser.add_argument(
        "--to",
        type=str.lower,
        choices=targets,
        metavar="NAME",
        help=f"convert to one of {', '.join(targets)}",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="write to this file; without --to, its extension gives the format",
    )
    add_settings(
        parser,
        "size",
        "generator",
        "ends",
        "format",
        "wall_symbol",
        seed="a number that repeats the same maze (default: random)",
    )


def run(arguments: argparse.Namespace) -> None:
    out = None if arguments.output in (None, "-") else Path(arguments.output)
    if arguments.json and arguments.to and not out:
        raise BadInputError("--json and --to both want standard output; add -o OUT, or drop one")
    found = _find_or_generate(arguments)
    target, solved = _target(arguments, out, found), arguments.solve
    if target == "report":
        drawing = write(fit(found, _text_format(found, solved)), solved) + b"\n" if solved else b""
        _emit(drawing + as_report(found).encode(), None)
        return

    remarks = found.remarks
    if target == "json":
        _emit(as_json(found.maze, solved), out)
    else:
        remarks += _convert(found, target, solved, out)
        if arguments.json:
            _emit(as_json(found.maze, solved), None)
    warn(*remarks)


def _find_or_generate(arguments: argparse.Namespace) -> Found:
    settings = load_settings(arguments)
    if arguments.file is not None:
        # What config.toml says of a format is for the maze named there, not for this one.
        format = settings.format if arguments.format else None
        return find_maze(arguments.file, format, arguments.wall_symbol)
    if settings.maze is not None:
        return find_maze(settings.maze, settings.format, settings.wall_symbol)
    if arguments.format:
        raise BadInputError(f"--format is for reading FILE; to write, use --to {settings.format}")
    return Found(Mazes(settings, seed_of(settings)).of_round(0), GENERATED, GENERATED, GENERATED)


def _target(arguments: argparse.Namespace, out: Path | None, found: Found) -> str:
    """What to write: the name of a format, `json` or `report`."""
    extension = out.suffix.lower() if out else ""
    if arguments.to or extension in _EXTENSIONS:
        return str(arguments.to or _EXTENSIONS[extension])
    if arguments.json or extension == ".json":
        return "json"
    if arguments.output is None and found.format != GENERATED:
        return "report"
    if extension in ("", ".txt"):
        return _text_format(found, arguments.solve)
    raise BadInputError(
        f"can't tell a format from the name {out}; end it in .txt, {', '.join(_EXTENSIONS)} "
        "or .json, or add --to NAME"
    )


def _text_format(found: Found, solved: bool) -> str:
    """The text format to print in: the maze's own if that will do, or else the nearest."""
    if found.format in _TEXT_FORMATS and not (solved and found.format == "underscore"):
        return found.format
    if found.format == "image" or (
        found.format in ("grid", "svg") and is_made_of_blocks(found.maze)
    ):
        return "blocks"
    return "micromouse" if found.format == "maz" else "posts"


def _convert(found: Found, format: str, solved: bool, out: Path | None) -> tuple[str, ...]:
    """Write the maze, and return what the user should know of the result."""
    if format in ("maz", "image") and not out and sys.stdout.isatty():
        raise BadInputError(f"the {format} format is not text; add -o OUT")
    fitted = fit(found, format)
    _emit(write(fitted, solved), out)
    if solved and steps_to_goal(fitted.maze) is None:
        return (*fitted.remarks, "no goal can be reached, so there is no route to draw")
    return fitted.remarks


def _emit(data: bytes, out: Path | None) -> None:
    if out is None:
        sys.stdout.buffer.write(data)
    elif out.suffix.lower() in _OTHER_PICTURES:
        raise BadInputError(f"maze images are written as PNG; name it {out.with_suffix('.png')}")
    else:
        write_atomically(out, data)

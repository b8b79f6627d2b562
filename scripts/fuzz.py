"""Fuzz the readers that we wrote, for a bounded time.

    pip install -e '.[fuzz]'
    python scripts/fuzz.py [TARGET ...] [--seconds N]

A reader may return, or raise BadInputError. Anything else is a fault, and the input is kept.
To add a reader, write a function that returns its `Target`, and list it in `TARGETS`.
"""

import argparse
import contextlib
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import atheris


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: list[bytes]


# Each function imports its own readers: atheris sees only into modules that load while it watches.


def maze_files(*formats: str) -> Target:
    from win95maze.errors import BadInputError
    from win95maze.maze.blocks import from_walls, walls_of
    from win95maze.maze.formats import read_maze
    from win95maze.maze.formats.convert import fit, write
    from win95maze.maze.formats.ends import GENERATED
    from win95maze.maze.formats.found import Found
    from win95maze.maze.generate import generate

    def read(data: bytes) -> None:
        found = read_maze(data)
        maze = found.maze
        assert from_walls(*walls_of(maze)).cells == maze.cells
        assert maze.goals
        assert maze.start not in maze.goals
        assert all(map(maze.contains, (maze.start, *maze.goals)))
        fitted = fit(found, found.format)
        try:
            assert read_maze(write(fitted)).maze == fitted.maze
        except BadInputError as error:
            raise AssertionError("we can't read what we wrote") from error

    def seed(format: str) -> bytes:
        maze = generate((16, 16) if format == "maz" else (4, 3), "kruskal", "far", Random(0))
        return write(fit(Found(maze, format, GENERATED, GENERATED), format))

    return Target(read, [seed(format) for format in formats])


def maze_text() -> Target:
    read, seeds = maze_files("blocks", "posts", "micromouse", "underscore")
    pasted = [b"Title\r\n\t" + seed.replace(b"\n", b"\r\n\t") for seed in seeds]
    others = ["######\n##S ##\n##  ##\n##  ##\n", "┌─┬─┐\n│ ╵ │\n└───┘\n", "> ###\n> # #\n> # #\n"]
    return Target(read, [*seeds, *pasted, *(text.encode() for text in others)])


def maze_binary() -> Target:
    read, seeds = maze_files("maz", "image")
    # A PNG's checksums turn nearly every change away. These have none.
    plain = b"P1 5 4\n" + b"1 0 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 1 1 0 1\n"
    colour = b"P6 6 6 255\n" + bytes(Random(0).choices([0, 255], k=108))
    return Target(read, [*seeds, plain, colour])


def saved_games(*seeds: bytes) -> Target:
    """Whatever is accepted must play on, and save again."""
    from win95maze.play import saves
    from win95maze.settings.schema import Settings

    def read(data: bytes) -> None:
        sitting = saves.read(data, Path("fuzz.save"), Settings())
        for _ in range(60):
            sitting.tick(sitting.game.autopilot())
        sitting.scene(0.5)
        sitting.game.readouts()
        if sitting.outcome:
            sitting.game.result()
        else:
            saves.decode(saves.encode(sitting), Settings())

    return Target(read, list(seeds))


def own_saves() -> Target:
    fixtures = Path(__file__).parents[1] / "tests" / "play" / "fixtures"
    return saved_games(*(path.read_bytes() for path in fixtures.glob("*.save")))


def java_saves() -> Target:
    header = struct.pack(">i4d2h", 42_000, 1.5, 1.5, 0.6, -0.8, 4, 4)
    return saved_games(header + bytes([3, 3, 3, 3, 1, 0, 0, 3, 3, 9, 0, 3, 3, 3, 2, 3]))


def tiles() -> Target:
    from win95maze.play.java import read_manifest, read_tile

    def read(data: bytes) -> None:
        with contextlib.suppress(ValueError):  # `load_tiles` adds the file's name to these.
            for name in read_manifest(data):
                assert Path("tiles", "manifest").with_name(f"{name}.tile").parent.name == "tiles"
        with contextlib.suppress(ValueError):
            assert read_tile(data).getchannel("A").getextrema() == (255, 255)

    return Target(read, [b"\2\5start\3end", b"\2" + bytes(range(8)) + b"\2\2\0\1\1\0"])


TARGETS: dict[str, Callable[[], Target]] = {
    "maze-text": maze_text,
    "maze-binary": maze_binary,
    "saves": own_saves,
    "java-saves": java_saves,
    "tiles": tiles,
}


def fuzz(name: str, seconds: int, folder: Path) -> None:
    """This never returns: libFuzzer ends the process."""
    with atheris.instrument_imports(include=["win95maze"]):
        from win95maze.errors import BadInputError

        target = TARGETS[name]()

    def attempt(data: bytes) -> None:
        with contextlib.suppress(BadInputError):
            target.read(data)

    corpus = folder / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = [f"-max_total_time={seconds}", "-timeout=30", "-rss_limit_mb=1024"]
    reports = [f"-artifact_prefix={folder / name}-", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, *reports], attempt)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=30, help="for each target (default: 30)")
    parser.add_argument("--folder", type=Path, help="keeps the inputs (default: a temporary one)")
    arguments = parser.parse_args()
    names = arguments.targets or list(TARGETS)
    if unknown := set(names) - set(TARGETS):
        parser.error(f"no target is called {', '.join(sorted(unknown))}")
    if arguments.seconds < 1:
        parser.error("--seconds must be at least 1")
    folder = arguments.folder or Path(tempfile.mkdtemp(prefix="win95maze-fuzz-"))
    if len(names) == 1:
        fuzz(names[0], arguments.seconds, folder)

    options = ["--seconds", str(arguments.seconds), "--folder", str(folder)]
    runs = {name: subprocess.run([sys.executable, __file__, name, *options]) for name in names}
    for name, run in runs.items():
        print(f"{name}: {f'FAILED, see {folder}' if run.returncode else 'no fault found'}")
    return any(run.returncode for run in runs.values())


if __name__ == "__main__":
    sys.exit(main())

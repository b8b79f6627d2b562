"""What `fuzz.py` feeds to each of our readers, and what must hold of whatever one accepts.

To add a reader, write a function that returns its `Target`, and list it in `TARGETS`.
The home folder is a scratch one.
"""

import contextlib
import shlex
import struct
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

_TESTS = Path(__file__).parents[1] / "tests"


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: list[bytes]


# Each function imports its own readers: atheris sees only into modules that load while it watches.


def maze_files(*formats: str) -> Target:
    from win95maze.engine.maze.blocks import from_walls, walls_of
    from win95maze.engine.maze.generate import generate
    from win95maze.media.mazefiles import read_maze
    from win95maze.media.mazefiles.convert import fit, write
    from win95maze.media.mazefiles.ends import GENERATED
    from win95maze.media.mazefiles.found import Found

    def read(data: bytes) -> None:
        found = read_maze(data)
        maze = found.maze
        assert from_walls(*walls_of(maze)).cells == maze.cells
        assert maze.goals
        assert maze.start not in maze.goals
        assert all(map(maze.contains, (maze.start, *maze.goals)))
        fitted = fit(found, {"grid": "posts", "compact": "posts"}.get(found.format, found.format))
        with _no_refusal():
            again = read_maze(write(fitted))
        assert (again.maze, again.markers) == (fitted.maze, fitted.markers)

    def seed(format: str) -> bytes:
        maze = generate((16, 16) if format == "maz" else (4, 3), "kruskal", "far", Random(0))
        return write(fit(Found(maze, format, GENERATED, GENERATED), format))

    return Target(read, [seed(format) for format in formats])


def maze_text() -> Target:
    read, seeds = maze_files("blocks", "posts", "micromouse", "underscore")
    pasted = [b"Title\r\n\t" + seed.replace(b"\n", b"\r\n\t") for seed in seeds]
    others = ["######\n##S ##\n##  ##\n##  ##\n", "┌─┬─┐\n│ ╵ │\n└───┘\n", "> ###\n> # #\n> # #\n"]
    others += ["#S****\n*X**T*\n**T**E\n", "XXXXX\nX   X\nXXXXX\nstart = (1, 1)\nend: 3,1\n"]
    return Target(read, [*seeds, *pasted, *(text.encode() for text in others)])


def maze_binary() -> Target:
    read, seeds = maze_files("maz", "image")
    # A PNG's checksums turn nearly every change away. These have none.
    plain = b"P1 5 4\n" + b"1 0 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 1 1 0 1\n"
    colour = b"P6 6 6 255\n" + bytes(Random(0).choices([0, 255], k=108))
    return Target(read, [*seeds, plain, colour])


def _maze_samples(*patterns: str) -> list[bytes]:
    folder = _TESTS / "media/mazefiles/files"
    return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]


def maze_grids() -> Target:
    from win95maze.media.mazefiles import read_maze
    from win95maze.media.mazefiles.describe import as_json

    seeds = _maze_samples("*.txt", "*.csv", "*.map")
    listed = [
        b"[[1, 0, 1], [1, 0, 0], [1, 1, 1]]",
        b"m = {{1,2,1},\n{1,0,3}};",
        b'{"a": ["#S#", "#E#"]}',
        b'{"a": ["###", "...", "###"], "start": [0, 1], "goals": [{"x": 2, "y": 1}]}',
    ]
    sheet = b",0,1,2\n0,1,0,1\n1,1,,1\n2,1,0,1\n"
    return Target(
        maze_files().read, [*seeds, *listed, sheet, as_json(read_maze(seeds[0]).maze, True)]
    )


def maze_svg() -> Target:
    read, seeds = maze_files("svg")
    squares = "".join(
        f'<rect x="{n % 3}" y="{n // 3}" width="1" height="1"/>' for n in (0, 2, 3, 5, 6, 7, 8)
    )
    styled = (
        '<style>.w{stroke:red}</style><g transform="rotate(90 1 1) scale(2)"><text x="1">S</text>'
        '<circle r="1" fill="rgba(255,0,0,.5)" clip-path="url(#c)"/>'
        '<clipPath id="c"><rect/></clipPath>'
        '<path class="w" d="M0 0h2v2H0z m1 0v1"/><polygon points="0,0 1,0 1,1"/></g>'
    )
    drawn = (f"<svg>{body}</svg>".encode() for body in (squares, styled))
    return Target(read, [*seeds, *_maze_samples("*.svg"), *drawn])


def maze_pictures() -> Target:
    """The bytes choose a small picture and how to enlarge it, so that each reaches the lattices."""
    import numpy as np

    def read(data: bytes) -> None:
        if len(data) < 40:
            return
        width, steps = 5 + data[0] % 12, [1 + data[1] % 9, 1 + data[2] % 9]
        codes = np.frombuffer(data[3:400], np.uint8)
        pixels = (codes[: len(codes) // width * width].reshape(-1, width, 1) >> [0, 3, 5] & 7) * 36
        for axis in 0, 1:
            pixels = pixels.repeat(np.resize(steps, pixels.shape[axis]), axis)
        as_maze(b"P6 %d %d 255\n" % pixels.shape[1::-1] + pixels.astype(np.uint8).tobytes())

    as_maze = maze_files().read
    blocks = bytes(
        0 if mark == ord("X") else 255 for mark in _maze_samples("x-and-o.txt")[0] if mark > 32
    )
    return Target(read, [bytes([2, *steps]) + blocks for steps in ((0, 0), (0, 7), (5, 5))])


def models() -> Target:
    from win95maze.media.models.load import load_model

    def read(data: bytes) -> None:
        name = "model.ply" if data.startswith(b"ply") else "model.gltf"
        mesh = load_model(_saved(Path.home() / name, data))
        assert all(len(submesh.vertices) % 3 == 0 for submesh in mesh)

    fixtures = _TESTS / "media/fixtures"
    return Target(read, [(fixtures / name).read_bytes() for name in ("strips.ply", "box.gltf")])


def saved_games(*seeds: bytes) -> Target:
    """Whatever is accepted must play on, and save again."""
    from win95maze.modes.games import saves
    from win95maze.settings.schema import Settings

    def read(data: bytes) -> None:
        session = saves.read(data, Path("fuzz.save"), Settings())
        for _ in range(60):
            session.tick(session.game.autopilot())
        session.scene(0.5)
        session.game.readouts()
        if session.outcome:
            session.game.result()
        else:
            saves.decode(saves.encode(session), Settings())

    return Target(read, list(seeds))


def own_saves() -> Target:
    return saved_games(*(path.read_bytes() for path in _TESTS.glob("modes/games/fixtures/*.save")))


def java_saves() -> Target:
    header = struct.pack(">i4d2h", 42_000, 1.5, 1.5, 0.6, -0.8, 4, 4)
    return saved_games(header + bytes([3, 3, 3, 3, 1, 0, 0, 3, 3, 9, 0, 3, 3, 3, 2, 3]))


def tiles() -> Target:
    from win95maze.modes.games.java import read_manifest, read_tile

    def read(data: bytes) -> None:
        with contextlib.suppress(ValueError):  # `load_tiles` adds the file's name to these.
            for name in read_manifest(data):
                assert Path("tiles", "manifest").with_name(f"{name}.tile").parent.name == "tiles"
        with contextlib.suppress(ValueError):
            assert read_tile(data).getchannel("A").getextrema() == (255, 255)

    return Target(read, [b"\2\5start\3end", b"\2" + bytes(range(8)) + b"\2\2\0\1\1\0"])


def themes() -> Target:
    from win95maze.base.folders import assets
    from win95maze.media.look import load_look
    from win95maze.settings.schema import Settings

    def read(data: bytes) -> None:
        for theme in load_look(Settings(theme=_saved(Path.home() / "theme.toml", data))).themes:
            shares = *theme.fog, *(theme.lamp or ()), theme.ambient
            assert all(0 <= share <= 1 for share in shares)

    own = b"wall = 'art\\\\wall.png'\nfloor = \"~/theme.toml\"\n"
    chained = b"extends = 'theme.toml'\n", b"themes = ['garden', 'theme.toml']\nhaze = 1\n"
    return Target(
        read, [own, *chained, *(path.read_bytes() for path in assets("themes").glob("*.toml"))]
    )


def config() -> Target:
    """Saving a file that we can read changes the chosen options, and nothing else."""
    from win95maze.base.toml_file import read_toml
    from win95maze.settings.load import combine, file_values
    from win95maze.settings.save import save_settings
    from win95maze.settings.schema import option_name

    changes = {"size": (7, 5), "speed": 3.0, "map": False, "pictures": (Path.home() / "a\\'b",)}

    def others(path: Path) -> str:
        table = read_toml(path)
        return repr({key: table[key] for key in table if option_name(key) not in changes})

    def read(data: bytes) -> None:
        path = _saved(Path.home() / "config.toml", data)
        before, kept = file_values(path), others(path)
        save_settings(path, changes)
        with _no_refusal():
            assert combine(file_values(path)) == combine(before | changes)
            assert others(path) == kept

    usual = b'# Mine\npreset = "calm"\nsize = "20x15"\nmap = true  # Yes\nrats = ""\nseed = 7\n'
    odd = b"Size = [3, 4]\r\n'wall-texture' = 'a'\nx.y = {z = 1.5}\n[t]\nmap = 1\n[[u]]\n"
    return Target(read, [usual, odd, usual + b"a.b = 1\nspeed = 2\na.c = 2020-01-01\n"])


def xscreensaver_config() -> Target:
    from win95maze.desktop.install.text.xscreensaver import (
        programs,
        value_of,
        with_entry,
        without_entry,
    )

    command = "/data/win95maze/install/xscreensaver/win95maze"

    def read(data: bytes) -> None:
        before = data.decode(errors="surrogateescape")
        after = with_entry(before, command, timeout=90)
        assert command in programs(after)[int(value_of(after, "selected") or "")]
        assert (value_of(after, "mode"), value_of(after, "timeout")) == ("one", "0:01:30")
        assert with_entry(after, command, timeout=90) == after
        theirs = programs(after)
        del theirs[int(value_of(after, "selected") or "")]
        assert programs(without_entry(after, before, after)) == theirs

    usual = (
        b'timeout:\t0:10:00\nmode: random\nselected: 1\nprograms: \\\n a \\n\\\n- GL: "B" b \\n\n'
    )
    ours = usual.replace(b" b ", f" {command} --root ".encode())
    return Target(read, [usual, ours, usual.replace(b"\n", b"\r\n")])


def idle_daemon_configs() -> Target:
    """swayidle's and hypridle's files, and the block of ours that goes in them."""
    from win95maze.base.folders import config_home
    from win95maze.desktop.config.block import without_block
    from win95maze.desktop.idle.watcher import DEFAULT_TIMEOUT
    from win95maze.desktop.install.hosts import hypridle, swayidle
    from win95maze.desktop.install.plan import Request

    hosts = {"swayidle/config": swayidle.plan, "hypr/hypridle.conf": hypridle.plan}

    def planned(name: str, text: str) -> str:
        _saved(config_home() / name, text.encode(errors="surrogateescape"))
        values = [change.value for change in hosts[name](Request("host", "python")).changes]
        return next(value for value in values if "# win95maze: begin" in value)

    def read(data: bytes) -> None:
        before = data.decode(errors="surrogateescape")
        for name in hosts:
            after = planned(name, before)
            with _no_refusal():
                assert planned(name, after) == after
                assert without_block(after).rstrip("\n") == without_block(before).rstrip("\n")
            ours = shlex.split(
                f"\n{after}".partition("\n# win95maze: begin\n")[2].partition("\n#")[0]
            )
            assert 1 <= int(next(filter(str.isdigit, ours))) <= DEFAULT_TIMEOUT

    block = b"# win95maze: begin\ntimeout 1 old\n# win95maze: end\n"
    return Target(read, [b"timeout 300 'swaylock -f'\n" + block, b"listener {\n timeout = 90\n}"])


def install_records() -> Target:
    from win95maze.desktop.install.record import load_record, record_path, save_record

    def read(data: bytes) -> None:
        _saved(record_path("host"), data)
        record = load_record("host")
        assert record
        for step in record.steps:
            step.describe()  # Never undo one: it could name any file.
        save_record("host", record)
        with _no_refusal():
            assert load_record("host") == record

    return Target(read, [(_TESTS / "install/fixtures/record-1.json").read_bytes()])


def best_scores() -> Target:
    from win95maze.modes.games import scores
    from win95maze.modes.games.classic import RULES

    def read(data: bytes) -> None:
        _saved(scores.scores_file(), data)
        row = scores.record(RULES, "a", scores.Entry(1000, date.today(), 100))
        with _no_refusal():
            table = scores.read_records().table(RULES, "a")
        assert row is None or table[row].score == 1000
        assert all(scores.score_text(RULES.measure, entry.score) for entry in table)

    entry = b'{"score": 4200, "date": "2024-02-29"}'
    return Target(read, [b'{"version": 1, "games": {"classic": {"a": [%b]}}}' % entry])


def _saved(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@contextlib.contextmanager
def _no_refusal() -> Iterator[None]:
    from win95maze.base.errors import BadInputError

    try:
        yield
    except BadInputError as error:
        raise AssertionError("we can't read what we wrote") from error


TARGETS: dict[str, Callable[[], Target]] = {
    "maze-text": maze_text,
    "maze-binary": maze_binary,
    "maze-grids": maze_grids,
    "maze-svg": maze_svg,
    "maze-pictures": maze_pictures,
    "models": models,
    "saves": own_saves,
    "java-saves": java_saves,
    "tiles": tiles,
    "themes": themes,
    "config": config,
    "xscreensaver": xscreensaver_config,
    "idle-daemons": idle_daemon_configs,
    "install-records": install_records,
    "scores": best_scores,
}

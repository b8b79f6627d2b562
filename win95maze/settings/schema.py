"""Every option, declared once."""

import math
from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from typing import Annotated, get_args

import msgspec

from win95maze.settings.kinds import Choice, Folders, Kind, Location, Number, Size, Switch, Symbols

MAX_SIDE = 2048
"""The most cells that a maze may have along a side."""


class Preset(msgspec.Struct, frozen=True):
    """A ready-made set of options."""

    options: Mapping[str, object]
    random_solids: tuple[int, int] | None = None
    """If set, a 12×12 maze gets a random number of solids in this range, and not always six."""


PRESETS = {
    "none": Preset({}),
    "1995": Preset(
        {
            "generator": "kruskal",
            "ends": "sides",
            "walker": "either",
            "speed": 1.1,
            "rats": 1,
            "retro": True,
            "aspect": "4:3",
        },
        random_solids=(0, 8),
    ),
    "calm": Preset({"speed": 0.5, "roll": False, "ease": True}),
    "gallery": Preset({"walker": "tour", "roll": False, "ease": True, "captions": True}),
}

_FORMATS = Choice(
    (
        "blocks",
        "posts",
        "micromouse",
        "underscore",
        "compact",
        "grid",
        "maz",
        "svg",
        "image",
        "pixels",
    )
)
_GENERATORS = Choice(("backtracker", "kruskal"))
_WALKERS = Choice(("explore", "wander", "left", "right", "either", "shortest", "tour"))
_THEME = Location("file", ("random",), "themes/*.toml")
_TEXTURE = Location("file", built_ins="textures/*.png")
_AVATAR = Location("file", ("sphere", "cube", "doughnut"))


class Option(msgspec.Struct, frozen=True):
    """How a setting is shown and checked: the dialog's tab and label, its kind, and its help."""

    group: str
    label: str
    kind: Kind
    help: str
    unset: str = ""
    """What happens with no value, for an option whose default is None."""


# fmt: off
class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """The value of every option. Each field has its type, its Option and its default."""

    preset: Annotated[str, Option(
        "Maze", "Preset", Choice(tuple(PRESETS)), "a ready-made set of options",
    )] = "none"
    size: Annotated[tuple[int, int], Option(
        "Maze", "Size", Size(2, MAX_SIDE), "the maze's width and height in cells",
    )] = (12, 12)
    generator: Annotated[str, Option(
        "Maze", "Generator", _GENERATORS, "the method that makes each maze",
    )] = "backtracker"
    ends: Annotated[str, Option(
        "Maze", "Start and exit", Choice(("far", "sides")),
        "where the start and the exit lie (far apart, or on the west and east sides)",
    )] = "far"
    rats: Annotated[int | None, Option(
        "Maze", "Rats", Number(0, 100_000), "how many rats roam the maze", "1 in 48 cells",
    )] = None
    solids: Annotated[int | None, Option(
        "Maze", "Solids", Number(0, 200_000),
        "how many spinning solids hover in the maze", "1 in 24 cells",
    )] = None
    seed: Annotated[int | None, Option(
        "Maze", "Seed", Number(0, 2**63 - 1),
        "a number that repeats the same mazes and walk", "random",
    )] = None
    maze: Annotated[str | Path | None, Option(
        "Maze", "Maze file", Location("file", ("-",)),
        "a maze of your own, as text, SVG, an image or .maz", "none",
    )] = None
    format: Annotated[str | None, Option(
        "Maze", "File format", _FORMATS, "the format in which to read a maze file", "detected",
    )] = None
    wall_symbol: Annotated[str | None, Option(
        "Maze", "Wall symbol", Symbols(),
        "which symbol is the wall in a maze file that is a grid, such as of 0 and 1", "detected",
    )] = None

    walker: Annotated[str, Option(
        "Walk", "Route", _WALKERS, "how the camera chooses its way",
    )] = "explore"
    turns: Annotated[str, Option(
        "Walk", "Corners", Choice(("arc", "pivot")),
        "how the camera takes a corner (in a curve, or on the spot)",
    )] = "arc"
    speed: Annotated[float, Option(
        "Walk", "Speed", Number(0.1, 10.0), "the pace of the walk, where 1 is two cells a second",
    )] = 1.0
    roll: Annotated[bool, Option(
        "Walk", "Roll over at solids", Switch(), "turn the view upside down on touching a solid",
    )] = True
    ease: Annotated[bool, Option(
        "Walk", "Ease turns", Switch(), "start and end each turn gently",
    )] = False
    map: Annotated[bool, Option(
        "Walk", "Show the map", Switch(), "show a map over the view",
    )] = False
    clock: Annotated[bool, Option(
        "Walk", "Show the time", Switch(), "show the time and the date over the view",
    )] = False
    captions: Annotated[bool, Option(
        "Walk", "Caption photos", Switch(), "put a plate under each photo, with its title and date",
    )] = False

    theme: Annotated[str | Path | None, Option(
        "Look", "Theme", _THEME, "the set of textures and colours to use", "classic",
    )] = None
    lighting: Annotated[str, Option(
        "Look", "Lighting", Choice(("flat", "modern")),
        "flat light, or a modern lamp with fog and shadows",
    )] = "flat"
    wall_texture: Annotated[str | Path | None, Option(
        "Look", "Walls", _TEXTURE, "the image on the walls", "the theme's",
    )] = None
    floor_texture: Annotated[str | Path | None, Option(
        "Look", "Floor", _TEXTURE, "the image on the floor", "the theme's",
    )] = None
    ceiling_texture: Annotated[str | Path | None, Option(
        "Look", "Ceiling", _TEXTURE, "the image on the ceiling", "the theme's",
    )] = None
    pictures: Annotated[tuple[Path, ...] | None, Option(
        "Look", "Photo folders", Folders(), "your own photos, to hang on the walls", "none",
    )] = None
    solid_model: Annotated[Path | None, Option(
        "Look", "Solid model", Location("file"),
        "an OBJ, STL, PLY or glTF model to show in place of the solids", "polyhedra",
    )] = None
    retro: Annotated[bool, Option(
        "Look", "320×200, stretched", Switch(), "draw at 320×200 and stretch that, as in 1995",
    )] = False

    aspect: Annotated[str, Option(
        "Display", "Shape", Choice(("fill", "4:3")),
        "the picture's shape (the whole screen, or 4:3 between black bars)",
    )] = "fill"
    fov: Annotated[float, Option(
        "Display", "Field of view", Number(30.0, 120.0),
        "how many degrees the view spans, across a 4:3 picture",
    )] = 90.0
    brightness: Annotated[float, Option(
        "Display", "Brightness", Number(0.1, 2.0), "how bright the picture is, where 1 is as drawn",
    )] = 1.0
    resolution: Annotated[tuple[int, int] | None, Option(
        "Display", "Window size", Size(1, 16384), "the size of the window in pixels", "1280x720",
    )] = None
    fps: Annotated[int | None, Option(
        "Display", "Frame cap", Number(0, 1000),
        "the most frames to draw in a second, or 0 for no limit", "in step with the monitor",
    )] = None
    monitors: Annotated[str, Option(
        "Display", "Monitors", Choice(("separate", "mirror", "primary")),
        "what several monitors show (a maze each, the same one, or all but one black)",
    )] = "separate"
    on_battery: Annotated[bool, Option(
        "Display", "Wallpaper on battery", Switch(), "keep the wallpaper moving on battery power",
    )] = False

    sound: Annotated[bool | None, Option(
        "Sound", "Sound", Switch(), "play sound effects", "in games only",
    )] = None
    volume: Annotated[float, Option(
        "Sound", "Volume", Number(0.0, 1.0), "how loud the sound is",
    )] = 0.7

    level: Annotated[str, Option(
        "Games", "Level", Choice(("bundled", "generated")), "which level the explorer game uses",
    )] = "bundled"
    difficulty: Annotated[str, Option(
        "Games", "Difficulty", Choice(("easy", "normal", "hard")), "how hard the cave game is",
    )] = "normal"
    fog: Annotated[bool, Option(
        "Games", "Fog of war", Switch(), "in the cave game, hide all but your surroundings",
    )] = True
    avatar: Annotated[str | Path, Option(
        "Games", "Avatar", _AVATAR, "the shape that you steer in the teapot game",
    )] = "sphere"
    enemy: Annotated[bool, Option(
        "Games", "Enemy", Switch(), "add an enemy to the teapot game",
    )] = False
    birds_eye: Annotated[bool, Option(
        "Games", "Bird's-eye view", Switch(), "let the teapot game's camera show the whole maze",
    )] = False
    mouse_look: Annotated[bool, Option(
        "Games", "Mouse look", Switch(), "turn with the mouse in the backrooms game",
    )] = False
    tiles: Annotated[Path | None, Option(
        "Games", "Tiles", Location("folder"),
        "the Java raycast game's wall tiles, for the backrooms game", "none",
    )] = None
# fmt: on


OPTIONS: Mapping[str, Option] = {
    name: get_args(annotation)[1] for name, annotation in Settings.__annotations__.items()
}
DEFAULT_RESOLUTION = (1280, 720)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def option_name(key: str) -> str:
    return key.lower().replace("-", "_")


def spell(value: object) -> str:
    """A value as it would be typed after its flag."""
    if isinstance(value, tuple) and isinstance(value[0], Path):
        # As a text field shows several. A name that holds the separator goes in quotes.
        names = (str(path) for path in value)
        quoted = ('"' + n.replace('"', '""') + '"' if {";", '"'} & set(n) else n for n in names)
        return "; ".join(quoted)
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def is_slow_to_make(settings: Settings) -> bool:
    """Whether making a maze with these settings may take longer than a few frames."""
    return bool(settings.maze or settings.solid_model or math.prod(settings.size) > 10_000)


def seed_of(settings: Settings) -> int:
    return SystemRandom().getrandbits(32) if settings.seed is None else settings.seed

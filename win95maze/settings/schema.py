"""Every option, declared once."""

import enum
import math
from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from typing import Annotated, get_args

import msgspec

from win95maze.settings.kinds import (
    Choice,
    Folders,
    Kind,
    Location,
    Number,
    Patterns,
    Size,
    Switch,
    Symbols,
    ThemeLocation,
    TimeOfDay,
    TimeRange,
)

MAX_SIDE = 2048
"""The most cells that a maze may have along a side."""


class Preset(msgspec.Struct, frozen=True):
    """A ready-made set of options."""

    options: Mapping[str, object]
    random_solids: tuple[int, int] | None = None
    """If set, a 12×12 maze gets a random number of solids in this range, and not always six."""


_STROLL = {"generator": "rooms", "walker": "stroll", "roll": False}
# A maze's code holds its preset's place in this table, so add at the end.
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
    "gallery": Preset(
        {"theme": "museum", "walker": "tour", "roll": False, "ease": True, "captions": True}
    ),
    "garden": Preset({"theme": "garden", **_STROLL, "rats": 2, "solids": 2}),
    "dungeon": Preset({"theme": "dungeon", **_STROLL}),
    "surprise": Preset({"theme": "surprise", "lighting": "modern", **_STROLL}),
}

_PRESETS = Choice(
    tuple(PRESETS),
    ("None", "As in 1995", "Calm", "Photo gallery", "Garden", "Dungeon", "Surprise me"),
)
_GENERATORS = Choice.labelled(
    {
        "backtracker": "Long, winding corridors",
        "kruskal": "Many short dead ends",
        "rooms": "Corridors and rooms",
    }
)
_ENDS = Choice.labelled({"far": "Far apart", "sides": "On the west and east sides"})
_FORMATS = Choice.labelled(
    {
        "blocks": "Text: a character for each block",
        "posts": "Text: corners and lines, as +--+",
        "micromouse": "Micromouse text",
        "underscore": "Text: underscores and bars",
        "compact": "Text: box-drawing characters",
        "grid": "A grid of numbers or symbols",
        "maz": "Micromouse .maz file",
        "svg": "SVG drawing",
        "image": "A picture of a maze",
        "pixels": "A picture with a pixel for each block",
    }
)
_WALKERS = Choice.labelled(
    {
        "explore": "Explore every corridor",
        "wander": "Wander at random",
        "left": "Follow the left wall",
        "right": "Follow the right wall",
        "either": "Follow either wall",
        "shortest": "Head for the exit",
        "tour": "Stop at each photo",
        "stroll": "Stroll, by the long views",
    }
)
_TURNS = Choice.labelled({"arc": "Go round in a curve", "pivot": "Stop, and turn on the spot"})
_LIGHTINGS = Choice.labelled({"flat": "Even, as in 1995", "modern": "Modern: lamp and shadows"})
_ASPECTS = Choice.labelled({"fill": "Fill the screen", "4:3": "4:3, between black bars"})
_DETAILS = Choice.labelled({"auto": "Less, if the computer is slow", "full": "Always full"})
_MONITORS = Choice.labelled(
    {
        "separate": "A maze on each",
        "mirror": "The same maze on each",
        "primary": "Only the main monitor",
        "span": "One wide view across them",
    }
)
_LEVELS = Choice.labelled({"bundled": "The built-in level", "generated": "A new one each time"})
_DIFFICULTIES = Choice.labelled({"easy": "Easy", "normal": "Normal", "hard": "Hard"})
_THEME = ThemeLocation("file", ("random",), "themes/*.toml")
_TEXTURE = Location("file", built_ins="textures/*.png")
_AVATAR = Location("file", ("sphere", "cube", "doughnut"))


class Stale(enum.Flag):
    """The parts of a running screensaver that must be made again when an option changes."""

    NOTHING = 0
    MAZE = enum.auto()
    """The maze and what is in it, so the walk starts again."""
    WALK = enum.auto()
    """The walk, which can be replayed in the same maze."""
    LOOK = enum.auto()
    """The textures, photos and lens, and so the renderer."""


class Option(msgspec.Struct, frozen=True):
    """How a setting is shown and checked, and what a change to it makes stale."""

    group: str
    """Its tab in the control panel, and its heading in the help."""
    label: str
    stale: Stale
    kind: Kind
    help: str
    unset: str = ""
    """What happens with no value, for an option whose default is None."""


# fmt: off
class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """The value of every option. Each field has its type, its Option and its default."""

    preset: Annotated[str, Option(
        "Maze", "Preset", Stale.MAZE, _PRESETS, "a ready-made set of options",
    )] = "none"
    size: Annotated[tuple[int, int], Option(
        "Maze", "Size", Stale.MAZE, Size(2, MAX_SIDE), "the maze's width and height in cells",
    )] = (12, 12)
    generator: Annotated[str, Option(
        "Maze", "Layout", Stale.MAZE, _GENERATORS, "the method that makes each maze",
    )] = "backtracker"
    ends: Annotated[str, Option(
        "Maze", "Start and exit", Stale.MAZE, _ENDS,
        "where the start and the exit are (far apart, or on the west and east sides)",
    )] = "far"
    rats: Annotated[int | None, Option(
        "Maze", "Rats", Stale.MAZE, Number(0, 100_000),
        "how many rats roam the maze", "1 in 48 cells",
    )] = None
    solids: Annotated[int | None, Option(
        "Maze", "Solids", Stale.MAZE, Number(0, 200_000),
        "how many spinning solids hover in the maze", "1 in 24 cells",
    )] = None
    # The seed also shuffles the photos, and the themes that take turns.
    seed: Annotated[int | None, Option(
        "Maze", "Seed", Stale.MAZE | Stale.LOOK, Number(0, 2**63 - 1),
        "a number that repeats the same mazes and walk", "random",
    )] = None
    maze: Annotated[str | Path | None, Option(
        "Maze", "Maze file", Stale.MAZE, Location("file", ("-",)),
        "a maze of your own, as text, SVG, an image or .maz", "none",
    )] = None
    format: Annotated[str | None, Option(
        "Maze", "File format", Stale.MAZE, _FORMATS,
        "the format in which to read a maze file", "detected",
    )] = None
    wall_symbol: Annotated[str | None, Option(
        "Maze", "Wall symbol", Stale.MAZE, Symbols(),
        "the symbol that means a wall, in a maze file such as a grid of 0 and 1", "detected",
    )] = None

    walker: Annotated[str, Option(
        "Walk", "Route", Stale.WALK, _WALKERS, "how the camera chooses its route",
    )] = "explore"
    turns: Annotated[str, Option(
        "Walk", "Corners", Stale.WALK, _TURNS,
        "how the camera takes a corner (in a curve, or on the spot)",
    )] = "arc"
    speed: Annotated[float, Option(
        "Walk", "Speed", Stale.WALK, Number(0.1, 10.0),
        "the walking speed, where 1 is two cells a second",
    )] = 1.0
    roll: Annotated[bool, Option(
        "Walk", "Roll over at solids", Stale.WALK, Switch(),
        "roll the view upside down on touching a solid",
    )] = True
    ease: Annotated[bool, Option(
        "Walk", "Ease turns", Stale.WALK, Switch(), "start and end each turn gently",
    )] = False
    map: Annotated[bool, Option(
        "Walk", "Show the map", Stale.WALK, Switch(), "show a map over the view",
    )] = False
    clock: Annotated[bool, Option(
        "Walk", "Show the time", Stale.LOOK, Switch(), "show the time and the date over the view",
    )] = False
    sound: Annotated[bool | None, Option(
        "Walk", "Sound", Stale.NOTHING, Switch(), "play sound effects", "in games only",
    )] = None
    volume: Annotated[float, Option(
        "Walk", "Volume", Stale.NOTHING, Number(0.0, 1.0), "how loud the sound is",
    )] = 0.7

    theme: Annotated[str | Path | None, Option(
        "Look", "Theme", Stale.LOOK, _THEME, "the set of textures and colours to use", "classic",
    )] = None
    lighting: Annotated[str, Option(
        "Look", "Lighting", Stale.LOOK, _LIGHTINGS,
        "even light, or a lamp with fog and shadows",
    )] = "flat"
    hour: Annotated[str | None, Option(
        "Look", "Time of day", Stale.LOOK, TimeOfDay(),
        "the time of day, for the sky and for the night's dimming", "the clock's",
    )] = None
    wall_texture: Annotated[str | Path | None, Option(
        "Look", "Walls", Stale.LOOK, _TEXTURE, "the image on the walls", "the theme's",
    )] = None
    floor_texture: Annotated[str | Path | None, Option(
        "Look", "Floor", Stale.LOOK, _TEXTURE, "the image on the floor", "the theme's",
    )] = None
    ceiling_texture: Annotated[str | Path | None, Option(
        "Look", "Ceiling", Stale.LOOK, _TEXTURE, "the image on the ceiling", "the theme's",
    )] = None
    solid_model: Annotated[Path | None, Option(
        "Look", "Solid model", Stale.LOOK, Location("file"),
        "an OBJ, STL, PLY or glTF model to show in place of the solids", "polyhedra",
    )] = None
    retro: Annotated[bool, Option(
        "Look", "320×200, stretched", Stale.LOOK, Switch(),
        "draw at 320×200 and stretch that, as in 1995",
    )] = False

    pictures: Annotated[tuple[Path, ...] | None, Option(
        "Photos", "Photo folders", Stale.LOOK | Stale.WALK, Folders(),
        "your own photos, to hang on the walls", "none",
    )] = None
    exclude: Annotated[tuple[str, ...] | None, Option(
        "Photos", "Leave out", Stale.LOOK, Patterns(),
        "folders and files whose photos are never shown", "none",
    )] = None
    photo_seconds: Annotated[float | None, Option(
        "Photos", "Seconds each", Stale.WALK, Number(1.0, 86400.0),
        "how many seconds the tour stays at each photo", "about 7, or 15 in the frame",
    )] = None
    captions: Annotated[bool, Option(
        "Photos", "Caption photos", Stale.LOOK, Switch(),
        "show each photo's title and date under it",
    )] = False
    favour_this_day: Annotated[bool, Option(
        "Photos", "Favour this day in earlier years", Stale.LOOK, Switch(),
        "show photos that were taken on this day in earlier years more often",
    )] = False
    favour_new: Annotated[bool, Option(
        "Photos", "Favour new photos", Stale.LOOK, Switch(),
        "show photos that were added in the last two weeks more often",
    )] = False

    aspect: Annotated[str, Option(
        "Display", "Shape", Stale.LOOK, _ASPECTS,
        "the shape of the view (the whole screen, or 4:3 between black bars)",
    )] = "fill"
    fov: Annotated[float, Option(
        "Display", "Field of view", Stale.LOOK, Number(30.0, 120.0),
        "the horizontal angle of view in degrees, on a 4:3 screen",
    )] = 90.0
    brightness: Annotated[float, Option(
        "Display", "Brightness", Stale.LOOK, Number(0.1, 2.0),
        "how bright the maze is, where 1 is normal",
    )] = 1.0
    night: Annotated[str | None, Option(
        "Display", "Dim at night", Stale.NOTHING, TimeRange(),
        "the hours in which the screensaver, the wallpaper and the frame are dimmed", "none",
    )] = None
    night_brightness: Annotated[float, Option(
        "Display", "Night level", Stale.NOTHING, Number(0.0, 1.0),
        "the share of the brightness that is left at night, where 0 is black",
    )] = 0.2
    resolution: Annotated[tuple[int, int] | None, Option(
        "Display", "Window size", Stale.NOTHING, Size(1, 16384),
        "the size of the window in pixels", "1280x720",
    )] = None
    fps: Annotated[int | None, Option(
        "Display", "Frame cap", Stale.NOTHING, Number(0, 1000),
        "the most frames to draw in a second, or 0 for no limit", "in step with the monitor",
    )] = None
    detail: Annotated[str, Option(
        "Display", "Detail", Stale.NOTHING, _DETAILS,
        "whether a world may lower its resolution to move smoothly, or is always drawn in full",
    )] = "auto"
    monitors: Annotated[str, Option(
        "Display", "Monitors", Stale.NOTHING, _MONITORS,
        "what several monitors show (a maze each, the same, one on the primary, or one wide view)",
    )] = "separate"
    on_battery: Annotated[bool, Option(
        "Display", "Wallpaper on battery", Stale.NOTHING, Switch(),
        "keep the wallpaper moving on battery power",
    )] = False

    level: Annotated[str, Option(
        "Games", "Level", Stale.NOTHING, _LEVELS,
        "whether the explorer game plays its bundled level or a new one",
    )] = "bundled"
    difficulty: Annotated[str, Option(
        "Games", "Difficulty", Stale.NOTHING, _DIFFICULTIES,
        "how hard the cave game is",
    )] = "normal"
    fog: Annotated[bool, Option(
        "Games", "Fog of war", Stale.NOTHING, Switch(),
        "in the cave game, light only your surroundings",
    )] = True
    avatar: Annotated[str | Path, Option(
        "Games", "Avatar", Stale.NOTHING, _AVATAR, "the shape that you steer in the teapot game",
    )] = "sphere"
    enemy: Annotated[bool, Option(
        "Games", "Enemy", Stale.NOTHING, Switch(), "add an enemy to the teapot game",
    )] = False
    birds_eye: Annotated[bool, Option(
        "Games", "Bird's-eye view", Stale.NOTHING, Switch(),
        "let the teapot game's camera show the whole maze",
    )] = False
    mouse_look: Annotated[bool, Option(
        "Games", "Mouse look", Stale.NOTHING, Switch(), "turn with the mouse in the backrooms game",
    )] = False
    tiles: Annotated[Path | None, Option(
        "Games", "Tiles", Stale.NOTHING, Location("folder"),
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
    if isinstance(value, tuple) and isinstance(value[0], Path | str):
        # Several names, as a text field shows them. A name with a semicolon is quoted.
        names = (str(path) for path in value)
        quoted = ('"' + n.replace('"', '""') + '"' if {";", '"'} & set(n) else n for n in names)
        return "; ".join(quoted)
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def reset(settings: Settings, *names: str) -> Settings:
    """The settings with these options back at their defaults."""
    return msgspec.structs.replace(settings, **{name: getattr(Settings(), name) for name in names})


def is_slow_to_make(settings: Settings) -> bool:
    """Whether making a maze with these settings may take longer than a few frames."""
    return bool(settings.maze or settings.solid_model or math.prod(settings.size) > 10_000)


def seed_of(settings: Settings) -> int:
    return SystemRandom().getrandbits(32) if settings.seed is None else settings.seed

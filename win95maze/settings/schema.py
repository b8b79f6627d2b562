"""Every option, declared once."""

from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from typing import Annotated, get_args

import msgspec

from win95maze.maze.generate import GENERATORS
from win95maze.maze.grid import MAX_SIDE
from win95maze.settings.kinds import Choice, Kind, Location, Number, Size, Switch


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
        },
        random_solids=(0, 8),
    ),
    "calm": Preset({"speed": 0.5, "roll": False, "ease": True}),
}

_FORMATS = Choice(("blocks", "posts", "micromouse", "underscore", "maz", "image"))
_WALKERS = Choice(("explore", "wander", "left", "right", "either", "shortest"))
_THEME = Location("file", ("random",), "themes/*.toml")
_TEXTURE = Location("file", built_ins="textures/*.png")
_AVATAR = Location("file", ("sphere", "cube", "doughnut"))


class Option(msgspec.Struct, frozen=True):
    group: str
    label: str
    kind: Kind
    help: str
    unset: str = ""
    """What happens with no value, for an option whose default is None."""


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    preset: Annotated[
        str, Option("Maze", "Preset", Choice(tuple(PRESETS)), "a ready-made set of options")
    ] = "none"
    size: Annotated[
        tuple[int, int], Option("Maze", "Size", Size(2, MAX_SIDE), "cells across and down")
    ] = (12, 12)
    generator: Annotated[
        str, Option("Maze", "Generator", Choice(tuple(GENERATORS)), "how mazes are made")
    ] = "backtracker"
    ends: Annotated[
        str,
        Option("Maze", "Start and exit", Choice(("far", "sides")), "far apart, or west to east"),
    ] = "far"
    rats: Annotated[
        int | None, Option("Maze", "Rats", Number(0, 100_000), "how many rats", "1 in 48 cells")
    ] = None
    solids: Annotated[
        int | None,
        Option("Maze", "Solids", Number(0, 200_000), "how many spinning solids", "1 in 24 cells"),
    ] = None
    seed: Annotated[
        int | None,
        Option("Maze", "Seed", Number(0, 2**63 - 1), "repeats the same mazes and walk", "random"),
    ] = None
    maze: Annotated[
        str | Path | None,
        Option("Maze", "Maze file", Location("file", ("-",)), "walk this maze", "none"),
    ] = None
    format: Annotated[
        str | None, Option("Maze", "File format", _FORMATS, "the maze file's format", "detected")
    ] = None

    walker: Annotated[str, Option("Walk", "Route", _WALKERS, "how the way is chosen")] = "explore"
    turns: Annotated[
        str, Option("Walk", "Corners", Choice(("arc", "pivot")), "sweep round, or stop and turn")
    ] = "arc"
    speed: Annotated[
        float, Option("Walk", "Speed", Number(0.1, 10.0), "1 is two cells a second")
    ] = 1.0
    roll: Annotated[
        bool, Option("Walk", "Roll over at solids", Switch(), "solids turn the view upside down")
    ] = True
    ease: Annotated[bool, Option("Walk", "Ease turns", Switch(), "turns start and end gently")] = (
        False
    )
    map: Annotated[bool, Option("Walk", "Show the map", Switch(), "a map over the view")] = False

    theme: Annotated[
        str | Path | None, Option("Look", "Theme", _THEME, "textures and colours", "classic")
    ] = None
    lighting: Annotated[
        str,
        Option("Look", "Lighting", Choice(("flat", "modern")), "unlit, or lamp, fog and shadows"),
    ] = "flat"
    wall_texture: Annotated[
        str | Path | None, Option("Look", "Walls", _TEXTURE, "the walls' image", "the theme's")
    ] = None
    floor_texture: Annotated[
        str | Path | None, Option("Look", "Floor", _TEXTURE, "the floor's image", "the theme's")
    ] = None
    ceiling_texture: Annotated[
        str | Path | None, Option("Look", "Ceiling", _TEXTURE, "the ceiling's image", "the theme's")
    ] = None
    pictures: Annotated[
        Path | None,
        Option("Look", "Photo folder", Location("folder"), "photos to hang on the walls", "none"),
    ] = None
    solid_model: Annotated[
        Path | None,
        Option("Look", "Solid model", Location("file"), "an OBJ, STL, PLY or GLB", "polyhedra"),
    ] = None
    retro: Annotated[
        bool, Option("Look", "320×200, stretched", Switch(), "the pixels and lens of 1995")
    ] = False

    resolution: Annotated[
        tuple[int, int] | None,
        Option(
            "Display", "Window size", Size(1, 16384), "pixels of a window or render", "1280x720"
        ),
    ] = None
    fps: Annotated[
        int | None,
        Option(
            "Display",
            "Frame cap",
            Number(0, 1000),
            "frames a second at most, 0 for no cap; the sample rate of traces and clips",
            "60, or 30 without a GPU",
        ),
    ] = None
    monitors: Annotated[
        str,
        Option(
            "Display",
            "Monitors",
            Choice(("separate", "mirror", "primary")),
            "a maze each, the same on all, or all but one black",
        ),
    ] = "separate"

    level: Annotated[
        str, Option("Games", "Level", Choice(("bundled", "generated")), "of the explorer")
    ] = "bundled"
    difficulty: Annotated[
        str,
        Option("Games", "Difficulty", Choice(("easy", "normal", "hard")), "how hard the cave is"),
    ] = "normal"
    fog: Annotated[bool, Option("Games", "Fog of war", Switch(), "the cave is dark")] = True
    avatar: Annotated[
        str | Path, Option("Games", "Avatar", _AVATAR, "who looks for the teapot")
    ] = "sphere"
    enemy: Annotated[bool, Option("Games", "Enemy", Switch(), "one roams the teapot's maze")] = (
        False
    )
    mouse_look: Annotated[
        bool, Option("Games", "Mouse look", Switch(), "the mouse turns you in the backrooms")
    ] = False
    tiles: Annotated[
        Path | None,
        Option("Games", "Tiles", Location("folder"), "a tiles.manifest for the backrooms", "none"),
    ] = None


OPTIONS: Mapping[str, Option] = {
    name: get_args(annotation)[1] for name, annotation in Settings.__annotations__.items()
}
DEFAULT_RESOLUTION = (1280, 720)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def spell(value: object) -> str:
    """A value as a flag would give it."""
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def seed_of(settings: Settings) -> int:
    return SystemRandom().getrandbits(32) if settings.seed is None else settings.seed

"""Converting a maze to a format that can hold it, so that it reads back as the same maze."""

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import is_made_of_blocks, to_blocks, to_thin_walls
from win95maze.engine.maze.grid import Maze
from win95maze.engine.maze.solve import route_of
from win95maze.media.mazefiles import maz
from win95maze.media.mazefiles.ends import FAR_APART, GENERATED, MICROMOUSE, micromouse_ends
from win95maze.media.mazefiles.formats import WRITERS
from win95maze.media.mazefiles.found import Found
from win95maze.settings.schema import MAX_SIDE


def fit(found: Found, format: str) -> Found:
    """The maze as `format` will hold it. Its remarks say what had to change."""
    maze, remarks = found.maze, []
    if format in ("blocks", "image"):
        maze = maze if is_made_of_blocks(maze) else _with_thick_walls(maze)
    elif format != "svg":
        maze = to_thin_walls(maze) or maze
    if maze.width != found.maze.width:
        unit = "blocks" if maze.width > found.maze.width else "cells with thin walls"
        before = f"{found.maze.width}x{found.maze.height}"
        remarks.append(f"the {before} maze is written as {maze.width}x{maze.height} {unit}")
    if format == "maz" and (moved := _for_a_micromouse(replace(found, maze=maze))) != maze:
        maze = moved
        remarks.append("a .maz file always starts bottom left and ends in the centre")
    markers = found.markers if format == "blocks" and maze == found.maze else {}
    if markers != found.markers:
        remarks.append(f"the {', '.join(found.markers)} markers are written as plain path")
    return replace(found, maze=maze, format=format, markers=markers, remarks=tuple(remarks))


def write(found: Found, solved: bool = False) -> bytes:
    """The bytes of the file for a maze that `fit` returned, with the route drawn if `solved`."""
    if solved and found.format in ("maz", "underscore"):
        raise BadInputError(f"the {found.format} format can't show a route; try --to posts")
    return WRITERS[found.format](found, route_of(found.maze) if solved else [])


def _with_thick_walls(maze: Maze) -> Maze:
    if 2 * max(maze.width, maze.height) + 1 > MAX_SIDE:
        raise BadInputError(
            f"as blocks, a {maze.width}x{maze.height} maze is over the limit of {MAX_SIDE} a side; "
            "try --to posts or --to svg"
        )
    return to_blocks(maze)


def _for_a_micromouse(found: Found) -> Maze:
    """The maze with its ends where a .maz file has them. Ends that a person chose may not move."""
    maze = found.maze
    if (maze.width, maze.height) != (maz.SIDE, maz.SIDE):
        raise BadInputError(
            f"a .maz file holds {maz.SIDE}x{maz.SIDE} cells, not {maze.width}x{maze.height}; "
            "try --to micromouse"
        )
    corner, centre = micromouse_ends(maze)
    moved = replace(maze, start=corner.cells[0], goals=tuple(centre.cells))
    ours = (FAR_APART, GENERATED, MICROMOUSE)
    start_kept = moved.start == maze.start or found.start_from in ours
    if not start_kept or (moved.goals != maze.goals and found.goals_from not in ours):
        raise BadInputError(
            "a .maz file starts bottom left and ends in the centre, so it would lose this maze's "
            "start and goals; try --to micromouse"
        )
    return moved

"""Putting together a Scene of the classic maze: the camera, the props round it, and the map."""

from collections.abc import Mapping, Sequence

from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.moves import Move, wall_height
from win95maze.engine.sim.props import rat_sprite
from win95maze.engine.sim.scene import Camera, Map, Mark, Pose, Scene, Solid, Sprite, WallFace

_BLUE, _RED = (0.25, 0.55, 1.0), (1.0, 0.15, 0.15)
_WHITE, _ORANGE = (1.0, 1.0, 1.0), (1.0, 0.55, 0.0)


def scene_of(
    maze: Maze,
    move: Move,
    done: float,
    *,
    rats: Sequence[Pose],
    solids: Sequence[Solid],
    vanishing: Sequence[Solid] = (),
    signs: Sequence[Sprite],
    pictures: Mapping[WallFace, str],
    number: int = 0,
    phase: float,
    map_drift: float | None,
    age: float = 0.0,
) -> Scene:
    """The Scene when so much of the camera's move is done. A `map_drift` of None hides the map."""
    pose, overlay = move.pose(done), None
    if map_drift is not None:
        marks = [
            Mark(maze.start[0] + 0.5, maze.start[1] + 0.5, 0, _RED),
            *(Mark(*sign.position[::2], 0, sign.mark) for sign in signs if sign.mark),
            *(Mark(*solid.position[::2], 720 * phase, _WHITE) for solid in solids),
            *(Mark(rat.x, rat.y, rat.heading, _ORANGE) for rat in rats),
            Mark(pose.x, pose.y, pose.heading, _BLUE, size=1.0),
        ]
        overlay = Map(marks, map_drift)
    return Scene(
        maze,
        pose,
        Camera.first_person(pose),
        number,
        wall_height(move, done),
        phase,
        sprites=(*signs, *[rat_sprite(rat, pose.heading) for rat in rats]),
        solids=(*solids, *vanishing),
        pictures=pictures.get,
        map=overlay,
        age=age,
    )

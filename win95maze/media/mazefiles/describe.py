"""What is in a maze: a report for people, and JSON for programs."""

import json

from win95maze.engine.maze.grid import Maze
from win95maze.engine.maze.solve import route_of, steps_to_goal
from win95maze.engine.maze.statistics import dead_ends, loops
from win95maze.media.mazefiles.found import Found

_GOALS_LISTED = 8


def as_report(found: Found) -> str:
    maze, steps = found.maze, steps_to_goal(found.maze)
    goals = [str(goal) for goal in maze.goals[:_GOALS_LISTED]]
    if len(maze.goals) > _GOALS_LISTED:
        goals.append(f"and {len(maze.goals) - _GOALS_LISTED} more")
    unreachable = "none: the goal is unreachable from the start"
    lines = [
        ("format", found.format),
        ("size", f"{maze.width}x{maze.height}"),
        ("start", f"{maze.start}: {found.start_from}"),
        ("goals", f"{' '.join(goals)}: {found.goals_from}"),
        ("shortest", unreachable if steps is None else f"{steps} step{'s' * (steps != 1)}"),
        ("dead ends", str(dead_ends(maze))),
        ("loops", str(loops(maze))),
        *((f"{mark} markers", str(len(cells))) for mark, cells in found.markers.items()),
        *(("note", remark) for remark in found.remarks),
    ]
    return "".join(f"{label:11}{value}\n" for label, value in lines)


def as_json(maze: Maze, solved: bool) -> bytes:
    """The maze as JSON. It has nothing of the file, so that equal mazes give equal text."""
    description = {
        "width": maze.width,
        "height": maze.height,
        "walls": [list(row) for row in maze.rows()],
        "start": maze.start,
        "goals": maze.goals,
        "shortest": steps_to_goal(maze),
        "dead_ends": dead_ends(maze),
        "loops": loops(maze),
    }
    if solved:
        description["route"] = route_of(maze) or None
    return json.dumps(description).encode() + b"\n"

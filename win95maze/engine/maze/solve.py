"""Breadth-first search. It works on cell indices, because a maze can have four million cells."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import islice

from win95maze.engine.maze.grid import DIRECTIONS, Cell, Direction, Maze

Route = Mapping[Cell, Direction]
"""The way out of each cell on a route."""

_ORIGIN = 16


def shortest_route(
    maze: Maze, start: Cell, goals: Collection[Cell], avoid: Collection[Cell] = ()
) -> list[Direction] | None:
    """The steps to the nearest goal that enter no cell of `avoid`, or None if there are none."""
    targets = {maze.index_of(goal) for goal in goals}
    entered_by = bytearray(len(maze.cells))
    for cell in avoid:
        entered_by[maze.index_of(cell)] = _ORIGIN
    index = next((i for i in _flood(maze, [start], entered_by) if i in targets), None)
    return None if index is None else _steps_to(maze, index, entered_by)


def routes_to(maze: Maze, start: Cell, stops: Collection[Cell]) -> dict[Cell, list[Direction]]:
    """The steps to each of the stops that can be reached without entering a goal."""
    entered_by = bytearray(len(maze.cells))
    for goal in maze.goals:
        entered_by[maze.index_of(goal)] = _ORIGIN
    targets = {maze.index_of(stop): stop for stop in stops}
    reached = (index for index in _flood(maze, [start], entered_by) if index in targets)
    return {targets[i]: _steps_to(maze, i, entered_by) for i in islice(reached, len(targets))}


def route_from(maze: Maze, cell: Cell) -> Route:
    """The shortest route to a goal. It is empty at a goal, and if none can be reached."""
    route = {}
    for way in shortest_route(maze, cell, maze.goals) or ():
        route[cell], cell = way, way.step(cell)
    return route


def ways_to_goals(maze: Maze) -> Callable[[Cell], Direction | None]:
    """A look-up of the first step from any cell to its nearest goal, if it has one to take."""
    entered_by = bytearray(len(maze.cells))
    for _ in _flood(maze, maze.goals, entered_by):
        pass
    ways_back = {way.value: way.back for way in DIRECTIONS}
    return lambda cell: ways_back.get(entered_by[maze.index_of(cell)])


def route_of(maze: Maze) -> list[Cell]:
    """Each cell from the start to the nearest goal, or none if no goal can be reached."""
    route = route_from(maze, maze.start)
    return [maze.start, *(way.step(cell) for cell, way in route.items())] if route else []


def steps_to_goal(maze: Maze) -> int | None:
    """The length of the shortest route from the start, or None if there is none."""
    steps = shortest_route(maze, maze.start, maze.goals)
    return None if steps is None else len(steps)


def reachable(maze: Maze, start: Cell) -> list[int]:
    """The index of every cell that can be reached, nearest first."""
    return list(_flood(maze, [start], bytearray(len(maze.cells))))


def farthest(maze: Maze, start: Cell) -> Cell:
    return maze.cell_at(max(enumerate(_flood(maze, [start], bytearray(len(maze.cells)))))[1])


def _steps_to(maze: Maze, index: int, entered_by: bytearray) -> list[Direction]:
    """The steps by which a flood reached a cell."""
    steps = {way.value: (way, stride) for way, stride in _strides(maze)}
    route = []
    while entered_by[index] != _ORIGIN:
        way, stride = steps[entered_by[index]]
        route.append(way)
        index -= stride
    return route[::-1]


def _flood(maze: Maze, starts: Iterable[Cell], entered_by: bytearray) -> Iterator[int]:
    """Yield cells nearest first, noting in `entered_by` the direction that led into each."""
    cells, strides = maze.cells, _strides(maze)
    exits = [[(way.value, step) for way, step in strides if not bits & way] for bits in range(16)]
    frontier = [maze.index_of(start) for start in starts]
    for index in frontier:
        entered_by[index] = _ORIGIN
    while frontier:
        yield from frontier
        reached, frontier = frontier, []
        for index in reached:
            for way, stride in exits[cells[index]]:
                if not entered_by[index + stride]:
                    entered_by[index + stride] = way
                    frontier.append(index + stride)


def _strides(maze: Maze) -> list[tuple[Direction, int]]:
    return [(way, maze.index_of(way.offset)) for way in DIRECTIONS]

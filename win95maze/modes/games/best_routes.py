"""The routes that set par where the shortest way is not the best: in classic, and in the cave."""

import heapq
import itertools
from collections.abc import Callable, Collection, Sequence

from win95maze.engine.maze.grid import Cell, Direction, Maze
from win95maze.engine.maze.solve import Route, routes_to, shortest_route

_Arrival = tuple[Cell, Direction]
"""A cell, and the way by which it was entered."""


def quickest_route(maze: Maze, start: Cell, facing: Direction, rolls: Collection[Cell]) -> Route:
    """The quickest way to a goal, when a step, a quarter turn and a roll each take as long.

    The player rolls on entering a cell of `rolls`. A step back needs no turn.
    """
    goals = set(maze.goals)
    came: dict[_Arrival, _Arrival | None] = {}
    frontier: list[tuple[int, Cell, Direction, _Arrival | None]] = [(0, start, facing, None)]
    while frontier:
        moves, cell, way_in, before = heapq.heappop(frontier)
        if (cell, way_in) in came:
            continue
        came[cell, way_in] = before
        if cell in goals:
            route = {}
            while step := came[cell, way_in]:
                route[step[0]], (cell, way_in) = way_in, step
            return route
        for way in maze.ways(cell):
            onward, turns = way.step(cell), way not in (way_in, way_in.back)
            cost = moves + 1 + turns + (onward in rolls)
            heapq.heappush(frontier, (cost, onward, way, (cell, way_in)))
    return {}


def richest_route(maze: Maze, gems: Sequence[Cell], score: Callable[[int, int], int]) -> list[Cell]:
    """Each cell of the way out with the highest `score(gems, steps)`. It may leave some gems."""
    legs = {stop: routes_to(maze, stop, gems) for stop in (maze.start, *gems)}
    ways_out = {stop: shortest_route(maze, stop, maze.goals) or [] for stop in legs}
    # For each set of gems and the last of them, the fewest steps and the stops on the way.
    latest = {(frozenset[Cell](), maze.start): (0, [maze.start])}
    tours: list[tuple[int, list[Cell]]] = []
    while latest:
        tours += latest.values()
        shorter, latest = latest, {}
        for (found, last), (steps, stops) in shorter.items():
            for gem in legs[last].keys() - found:
                key, tour = (found | {gem}, gem), (steps + len(legs[last][gem]), [*stops, gem])
                latest[key] = min(latest.get(key, tour), tour)

    def worth(tour: tuple[int, list[Cell]]) -> tuple[int, int]:
        steps, stops = tour
        steps += len(ways_out[stops[-1]])
        return score(len(stops) - 1, steps), -steps

    stops = max(tours, key=worth)[1]
    ways = [way for stop, gem in itertools.pairwise(stops) for way in legs[stop][gem]]
    ways += ways_out[stops[-1]]
    return [*itertools.accumulate(ways, lambda cell, way: way.step(cell), initial=maze.start)]

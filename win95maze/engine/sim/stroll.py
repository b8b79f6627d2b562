"""The stroll's route: through the rooms and then to the goal, by long views and no dead ends.

The route is planned a leg at a time, by a search of the neighbourhood only. So a step costs the
same in any maze.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterator

from win95maze.engine.maze.grid import NORTH, SOUTH, Cell, Direction, Maze, Room
from win95maze.engine.maze.rooms import RoomFinder, doors_of, ring_of
from win95maze.engine.maze.solve import ways_to_goals

_MOST_ROOMS = 12
"""After this many, the stroll visits only the rooms that are on its way."""
_MOST_SEARCHED = 400
_CORNER, _SEEN_BEFORE, _SAME_DOOR = 0.7, 1.0, 6.0
"""What a route pays, in steps: for a corner, for a cell twice, and for leaving as it came in."""

Steps = tuple[Direction, ...]


class Stroll:
    """A walker that knows its next few steps, and plans afresh if it finds itself elsewhere."""

    def __init__(self, maze: Maze, lost: Callable[[Maze, Cell, Direction], Direction | None]):
        """`lost` chooses the steps where no goal can be reached."""
        self.rooms = RoomFinder(maze)
        self._maze, self._lost = maze, lost
        self._goals, self._to_goal = frozenset(maze.goals), ways_to_goals(maze)
        self._visited: set[Room] = set()
        self._walked: set[Cell] = set()
        """The cells of the legs that were found by searching."""
        self._cell: Cell | None = None
        """Where the next step begins."""
        self._steps: Iterator[Direction] = iter(())
        self._known: deque[Direction] = deque()

    def choose(self, maze: Maze, cell: Cell, facing: Direction) -> Direction | None:
        if cell != self._cell:
            self._steps, self._known = self._steps_from(cell), deque()
        if not self.upcoming(1):
            return None
        way = self._known.popleft()
        self._cell = way.step(cell)
        return way

    def upcoming(self, count: int) -> list[Direction]:
        """The steps that `choose` will give next. They are fewer if the walk ends."""
        self._known += itertools.islice(self._steps, max(0, count - len(self._known)))
        return list(itertools.islice(self._known, count))

    def _steps_from(self, cell: Cell) -> Iterator[Direction]:
        facing: Direction | None = None
        is_near = True  # So far, each search has found what it looked for.
        while cell not in self._goals:
            leg = self._searched_leg(cell, facing) if is_near else ()
            is_near = bool(leg)
            if not (leg := leg or self._direct_leg(cell, facing)):
                return
            if room := self.rooms.at(cell):
                self._visited.add(room)
            for facing in leg:
                yield facing
                cell = facing.step(cell)
                if is_near:
                    self._walked.add(cell)

    def _searched_leg(self, cell: Cell, facing: Direction | None) -> Steps:
        """The best way into a new room, or else to a goal. It is empty if neither is near."""
        here, to_goal = self.rooms.at(cell), Steps()
        wants_room = len(self._visited) + bool(here) < min(len(self._maze.rooms), _MOST_ROOMS)
        for end, steps in itertools.islice(self._search(cell, facing), _MOST_SEARCHED):
            room = self.rooms.at(end)
            if wants_room and room and room != here and room not in self._visited:
                return steps
            if end in self._goals and not to_goal:
                to_goal = steps
                if not wants_room:
                    break
        return to_goal

    def _search(self, cell: Cell, facing: Direction | None) -> Iterator[tuple[Cell, Steps]]:
        """The cells that can be reached with no about-turn, cheapest first: Dijkstra's search."""
        queue, reached = [(0.0, Steps(), cell, facing)], set()
        while queue:
            cost, steps, cell, facing = heapq.heappop(queue)
            if (cell, facing) in reached:
                continue
            reached.add((cell, facing))
            yield cell, steps
            if cell not in self._goals:
                for price, more, end in self._onward(cell, facing):
                    price += _SEEN_BEFORE * (end in self._walked)
                    heapq.heappush(queue, (cost + price, steps + more, end, more[-1]))

    def _onward(self, cell: Cell, facing: Direction | None) -> Iterator[tuple[float, Steps, Cell]]:
        """Each choice in a cell, with its cost and its end: a step, or a sweep through a room."""
        if room := self.rooms.at(cell):
            for door, way in doors_of(self._maze, room):
                sweep = self._sweep(room, cell, door)
                goes_back = door == cell and way.back == facing
                yield len(sweep) + _SAME_DOOR * goes_back, (*sweep, way), way.step(door)
        else:
            for way in self._maze.ways(cell):
                if way.back != facing:
                    yield 1 + _CORNER * (way != facing), (way,), way.step(cell)

    def _direct_leg(self, cell: Cell, facing: Direction | None) -> Steps:
        """A step along the shortest route to a goal, or a sweep if that crosses a room."""
        if not self._to_goal(cell):
            way = self._lost(self._maze, cell, facing or NORTH)
            return (way,) if way else ()
        room, door = self.rooms.at(cell), cell
        while (way := self._to_goal(door)) and room and room.contains(way.step(door)):
            door = way.step(door)
        assert way  # No goal is in a room.
        return (*self._sweep(room, cell, door), way) if room else (way,)

    def _sweep(self, room: Room, cell: Cell, door: Cell) -> Steps:
        """The steps round a room to a door's cell: the longer way, on a first visit."""
        ring, outwards = ring_of(room), Steps()
        while cell not in ring:
            way = NORTH if cell[1] < room.middle[1] else SOUTH
            cell, outwards = way.step(cell), (*outwards, way)
        cells, ways = list(ring), [*ring.values()] * 2
        first, last = cells.index(cell), cells.index(door)
        clockwise = ways[first : first + ((last - first) % len(ring) or len(ring))]
        back = ways[last : last + ((first - last) % len(ring) or len(ring))]
        shorter, longer = sorted((clockwise, [way.back for way in reversed(back)]), key=len)
        return (*outwards, *(shorter if room in self._visited else longer))

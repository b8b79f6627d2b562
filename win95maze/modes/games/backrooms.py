"""Backrooms: roam freely from the START wall to the END wall."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec.structs import replace
from PIL import Image

from win95maze.engine.maze.blocks import to_blocks
from win95maze.engine.maze.generate import backtracker
from win95maze.engine.maze.grid import DIRECTIONS, NORTH, Cell, Direction, Maze
from win95maze.engine.maze.solve import shortest_route
from win95maze.engine.sim.controls import ARROWS, NO_INPUT, Action, Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.footsteps import Footsteps
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Outcome
from win95maze.engine.sim.planner import RoutePlanner
from win95maze.engine.sim.scene import Camera, Pose, Scene, State, WallFace, ahead, wall_face
from win95maze.engine.sim.sliding import (
    Point,
    bearing,
    between,
    cell_under,
    centre_of,
    slide,
    swing,
)
from win95maze.engine.theme.look import Look
from win95maze.modes.games import java
from win95maze.modes.games.game import GameClock, ImportedSave, Result, Rules, time_text
from win95maze.modes.games.java import END_TILE, LAST_TILE, START_TILE, WALL_TILE
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count, Heading, check_player
from win95maze.settings.schema import Settings

RADIUS = 0.22

_KEYS = (*ARROWS, Action.SIDE_LEFT, Action.SIDE_RIGHT)
_STRIDE = 2.4 / TICKS_PER_SECOND
_KEY_TURN = 140 / TICKS_PER_SECOND
_AUTOPILOT_TURN = 200 / TICKS_PER_SECOND
"""The most degrees that the autopilot turns in a tick."""


def tile_image(tile: int) -> str:
    named = {START_TILE: "start-wall", END_TILE: "end-wall", WALL_TILE: "wallpaper"}
    return named.get(tile, f"tile-{tile}")


class Save(msgspec.Struct, frozen=True):
    maze: Maze
    tiles: dict[WallFace, Annotated[int, msgspec.Meta(ge=1, le=LAST_TILE)]]
    """The tile on each face that is not plain wall."""
    position: Point
    heading: Heading
    ticks: Count


class Backrooms:
    chart = target = None

    def __init__(self, save: Save) -> None:
        self.maze, self.position, self.heading = save.maze, save.position, save.heading
        self.clock = GameClock(save.ticks)
        self.outcome: Outcome | None = None
        self._tiles = save.tiles
        self._pictures = {face: tile_image(tile) for face, tile in save.tiles.items()}
        self._goals = frozenset(save.maze.goals)
        self._planner = RoutePlanner.through(save.maze)
        self._footsteps = Footsteps()
        self._before = self.position, self.heading

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        maze = setup.solvable(setup.file_in_blocks() or _generate(setup))
        route = shortest_route(maze, maze.start, maze.goals) or [NORTH]
        behind = _wall_of(maze, maze.start, route[0].back)
        tiles = {
            wall_face(maze, goal, _wall_of(maze, goal, route[-1])): END_TILE for goal in maze.goals
        }
        tiles[wall_face(maze, maze.start, behind)] = START_TILE
        facing = behind.back if maze.is_open(maze.start, behind.back) else route[0]
        return cls(Save(maze, tiles, centre_of(maze.start), float(facing.heading), 0))

    @classmethod
    def resume(cls, save: Save, settings: Settings) -> Self:
        check_player(save.maze, cell_under(save.position))
        return cls(save)

    def saved(self) -> Save:
        return Save(self.maze, self._tiles, self.position, self.heading, self.clock.ticks)

    def tick(self, controls: Controls) -> Events:
        self._before = self.position, self.heading
        self.clock.tick(not self.outcome, pressed=controls.presses(*_KEYS))
        if self.outcome:
            self._face_the_end()
            return ()
        turn = controls.turn + _KEY_TURN * controls.axis(Action.LEFT, Action.RIGHT)
        self.heading = (self.heading + turn) % 360
        forward = controls.axis(Action.DOWN, Action.UP)
        sideways = controls.axis(Action.SIDE_LEFT, Action.SIDE_RIGHT)
        if forward or sideways:
            east, south = ahead(self.heading + math.degrees(math.atan2(sideways, forward)))
            step = east * _STRIDE, south * _STRIDE
            self.position = slide(self.maze, self.position, step, RADIUS)
        if cell_under(self.position) in self._goals:
            self.outcome = "won"
            return (Event.WIN,)
        stride = _STRIDE if forward or sideways else 0.0
        return self._footsteps.follow(self._before[0], self.position, stride)

    def autopilot(self) -> Controls:
        cell = cell_under(self.position)
        if (way := self._planner.way_from(cell)) is None:
            return NO_INPUT
        error = swing(self.heading, bearing(self.position, centre_of(way.step(cell))))
        held = frozenset([Action.UP] if abs(error) < 75 else [])
        return Controls(held, turn=max(-_AUTOPILOT_TURN, min(error / 6, _AUTOPILOT_TURN)))

    def scene(self, fraction: float) -> Scene:
        position, heading = self._before
        turned = swing(heading, self.heading)
        state: State = "turning" if turned and position == self.position else "walking"
        heading = (self.heading - turned * (1 - fraction)) % 360
        pose = Pose(*between(position, self.position, fraction), heading, 0.0, state)
        return Scene(
            self.maze,
            pose,
            Camera.first_person(pose),
            phase=self.clock.phase(fraction),
            age=self.clock.seconds(fraction),
            pictures=self._pictures.get,
            shaded=True,
        )

    def readouts(self) -> Mapping[str, str]:
        return {"Time": time_text(self.clock.ticks)}

    def result(self) -> Result:
        remark = "The hum of the lights fades behind you."
        return Result("YOU ESCAPED", remark, self.readouts(), self.clock.ticks)

    def _face_the_end(self) -> None:
        """After the win, drift to the middle of the cell and turn to face the END wall."""
        cell = cell_under(self.position)
        for side in DIRECTIONS:
            if self._tiles.get(wall_face(self.maze, cell, side)) == END_TILE:
                (x, y), (dx, dy) = centre_of(cell), side.offset
                self.position = between(self.position, (x - dx / 4, y - dy / 4), 0.08)
                self.heading = (self.heading + 0.08 * swing(self.heading, side.heading)) % 360
                return


def _generate(setup: Setup) -> Maze:
    width, height = setup.settings.size
    cells = backtracker(width, height, setup.stream("maze"))
    return to_blocks(Maze(width, height, cells, (0, 0), ((width - 1, height - 1),)))


def _wall_of(maze: Maze, cell: Cell, best: Direction) -> Direction:
    sides = best, best.left, best.right, best.back
    return next((side for side in sides if not maze.is_open(cell, side)), best)


def _import_save(data: bytes, path: Path, settings: Settings) -> ImportedSave | None:
    """A save of the Java raycast game, with the tiles that lie beside it."""
    if not java.resembles_save(data):
        return None
    tiles = settings.tiles or java.tiles_beside(path)
    save = Save(*java.read_save(data, len(java.load_tiles(tiles)) if tiles else 0))
    return save, replace(settings, tiles=tiles), "Java game's save"


def _tile_images(settings: Settings) -> dict[str | Path, Image.Image]:
    """The image of each tile. One that is missing, as it may be in a resumed game, is plain."""
    tiles = dict(enumerate(java.load_tiles(settings.tiles) if settings.tiles else (), start=1))
    plain = tiles.get(WALL_TILE) or Look(()).image("wallpaper")
    missing = dict.fromkeys(range(WALL_TILE, LAST_TILE + 1), plain)
    return {tile_image(number): image for number, image in (missing | tiles).items()}


RULES = Rules(
    name="backrooms",
    tagline="Yellow wallpaper, damp carpet, and one way out.",
    goal="You wake with your back to the START wall. The END wall is in the opposite corner, "
    "and every corridor looks the same. Your first step starts the clock.",
    keys={
        "Up, Down or W, S": "Walk",
        "Left, Right or A, D": "Turn (with mouse look, A and D side-step)",
        "Q, E": "Side-step",
    },
    options=("size", "tiles", "mouse_look"),
    icon="""
        ################
        #yffffwwwwffffy#
        #yyffffffffffyy#
        #yyyfffwwfffyyy#
        #yyyyffffffyyyy#
        #yyyyyffffyyyyy#
        #yyyyy####yyyyy#
        #yyyyy####yyyyy#
        #yyyyy####yyyyy#
        #yyyyy####yyyyy#
        #yyyyyssssyyyyy#
        #yyyyssssssyyyy#
        #yyyssssssssyyy#
        #yyssssssssssyy#
        #yssssssssssssy#
        ################
    """,
    measure="time",
    begin=Backrooms.begin,
    coded_options=("size",),
    ladder=(
        {"seed": 108, "size": (3, 3)},
        {"seed": 207, "size": (4, 4)},
        {"seed": 302, "size": (5, 5)},
        {"seed": 402, "size": (6, 6)},
        {"seed": 501, "size": (7, 7)},
        {"seed": 606, "size": (8, 8)},
        {"seed": 707, "size": (9, 9)},
        {"seed": 805, "size": (10, 10)},
        {"seed": 900, "size": (12, 12)},
        {"seed": 1006, "size": (14, 14)},
    ),
    score_key=Setup.score_key,
    save=Save,
    resume=Backrooms.resume,
    import_save=_import_save,
    images=_tile_images,
    look={"theme": "backrooms"},
    sides=(2, 500),
    movement="first person",
)

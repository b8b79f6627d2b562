"""A sixth game, all in one file: stand in a maze, and press Up three times."""

import msgspec

from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.controls import NO_INPUT, Action, Controls
from win95maze.engine.sim.scene import Camera, Pose, Scene
from win95maze.engine.sim.sliding import centre_of
from win95maze.modes.games.game import GameClock, Result, Rules
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count


class Save(msgspec.Struct, frozen=True):
    maze: Maze
    presses: Count = 0
    ticks: Count = 0


class Toy:
    chart = target = None

    def __init__(self, save):
        self.maze, self.presses, self.clock = save.maze, save.presses, GameClock(save.ticks)

    @property
    def outcome(self):
        return "won" if self.presses >= 3 else None

    def tick(self, controls):
        self.clock.tick(not self.outcome)
        self.presses += Action.UP in controls.tapped
        return ()

    def autopilot(self):
        return NO_INPUT if self.clock.ticks % 30 else Controls(tapped=(Action.UP,))

    def scene(self, fraction):
        pose = Pose(*centre_of(self.maze.start), 90 * self.presses)
        return Scene(self.maze, pose, Camera.first_person(pose))

    def readouts(self):
        return {"Presses": str(self.presses)}

    def result(self):
        return Result("DIZZY", "Three turns on the spot.", self.readouts(), self.clock.ticks)

    def saved(self):
        return Save(self.maze, self.presses, self.clock.ticks)


RULES = Rules(
    name="toy",
    tagline="Turn on the spot.",
    goal="Press Up three times.",
    keys={"Up": "Turn"},
    options=("size",),
    icon="rrrrrrrrrrrrrrrr " * 16,
    measure="time",
    begin=lambda setup: Toy(Save(setup.classic_maze())),
    score_key=Setup.score_key,
    save=Save,
    resume=lambda save, settings: Toy(save),
)

"""All that furnishes a maze. Only what is near the camera is awake."""

import msgspec

from win95maze.maze.grid import Cell, Maze
from win95maze.sim.districts import Districts, district_of
from win95maze.sim.rats import Rat
from win95maze.sim.scene import PHOTOS_PER_MAZE, Face, Picture, Solid, Sprite

_FACES_A_PHOTO = 4


def cell_of(prop: Sprite | Solid) -> Cell:
    return int(prop.position[0]), int(prop.position[2])


class Nearby(msgspec.Struct):
    district: int = -1
    rats: list[Rat] = []
    solids: tuple[Solid, ...] = ()
    signs: tuple[Sprite, ...] = ()


class Props(msgspec.Struct):
    sleeping_rats: Districts[Rat]
    solids: Districts[Solid]
    signs: Districts[Sprite]
    pictures: dict[Face, str]
    photo_salt: int | None = None
    """Set if the user's photos hang on the walls: it decides which."""
    nearby: Nearby = msgspec.field(default_factory=Nearby)

    def tick(self, maze: Maze, camera: Cell) -> None:
        self.wake_near(camera)
        for rat in self.nearby.rats:
            rat.tick(maze)

    def wake_near(self, camera: Cell) -> None:
        if self.nearby.district == district_of(camera):
            return
        for rat in self.nearby.rats:
            self.sleeping_rats.add(rat.stepper.stance.cell, rat)
        self.nearby = Nearby(
            district_of(camera),
            self.sleeping_rats.take_near(camera),
            tuple(self.solids.near(camera)),
            tuple(self.signs.near(camera)),
        )

    def take_solid(self, cell: Cell) -> Solid | None:
        taken = next((solid for solid in self.nearby.solids if cell_of(solid) == cell), None)
        if taken:
            self.solids.remove(cell, taken)
            self.nearby.solids = tuple(solid for solid in self.nearby.solids if solid is not taken)
        return taken

    def picture_on(self, face: Face) -> Picture | None:
        if self.photo_salt is None:
            return self.pictures.get(face)
        # Hashed, because a big maze has too many walls to list.
        slot = hash((self.photo_salt, face, face)) % (PHOTOS_PER_MAZE * _FACES_A_PHOTO)
        return slot if slot < PHOTOS_PER_MAZE else None

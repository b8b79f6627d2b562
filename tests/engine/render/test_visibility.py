"""Pixels from real GL, judged by an independent ray caster."""

import functools
import itertools
import math
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from tests.engine.render.raycaster import cast, near, ray, surface_at
from tests.strategies import any_mazes, rough_maze, seeds
from win95maze.engine.maze.generate import generate
from win95maze.engine.maze.grid import Direction
from win95maze.engine.maze.solve import reachable
from win95maze.engine.render.visibility import visible_walls
from win95maze.engine.sim.scene import Camera, Pose, Scene, Solid, Sprite, ahead, wall_face
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme

SIZE = (161, 90)
PAINTS = {"wall": (255, 0, 0), "floor": (0, 255, 0), "ceiling": (0, 0, 255), "card": (255, 255, 0)}
LABELS = {str(n): (n + 1, 100, 100) for n in range(251)}
LOOK = Look(
    (Theme(("wall",), ("floor",), ("ceiling",)),),
    images={name: Image.new("RGB", (2, 2), paint) for name, paint in (PAINTS | LABELS).items()},
)
MAZES = {
    "backtracker": generate((12, 12), "backtracker", "far", Random(1)),
    "kruskal": generate((12, 9), "kruskal", "far", Random(1)),
    "loops": rough_maze((14, 14), 1, walls=0.25),
    "blocks": rough_maze((15, 15), 2, walls=0, blocks=0.3),
    "pillars": rough_maze((40, 40), 3, walls=0.01, blocks=0.02),
    "hall": rough_maze((60, 50), 4, walls=0),
}


def poses(maze, count, seed=0):
    """Where the walk really goes, on cell edges and square to the walls, and anywhere else."""
    random, floor = Random(seed), reachable(maze, maze.start)
    for number in range(count):
        x, y = cell = maze.cell_at(random.choice(floor))
        roll = random.choice([0, 0, 180, 180, 90, random.uniform(0, 360)])
        if number % 2 or not maze.ways(cell):
            dx, dy = random.uniform(0.1, 0.9), random.uniform(0.1, 0.9)
            yield Pose(x + dx, y + dy, random.uniform(0, 360), roll)
        else:
            dx, dy = random.choice([(0, 0), random.choice(maze.ways(cell)).offset])
            yield Pose(x + (1 + dx) / 2, y + (1 + dy) / 2, 45 * random.randrange(8), roll)


def scene_at(maze, pose, **more):
    return Scene(maze, pose, Camera.first_person(pose), **more)


def assert_pixels(pixels, points, expected, pose):
    for column, row in points:
        shown = tuple(pixels[row, column].tolist())
        assert any(shown == expected(*point) for point in near(column, row)), (pose, column, row)


@pytest.mark.parametrize("name", MAZES)
def test_every_column_shows_the_wall_that_a_ray_finds(studio, name):
    maze, shoot = MAZES[name], studio(LOOK, SIZE)
    points = list(itertools.product(range(SIZE[0]), (0, 20, 40, 44, 45, 60, 89)))
    for pose in poses(maze, 40):
        bare = shoot(scene_at(maze, pose))
        labelled = shoot(scene_at(maze, pose, pictures=lambda face: str(face % 251)))
        surface = functools.cache(functools.partial(surface_at, maze, pose, SIZE))

        def paint(column, row, surface=surface):
            return PAINTS[surface(column, row)[0]]

        def label(column, row, surface=surface):
            what, cell, side, _ = surface(column, row)
            return (
                LABELS[str(wall_face(maze, cell, side) % 251)] if what == "wall" else PAINTS[what]
            )

        assert_pixels(bare, points, paint, pose)
        for column, row in points:
            if tuple(labelled[row, column].tolist()) != label(column, row):
                # A label ends exactly where its wall does, so a pixel on the very edge may be bare.
                is_on_an_edge = len({label(*point) for point in near(column, row)}) > 1
                assert is_on_an_edge, (pose, column, row)


@pytest.mark.parametrize("size", [(640, 360), (203, 361), (900, 120)])
@pytest.mark.parametrize("height", [0, 0.2, 0.5, 0.8, 1])
def test_no_pixel_is_left_undrawn(studio, size, height):
    shoot = studio(LOOK, size)
    for maze in MAZES.values():
        for pose in poses(maze, 6):
            pixels = shoot(scene_at(maze, pose, height=height))
            assert not (pixels == (255, 0, 255)).all(axis=2).any(), pose
            assert not (pixels == 0).all(axis=2).any(), pose


@pytest.mark.parametrize("gpu", [False, True])
@pytest.mark.parametrize(
    ("size", "count", "changes"),
    [
        ((9, 7), 200, {}),
        ((33, 17), 200, {"fov": 120}),
        ((65, 49), 200, {}),
        ((47, 121), 100, {"fov": 30}),
        ((151, 113), 60, {"modern": True}),
        ((321, 201), 20, {"retro": True}),
        ((1367, 769), 4, {"fov": 120}),
        ((7681, 33), 4, {}),
        ((3840, 2160), 1, {}),
    ],
)
def test_no_crack_shows_the_magenta_of_the_last_frame(studio, size, count, changes, gpu):
    """An odd size puts a column of pixels straight ahead, where spans often meet."""
    shoot = studio(replace(LOOK, **changes), size, gpu)
    for maze in MAZES.values():
        for pose in poses(maze, count, seed=size[0]):
            pixels = shoot(scene_at(maze, pose))
            assert not ((pixels[..., 0] == 255) & (pixels[..., 2] == 255)).any(), pose
            assert "modern" in changes or pixels.any(axis=2).all(), pose


@given(any_mazes(), seeds, st.floats(10, 80))
def test_the_sweep_finds_every_face_that_a_ray_hits(maze, seed, spread):
    for pose in poses(maze, 4, seed):
        sight = visible_walls(maze, pose.x, pose.y, pose.heading, spread)
        for offset in np.linspace(-spread + 0.0123, spread - 0.0171, 40):
            cell, side, depth = cast(maze, pose.x, pose.y, *ahead(pose.heading + offset))
            assert depth < 1e-6 or wall_face(maze, cell, Direction(side)) in sight.faces


def test_an_empty_hall_is_a_handful_of_spans():
    assert len(visible_walls(rough_maze((200, 200), 0, 0), 3.5, 9.5, 130, 55).spans) <= 8


@pytest.mark.parametrize("name", ["kruskal", "loops", "blocks"])
def test_walls_hide_just_the_part_of_a_sprite_that_is_behind_them(studio, name):
    maze, shoot, partly_hidden = MAZES[name], studio(LOOK, SIZE), 0
    for pose in poses(maze, 30):
        pose = replace(pose, roll=0)
        east, south = ahead(pose.heading)
        for dx, dy in itertools.product(range(-3, 4), repeat=2):
            x, y = int(pose.x) + dx + 0.5, int(pose.y) + dy + 0.5
            depth = (x - pose.x) * east + (y - pose.y) * south
            if depth < 0.5:
                continue
            pixels = shoot(scene_at(maze, pose, sprites=[Sprite("card", (x, 0.5, y), 0.8)]))

            def covers(column, row, pose=pose, x=x, y=y, depth=depth):
                dx, dy, _ = ray(pose, SIZE, column, row)
                return math.hypot(pose.x + dx * depth - x, pose.y + dy * depth - y) < 0.4

            def paint(column, row, pose=pose, depth=depth, covers=covers):
                in_front = surface_at(maze, pose, SIZE, column, row)[3] > depth
                return PAINTS["card" if in_front and covers(column, row) else "wall"]

            columns = [column for column in range(SIZE[0]) if covers(column, 45)]
            assert_pixels(pixels, [(column, 45) for column in columns], paint, pose)
            partly_hidden += len({tuple(pixels[45, column]) for column in columns}) == 2
    assert partly_hidden > 10


def test_a_solid_looks_the_same_with_and_without_a_depth_buffer(studio):
    maze, shown = MAZES["loops"], 0
    solids = [
        Solid("icosahedron", (x + 0.5, 0.27, y + 0.5), 0.14, heading=x * 20)
        for x, y in itertools.product(range(14), repeat=2)
    ]
    # A doughnut isn't convex, so one that is too small to see turns the depth buffer on.
    shoot = studio(LOOK)
    for pose in poses(maze, 30):
        east, south = ahead(pose.heading)
        speck = Solid("doughnut", (pose.x + east * 0.05, 0.9, pose.y + south * 0.05), 1e-4)
        painted = shoot(scene_at(maze, pose, solids=solids))
        tested = shoot(scene_at(maze, pose, solids=[*solids, speck]))
        assert (painted != tested).any(axis=2).sum() <= 20, pose
        shown += (painted.min(axis=2) > 0).sum()
    assert shown > 10_000

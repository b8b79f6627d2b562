"""Thick walls, judged by rays that are cast against a plain list of boxes."""

import numpy as np
import pytest

from tests.engine.render.test_visibility import MAZES, poses, scene_at
from win95maze.engine.maze.grid import DIRECTIONS, SOLID
from win95maze.engine.render.thick_walls import ThickWalls, blocks_of, faces_of
from win95maze.engine.sim.scene import ahead
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme

SMALL = ["backtracker", "kruskal", "loops", "blocks"]
RED, GREEN, BLUE = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


def boxes_of(maze, thickness):
    """The west, north, east and south of every wall and solid cell."""
    boxes = []
    for index, bits in enumerate(maze.cells):
        x, y = maze.cell_at(index)
        boxes += [(x, y, x + 1, y + 1)] * (bits == SOLID)
        for dx, dy in (side.offset for side in DIRECTIONS if bits & side):
            boxes.append((x + (dx > 0), y + (dy > 0), x + (dx >= 0), y + (dy >= 0)))
    return np.array(boxes) + np.array([-1, -1, 1, 1]) * thickness / 2


def distance_to(boxes, origin, way):
    low, high = (boxes[:, :2] - origin) / way, (boxes[:, 2:] - origin) / way
    enters, leaves = np.minimum(low, high).max(axis=1), np.maximum(low, high).min(axis=1)
    return enters[(enters <= leaves + 1e-9) & (enters > 0)].min()


def crossings(spans, way):
    """How far along a ray from the origin each span that it meets is."""
    (x0, y0, x1, y1), (dx, dy) = np.transpose(spans), way
    meets = (x0 * dy - y0 * dx) * (x1 * dy - y1 * dx) < 0
    along = (x0 * y1 - y0 * x1)[meets] / (dx * (y1 - y0) - dy * (x1 - x0))[meets]
    return along[along > 0]


@pytest.mark.parametrize("thickness", [0.05, 0.18])
@pytest.mark.parametrize("name", SMALL)
def test_each_ray_meets_one_span_and_that_is_the_nearest_wall(name, thickness):
    maze = MAZES[name]
    walls, boxes = ThickWalls(maze, thickness), boxes_of(maze, thickness)
    for pose in poses(maze, 20):
        spans = walls.visible(pose.x, pose.y, pose.heading, 60).spans
        for offset in np.linspace(-59.123, 59.321, 15):
            way = np.array(ahead(pose.heading + offset))
            [found] = crossings(spans, way)
            assert found == pytest.approx(distance_to(boxes, (pose.x, pose.y), way), abs=1e-3)


@pytest.mark.parametrize("name", SMALL)
def test_the_faces_of_an_area_are_where_the_walls_are(name):
    maze = MAZES[name]
    faces, boxes = faces_of(blocks_of(maze, (-2, -2), 20), 0.18) - 2, boxes_of(maze, 0.18)
    for pose in poses(maze, 40):
        way, origin = np.array(ahead(pose.heading + 1.234)), (pose.x, pose.y)
        nearest = crossings(faces - origin * 2, way).min()
        assert nearest == pytest.approx(distance_to(boxes, origin, way), abs=1e-3)


@pytest.mark.parametrize("gpu", [False, True])
@pytest.mark.parametrize("changes", [{}, {"wall_height": 1.5}, {"wall_height": 0.7, "sky": True}])
def test_no_pixel_is_left_undrawn_as_they_rise_and_the_camera_rolls(studio, changes, gpu):
    theme = Theme((RED, GREEN), (GREEN,), (GREEN,), wall_thickness=0.18, **changes)
    shoot = studio(Look((theme,)), (151, 85), gpu)
    for name in "backtracker", "blocks":
        for pose, height in zip(poses(MAZES[name], 12), [1, 1, 1, 0, 0.5, 0.8] * 2, strict=True):
            pixels = shoot(scene_at(MAZES[name], pose, height=height))
            assert not (pixels == (255, 0, 255)).all(axis=2).any(), (pose, height)


def test_each_wall_keeps_one_of_the_images_wherever_it_is_seen_from(studio):
    theme = Theme((RED, BLUE), (GREEN,), (GREEN,), wall_thickness=0.18)
    shoot, maze, seen = studio(Look((theme,)), (33, 33)), MAZES["backtracker"], set()
    for pose in poses(maze, 60):
        cell = int(pose.x), int(pose.y)
        for side in (side for side in DIRECTIONS if not maze.is_open(cell, side)):
            views = [
                type(pose)(cell[0] + shift, cell[1] + shift, side.heading) for shift in (0.3, 0.7)
            ]
            [paint] = {tuple(shoot(scene_at(maze, each))[16, 16]) for each in views}
            seen.add(paint)
    assert seen == {(255, 0, 0), (0, 0, 255)}

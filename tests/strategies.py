"""Mazes for property tests."""

from random import Random

from hypothesis import strategies as st

from win95maze.engine.maze.generate import GENERATORS, generate
from win95maze.engine.maze.grid import DIRECTIONS, EAST, SOUTH, Maze

seeds = st.integers(0, 2**32)
sizes = st.tuples(st.integers(2, 14), st.integers(2, 14))


def perfect_mazes():
    generators, ends = st.sampled_from(list(GENERATORS)), st.sampled_from(["far", "sides"])
    return st.builds(generate, sizes, generators, ends, st.builds(Random, seeds))


def rough_maze(size, seed, walls, blocks=0.0):
    """Walls and solid blocks thrown down at random: loops, rooms, and places with no way in."""
    (width, height), random = size, Random(seed)
    places = [(x, y) for y in range(height) for x in range(width)]
    start, goal = random.sample(places, 2)
    bits = dict.fromkeys(places, 0)
    for cell in places:
        solid = cell not in (start, goal) and random.random() < blocks
        for way in DIRECTIONS:
            beyond = way.step(cell)
            if beyond not in bits:
                bits[cell] |= way
            elif solid or (way in (EAST, SOUTH) and random.random() < walls):
                bits[cell] |= way
                bits[beyond] |= way.back
    return Maze(width, height, bytes(bits.values()), start, (goal,))


def rough_mazes():
    walls, blocks = st.sampled_from([0, 0.1, 0.3, 0.5]), st.sampled_from([0, 0.1, 0.3])
    return st.builds(rough_maze, sizes, seeds, walls, blocks)


def any_mazes():
    return perfect_mazes() | rough_mazes()

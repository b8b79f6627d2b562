"""A clipped hedge in each season: thousands of leafy sprigs, with a ragged top."""

from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from art.garden.ground import AUTUMN_GRASS, DEWY_GRASS, SPRING_GRASS, SUMMER_GRASS
from art.garden.palette import indexed_cut_out
from art.garden.scatter import Heap, Picture, Shape, direction
from art.garden.shapes import BERRY, BLADE, HOLLY, LEAF, PETAL, ROSE_PETAL, TWIG
from art.noise import Noise, blur
from art.paint import Field, ease, emboss, grid, lit, over, ramp, rgb
from art.paths import Line

WIDTH, HEIGHT = 1024, 758
"""The hedge's own proportions. Its picture is stretched to a square."""
SOLID_FROM = 0.14
"""How far down the picture the sky may show."""
DEPTH = 46
"""How far the outermost sprigs stand in front of the innermost."""
DRIFT_TOP = 990
"""The row of the square picture where the snow at the hedge's foot begins."""
COARSE = 8
"""The pixels to a sample of the fields that shape the hedge."""


class Foliage(NamedTuple):
    colours: tuple[str, ...]
    """From old leaves to young."""
    gaps: str
    """The colour of the dark between the leaves."""
    length: float = 27
    width: float = 0.56
    shape: Shape = LEAF
    patchiness: float = 0.08


class Hedge:
    """Stems and leaves, to which a season adds its flowers or berries."""

    def __init__(self, seed: int, foliage: Foliage) -> None:
        noise = Noise(seed, WIDTH // COARSE)
        self.random, self.heap = noise.random, Heap(WIDTH, HEIGHT, wraps_down=False)
        self._foliage = foliage
        self._clumps = noise.blobs(3.4, 3.6) + 0.5 * noise.blobs(1.6)
        self._patches = noise.clouds(7, 0.8)
        self._skyline = 74 + 5 * noise.blobs(3)[0] + 4 * noise.blobs(1)[0]
        self._stems()
        self._sprigs()

    def places(self, count: int, top: float, bottom: float) -> Line:
        across, down = self.random.uniform((0, top), (WIDTH, bottom), (count, 2)).T
        return np.asarray(across + 1j * down)

    def clusters(self, count: int, each: int, spread: float, top: float, bottom: float) -> Line:
        """Places in groups, one group to a row. They favour the parts that bulge."""
        choices = self.places(4 * count, top, bottom).reshape(count, 4)
        # Spaced along the hedge, so that no bare or crowded stretch marks where it repeats.
        choices += (np.arange(count)[:, None] * WIDTH + choices.real) / count - choices.real
        centres = choices[np.arange(count), self.front(choices).argmax(1)]
        return np.asarray(centres[:, None] + spread * self.jitter((count, each)))

    def jitter(self, shape: tuple[int, ...]) -> Line:
        return np.asarray(self.random.standard_normal((*shape, 2)) @ (1, 1j))

    def front(self, places: Line) -> Field:
        """The height of the outermost leaves."""
        return DEPTH + 24 + 9 * _at(self._clumps, places)

    def grass(self, colours: tuple[str, ...]) -> None:
        """Tufts along the foot, which hide the straight line where it meets the verge."""
        tufts = self.places(260, HEIGHT + 2, HEIGHT + 4)[:, None]
        rise, shade, spread = self.random.rand(3, len(tufts), 9)
        tall = self.random.lognormal(3.1, 0.4, tufts.shape) * (0.4 + 0.8 * rise)
        reach = -1j * tall * np.exp(1.1j * (spread - 0.5))
        colour = ramp(0.15 + 0.55 * shade, *colours)
        self.heap.add(BLADE, tufts + 12 * spread, reach, 2.2 / tall, 78 - 8 * rise, colour)

    def picture(self) -> Picture:
        colour, height, alpha = self.heap.picture(rgb(self._foliage.gaps), shadow=0.8)
        down = (np.arange(WIDTH)[:, None] + 0.5) / WIDTH
        light = 1 + 0.14 * ease(0.4, 0.08, down) - 0.22 * ease(0.78, 1.02, down)
        return Picture(lit(colour, light), height, np.maximum(alpha, down > SOLID_FROM))

    def _stems(self) -> None:
        """Trunks that rise from the ground and fork. They show where the leaves are thin."""
        tips = np.linspace(0, WIDTH, 13, endpoint=False) + 1j * (HEIGHT + 8)
        tips += self.random.uniform(0, 45, tips.shape)
        turn = np.zeros(len(tips))
        for fork in range(5):
            turn = 0.6 * turn + self.random.normal(0, 0.14 + 0.11 * fork, tips.shape)
            reach = -1j * np.exp(1j * turn) * self.random.uniform(36, 60, tips.shape)
            bark = ramp(self.random.rand(len(tips)), "#4a3c2c", "#766650")
            self.heap.add(TWIG, tips, 1.06 * reach, 0.26 * 0.7**fork, 26 + 2 * fork, bark)
            tips, turn = np.repeat(tips + reach, 2), np.repeat(turn, 2)

    def _sprigs(self) -> None:
        random, foliage = self.random, self._foliage
        tips = self.places(round(2.1e6 / foliage.length**2), 40, HEIGHT)
        outward = random.rand(len(tips))
        skyline = _at(self._skyline[None], tips) - 26 * (random.rand(len(tips)) < 0.06)
        thinning = ease(HEIGHT - 120, HEIGHT - 20, tips.imag + 16 * _at(self._clumps, tips))
        keep = (tips.imag > skyline) & (outward < 1 - 0.85 * thinning)
        tips, outward = tips[keep, None], outward[keep, None]

        # Sprigs fan out from the middle of their clump, and those above it catch the light.
        down, across = (np.roll(self._clumps, 1, n) - np.roll(self._clumps, -1, n) for n in (0, 1))
        bulge = _at(across, tips) + 1j * _at(down, tips)
        rising = 0.55 + 1.5 * ease(150, 80, tips.imag)
        heading = direction(0.8 * bulge - 1j * rising + 0.55 * self.jitter(tips.shape))
        height = self.front(tips) - DEPTH * (1 - outward)
        size = foliage.length * random.uniform(0.8, 1.2, tips.shape)
        self.heap.add(TWIG, tips, -1.7 * size * heading, 0.04, height - 9, rgb("#4c3c24"))

        # Leaves grow on alternate sides. Those at the tip are the youngest and smallest.
        age = np.linspace(0, 1, 7)
        every = len(tips), len(age)
        spread = (0.3 + 0.95 * np.sqrt(age)) * (-1) ** np.arange(len(age))
        reach = size * heading * np.exp(1j * random.normal(spread, 0.24, every))
        reach *= (0.72 + 0.42 * np.sqrt(age)) * random.uniform(0.85, 1.1, every)
        youth = 0.2 + 0.42 * outward**2 + 0.2 * (1 - age) * outward
        youth += foliage.patchiness * _at(self._patches, tips) + random.normal(0, 0.08, tips.shape)
        youth += random.normal(0, 0.04, every) + 0.1 * ease(220, 70, tips.imag)
        light = 0.4 + 0.56 * outward + 0.07 * _at(self._clumps, tips) - 0.15 * bulge.imag
        light += 0.25 * thinning[keep, None]
        light = np.maximum(light, ease(135, 70, tips.imag) * (0.7 + 0.3 * outward))
        self.heap.add(
            foliage.shape,
            tips - 1.15 * size * heading * age**1.4,
            reach,
            foliage.width * random.uniform(0.65, 1.12, every),
            height - 8 * age,
            lit(ramp(youth, *foliage.colours), light),
            0.3 * self.jitter(every) + 0.2 * bulge - 0.25j,
        )


def summer() -> Image:
    """Deep green, with climbing roses."""
    hedge = Hedge(1, Foliage(("#20482c", "#326830", "#4c8434", "#749c3c", "#a4b858"), "#08140a"))
    hedge.grass(SUMMER_GRASS)
    trusses = hedge.clusters(9, 4, 6, top=165, bottom=560) + 22 * _ring(hedge, 9, 4)
    places = trusses[hedge.random.rand(*trusses.shape) < 0.6]
    shade = hedge.random.rand(len(places))
    _roses(hedge, places, ramp(shade, "#d83c60", "#f0809c", "#fcc4c8"))
    return _image(hedge.picture())


def blossom() -> Image:
    """Fresh green, under sprays of pink and white flowers."""
    greens = "#2c5834", "#407838", "#5c9440", "#7ca84c", "#9cb864"
    hedge = Hedge(2, Foliage(greens, "#10200c", length=24))
    hedge.grass(SPRING_GRASS)
    sprays = hedge.clusters(64, 5, 22, top=95, bottom=650)
    places = sprays[..., None] + 9 * hedge.jitter((*sprays.shape, 5))
    places = places.real + 1j * np.maximum(places.imag, 124 - places.imag)
    pallor = hedge.random.rand(len(sprays), 1, 1) + hedge.random.normal(0, 0.16, places.shape)
    colours = ramp(pallor.ravel(), "#f488b0", "#fcb4cc", "#ffdce6", "#fff8f4")
    _flowers(hedge, places.ravel(), colours, size=9, eye="#d8607c")
    return _image(hedge.picture())


def autumn() -> Image:
    """Beech, in copper, red and gold."""
    colours = "#58282c", "#843028", "#a84424", "#bc6428", "#d08c30", "#d4ac44"
    hedge = Hedge(3, Foliage(colours, "#1c0c08", length=29, width=0.66, patchiness=0.13))
    hedge.grass(AUTUMN_GRASS)
    return _image(hedge.picture())


def mist() -> Image:
    """Cool green, with dew and small blue flowers."""
    greens = "#244838", "#366848", "#50845c", "#74a078", "#a0bc98"
    hedge = Hedge(4, Foliage(greens, "#0a1614", length=31, width=0.46))
    hedge.grass(DEWY_GRASS)
    drops = hedge.places(1500, 110, 660)
    size = hedge.random.uniform(2.5, 4.5, drops.shape)
    hedge.heap.add(BERRY, drops, 1j * size, 0.9, hedge.front(drops) - 3, rgb("#88b0a8"))
    places = hedge.clusters(11, 6, 24, top=160, bottom=680).ravel()
    colours = ramp(hedge.random.rand(len(places)), "#8c90e0", "#b4b8f4", "#e4e4ff")
    _flowers(hedge, places, colours, size=10, eye="#f4f0c8")
    return _image(hedge.picture())


def snow() -> Image:
    """Holly in berry, with snow along its top and on every ledge."""
    greens = "#1c382c", "#284c38", "#386044", "#507858", "#809c88"
    hedge = Hedge(5, Foliage(greens, "#08120e", length=32, width=0.56, shape=HOLLY))
    bunches = hedge.clusters(80, 6, 4.5, top=170, bottom=680)
    height = hedge.front(bunches[:, :1]) + hedge.random.uniform(-3, 0, bunches.shape)
    hedge.heap.add(BERRY, bunches, 7.5j, 1, height, rgb("#d01c20"))
    return _image(_under_snow(hedge.picture()))


def _ring(hedge: Hedge, count: int, spokes: int) -> Line:
    """Rows of evenly spaced directions, each row turned at random."""
    turns = np.arange(spokes) / spokes + hedge.random.rand(count, 1)
    return np.asarray(np.exp(2j * np.pi * turns))


def _foreshortened(reach: Line, lean: Line) -> Line:
    """How a petal looks when its flower leans away."""
    return np.asarray(reach - 0.5 * lean * (reach * lean.conj()).real / np.maximum(abs(lean), 0.5))


def _flowers(hedge: Hedge, places: Line, colours: Field, size: float, eye: str) -> None:
    """Simple flowers of five petals, each turned a little away."""
    random, places = hedge.random, places[:, None]
    turn = _ring(hedge, len(places), 5)
    lean = 0.3 * hedge.jitter(places.shape) - 0.2j
    reach = _foreshortened(turn, lean) * size * random.uniform(0.75, 1.2, places.shape)
    height = hedge.front(places) + random.uniform(-7, 5, places.shape)
    hedge.heap.add(PETAL, places, reach, 0.85, height, colours[:, None], lean)
    hedge.heap.add(BERRY, places - 0.17 * size, 0.34 * size + 0j, 1, height + 0.1, rgb(eye))


def _roses(hedge: Hedge, places: Line, colours: Field) -> None:
    """Spirals of petals, which grow smaller and deeper in colour towards the heart."""
    random, places = hedge.random, places[:, None]
    inward = np.linspace(0, 1, 17)
    turn = np.exp(1j * (2.4 * np.arange(len(inward)) + random.uniform(0, 6, places.shape)))
    size = random.uniform(11, 21, places.shape)
    lean = 0.4 * direction(hedge.jitter(places.shape)) - 0.15j
    reach = _foreshortened(turn, lean) * size * (1 - 0.82 * inward)
    reach *= random.uniform(0.85, 1.2, reach.shape)
    # The outer petals lie among the leaves, which cover some of them.
    height = hedge.front(places) - 10 + 20 * np.sqrt(inward)
    colour = colours[:, None] ** (0.75 + 0.7 * inward[:, None])
    hearts = places + 0.6 * size * inward * lean
    hedge.heap.add(ROSE_PETAL, hearts, reach, 1.05 + 0.4 * inward, height, colour, -0.2j)


def _under_snow(picture: Picture) -> Picture:
    colour, height, alpha = picture
    noise, (_, y) = Noise(6, WIDTH), grid(WIDTH, WIDTH)
    grain, lumps = noise.blobs(0.8), noise.blobs(8, 9)
    sprigs, clumps = blur(height, 4.5, 3.5), blur(height, 15, 12)
    # Snow settles where the hedge stands further out than it does just above.
    depth = ((sprigs - np.roll(sprigs, 11, 0)) / 17).clip(-0.6, 1)
    depth += ((clumps - np.roll(clumps, 26, 0)) / 18).clip(-0.6, 0.5) + (sprigs - clumps) / 40
    depth += np.interp(y, (110, 150, 200, 800, 960), (0.3, 0.25, -0.28, -0.55, -1.2))
    # It is rounded off along the top, and drifts against the foot.
    depth = np.minimum(depth, 5 * blur(alpha * (y < DRIFT_TOP), 8) - 1.7)
    depth = np.maximum(depth, (y - DRIFT_TOP + 7 * noise.blobs(22) + 2 * lumps) / 20)
    cover = ease(-0.07, 0.12, depth + 0.05 * grain)
    mounds = 6 * blur(cover, 3) + 20 * blur(cover, 9) + 0.25 * sprigs + 2.2 * lumps
    slope = emboss(mounds).clip(-3, 1.5) * ease(WIDTH - 4, DRIFT_TOP, y)
    tone = 0.64 + 0.2 * slope + 0.035 * grain
    # Each outer leaf has a rim of frost on its upper edge.
    frost = ease(2, 12, height - np.roll(height, 3, 0)) * ease(-8, 10, height - clumps)
    colour = over(colour, "#b4c4d4", 0.55 * frost)
    colour = lit(colour, 1 - 0.55 * np.roll(blur(cover, 5), 9, 0))
    colour = over(colour, ramp(tone, "#60749c", "#94a8d0", "#c4d0ec", "#e8f0ff"), cover)
    return Picture(colour, height, np.maximum(alpha, cover))


def _at(field: Field, places: Line) -> Field:
    """The values of a coarse field that spans the hedge."""
    rows = (places.imag * len(field) / HEIGHT).astype(int) % len(field)
    return np.asarray(field[rows, (places.real // COARSE).astype(int) % field.shape[1]])


def _image(picture: Picture) -> Image:
    return indexed_cut_out(picture.colour, picture.alpha, 96)

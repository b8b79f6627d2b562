"""The garden's paths and lawns in each season, seen from above. Each tile covers one cell."""

import numpy as np
from PIL.Image import Image

from art.cells import courses
from art.garden.palette import indexed
from art.garden.scatter import Heap, Shape
from art.garden.shapes import BERRY, BLADE, LEAF, PEBBLE, PETAL
from art.noise import Noise, blur
from art.paint import ease, emboss, grid, lit, over, ramp, rgb
from art.paths import Line

SIZE = 512
FALLEN_LEAVES = "#6c3018", "#a84420", "#cc7424", "#e0a838"
FALLEN_PETALS = "#f490b4", "#fcc0d4", "#fff0f0"
SNOW = "#68789c", "#90a0c0", "#acbcd8", "#c4d0e8"
SPRING_GRASS = "#3c7028", "#609c38", "#8cb84c", "#b4d070"
SUMMER_GRASS = "#3c6828", "#5c9034", "#84ac48", "#b0c468"
AUTUMN_GRASS = "#485420", "#707c30", "#989c44", "#c0b468"
DEWY_GRASS = "#386040", "#548450", "#7ca470", "#b4ccac"


class Ground:
    """A tile of bare earth to strew things on."""

    def __init__(self, seed: int) -> None:
        self.noise, self.heap = Noise(seed, SIZE), Heap(SIZE, SIZE)
        self.random = self.noise.random

    def places(self, count: int, drifting: float = 0) -> Line:
        """The more `drifting`, the more they gather in patches."""
        chance = np.exp(drifting * self.noise.blobs(14)).ravel()
        rows, columns = np.divmod(self.random.choice(SIZE**2, count, p=chance / chance.sum()), SIZE)
        return np.asarray(columns + 1j * rows + self.random.rand(count, 2) @ (1, 1j))

    def strew(
        self,
        shape: Shape,
        places: Line,
        length: float,
        width: float,
        height: float,
        colours: tuple[str, ...],
    ) -> None:
        """Pieces that lie every way, in mixed sizes and colours."""
        turn, size, rise, shade = self.random.rand(4, len(places))
        reach = length * (0.65 + 0.7 * size**2) * np.exp(2j * np.pi * turn)
        self.heap.add(shape, places, reach, width, height + 4 * rise, ramp(shade, *colours))

    def gravel(self, *colours: str) -> None:
        self.strew(PEBBLE, self.places(30000), 4.0, 0.78, 0, colours)
        self.strew(PEBBLE, self.places(700, 0.4), 6.5, 0.72, 3, colours)

    def grass(self, *colours: str) -> None:
        places = self.places(24000)
        at = places.imag.astype(int), places.real.astype(int)
        tufts, rise = self.noise.blobs(4)[at], self.random.rand(len(places))
        turn = 1.2 * self.noise.blobs(7)[at] + self.random.normal(0, 0.9, len(places))
        shade = 0.25 + 0.4 * rise + 0.07 * tufts + self.random.normal(0, 0.1, len(places))
        reach = (8 + 6 * rise) * np.exp(1j * turn)
        self.heap.add(BLADE, places, reach, 0.13, 4 + 5 * rise + tufts, ramp(shade, *colours))

    def daisies(self, count: int) -> None:
        places = self.places(count, 1.2)[:, None]
        petals = 3.2 * np.exp(2j * np.pi * np.arange(8) / 8)
        self.heap.add(PETAL, places, petals, 0.5, 13, rgb("#f8f8f0"))
        self.heap.add(BERRY, places - 1, 2 + 0j, 1, 14, rgb("#e8c030"))

    def image(self, earth: str) -> Image:
        colour = self.heap.picture(rgb(earth), shadow=0.5).colour
        # Faint, since anything broad shows where the tile repeats.
        return indexed(lit(colour, 1 + 0.018 * self.noise.blobs(12)), 28)


def summer_path() -> Image:
    ground = Ground(11)
    ground.gravel("#988468", "#b4a080", "#bca884", "#c0b090", "#d0c4ac")
    return ground.image("#a08c68")


def blossom_path() -> Image:
    ground = Ground(12)
    ground.gravel("#9c9078", "#b0a890", "#b8b09c", "#c8c0b0")
    ground.strew(PETAL, ground.places(1300, 0.7), 7.5, 0.8, 6, FALLEN_PETALS)
    return ground.image("#9c9278")


def autumn_path() -> Image:
    ground = Ground(13)
    ground.gravel("#907c60", "#ac9874", "#b8a480", "#c8b898")
    ground.strew(LEAF, ground.places(520, 0.5), 16, 0.62, 6, FALLEN_LEAVES)
    return ground.image("#8c7858")


def mist_path() -> Image:
    """Damp flagstones, with moss in their joints."""
    noise, (x, y) = Noise(14, SIZE), grid(SIZE, SIZE)
    joints = (
        (20, 170, 290, 410),
        (90, 230, 350, 480),
        (40, 150, 310),
        (110, 250, 370, 500),
        (0, 190, 330),
    )
    x, y = x + 0.9 * noise.clouds(10), y + 0.9 * noise.clouds(10)
    flags = courses(x, y, (30, 140, 230, 345, 435, 542), joints, 9)
    layers = noise.clouds(18, 0.6)
    height = 3 * ease(1, 7, flags.inset) + 0.5 * blur(np.floor(1.2 * layers), 0.8)
    tone = 0.5 + 0.15 * flags.shuffled(noise.random) + 0.06 * noise.clouds(12, 0.9)
    stone = lit(ramp(tone, "#4c5658", "#7c8480", "#a8a89c"), 1 + 0.35 * emboss(height))
    stone = lit(stone, 0.55 + 0.45 * ease(0, 5, flags.inset))
    tufts = noise.blobs(0.9)
    moss = ease(4, 1, flags.inset - 5 * noise.clouds(14).clip(-0.2) + 1.2 * tufts)
    return indexed(over(stone, ramp(0.5 + 0.16 * tufts, "#24381c", "#486830", "#7c9448"), moss), 28)


def snow_path() -> Image:
    """Trodden snow. Its footprints point every way, as the paths do."""
    noise, (x, y) = Noise(15, SIZE), grid(SIZE, SIZE)
    prints = np.zeros((SIZE, SIZE))
    near = (x + 1j * y)[:64, :64] - 32 - 32j
    for number in range(110):
        foot = near * 1j**number * np.exp(1j * noise.random.normal(0, 0.25))
        sole = np.hypot((foot.real - 6) / 13, foot.imag / 7.5)
        heel = np.hypot((foot.real + 14) / 6.5, foot.imag / 6)
        pressed = noise.random.uniform(0.3, 1) * ease(1.25, 0.75, np.minimum(sole, heel))
        prints = np.roll(prints, noise.random.randint(SIZE, size=2), (0, 1))
        prints[:64, :64] = np.maximum(prints[:64, :64], pressed)
    height = 0.8 * noise.clouds(12, 0.55) - 2.4 * prints + 2 * blur(prints, 5)
    tone = 0.62 + 0.4 * emboss(height) - 0.28 * prints + 0.022 * noise.blobs(0.6)
    return indexed(ramp(tone, *SNOW), 20)


def summer_lawn() -> Image:
    ground = Ground(21)
    ground.grass(*SUMMER_GRASS)
    return ground.image("#3c6024")


def blossom_lawn() -> Image:
    ground = Ground(22)
    ground.grass(*SPRING_GRASS)
    ground.daisies(45)
    ground.strew(PETAL, ground.places(260, 0.5), 6, 0.8, 9, FALLEN_PETALS)
    return ground.image("#385c20")


def autumn_lawn() -> Image:
    ground = Ground(23)
    ground.grass(*AUTUMN_GRASS)
    ground.strew(LEAF, ground.places(1100, 0.3), 15, 0.62, 8, FALLEN_LEAVES)
    return ground.image("#40401c")


def mist_lawn() -> Image:
    ground = Ground(24)
    ground.grass(*DEWY_GRASS)
    return ground.image("#345434")


def snow_lawn() -> Image:
    """Fresh snow, in low drifts."""
    noise = Noise(25, SIZE)
    tone = 0.82 + 0.55 * emboss(noise.clouds(18, 0.4)) + 0.02 * noise.blobs(0.6)
    return indexed(ramp(tone, *SNOW), 12)

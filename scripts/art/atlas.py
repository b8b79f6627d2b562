"""A schoolroom map of the Atlantic half of the world, in degrees east and north."""

import numpy as np

from art.curves import Stencil
from art.noise import Noise
from art.paint import Field, ease, grid, over, ramp

SAMPLES = 3

# fmt: off
COASTS = (
    # Africa, Madagascar
    ((-6, 35), (9, 37), (12, 33), (19, 31), (22, 33), (32, 31), (37, 20), (43, 11), (51, 11),
     (46, 2), (39, -5), (40, -15), (35, -22), (31, -30), (20, -35), (15, -26), (12, -17), (13, -9),
     (9, -1), (8, 4), (2, 6), (-8, 4), (-17, 13), (-16, 22)),
    ((49, -12), (50, -17), (46, -25), (44, -19)),
    # Eurasia, Britain, Iceland
    ((-9, 37), (-9, 43), (-2, 44), (-4, 48), (4, 52), (9, 55), (20, 55), (24, 60), (22, 65),
     (17, 60), (13, 56), (6, 59), (12, 66), (25, 71), (42, 67), (70, 72), (110, 76), (170, 68),
     (140, 52), (121, 38), (120, 25), (105, 10), (91, 22), (78, 8), (71, 21), (57, 26), (49, 30),
     (52, 24), (59, 22), (45, 13), (35, 29), (36, 36), (27, 37), (26, 41), (22, 37), (19, 42),
     (13, 45), (17, 39), (14, 40), (9, 44), (3, 43), (-2, 37)),
    ((-5, 50), (1, 51), (-1, 55), (-4, 59), (-6, 56), (-3, 54)),
    ((-23, 65), (-15, 66), (-14, 64), (-20, 63)),
    # South America, North America, Cuba, Greenland
    ((-77, 8), (-71, 12), (-61, 10), (-52, 4), (-48, -1), (-35, -6), (-39, -14), (-41, -22),
     (-48, -26), (-55, -35), (-63, -41), (-68, -50), (-68, -55), (-75, -50), (-72, -33),
     (-71, -19), (-77, -13), (-81, -4)),
    ((-78, 8), (-84, 11), (-84, 15), (-88, 16), (-87, 21), (-94, 18), (-97, 26), (-90, 30),
     (-84, 29), (-80, 25), (-81, 31), (-75, 37), (-69, 43), (-61, 46), (-66, 49), (-56, 52),
     (-65, 59), (-77, 62), (-80, 52), (-93, 59), (-85, 68), (-125, 70), (-164, 68), (-160, 58),
     (-140, 59), (-124, 47), (-120, 35), (-105, 20), (-92, 14), (-84, 9)),
    ((-84, 22), (-79, 22), (-70, 19), (-76, 19)),
    ((-44, 60), (-38, 65), (-23, 70), (-20, 80), (-45, 82), (-68, 78), (-55, 72), (-52, 65)),
)
# fmt: on


def world_map() -> Field:
    """Equirectangular, with the north pole at the top and Greenwich in the middle."""
    stencil, noise = Stencil(360, 180, SAMPLES), Noise(41, 360 * SAMPLES, 180 * SAMPLES)
    x, y = grid(360, 180, SAMPLES)
    outlines = [np.add((180, 90), np.multiply(coast, (1, -1))) for coast in COASTS]
    land = np.max([stencil.shape(*outline) for outline in outlines], 0)
    sea = over("#2468e8", "#60c0ff", 1.4 * stencil.soften(land, 2.5))
    latitude = abs(y - 90) + 2.5 * noise.clouds(12)
    ground = ramp(ease(12, 2, abs(latitude - 23)), "#38a038", "#a8c048", "#ecd078")
    colour = over(sea, over(ground, "#f4f8fc", ease(62, 70, latitude)), land)
    return over(colour, "#d0e8ff", 0.3 * ((x % 20 < 0.67) | (y % 15 < 0.67)))

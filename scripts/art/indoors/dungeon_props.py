"""What the dungeon has besides its walls: a torch, a trophy of arms and a rat."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import ease, ramp
from art.paths import mirrored, trace
from art.shading import glossy, matte, normals

IRON = ("#08080a", "#242226", "#5c5858")


def torch() -> Image:
    """Its top is at the centre of the image, where the engine draws the flame."""
    page, noise = Canvas(128, 384), Noise(31, 128, 384)
    shaft, height = page.limb(trace("64,220 64,364"), 11, 9, 6)
    grain = normals(height + 0.4 * noise.blobs(0.8, 12))
    page.paint(matte(grain, "#0c0604", "#40240f", "#84542c"), shaft)
    head, _ = page.limb(trace("64,208 64,228"), 19, 16)
    heat = ease(240, 190, page.y) + 0.16 * noise.blobs(2.5, 1.5)
    page.paint(ramp(heat, "#100806", "#481004", "#e05010", "#ffd060"), head)
    basket = mirrored(trace("56,252 42,236~ 38,208~ 30,190; 61,252 55,228~ 53,194"), 64)
    curls = mirrored(trace("60,312 42,300~ 36,282~ 45,274~ 50,283~ 44,287"), 64)
    hoops = trace("39,212 64,216~ 89,212; 44,238 64,242~ 84,238")
    for lines, radius in ((basket + curls, 2.8), (hoops, 3), (trace("54,254 74,254"), 5)):
        iron, height = page.limb(lines, radius)
        page.lay(glossy(normals(height), *IRON, gloss=0.3), iron, 2)
    collar, height = page.limb(trace("55,314 73,314; 59,360 69,360; 64,364 64,375"), 4.5)
    page.lay(glossy(normals(height), *IRON, gloss=0.3), np.asarray(collar), 2)
    return page.image()

"""Turning a model's textures into colours at its corners, which is all that the renderer draws.

Triangles are halved again and again where the texture has detail that three colours can't show.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from win95maze.media.models.model_files import Texture
from win95maze.media.models.paint import NO_TEXTURE, Floats, Paint, to_linear, to_srgb
from win95maze.media.models.simplify import edge_lengths, welded

_MOST_ADDED = 12_000
"""More triangles than this add little to a texture at the size that a solid is seen."""
_UNSEEN = 1e-7
"""An error, as area times squared difference of colour, that isn't worth another triangle."""
_SAMPLES = 100_000
_MOST_ROUNDS = 60

# While it is cut up, a triangle's corners hold all that is known about them, in these columns.
_POSITION, _NORMAL, _COLOUR, _UV, _TEXTURE = slice(3), slice(3, 6), slice(6, 9), slice(9, 11), 11


def baked(rows: Floats, paint: Paint, textures: Sequence[Texture], most: int) -> Floats:
    """Add colours to rows of position and normal, in at most so many triangles."""
    numbers = np.broadcast_to(paint.texture[:, None, None], (len(paint.texture), 3, 1))
    uv = np.nan_to_num(paint.uv)
    corners: Floats = np.concatenate([rows.reshape(-1, 3, 6), paint.colours, uv, numbers], axis=2)
    if paint.is_textured():
        corners, texels = _refined(corners, textures, min(most, len(corners) + _MOST_ADDED))
        corners[..., _COLOUR] = _tinted(texels.clip(0, 1), corners[..., _COLOUR])
        corners[..., _NORMAL] /= np.linalg.norm(corners[..., _NORMAL], axis=2, keepdims=True)
    return corners[..., : _COLOUR.stop].reshape(-1, _COLOUR.stop)


def rough_colours(paint: Paint, textures: Sequence[Texture]) -> Floats:
    """Each corner's colour, from one look at the middle of its triangle: enough for tiny ones."""
    if not paint.is_textured():
        return paint.colours
    middles = paint.uv.mean(axis=1, keepdims=True)
    return _tinted(_sampled(middles, paint.texture, textures), paint.colours)


def _tinted(texels: Floats, colours: Floats) -> Floats:
    return to_srgb(to_linear(texels) * to_linear(colours))


def _refined(corners: Floats, textures: Sequence[Texture], most: int) -> tuple[Floats, Floats]:
    """Cut up the triangles that match their texture worst. Return all, and their colours in it."""
    corners = _longest_edge_first(corners)
    texels, errors = _matched(corners, textures)
    for _ in range(_MOST_ROUNDS):
        worst = np.argsort(-errors, kind="stable")[: len(errors) // 4 + 1]
        cuts = _cuts(corners, worst[errors[worst] > _UNSEEN], most - len(corners))
        whole = ~cuts[:, 0]
        if whole.all():
            break
        halves = _halved(corners[~whole])
        again = np.concatenate([cuts[~whole, 2], cuts[~whole, 1]])
        new = _longest_edge_first(np.concatenate([halves[~again], _halved(halves[again])]))
        new_texels, new_errors = _matched(new, textures)
        corners = np.concatenate([corners[whole], new])
        texels = np.concatenate([texels[whole], new_texels])
        errors = np.concatenate([errors[whole], new_errors])
    return corners, texels


def _cuts(corners: Floats, wanted: NDArray[np.intp], room: int) -> NDArray[np.bool_]:
    """Which edges of each triangle to halve, so as to cut as many of those wanted as fit.

    The triangles on both sides of an edge are cut, or cracks would show. Each is cut at its
    longest edge first, which keeps it from growing thin.
    """
    starts = welded(corners[..., _POSITION].reshape(-1, 3)).reshape(-1, 3)
    ends = np.roll(starts, -1, axis=1)
    pairs = np.minimum(starts, ends) * starts.size + np.maximum(starts, ends)
    edges = np.unique(pairs, return_inverse=True)[1].reshape(-1, 3)
    wanted = wanted[: room // 2]
    while True:
        cut = np.zeros(edges.size, bool)
        spreading = wanted
        while len(spreading):
            cut[edges[spreading, 0]] = True
            spreading = np.flatnonzero(cut[edges].any(axis=1) & ~cut[edges[:, 0]])
        if cut[edges].sum() <= room:
            return cut[edges]
        wanted = wanted[: len(wanted) // 2]


def _halved(corners: Floats) -> Floats:
    """Cut at the first edges. The halves that start with a third edge come before the others."""
    a, b, c = corners.swapaxes(0, 1)
    middle = (a + b) / 2
    return np.concatenate([np.stack([c, a, middle], axis=1), np.stack([b, c, middle], axis=1)])


def _longest_edge_first(corners: Floats) -> Floats:
    longest = edge_lengths(corners[..., _POSITION]).argmax(axis=1)
    order = (longest[:, None] + np.arange(3)) % 3
    return np.take_along_axis(corners, order[..., None], axis=1)


def _matched(corners: Floats, textures: Sequence[Texture]) -> tuple[Floats, Floats]:
    """The three colours whose blend is most like each triangle's texture, and the error left.

    The texture just at a corner would be a poor choice: it often belongs to the next face.
    """
    weights, fit = _sample_points(min(48, max(4, math.isqrt(_SAMPLES // len(corners)))))
    seen = _sampled(weights @ corners[..., _UV], corners[:, 0, _TEXTURE].astype(np.intp), textures)
    # A fit overshoots at a sharp border, and would draw a halo there.
    texels = (fit @ seen).clip(seen.min(axis=1, keepdims=True), seen.max(axis=1, keepdims=True))
    a, b, c = corners[..., _POSITION].swapaxes(0, 1)
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2
    return texels, areas * np.square(weights @ texels - seen).mean(axis=(1, 2))


@cache
def _sample_points(side: int) -> tuple[Floats, Floats]:
    """Points spread evenly inside a triangle, as its corners' weights, and their least squares."""
    steps = [(i, j) for i in range(side) for j in range(side - i)]
    upright = [(i + 1 / 3, j + 1 / 3) for i, j in steps]
    between = [(i + 2 / 3, j + 2 / 3) for i, j in steps if i + j < side - 1]
    weights = np.array([(u, v, side - u - v) for u, v in upright + between]) / side
    return weights, np.linalg.pinv(weights)


def _sampled(uv: Floats, numbers: NDArray[np.intp], textures: Sequence[Texture]) -> Floats:
    """Each triangle's texture at some places. It is white where there is none."""
    seen = np.full((*uv.shape[:2], 3), 255, np.float32)
    for number in np.unique(numbers[numbers != NO_TEXTURE]):
        seen[numbers == number] = textures[number].at(uv[numbers == number])
    return seen / 255

"""Ambient occlusion: darkening a model where little of the sky reaches it."""

import numpy as np
from art.paint import Field, lit
from numpy.typing import NDArray

from modelling.part import Part

_VOXELS, _RAYS, _STEPS = 72, 40, 9


def shaded(model: Part, strength: float = 0.65, on_floor: bool = True) -> Part:
    """The model with its hollows darkened, by following rays through a grid of voxels."""
    low, voxel = model.points.min(0), np.ptp(model.points, axis=0).max() / (_VOXELS - 3)

    def voxels_at(points: Field) -> tuple[NDArray[np.int64], ...]:
        places = ((points - low) / voxel + 1.001).astype(int).clip(0, _VOXELS - 1)
        return tuple(np.moveaxis(places, -1, 0))

    weights = np.random.default_rng(0).dirichlet((1, 1, 1), 40)
    filled = np.zeros((_VOXELS,) * 3, bool)
    filled[voxels_at(weights @ model.points[model.faces])] = True
    filled[:, 0] = on_floor

    rays = _directions()
    starts = (model.points + 1.5 * voxel * model.normals)[:, None]
    clear = np.ones((len(starts), _RAYS), bool)
    for distance in voxel * np.geomspace(1, 14, _STEPS):
        clear &= ~filled[voxels_at(starts + distance * rays)]
    facing = np.maximum(model.normals @ rays.T, 0)
    openness = (clear * facing).sum(1) / facing.sum(1)
    return model.painted(lit(model.colours, 1 - strength * (1 - openness)))


def _directions() -> Field:
    """Unit vectors, spread evenly along a Fibonacci spiral."""
    y = np.linspace(-1, 1, 2 * _RAYS + 1)[1::2]
    angles, radii = np.arange(_RAYS) * np.pi * (3 - 5**0.5), np.sqrt(1 - y**2)
    return np.stack([radii * np.cos(angles), y, radii * np.sin(angles)], 1)

"""The built-in shapes, which `options.maze.SHAPES` names. A point is x + yj, with y downwards."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageDraw

from picmaze.imaging import masks
from picmaze.model.arrays import Mask

SIDE = 1000  # pixels
TURN = np.linspace(0, 2 * np.pi, 360, endpoint=False)


def _mirrored(*right_half: complex) -> np.ndarray:
    return np.concatenate([right_half, -np.conj(right_half[::-1])])


def _disc(centre: complex, radius: float) -> np.ndarray:
    return np.asarray(centre + radius * np.exp(1j * TURN))


def _heart() -> list[np.ndarray]:
    lobe = 0.47 + 0.53 * np.exp(1j * np.linspace(-2.66, 0.62, 90))
    flank = np.linspace(0, 1, 40)
    bezier = (
        (1 - flank) ** 2 * lobe[-1] + 2 * flank * (1 - flank) * (0.6 + 0.78j) + flank**2 * 1.27j
    )
    return [_mirrored(*lobe, *bezier)]


def _moon() -> list[np.ndarray]:
    outer = np.exp(1j * np.linspace(0.88, 2 * np.pi - 0.88, 180))
    inner = 0.62 + outer[0].imag * np.exp(1j * np.linspace(-np.pi / 2, -3 * np.pi / 2, 180))
    return [np.concatenate([outer, inner]) * np.exp(-0.45j)]


def _star() -> list[np.ndarray]:
    return [-1j * np.exp(1j * TURN[::36]) * np.tile([1, 0.52], 5)]


def _tree() -> list[np.ndarray]:
    boughs = 3 + 3.4j, 1.7 + 3.4j, 4.2 + 6.6j, 2.7 + 6.6j, 5.4 + 9.8j
    return [_mirrored(0, *boughs, 1.1 + 9.8j, 1.1 + 11.6j)]


def _cloud() -> list[np.ndarray]:
    puffs = (-3.2 + 1j, 2), (-0.9 - 1.1j, 2.7), (2 - 0.3j, 2.1), (3.6 + 1.3j, 1.7)
    return [*(_disc(*puff) for puff in puffs), np.array([-3.2, 3.6, 3.6 + 3j, -3.2 + 3j])]


#: Each is the union of some polygons.
OUTLINES: dict[str, Callable[[], Sequence[np.ndarray]]] = {
    "heart": _heart,
    "circle": lambda: [_disc(0, 1)],
    "star": _star,
    "egg": lambda: [0.76 * np.cos(TURN) * (1 + 0.16 * np.sin(TURN)) + 1j * np.sin(TURN)],
    "tree": _tree,
    "flower": lambda: [_disc(0, 0.6), *(_disc(0.63j * np.exp(1j * a), 0.37) for a in TURN[::60])],
    "moon": _moon,
    "cloud": _cloud,
    "house": lambda: [_mirrored(0, 6 + 4.6j, 4.8 + 4.6j, 4.8 + 11j)],
    "hexagon": lambda: [np.exp(1j * TURN[::60])],
}


def outline_mask(name: str) -> Mask:
    polygons = OUTLINES[name]()
    spots = np.concatenate(polygons)
    corner = complex(spots.real.min(), spots.imag.min())
    scale = (SIDE - 1) / max(np.ptp(spots.real), np.ptp(spots.imag))
    image = Image.new("L", (SIDE, SIDE))
    for polygon in polygons:
        ImageDraw.Draw(image).polygon((scale * (polygon - corner)).view(float).tolist(), 1)
    form: Mask = np.asarray(image) > 0
    return form[masks.bounds(form)]

r"""Triangles that point down and up in turn.

____________
\0 /1\2 /3\        Neighbouring centres are 1 apart,
 \/___\/___\       so a side is sqrt(3) long, and a row is 1.5 high.
"""

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.model.mesh import Mesh, tiled

HALF, HEIGHT = 3**0.5 / 2, 1.5


class Triangles(Mesh):
    grid = "triangle"
    spacing, overhang = (HEIGHT, HALF), (0.0, HALF)

    def __init__(self, inside: Mask) -> None:
        row, column = np.indices(inside.shape).reshape(2, -1, 1)
        down, up = [0, 2 * HALF, HALF + HEIGHT * 1j], [HALF, 2 * HALF + HEIGHT * 1j, HEIGHT * 1j]
        corners = HALF * column + 1j * HEIGHT * row + np.where((row + column) % 2, up, down)
        super().__init__(inside, *tiled(corners))

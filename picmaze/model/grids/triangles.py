r"""Triangles that point down and up in turn.

____________
\0 /1\2 /3\        Neighbouring centres are 1 apart,
 \/___\/___\       so a side is sqrt(3) long, and a row is 1.5 high.

Points are complex numbers, x + yj, with y downwards.
"""

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.model.grids.tiling import tiled
from picmaze.model.mesh import Mesh

SIDE = 3**0.5
HEIGHT = 1.5
#: The corners of each kind of triangle, clockwise, from the top left of the box round it.
POINTING_DOWN = [0, SIDE, SIDE / 2 + HEIGHT * 1j]
POINTING_UP = [SIDE / 2, SIDE + HEIGHT * 1j, HEIGHT * 1j]


class Triangles(Mesh):
    grid = "triangle"
    spacing = HEIGHT, SIDE / 2
    overhang = 0.0, SIDE / 2

    def __init__(self, inside: Mask) -> None:
        row, column = np.indices(inside.shape).reshape(2, -1, 1)
        top_left = SIDE / 2 * column + 1j * HEIGHT * row
        points_up = (row + column) % 2 == 1
        corners = top_left + np.where(points_up, POINTING_UP, POINTING_DOWN)
        super().__init__(inside, *tiled(corners))

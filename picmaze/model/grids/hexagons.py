r"""A honeycomb, whose odd columns sit half a cell lower.

 __    __
/0 \__/2 \      Neighbouring centres are 1 apart,
\__/1 \__/      so a side is 1 / sqrt(3) long.
   \__/

Points are complex numbers, x + yj, with y downwards.
"""

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.model.grids.tiling import tiled
from picmaze.model.mesh import Mesh

SIDE = 3**-0.5
#: Sides. A hexagon is two wide, and each column overlaps the last by half of one.
COLUMN_STEP = 1.5


class Hexagons(Mesh):
    grid = "hex"
    passage = SIDE
    #: Thinner walls than on squares, since the passages are narrower.
    pen = 0.5
    spacing = 1.0, COLUMN_STEP * SIDE
    overhang = 0.5, SIDE / 2

    def __init__(self, inside: Mask) -> None:
        row, column = np.indices(inside.shape).reshape(2, -1)
        x = SIDE * (1 + COLUMN_STEP * column)
        y = row + 0.5 + (column % 2) / 2
        centres = x + 1j * y
        to_corners = SIDE * np.exp(1j * np.pi / 3 * np.arange(6))
        super().__init__(inside, *tiled(centres[:, None] + to_corners))

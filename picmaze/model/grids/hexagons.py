r"""A honeycomb, whose odd columns sit half a cell lower.

 __    __
/0 \__/2 \      Neighbouring centres are 1 apart,
\__/1 \__/      so a side is 1 / sqrt(3) long.
   \__/
"""

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.model.mesh import Mesh, tiled

SIDE = 3**-0.5


class Hexagons(Mesh):
    grid, passage, pen = "hex", SIDE, 0.5
    spacing, overhang = (1.0, 1.5 * SIDE), (0.5, SIDE / 2)

    def __init__(self, inside: Mask) -> None:
        row, column = np.indices(inside.shape).reshape(2, -1)
        centres = SIDE * (1 + 1.5 * column) + 1j * (row + 0.5 + column % 2 / 2)
        corners = centres[:, None] + SIDE * np.exp(1j * np.pi / 3 * np.arange(6))
        super().__init__(inside, *tiled(corners))

"""The grain of a curved maze: the rings that its corridors follow.

The grid is covered with overlapping discs, each of rings one cell wide (`curves/whirlpools.py`).
The maze is carved on squares with its corridors along those rings. Then each *post*, which is a
corner of a cell, is drawn towards its ring's circle.

    3 3 3 3 3
    3 4 4 4 3         the rings of one small disc
    3 4 5 4 3
    3 4 4 4 3
    3 3 3 3 3
"""

from dataclasses import dataclass

import numpy as np

from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points

#: What a path pays to step from one ring to another, where a wanted cell is worth 1.
ACROSS_GRAIN = 0.3


@dataclass(frozen=True, eq=False)
class Grain:
    #: (rows, columns): the number of each cell's ring. Where discs overlap, the higher is on top.
    rings: Ints
    #: (rows + 1, columns + 1): the centre of the circle that each post belongs on,
    centres: Points
    #: and its radius in cells, or 0 if the post has no circle.
    radii: Floats

    def crossings(self, cells: Mask) -> Floats:
        """Return (rows, columns, 2): the cost of each cell's steps to the east and to the south.

        A step costs something only if it changes ring, and is between two of these cells.
        """
        rings = self.rings
        costs = np.zeros((*cells.shape, 2), np.float32)
        to_east = costs[:, :-1, 0]
        to_east[(rings[:, :-1] != rings[:, 1:]) & cells[:, :-1] & cells[:, 1:]] = ACROSS_GRAIN
        to_south = costs[:-1, :, 1]
        to_south[(rings[:-1] != rings[1:]) & cells[:-1] & cells[1:]] = ACROSS_GRAIN
        return costs

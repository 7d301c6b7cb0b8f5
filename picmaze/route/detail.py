"""How much of a drawing's detail survives on a grid, before any route is tried."""

import numpy as np
from scipy import ndimage

from picmaze.grid import Mask
from picmaze.route.fit import grid_for, lay, place

PIXELS = 340
#: Gaps in the ink are measured with squares that reach this many pixels each way.
REACHES = (30, 20, 14, 10, 7, 5, 4, 3, 2)
ROOM = 0.75  # cells: half the gap that two lines need, as either may be walked twice


class Detail:
    """An edge of the ink is kept if there is room for a free cell beside it."""

    def __init__(self, ink: Mask) -> None:
        shape = grid_for(ink, PIXELS)
        drawn = np.pad(lay(ink, shape, place(ink, shape), 1) > 0.1, 1)
        room = ndimage.distance_transform_cdt(~drawn, "chessboard").astype(np.uint16)
        room[[0, -1]] = room[:, [0, -1]] = PIXELS  # the maze goes on beyond the picture
        # Gaps too fine for any grid are the grain of the line, not detail.
        edges = (room == 1) & (ndimage.maximum_filter(room, 5) > 1)
        shares = [0.0]
        for reach in REACHES:
            nearby = ndimage.maximum_filter(room, 2 * reach + 1)[edges]
            shares.append(float(np.mean(nearby >= reach)) if len(nearby) else 1)
        self._shares = np.maximum.accumulate(shares)
        self._cells = [0, *(ROOM * PIXELS / reach for reach in REACHES)]

    def kept(self, cells: float) -> float:
        """The share of the edges, with this many cells across the drawing's longer side."""
        return float(np.interp(cells, self._cells, self._shares))

    def cells_to_keep(self, share: float) -> float:
        return float(np.interp(share, self._shares, self._cells))

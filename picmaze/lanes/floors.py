"""A *floor* is a shape to fill with lanes. It is kept as a map of the depth inside its edge.

The middle of the outermost lane is where that depth is 0.5, that of the next is at 1.5, and so on.
"""

from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from picmaze.imaging.tracing import PIXEL_MIDDLE, contours, evenly, outlines_of
from picmaze.model.arrays import Floats, Mask
from picmaze.model.curves import Points, pairs

#: The map's pixels across one lane.
PIXELS = 8
#: Lanes. A line is measured from points that are this far apart.
LINE_STEP = 0.06
#: Lanes. The depth is not measured further outside a stroke than this.
OUTSIDE = 0.5
#: Pixels of a mask. The blur that takes their steps out of its edge.
BLUR = 2.5


@dataclass(frozen=True, eq=False)
class Floor:
    #: For each pixel, how far its middle is inside the edge. It is below 0 outside.
    depth: Floats

    @classmethod
    def along(cls, lines: list[Points], width: float, size: complex) -> "Floor":
        """Return what a round pen of this width would draw, on an area of width + height * j."""
        pixels = _pixels_of(size)
        search = _search_along(lines)
        reach = width / 2 + OUTSIDE
        # Only the pixels in a box round the lines are measured.
        places = pairs(pixels)
        is_near = ((places > search.mins - reach) & (places < search.maxes + reach)).all(axis=-1)
        away, _ = search.query(places[is_near], distance_upper_bound=reach)
        depth = np.full(pixels.shape, -OUTSIDE)
        depth[is_near] = width / 2 - away.clip(max=reach)
        return cls(depth)

    @classmethod
    def of_form(cls, form: Mask, area: complex, size: complex) -> "Floor":
        """Return a mask's shape, scaled to an area in the middle of a map of this size."""
        _, columns = form.shape
        corner = (size - area) / 2
        scale = area.real / columns
        edge = [corner + scale * evenly(line, 1, BLUR) for line in outlines_of(form, BLUR)]
        # The distance is measured from that smooth edge. The mask says only which side is which.
        pixels = _pixels_of(size)
        away, _ = _search_along(edge).query(pairs(pixels))
        in_the_mask = (pixels - corner) / scale - PIXEL_MIDDLE
        soft = ndimage.gaussian_filter(np.pad(form, 1).astype(float), BLUR, mode="constant")
        places = [in_the_mask.imag + 1, in_the_mask.real + 1]
        is_inside = ndimage.map_coordinates(soft, places, order=1) > 0.5
        return cls(np.where(is_inside, away, -away))

    @classmethod
    def union(cls, floors: list["Floor"]) -> "Floor":
        return cls(np.maximum.reduce([floor.depth for floor in floors]))

    @property
    def size(self) -> complex:
        """The width + height * j of its map."""
        rows, columns = self.depth.shape
        return complex(columns, rows) / PIXELS

    def depth_at(self, points: Points) -> Floats:
        places = [PIXELS * points.imag - 0.5, PIXELS * points.real - 0.5]
        return np.asarray(ndimage.map_coordinates(self.depth, places, order=1, cval=-OUTSIDE))

    def lines_at(self, depth: float) -> list[Points]:
        """Return the closed lines at this depth. They run clockwise round what is deeper."""
        return [line / PIXELS for line in contours(self.depth, depth)]

    def lanes(self, count: int) -> list[Points]:
        """Return the middle lines of so many lanes, from the edge inwards."""
        return [line for lane in range(count) for line in self.lines_at(lane + 0.5)]

    def between_lanes(self, count: int) -> list[Points]:
        """Return the lines that part so many lanes from each other."""
        return [line for depth in range(1, count) for line in self.lines_at(depth)]


def _pixels_of(size: complex) -> Points:
    """Return the middles of the pixels of a map of this size."""
    across = np.arange(ceil(PIXELS * size.real))
    down = np.arange(ceil(PIXELS * size.imag))
    return np.asarray((across + 1j * down[:, None] + PIXEL_MIDDLE) / PIXELS)


def _search_along(lines: list[Points]) -> KDTree:
    points = np.concatenate([evenly(line, LINE_STEP) for line in lines])
    # Points in a row are searched far faster if the tree's boxes are not shrunk to fit them.
    return KDTree(pairs(points), leafsize=32, compact_nodes=False, balanced_tree=False)

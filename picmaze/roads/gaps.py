"""The ground that a scene's roads leave free, and the search for a place on it for a picture.

The ground is kept as masks of pixels. A picture fits at a place if every point round its convex
hull is free there. Lengths are widths of a road, unless they say otherwise.
"""

from collections.abc import Iterable
from functools import cache
from math import ceil, sqrt

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, pairs, points_on, unit
from picmaze.model.grids.roads import Roads
from picmaze.model.scenery import Prop, millimetre_of
from picmaze.roads.corners import hull_of
from picmaze.scene.characters import aspect_of, points_about_middle

# These are in millimetres, if the scene filled an A4 page.
#: The side of a pixel.
PIXEL = 0.8
#: What a thing keeps clear of a road, of the hero and the like, and of the scene's edge.
FROM_ROAD = 1.2
FROM_TAKEN = 2.5
FROM_EDGE = 2
#: The same, between two things.
APART = 1.5
#: A thing's middle is at least this far below the horizon.
BELOW_HORIZON = 5
#: Nothing is tried where the clear circle has a smaller radius.
LEAST_ROOM = 1.8

#: Nothing fits where the clear circle's radius is less than this share of its size.
ROOM_PER_SIZE = 0.3
#: A picture's hull is tested at points that are this share of its height apart.
HULL_STEP = 0.07
#: Most spots are ruled out quickly, by one in this many of the points round a thing.
QUICK_LOOK = 8


class Gaps:
    """The free ground, which shrinks as things are stood on it.

    Beyond the scene's edge it goes on as it is at the edge, so that a tree may be cut off there.
    """

    def __init__(
        self, size: complex, horizon: float, taken: Iterable[Points], roads: Roads | None
    ) -> None:
        """Start with the whole scene, less the `taken` outlines and any roads."""
        self.size = size
        self.horizon = horizon
        self.mm = millimetre_of(size)
        self.pixel = PIXEL * self.mm
        pixels = size / self.pixel
        self._image = Image.new("1", (ceil(pixels.real), ceil(pixels.imag)), 1)
        self._draw = ImageDraw.Draw(self._image)
        if roads:
            self._take_roads(roads)
        for outline in taken:
            self.take(outline, FROM_TAKEN)

        #: For each pixel, the radius of the circle round it that was clear at first.
        self.depths = self.clearances()
        # Every second row and column is enough to try.
        rows, columns = 2 * np.array(np.nonzero(self.depths[::2, ::2] > LEAST_ROOM * self.mm))
        #: The places that are worth trying, and the pixel and the depth of each.
        self.spots = self.middles(rows, columns)
        self.spot_pixels = rows, columns
        self.spot_depths = self.depths[rows, columns]
        #: The same, less the things that have been stood since.
        self.rooms = self.spot_depths

    def _take_roads(self, roads: Roads) -> None:
        for middle in points_on(roads.middle_lines, 3).ravel():
            self._draw.circle(self._in_pixels(middle), 0.5 / self.pixel + FROM_ROAD / PIXEL, 0)
        for line in roads.ground:  # the edge of a shape that the roads lie on, if there is one
            self._draw.line(self._in_pixels(line), 0, round(2 * FROM_ROAD / PIXEL))

    def take(self, outline: Points, millimetres_round_it: float) -> None:
        corners = self._in_pixels(np.append(outline, outline[:2]))
        self._draw.polygon(corners, 0)
        self._draw.line(corners, 0, round(2 * millimetres_round_it / PIXEL), joint="curve")

    def stand(
        self,
        picture: str,
        sizes: Iterable[float],
        is_mirrored: bool,
        liking: Floats,
        cut_off: float = 0,
    ) -> Prop | None:
        """Stand it at the first size that fits anywhere, on the spot that is best liked.

        A size is in millimetres: the side of a square that is as large as the picture. `liking` has
        a number for each spot, which is -inf where it may not stand. The scene's side may
        `cut_off` this share of its width. Returns None if it does not fit.
        """
        hull = hull_round(picture, is_mirrored)
        aspect = aspect_of(picture)
        is_free = np.asarray(self._image)
        for size in sizes:
            # The aspect is width over height, so this gives it the area of a square of that size.
            height = size * self.mm / sqrt(aspect)
            is_roomy = self.rooms > ROOM_PER_SIZE * size * self.mm
            is_in_view = self._are_in_view(complex(aspect * height, height), cut_off)
            tried = np.flatnonzero(is_roomy & is_in_view & np.isfinite(liking))
            likely = self._those_clear(tried, height * hull[::QUICK_LOOK], is_free)
            fitting = self._those_clear(likely, height * hull, is_free)
            if len(fitting):
                centre = self.spots[fitting[liking[fitting].argmax()]]
                with_room_round_it = centre + height * hull + APART * self.mm * unit(hull)
                self._draw.polygon(self._in_pixels(with_room_round_it), 0)
                # For the quick test of room, the thing counts as a disc.
                beyond_it = np.abs(self.spots - centre) - ROOM_PER_SIZE * size * self.mm
                self.rooms = np.minimum(self.rooms, beyond_it)
                return Prop.at(picture, centre, height, is_mirrored)
        return None

    def _are_in_view(self, extent: complex, cut_off: float) -> Mask:
        """Say at which spots a thing of this width + height * j is on the ground and in frame."""
        inset = extent / 2 - cut_off * extent.real + FROM_EDGE * self.mm * (1 + 1j)
        x, y = self.spots.real, self.spots.imag
        is_between_the_sides = (x > inset.real) & (x < self.size.real - inset.real)
        is_on_the_ground = y > self.horizon + BELOW_HORIZON * self.mm
        is_between_the_ends = (y > inset.imag) & (y < self.size.imag - inset.imag)
        return np.asarray(is_between_the_sides & is_between_the_ends & is_on_the_ground)

    def _those_clear(self, spots: Ints, outline: Points, is_free: Mask) -> Ints:
        """Return those of these spots round which all the outline's points are on free ground."""
        tested = (self.spots[spots, None] + outline) / self.pixel
        rows = tested.imag.astype(int).clip(0, is_free.shape[0] - 1)
        columns = tested.real.astype(int).clip(0, is_free.shape[1] - 1)
        return np.asarray(spots[is_free[rows, columns].all(axis=1)])

    def clearances(self) -> Floats:
        """Return each pixel's distance from the nearest that is not free now."""
        return np.asarray(ndimage.distance_transform_edt(np.asarray(self._image)) * self.pixel)

    def middles(self, rows: np.ndarray, columns: np.ndarray) -> Points:
        """Return the middles of these pixels."""
        return np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * self.pixel)

    def _in_pixels(self, points: Points) -> list[float]:
        return list((pairs(points) / self.pixel - 0.5).ravel().tolist())


@cache
def hull_round(picture: str, is_mirrored: bool) -> Points:
    """Return points all round its convex hull, when it is 1 tall and its middle is at 0."""
    corners = hull_of(points_about_middle(picture))
    hull = evenly(np.append(corners, corners[0]), HULL_STEP)[:-1]
    return -hull.conj() if is_mirrored else hull


def hull_at(prop: Prop) -> Points:
    """Return points all round a prop's convex hull, where it stands."""
    assert isinstance(prop.picture, str)
    return np.asarray(prop.centre + prop.height * hull_round(prop.picture, prop.is_mirrored))

"""The shapes of a scene's sky and ground, within its frame. Lengths are widths of a road.

.-------------------------.
|  sky                    |
|~~~~~~~~~~~~~~~~~~~~~~~~~|   the brow: the ground's wavy top, just above the horizon
|-------------------------|   the horizon
|  ground                 |
`-------------------------'
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from picmaze.imaging.simplifying import simplified_bundle
from picmaze.model.bundles import Bundle, outlines_in, with_outlines
from picmaze.model.curves import Points, unit
from picmaze.model.scenery import millimetre_of
from picmaze.model.story import Patch
from picmaze.scene.marks import plate

# Millimetres, as they would be if the scene filled an A4 page. `Frame.mm` is the length of one.
#: The radius of the frame's corners.
CORNER = 8
#: The steps in which a line is followed, where the frame cuts it off or where it waves.
STEP = 0.8
#: A line may be this far out of place, and nobody will see it.
UNSEEN = 0.005
#: For each kind of horizon: the height of its waves, and their length.
WAVES = {"rolling": (3.2, 95), "waves": (2.6, 13), "level": (0, 1)}
#: The brow reaches this far below the horizon, so that no seam shows.
OVERLAP = 1
#: The height of the waves between two bands of sky, as a share of the sky's; and their length.
SKY_WAVES = 0.05, 170

#: A room's floor has this many tiles from side to side.
TILES_ACROSS = 9


@dataclass(frozen=True)
class Frame:
    #: Its width + height * j.
    size: complex
    #: The y at which the sky ends.
    horizon: float

    @property
    def mm(self) -> float:
        return millimetre_of(self.size)

    @property
    def _radius(self) -> float:
        return min(CORNER * self.mm, self.size.real / 2, self.size.imag / 2)

    @property
    def outline(self) -> Points:
        corners = plate((0, 0, self.size.real, self.size.imag), self._radius, color="").points
        return np.asarray(corners @ [1, 1j])

    def cropped_picture(self, patches: list[Patch], bottom: float) -> list[Patch]:
        """Return a picture with its outlines `cropped`."""
        return with_outlines(patches, self.cropped(outlines_in(patches), bottom))

    def cropped(self, outlines: Sequence[Points], bottom: float) -> list[Points]:
        """Move all of the outlines that is outside the frame, or below `bottom`, onto that edge."""
        bundle = Bundle.of(outlines)
        is_outside = self._moved_in(bundle.points, bottom) != bundle.points
        straying = np.flatnonzero(np.logical_or.reduceat(is_outside, bundle.starts)).tolist()
        cut = self._cut_short(Bundle.of([outlines[at] for at in straying]), bottom)
        moved = cut._replace(points=self._moved_in(cut.points, bottom))
        # What is moved onto an edge lies in a straight line, which needs few of its points.
        light = simplified_bundle(moved, UNSEEN * self.mm).lines()
        changed = dict(zip(straying, light, strict=True))
        return [changed.get(at, outline) for at, outline in enumerate(outlines)]

    def _cut_short(self, outlines: Bundle, bottom: float) -> Bundle:
        """Cut each side that leaves the frame into short steps, since only points are moved."""
        corners = outlines.points
        following = np.arange(len(corners)) + 1
        following[outlines.ends - 1] = outlines.starts  # an outline's last side closes it
        sides = corners[following] - corners
        is_outside = self._moved_in(corners, bottom) != corners
        steps = np.rint(np.abs(sides) / (STEP * self.mm)).astype(int).clip(min=1)
        steps[~(is_outside | is_outside[following])] = 1
        # For each new point: the side that it is on, and how many steps along that it is.
        steps_so_far = steps.cumsum()
        side = np.repeat(np.arange(len(corners)), steps)
        along = np.arange(len(side)) - (steps_so_far - steps)[side]
        points = corners[side] + along * (sides / steps)[side]
        return Bundle(points, steps_so_far[outlines.ends - 1])

    def _moved_in(self, points: Points, bottom: float) -> Points:
        """Return the points, each at its nearest place within the frame and above `bottom`."""
        radius = self._radius
        moved = points.astype(complex)
        moved.imag = points.imag.clip(max=bottom)
        # A frame with round corners is all that lies within `radius` of a smaller rectangle.
        nearest = np.empty_like(moved)
        nearest.real = moved.real.clip(radius, self.size.real - radius)
        nearest.imag = moved.imag.clip(radius, self.size.imag - radius)
        beyond = moved - nearest
        outside = np.flatnonzero(np.abs(beyond) > radius)
        moved[outside] = nearest[outside] + radius * unit(beyond[outside])
        return moved

    def skyline(self, kind: str, phase: float) -> Points:
        """Return the top of the brow, from left to right. The angle `phase` shifts its waves."""
        height, length = WAVES[kind]
        x = self._across(STEP)
        angles = np.pi * x / (length * self.mm) + phase
        # From 0 to 1. The sea has sharp crests, and hills have round ones.
        rise = 1 - np.abs(np.sin(angles)) if kind == "waves" else np.sin(angles) ** 2
        return np.asarray(x + 1j * (self.horizon - height * self.mm * rise))

    def brow(self, skyline: Points) -> Points:
        """Return the outline of the strip of ground between the skyline and the horizon."""
        foot = 1j * (self.horizon + OVERLAP * self.mm)
        return np.append(skyline, [self.size.real + foot, foot])

    def sky_below(self, share: float, phase: float) -> Points:
        """Return the outline of the sky from a wavy line, this share of the way down, onwards."""
        height, length = SKY_WAVES
        x = self._across(4 * STEP)
        # Each line's waves are shifted by its own amount, so that the lines are not parallel.
        angles = 2 * np.pi * (x / (length * self.mm) + share) + phase
        top = x + 1j * (share * self.horizon + height * self.horizon * np.sin(angles))
        return np.append(top, [complex(self.size.real, self.horizon), 1j * self.horizon])

    def tiles(self) -> list[Points]:
        """Return every other tile of a floor, as on a chessboard."""
        side = self.size.real / TILES_ACROSS
        rows, columns = np.indices((ceil((self.size.imag - self.horizon) / side), TILES_ACROSS))
        corners = (1j * self.horizon + side * (columns + 1j * rows))[(rows + columns) % 2 == 0]
        square = side * np.array([0, 1, 1 + 1j, 1j])
        return self.cropped([corner + square for corner in corners], self.size.imag)

    def _across(self, millimetres: float) -> np.ndarray:
        """Return values of x from side to side of the frame, about this far apart."""
        return np.linspace(0, self.size.real, 2 + int(self.size.real / (millimetres * self.mm)))

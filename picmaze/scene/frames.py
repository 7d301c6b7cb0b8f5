"""The shapes of a scene's sky and ground, within its frame. Lengths are widths of a road.

.-------------------------.
|  sky                    |
|~~~~~~~~~~~~~~~~~~~~~~~~~|   the brow: the ground's wavy top, just above the horizon
|-------------------------|   the horizon
|  ground                 |
`-------------------------'
"""

from dataclasses import dataclass
from math import ceil

import numpy as np

from picmaze.imaging.simplifying import simplified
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
#: The height of the waves between two bands of the sky, and their length.
SKY_WAVES = 2, 170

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
        """Return a picture with each of its outlines `cropped`."""
        points = [outline for _, outlines in patches for outline in outlines]
        if not points or self._is_within(np.concatenate(points), bottom):
            return patches
        return [
            Patch(color, [self.cropped(outline, bottom) for outline in outlines])
            for color, outlines in patches
        ]

    def _is_within(self, points: Points, bottom: float) -> bool:
        return np.array_equal(self._moved_in(points, bottom), points)

    def cropped(self, outline: Points, bottom: float) -> Points:
        """Move all of an outline that is outside the frame, or below `bottom`, onto that edge."""
        is_outside = self._moved_in(outline, bottom) != outline
        if not is_outside.any():
            return outline
        # Only points are moved, so a side that leaves the frame is first cut into short steps.
        corners = np.append(outline, outline[0])
        leaves = is_outside | np.append(is_outside[1:], is_outside[0])
        steps = np.rint(np.abs(np.diff(corners)) / (STEP * self.mm)).clip(min=1)
        steps_so_far = np.append(0, np.where(leaves, steps, 1).cumsum())
        cut = np.interp(np.arange(steps_so_far[-1]), steps_so_far, corners)
        # What is moved onto an edge lies in a straight line, which needs few of those points.
        (light,) = simplified([self._moved_in(cut, bottom)], UNSEEN * self.mm)
        return light

    def _moved_in(self, points: Points, bottom: float) -> Points:
        """Return the points, each at its nearest place within the frame and above `bottom`."""
        radius = self._radius
        points = points.real + 1j * points.imag.clip(max=bottom)
        # A frame with round corners is all that lies within `radius` of a smaller rectangle.
        x = points.real.clip(radius, self.size.real - radius)
        y = points.imag.clip(radius, self.size.imag - radius)
        beyond = points - (x + 1j * y)
        on_the_edge = x + 1j * y + radius * unit(beyond)
        return np.asarray(np.where(np.abs(beyond) > radius, on_the_edge, points))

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
        top = x + 1j * (share * self.horizon + height * self.mm * np.sin(angles))
        return np.append(top, [complex(self.size.real, self.horizon), 1j * self.horizon])

    def tiles(self) -> list[Points]:
        """Return every other tile of a floor, as on a chessboard."""
        side = self.size.real / TILES_ACROSS
        rows, columns = np.indices((ceil((self.size.imag - self.horizon) / side), TILES_ACROSS))
        corners = (1j * self.horizon + side * (columns + 1j * rows))[(rows + columns) % 2 == 0]
        square = side * np.array([0, 1, 1 + 1j, 1j])
        return [self.cropped(corner + square, self.size.imag) for corner in corners]

    def _across(self, millimetres: float) -> np.ndarray:
        """Return values of x from side to side of the frame, about this far apart."""
        return np.linspace(0, self.size.real, 2 + int(self.size.real / (millimetres * self.mm)))

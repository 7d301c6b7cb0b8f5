"""The kind of layer in which a maze on any mesh can be drawn: a list of *figures*.

A figure is a line, or an area such as a cell. A layer lists all the figures that it could ever
show, and says which are shown now. The list stays the same from frame to frame of an animation, so
the raster writer and the game need to trace it just once. Lengths are cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.curves import Points, outlines
from picmaze.scene.pen import Projection
from picmaze.scene.shapes import Layer, Paths

#: In vector files, points are rounded to this many steps to a cell.
STEPS = 100


@dataclass(frozen=True, eq=False)
class Figures:
    """Lines, of which a later one lies on top; or, with `sides`, the areas that the curves part."""

    #: A row of points for each curve: two for a straight line, or four for a cubic.
    curves: Points
    #: Two rows: the number of the area to each curve's left, and to its right. -1 is none.
    sides: Ints | None = None

    @classmethod
    def area_within(cls, curves: Points) -> "Figures":
        """Return one figure: all that these curves run clockwise round."""
        nothing_on_the_left = np.full(len(curves), -1)
        area_on_the_right = np.zeros(len(curves), int)
        return cls(curves, np.stack([nothing_on_the_left, area_on_the_right]))


@dataclass(frozen=True, eq=False, kw_only=True)
class FigureLayer(Layer):
    figures: Figures
    #: For each figure, whether it is drawn.
    shown: Mask

    def paths(self) -> Iterator[Paths]:
        curves = self.figures.curves
        sides = self.figures.sides
        for tone, color in enumerate(self.colors):
            chosen = self.shown & (self.tones == tone)
            if not chosen.any():
                continue
            if sides is None:
                yield Paths(color, curves[chosen], STEPS)
            else:
                loops, loop_starts = outlines(curves, sides, chosen)
                yield Paths(color, loops, STEPS, firsts=loop_starts)


def figure_layer(
    figures: Figures,
    projection: Projection,
    colors: tuple[str, ...],
    *,
    width: float = 0,
    shown: Mask | bool = True,
    tones: Bytes | int = 0,
) -> FigureLayer:
    """Return a layer of these figures. Lines need a `width`, and areas do not.

    `shown` and `tones` have a value for each figure, or one for them all. A tone is an index into
    `colors`.
    """
    are_lines = figures.sides is None
    # The curves do not say how many areas there are, so `shown` does.
    count = len(figures.curves) if are_lines else np.size(shown)
    return FigureLayer(
        figures=figures,
        shown=np.broadcast_to(shown, count),
        tones=np.broadcast_to(np.uint8(tones), count),
        colors=colors,
        width=width,
        origin=projection.origin,
        pitch=projection.pitch,
        spin=projection.spin,
    )

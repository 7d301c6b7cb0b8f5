"""Work on many lines at once.

A scene has thousands of short lines, and numpy takes longer to start on an array than to finish
one so short. So they are laid end to end in one array, a *bundle*, and parted again afterwards:

    lines    a a a   b b   c c c c
    points   a a a b b c c c c          ends   3 5 9
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points
from picmaze.model.story import Patch


class Bundle(NamedTuple):
    """Some lines, each of which has a point at least."""

    points: Points
    #: For each line, the index just past its last point.
    ends: Ints

    @classmethod
    def of(cls, lines: Sequence[Points]) -> "Bundle":
        points = np.concatenate(lines) if lines else np.empty(0, complex)
        return cls(points, np.cumsum([len(line) for line in lines], dtype=int))

    @property
    def starts(self) -> Ints:
        """For each line, the index of its first point."""
        return np.append(0, self.ends)[:-1]

    def parted(self, values: np.ndarray) -> list[np.ndarray]:
        """Part an array that has a row for each point, into one for each line."""
        return [values[start:end] for start, end in pairwise([0, *self.ends.tolist()])]

    def lines(self) -> list[Points]:
        return self.parted(self.points)


def outlines_in(patches: Iterable[Patch]) -> list[Points]:
    return [outline for _, outlines in patches for outline in outlines]


def with_outlines(patches: Iterable[Patch], new: Iterable[Points]) -> list[Patch]:
    """Return the patches with new outlines, which are in the order that `outlines_in` gives."""
    left = iter(new)
    return [Patch(color, list(islice(left, len(outlines)))) for color, outlines in patches]


def transformed(patches: Sequence[Patch], move: Callable[[Points], Points]) -> list[Patch]:
    """Return the patches with each of their points where `move` takes it."""
    bundle = Bundle.of(outlines_in(patches))
    return with_outlines(patches, bundle.parted(move(bundle.points)))

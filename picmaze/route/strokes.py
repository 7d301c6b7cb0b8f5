r"""Follow a skeleton (lines one pixel wide) into the strokes that a pen would have made.

The skeleton is cut at its junctions into unbranched *lines*. At each junction, the ends of lines
that point in nearly opposite directions are joined again. So a cross is two strokes, and not four:

    a   b          a   b
     \ /            \ /
              ->     X
     / \            / \
    c   d          b   a

Here a pixel is one number, `row * width + column`, in a copy of the skeleton that has an empty
border.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask

#: The direction of a line's end is taken over this many pixels, which evens out their steps.
HEADING_PIXELS = 7
#: Two ends continue each other if the cosine between them is below this: a bend of 60 degrees.
STRAIGHT_ON = -0.5


class _End(NamedTuple):
    """One of the two ends of a line."""

    line: int
    is_last: bool

    def opposite(self) -> "_End":
        return _End(self.line, not self.is_last)


def strokes_of(skeleton: Mask) -> list[Ints]:
    """Return each stroke as (2, length): the rows and the columns of its pixels, in order.

    The pixels of the junctions themselves are in no stroke.
    """
    padded = np.pad(skeleton, 1)
    width = padded.shape[1]
    neighbour_steps = [1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width]
    pixels = np.flatnonzero(padded)
    neighbour_counts = padded.ravel()[pixels[:, np.newaxis] + neighbour_steps].sum(axis=1)
    junctions = np.zeros_like(padded)
    junctions.flat[pixels] = neighbour_counts > 2

    lines = _ordered_lines(padded & ~junctions, neighbour_steps)
    junction_beside = masks.dilated(masks.numbered(junctions), 1)
    strokes = _joined(lines, _partners(lines, junction_beside))
    return [np.array(np.divmod(stroke, width)) - 1 for stroke in strokes]  # less the border


def _ordered_lines(unbranched: Mask, neighbour_steps: list[int]) -> list[list[int]]:
    """Return the pixels of each line, in order from one end to the other."""
    unvisited = set(np.flatnonzero(unbranched).tolist())

    def walk_from(pixel: int) -> list[int]:
        """Visit neighbours for as long as there is one, and return them."""
        walked = []
        while onward := [pixel + step for step in neighbour_steps if pixel + step in unvisited]:
            pixel = onward[0]
            unvisited.remove(pixel)
            walked.append(pixel)
        return walked

    lines = []
    for first in sorted(unvisited):
        if first in unvisited:  # it may lie anywhere along its line, so both ways are walked
            unvisited.remove(first)
            one_way = walk_from(first)
            other_way = walk_from(first)
            lines.append([*reversed(one_way), first, *other_way])
    return lines


def _partners(lines: list[list[int]], junction_beside: Ints) -> dict[_End, _End]:
    """Pair the ends that continue each other, the straightest first. Each is the other's partner.

    `junction_beside` has, for each pixel, the number of the junction that it touches, or 0.
    """
    width = junction_beside.shape[1]
    headings_at: dict[int, dict[_End, complex]] = defaultdict(dict)
    for number, line in enumerate(lines):
        for is_last in (False, True):
            inwards = line[-HEADING_PIXELS:][::-1] if is_last else line[:HEADING_PIXELS]
            heading = complex(*divmod(inwards[-1], width)) - complex(*divmod(inwards[0], width))
            junction = junction_beside.item(inwards[0])
            if junction and heading:  # a line of one pixel has no heading
                headings_at[junction][_End(number, is_last)] = heading / abs(heading)

    partners: dict[_End, _End] = {}
    for headings in headings_at.values():
        candidates = [
            ((headings[one] * headings[other].conjugate()).real, one, other)
            for one, other in combinations(headings, 2)
        ]
        for cosine, one, other in sorted(candidates):
            if cosine < STRAIGHT_ON and one not in partners and other not in partners:
                partners[one] = other
                partners[other] = one
    return partners


def _joined(lines: list[list[int]], partners: dict[_End, _End]) -> list[list[int]]:
    """Chain the lines into strokes, going from the far end of each to its partner."""
    ends = [_End(number, is_last) for number in range(len(lines)) for is_last in (False, True)]
    # Strokes begin at loose ends. Any line that is left over after those is part of a ring.
    loose_first = sorted(ends, key=lambda end: end in partners)
    strokes = []
    used_lines = set()
    for first in loose_first:
        stroke: list[int] = []
        end: _End | None = first
        while end is not None and end.line not in used_lines:
            used_lines.add(end.line)
            stroke += reversed(lines[end.line]) if end.is_last else lines[end.line]
            end = partners.get(end.opposite())
        if stroke:
            strokes.append(stroke)
    return strokes

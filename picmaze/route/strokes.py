"""Follow a skeleton's pixels into the strokes that a pen would make."""

from itertools import combinations

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask

HEADING_PIXELS = 7  # over which the direction of a line's end is taken
STRAIGHT_ON = -0.5  # the cosine between two ends that continue each other


def strokes_of(skeleton: Mask) -> list[Ints]:
    """Rows and columns along each stroke. At a junction, a stroke goes on as straight as it can."""
    padded = np.pad(skeleton, 1)
    width = padded.shape[1]
    ring = [1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width]
    pixels = np.flatnonzero(padded)
    crowded = np.zeros_like(padded)
    crowded.flat[pixels] = padded.ravel()[pixels[:, None] + ring].sum(1) > 2
    junction_at = masks.dilated(masks.numbered(crowded), 1).ravel()
    lines = _lines(padded & ~crowded, ring)
    return [np.array(np.divmod(line, width)) - 1 for line in _linked(lines, junction_at, width)]


def _lines(unbranched: Mask, ring: list[int]) -> list[list[int]]:
    left, lines = set(np.flatnonzero(unbranched).tolist()), []
    for first in sorted(left):
        if first not in left:
            continue
        left.remove(first)
        halves = [first], [first]
        for half in halves:
            while onward := [half[-1] + step for step in ring if half[-1] + step in left]:
                half.append(onward[0])
                left.remove(onward[0])
        lines.append(halves[0][:0:-1] + halves[1])
    return lines


def _linked(lines: list[list[int]], junction_at: Ints, width: int) -> list[list[int]]:
    """Line n has the ends 2n and 2n + 1."""
    meeting: dict[int, list[tuple[int, complex]]] = {}
    for number, line in enumerate(lines):
        for side, inward in enumerate((line[:HEADING_PIXELS], line[: -HEADING_PIXELS - 1 : -1])):
            heading = complex(*divmod(inward[-1], width)) - complex(*divmod(inward[0], width))
            if heading and (junction := int(junction_at[inward[0]])):
                meeting.setdefault(junction, []).append((2 * number + side, heading / abs(heading)))
    partner: dict[int, int] = {}
    for ends in meeting.values():
        pairs = (((a * b.conjugate()).real, i, j) for (i, a), (j, b) in combinations(ends, 2))
        for cosine, one, other in sorted(pairs):
            if cosine < STRAIGHT_ON and one not in partner and other not in partner:
                partner[one], partner[other] = other, one
    strokes, done = [], set()
    for first in sorted(range(2 * len(lines)), key=partner.__contains__):  # loose ends, then rings
        stroke, end = [], first
        while end >= 0 and end // 2 not in done:
            done.add(end // 2)
            stroke += lines[end // 2][:: -1 if end % 2 else 1]
            end = partner.get(end ^ 1, -1)
        strokes += [stroke] if stroke else []
    return strokes

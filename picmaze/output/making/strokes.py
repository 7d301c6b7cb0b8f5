"""Join short lines into long strokes, and order strokes so that a lifted pen travels little."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, numbered_ends, unit

SWEEPS = 3  # of 2-opt; more gain under a percent
WINDOW = 1000  # the most strokes that one move of 2-opt turns round


def joined(lines: Sequence[Points]) -> list[Points]:
    """Where ends meet, they are paired off, the straightest first. No two loose ends then meet.

    Line n has the ends 2n and 2n + 1. The strokes do not depend on the order of the lines, which
    could give the solution away.
    """
    if not len(lines):
        return []
    tips = np.array([line[[0, 1, -2, -1]] for line in lines], complex)
    order = np.lexsort(tips.T)
    lines, tips = [lines[at] for at in order], tips[order]
    headings = unit(tips[:, [1, 2]] - tips[:, [0, 3]]).ravel().tolist()
    meeting = defaultdict(list)
    for end, vertex in enumerate(numbered_ends(tips).T.ravel().tolist()):
        meeting[vertex].append(end)
    partner: dict[int, int] = {}
    for ends in meeting.values():
        by_bend = sorted(combinations(ends, 2), key=lambda p: abs(headings[p[0]] + headings[p[1]]))
        for one, other in by_bend:
            if one not in partner and other not in partner:
                partner[one], partner[other] = other, one
    strokes, used = [], set()
    for first in sorted(range(2 * len(lines)), key=partner.__contains__):  # closed loops last
        pieces, at = [], first
        while at // 2 not in used:
            used.add(at // 2)
            pieces.append(lines[at // 2][:: -1 if at % 2 else 1])
            at = partner.get(at ^ 1, at)
        if pieces:
            strokes.append(np.concatenate([pieces[0][:1], *(piece[1:] for piece in pieces)]))
    return strokes


def ordered(strokes: Sequence[Points]) -> list[Points]:
    """A travelling salesman's tour from the top left: nearest neighbour, and then 2-opt."""
    if not strokes:
        return []
    ends = np.array([stroke[[0, -1]] for stroke in strokes], complex).ravel()
    tour = _two_opt(ends, _nearest_neighbour(ends))
    return [strokes[end // 2][:: -1 if end % 2 else 1] for end in tour.tolist()]


def _nearest_neighbour(ends: Points) -> Ints:
    """The end at which each stroke is entered, in turn."""
    tree, is_done = KDTree(np.c_[ends.real, ends.imag]), np.zeros(len(ends) // 2, bool)
    tour, pen = np.empty(len(is_done), int), 0j
    for step in range(len(tour)):
        count, free = 2, np.empty(0, int)
        while not len(free):
            count = min(8 * count, len(ends))
            near = tree.query((pen.real, pen.imag), count)[1]
            free = near[~is_done[near // 2]]
        tour[step], is_done[free[0] // 2], pen = free[0], True, ends[free[0] ^ 1]
    return tour


def _two_opt(ends: Points, tour: Ints) -> Ints:
    """Draw a run of strokes backwards, wherever that shortens the two hops at its ends."""
    for first in list(range(1, len(tour) - 1)) * SWEEPS:
        run = tour[first - 1 : first + WINDOW]
        lifts, landings = ends[run[:-1] ^ 1], ends[run[1:]]
        hops = np.abs(landings - lifts)
        gains = (
            hops[0] + hops[1:] - np.abs(lifts[1:] - lifts[0]) - np.abs(landings[1:] - landings[0])
        )
        if gains[best := gains.argmax()] > 1e-6:
            run[1 : best + 2] = run[best + 1 : 0 : -1] ^ 1
    return tour

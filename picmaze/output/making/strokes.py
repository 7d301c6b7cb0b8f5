"""Join short lines into long strokes, and order strokes so that a lifted pen travels little.

Both work on numbered *ends*: line n begins at end 2n, and finishes at end 2n + 1.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from scipy.spatial import KDTree

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, numbered_ends, unit

#: Sweeps of 2-opt over the whole tour. More gain under a percent.
SWEEPS = 3
#: The most strokes that one move of 2-opt turns round, which keeps its time linear.
WINDOW = 1000
#: A move must save more than this, in mm, so that rounding does not turn strokes to and fro.
LEAST_GAIN = 1e-6
#: The search for the nearest stroke that is not yet drawn looks at this many ends,
FIRST_SEARCH = 16
#: and then at this many times more, until it finds one.
SEARCH_GROWTH = 8

Ends = TypeVar("Ends", int, Ints)


def _line_of(end: Ends) -> Ends:
    return end // 2


def _other_end(end: Ends) -> Ends:
    return end ^ 1


def _drawn_from(end: int, lines: Sequence[Points]) -> Points:
    """The end's line, turned round if need be so that it begins there."""
    line = lines[_line_of(end)]
    return line[::-1] if end % 2 else line


def joined(lines: Sequence[Points]) -> list[Points]:
    """Strokes that draw each line once, and of which no two have loose ends that meet.

    They do not depend on the order of the lines, which could give the solution away.
    """
    if not len(lines):
        return []
    tips = np.array([line[[0, 1, -2, -1]] for line in lines], complex)
    # Sorting the lines by their places takes away the order in which they came.
    order = np.lexsort(tips.T)
    lines = [lines[at] for at in order]
    partners = _partners(tips[order])

    strokes = []
    used = set()
    # Starting from the loose ends leaves just the closed loops, which can start anywhere.
    for start in sorted(range(2 * len(lines)), key=lambda end: end in partners):
        pieces = []
        end: int | None = start
        while end is not None and _line_of(end) not in used:
            used.add(_line_of(end))
            pieces.append(_drawn_from(end, lines))
            end = partners.get(_other_end(end))
        if pieces:
            strokes.append(np.concatenate([pieces[0][:1], *(piece[1:] for piece in pieces)]))
    return strokes


def _partners(tips: Points) -> dict[int, int]:
    """Pair off the ends that meet, the straightest way through first.

    `tips` has the first two and the last two points of each line.
    """
    headings = unit(tips[:, [1, 2]] - tips[:, [0, 3]]).ravel().tolist()  # from each end, inwards

    def bend(pair: tuple[int, int]) -> float:
        """0 if the two lines leave in opposite directions."""
        return float(abs(headings[pair[0]] + headings[pair[1]]))

    ends_at_vertex = defaultdict(list)
    # `numbered_ends` gives the same number to all the ends that lie at one place.
    for end, vertex in enumerate(numbered_ends(tips).T.ravel().tolist()):
        ends_at_vertex[vertex].append(end)
    partners: dict[int, int] = {}
    for ends in ends_at_vertex.values():
        for one, other in sorted(combinations(ends, 2), key=bend):
            if one not in partners and other not in partners:
                partners[one] = other
                partners[other] = one
    return partners


def ordered(strokes: Sequence[Points]) -> list[Points]:
    """A travelling salesman's tour from the top left: nearest neighbour, and then 2-opt."""
    if not strokes:
        return []
    places = np.array([stroke[[0, -1]] for stroke in strokes], complex).ravel()
    tour = _nearest_neighbour(places)
    for _ in range(SWEEPS):
        _two_opt(places, tour)
    return [_drawn_from(end, strokes) for end in tour.tolist()]


def _nearest_neighbour(places: Points) -> Ints:
    """A tour: the end at which each stroke is entered, in turn. `places` has where each end is."""
    tree = KDTree(np.c_[places.real, places.imag])
    is_drawn = np.zeros(len(places) // 2, bool)

    def nearest_free_end(pen: complex) -> int:
        count = FIRST_SEARCH
        while True:
            _, near = tree.query((pen.real, pen.imag), min(count, len(places)))
            free = near[~is_drawn[_line_of(near)]]
            if len(free):
                return int(free[0])
            count *= SEARCH_GROWTH

    tour = np.empty(len(is_drawn), int)
    pen = 0j
    for step in range(len(tour)):
        end = nearest_free_end(pen)
        tour[step] = end
        is_drawn[_line_of(end)] = True
        pen = places[_other_end(end)]
    return tour


def _two_opt(places: Points, tour: Ints) -> None:
    """Draw a run of strokes backwards, wherever that shortens the two hops at its ends.

    before:  ==A==> . . ==B==> ... ==C==> . . ==D==>        == a stroke
    after:   ==A==> . . <==C== ... <==B== . . ==D==>        . . a hop, with the pen lifted
    """
    for first in range(1, len(tour) - 1):
        run = tour[first - 1 : first + WINDOW]  # from A; changing it changes the tour
        lifts = places[_other_end(run[:-1])]
        landings = places[run[1:]]
        hops = np.abs(landings - lifts)
        # For each choice of C:
        old_hops = hops[0] + hops[1:]
        a_to_c = np.abs(lifts[1:] - lifts[0])
        b_to_d = np.abs(landings[1:] - landings[0])
        gains = old_hops - a_to_c - b_to_d
        best = gains.argmax()
        if gains[best] > LEAST_GAIN:
            b_to_c = slice(1, best + 2)
            run[b_to_c] = _other_end(run[b_to_c][::-1])

"""Reorder a route through a filled area, so that it keeps coming back to the area's rim.

A false branch needs free cells, so a route can have a choice only where it passes some. A stretch
with no such place is a *slog*. Left to chance, a route winds inside a filled area for hundreds of
steps, and the solver has nothing to do but follow it.

The cure keeps every cell, and so the picture, and changes only their order. Where the route passes
itself going the other way, its two links can be swapped for the two across them. Call that a
*switch*:

    -->--a---o-->--        -->--a   o-->--
                     ->         |   |
    --<--o---c--<--        --<--o   c--<--

One switch alone would cut off a loop, but a second, between that loop and the rest, joins it on
again. So four links are cut, at the steps a < b < c < d, and the three pieces between them are
walked in the opposite order. This is the *double bridge* move of the travelling salesman problem:

    start..a  ..b  ..c  ..d  ..goal        start..a  ..d  ..c  ..b  ..goal
            1    2    3               ->           3    2    1

Such moves are made wherever they lower the sum of the slogs' squared lengths, which evens them out.
A link is known by the step that it leaves.
"""

import numpy as np
from scipy import ndimage

from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.lattice import widened
from picmaze.options.effort import LONGEST_SLOG
from picmaze.route.target import in_blocks

#: Steps. Slogs are cut to this, which leaves some slack, as not every place will take a fork.
SHORT_ENOUGH = LONGEST_SLOG - 20
#: Only one cell in this many is counted on for a fork, as branches side by side block each other.
FORK_SPACING = 5
#: A pocket of fewer free cells than this cannot be relied on to hold a false branch.
SMALLEST_POCKET = 10
#: Each round tries this many switches, each with all of its partners.
SWITCHES_PER_ROUND = 64
#: A broad area's slogs can never be short enough, so the rounds stop after this many,
MOST_ROUNDS = 40
#: or once they have gone over this many steps in all.
MOST_STEPS_EXAMINED = 120_000


class _Slogs:
    """Where each of a route's links lies among its slogs."""

    def __init__(self, can_fork: Mask) -> None:
        """`can_fork` says, for each step, whether a slog ends there. It does at both ends."""
        ends = np.flatnonzero(can_fork)
        links = np.arange(len(can_fork) - 1)
        #: For each link, the number of its slog.
        self.number = np.cumsum(can_fork[:-1]) - 1
        #: The links of its slog that come before it.
        self.before = links - ends[self.number]
        #: The rest of them, itself included.
        self.after = ends[self.number + 1] - links
        self.length = self.before + self.after

    def gains(self, moves: Ints) -> Ints:
        """Return how much each move would lower the sum of the slogs' squared lengths."""
        a, b, c, d = moves.T
        gain = self.length[a] ** 2
        # Follow the new order, and count the steps that have been walked since a slog last ended.
        walked = self.before[a]
        for first, last in ((c, d), (b, c), (a, b)):
            has_an_end = self.number[first] != self.number[last]
            old_less_new = self.length[last] ** 2 - (walked + self.after[first]) ** 2
            gain += np.where(has_an_end, old_less_new, 0)
            walked = np.where(has_an_end, self.before[last], walked + last - first)
        return np.asarray(gain - (walked + self.after[d]) ** 2)


def with_short_slogs(route: Ints, inside: Mask, rng: np.random.Generator) -> Ints:
    """Return the route's cells in a new order, between the same ends. `inside` is the maze."""
    can_fork = _places_for_forks(inside & ~mask_of(route, inside.shape)).ravel()
    can_fork[route[[0, -1]]] = True
    for _ in range(min(MOST_ROUNDS, MOST_STEPS_EXAMINED // len(route))):
        slogs = _Slogs(can_fork[route])
        if slogs.length.max() <= SHORT_ENOUGH:
            break
        moves = _some_moves(_switches(route, inside), slogs, rng)
        route = _moved(route, _best_apart(moves, slogs))
    return route


def _places_for_forks(free: Mask) -> Mask:
    """Return some of the cells that are beside a pocket with room for a false branch."""
    wide = in_blocks(free)  # one branch would fill a slit
    pockets, _ = ndimage.label(wide)
    is_roomy = np.bincount(pockets.ravel()) >= SMALLEST_POCKET
    rows, columns = np.indices(free.shape)
    is_spaced = (rows + 2 * columns) % FORK_SPACING == 0  # these are a knight's move apart
    return np.asarray(widened(wide & is_roomy[pockets]) & is_spaced)


def _switches(route: Ints, inside: Mask) -> Ints:
    """Return (2, switches): the earlier and the later link of each."""
    rows, columns = np.divmod(route, inside.shape[1])
    # A spare row and column give every cell a neighbour below it and to its right.
    step_at = np.full(np.add(inside.shape, 1), -1)
    step_at[rows, columns] = np.arange(len(route))
    down = np.abs(np.diff(columns))  # beside a level link is the one below it,
    right = np.abs(np.diff(rows))  # and beside an upright link, the one to its right
    beside_tail = step_at[rows[:-1] + down, columns[:-1] + right]
    beside_head = step_at[rows[1:] + down, columns[1:] + right]
    # The route runs the other way there if it comes beside the link's head, and next beside its
    # tail.
    links = np.flatnonzero((beside_head >= 0) & (beside_tail == beside_head + 1))
    return np.sort([links, beside_head[links]], axis=0)


def _some_moves(switches: Ints, slogs: _Slogs, rng: np.random.Generator) -> Ints:
    """Return (moves, 4): the links a, b, c and d of some moves, most of them in long slogs."""
    urgency = slogs.length[switches].max(axis=0) * rng.random(switches.shape[1])
    chosen = switches[:, np.argsort(-urgency)[:SWITCHES_PER_ROUND]]
    a = chosen[0, :, np.newaxis]
    c = chosen[1, :, np.newaxis]
    b, d = switches
    # Each has a row for a chosen switch, and a column for every switch.
    follows = (a < b) & (b < c) & (c < d)
    precedes = (b < a) & (a < d) & (d < c)
    one, other = np.nonzero(follows | precedes)
    return np.sort(np.vstack([chosen[:, one], switches[:, other]]).T, axis=1)


def _best_apart(moves: Ints, slogs: _Slogs) -> list[Ints]:
    """Return the moves that gain most and share no slog, so that none spoils another's gain."""
    gains = slogs.gains(moves)
    best_first = np.argsort(-gains)
    moves = moves[best_first[gains[best_first] >= 0]]
    is_taken = np.zeros(slogs.number[-1] + 1, bool)
    best = []
    while len(moves):
        best.append(moves[0])
        is_taken[slogs.number[moves[0]]] = True
        moves = moves[~is_taken[slogs.number[moves]].any(axis=1)]
    return best


def _moved(route: Ints, moves: list[Ints]) -> Ints:
    """Make each move in turn, unless an earlier one has left its switches no longer interleaved."""
    steps = np.arange(len(route))
    order = steps  # for each step, the step of the old route that is now there
    place = steps.copy()  # the inverse of that
    for move in moves:
        links = place[move]
        first_switch = np.sort(links[::2])
        is_within_first = np.searchsorted(first_switch, links[1::2]) == 1
        if is_within_first.sum() == 1:
            head, one, two, three, tail = np.split(order, np.sort(links) + 1)
            order = np.concatenate([head, three, two, one, tail])
            place[order] = steps
    return route[order]

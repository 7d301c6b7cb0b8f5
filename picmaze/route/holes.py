"""Fill the lone cells that annealing leaves out of a filled area, where they look like misprints.

Colour the grid like a chessboard. A route takes the two colours by turns, so it can gain a cell
only if it gains one of the other colour too. That *partner* may be far away: another hole, or a
nook in the area's rim. The two are joined by an *augmenting path*, as in a matching. Its steps are
by turns not linked and linked, so toggling them all gives one more link to just its two ends:

    H   o---o   o---o   P    ->    H---o   o---o   o---P

Two such paths give the hole and its partner two links each. They may cut loops off the route, which
the caller must join on again.
"""

from collections import deque
from collections.abc import Container
from itertools import pairwise

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Mask
from picmaze.model.lattice import arms_within, steps

#: This bounds the time on a large grid, where a hole is deeper and also too small to matter.
MOST_CELLS_SEARCHED = 20_000


def fill_holes(arms: Bytes, wanted: Mask, harmless: Mask) -> bool:
    """Link the holes in the `wanted` areas into `arms`, in place. Return whether any was.

    A partner is a wanted cell, or else a `harmless` one in a corner between two cells of the route.
    """
    on_route = arms > 0
    holes = np.flatnonzero(masks.core(wanted, 1) & ~on_route).tolist()
    if not holes:
        return False
    padded = np.pad(on_route, 1)
    has_level_neighbor = padded[1:-1, :-2] | padded[1:-1, 2:]
    has_upright_neighbor = padded[:-2, 1:-1] | padded[2:, 1:-1]
    is_partner = ~on_route & (wanted | harmless) & has_level_neighbor & has_upright_neighbor
    partners = set(np.flatnonzero(is_partner).tolist())

    links = _Links(arms, on_route | is_partner | wanted)
    has_filled = False
    for hole in holes:
        if arms.flat[hole]:  # it was an earlier one's partner
            continue
        first = links.augmenting_path(hole, partners)
        if not first:
            continue
        partner = first[0]
        links.toggle(first)
        second = links.augmenting_path(hole, {partner})
        if second:
            links.toggle(second)
            partners -= {hole, partner}
            has_filled = True
        else:  # one link each is no use, so undo the first
            links.toggle(first)
    return has_filled


class _Links:
    """The route's links, read through flat memoryviews, which Python indexes faster."""

    def __init__(self, arms: Bytes, usable: Mask) -> None:
        self._arms = arms.ravel().data
        self._ways = arms_within(usable).ravel().data
        to_neighbors = steps(arms.shape[1]).tolist()
        self._arm_of_step = {step: 1 << direction for direction, step in enumerate(to_neighbors)}
        self._searched = 0

    def augmenting_path(self, hole: int, partners: Container[int]) -> list[int]:
        """Return the shortest from one of the partners back to the hole. It may be empty."""
        came_from = {hole: hole}
        queue = deque([(hole, False)])  # a cell, and whether the next step must be along a link
        while queue and self._searched < MOST_CELLS_SEARCHED:
            self._searched += 1
            cell, is_along_link = queue.popleft()
            # The last step was not along a link, as it must be for the partner to gain one.
            if is_along_link and cell in partners:
                path = [cell]
                while path[-1] != hole:
                    path.append(came_from[path[-1]])
                return path
            linked = self._arms[cell]
            onward = linked if is_along_link else self._ways[cell] & ~linked
            for step, arm in self._arm_of_step.items():
                if onward & arm and cell + step not in came_from:
                    came_from[cell + step] = cell
                    queue.append((cell + step, not is_along_link))
        return []

    def toggle(self, path: list[int]) -> None:
        for one, other in pairwise(path):
            self._arms[one] ^= self._arm_of_step[other - one]
            self._arms[other] ^= self._arm_of_step[one - other]

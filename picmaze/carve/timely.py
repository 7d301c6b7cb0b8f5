"""Open just enough forks that a hidden picture's route never goes long without a choice.

Other forks are spread over the places where one could be. A route that fills an area has few such
places for its length, and a stretch of it may depend on a single one. So these forks come first,
each as late as it may, and each branch is led deep enough to be a choice before the next is placed.
"""

import numpy as np

from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle
from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.lattice import widened
from picmaze.model.maze import Route
from picmaze.options.effort import LONGEST_SLOG


def open_timely_forks(
    forest: Forest,
    route: Route,
    free: Mask,
    style: SnakeStyle,
    depth: int,
    rng: np.random.Generator,
) -> int:
    """Open branches of this depth into the `free` cells, and return how many."""
    # Lanes are planned corridors, as each cell's arms along one. A branch prefers to follow them.
    lanes = np.zeros(free.shape, np.uint8) if style.lanes is None else style.lanes
    room = _Room(route, free & (forest.arms() == 0), lanes, rng)
    steps = room.steps_with_openings()
    count = 0
    last_fork = 0
    while last_fork + LONGEST_SLOG < len(route.cells):
        first, overdue = np.searchsorted(steps, [last_fork, last_fork + LONGEST_SLOG], "right")
        latest_first = steps[first:overdue][::-1]
        # Try the steps that are in time, from the latest back; and failing those, the overdue ones.
        for step in np.concatenate([latest_first, steps[overdue:]]):
            branch = room.take_branch([route.cells[step]], depth)
            if branch:
                break
        else:
            return count
        forest.open(route.mesh.edges_along(np.array(branch)))
        count += 1
        last_fork = step
    return count


class _Room:
    """The cells that no passage has touched yet, from which branches are taken."""

    def __init__(self, route: Route, cells: Mask, lanes: Bytes, rng: np.random.Generator) -> None:
        self._route = route
        self._is_untouched = cells.ravel()
        self._is_beside_route = widened(route.mask).ravel()
        self._lanes = lanes.ravel()
        self._rng = rng

    def steps_with_openings(self) -> Ints:
        """Return the indices along the route at which there is an untouched cell beside it."""
        neighbors = self._route.mesh.neighbors_of(self._route.cells[:-1])
        return np.flatnonzero(self._is_untouched[neighbors].any(axis=1))

    def take_branch(self, branch: list[int], more: int) -> list[int] | None:
        """Return the branch with `more` cells, found by backtracking; or None if it has no room."""
        if not more:
            self._is_untouched[branch] = False
            return branch
        for cell in self._best_first(branch[-1]):
            if self._is_untouched[cell] and cell not in branch:
                longer = self.take_branch([*branch, cell], more - 1)
                if longer:
                    return longer
        return None

    def _best_first(self, tip: int) -> list[int]:
        """Return a cell's neighbours. Those beside the route come last: later forks need them."""
        (neighbors,) = self._route.mesh.neighbors_of(np.array([tip]))
        directions = np.arange(len(neighbors))
        is_out_of_lane = (self._lanes[tip] >> directions) & 1 == 0
        luck = self._rng.random(len(neighbors))
        order = np.lexsort([luck, is_out_of_lane, self._is_beside_route[neighbors]])
        return list(neighbors[order].tolist())

"""Give cells to the dots of a hidden picture that are printed ready-made, such as its eyes.

Each dot takes the free cell that is nearest to it, which is then left out of the maze. This is done
once the route is known, so a dot never stands in its way.
"""

from dataclasses import replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import widened
from picmaze.model.maze import Route
from picmaze.route.on_grid import PlacedDrawing

#: Cells. A dot is given up if every free cell is further than this, with the penalty below.
FURTHEST_MOVE = 1.6
#: Cells. It would rather move this much further than run into the colour of the route.
BESIDE_THE_ROUTE = 0.6


def with_dots(route: Route, placed: PlacedDrawing) -> tuple[Route, Ints, Ints]:
    """Return the route on a mesh that lacks the dots' cells; then the eyes' cells, and the rest."""
    inside = route.mesh.inside.copy()
    if not placed.ink:  # there are only words
        return route, np.empty(0, int), np.empty(0, int)
    eyes = _take_cells(placed.ink.dots.eyes, inside, route, placed)
    spots = _take_cells(placed.ink.dots.spots, inside, route, placed)
    if len(eyes) or len(spots):
        route = replace(route, mesh=Squares(inside))
    return route, eyes, spots


def _take_cells(dots: Points, inside: Mask, route: Route, placed: PlacedDrawing) -> Ints:
    """Take a cell for each dot out of `inside`, in place, and return the numbers of those cells."""
    left, top, right, bottom = placed.ink_box
    places = left + dots.real * (right - left) + 1j * (top + dots.imag * (bottom - top))
    cells = []
    for place in places.tolist():
        # No two dots touch, nor any the outer wall, so they cannot shut a cell in.
        is_free = masks.core(inside, 1) & ~route.mask
        if placed.enclosed is not None:  # the route is an outline, and a dot belongs within it
            is_free &= placed.enclosed
        moves = np.abs(route.mesh.centres - place).reshape(inside.shape)
        costs = np.where(widened(route.mask), moves + BESIDE_THE_ROUTE, moves)
        costs[~is_free] = np.inf
        if costs.min() <= FURTHEST_MOVE:
            cells.append(costs.argmin())
            inside.flat[cells[-1]] = False
    return np.array(cells, int)

"""Find the centre of each cell round a drawing, once its walls have been relaxed.

The solution is drawn from centre to centre, a trail's letters stand on centres, and the game's ball
rests on them. So each must be well clear of the walls as they are drawn. Lengths are in cells.
"""

import numpy as np
from scipy import spatial

from picmaze.model.curves import Points, pairs, points_on, unit
from picmaze.model.line_network import LineNetwork
from picmaze.model.maze import Maze
from picmaze.walls.cells import ROOMY
from picmaze.walls.floor_plan import FloorPlan
from picmaze.walls.pixel_maps import pixels_of

#: The centre of a cell of the solution moves this share of the way to the direct line through it.
LEAN = 0.6
#: A centre that is nearer than this to a thin wall steps away from it,
OFF_THE_WALLS = 0.42
#: as many times as this, since in a corner it has two walls to leave.
STEPS_AWAY = 2


def centres_between(plan: FloorPlan, maze: Maze, walls: LineNetwork, curves: Points) -> Points:
    """Return the cells' centres. `walls` has the plan's vertices as they were moved.

    `curves` are the thin walls that are drawn.
    """
    starts, finishes = walls.points[plan.network.ends]
    # An edge on a line of the drawing has not moved, and may be bent, so it keeps its own middle.
    middles = np.where(plan.on_line, plan.middles, (starts + finishes) / 2)
    centres = _means_round_cells(plan, middles, weights=np.abs(finishes - starts))

    path = maze.route.cells
    mouths = middles[maze.mesh.edges_along(path)]
    direct = (mouths[:-1] + mouths[1:]) / 2
    centres[path[1:-1]] += LEAN * (direct - centres[path[1:-1]])

    centres = _stepped_away(centres, points_on(curves, 3).ravel())
    # The middle of a cell that bends round a line may be on that line. Then it keeps the centre
    # that it was grown from. `space` is a map of the distance from the ink.
    is_clear = plan.space[pixels_of(centres)] > ROOMY
    return np.where(is_clear, centres, plan.cells.centres)


def _means_round_cells(plan: FloorPlan, middles: Points, weights: np.ndarray) -> Points:
    """Return, for each cell, the weighted mean of the middles of its edges."""
    sums = np.zeros_like(plan.cells.centres)
    totals = np.zeros(len(sums))
    for cells in plan.sides:
        is_inside = cells >= 0
        np.add.at(sums, cells[is_inside], (weights * middles)[is_inside])
        np.add.at(totals, cells[is_inside], weights[is_inside])
    return np.asarray(sums / totals.clip(min=1e-9))


def _stepped_away(centres: Points, on_walls: Points) -> Points:
    """Return the centres, with those that are too near any of these points moved away from it."""
    centres = centres.copy()
    tree = spatial.KDTree(pairs(on_walls), balanced_tree=False)
    near = np.arange(len(centres))
    for _ in range(STEPS_AWAY):
        distance, nearest = tree.query(pairs(centres[near]), distance_upper_bound=OFF_THE_WALLS)
        is_near = np.isfinite(distance)
        near = near[is_near]
        wall_points = on_walls[nearest[is_near]]
        centres[near] = wall_points + OFF_THE_WALLS * unit(centres[near] - wall_points)
    return centres

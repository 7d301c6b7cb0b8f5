"""The *track* on which the ball runs, in a maze that is not of straight squares.

The ball rests at *stops*, and a smooth *way* leads to each stop from the one before it. Every cell
has a stop, with the cell's own number, and mostly there are no others. But a picture in the walls
may have cells of any size and shape, such as a whole face. There, further stops lead the ball
round whatever is in its way (see `detours.py`):

    +-----------------------+
    |     o---o---o         |
    O---o'  +---+  `o---O   |       O  a cell's stop
    |       +---+           |       o  a further one
    +-----------------------+

A track is a tree, just as its maze is. So it is kept as a maze too, whose cells are the stops.
Points are complex numbers, x + yj, and lengths are cells.
"""

from dataclasses import dataclass

import numpy as np

from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import Points, middles, unit
from picmaze.model.maze import Maze, Route
from picmaze.model.mesh import Mesh
from picmaze.model.solve import solve
from picmaze.player.stops import Stops, stops_in_cells

#: Cells. A way may miss the middle of its door by this much, so that it need not wriggle.
DOOR_SLACK = 0.1
#: This takes a cubic's four points to those of its first half, by de Casteljau's construction.
FIRST_HALF = np.array([[8, 0, 0, 0], [4, 4, 0, 0], [2, 4, 2, 0], [1, 3, 3, 1]]) / 8
FIRST_QUARTER = FIRST_HALF @ FIRST_HALF
LAST_QUARTER = FIRST_QUARTER[::-1, ::-1]


@dataclass(frozen=True, eq=False)
class Track:
    #: The stops as cells, and the ways as passages. Direction 0 always leads back to the start.
    maze: Maze
    #: For each stop, the cubic that leads to it. That of the start is just a point.
    ways: Points
    #: For each stop, the cell of the real maze that it belongs to.
    cells: Ints
    #: For each stop, whether it lies under a bridge.
    is_hidden: Mask
    #: The same as `ways`, but cut short of any bridge that they run under.
    visible_ways: Points


def track_of(maze: Maze) -> Track:
    stops = stops_in_cells(maze)
    if maze.route.in_walls:  # the picture stands in the walls
        from picmaze.player.detours import with_detours  # scipy is slow to import

        stops = with_detours(stops, maze)
        ways = stops.ways()
    else:
        ways = _through_the_doors(stops, maze.mesh)

    is_hidden = maze.mesh.hidden[stops.cells]
    visible_ways = ways.copy()
    goes_under = is_hidden
    comes_out = is_hidden[stops.parents]
    visible_ways[goes_under] = ways[goes_under] @ FIRST_QUARTER.T
    visible_ways[comes_out] = ways[comes_out] @ LAST_QUARTER.T
    return Track(_as_maze(stops, ways, maze.route), ways, stops.cells, is_hidden, visible_ways)


def _through_the_doors(stops: Stops, mesh: Mesh) -> Points:
    """Return the ways, with each bent as far as it must be to pass near the middle of its door."""
    ways = stops.ways()
    later = stops.after_the_start()
    doors = middles(mesh.curves[mesh.edges_between(later, stops.parents[later])])
    to_doors = doors - middles(ways[later])
    bends = unit(to_doors) * (np.abs(to_doors) - DOOR_SLACK).clip(min=0)
    # A cubic's middle moves by 3/4 of what its two control points do.
    ways[later, 1:3] += 4 / 3 * bends[:, np.newaxis]
    return ways


def _as_maze(stops: Stops, ways: Points, real_route: Route) -> Maze:
    """Return the tree of stops as a maze, so that it can be solved and walked like any other."""
    later = stops.after_the_start()
    # A mesh numbers first the directions that lead from its first row of sides to its second. So
    # with the parents in the second row, each stop's direction 0 leads back towards the start.
    sides = np.array([later, stops.parents[later]])
    mesh = Mesh(inside=stops.parents >= 0, centres=ways[:, -1], curves=ways[later], sides=sides)
    passages = np.arange(len(later))
    start, goal = real_route.cells[[0, -1]].tolist()
    solution = solve(mesh, mesh.arms(passages), start, goal).path
    return Maze(Route.plain(mesh, solution, doors=(None, None)), passages)

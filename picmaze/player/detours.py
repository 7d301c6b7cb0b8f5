"""Lead the ball round the walls, where the direct way between two cells would not do.

A picture in the walls may leave a face, or the front of a house, as one large cell. The direct way
across it can meet an eye or a window, or miss the gap that it should go through. Such a way is
found afresh, as the cheapest path over a fine grid of points, on which a step near a wall is dear.
New stops are set along that path, about as far apart as the cells' own.

Points are complex numbers, x + yj, and lengths are cells.
"""

from math import ceil

import numpy as np
from skimage.graph import MCP_Geometric

from picmaze.model.arrays import Floats, Ints
from picmaze.model.clearance import Obstacle, clearance
from picmaze.model.curves import STEPS_PER_CURVE, Points, middles, points_on
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.player.stops import Stops

#: Cells. A way that is longer than this, or comes nearer than that to a wall, gets a detour.
LONGEST_WAY = 2.2
LEAST_CLEARANCE = 0.17
#: A way is measured at this many steps along it.
STEPS_ALONG_A_WAY = 12
#: Cells. The most distance between the points that stand for a wall. No path can slip between.
WALL_SPACING = 0.15
#: Cells. The distance between the grid's points, and how far it reaches beyond the cells in hand.
GRID_SPACING = 0.1
GRID_MARGIN = 0.5
#: Cells. A step gets dearer as its clearance falls from the first of these to the second.
AMPLE_CLEARANCE = 0.7
NO_CLEARANCE = 0.01
#: The distance between new stops, in steps on the grid.
STEPS_BETWEEN_STOPS = 6
#: Cells. Detours share their stops until they are this far apart, so that a fork can be seen.
LEAST_FORK = 0.4


def with_detours(stops: Stops, maze: Maze) -> Stops:
    """Return the stops of the maze's cells, with more wherever a way needs them."""
    walls = _walls_of(maze)
    stops = _within_their_cells(stops, maze.mesh)
    troubled = _with_poor_ways(stops, walls)
    if not len(troubled):
        return stops
    pairs = np.column_stack([troubled, stops.parents[troubled]])
    # Each detour is traced from the larger of its two cells, so those across one cell can merge.
    is_first_larger = np.greater(*_perimeters(maze.mesh)[pairs.T])
    larger = np.where(is_first_larger, pairs[:, 0], pairs[:, 1])
    smaller = np.where(is_first_larger, pairs[:, 1], pairs[:, 0])

    network = _Network(stops, without_ways_to=troubled)
    sources = np.unique(larger).tolist()
    targets = [smaller[larger == source] for source in sources]
    grids = [
        _grid_over(maze.mesh, np.append(own_targets, source))
        for source, own_targets in zip(sources, targets, strict=True)
    ]
    for source, own_targets, grid, costs in zip(
        sources, targets, grids, _costs(grids, walls), strict=True
    ):
        paths = _cheapest_paths(grid, costs, stops.points[source], stops.points[own_targets])
        for target, path in zip(own_targets.tolist(), paths, strict=True):
            network.add_detour(source, path, target)
    return network.as_stops(start=int(maze.route.cells[0]))


def _walls_of(maze: Maze) -> Obstacle:
    """Return points along the middle of every line that is drawn."""
    points = []
    for curves in maze.lines():
        longest = np.abs(curves[:, -1] - curves[:, 0]).max()
        points.append(points_on(curves, ceil(longest / WALL_SPACING) + 1).ravel())
    return Obstacle(np.concatenate(points))


def _within_their_cells(stops: Stops, mesh: Mesh) -> Stops:
    """Move each stop that lies outside its cell to the door by which that is entered.

    A smoothed wall can cut off the part of a cell that has its centre. A point is within a cell if
    the border winds round it, so that the angles which it sees add up to a whole turn.
    """
    borders = points_on(mesh.curves, STEPS_PER_CURVE)
    angles = np.zeros(len(stops.points) + 1)  # the extra place is for -1, the outside
    for cells, sign in zip(mesh.sides, (-1, 1), strict=True):
        sightlines = borders - stops.points[cells, np.newaxis]
        turns = np.angle(sightlines[:, 1:] * sightlines[:, :-1].conj())
        np.add.at(angles, cells, sign * turns.sum(axis=1))
    later = stops.after_the_start()
    # The sum is a whole turn or else 0, so half a turn tells them apart.
    strays = later[angles[later] < np.pi]
    points = stops.points.copy()
    points[strays] = middles(mesh.curves[mesh.edges_between(strays, stops.parents[strays])])
    return stops._replace(points=points)


def _with_poor_ways(stops: Stops, walls: Obstacle) -> Ints:
    """Return the stops whose ways are too long, or come too near a wall."""
    later = stops.after_the_start()
    ways = stops.ways()[later]
    is_long = np.abs(ways[:, -1] - ways[:, 0]) > LONGEST_WAY
    clearances = clearance(points_on(ways, STEPS_ALONG_A_WAY), [walls])
    is_tight = clearances.min(axis=1) < LEAST_CLEARANCE
    return np.asarray(later[is_long | is_tight])


def _perimeters(mesh: Mesh) -> Floats:
    """Return the length of each cell's border."""
    lengths = np.abs(mesh.curves[:, -1] - mesh.curves[:, 0])
    # The extra place at the end is for -1, which stands for the outside.
    perimeters = np.zeros(mesh.inside.size + 1)
    for cells in mesh.sides:
        np.add.at(perimeters, cells, lengths)
    return perimeters[:-1]


def _grid_over(mesh: Mesh, cells: Ints) -> Points:
    """Return rows and columns of points that cover these cells."""
    border = mesh.curves[np.isin(mesh.sides, cells).any(axis=0)]
    x = np.arange(border.real.min() - GRID_MARGIN, border.real.max() + GRID_MARGIN, GRID_SPACING)
    y = np.arange(border.imag.min() - GRID_MARGIN, border.imag.max() + GRID_MARGIN, GRID_SPACING)
    return np.asarray(x + 1j * y[:, np.newaxis])


def _costs(grids: list[Points], walls: Obstacle) -> list[Floats]:
    """Return the cost of a step at each point of each grid. To measure all at once is quicker."""
    clearances = clearance(np.concatenate([grid.ravel() for grid in grids]), [walls])
    # A step at half the clearance costs 8 times as much, so a path keeps to the middle.
    costs = clearances.clip(NO_CLEARANCE, AMPLE_CLEARANCE) ** -3
    ends = np.cumsum([grid.size for grid in grids])
    parts = np.split(costs, ends[:-1])
    return [part.reshape(grid.shape) for part, grid in zip(parts, grids, strict=True)]


def _cheapest_paths(grid: Points, costs: Floats, source: complex, targets: Points) -> list[Points]:
    """Return the points of the grid that lead from the source to each target."""

    def row_and_column(point: complex) -> tuple[int, int]:
        steps = (point - grid[0, 0]) / GRID_SPACING
        return round(steps.imag), round(steps.real)

    search = MCP_Geometric(costs)
    ends = [row_and_column(target) for target in targets]
    search.find_costs([row_and_column(source)], ends)
    return [grid[tuple(np.transpose(search.traceback(end)))] for end in ends]


class _Network:
    """Stops and the ways between them, while detours are being added."""

    def __init__(self, stops: Stops, without_ways_to: Ints) -> None:
        self._points: list[complex] = stops.points.tolist()
        self._cells: list[int] = stops.cells.tolist()
        self._neighbors: list[list[int]] = [[] for _ in self._points]
        #: For a stop on a detour, the new stops that come next.
        self._onward: dict[int, list[int]] = {}
        for stop in np.setdiff1d(stops.after_the_start(), without_ways_to).tolist():
            self._join(stop, int(stops.parents[stop]))

    def add_detour(self, source: int, path: Points, target: int) -> None:
        """Join two stops by new ones along a path. None is set just short of its end."""
        stop = source
        short_of_the_end = -STEPS_BETWEEN_STOPS // 2
        for point in path[STEPS_BETWEEN_STOPS:short_of_the_end:STEPS_BETWEEN_STOPS].tolist():
            stop = self._next_stop(stop, point)
        self._join(stop, target)

    def _next_stop(self, stop: int, point: complex) -> int:
        """Return the stop at this point: one that another detour has set near it, or a new one."""
        onward = self._onward.setdefault(stop, [])
        for other in onward:
            if abs(self._points[other] - point) < LEAST_FORK:
                return other
        new = len(self._points)
        self._points.append(point)
        self._cells.append(self._cells[stop])
        self._neighbors.append([])
        self._join(stop, new)
        onward.append(new)
        return new

    def _join(self, one: int, other: int) -> None:
        self._neighbors[one].append(other)
        self._neighbors[other].append(one)

    def as_stops(self, start: int) -> Stops:
        """Return the tree, with each stop's parent found by a search from the start."""
        parents = np.full(len(self._points), -1)
        parents[start] = start
        reached = [start]
        for stop in reached:
            for neighbor in self._neighbors[stop]:
                if parents[neighbor] < 0:
                    parents[neighbor] = stop
                    reached.append(neighbor)
        return Stops(np.array(self._points), parents, np.array(self._cells))

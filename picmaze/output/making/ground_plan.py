"""A maze's ground plan: what a picture of it shows, as lines and areas that can be measured.

A picture only has to look right. A machine needs to know just where wall ends and floor begins, so
the plan takes the same `View` that pictures are drawn from, and turns its curves into polylines
and its strokes into shapely's areas. Lengths are millimetres, and y runs down.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import shapely

from picmaze.colors import is_dark
from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, middles, outlines, pairs, points_on
from picmaze.model.grids.letter_roads import LetterRoads
from picmaze.model.grids.roads import Roads
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.paper import MM
from picmaze.output.making.shapes import (
    ARC_STEPS,
    TOLERANCE,
    Area,
    area_of,
    enclosed,
    lines_of,
    points_of,
)
from picmaze.output.making.strokes import joined
from picmaze.scene.marks import DISC
from picmaze.scene.shapes import Polygon
from picmaze.scene.view import STONE_WIDTH, WALL_WIDTHS, View

#: About how far a bent wall bulges from its chord, in cells. It sets how finely curves are cut up.
SAG = 0.15
#: The thinnest line, in mm. A view that has none is for a screen, and rounds its walls to pixels.
HAIRLINE = 0.001
#: A stone is small, so every third point of a disc is enough.
STONE_OUTLINE = np.append(DISC[::3], DISC[0])

#: Sets the letters of a `--trail` in the cells of a view, as on a page.
LetterSetter = Callable[[View], Sequence[Polygon]]


class Strokes(NamedTuple):
    """The centre lines of walls that are all drawn with one pen."""

    lines: list[Points]
    width: float
    is_round: bool

    def area(self, width: float) -> Area:
        """What a pen so wide would cover."""
        return shapely.buffer(
            lines_of(self.lines).simplify(TOLERANCE, preserve_topology=False),
            width / 2,
            quad_segs=ARC_STEPS,
            cap_style="round" if self.is_round else "square",
            join_style="round" if self.is_round else "mitre",
        )


class _DrawnWalls(NamedTuple):
    """The two ways in which a view draws walls."""

    stroked: list[Strokes]
    filled: Area


@dataclass(frozen=True, eq=False)
class GroundPlan:
    maze: Maze
    look: Look
    set_letters: LetterSetter
    #: The width of a cell.
    pitch: float
    #: The maze's top left corner.
    corner: complex = 0
    #: The room outside it for the arrow and the star.
    margin: float = 0

    @cached_property
    def _view(self) -> View:
        """In black on white, so that whatever is dark is wall; and with no shadows."""
        style = self.look.style or "lines"
        flat_style = "lines" if style == "relief" else style
        look = Look(flat_style, "print", self.look.wall_width or WALL_WIDTHS[style])
        corner = self.corner.real, self.corner.imag
        just_the_maze = replace(self.maze, scenery=None, letters=())
        return View(just_the_maze, look, (0, 0), corner, self.pitch, self.margin, HAIRLINE)

    def place(self, points: Points) -> Points:
        """From cells to millimetres."""
        return np.asarray(self.corner + self.pitch * points.astype(complex))

    def _flattened(self, curves: Points) -> Points:
        """A polyline for each curve. With n pieces, it strays by the curve's sag over n squared."""
        is_straight = curves.shape[1] == 2
        steps = 1 if is_straight else ceil(sqrt(SAG * self.pitch / TOLERANCE))
        return points_on(curves.astype(complex), steps)

    # The walls

    @cached_property
    def _drawn_walls(self) -> _DrawnWalls:
        lines_by_pen = defaultdict[tuple[float, bool], list[Points]](list)
        fills = []
        for layer in self._view.finished_walls:
            for paths in layer.paths():
                lines = layer.origin + layer.pitch * layer.spin * self._flattened(paths.curves)
                # Curves that have `firsts` are loops to fill. The others are lines.
                if paths.firsts is None:
                    lines_by_pen[layer.width, paths.cap == "round"].extend(lines)
                elif is_dark(paths.color):
                    fills.append(enclosed(_rings(lines, paths.firsts)))
        stroked = [Strokes(joined(lines), *pen) for pen, lines in lines_by_pen.items() if lines]
        return _DrawnWalls(stroked, shapely.union_all(fills))

    @property
    def fill(self) -> Area:
        """The walls that are filled outlines, as in an engraving."""
        return self._drawn_walls.filled

    @cached_property
    def strokes(self) -> list[Strokes]:
        """The walls that are lines.

        A filled wall may taper to nothing, so its centre line is here too, with a width of 0.
        A machine then draws that at its least width, and the wall has no gap.
        """
        if self.fill.is_empty:
            return self._drawn_walls.stroked
        curves = self.maze.walls.finished
        is_filled = shapely.contains_xy(self.fill, pairs(self.place(middles(curves))))
        centre_lines = joined(list(self.place(self._flattened(curves[is_filled]))))
        return [*self._drawn_walls.stroked, Strokes(centre_lines, width=0, is_round=True)]

    def walls(self, thinnest: float) -> Area:
        """Return the area of all the walls, of which none is thinner than `thinnest`.

        Every line gains as much as the finest needs, so that a picture's lines stay bolder.
        """
        if self._channels:
            return self._ground_round(self._channels, thinnest)
        finest = min((each.width for each in self._drawn_walls.stroked), default=thinnest)
        gain = max(0, thinnest - finest)
        areas = [each.area(max(each.width + gain, thinnest)) for each in self.strokes]
        return shapely.union_all([self.fill, *areas]).simplify(TOLERANCE)

    @property
    def _channels(self) -> Roads | None:
        """The maze's roads, if they have ground between them. Those of a name have walls."""
        mesh = self.maze.mesh
        return mesh if isinstance(mesh, Roads) and not isinstance(mesh, LetterRoads) else None

    def _ground_round(self, roads: Roads, thinnest: float) -> Area:
        """Roads are channels in one solid wall, which fills the rest of the maze's rectangle."""
        lines = self.place(self._flattened(roads.middle_lines[roads.passages]))
        width = self.pitch - thinnest  # which leaves a wall between the nearest two roads
        channels = Strokes(list(lines), width, is_round=True).area(width)
        far_corner = self.corner + self.pitch * roads.size
        rectangle = shapely.box(
            self.corner.real, self.corner.imag, far_corner.real, far_corner.imag
        )
        return rectangle.difference(channels).simplify(TOLERANCE)

    def shut(self, walls: Area, thinnest: float) -> Area:
        """These walls, with a bar across each door.

        A rounded corner stops short of its post, so the bar goes on to the nearest bit of wall.
        """
        if self._channels:  # a channel has round ends, and no doors
            return walls
        doors = self.place(self._flattened(self.maze.mesh.curves[self.maze.route.door_edges]))
        posts = shapely.points(pairs(doors[:, [0, -1]].ravel()))
        # Each shortest line has two points, of which the first is on the walls.
        on_walls = points_of(shapely.shortest_line(walls, posts))[::2]
        jambs = on_walls.reshape(-1, 2)
        bars = np.c_[jambs[:, 0], doors, jambs[:, 1]]
        width = max(self._view.wall_width, thinnest)
        is_round = all(each.is_round for each in self.strokes)
        return walls.union(Strokes(list(bars), width, is_round).area(width))

    # What lies on the floor

    def marks(self) -> Area:
        """The arrow and the star."""
        return area_of(self._view.puzzle().polygons)

    def stones(self) -> list[Points]:
        """A small ring for each. They are sorted, as their own order would tell the solution."""
        radius = STONE_WIDTH * (self.pitch - self._view.wall_width) / 2
        centres = self.place(self.maze.mesh.centres[np.sort(self.maze.stones)])
        return list(centres[:, None] + radius * STONE_OUTLINE)

    def letters(self, thinnest: float) -> Area:
        """A trail's letters, between walls that are at least so thick."""
        # Letters are set as on a page, in points. The view's walls are never thinner than its
        # hairline.
        in_points = replace(
            self._view,
            corner=(MM * self.corner.real, MM * self.corner.imag),
            pitch=MM * self.pitch,
            hairline=MM * thinnest,
        )
        return area_of(self.set_letters(in_points), 1 / MM)

    def answer(self) -> list[Points]:
        r"""A line for each run of coloured cells. In each, it bends from one gap to the next.

        +-------+
        o--.    |      o  the middle of a gap
        |   `.  |      The cell's centre is both control points of the bend.
        +----o--+
        """
        route = self.maze.route
        mesh = self.maze.mesh
        centres = mesh.centres[route.cells]
        between_cells = middles(mesh.curves[mesh.edges_along(route.cells)])
        gaps = np.r_[centres[0], between_cells, centres[-1]]
        # The line starts and ends in the middle of a door, where there is one.
        ends_with_doors = [end for end, side in zip((0, -1), route.doors, strict=True) if side]
        gaps[ends_with_doors] = middles(mesh.curves[route.door_edges])
        bends = self.place(self._flattened(np.c_[gaps[:-1], centres, centres, gaps[1:]]))

        # It skips stepping stones, and the `hidden` cells that lie under a bridge.
        is_drawn = (route.colored().ravel() & ~mesh.hidden)[route.cells]
        # A row for each run of drawn cells: its first, and the one after its last.
        runs = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False)).reshape(-1, 2)
        lines = lines_of([bends[first:stop].ravel() for first, stop in runs])
        return [points_of(line.simplify(TOLERANCE)) for line in shapely.get_parts(lines)]

    def answer_floor(self) -> Area:
        """The coloured cells."""
        mesh = self.maze.mesh
        if isinstance(mesh, Roads):  # its cells are stretches of road, with no edges at their sides
            return Strokes(self.answer(), self.pitch, is_round=True).area(self.pitch)
        rim, firsts = outlines(mesh.curves, mesh.sides, self.maze.route.colored().ravel())
        return enclosed(_rings(self.place(self._flattened(rim)), firsts))

    def centre_lines(self, clear_of_walls: Callable[[Points], Points]) -> list[Points]:
        """From each cell's centre to the middle of each of its ways out, for a router's bit."""
        mesh = self.maze.mesh
        passages = self.maze.passages
        doors = self.maze.route.door_edges
        inner_gaps = clear_of_walls(self.place(middles(mesh.curves[passages])))
        outer_gaps = self.place(middles(mesh.curves[doors]))
        # Each gap twice: for the cell on its left, and for the one on its right.
        gaps = np.tile(np.append(inner_gaps, outer_gaps), 2)
        cells = mesh.sides[:, np.append(passages, doors).astype(int)].ravel()
        is_inside = np.append(mesh.inside, False)[cells]  # cell -1 is the outside
        centres = clear_of_walls(self.place(mesh.centres[cells[is_inside]]))
        return joined(list(np.c_[centres, gaps[is_inside]]))

    def ends(self) -> Points:
        """The centres of the start and the goal."""
        return self.place(self.maze.mesh.centres[self.maze.route.cells[[0, -1]]])

    def waypoints(self) -> Points:
        """The centres that a ball must reach: all but those at the tips of dead ends."""
        ways_out = np.bitwise_count(self.maze.arms)
        is_wanted = (ways_out > 1) | self.maze.route.mask
        return self.place(self.maze.mesh.centres[is_wanted.ravel()])


def _rings(lines: Points, firsts: Ints) -> list[Points]:
    """Join rows of points, each of which ends where the next begins. `firsts` start the rings."""
    return [run[:, :-1].ravel() for run in np.split(lines, firsts[1:]) if len(run)]

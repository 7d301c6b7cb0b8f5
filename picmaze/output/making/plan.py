"""A maze's ground plan: its scene as lines and areas, in millimetres, with y downwards."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import shapely

from picmaze.colors import is_dark
from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, middles, outlines, pairs, points_on
from picmaze.model.maze import Maze
from picmaze.model.mesh import FOREVER
from picmaze.options.look import Look
from picmaze.output.making.shapes import (
    ARC_STEPS,
    TOLERANCE,
    Area,
    enclosed,
    lines_of,
    points_of,
)
from picmaze.output.making.strokes import joined
from picmaze.scene.marks import DISC
from picmaze.scene.view import STONE_WIDTH, WALL_WIDTHS, View

SAG = 0.15  # cells: about how far a bent wall bulges from its chord
HAIRLINE = 0.001  # mm; it keeps a view from rounding its walls to pixels


class Strokes(NamedTuple):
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


@dataclass(frozen=True, eq=False)
class Plan:
    maze: Maze
    look: Look
    #: The width of a cell, the maze's top left corner, and the room for the doors' marks.
    pitch: float
    corner: complex = 0
    margin: float = 0

    @cached_property
    def _view(self) -> View:
        """In black on white, where what is pale is ground and not wall; and with no shadows."""
        style = self.look.style or "lines"
        flat = "lines" if style == "relief" else style
        look = Look(flat, "print", self.look.wall_width or WALL_WIDTHS[style])
        corner = self.corner.real, self.corner.imag
        return View(self.maze, look, (0, 0), corner, self.pitch, self.margin, HAIRLINE)

    def place(self, points: Points) -> Points:
        return np.asarray(self.corner + self.pitch * points.astype(complex))

    def _flattened(self, curves: Points) -> Points:
        steps = 1 if curves.shape[1] == 2 else ceil(sqrt(SAG * self.pitch / TOLERANCE))
        return points_on(curves.astype(complex), steps)

    def _rings(self, rows: Points, firsts: Ints) -> list[Points]:
        return [run[:, :-1].ravel() for run in np.split(rows, firsts[1:]) if len(run)]

    @cached_property
    def _walls(self) -> tuple[list[Strokes], Area]:
        lines, fills = defaultdict[tuple[float, bool], list[Points]](list), []
        for layer in self._view.finished_walls:
            for paths in layer.paths():
                rows = layer.origin + layer.pitch * layer.spin * self._flattened(paths.curves)
                if paths.firsts is None:
                    lines[layer.width, paths.cap == "round"].extend(rows)
                elif is_dark(paths.color):
                    fills.append(enclosed(self._rings(rows, paths.firsts)))
        strokes = [Strokes(joined(each), *pen) for pen, each in lines.items() if each]
        return strokes, shapely.union_all(fills)

    @property
    def fill(self) -> Area:
        """The walls that are filled outlines."""
        return self._walls[1]

    @cached_property
    def strokes(self) -> list[Strokes]:
        """The walls that are lines. A filled wall has one of no width, so it is never too thin."""
        if self.fill.is_empty:
            return self._walls[0]
        curves, _, until, _ = self.maze.walls
        curves = curves[until == FOREVER]
        is_filled = shapely.contains_xy(self.fill, pairs(self.place(middles(curves))))
        spines = joined(list(self.place(self._flattened(curves[is_filled]))))
        return [*self._walls[0], Strokes(spines, 0, True)]

    def walls(self, thinnest: float) -> Area:
        """Every line gains as much as the finest needs, so that a picture's stay bolder."""
        gain = max(0, thinnest - min((each.width for each in self._walls[0]), default=thinnest))
        areas = [each.area(max(each.width + gain, thinnest)) for each in self.strokes]
        return shapely.union_all([self.fill, *areas]).simplify(TOLERANCE)

    def shut(self, walls: Area, thinnest: float) -> Area:
        """These walls, with one across each door. It reaches on to a corner that was rounded."""
        doors = self.place(self._flattened(self.maze.mesh.curves[self.maze.route.door_edges]))
        posts = shapely.points(pairs(doors[:, [0, -1]].ravel()))
        jambs = points_of(shapely.shortest_line(walls, posts))[::2].reshape(-1, 2)
        bars = np.c_[jambs[:, 0], doors, jambs[:, 1]]
        width = max(self._view.wall_width, thinnest)
        is_round = all(each.is_round for each in self.strokes)
        return walls.union(Strokes(list(bars), width, is_round).area(width))

    def marks(self) -> Area:
        """The arrow and the star."""
        marks = self._view.puzzle().polygons
        return shapely.union_all([enclosed([mark.points @ np.array([1, 1j])]) for mark in marks])

    def stones(self) -> list[Points]:
        radius = STONE_WIDTH * (self.pitch - self._view.wall_width) / 2
        centres = self.place(self.maze.mesh.centres[np.sort(self.maze.stones)])
        return list(centres[:, None] + radius * np.append(DISC[::3], DISC[0]))

    def answer(self) -> list[Points]:
        """A line for each run of coloured cells. It bends round each centre, from gap to gap."""
        route, mesh = self.maze.route, self.maze.mesh
        centres = mesh.centres[route.cells]
        gaps = np.r_[centres[0], middles(mesh.curves[mesh.edges_along(route.cells)]), centres[-1]]
        doors = [end for end, side in zip((0, -1), route.doors, strict=True) if side]
        gaps[doors] = middles(mesh.curves[route.door_edges])
        bends = self.place(self._flattened(np.c_[gaps[:-1], centres, centres, gaps[1:]]))
        is_drawn = (route.colored().ravel() & ~mesh.hidden)[route.cells]
        runs = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False)).reshape(-1, 2)
        lines = lines_of([bends[first:last].ravel() for first, last in runs])
        return [points_of(line.simplify(TOLERANCE)) for line in shapely.get_parts(lines)]

    def answer_floor(self) -> Area:
        """The coloured cells."""
        mesh = self.maze.mesh
        rim, firsts = outlines(mesh.curves, mesh.sides, self.maze.route.colored().ravel())
        return enclosed(self._rings(self.place(self._flattened(rim)), firsts))

    def centre_lines(self, moved: Callable[[Points], Points]) -> list[Points]:
        """From each cell's centre to the middle of each of its ways out, once those are `moved`."""
        mesh, passages, doors = self.maze.mesh, self.maze.passages, self.maze.route.door_edges
        cells = mesh.sides[:, np.append(passages, doors).astype(int)].ravel()
        inner, outer = (self.place(middles(mesh.curves[edges])) for edges in (passages, doors))
        mouths, is_inside = (
            np.tile(np.append(moved(inner), outer), 2),
            np.append(mesh.inside, False),
        )
        centres = moved(self.place(mesh.centres[cells[is_inside[cells]]]))
        return joined(list(np.c_[centres, mouths[is_inside[cells]]]))

    def ends(self) -> Points:
        return self.place(self.maze.mesh.centres[self.maze.route.cells[[0, -1]]])

    def waypoints(self) -> Points:
        """The centres of the start, the goal, and every cell but the tips of dead ends."""
        maze = self.maze
        wanted = (np.bitwise_count(maze.arms) > 1) | maze.route.mask
        return self.place(maze.mesh.centres[wanted.ravel()])

"""Two parts on one sheet: a base plate, and the walls that are glued to it."""

from functools import cached_property

import numpy as np
import shapely

from picmaze.errors import PicmazeError
from picmaze.model.curves import pairs
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import Making, bed_of
from picmaze.options.paper import Paper
from picmaze.output.making.clearance import Floor
from picmaze.output.making.plan import Plan
from picmaze.output.making.shapes import (
    TOLERANCE,
    grown,
    rings_of,
    silhouette,
    without_specks,
)
from picmaze.output.making.sizes import (
    BORDER,
    halves,
    laser_room,
    pitch_in,
    thinnest_wall,
    wider_cells,
)
from picmaze.output.making.strokes import ordered
from picmaze.output.vector.linework import Lines, Linework
from picmaze.scene.view import wall_share

LEAST_WALL, LEAST_PASSAGE = 1.0, 1.0  # mm; thinner wood snaps, and a narrower gap burns through
STURDY, THICK_ENOUGH = 0.25, 3.0  # a wall's share of a passage; and the most that it grows to, mm
ROUTER_BIT = 0.9  # of a passage: the centre lines leave room for one so wide
SMOOTHING = 3  # cells: the radius of the hollows in the plate's edge
WIDEST_CELL = 30.0  # mm; the walls of a wider one could reach past the border
MARKS = 0.8  # of the border
HAIRLINE = 0.025  # mm; some drivers engrave a wider line, and do not cut it
#: Laser programs tell layers apart by their colours.
CUT, ENGRAVE, ROUTE, ANSWER = "#ff0000", "#0000ff", "#00ff00", "#ff00ff"


class Cutting:
    def __init__(self, maze: Maze, look: Look, paper: Paper, making: Making) -> None:
        mesh, self._kerf, self.sheet = maze.mesh, making.kerf_width(), bed_of("laser", paper)
        room, least = laser_room(paper, mesh.passage), max(LEAST_PASSAGE, 2 * self._kerf)
        pitch = min(pitch_in(room, maze, paper), WIDEST_CELL)
        half = complex(*halves(paper)[room.turns(mesh.extent)])

        def check(needed: float) -> None:
            if needed > pitch:
                remedy = f"{wider_cells(maze, paper, pitch, needed)} would do"
                raise PicmazeError(f"Cells of {pitch:.1f} mm are too fine to cut", remedy)

        check((least + LEAST_WALL) / mesh.passage)  # before any work is spent on it
        sturdy = float(np.clip(STURDY * pitch * mesh.passage, LEAST_WALL, THICK_ENOUGH))
        thinnest = thinnest_wall(maze, look, pitch, sturdy, LEAST_WALL)
        corner = (half - pitch * complex(*mesh.extent[::-1])) / 2
        self._plan = plan = Plan(maze, look, pitch, corner, MARKS * BORDER)
        self._shift = complex(*self.sheet) - half
        self._walls = without_specks(plan.walls(thinnest), LEAST_WALL)
        wall = max(thinnest, pitch * wall_share(look, mesh))
        hoped = ROUTER_BIT * (pitch * mesh.passage - wall)
        shut = plan.shut(self._walls, thinnest)
        self._floor = Floor(shut, plan.waypoints(), pitch, max(hoped, ROUTER_BIT * least))
        check(pitch * (ROUTER_BIT * least / self._floor.narrowest))
        swollen = self._floor.outline.buffer(max(0, BORDER - wall / 2) + SMOOTHING * pitch)
        self._plate = silhouette(swollen.buffer(-SMOOTHING * pitch))

    def linework(self, solved: bool) -> Linework:
        """Engraving comes first, since a part shifts once it is cut free."""
        answer = [Lines("answer", ANSWER, ordered(self._plan.answer()))] if solved else []
        return Linework(self.sheet, HAIRLINE, [*self._engraved, *answer, *self._cut])

    @cached_property
    def _engraved(self) -> list[Lines]:
        plan = self._plan
        marks = rings_of(plan.marks().intersection(self._plate)) + plan.stones()
        return [
            Lines("engrave", ENGRAVE, ordered(rings_of(self._walls) + marks)),
            Lines("centre-lines", ROUTE, ordered(plan.centre_lines(self._floor.clear_of_walls))),
        ]

    @cached_property
    def _cut(self) -> list[Lines]:
        """The beam runs half a kerf outside each part. Holes are cut before what is round them."""
        layers = []
        for name, part, shift in ("walls", self._walls, self._shift), ("base", self._plate, 0):
            rings = rings_of(grown(part, self._kerf / 2).simplify(TOLERANCE / 2))
            rings.sort(key=lambda ring: shapely.Polygon(pairs(ring)).area)
            layers.append(Lines(f"cut-{name}", CUT, [ring + shift for ring in rings]))
        return layers

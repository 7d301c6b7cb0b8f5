"""A laser cut: two parts on one sheet, to be glued one on the other. Lengths are millimetres.

+-------------------+-------------------+
|  .-------------.  |                   |
| (  _ ________   ) |     _ ________    |     Left: the base plate, engraved with the marks
| ( | |  ___   |  ) |    | |  ___   |   |     and with where the walls go.
| ( |____|___ _|  ) |    |____|___ _|   |
|  `-------------'  |                   |     Right: the walls, cut out.
+-------------------+-------------------+
"""

from functools import cached_property

import numpy as np
import shapely

from picmaze.errors import PicmazeError
from picmaze.model.curves import Points, pairs
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import Making, bed_of
from picmaze.options.paper import Paper
from picmaze.output.making.clearance import WalledFloor
from picmaze.output.making.ground_plan import GroundPlan, LetterSetter
from picmaze.output.making.shapes import (
    TOLERANCE,
    Area,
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
from picmaze.output.vector.toolpaths import BLUE, DARK_RED, GREEN, RED, ToolLayer, Toolpaths
from picmaze.scene.view import wall_share

#: Thinner wood snaps.
LEAST_WALL = 1.0
#: A narrower gap burns through.
LEAST_PASSAGE = 1.0
#: Walls are thickened to this share of a passage, so that they can be handled,
STURDY_SHARE = 0.25
#: but to no more than this.
THICK_ENOUGH = 3.0
#: The centre lines leave room for a router's bit that is this share of a passage.
ROUTER_BIT = 0.9
#: The plate's edge has no hollow tighter than this radius, in cells.
SMOOTHING = 3
#: The walls of a wider cell could reach past the border.
WIDEST_CELL = 30.0
#: The share of the border that the arrow and the star may take.
MARKS_SHARE = 0.8
#: Some drivers engrave a wider line, and do not cut it.
HAIRLINE = 0.025


class Cutting:
    """A maze laid out on a laser's sheet. The *kerf* is the width that the beam burns away."""

    def __init__(
        self, maze: Maze, look: Look, paper: Paper, making: Making, set_letters: LetterSetter
    ) -> None:
        """Refuses a maze whose cells would be too fine."""
        self._making = making
        self._sheet = bed_of("laser", paper)
        mesh = maze.mesh
        room = laser_room(paper, mesh.passage)
        pitch = min(pitch_in(room, maze, paper), WIDEST_CELL)
        least_passage = max(LEAST_PASSAGE, 2 * making.kerf_width())

        def require_pitch(needed: float) -> None:
            if needed > pitch:
                remedy = f"{wider_cells(maze, paper, pitch, needed)} would do"
                raise PicmazeError(f"Cells of {pitch:.1f} mm are too fine to cut", remedy)

        # First by what the grid promises, before any work is spent on it.
        require_pitch((least_passage + LEAST_WALL) / mesh.passage)

        usual_half, other_half = halves(paper)
        # The size of one part's half of the sheet, which is split the way that suits the maze.
        half = complex(*(other_half if room.turns(mesh.extent) else usual_half))
        height, width = mesh.extent
        corner = (half - pitch * complex(width, height)) / 2
        self._plan = GroundPlan(maze, look, set_letters, pitch, corner, MARKS_SHARE * BORDER)
        #: From the plate's half of the sheet to the walls' half.
        self._shift = complex(*self._sheet) - half

        sturdy = float(np.clip(STURDY_SHARE * pitch * mesh.passage, LEAST_WALL, THICK_ENOUGH))
        thinnest = thinnest_wall(maze, look, pitch, sturdy, LEAST_WALL)
        self._walls = without_specks(self._plan.walls(thinnest), LEAST_WALL)
        self._letters = self._plan.letters(thinnest)

        wall = max(thinnest, pitch * wall_share(look, mesh))
        bit = ROUTER_BIT * max(pitch * mesh.passage - wall, least_passage)
        # Only to measure the floor are the doors shut. They stay open in the walls that are cut.
        shut = self._plan.shut(self._walls, thinnest)
        self._floor = WalledFloor(shut, self._plan.waypoints(), pitch, bit)
        # Then by the passages as they really are. The disc that measured them was the router's
        # bit, so the least passage is scaled down to match.
        require_pitch(pitch * (ROUTER_BIT * least_passage / self._floor.narrowest))

        self._plate = _plate_round(self._floor.outline, max(0, BORDER - wall / 2), pitch)

    def toolpaths(self, solved: bool) -> Toolpaths:
        """Return the whole job. Engraving comes first, since a part shifts once it is cut free.

        Laser programs tell layers apart by their colours. Some offer only red, green and blue, so
        all that is cut is a red, all that is engraved is blue, and a router's centre lines are
        green.
        """
        layers = list(self._engraved)
        if solved:
            layers.append(ToolLayer("answer", BLUE, ordered(self._plan.answer())))
        return Toolpaths(self._sheet, HAIRLINE, layers + self._cut)

    @cached_property
    def _engraved(self) -> list[ToolLayer]:
        marks = self._plan.marks().intersection(self._plate)
        rings = rings_of(self._walls) + rings_of(marks) + self._plan.stones()
        rings += rings_of(self._letters.simplify(TOLERANCE))
        layers = [ToolLayer("engrave", BLUE, ordered(rings))]
        if self._making.center_lines:
            lines = self._plan.centre_lines(self._floor.clear_of_walls)
            layers.append(ToolLayer("centre-lines", GREEN, ordered(lines)))
        return layers

    @cached_property
    def _cut(self) -> list[ToolLayer]:
        """The layers to cut. What lies within a part is cut first, while that part holds still."""
        inner, outer = _inner_and_outer(self._beam_round(self._walls))
        layers = [
            ToolLayer("cut-holes", DARK_RED, [ring + self._shift for ring in inner]),
            ToolLayer("cut-walls", RED, [ring + self._shift for ring in outer]),
            ToolLayer("cut-base", RED, self._beam_round(self._plate)),
        ]
        return [layer for layer in layers if layer.strokes]

    def _beam_round(self, part: Area) -> list[Points]:
        """Return the beam's rings, half a kerf outside a part. The smallest comes first."""
        with_kerf = grown(part, self._making.kerf_width() / 2)
        rings = rings_of(with_kerf.simplify(TOLERANCE / 2))
        return sorted(rings, key=lambda ring: shapely.Polygon(pairs(ring)).area)


def _plate_round(outline: Area, border: float, pitch: float) -> Area:
    """Return the base plate: the maze's outline, with a border.

    Growing it too far and shrinking it back (a closing) smooths away the steps of the cells.
    """
    swollen = outline.buffer(border + SMOOTHING * pitch)
    return silhouette(swollen.buffer(-SMOOTHING * pitch))


def _inner_and_outer(rings: list[Points]) -> tuple[list[Points], list[Points]]:
    """The rings that lie within another, and the rest. None of them cross."""
    areas = [shapely.Polygon(pairs(ring)) for ring in rings]
    _, within = shapely.STRtree(areas).query(areas, "contains_properly")
    inner_places = set(within.tolist())
    inner = [ring for at, ring in enumerate(rings) if at in inner_places]
    outer = [ring for at, ring in enumerate(rings) if at not in inner_places]
    return inner, outer

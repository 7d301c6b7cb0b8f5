r"""A marble maze: a block, with its passages and two dips sunk straight down into it.

 _        _        _
| | ball | |      | |      Nothing overhangs, so it prints with no supports. The walls are
| |______| |_    _| |      just higher than the ball, so a clear lid can lie on them.
|            |__|   |
|______________dip__|
"""

from math import inf

import numpy as np
from manifold3d import Manifold

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import BALLS, Making, cell_of
from picmaze.options.paper import Paper
from picmaze.output.making.clearance import Floor
from picmaze.output.making.plan import Plan
from picmaze.output.making.shapes import (
    Area,
    enclosed,
    grown,
    rings_of,
    section_of,
    without_specks,
)
from picmaze.output.making.sizes import (
    NOZZLE,
    ROUNDING,
    Ball,
    marble_room,
    pitch_in,
    thinnest_wall,
    wider_cells,
)
from picmaze.output.solid.parts import Part
from picmaze.scene.marks import DISC, STAR
from picmaze.scene.view import wall_share

FLOOR, DIP, INLAY, HEADROOM = 2.0, 0.8, 1.2, 0.5  # mm
START_DIP, GOAL_DIP = 0.3, 0.44  # their radii, in balls
FORGIVEN = 0.15  # mm of a ball's play, for the error in measuring a passage
SEAM = 0.03  # mm; the inlay keeps this far from the walls, so that no two faces coincide


class MarbleMaze:
    def __init__(self, plan: Plan, ball: Ball) -> None:
        thinnest = thinnest_wall(plan.maze, plan.look, plan.pitch, ball.wall, NOZZLE)
        walls = without_specks(plan.shut(plan.walls(thinnest), thinnest), NOZZLE)
        self._plan, self._ball, needed = plan, ball, ball.passage - FORGIVEN
        self._floor = Floor(walls, plan.waypoints(), plan.pitch, needed)
        #: How much the plan is enlarged, because a passage is narrower than its grid promises.
        self.scale = needed / self._floor.narrowest
        self._height = FLOOR + ball.diameter + HEADROOM

    @property
    def title(self) -> str:
        left, top, right, bottom = (self.scale * side for side in self._floor.outline.bounds)
        size = f"{right - left:.0f} x {bottom - top:.0f} x {self._height:g} mm"
        return f"{size}, for a ball of {self._ball.diameter:g} mm"

    def parts(self, solved: bool) -> list[Part]:
        """If it is solved, the floor under the coloured cells is a part of its own."""
        theme, height = self._plan.look.colors(), self._height
        above, floor = height + 1, self._floor
        (start, goal), size = (
            floor.clear_of_walls(self._plan.ends()),
            self._ball.diameter / self.scale,
        )
        marks = enclosed([start + START_DIP * size * DISC, goal + GOAL_DIP * size * STAR])
        dips = self._prism(marks, FLOOR - DIP, above + 1)
        block = self._prism(floor.outline, 0, height) - dips
        body = block - self._prism(floor.hollows, FLOOR, above)
        if not solved:
            return [_part("maze", theme.wall, body)]
        cells = self._plan.answer_floor().intersection(floor.area)
        cells = without_specks(grown(cells, -SEAM).simplify(SEAM / 3), NOZZLE)
        inlay = self._prism(cells, FLOOR - INLAY, FLOOR) - dips
        body -= self._prism(cells, FLOOR - INLAY, above)
        return [_part("maze", theme.wall, body), _part("solution", theme.path[0], inlay)]

    def _prism(self, area: Area, bottom: float, top: float) -> Manifold:
        """Seen from above, with y upwards, and the maze's corner at the origin."""
        left, _, _, foot = self._floor.outline.bounds
        rings = (self.scale * (ring - complex(left, foot)).conj() for ring in rings_of(area))
        return section_of(rings).extrude(top - bottom).translate((0, 0, bottom))


def marble_maze(maze: Maze, look: Look, paper: Paper, making: Making) -> MarbleMaze:
    """For the first of the balls that suits the bed, or the cell that was chosen.

    If a ball or a cell was chosen, but no bed, it may come out at any size.
    """
    shares, chosen = (maze.mesh.passage, wall_share(look, maze.mesh)), cell_of(paper)
    stretch = 1.0  # the real need over the grid's promise, once that has been measured

    def available(ball: Ball) -> float:
        if not paper.paper and (making.ball or chosen):
            return chosen or inf
        return pitch_in(marble_room(paper, ball, *shares), maze, paper)

    def fits(ball: Ball) -> bool:
        return stretch * ball.pitch(*shares) <= available(ball) + ROUNDING

    for ball in map(Ball, making.balls()):
        if fits(ball):
            pitch = chosen or ball.pitch(*shares)
            made = MarbleMaze(Plan(maze, look, pitch), ball)
            if made.scale * pitch <= available(ball) + ROUNDING:
                return made
            stretch = made.scale * pitch / ball.pitch(*shares)
    smaller = np.arange(BALLS[-1], ball.diameter, 0.5).tolist()
    remedy = "".join([f"`ball={each:g}mm`, " for each in smaller if fits(Ball(each))][-1:])
    remedy += wider_cells(maze, paper, available(ball), stretch * ball.pitch(*shares))
    cause = f"A ball of {ball.diameter:g} mm is too wide for cells of {available(ball):.1f} mm"
    raise PicmazeError(cause, f"{remedy} would do")


def _part(name: str, color: str, solid: Manifold) -> Part:
    mesh = solid.to_mesh()
    return Part(name, color, mesh.vert_properties, mesh.tri_verts)

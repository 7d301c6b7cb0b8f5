r"""A marble maze: a block, with its passages and two dips sunk straight down into it.

 _        _        _
| | ball | |      | |      Nothing overhangs, so it prints with no supports. The walls are
| |______| |_    _| |      just higher than the ball, so a clear lid can lie on them.
|            |__|   |
|______________dip__|      Lengths are millimetres.
"""

import numpy as np
from manifold3d import Manifold

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import BALLS, Making, bed_of, cell_of
from picmaze.options.paper import Paper
from picmaze.output.making.clearance import WalledFloor
from picmaze.output.making.ground_plan import GroundPlan, LetterSetter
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
from picmaze.output.solid.parts import SolidPart
from picmaze.scene.marks import DISC, STAR
from picmaze.scene.view import wall_share

#: The floor's thickness.
FLOOR = 2.0
#: How deep the start, the goal and a trail's letters are sunk into it.
DIP = 0.8
#: How deep the solution's colour goes: further than the dips, so that they have it too.
INLAY = 1.2
#: Between the ball and a lid.
HEADROOM = 0.5
#: The radius of the start's round dip, in diameters of the ball.
START_RADIUS = 0.3
#: The same for the goal's star, whose points need more.
GOAL_RADIUS = 0.44
#: A goal that has a trail's last letter is a round dip that holds it, and not a star.
LETTERED_GOAL_RADIUS = 0.5
#: A passage may measure this much less than the ball wants, as measuring is not exact.
FORGIVEN = 0.15
#: The inlay and the letters keep this far from the walls, so that no two faces coincide.
SEAM = 0.03
#: Balls are suggested in steps of this size.
BALL_STEP = 0.5


class MarbleMaze:
    """A maze's block, built for one ball. Its plan is enlarged by `scale` as it becomes a solid."""

    def __init__(self, plan: GroundPlan, ball: Ball) -> None:
        self._plan = plan
        self._ball = ball
        self._height = FLOOR + ball.diameter + HEADROOM
        self._thinnest = thinnest_wall(plan.maze, plan.look, plan.pitch, ball.wall, NOZZLE)
        # The doors are shut, or the ball would fall out.
        walls = plan.shut(plan.walls(self._thinnest), self._thinnest)
        needed = ball.passage - FORGIVEN
        self._floor = WalledFloor(
            without_specks(walls, NOZZLE), plan.waypoints(), plan.pitch, needed
        )
        #: How much the plan is enlarged, because a passage is narrower than its grid promises.
        self.scale = needed / self._floor.narrowest

    @property
    def size(self) -> tuple[float, float]:
        """Its width and depth on the bed."""
        left, top, right, bottom = (self.scale * side for side in self._floor.outline.bounds)
        return right - left, bottom - top

    @property
    def ball_diameter(self) -> float:
        return self._ball.diameter

    @property
    def title(self) -> str:
        width, depth = self.size
        size = f"{width:.0f} x {depth:.0f} x {self._height:g} mm"
        return f"{size}, for a ball of {self._ball.diameter:g} mm"

    def share_of(self, bed: tuple[float, float]) -> float:
        """How much of the bed it takes, turned whichever way is better. Over 1, it does not fit."""
        return max(side / room for side, room in zip(sorted(self.size), sorted(bed), strict=True))

    def parts(self, solved: bool) -> list[SolidPart]:
        """Return the block. If it is `solved`, the floor of the coloured cells is a second part."""
        theme = self._plan.look.colors()
        above = self._height + 1  # what is taken away starts clear of the top
        # The dips and the passages end at different heights, so that no two faces coincide.
        dips = self._prism(self._dips(), FLOOR - DIP, above + 1)
        block = self._prism(self._floor.outline, 0, self._height) - dips
        body = block - self._prism(self._floor.hollows, FLOOR, above)
        if not solved:
            return [_part("maze", theme.wall, body)]
        cells = self._plan.answer_floor().intersection(self._floor.area)
        cells = without_specks(grown(cells, -SEAM).simplify(SEAM / 3), NOZZLE)
        inlay = self._prism(cells, FLOOR - INLAY, FLOOR) - dips
        body -= self._prism(cells, FLOOR - INLAY, above)
        return [_part("maze", theme.wall, body), _part("solution", theme.path[0], inlay)]

    def _dips(self) -> Area:
        """The start, the goal and any letters, whose grooves are too narrow to catch the ball."""
        start, goal = self._floor.clear_of_walls(self._plan.ends())
        # The plan is yet to be enlarged, so this is the ball's size on the plan.
        ball = self._ball.diameter / self.scale
        maze = self._plan.maze
        if int(maze.route.cells[-1]) in maze.story.letters:
            goal_outline = LETTERED_GOAL_RADIUS * ball * DISC
        else:
            goal_outline = GOAL_RADIUS * ball * STAR
        ends = enclosed([start + START_RADIUS * ball * DISC, goal + goal_outline])
        letters = self._plan.letters(self._thinnest)
        if letters.is_empty:
            return ends
        # A letter that lies in a dip is left standing.
        return ends.symmetric_difference(letters.intersection(grown(self._floor.area, -2 * SEAM)))

    def _prism(self, area: Area, bottom: float, top: float) -> Manifold:
        """An area of the plan as a solid between two heights.

        A solid's y runs up, so the plan is mirrored, and its bottom left corner is the origin.
        """
        left, _, _, foot = self._floor.outline.bounds
        rings = (self.scale * (ring - complex(left, foot)).conj() for ring in rings_of(area))
        return section_of(rings).extrude(top - bottom).translate((0, 0, bottom))


def _part(name: str, color: str, solid: Manifold) -> SolidPart:
    mesh = solid.to_mesh()
    return SolidPart(name, color, mesh.vert_properties, mesh.tri_verts)


def marble_maze_of_any_size(maze: Maze, look: Look, ball: Ball) -> MarbleMaze:
    """Return the block that this ball needs, whatever the bed. It is only to be measured."""
    pitch = ball.pitch(maze.mesh.passage, wall_share(look, maze.mesh))
    return MarbleMaze(GroundPlan(maze, look, lambda _: (), pitch), ball)


def marble_maze(
    maze: Maze, look: Look, paper: Paper, making: Making, set_letters: LetterSetter
) -> MarbleMaze:
    """Return the block for the largest ball with which it fits the bed, and any chosen cell.

    If no ball fits, the error says what would.
    """
    passage = maze.mesh.passage
    wall = wall_share(look, maze.mesh)
    chosen_pitch = cell_of(paper)
    # Building is slow, so a ball is first judged by the passages that the grid promises. The real
    # ones may need cells that are this many times as wide, which is known after one build.
    stretch = 1.0

    def available(ball: Ball) -> float:
        """The width of cell that the user chose, or else the widest that fits the bed."""
        return pitch_in(marble_room(paper, ball, passage, wall), maze, paper)

    def needed(ball: Ball) -> float:
        return stretch * ball.pitch(passage, wall)

    def may_fit(ball: Ball) -> bool:
        return needed(ball) <= available(ball) + ROUNDING

    for ball in map(Ball, making.balls()):
        if not may_fit(ball):
            continue
        pitch = chosen_pitch or ball.pitch(passage, wall)
        made = MarbleMaze(GroundPlan(maze, look, set_letters, pitch), ball)
        excess = made.share_of(bed_of("marble", paper))
        if chosen_pitch:
            excess = max(excess, made.scale)  # a cell that the user chose may not be enlarged
        if excess <= 1 + ROUNDING:
            return made
        # It needed cells `excess` times as wide as there is room for.
        stretch = excess * available(ball) / ball.pitch(passage, wall)

    # No ball fits, and `ball` is now the last and smallest of them.
    remedy = wider_cells(maze, paper, available(ball), needed(ball))
    smaller = np.arange(BALLS[-1], ball.diameter, BALL_STEP).tolist()
    if fitting := [diameter for diameter in smaller if may_fit(Ball(diameter))]:
        remedy = f"`ball={max(fitting):g}mm`, {remedy}"
    cause = f"A ball of {ball.diameter:g} mm is too wide for cells of {available(ball):.1f} mm"
    raise PicmazeError(cause, f"{remedy} would do")

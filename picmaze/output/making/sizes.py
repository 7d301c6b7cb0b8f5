"""How wide each machine needs a maze's cells to be, and the room that it has for them.

Lengths are millimetres, but for those of a `Room`, which are points. A maze's `passage` and `wall`
are shares of its *pitch*, the width of a usual cell:

    ###         ###      ###
    ###         ###      ###
     |<--------->|           the pitch
                 |<------>|  `passage`, between the middles of the two nearest walls
    |-|                      `wall`
"""

from dataclasses import dataclass
from math import ceil, floor

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import Machine, at_least, at_most, bed_of, cell_of
from picmaze.options.maze import MIN_SIDE
from picmaze.options.paper import MM, Paper, Room
from picmaze.scene.view import wall_share

#: The most cells to a side. More would take minutes, and be too fine for any bed.
MOST_CELLS = 300
#: Lengths that differ by less are taken to be equal.
ROUNDING = 1e-6

#: The width of the line that a usual 3D printer lays.
NOZZLE = 0.4
#: The room that a ball needs to roll, since printed walls come out a little thick.
LEAST_PLAY = 0.5

#: How far a laser's base plate reaches past the walls.
BORDER = 7.0
#: What is left of the sheet round each part.
GAP = 3.0
#: A laser's usual passage, which a pencil or a small ball can follow.
LASER_PASSAGE = 5.0
#: The same for a maze with a trail's letters in it.
LETTERED_PASSAGE = 9.0


@dataclass(frozen=True)
class Ball:
    diameter: float

    @property
    def passage(self) -> float:
        """The clear width that it needs."""
        return self.diameter + max(LEAST_PLAY, self.diameter / 10)

    @property
    def wall(self) -> float:
        """The thickness that holds it: a fifth of its own, and at least two printed lines."""
        return max(2 * NOZZLE, self.diameter / 5)

    def pitch(self, passage: float, wall: float) -> float:
        """Return the width of cell that it needs, given a maze's `passage` and `wall`, in cells.

        The walls will be as thick as the ball needs or as the maze's look has them, whichever is
        more.
        """
        with_its_own_walls = (self.passage + self.wall) / passage
        with_the_mazes_walls = self.passage / (passage - wall)
        return max(with_its_own_walls, with_the_mazes_walls)


def halves(paper: Paper) -> list[tuple[float, float]]:
    """A laser's sheet holds two parts, side by side or stacked. The squarer half is first."""
    width, height = bed_of("laser", paper)
    return sorted([(width / 2, height), (width, height / 2)], key=max)


def laser_room(paper: Paper, passage: float, has_trail: bool = False) -> Room:
    """Return the room for a maze on half of the sheet, and the width of passage to aim at."""
    usual_width = LETTERED_PASSAGE if has_trail else LASER_PASSAGE
    # `cell_of` is the width of cell that the user chose, if any.
    pitch = cell_of(paper) or usual_width / passage
    return _room(halves(paper), BORDER + GAP, pitch * passage)


def marble_room(paper: Paper, ball: Ball, passage: float, wall: float) -> Room:
    """Return the room for a maze on the bed, turned either way, and the passage for this ball."""
    width, depth = bed_of("marble", paper)
    pitch = cell_of(paper) or ball.pitch(passage, wall)
    outer_wall = max(ball.wall, wall * pitch)
    return _room([(width, depth), (depth, width)], outer_wall, pitch * passage)


def _room(spaces: list[tuple[float, float]], edge: float, passage_width: float) -> Room:
    sides = tuple((MM * (width - 2 * edge), MM * (height - 2 * edge)) for width, height in spaces)
    return Room(sides, MM * passage_width)


def pitch_in(room: Room, maze: Maze, paper: Paper) -> float:
    """The cell that was chosen, or else the widest that fits."""
    widest = room.cell_of(maze.mesh.extent) / MM
    chosen = cell_of(paper)
    if chosen and chosen > widest + ROUNDING:
        raise PicmazeError(
            f"With cells of {chosen:g} mm, the maze does not fit the bed",
            f"`cell={at_most(widest)}` or larger `paper` would do",
        )
    return chosen or widest


def wider_cells(maze: Maze, paper: Paper, pitch: float, needed: float) -> str:
    """For a remedy: the options that would give cells as wide as are needed."""
    if paper.cell is not None:
        return f"`cell={at_least(needed)}`"
    size = floor(max(maze.mesh.shape) * pitch / needed) - 1  # one less, for a jagged edge
    if size < MIN_SIDE:
        return "larger `paper`"
    return f"`size={size}` or larger `paper`"


def thinnest_wall(maze: Maze, look: Look, pitch: float, sturdy: float, least: float) -> float:
    """Return the width to which thinner walls are to be thickened.

    That is `sturdy`, unless the user chose a width. Theirs is refused if it is under `least`.
    """
    if look.wall_width is None:
        return sturdy
    width = pitch * wall_share(look, maze.mesh)
    if width < least:
        enough = ceil(100 * look.wall_width * least / width) / 100
        raise PicmazeError(
            f"Walls of {width:.2f} mm are too thin to make", f"`wall_width={enough:g}` would do"
        )
    return least


def check_makeable(maze: Maze, machine: Machine) -> None:
    """Refuse a maze that this machine cannot make."""
    if max(maze.mesh.shape) > MOST_CELLS:
        raise PicmazeError("That maze is too large to make", f"give a `size` of up to {MOST_CELLS}")
    if maze.story.task:
        remedy = "save it as a PDF, or give no `activity` or `quiz`"
        raise PicmazeError("No machine can make an activity or a quiz", remedy)
    if maze.scenery and machine == "plotter":
        raise PicmazeError("A plotter cannot draw a scene", "give `picture_in=walls`")
    # A `hidden` cell lies under a bridge.
    if machine != "plotter" and maze.mesh.hidden.any():
        raise PicmazeError(
            "Passages that cross cannot be cut or printed",
            "leave `weave` out, or draw it with `made_for=plotter`",
        )

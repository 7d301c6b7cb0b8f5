"""How wide each machine needs a maze's cells to be, and the room that it has for them."""

from dataclasses import dataclass
from math import ceil, floor

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import Machine, at_least, at_most, bed_of, cell_of
from picmaze.options.maze import MIN_SIDE
from picmaze.options.paper import MM, Paper, Room
from picmaze.scene.view import wall_share

MOST_CELLS = 300  # to a side
NOZZLE, ROUNDING = 0.4, 1e-6  # mm
#: For a laser, in mm: the base plate's border, the gap round each part, and the usual passage.
BORDER, GAP, LASER_PASSAGE = 7.0, 3.0, 5.0


@dataclass(frozen=True)
class Ball:
    diameter: float

    @property
    def passage(self) -> float:
        """With room to roll, though printed walls come out a little thick."""
        return self.diameter + max(0.5, self.diameter / 10)

    @property
    def wall(self) -> float:
        return max(2 * NOZZLE, self.diameter / 5)

    def pitch(self, passage: float, wall: float) -> float:
        """The cell that it needs, given a maze's narrowest passage and its walls, in cells."""
        return max((self.passage + self.wall) / passage, self.passage / (passage - wall))


def halves(paper: Paper) -> list[tuple[float, float]]:
    """A laser's sheet holds two parts, side by side or stacked. The squarer half is first."""
    width, height = bed_of("laser", paper)
    return sorted([(width / 2, height), (width, height / 2)], key=max)


def laser_room(paper: Paper, passage: float) -> Room:
    """`passage` is the maze's narrowest, in cells."""
    return _room(halves(paper), BORDER + GAP, (cell_of(paper) or LASER_PASSAGE / passage) * passage)


def marble_room(paper: Paper, ball: Ball, passage: float, wall: float) -> Room:
    bed, pitch = bed_of("marble", paper), cell_of(paper) or ball.pitch(passage, wall)
    return _room([bed, bed[::-1]], max(ball.wall, wall * pitch), pitch * passage)


def _room(spaces: list[tuple[float, float]], edge: float, passage: float) -> Room:
    sides = tuple((MM * (width - 2 * edge), MM * (height - 2 * edge)) for width, height in spaces)
    return Room(sides, MM * passage)


def pitch_in(room: Room, maze: Maze, paper: Paper) -> float:
    """The cell that was chosen, or else the widest that fits."""
    widest, chosen = room.cell_of(maze.mesh.extent) / MM, cell_of(paper)
    if chosen and chosen > widest + ROUNDING:
        raise PicmazeError(
            f"With cells of {chosen:g} mm, the maze does not fit the bed",
            f"`cell={at_most(widest)}` or larger `paper` would do",
        )
    return chosen or widest


def wider_cells(maze: Maze, paper: Paper, pitch: float, needed: float) -> str:
    """The options that would give cells as wide as are needed."""
    if paper.cell is not None:
        return f"`cell={at_least(needed)}`"
    size = floor(max(maze.mesh.shape) * pitch / needed) - 1  # for a jagged edge
    return f"`size={size}` or " * (size >= MIN_SIDE) + "larger `paper`"


def thinnest_wall(maze: Maze, look: Look, pitch: float, sturdy: float, least: float) -> float:
    """Walls are thickened to be `sturdy`. A width that the user chose need only reach `least`."""
    if look.wall_width is None:
        return sturdy
    if (width := pitch * wall_share(look, maze.mesh)) < least:
        raise PicmazeError(
            f"Walls of {width:.2f} mm are too thin to make",
            f"`wall_width={ceil(100 * look.wall_width * least / width) / 100:g}` would do",
        )
    return least


def check_makeable(maze: Maze, machine: Machine) -> None:
    if max(maze.mesh.shape) > MOST_CELLS:
        raise PicmazeError("That maze is too large to make", f"give a `size` of up to {MOST_CELLS}")
    if machine != "plotter" and maze.mesh.hidden.any():
        raise PicmazeError(
            "Passages that cross cannot be cut or printed",
            "leave `weave` out, or draw it with `made_for=plotter`",
        )

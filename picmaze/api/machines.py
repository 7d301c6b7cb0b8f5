"""What a plotter, a laser or a 3D printer asks of a maze, before it is made."""

from collections.abc import Collection
from dataclasses import replace
from importlib.util import find_spec

from picmaze.errors import PicmazeError, missing_extra
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import MACHINE_FORMATS, Machine, Making, bed_of
from picmaze.options.paper import Paper, Room
from picmaze.output.making.sizes import Ball, check_makeable, laser_room, marble_room
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Made, Request
from picmaze.pipeline.resolve import planned
from picmaze.scene.view import wall_share

#: How often a marble maze is made again to fit its bed. Once or twice is nearly always enough.
MOST_REMAKES = 6
#: Each time, its cells are at least this many times as wide, so that there are fewer.
LEAST_WIDENING = 1.04


def check_outputs(making: Making, kinds: Collection[str]) -> None:
    """Refuse a machine that none of these formats is for, or that lacks its libraries."""
    machines = {making.machine_for(kind) for kind in kinds} - {None}
    if making.made_for and making.made_for not in machines:
        suffixes = " or ".join(f".{kind}" for kind in MACHINE_FORMATS[making.made_for])
        cause = "None of those files suits that machine"
        raise PicmazeError(cause, f"name a {suffixes} file, or leave out `made_for`")
    if machines:
        require_extra()


def require_extra() -> None:
    """Refuse to go on without the optional libraries for solid geometry."""
    if not find_spec("manifold3d"):
        raise missing_extra("Plotting, cutting or 3D printing", "maker")


def made_for_bed(request: Request, machine: Machine, paper: Paper, making: Making) -> Made:
    """A maze that fills a laser's sheet or a printer's bed.

    Curves and pictures can pinch a passage, and a marble maze is then enlarged until the ball gets
    through. If that outgrows the bed, a smaller ball is taken. But where the user chose the ball,
    the maze is made again, with fewer and wider cells.
    """
    # Before the maze is made, this tells the narrowest passage, as a share of the pitch.
    recipe = planned(request)[0]
    look = request.full_look
    passage = recipe.sizing.passage

    def make_in(room: Room) -> Made:
        return make_maze(replace(request, room=room))

    if machine == "laser":
        return make_in(laser_room(paper, passage, bool(recipe.story.trail)))
    ball = Ball(making.balls()[0])
    wall = wall_share(look, GRIDS[request.options.grid or "square"].kind)
    room = marble_room(paper, ball, passage, wall)
    made = make_in(room)
    # With no ball chosen, the writer picks one that fits. A width of cell that was chosen stays.
    if making.ball is None or paper.cell is not None:
        return made
    for _ in range(MOST_REMAKES):
        share = _share_of_bed(made.maze, look, paper, ball)
        if share <= 1:
            break
        assert room.cell
        room = replace(room, cell=room.cell * max(share, LEAST_WIDENING))
        made = make_in(room)
    return made


def _share_of_bed(maze: Maze, look: Look, paper: Paper, ball: Ball) -> float:
    """Return how much of the bed's side the marble maze takes. Over 1, it does not fit."""
    require_extra()
    check_makeable(maze, "marble")
    from picmaze.output.making.marble import marble_maze_of_any_size

    return marble_maze_of_any_size(maze, look, ball).share_of(bed_of("marble", paper))

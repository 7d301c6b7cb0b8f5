"""What a plotter, a laser or a 3D printer asks of a maze, before it is made."""

from collections.abc import Collection
from importlib.util import find_spec

from picmaze.errors import PicmazeError, missing_extra
from picmaze.model.grids.table import GRIDS
from picmaze.options.look import Look
from picmaze.options.making import MACHINE_FORMATS, Machine, Making
from picmaze.options.maze import Options
from picmaze.options.paper import Paper, Room
from picmaze.output.making.sizes import Ball, laser_room, marble_room
from picmaze.route.page_grids import narrowest
from picmaze.scene.view import wall_share


def check_outputs(making: Making, kinds: Collection[str]) -> None:
    """Refuse a machine that none of these formats is for, or that lacks its libraries."""
    machines = set(filter(None, map(making.machine_for, kinds)))
    if making.made_for and making.made_for not in machines:
        suffixes = " or ".join(f".{kind}" for kind in MACHINE_FORMATS[making.made_for])
        cause = "None of those files suits that machine"
        raise PicmazeError(cause, f"name a {suffixes} file, or leave out `made_for`")
    if machines:
        require_extra()


def require_extra() -> None:
    if not (find_spec("shapely") and find_spec("manifold3d")):
        raise missing_extra("Plotting, cutting or 3D printing", "maker")


def bed_room(
    machine: Machine | None, options: Options, look: Look, paper: Paper, making: Making
) -> Room:
    """The room that a laser's sheet or a printer's bed has for a maze."""
    passage = narrowest(options)
    if machine == "laser":
        return laser_room(paper, passage)
    wall = wall_share(look, GRIDS[options.tiling].kind)
    return marble_room(paper, Ball(making.balls()[0]), passage, wall)

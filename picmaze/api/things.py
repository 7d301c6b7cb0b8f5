"""Things that are made off the page: plots, laser cuts, marble mazes and game maps."""

import io
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import IO, TYPE_CHECKING

from picmaze.book.pictures import bare_sheet
from picmaze.errors import PicmazeError
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Maze
from picmaze.options.formats import FORMATS
from picmaze.options.look import Look
from picmaze.options.making import MACHINE_FORMATS, Machine, Making
from picmaze.options.maze import Options
from picmaze.options.paper import MM, Paper, Room
from picmaze.output.making.sizes import Ball, check_makeable, laser_room, marble_room
from picmaze.output.names import DerivedName, FileName, Target
from picmaze.output.solid.stl import write_stl
from picmaze.output.solid.three_mf import write_3mf
from picmaze.output.tiled import tile_set, tiled_map
from picmaze.output.vector.linework import write_dxf, write_layered_svg
from picmaze.route.page_grids import narrowest
from picmaze.scene.view import wall_share
from picmaze.system.data_urls import data_url

if TYPE_CHECKING:  # these need the extra
    from picmaze.output.making.laser import Cutting
    from picmaze.output.making.marble import MarbleMaze
    from picmaze.output.making.plotter import Plot


@dataclass(frozen=True, eq=False)
class Workshop:
    """Builds each of a maze's things once, for its puzzle and its answer."""

    maze: Maze
    look: Look
    paper: Paper
    making: Making

    def makes(self, kind: str) -> bool:
        return FORMATS[kind].kind == "thing" or bool(self.making.machine_for(kind))

    def file(self, target: Target, kind: str, solved: bool) -> bytes:
        if machine := self.making.machine_for(kind):
            _require_extra()
            check_makeable(self.maze, machine)
        file = io.BytesIO()
        if kind == "svg":
            thing = self.plot if machine == "plotter" else self.cutting
            write_layered_svg(thing.linework(solved), file)
        else:
            THING_WRITERS[kind](Order(self, solved, isinstance(target, FileName)), file)
        return file.getvalue()

    def tile_sets(self, maps: Iterable[Target]) -> Iterator[tuple[Target, bytes]]:
        """One in each folder that gets a map."""
        for folder in dict.fromkeys(Path(m).parent for m in maps if isinstance(m, FileName)):
            name, png = tile_set(self.look.colors())
            yield DerivedName(folder / name), png

    @cached_property
    def plot(self) -> "Plot":
        from picmaze.output.making.plan import Plan
        from picmaze.output.making.plotter import Plot

        view = bare_sheet(self.maze, self.paper, self.look)
        corner, page = complex(*view.corner) / MM, (view.size[0] / MM, view.size[1] / MM)
        plan = Plan(self.maze, self.look, view.pitch / MM, corner, view.margin / MM)
        return Plot(plan, page, self.making.pen_width())

    @cached_property
    def cutting(self) -> "Cutting":
        from picmaze.output.making.laser import Cutting

        return Cutting(self.maze, self.look, self.paper, self.making)

    @cached_property
    def marble(self) -> "MarbleMaze":
        from picmaze.output.making.marble import marble_maze

        return marble_maze(self.maze, self.look, self.paper, self.making)


@dataclass(frozen=True)
class Order:
    """All that the writer of a thing is given."""

    shop: Workshop
    solved: bool
    #: Whether it goes to a file, which can have others beside it.
    is_named: bool


def _write_map(it: Order, file: IO[bytes]) -> None:
    theme = it.shop.look.colors()
    name, png = tile_set(theme)
    image = name if it.is_named else data_url("image/png", png)
    file.write(tiled_map(it.shop.maze, theme, image, it.solved).encode())


THING_WRITERS: dict[str, Callable[[Order, IO[bytes]], None]] = {
    "dxf": lambda it, file: write_dxf(it.shop.cutting.linework(it.solved), file),
    "stl": lambda it, file: write_stl(it.shop.marble.parts(False)[0], it.shop.marble.title, file),
    "3mf": lambda it, file: write_3mf(it.shop.marble.parts(it.solved), it.shop.marble.title, file),
    "tmj": _write_map,
}


def check_outputs(making: Making, kinds: Collection[str]) -> None:
    """Refuse a machine that none of these formats is for, or that lacks its libraries."""
    machines = set(filter(None, map(making.machine_for, kinds)))
    if making.made_for and making.made_for not in machines:
        suffixes = " or ".join(f".{kind}" for kind in MACHINE_FORMATS[making.made_for])
        cause = "None of those files suits that machine"
        raise PicmazeError(cause, f"name a {suffixes} file, or leave out `made_for`")
    if machines:
        _require_extra()


def _require_extra() -> None:
    if not (find_spec("shapely") and find_spec("manifold3d")):
        cause = "Plotting, cutting and 3D printing need an extra"
        raise PicmazeError(cause, 'install it with: pip install "picmaze[maker]"')


def bed_room(
    machine: Machine | None, options: Options, look: Look, paper: Paper, making: Making
) -> Room:
    """The room that a laser's sheet or a printer's bed has for a maze."""
    passage = narrowest(options)
    if machine == "laser":
        return laser_room(paper, passage)
    wall = wall_share(look, GRIDS[options.tiling].kind)
    return marble_room(paper, Ball(making.balls()[0]), passage, wall)

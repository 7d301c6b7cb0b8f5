"""Things that are made off the page: plots, laser cuts, marble mazes and game maps."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING

from picmaze.api.machines import require_extra
from picmaze.api.writing import writer_of
from picmaze.book.pictures import bare_sheet
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import Making
from picmaze.options.paper import MM, Paper
from picmaze.output.making.sizes import check_makeable
from picmaze.output.names import DerivedName, FileName, Target
from picmaze.output.solid.stl import write_stl
from picmaze.output.solid.three_mf import write_3mf
from picmaze.output.tiled import tile_set, tiled_map
from picmaze.output.vector.linework import write_dxf, write_layered_svg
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

    def file(self, target: Target, kind: str, solved: bool) -> bytes:
        if machine := self.making.machine_for(kind):
            require_extra()
            check_makeable(self.maze, machine)
        file = io.BytesIO()
        if kind == "svg":
            thing = self.plot if machine == "plotter" else self.cutting
            write_layered_svg(thing.linework(solved), file)
        else:
            writer_of(kind)(Order(self, solved, isinstance(target, FileName)), file)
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


def write_map(it: Order, file: IO[bytes]) -> None:
    theme = it.shop.look.colors()
    name, png = tile_set(theme)
    image = name if it.is_named else data_url("image/png", png)
    file.write(tiled_map(it.shop.maze, theme, image, it.solved).encode())


def write_cutting(it: Order, file: IO[bytes]) -> None:
    write_dxf(it.shop.cutting.linework(it.solved), file)


def write_solid(it: Order, file: IO[bytes]) -> None:
    write_stl(it.shop.marble.parts(False)[0], it.shop.marble.title, file)


def write_parts(it: Order, file: IO[bytes]) -> None:
    write_3mf(it.shop.marble.parts(it.solved), it.shop.marble.title, file)

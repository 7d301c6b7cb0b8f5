"""Things that are made off the page: plots, laser cuts, marble mazes and game maps.

The geometry is in `output/making/`. Here each thing gets what it needs from a page's layout, and
is handed to the writer of its format.
"""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING

from picmaze.api.machines import require_extra
from picmaze.api.writing import writer_of
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.options.making import Making
from picmaze.options.paper import MM, Paper
from picmaze.output.making.sizes import check_makeable
from picmaze.output.names import DerivedName, FileName, Target
from picmaze.output.solid.stl import write_stl
from picmaze.output.solid.three_mf import write_3mf
from picmaze.output.tiled import tile_picture, tiled_map
from picmaze.output.vector.dxf import write_dxf
from picmaze.output.vector.layered_svg import write_layered_svg
from picmaze.page.pictures import bare_sheet, trail_boxes, trail_letters
from picmaze.system.data_urls import data_url

if TYPE_CHECKING:  # these need the maker extra, so each is imported only when it is used
    from picmaze.output.making.laser import Cutting
    from picmaze.output.making.marble import MarbleMaze
    from picmaze.output.making.plotter import Plot


@dataclass(frozen=True, eq=False)
class Workshop:
    """Builds each of a maze's things once, however many files are written of it."""

    maze: Maze
    look: Look
    paper: Paper
    making: Making

    def file(self, target: Target, kind: str, solved: bool) -> bytes:
        """The contents of one file. `kind` is its format."""
        machine = self.making.machine_for(kind)
        if machine:
            require_extra()
            check_makeable(self.maze, machine)
        file = io.BytesIO()
        if kind == "svg":  # which is usually a picture, and so has another writer
            thing = self.plot if machine == "plotter" else self.cutting
            write_layered_svg(thing.toolpaths(solved), file)
        else:
            has_folder = isinstance(target, FileName)
            writer_of(kind)(ThingToWrite(self, solved, has_folder), file)
        return file.getvalue()

    def tile_sets(self, maps: Iterable[Target]) -> Iterator[tuple[Target, bytes]]:
        """The tiles' picture, for each folder that gets a map and has none yet.

        One that is there is left alone, since its owner may have repainted it.
        """
        name, png = tile_picture(self.look.colors())
        folders = [Path(each).parent for each in maps if isinstance(each, FileName)]
        for folder in dict.fromkeys(folders):
            if not os.path.lexists(folder / name):
                yield DerivedName(folder / name), png

    @cached_property
    def plot(self) -> "Plot":
        """It lies on its sheet as a printed maze would. A page's lengths are points."""
        from picmaze.output.making.ground_plan import GroundPlan
        from picmaze.output.making.plotter import Plot

        stage, view = bare_sheet(self.maze, self.paper, self.look)
        plan = GroundPlan(
            self.maze,
            self.look,
            trail_letters,
            pitch=view.pitch / MM,
            corner=complex(*view.corner) / MM,
            margin=view.margin / MM,
        )
        width, height = view.size
        boxes, boxed_letters = trail_boxes(stage, view)
        return Plot(plan, (width / MM, height / MM), self.making.pen_width(), boxes, boxed_letters)

    @cached_property
    def cutting(self) -> "Cutting":
        from picmaze.output.making.laser import Cutting

        return Cutting(self.maze, self.look, self.paper, self.making, trail_letters)

    @cached_property
    def marble(self) -> "MarbleMaze":
        from picmaze.output.making.marble import marble_maze

        return marble_maze(self.maze, self.look, self.paper, self.making, trail_letters)


@dataclass(frozen=True)
class ThingToWrite:
    """All that the writer of a thing is given."""

    workshop: Workshop
    solved: bool
    #: A file can have others beside it, and a stream cannot.
    has_folder: bool


def write_map(thing: ThingToWrite, file: IO[bytes]) -> None:
    """Write a map for the Tiled editor. One that goes to a stream has its tiles' picture inside."""
    theme = thing.workshop.look.colors()
    name, png = tile_picture(theme)
    image = name if thing.has_folder else data_url("image/png", png)
    file.write(tiled_map(thing.workshop.maze, theme, image, thing.solved).encode())


def write_cutting(thing: ThingToWrite, file: IO[bytes]) -> None:
    """Write a laser's cuts as a DXF."""
    write_dxf(thing.workshop.cutting.toolpaths(thing.solved), file)


def write_solid(thing: ThingToWrite, file: IO[bytes]) -> None:
    """Write a marble maze as an STL, which has no colours and so cannot show an answer."""
    marble = thing.workshop.marble
    (whole,) = marble.parts(solved=False)
    write_stl(whole, marble.title, file)


def write_parts(thing: ThingToWrite, file: IO[bytes]) -> None:
    """Write a marble maze as a 3MF, in which the answer can be a part of its own."""
    marble = thing.workshop.marble
    write_3mf(marble.parts(thing.solved), marble.title, file)

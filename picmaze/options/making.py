"""The options for a pen plotter, a laser cutter and a 3D printer. Lengths are millimetres."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, floor
from typing import Literal

from picmaze.options.paper import MM, Paper, millimetres
from picmaze.options.table import Heading, Need, Table, option
from picmaze.options.values import Notation

Machine = Literal["plotter", "laser", "marble"]
Length = str | float

#: The formats that each machine takes. The first is the default.
MACHINE_FORMATS: dict[Machine, tuple[str, ...]] = {
    "plotter": ("svg",),
    "laser": ("svg", "dxf"),
    "marble": ("stl", "3mf"),
}
#: A laser's sheet and a printer's bed, unless `paper` says otherwise.
BEDS = {"laser": "400x220mm", "marble": "210x210mm"}
#: Sizes that ball bearings are sold in. The first that fits is the default.
BALLS = 6.0, 5.0, 4.0, 3.0, 2.0
MAKING = Heading.MAKING

# Each of these reads a length, and refuses one that is out of its range.
_pen = partial(millimetres, noun="pen", least=0.05, most=10)
_kerf = partial(millimetres, noun="kerf", least=0, most=1)
_ball = partial(millimetres, noun="ball", least=BALLS[-1], most=25)


@dataclass(frozen=True)
class Making(Table):
    """Which machine a maze is for, and the sizes of its tool."""

    made_for: Machine | None = option(
        None,
        MAKING,
        "A pen plotter (SVG), a laser cutter (SVG, DXF) or a printed marble maze (STL, 3MF).",
        noun="machine",
        usual="by format",
    )
    pen: Length = option(
        "0.4mm", MAKING, "The plotter's line.", Notation(_pen, "WIDTH"), needs=Need.PLOT
    )
    kerf: Length = option(
        "0.15mm", MAKING, "What the laser burns away.", Notation(_kerf, "WIDTH"), needs=Need.CUTTING
    )
    center_lines: bool = option(
        False, MAKING, "Add the middle of every passage, for a router.", needs=Need.CUTTING
    )
    ball: Length | None = option(
        None,
        MAKING,
        "The marble's diameter.",
        Notation(_ball, "WIDTH"),
        needs=Need.MARBLE,
        usual=f"{BALLS[0]:g}mm, or less if that does not fit",
    )

    def machine_for(self, kind: str) -> Machine | None:
        """Return the machine that a format is for. An SVG is for one only if the user says so."""
        machines = [machine for machine, kinds in MACHINE_FORMATS.items() if kind in kinds]
        if self.made_for in machines:
            return self.made_for
        return machines[0] if len(machines) == 1 else None

    def machine_to_fit(self, kinds: Iterable[str] = ()) -> Machine | None:
        """Return the machine whose bed or page a maze must fit, if it is for these formats."""
        if self.made_for:
            return self.made_for
        machines = {self.machine_for(kind) for kind in kinds}
        if "marble" in machines:  # it has the least room
            return "marble"
        return next(filter(None, machines), None)

    def pen_width(self) -> float:
        return _pen(self.pen)

    def kerf_width(self) -> float:
        return _kerf(self.kerf)

    def balls(self) -> tuple[float, ...]:
        """Return the diameters to try, the largest first."""
        return BALLS if self.ball is None else (_ball(self.ball),)


NO_MACHINE = Making()


def bed_of(machine: Machine, paper: Paper) -> tuple[float, float]:
    """Return the width and height of a laser's sheet or a printer's bed."""
    width, height = replace(paper, paper=paper.paper or BEDS[machine]).sides()
    return width / MM, height / MM


def cell_of(paper: Paper) -> float | None:
    """Return the width of a cell, if the user chose one."""
    width = paper.cell_width()
    return None if width is None else width / MM


def at_least(length: float) -> str:
    """Write a length for a message, rounded up to 0.1 mm so that it is still enough."""
    return f"{ceil(10 * length) / 10:g}mm"


def at_most(length: float) -> str:
    """Write a length for a message, rounded down to 0.05 mm so that it still fits."""
    return f"{floor(20 * length) / 20:g}mm"

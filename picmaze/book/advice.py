"""Warn of a poor maze, with a remedy that suits where it is to be shown."""

from dataclasses import replace
from math import floor

from picmaze.book.layout import Layout
from picmaze.errors import Kind, Problem
from picmaze.maze import Maze
from picmaze.options import LEVELS, Options
from picmaze.paper import MM, PAPERS
from picmaze.pipeline import Made
from picmaze.route.page_grids import PEN_CELL, cell_widths, narrowest


def poor_likeness(made: Made, name: str, layout: Layout | None, options: Options) -> list[Problem]:
    """`layout` is of the page that the maze was made for, if it was."""
    if not made.report or not made.report.poor:
        return []
    size, cause = made.report.size_needed, f"The solution shows {name} poorly"
    if made.report.stones_needed:
        return [Problem(f"{cause}, as its bridges are coloured too", "`stones=True` would do")]
    if not size and (
        forced := [f"`{n}`" for n in ("threshold", "invert") if getattr(options, n) is not None]
    ):
        return [Problem(cause, f"no size helps, so try without {' or '.join(forced)}")]
    if not size and LEVELS[made.maze.difficulty].gentle:
        larger = "larger `paper`" if layout else "a larger `size`"
        return [
            Problem(f"{cause} at this level", f"use a chunkier picture, or {larger}", Kind.POOR)
        ]
    if not size:
        remedy = "no size helps, so `crop` to one clear subject or use a simpler picture"
        return [Problem(cause, remedy, Kind.POOR)]
    if options.size or not layout:
        return [Problem(f"{cause} on this grid", f"`size={size}` would do", Kind.COARSE)]
    level = made.maze.difficulty
    room = layout.room(level)
    cell = (
        floor(10 * min(map(max, room.sides)) * narrowest(options.grid == "curved") / size / MM) / 10
    )
    remedies = [f"`cell={cell:g}mm`"] * (cell * MM >= PEN_CELL)
    remedies += _roomier(layout, level, (size, size), cell_widths(room, options)[-1], True)
    remedy = " or ".join(remedies or [f"`cell={max(1, cell):g}mm`"])
    return [Problem(f"{cause} with cells this wide", f"{remedy} would do", Kind.COARSE)]


def narrow_passages(maze: Maze, name: str, layout: Layout) -> list[Problem]:
    room, level = layout.room(maze.difficulty), LEVELS[maze.difficulty]
    least, tool = (level.least_cell_mm * MM, "a crayon") if level.gentle else (PEN_CELL, "a pen")
    share = narrowest(maze.posts is not None)
    if (cell := share * room.cell_of(maze.shape)) >= min(least, room.cell or least) - 0.01:
        return []
    remedy = (
        " ".join(_roomier(layout, maze.difficulty, maze.shape, least / share)) or "a smaller `size`"
    )
    cause = f"The cells of {name} are {cell / MM:.1f} mm wide, too narrow for {tool}"
    return [Problem(cause, f"{remedy} would do", Kind.NARROW)]


def _roomier(
    layout: Layout, level: str, shape: tuple[int, int], cell: float, longer_side: bool = False
) -> list[str]:
    """The least change of page that holds this grid, or its longer side, with cells this wide.

    A bound book keeps its paper.
    """
    alone = replace(layout.pages, per_page=1)
    choices = {"`per_page=1`": replace(layout, pages=alone)} if layout.pages != alone else {}
    names = [] if layout.pages.kdp else [name for name in PAPERS if name != "letter"]
    papers = (replace(layout.paper, paper=name) for name in names)
    choices |= {f"`paper={paper.paper}`": replace(layout, paper=paper) for paper in papers}
    for remedy, other in choices.items():
        room = other.room(level)
        if (min(map(max, room.sides)) / shape[0] if longer_side else room.cell_of(shape)) >= cell:
            return [remedy]
    return []

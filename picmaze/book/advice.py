"""Warn of a poor maze, with a remedy that suits where it is to be shown."""

from collections.abc import Callable
from dataclasses import replace
from math import floor

from picmaze.errors import Kind, Problem
from picmaze.model.maze import Maze
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import MM, PAPERS, Room
from picmaze.page.layout import Layout
from picmaze.pipeline import Made
from picmaze.route.page_grids import PEN_CELL, cell_widths, narrowest


def poor_likeness(made: Made, name: str, layout: Layout | None, options: Options) -> list[Problem]:
    """`layout` is of the page that the maze was made for, if it was."""
    if made.again and not options.picture_in and not options.age:
        cause = (
            f"{name} is engraved in the walls, as its hidden portrait would be too fine for a pen"
        )
        return [
            Problem(
                cause, "`picture_in=solution` hides it, and `paper=a2` makes room", Kind.ENGRAVED
            )
        ]
    if not made.report or not made.report.poor:
        return []
    size, cause = made.report.size_needed, f"The solution shows {name} poorly"
    if made.report.stones_needed:
        return [Problem(f"{cause}, as its bridges are coloured too", "`stones=True` would do")]
    if not size and (
        forced := [f"`{n}`" for n in ("threshold", "invert") if getattr(options, n) is not None]
    ):
        return [Problem(cause, f"no size helps, so try without {' or '.join(forced)}")]
    if made.report.easy_would_do:
        return [Problem(f"{cause} at this level", "`difficulty=easy` would do", Kind.POOR)]
    simpler = "or try `cut_out`" if made.maze.route.is_photo else "or use a simpler picture"
    crop = f"`crop` to one clear subject, {simpler}"
    if not size:
        return [Problem(cause, crop, Kind.POOR)]
    if options.size or not layout:
        return [Problem(f"{cause} on this grid", f"`size={size}` would do", Kind.COARSE)]
    level, shape = made.maze.difficulty, made.maze.mesh.extent

    def pitch_in(room: Room) -> float:
        """At the size that is needed, whichever way round the maze then lies."""
        return min(room.cell_of(shape) * max(shape), *map(max, room.sides)) / size

    room = layout.room(level)
    cell = floor(10 * pitch_in(room) * narrowest(options) / MM) / 10
    least = cell_widths(room, options)[-1]
    remedies = _roomier(layout, level, lambda room: pitch_in(room) >= least)
    remedies += [f"`cell={cell:g}mm`"] * (cell >= LEVELS["hard"].cell_mm)
    remedy = f"{' or '.join(remedies)} would do" if remedies else crop
    return [Problem(f"{cause} with cells this wide", remedy, Kind.COARSE)]


def narrow_passages(maze: Maze, name: str, layout: Layout) -> list[Problem]:
    room, level = layout.room(maze.difficulty), LEVELS[maze.difficulty]
    least, tool = (level.least_cell_mm * MM, "a crayon") if level.gentle else (PEN_CELL, "a pen")
    share = maze.mesh.passage
    if (cell := share * room.cell_of(maze.mesh.extent)) >= min(least, room.cell or least) - 0.01:
        return []
    roomier = _roomier(
        layout, maze.difficulty, lambda r: share * r.cell_of(maze.mesh.extent) >= least
    )
    remedy = "".join(roomier) or " with ".join([*_one_a_page(layout), "a smaller `size`"])
    cause = f"The cells of {name} are {cell / MM:.1f} mm wide, too narrow for {tool}"
    return [Problem(cause, f"{remedy} would do", Kind.NARROW)]


def _one_a_page(layout: Layout) -> list[str]:
    return ["`per_page=1`"] * (layout.pages.per_page > 1)


def _roomier(layout: Layout, level: str, is_enough: Callable[[Room], bool]) -> list[str]:
    """The least change that gives enough room: one puzzle a page, and then larger paper too.

    A bound book keeps its paper.
    """
    alone = replace(layout, pages=replace(layout.pages, per_page=1))
    choices = dict.fromkeys(_one_a_page(layout), alone)
    for name in [] if layout.pages.kdp else [name for name in PAPERS if name != "letter"]:
        remedy = " with ".join([*_one_a_page(layout), f"`paper={name}`"])
        choices[remedy] = replace(alone, paper=replace(layout.paper, paper=name))
    return [remedy for remedy, other in choices.items() if is_enough(other.room(level))][:1]

"""Warn of a maze that falls short, with a remedy that has been tried.

A remedy is a set of changes to the options. For an age, the maze is made again to prove that they
work; for the width of cells, just the page is laid out again. `room.cell` is the width of a cell
that the user chose, in points, or None.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import floor
from typing import Any

from picmaze.errors import Kind, PicmazeError, Problem
from picmaze.model.drawing import Report
from picmaze.model.fitting import pitches_in
from picmaze.model.maze import Maze
from picmaze.model.recipe import MazeKind
from picmaze.model.sticker import Sticker
from picmaze.options.effort import Span
from picmaze.options.levels import LEVELS
from picmaze.options.paper import MM, PAPERS, PEN_PASSAGE, Room
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.pipeline.make import keeps_its_promise, make_maze
from picmaze.pipeline.request import Made, Request
from picmaze.pipeline.saved import can_be_copied

#: New values for some options. None leaves one out.
Changes = dict[str, Any]

#: The options that can keep a maze from its age's range, the likeliest first.
CRAMPING = "size", "cell", "per_page", "card", "shape", "weave", "grid"
#: In points: a passage that is narrower than it should be by only this is rounding.
ROUNDING = 0.01


def shortfalls(made: Made, request: Request) -> list[Problem]:
    """Every warning about the maze itself. Those about ignored options are in its recipe."""
    # Any maze that is made again must have this one's seed, even if that was picked at random.
    request = replace(request, options=replace(request.options, seed=made.maze.seed))
    found = (check(made, request) for check in (_engraved, _poor_likeness, _missed_age, _same_copy))
    problems = [problem for problem in (*_from_reading(made), *found) if problem]
    if request.page:
        problems += narrow_passages(made.maze, request.source.name, request.page)
    return [problem.but(source=request.source.name) for problem in problems]


def _from_reading(made: Made) -> list[Problem | None]:
    """Return whatever fell short as the maze's picture, and those of its characters, were read."""
    story = made.maze.story
    cast = made.maze.recipe.cast
    characters = (cast.hero, cast.goal) if cast else (story.start, story.goal)
    return [made.warning, *(each.warning for each in characters if isinstance(each, Sticker))]


def _engraved(made: Made, request: Request) -> Problem | None:
    """Say so if a photo was engraved in the walls, when the user may have expected it hidden."""
    was_expected = request.options.picture_in or request.options.age or request.story.trail
    was_expected = was_expected or request.paper.gift
    # Only a picture that was just now put in the walls has a `drawing`. A saved maze has none.
    if not made.drawing or made.maze.recipe.kind != MazeKind.ENGRAVING or was_expected:
        return None
    name = request.source.name
    cause = f"{name} is engraved in the walls, as its hidden portrait would be too fine for a pen"
    remedy = "`picture_in=solution` hides it, and `paper=a2` makes room"
    return Problem(cause, remedy, Kind.ENGRAVED)


def _same_copy(made: Made, request: Request) -> Problem | None:
    """Warn if a copy of a saved maze was to get other false branches, and could not."""
    if not request.is_copy or can_be_copied(made.maze):
        return None
    cause = f"The copies of {request.source.name} are all the same, as its walls cannot be moved"
    remedy = "for different mazes, start from its picture or from `plain`"
    return Problem(cause, remedy, Kind.IGNORED, option="count")


def _missed_age(made: Made, request: Request) -> Problem | None:
    """Warn if a new maze has too many or too few steps or choices for its age."""
    if request.source.finished is not None or keeps_its_promise(made):
        return None
    level = made.maze.recipe.level
    promise = level.effort.promise
    has = f"{len(made.tree.path)} steps and {len(made.tree.choices(level.effort))} choices"
    suits = f"{_in_words(promise.steps)} steps and {_in_words(promise.choices)} choices"
    cause = f"With {has}, {request.source.name} does not suit age {level.age}, which takes {suits}"
    changes = _first_that_works(request, _ways_to_suit_an_age(made, request), keeps_its_promise)
    return Problem.mended_by(changes or {"age": None}, cause, Kind.MISSED_AGE).but(option="age")


def _in_words(span: Span) -> str:
    return f"{span.least} or more" if span.most == Span().most else f"{span.least} to {span.most}"


def _ways_to_suit_an_age(made: Made, request: Request) -> Iterator[Changes]:
    """Yield the remedies to try: one change at a time, then all together, and then another seed."""
    page = request.page
    given = request.options.given() | (page.given() if page else {})
    singles: list[Changes] = [{name: None} for name in CRAMPING if name in given]
    if made.maze.recipe.kind.hides:
        singles.append({"picture_in": "walls"})
    yield from singles
    together = {name: value for change in singles for name, value in change.items()}
    larger = [{"paper": name} for name in _larger_papers(page)] if page else []
    yield from larger[:2]
    if len(singles) > 1:
        yield together
    if singles:
        yield from (together | paper for paper in larger[:2])
    yield {"seed": made.maze.seed + 1}


def _first_that_works(
    request: Request, ways: Iterable[Changes], is_mended: Callable[[Made], bool]
) -> Changes | None:
    """Make the maze again with each set of changes, and return the first that mends it."""
    for changes in ways:
        with suppress(PicmazeError):  # then that change does not go with the other options
            if is_mended(make_maze(request.changed(changes))):
                return changes
    return None


def _poor_likeness(made: Made, request: Request) -> Problem | None:
    """Warn of a hidden picture that is hard to make out, with the likeliest remedy."""
    report = made.report
    options = request.options
    if not report or not report.poor:
        return None
    cause = f"The solution shows {request.source.name} poorly"
    if report.stones_needed:
        cause += ", as its bridges are coloured too"
        return Problem.mended_by({"stones": True}, cause, Kind.POOR)
    # `size_needed` is a finer grid that was found to help. Where the page decides the size, the
    # remedy is to make room for it; anywhere else, it is just to ask for it.
    if report.size_needed and (options.size or not request.page):
        return Problem.mended_by({"size": report.size_needed}, f"{cause} on this grid", Kind.COARSE)
    if report.size_needed and request.page:
        return _needs_more_cells(made.maze, report, request.page, f"{cause} with cells this wide")
    forced = [f"`{name}`" for name in ("threshold", "invert") if name in options.given()]
    if forced:
        return Problem(cause, f"no size helps, so try without {' or '.join(forced)}")
    # The level for small children hides a picture as one solid shape, so another may do better.
    if made.maze.recipe.level.is_gentle:
        easy: Changes = {"picture_in": "walls"} if options.age else {"difficulty": "easy"}
        easy |= {"size": None} if options.size else {}
        # A maze that comes with no report of its own counts as still poor.
        if _first_that_works(request, [easy], lambda other: not (other.report or report).poor):
            return Problem.mended_by(easy, f"{cause} at this level", Kind.POOR)
    return Problem(cause, _simpler_picture(made.maze), Kind.POOR)


def _simpler_picture(maze: Maze) -> str:
    otherwise = "try `picture_in=walls`" if maze.route.is_photo else "use a simpler picture"
    return f"`crop` to one clear subject, or {otherwise}"


def _needs_more_cells(maze: Maze, report: Report, page: Layout, cause: str) -> Problem:
    """The size that is needed fits on a larger page, or on this one with narrower cells."""
    size = report.size_needed
    sizing = maze.recipe.sizing
    extent = maze.mesh.extent
    assert size

    def pitch_in(room: Room) -> float:
        """Return the pitch that a grid of that size would have in this room."""
        longer_side = room.cell_of(extent) * max(extent)
        # That may be with the page turned. The next maze may be made for either way up, so the
        # advice must hold for the one that has less room.
        room_each_way_up = [max(width, height) for width, height in room.sides]
        return min(longer_side, *room_each_way_up) / size

    page = page.holding(Occupant.of(maze))
    finest = min(pitches_in(page.room(), sizing), default=PEN_PASSAGE)
    roomier = _roomier(page, lambda room: pitch_in(room) >= finest)
    # The width of passage at which that size fits this page, rounded down to 0.1 mm.
    cell_mm = floor(10 * pitch_in(page.room()) * sizing.passage / MM) / 10
    # No remedy asks for narrower cells than the hardest level has.
    narrower = {"cell": f"{cell_mm:g}mm"} if cell_mm >= LEVELS["hard"].grids.cell_mm else None
    remedies = [Problem.mended_by(each, cause, Kind.COARSE) for each in (roomier, narrower) if each]
    if not remedies:
        return Problem(cause, _simpler_picture(maze), Kind.COARSE)
    return remedies[0].or_else(*remedies[1:])


def narrow_passages(maze: Maze, name: str, page: Layout) -> list[Problem]:
    """Warn if, on this page, the passages are too narrow for the age, a crayon or a pen."""
    page = page.holding(Occupant.of(maze))
    level = maze.recipe.level
    room = page.room()
    if level.age:
        least, user = level.effort.promise.passage_mm * MM, f"age {level.age}"
    elif level.is_gentle:
        least, user = level.grids.least_cell_mm * MM, "a crayon"
    else:
        least, user = PEN_PASSAGE, "a pen"
    # A width that the user chose is not too narrow, unless it breaks the promise of an age.
    if room.cell and not level.age:
        least = min(least, room.cell)

    def width_in(room: Room) -> float:
        return maze.mesh.passage * room.cell_of(maze.mesh.extent)

    if width_in(room) >= least - ROUNDING:
        return []
    cause = f"The cells of {name} are {width_in(room) / MM:.1f} mm wide, too narrow for {user}"
    if room.cell and room.cell < least:
        return [Problem.mended_by({"cell": None}, cause, Kind.NARROW)]
    if changes := _roomier(page, lambda room: width_in(room) >= least):
        return [Problem.mended_by(changes, cause, Kind.NARROW)]
    alone = "`per_page=1` with " if page.pages.per_page > 1 else ""
    return [Problem(cause, f"{alone}a smaller `size` would do", Kind.NARROW)]


def _roomier(page: Layout, is_enough: Callable[[Room], bool]) -> Changes | None:
    """The least change that gives enough room: one puzzle a page, and then larger paper too."""
    alone: Changes = {"per_page": 1} if page.pages.per_page > 1 else {}
    ways = [alone] if alone else []
    ways += [alone | {"paper": name} for name in _larger_papers(page)]
    return next((changes for changes in ways if is_enough(page.changed(changes).room())), None)


def _larger_papers(page: Layout) -> list[str]:
    """From the smallest up. A bound book keeps its paper."""
    if page.pages.kdp:
        return []
    a_sizes = (name for name in PAPERS if name != "letter")
    return [
        name
        for name in a_sizes
        if replace(page.paper, paper=name, tile=None).area > page.paper.area
    ]

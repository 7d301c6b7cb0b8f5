"""List the ways in which a drawing might be hidden, with the most promising first.

Most mazes have just one: the drawing's best reading on its best grid. But a child's solution must
have neither too many steps nor too few, and wide cells may be too few for every line. So the
drawing is also tried on coarser grids, and as a mere outline. One score of likeness ranks them all.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from picmaze.options.effort import Span
from picmaze.route.grid_choice import CLEAR, FAIR, POOR, GridChooser, choose_grid
from picmaze.route.on_grid import PlacedDrawing
from picmaze.route.outlining import place_outline

#: A route has about this many steps for each cell of a drawing, as some lines are walked twice.
STEPS_PER_CELL = 1.3
#: A route that is likely to have less than this share of the most steps will not have too many.
SURELY_SHORT = 0.8


class Candidate(NamedTuple):
    placed: PlacedDrawing
    #: The score that it would get if just the cells of its target were coloured.
    likeness: float
    #: How far its likely steps are from those that are wanted, as a share of them; or 0.
    miss: float


def candidates(chooser: GridChooser, steps: Span, starts_at_top: bool) -> list[Candidate]:
    """Return the candidates for a solution that is to have so many steps."""
    found = list(_with_every_line(chooser, steps))
    if steps != Span():  # a bare `Span` has no limits, so these are an age's
        found += _outlines(chooser, steps, starts_at_top)
    elif found[0].likeness < FAIR:  # any steps will do, so an outline is only a way out
        outlines = _outlines(chooser, steps, starts_at_top)
        found += [each for each in islice(outlines, 1) if each.likeness >= POOR]
    return sorted(found, key=lambda each: rank(each.miss, each.likeness))


def rank(miss: float, likeness: float) -> tuple[float, float]:
    """Return a key that sorts the best first: by its steps, and then by its likeness.

    All that are clear tie. The sort is stable, so then one with every line leads an outline.
    """
    return miss, -min(likeness, CLEAR)


def _with_every_line(chooser: GridChooser, steps: Span) -> Iterator[Candidate]:
    """Yield the drawing on its best grid; or, if its steps are limited, on ever coarser ones."""
    choosers = [chooser]
    if steps != Span() and chooser.room and len(chooser.sizes()) > 1:
        # The pitches run from fine to coarse. Those too coarse to fit the room give no size.
        sizings = (replace(chooser.sizing, pitches=(each,)) for each in chooser.sizing.pitches)
        choosers = [replace(chooser, sizing=each) for each in sizings][: len(chooser.sizes())]
    for each in choosers:
        placed = choose_grid(each)
        cells = placed.target.cells
        likely_steps = STEPS_PER_CELL * cells.sum()
        yield Candidate(placed, placed.likeness(cells), steps.missed_by(likely_steps))
        if likely_steps < SURELY_SHORT * steps.most:
            return  # a coarser grid would only show less


def _outlines(chooser: GridChooser, steps: Span, is_at_top: bool) -> Iterator[Candidate]:
    """Yield the outline on the level's usual grid, and then on its others, to fall back on."""
    drawing = chooser.drawing
    # An outline is not for a picture with a caption, or in a shaped maze (`form`).
    if not drawing.silhouette or drawing.words or drawing.form is not None:
        return
    # The grids are sized for the silhouette, in place of the picture's own readings.
    sizes = replace(chooser, drawing=replace(drawing, readings=(drawing.silhouette,))).sizes()
    ceiling = 1.0  # so that no later grid outranks one that will do
    for size in sizes:
        placed = place_outline(drawing.silhouette, size, steps, is_at_top)
        if placed is None:
            continue
        cells = placed.target.cells
        likeness = min(ceiling, placed.likeness(cells))
        miss = steps.missed_by(cells.sum())
        yield Candidate(placed, likeness, miss)
        if not miss:
            ceiling = likeness

"""Choose the grid for a drawing that is to be hidden, and the reading of it that shows best there.

Each reading is laid on ever finer grids, and scored for its likeness to the picture, from 0 to 1.
The first grid that is good enough wins, since a coarser maze is the easier to colour in.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from picmaze.model.arrays import Mask
from picmaze.model.drawing import Drawing, Ink, Outline
from picmaze.model.fitting import Counts, scale_to_fit, sizes_to_try
from picmaze.model.recipe import Sizing
from picmaze.options.levels import UsualGrids
from picmaze.options.maze import Size
from picmaze.options.paper import MM, Room
from picmaze.route.on_grid import CAPTION_SHARE, PlacedDrawing, place_picture, place_words
from picmaze.route.placement import GROWTH, size_for, sizes_from
from picmaze.route.shape_cells import outline_on
from picmaze.route.shaped import drawing_share, place_in_shape

#: Below this likeness, a picture is hard to make out.
POOR = 0.6
#: So it is if its worst part scores less than this.
SPOILED = 0.64
#: This is good enough for paper, which has few cells.
FAIR = 0.7
#: This is clear, and is not worth a grid that is unusually large.
CLEAR = 0.79
#: A later, busier reading or a finer grid must be better by this much.
PLAINER_WINS = 0.04
#: Each grid is `GROWTH` times as wide as the last, so its cells double after this many.
GRIDS_TO_DOUBLE = 2
#: If twice the cells gain less likeness than this, what is missing is not for want of cells.
LEAST_GAIN = 0.02
#: A reading that is worse than the best by this much is not tried on a finer grid.
HOPELESS = 0.2
#: No larger size than this is advised, unless the user has asked for half of it already.
LARGEST_ADVISED = 400
#: On paper, words that cannot be read at their level get the widest of these cells that will do.
CELLS_FOR_WORDS = [width * MM for width in (10, 8.5, 7, 6, 5, 4.5, 4, 3.5, 3)]


class Trial(NamedTuple):
    placed: PlacedDrawing
    #: The score that it would get if just the cells of its target were coloured.
    likeness: float


@dataclass(frozen=True)
class GridChooser:
    """All that the choice depends on. There is no seed in it, so a batch can reuse the choice."""

    drawing: Drawing
    sizing: Sizing
    #: The level's usual sizes, and the likeness that is enough for it.
    grids: UsualGrids
    #: The part of a page to fill, if the maze is for paper or a screen.
    room: Room | None
    #: Whether every part of the drawing must show on these cells, and not just the whole.
    minds_details: bool = False

    def worst_part(self, placed: PlacedDrawing, colored: Mask | None = None) -> float:
        """Score the worst part that matters, given the coloured cells or else just the target's."""
        if not self.minds_details:
            return 1
        return placed.worst_part(placed.target.cells if colored is None else colored)

    def sizes(self) -> list[Size]:
        """Return the sizes of grid to try, in order."""
        drawing, sizing = self.drawing, self.sizing
        usual = sizing.usual
        if drawing.words and not drawing.readings:  # words alone get room for the level's letters
            cells = max(drawing.words.at(self.grids.letter).cells.shape)
            usual = (max(usual[0], size_for(cells)),)
        # In a shape, the maze grows to make up for the room that the drawing loses.
        share = drawing_share(drawing)
        usual = tuple(min(sizing.largest, round(size / share)) for size in usual)
        has_shape = drawing.form is not None
        return sizes_to_try(
            replace(sizing, usual=usual), self.room, self._scale, has_shape=has_shape
        )

    def trials(self, sizes: Iterable[Size]) -> Iterator[Trial]:
        """The best reading at each size."""
        form = self.drawing.form
        readings: Sequence[Ink | None] = self.drawing.readings
        for size in sizes:
            frame = None if form is None else outline_on(form, size)
            tried = []
            for ink in readings or [None]:  # None is for words with no picture
                placed = self._placed(ink, size, frame)
                tried.append(Trial(placed, placed.likeness(placed.target.cells)))
                if tried[-1].likeness > 1 - PLAINER_WINS:  # no later reading could win
                    break
            best = _plainest_of_the_best(tried)
            yield best
            readings = [
                each.placed.ink for each in tried if each.likeness > best.likeness - HOPELESS
            ]

    def _placed(self, ink: Ink | None, size: Size, frame: Outline | None) -> PlacedDrawing:
        words = self.drawing.words
        if frame:
            return place_in_shape(frame, ink, words)
        if ink:
            return place_picture(ink, words, size)
        assert words
        return place_words(words, size)

    def _scale(self, grid: Counts) -> float:
        """How large the drawing would be on this grid."""
        drawing = self.drawing
        if drawing.form is not None:
            return scale_to_fit(*drawing.form.shape)(grid)
        if drawing.readings:
            height, width = drawing.readings[0].mask.shape
            with_words = height / (1 - CAPTION_SHARE) if drawing.words else height
            return scale_to_fit(with_words, width)(grid)
        setting = self._placed(None, grid, None).setting
        return setting.size if setting else 0


def choose_grid(chooser: GridChooser) -> PlacedDrawing:
    """Place the drawing on the smallest grid that shows it well, or else on the best one."""
    tried = []
    for trial in chooser.trials(chooser.sizes()):
        tried.append(trial)
        if _is_fine_enough(tried, chooser):
            return trial.placed
    best = _plainest_of_the_best(tried)
    if best.likeness < POOR:
        finer = chooser.trials(_finer_sizes_for_words(chooser))
        best = next((trial for trial in finer if trial.likeness >= FAIR), best)
    return best.placed


def _is_fine_enough(tried: Sequence[Trial], chooser: GridChooser) -> bool:
    """Whether the last of these ever finer grids shows the drawing so well that it will do."""
    last = tried[-1]
    # A lower score will do if a finer grid would be unusually large, or would hardly help.
    is_at_limit = _next_is_unusual(last.placed, chooser) or _has_stalled(tried)
    if last.likeness < (CLEAR if is_at_limit else chooser.grids.enough_likeness):
        return False
    worst_part = chooser.worst_part(last.placed)
    if is_at_limit or worst_part >= CLEAR:
        return worst_part >= SPOILED
    # A ragged edge scores less than clear on any grid. Small writing is much worse on the coarsest.
    on_coarsest = worst_part if len(tried) == 1 else chooser.worst_part(tried[0].placed)
    return min(on_coarsest, worst_part) >= FAIR


def _next_is_unusual(placed: PlacedDrawing, chooser: GridChooser) -> bool:
    """Whether the next finer grid would be unusually large for the level. On paper, none is."""
    next_size = drawing_share(chooser.drawing) * max(placed.shape) * GROWTH
    return not chooser.room and next_size > chooser.grids.hidden.usual_most + 2  # 2 is for rounding


def _has_stalled(tried: Sequence[Trial]) -> bool:
    """Whether the last grid is hardly better than the one that had half as many cells."""
    if len(tried) <= GRIDS_TO_DOUBLE:
        return False
    return tried[-1].likeness - tried[-1 - GRIDS_TO_DOUBLE].likeness < LEAST_GAIN


def _finer_sizes_for_words(chooser: GridChooser) -> Iterator[Size]:
    """Yield ever finer grids; but only for words alone, on a page with no chosen size of cell."""
    drawing, room = chooser.drawing, chooser.room
    if drawing.readings or drawing.form is not None or chooser.sizing.asked:
        return
    if room and not room.cell:
        for cell in CELLS_FOR_WORDS:
            yield replace(chooser, room=replace(room, cell=cell)).sizes()[0]


def size_needed(chooser: GridChooser, beyond: int) -> int | None:
    """Return a size above `beyond` to advise for a poor result; or None if none would help.

    It is the least that is clear or, failing that, the least that is safely better than poor.
    """
    most = min(chooser.sizing.largest, max(LARGEST_ADVISED, 2 * beyond))
    numbers = list(sizes_from(round(beyond * GROWTH) + 1, most))
    choosers = (replace(chooser, sizing=replace(chooser.sizing, asked=each)) for each in numbers)
    trials = chooser.trials(each.sizes()[0] for each in choosers)
    not_poor = []
    for number, trial in zip(numbers, trials, strict=True):
        if trial.likeness < POOR + PLAINER_WINS:
            continue
        if chooser.worst_part(trial.placed) < SPOILED + PLAINER_WINS:
            continue
        if trial.likeness >= (FAIR if chooser.room else CLEAR):
            return number
        not_poor.append(number)
    return min(not_poor, default=None)


def _plainest_of_the_best(tried: Sequence[Trial]) -> Trial:
    """Return the first that is nearly as good as any. They are tried from plain to busy."""
    best = max(trial.likeness for trial in tried)
    return next(trial for trial in tried if trial.likeness >= best - PLAINER_WINS)

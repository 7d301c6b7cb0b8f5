"""Choose the grid for a drawing, and the reading of it that shows best there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from picmaze.model.maze import Drawing, Ink, Lettering, Outline
from picmaze.options.maze import LEVELS, Options, Size
from picmaze.options.paper import MM, Room
from picmaze.route.on_grid import CAPTION_SHARE, PlacedDrawing, place_picture, place_words
from picmaze.route.page_grids import (
    PEN_CELL,
    narrowest,
    page_grids,
    scale_to_fit,
    upright_or_turned,
)
from picmaze.route.placement import grid_for, size_for
from picmaze.route.shaped import drawing_share, outline_on, place_in_shape

#: Likeness scores: hard to make out; good enough for paper, which has few cells; and clear.
POOR, FAIR, CLEAR = 0.6, 0.7, 0.79
PLAINER_WINS = 0.04  # a later, busier reading or a finer grid must be better by this much
HOPELESS = 0.2  # a reading that is worse by this much is not tried on a finer grid
GROWTH = 1.19  # from one grid that is tried to the next
LARGEST_ADVISED = 400
FINEST_PORTRAIT = 2.5 * MM
PORTRAIT_SIZES = 150, 200
#: On paper, words that cannot be read at their level get the widest of these cells that will do.
CELLS_FOR_WORDS = [width * MM for width in (10, 8.5, 7, 6, 5, 4.5, 4, 3.5, 3)]


class _Trial(NamedTuple):
    placed: PlacedDrawing
    #: The score that it would get if just the cells of the target were coloured.
    likeness: float


def choose_grid(drawing: Drawing, options: Options, room: Room | None) -> PlacedDrawing:
    """Place the drawing on the smallest grid that shows it well, or else on the best one."""
    level, sizes = LEVELS[options.difficulty], _sizes(drawing, options, room)
    tried, share = [], drawing_share(drawing)
    if level.gentle:  # with no stones, only the solid shape survives so few cells
        drawing = replace(drawing, readings=drawing.readings[:1])
    for trial in _trials(drawing, sizes):
        tried.append(trial)
        unusual = not room and share * max(trial.placed.shape) * GROWTH > level.sizes[1] + 2
        if trial.likeness >= (CLEAR if unusual else level.ample):
            return trial.placed
    best = _plainest_of_the_best(tried)
    just_words = not drawing.readings and drawing.form is None
    if best.likeness < POOR and just_words and room and not (room.cell or options.size):
        rooms = [replace(room, cell=cell) for cell in CELLS_FOR_WORDS]
        finer = _trials(drawing, (_sizes(drawing, options, each)[0] for each in rooms))
        best = next((trial for trial in finer if trial.likeness >= FAIR), best)
    return best.placed


def is_better_engraved(drawing: Drawing, options: Options, room: Room | None) -> bool:
    """Whether a photo's hidden portrait would be too fine for a pen, and was not asked for."""
    if (
        not (room and drawing.is_photo)
        or drawing.words
        or options.picture_in
        or options.size
        or room.cell
    ):
        return False
    ink = drawing.readings[0]
    return (
        room.cell_of(grid_for(ink.mask.shape, _portrait_size(ink, options, room))) < FINEST_PORTRAIT
    )


def size_needed(drawing: Drawing, beyond: int, options: Options, room: Room | None) -> int | None:
    """The least size that was tried and found clear, or at any rate not poor; None if none was."""
    most = min(options.largest, max(LARGEST_ADVISED, 2 * beyond))
    numbers = list(_growing(round(beyond * GROWTH) + 1, most))
    sizes = [_sizes(drawing, replace(options, size=number), room)[0] for number in numbers]
    fair = None
    for number, trial in zip(numbers, _trials(drawing, sizes), strict=True):
        if trial.likeness >= (FAIR if room else CLEAR):
            return number
        fair = fair or (number if trial.likeness >= POOR + PLAINER_WINS else None)
    return fair


def _sizes(drawing: Drawing, options: Options, room: Room | None) -> list[Size]:
    level = LEVELS[options.difficulty]
    if room and (options.size or room.cell or options.age or not drawing.is_photo):
        scale = partial(_scale_on, drawing)
        return [upright_or_turned(grids, scale) for grids in page_grids(options, room)]
    if options.size:
        return [options.size]
    if drawing.is_photo:
        sizes = [_portrait_size(drawing.readings[0], options, room)]
    elif drawing.words and not drawing.readings:
        cells = max(drawing.words.at(level.letter_size).cells.shape)
        sizes = [max(level.sizes[0], size_for(cells))]
    else:
        sizes = [*_growing(level.sizes[0], level.largest)]
    share = drawing_share(drawing)
    return [min(options.largest, round(size / share)) for size in sizes]


def _portrait_size(ink: Ink, options: Options, room: Room | None) -> int:
    """A face gets the least size on any paper, and more if a pen would still fit the cells."""
    least, most = PORTRAIT_SIZES
    if options.difficulty == "easy":
        return least
    pen = PEN_CELL / narrowest(options)
    for_a_pen = most * room.cell_of(grid_for(ink.mask.shape, most)) / pen - 1 if room else most
    return int(min(most, max(least, for_a_pen)))


def _scale_on(drawing: Drawing, grid: tuple[int, int]) -> float:
    if drawing.form is not None:
        return scale_to_fit(*drawing.form.shape)(grid)
    if drawing.readings:
        height, width = drawing.readings[0].mask.shape
        return scale_to_fit(height / (1 - CAPTION_SHARE * bool(drawing.words)), width)(grid)
    setting = place_words(drawing.words, grid).setting if drawing.words else None
    return setting.size if setting else 0


def _growing(size: int, largest: int) -> Iterator[int]:
    while size < largest:
        yield size
        size = max(size + 1, round(size * GROWTH))
    yield largest


def _trials(drawing: Drawing, sizes: Iterable[Size]) -> Iterator[_Trial]:
    """The best reading at each size."""
    readings: Sequence[Ink | None] = drawing.readings
    for size in sizes:
        tried, frame = [], None if drawing.form is None else outline_on(drawing.form, size)
        for ink in readings or [None]:
            tried.append(_trial(_place(ink, drawing.words, size, frame)))
            if tried[-1].likeness > 1 - PLAINER_WINS:
                break
        yield (best := _plainest_of_the_best(tried))
        readings = [
            t.placed.ink for t in tried if t.placed.ink and t.likeness > best.likeness - HOPELESS
        ]


def _place(
    ink: Ink | None, words: Lettering | None, size: Size, frame: Outline | None
) -> PlacedDrawing:
    if frame:
        return place_in_shape(frame, ink, words)
    return place_words(words, size) if words and not ink else place_picture(ink, words, size)  # type: ignore[arg-type]


def _trial(placed: PlacedDrawing) -> _Trial:
    return _Trial(placed, placed.likeness(placed.target.cells))


def _plainest_of_the_best(tried: Sequence[_Trial]) -> _Trial:
    best = max(trial.likeness for trial in tried)
    return next(trial for trial in tried if trial.likeness >= best - PLAINER_WINS)

"""Lay a picture, some words or both on one particular grid, and score how well they show there.

    +-------------------+
    |    +---------+    |
    |    | picture |    |       `ink_box` is the picture's bounds,
    |    +---------+    |       and `box` takes in the caption too.
    |   c a p t i o n   |
    +-------------------+

`grid_choice.py` does this for several grids, and keeps the best.
"""

from dataclasses import dataclass, replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.drawing import Ink, Lettering, Outline, Setting
from picmaze.model.maze import RouteSubject
from picmaze.options.maze import MIN_SIDE, Size
from picmaze.route.likeness import likeness
from picmaze.route.placement import centred_box, grid_for, margin, sample_ink
from picmaze.route.resemblance import resemblance
from picmaze.route.shading import SOLID, shaded_target
from picmaze.route.target import Target, find_target

#: The smallest size at which letters can be set. A size is the width of an n, in cells.
SMALLEST_LETTER = 3
#: Words that do not fit even then are shrunk like a picture, and count as smaller than this.
SHRUNK_LETTER = 2.9
#: How well letters of each size can be read, on the scale of a picture's likeness.
LEGIBILITY = {0: 0, SHRUNK_LETTER: 0.55, SMALLEST_LETTER: 0.7, 4: 0.88, 5: 0.95, 7: 1}
#: Within this many cells of a letter, a wrong cell counts against the words, and not the picture.
LETTER_REACH = 2
#: Words score 0 once they have this many wrong cells for each cell of their letters.
RUINOUS_ERRORS = 2
#: The share of a picture's likeness that is lost if every inner mark touches other ink.
CROWDING_COST = 0.5

#: A caption may take this share of the rows,
CAPTION_SHARE = 0.24
#: or this many if that is more, so that small letters fit.
LEAST_CAPTION_ROWS = 9
#: The rows between a picture and its caption.
CAPTION_GAP = 2
#: A grid that is sized to its words has this many rows of maze round them, beside its margins,
ROWS_ROUND_WORDS = 4
#: and its shorter side is at least this share of its longer, so that one line is no mere strip.
LEAST_ASPECT = 0.42


@dataclass(frozen=True, eq=False)
class PlacedDrawing:
    """A drawing on a grid, ready for its route to be found."""

    #: The cells that the route should visit.
    target: Target
    #: The bounds of the picture and the words together, in cells.
    box: Box
    #: The picture's ink, if there is a picture.
    ink: Ink | None = None
    #: The bounds of the picture alone.
    ink_box: Box = (0, 0, 0, 0)
    #: The words, if there are any, padded to the size of the grid.
    setting: Setting | None = None
    #: The maze's shape, if it is not a rectangle.
    form: Outline | None = None
    #: If the target is just the outline of a silhouette: the cells within it.
    enclosed: Mask | None = None

    @property
    def shape(self) -> Shape:
        rows, columns = self.target.cells.shape
        return rows, columns

    @property
    def outline(self) -> Outline:
        return self.form or Outline.rectangle(self.shape)

    @property
    def subject(self) -> RouteSubject:
        if self.ink and self.ink.photo:
            return "light" if self.ink.photo.on_dark else "shade"
        return "words" if self.setting else "drawing"

    def likeness(self, colored: Mask) -> float:
        """Return how well these cells show the drawing, from 0 to 1.

        The picture and the words are scored apart, and the worse of the two counts.
        """
        scores = []
        if self.enclosed is not None:  # an outline stands for all that it encloses
            colored = colored | self.enclosed
        if self.setting:
            near_letters = masks.dilated(self.setting.cells, LETTER_REACH)
            scores.append(_legibility(self.setting, colored, near_letters))
            colored = colored & ~near_letters
        if self.ink and self.ink.photo:
            scores.append(resemblance(colored, self.ink, self.ink.photo, self.ink_box))
        elif self.ink:
            score = self._uncrowded * likeness(colored, self.ink, self.ink_box)
            # A simplified reading, such as a silhouette, has a `worth` below 1.
            scores.append(self.ink.worth * score)
        return min(scores)

    def worst_part(self, colored: Mask) -> float:
        """Return how well these cells show the part of a drawing that fares worst, from 0 to 1.

        Words, a photo and a mere outline are only judged whole, so they get 1.
        """
        if not self.ink or self.ink.photo or self.enclosed is not None:
            return 1
        if self.setting:
            colored = colored & ~masks.dilated(self.setting.cells, LETTER_REACH)
        return self._uncrowded * likeness(colored, self.ink, self.ink_box, by_worst_part=True)

    @property
    def _uncrowded(self) -> float:
        """The factor on a likeness, for eyes, mouths and the like that run into other ink."""
        return 1 - CROWDING_COST * self.target.crowding


def _legibility(words: Setting, colored: Mask, near_letters: Mask) -> float:
    """Return how well the words can be read when these cells are coloured, from 0 to 1."""
    # A crossed-out word is spoiled as much as a broken one, but a baseline is harmless.
    is_wrong = (colored != words.cells) & near_letters & ~words.joins
    errors = is_wrong.sum() / words.cells.sum()
    if_flawless = float(np.interp(words.size, list(LEGIBILITY), list(LEGIBILITY.values())))
    return float(if_flawless * max(0, 1 - errors / RUINOUS_ERRORS))


def place_picture(ink: Ink, words: Lettering | None, size: Size) -> PlacedDrawing:
    """Place a picture, with any words beneath it, on a grid of this size."""
    height, width = ink.mask.shape
    if not words:
        shape = grid_for((height, width), size)
        return _picture_within(ink, shape, top_rows=shape[0])

    shape = grid_for((height / (1 - CAPTION_SHARE), width), size)
    rows, columns = shape
    # The caption may have any rows that the picture leaves, when that is as wide as the grid.
    spare_rows = rows - round(columns * height / width)  # a tall page has many
    wanted_rows = max(LEAST_CAPTION_ROWS, round(CAPTION_SHARE * rows), spare_rows)
    caption = _set_within(words, (min(rows // 2, wanted_rows), columns))
    taken_rows = min(rows // 2, len(caption.cells) + CAPTION_GAP)
    picture = _picture_within(ink, shape, top_rows=rows - taken_rows)
    return _with_caption(picture, caption)


def _picture_within(ink: Ink, shape: Shape, top_rows: int) -> PlacedDrawing:
    """Centre the picture in the top rows of a grid of this shape."""
    box = centred_box(ink.mask.shape, (top_rows, shape[1]))
    if ink.photo:
        target = shaded_target(ink, ink.photo, shape, box)
    else:
        target = find_target(ink, shape, box)
    return PlacedDrawing(target, box, ink, ink_box=box)


def _with_caption(picture: PlacedDrawing, caption: Setting) -> PlacedDrawing:
    """Add the words to the target, just beneath the picture."""
    picture_left, picture_top, picture_right, picture_bottom = picture.box
    lowest_top = picture.shape[0] - len(caption.cells)
    top = min(int(picture_bottom) + CAPTION_GAP, lowest_top)
    caption, (left, _, right, bottom) = _padded(caption, picture.shape, top)
    box = min(left, picture_left), picture_top, max(right, picture_right), bottom

    target = picture.target
    density = target.density
    # Only a photo has a density. Its route follows that, so the letters must be in it too.
    if density is not None:
        density = np.maximum(density, SOLID * caption.cells, dtype=np.float32)
    target = replace(
        target,
        cells=target.cells | caption.cells,
        ink=target.ink | masks.magnified(caption.cells, target.samples),
        density=density,
    )
    return replace(picture, target=target, box=box, setting=caption)


def place_words(words: Lettering, size: Size) -> PlacedDrawing:
    """Place words alone in the middle of a grid.

    `size` is its columns and rows; or else its longer side, and the other is cut to suit the words.
    """
    if isinstance(size, int):
        setting = _set_within(words, (size, size))
        shape = _grid_round(setting, size)
    else:
        columns, rows = size
        shape = rows, columns
        setting = _set_within(words, shape)
    top = (shape[0] - len(setting.cells)) // 2
    setting, box = _padded(setting, shape, top)
    return PlacedDrawing(Target(setting.cells, ink=setting.cells), box, setting=setting)


def _grid_round(setting: Setting, longer: int) -> Shape:
    """Return the rows and columns of a grid that suits these words, given its longer side."""
    height, width = setting.cells.shape
    needed = min(height, width) + 2 * int(margin(longer)) + ROWS_ROUND_WORDS
    shorter = min(longer, max(needed, round(LEAST_ASPECT * longer), MIN_SIDE))
    return (shorter, longer) if width >= height else (longer, shorter)


def _set_within(words: Lettering, shape: Shape) -> Setting:
    """Set the words as large as they fit between the margins of a grid of this shape."""
    margins = 2 * int(margin(max(shape)))
    rows, columns = (max(1, side - margins) for side in shape)
    return words.within(columns, rows) or _shrunk(words, (rows, columns))


def _shrunk(words: Lettering, shape: Shape) -> Setting:
    """Reduce words that do not fit at any size, as if they were a picture."""
    smallest = words.at(SMALLEST_LETTER).cells
    coverage = sample_ink(smallest, shape, centred_box(smallest.shape, shape), samples=1)
    cells = coverage >= coverage.max() / 2
    cells = cells[masks.bounds(cells)]
    # They are blurred too, so they count as half their size.
    size = SHRUNK_LETTER * len(cells) / len(smallest) / 2
    return Setting(cells, joins=np.zeros_like(cells), size=size)


def _padded(setting: Setting, shape: Shape, top: int) -> tuple[Setting, Box]:
    """Return the words on a whole grid, centred across it from the row `top`; and their bounds."""
    height, width = setting.cells.shape
    rows, columns = shape
    left = (columns - width) // 2
    padding = (top, rows - height - top), (left, columns - width - left)
    padded = replace(
        setting, cells=np.pad(setting.cells, padding), joins=np.pad(setting.joins, padding)
    )
    return padded, (left, top, left + width, top + height)

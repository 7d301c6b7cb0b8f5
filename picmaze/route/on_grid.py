"""A drawing on one particular grid."""

from dataclasses import dataclass, replace

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.maze import Ink, Lettering, Outline, Setting, Subject
from picmaze.options.maze import Size
from picmaze.route.likeness import likeness
from picmaze.route.placement import centred_box, grid_for, margin, sample_ink
from picmaze.route.resemblance import resemblance
from picmaze.route.shading import SOLID, shaded_target
from picmaze.route.target import Target, find_target

#: How well letters of each size can be read, on the scale of a picture's likeness.
LETTER_SIZES, LEGIBILITIES = (0, 2.9, 3, 4, 5, 7), (0, 0.55, 0.7, 0.88, 0.95, 1)
CROWDING_COST = 0.5  # the share of the likeness that is lost if every inner mark touches other ink
LEAST_ASPECT = 0.42  # of a grid that is sized to its words: one line still needs a maze round it
CAPTION_SHARE, LEAST_CAPTION = 0.24, 9  # a share of the rows; a number of rows


@dataclass(frozen=True, eq=False)
class PlacedDrawing:
    target: Target
    #: The bounds of the picture and the words together, in cells.
    box: Box
    #: The picture's ink, and its bounds.
    ink: Ink | None = None
    ink_box: Box = (0, 0, 0, 0)
    #: The words, padded to the size of the grid.
    setting: Setting | None = None
    #: The maze's shape, if it is not a rectangle.
    form: Outline | None = None

    @property
    def shape(self) -> Shape:
        return self.target.cells.shape[0], self.target.cells.shape[1]

    @property
    def outline(self) -> Outline:
        return self.form or Outline.rectangle(self.shape)

    @property
    def subject(self) -> Subject:
        if self.ink and self.ink.photo:
            return "light" if self.ink.photo.on_dark else "shade"
        return "words" if self.setting else "drawing"

    def likeness(self, colored: Mask) -> float:
        """How well these cells show the drawing, from 0 to 1."""
        scores = []
        if self.setting:
            letters = self.setting.cells
            near = masks.dilated(letters, 2)
            # A crossed-out word is spoiled as much as a broken one, but a baseline is harmless.
            errors = ((colored != letters) & near & ~self.setting.joins).sum() / letters.sum()
            legible = float(np.interp(self.setting.size, LETTER_SIZES, LEGIBILITIES))
            scores.append(legible * max(0, 1 - errors / 2))
            colored = colored & ~near
        if self.ink and self.ink.photo:
            scores.append(resemblance(colored, self.ink, self.ink.photo, self.ink_box))
        elif self.ink:
            crowded = 1 - CROWDING_COST * self.target.crowding
            scores.append(crowded * likeness(colored, self.ink, self.ink_box))
        return min(scores)


def place_picture(ink: Ink, words: Lettering | None, size: Size) -> PlacedDrawing:
    """A picture, with any words beneath it."""
    height, width = ink.mask.shape
    shape = grid_for((height / (1 - CAPTION_SHARE * bool(words)), width), size)
    rows, columns = shape
    spare = rows - round(columns * height / width)  # as on a tall page
    caption = min(rows // 2, max(LEAST_CAPTION, round(CAPTION_SHARE * rows), spare))
    setting = _set(words, (caption, columns)) if words else None
    band = min(rows // 2, len(setting.cells) + 2) if setting else 0
    box = centred_box(ink.mask.shape, (rows - band, columns))
    photo = ink.photo
    target = shaded_target(ink, photo, shape, box) if photo else find_target(ink, shape, box)
    if not setting:
        return PlacedDrawing(target, box, ink, box)
    top = min(int(box[3]) + 2, rows - len(setting.cells))
    setting, (left, _, right, bottom) = _padded(setting, shape, top)
    fine = target.ink | masks.magnified(setting.cells, target.samples)
    whole = min(left, box[0]), box[1], max(right, box[2]), bottom
    if (density := target.density) is not None:
        density = np.maximum(density, SOLID * setting.cells, dtype=np.float32)
    target = replace(target, cells=target.cells | setting.cells, ink=fine, density=density)
    return PlacedDrawing(target, whole, ink, box, setting)


def place_words(words: Lettering, size: Size) -> PlacedDrawing:
    shape = (size, size) if isinstance(size, int) else (size[1], size[0])
    setting = _set(words, shape)
    if isinstance(size, int):
        height, width = setting.cells.shape
        needed = min(height, width) + 2 * int(margin(size)) + 4
        other = min(size, max(needed, round(LEAST_ASPECT * size), 2))
        shape = (other, size) if width >= height else (size, other)
    setting, box = _padded(setting, shape, (shape[0] - len(setting.cells)) // 2)
    return PlacedDrawing(Target(setting.cells, setting.cells), box, setting=setting)


def _set(words: Lettering, shape: Shape) -> Setting:
    rows, columns = (max(1, side - 2 * int(margin(max(shape)))) for side in shape)
    if setting := words.within(columns, rows):
        return setting
    smallest = words.at(LETTER_SIZES[2]).cells
    blur = sample_ink(smallest, (rows, columns), centred_box(smallest.shape, (rows, columns)), 1)
    cells = (blur >= blur.max() / 2)[masks.bounds(blur >= blur.max() / 2)]
    return Setting(cells, np.zeros_like(cells), LETTER_SIZES[1] * len(cells) / len(smallest) / 2)


def _padded(setting: Setting, shape: Shape, top: int) -> tuple[Setting, Box]:
    (height, width), (rows, columns) = setting.cells.shape, shape
    left = (columns - width) // 2
    padding = (top, rows - height - top), (left, columns - width - left)
    cells, joins = (np.pad(mask, padding) for mask in (setting.cells, setting.joins))
    return replace(setting, cells=cells, joins=joins), (left, top, left + width, top + height)

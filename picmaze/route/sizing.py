"""Choose the grid for a drawing or for words, and the place that they take on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np
from PIL import Image

from picmaze.grid import Box, Mask, Shape
from picmaze.maze import Drawing, Ink, Lettering, Subject, on_paper
from picmaze.options import LEVELS, MAX_SIDE, Options, Size
from picmaze.paper import Room
from picmaze.route.detail import Detail
from picmaze.route.fit import cells_across, grid_for, margin, place, place_unscaled, size_for
from picmaze.route.page_grids import page_grids
from picmaze.route.target import Target, find_target

KEPT_BY_DEFAULT = 0.92
RECOGNISABLE_CELLS = 18  # with fewer, only the plainest shape can be made out
LEGIBLE_CELLS_PER_EM, CLEAR_CELLS_PER_EM = 12, 15


@dataclass(frozen=True, eq=False)
class Fitted:
    picture: Image.Image
    ink: Ink
    shape: Shape
    box: Box
    detail_kept: float
    size_needed: int | None
    subject: Subject = "drawing"

    @cached_property
    def target(self) -> Target:
        return find_target(self.ink.mask, self.shape, self.box)


def fit_to_grid(subject: Drawing | Lettering, options: Options, room: Room | None) -> Fitted:
    grids = page_grids(options, room) if room else []
    if isinstance(subject, Drawing):
        return _fit_drawing(subject, options, grids)
    return _fit_words(subject, options, grids)


def _fit_drawing(drawing: Drawing, options: Options, grids: Sequence[Size]) -> Fitted:
    level, ink, picture = LEVELS[options.difficulty], drawing.ink, drawing.picture
    detail = Detail(ink.mask)
    ample = detail.cells_to_keep(KEPT_BY_DEFAULT)
    least = max(detail.cells_to_keep(level.least_kept), min(RECOGNISABLE_CELLS, ample))
    size = options.size or int(np.clip(size_for(ample), *level.sizes))
    # The first grid with cells to spare, or else the roomiest.
    shapes = [grid_for(ink.mask, size) for size in grids or [size]]
    shape = max(shapes, key=lambda shape: min(cells_across(ink.mask, shape), 1.25 * least))
    across = cells_across(ink.mask, shape)
    needed = size_for(least) if across < least else None
    return Fitted(picture, ink, shape, place(ink.mask, shape), detail.kept(across), needed)


def _fit_words(words: Lettering, options: Options, grids: Sequence[Size]) -> Fitted:
    level = LEVELS[options.difficulty]

    def size_at(cells_per_em: float) -> int:
        cells = max(words.at(ceil(cells_per_em * words.intricacy)).shape)
        return min(MAX_SIDE, size_for(cells) + 1)

    def fit(size: Size, split: bool) -> tuple[float, Mask, Shape]:
        columns, rows = (size, size) if isinstance(size, int) else size
        free = 2 * int(margin(max(columns, rows)))
        aspect = columns / rows if options.size or grids else None
        mask, em = words.within(max(1, columns - free), max(1, rows - free), aspect, split)
        return em / words.intricacy, mask, grid_for(mask, size)

    # On a page, a word that is too long for one line is split rather than blurred.
    sizes = grids or [options.size or max(size_at(level.cells_per_em), level.sizes[0])]
    fits = [fit(size, split) for split in (False, True)[: 1 + bool(grids)] for size in sizes]
    em, mask, shape = max(fits, key=lambda fit: min(fit[0], CLEAR_CELLS_PER_EM))
    needed = size_at(CLEAR_CELLS_PER_EM) if em < LEGIBLE_CELLS_PER_EM else None
    kept = min(1, em / CLEAR_CELLS_PER_EM)
    return Fitted(
        on_paper(mask), Ink(mask), shape, place_unscaled(mask, shape), kept, needed, "words"
    )

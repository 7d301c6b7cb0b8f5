"""The pipeline for pictures and words: ink, route, maze."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from PIL import Image

from picmaze.api.puzzle import Puzzle, Tracing
from picmaze.api.sources import Source
from picmaze.carve.camouflage import camouflaged_passages
from picmaze.grid import Box, Mask, Shape
from picmaze.look import Look
from picmaze.maze import Ink, Maze
from picmaze.options import LEVELS, MAX_SIDE, Options, Size
from picmaze.picture.decode import decode
from picmaze.picture.ink import find_ink
from picmaze.picture.text import BEST_ASPECT, Words
from picmaze.route import find_route
from picmaze.route.detail import Detail
from picmaze.route.fit import cells_across, grid_for, margin, place, place_unscaled, size_for
from picmaze.solve import checked

KEPT_BY_DEFAULT = 0.92
RECOGNISABLE_CELLS = 18  # with fewer, only the plainest shape can be made out
LEGIBLE_CELLS_PER_EM, CLEAR_CELLS_PER_EM = 12, 15
TRACED_EM = 120  # pixels, for words that are traced like a picture


@dataclass(frozen=True, eq=False)
class _Placed:
    picture: Image.Image
    ink: Ink
    shape: Shape
    box: Box
    detail_kept: float
    size_needed: int | None


def picture_puzzle(
    source: Source, options: Options, look: Look, page_grids: Sequence[Size]
) -> Puzzle:
    """On a page, a later one of `page_grids` is used if the drawing needs more cells."""
    if source.kind == "picture":
        placed = _place_picture(
            decode(source.content, source.name), source.name, options, page_grids
        )
    else:
        words = Words(str(source.content), options.font)
        if options.trace == "auto" and not options.invert:
            placed = _place_words(words, options, page_grids)
        else:
            placed = _place_picture(
                _on_paper(words.at(TRACED_EM)), source.name, options, page_grids
            )
    rng = np.random.default_rng(seed := options.seed or 0)
    route, covered = find_route(placed.ink, placed.shape, placed.box, options, rng)
    maze = Maze(route, camouflaged_passages(route, options, rng), seed, options.difficulty)
    kept = covered * placed.detail_kept
    tracing = Tracing(placed.picture, placed.ink.mask, kept, placed.size_needed)
    return Puzzle(maze, look, checked(maze), source.path, tracing)


def _place_picture(
    picture: Image.Image, name: str, options: Options, page_grids: Sequence[Size]
) -> _Placed:
    level, ink = LEVELS[options.difficulty], find_ink(picture, options, name)
    detail = Detail(ink.mask)
    ample = detail.cells_to_keep(KEPT_BY_DEFAULT)
    least = max(detail.cells_to_keep(level.least_kept), min(RECOGNISABLE_CELLS, ample))
    size = options.size or int(np.clip(size_for(ample), *level.sizes))
    # The first grid with cells to spare, or else the roomiest.
    shapes = [grid_for(ink.mask, size) for size in page_grids or [size]]
    shape = max(shapes, key=lambda shape: min(cells_across(ink.mask, shape), 1.25 * least))
    across = cells_across(ink.mask, shape)
    needed = size_for(least) if across < least else None
    return _Placed(picture, ink, shape, place(ink.mask, shape), detail.kept(across), needed)


def _place_words(words: Words, options: Options, page_grids: Sequence[Size]) -> _Placed:
    level = LEVELS[options.difficulty]

    def size_at(cells_per_em: float) -> int:
        cells = max(words.at(ceil(cells_per_em * words.intricacy)).shape)
        return min(MAX_SIDE, size_for(cells) + 1)

    def fit(size: Size, split: bool) -> tuple[float, Mask, Shape]:
        columns, rows = (size, size) if isinstance(size, int) else size
        free = 2 * int(margin(max(columns, rows)))
        aspect = columns / rows if options.size else BEST_ASPECT
        mask, em = words.within(max(1, columns - free), max(1, rows - free), aspect, split)
        return em / words.intricacy, mask, grid_for(mask, size)

    # On a page, a word that is too long for one line is split rather than blurred.
    sizes = page_grids or [options.size or max(size_at(level.cells_per_em), level.sizes[0])]
    fits = [fit(size, split) for split in (False, True)[: 1 + bool(page_grids)] for size in sizes]
    em, mask, shape = max(fits, key=lambda fit: min(fit[0], CLEAR_CELLS_PER_EM))
    needed = size_at(CLEAR_CELLS_PER_EM) if em < LEGIBLE_CELLS_PER_EM else None
    kept = min(1, em / CLEAR_CELLS_PER_EM)
    return _Placed(_on_paper(mask), Ink(mask), shape, place_unscaled(mask, shape), kept, needed)


def _on_paper(ink: Mask) -> Image.Image:
    return Image.fromarray(~np.pad(ink, max(ink.shape) // 20 + 1)).convert("RGB")

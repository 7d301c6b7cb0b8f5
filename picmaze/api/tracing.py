"""The pipeline for pictures and words: ink, route, maze."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from PIL import Image

from picmaze.api.puzzle import Puzzle, Tracing
from picmaze.api.sources import Source
from picmaze.carve.camouflage import camouflaged_passages
from picmaze.grid import Shape
from picmaze.look import Look
from picmaze.maze import Ink, Maze
from picmaze.options import LEVELS, MAX_SIDE, Options
from picmaze.picture.decode import decode
from picmaze.picture.ink import find_ink
from picmaze.picture.text import set_text
from picmaze.route import find_route
from picmaze.route.detail import Detail
from picmaze.route.fit import cells_across, grid_for, size_for
from picmaze.solve import checked

LEGIBLE_CELLS_PER_EM = 11
RECOGNISABLE_CELLS = 18  # with fewer, only the plainest shape can be made out
KEPT_BY_DEFAULT = 0.92


@dataclass(frozen=True, eq=False)
class _Drawing:
    picture: Image.Image
    ink: Ink
    detail: Detail
    #: Cells across its longer side: the fewest that will do, and the size that suits it.
    least: float
    size: int


def picture_puzzle(
    source: Source, options: Options, look: Look, finer: Sequence[tuple[int, int]]
) -> Puzzle:
    """`finer` are grids to fall back on, on a page, if the drawing needs more cells."""
    drawing = _words(source, options) if source.kind == "text" else _picture(source, options)
    ink, shape = _best_fit(drawing, options, finer, may_turn=source.kind == "text")
    rng = np.random.default_rng(seed := options.seed or 0)
    route, covered = find_route(ink, shape, options, rng)
    maze = Maze(route, camouflaged_passages(route, options, rng), seed, options.difficulty)
    across = cells_across(ink.mask, shape)
    needed = size_for(drawing.least) if across < drawing.least else None
    kept = covered * drawing.detail.kept(across)
    tracing = Tracing(drawing.picture, ink.mask, kept, needed)
    return Puzzle(maze, look, checked(maze), source.path, tracing)


def _picture(source: Source, options: Options) -> _Drawing:
    level, picture = LEVELS[options.difficulty], decode(source.content, source.name)
    ink = find_ink(picture, options, source.name)
    detail = Detail(ink.mask)
    size = int(np.clip(size_for(detail.cells_to_keep(KEPT_BY_DEFAULT)), *level.sizes))
    plain_shape = min(RECOGNISABLE_CELLS, detail.cells_to_keep(KEPT_BY_DEFAULT))
    least = max(detail.cells_to_keep(level.least_kept), plain_shape)
    return _Drawing(picture, ink, detail, least, size)


def _words(source: Source, options: Options) -> _Drawing:
    level, size = LEVELS[options.difficulty], options.size
    aspect = None if size is None or isinstance(size, int) else size[0] / size[1]
    picture, ems = set_text(str(source.content), options.font, aspect)
    ink = Ink(np.asarray(picture) < 128)
    if options.trace != "auto" or options.invert:
        ink = find_ink(picture.convert("RGB"), options, source.name)
    least = min(0.9 * MAX_SIDE, ceil(ems * LEGIBLE_CELLS_PER_EM))
    size = max(size_for(ems * level.cells_per_em), level.sizes[0])
    return _Drawing(picture, ink, Detail(ink.mask), least, size)


def _best_fit(
    drawing: _Drawing, options: Options, finer: Sequence[tuple[int, int]], may_turn: bool
) -> tuple[Ink, Shape]:
    """The first grid with cells to spare, or else the roomiest. Long words may run up the page."""
    inks = [drawing.ink]
    if finer and may_turn:
        inks.append(replace(drawing.ink, mask=np.rot90(drawing.ink.mask), colors=None))
    sizes = [options.size or drawing.size, *finer]
    fits = [(ink, grid_for(ink.mask, size)) for ink in inks for size in sizes]
    return max(fits, key=lambda fit: min(cells_across(fit[0].mask, fit[1]), 1.25 * drawing.least))

"""The pipeline for pictures and words: ink, route, maze."""

from math import ceil

import numpy as np

from picmaze.api.puzzle import Puzzle, Tracing
from picmaze.api.sources import Source
from picmaze.carve.camouflage import camouflaged_passages
from picmaze.look import Look
from picmaze.maze import Ink, Maze
from picmaze.options import LEVELS, MAX_SIDE, Options
from picmaze.picture.decode import decode
from picmaze.picture.ink import find_ink
from picmaze.picture.text import set_text
from picmaze.route import find_route
from picmaze.route.fit import cells_across, grid_for, margin, place, sizes_for_detail
from picmaze.solve import checked

LEGIBLE_CELLS_PER_EM = 9
ENOUGH_KEPT = 0.8


def picture_puzzle(
    source: Source, options: Options, look: Look, rng: np.random.Generator
) -> Puzzle:
    level = LEVELS[options.difficulty]
    if source.kind == "text":
        picture, ems = set_text(str(source.content), options.font)
        mask = np.asarray(picture) < 128
        ink = (
            find_ink(picture.convert("RGB"), options, source.name)
            if options.trace != "auto"
            else Ink(mask)
        )
        least, best = (ceil(ems * cells) for cells in (LEGIBLE_CELLS_PER_EM, level.cells_per_em))
        least, best = (min(MAX_SIDE, ceil(n + 2 * margin(n))) for n in (least, best))
        best = max(best, level.sizes[0])
    else:
        picture = decode(source.content, source.name)
        ink = find_ink(picture, options, source.name)
        least, best = sizes_for_detail(ink.mask)
        best = int(np.clip(least if options.difficulty == "easy" else best, *level.sizes))

    shape = grid_for(ink.mask, options.size or best)
    route, kept = find_route(ink, shape, options, rng)
    maze = Maze(
        route, camouflaged_passages(route, options, rng), options.seed or 0, options.difficulty
    )

    # A grid of another shape than the picture's gives it fewer cells than its longer side has.
    across = cells_across(place(ink.mask, shape))
    needed = least if kept >= ENOUGH_KEPT else max(least, ceil(1.5 * across))
    too_coarse = across < needed - 2 * margin(needed) - 1
    tracing = Tracing(picture, ink.mask, kept, min(MAX_SIDE, needed) if too_coarse else None)
    return Puzzle(maze, look, checked(maze), source.path, tracing)

"""Fill round a picture so that its texture does not give the picture away."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.carve.fill import Disguise, fill
from picmaze.carve.snakes import SnakeStyle
from picmaze.carve.stones import lay_stones
from picmaze.grid import ARM_COUNT, Bytes, Floats, Ints, Mask, is_straight, mask_of
from picmaze.maze import Maze, Route
from picmaze.options import LEVELS, Options

GLANCE = 2  # cells: the blur of a texture seen at a glance
UNSEEN = 0.04
#: How often to fill, up to each number of cells.
ATTEMPTS = ((4000, 7), (8000, 5), (30_000, 3), (np.inf, 1))
#: Kruskal and depth-first are chosen for their look, so decoys must leave them room.
MOST_COVER = {"walk": 1.1, "kruskal": 0.3, "dfs": 0.3}


def texture_auc(arms: Bytes, on_route: Mask) -> Floats:
    """How much denser dead ends, junctions and straights are round the route than elsewhere.

    Each is an AUC (the chance that a route cell outranks another cell), less one half.
    """
    exits = ARM_COUNT[arms]
    excess = []
    for feature in (exits == 1, exits > 2, is_straight(arms)):
        density = ndimage.gaussian_filter(feature.astype(np.float32), GLANCE)
        elsewhere = np.sort(density[~on_route])
        outdone = sum(np.searchsorted(elsewhere, density[on_route], s) for s in ("left", "right"))
        excess.append(np.mean(outdone) / (2 * max(1, len(elsewhere))) - 0.5)
    return np.array(excess)


def carve_round(route: Route, options: Options, seed: int, rng: np.random.Generator) -> Maze:
    maze = Maze(route, _passages(route, options, rng), seed, options.difficulty)
    return replace(maze, stones=lay_stones(route, maze.arms, rng))


def _passages(route: Route, options: Options, rng: np.random.Generator) -> Ints:
    """Fill, see what gives the route away, adjust the decoys and fill again. Keeps the best."""
    on_route = mask_of(route.cells, route.shape)
    crowding = ndimage.uniform_filter(on_route.astype(np.float32), 5)[on_route].mean()
    # Calm decoys have few dead ends, like a filled area of the picture; below 0 they are busy.
    calm, straight = (
        min(1, 1.7 * float(crowding) - 0.3 - LEVELS[options.difficulty].fork_rate),
        -1.0,
    )
    attempts = []
    for attempt in range(next(count for cells, count in ATTEMPTS if on_route.size <= cells)):
        cover = float(np.clip(0.3 + 1.1 * calm, 0.1, MOST_COVER[options.algorithm]))
        style = SnakeStyle(straight, tidy=5 * max(0, calm) ** 2)
        forest = fill(route, options, Disguise(cover, style, junctions=max(0, -calm) / 2), rng)
        excess = texture_auc(forest.arms(), on_route)
        attempts.append((np.abs(excess).max(), forest.passages))
        if attempts[-1][0] < UNSEEN:
            break
        gain = 1 / (1 + attempt / 3)
        calm = float(np.clip(calm - 1.8 * gain * excess[:2].mean(), -1, 1))
        straight = float(np.clip(straight + 12 * gain * excess[2], -4, 3))
    return min(attempts, key=lambda attempt: attempt[0])[1]

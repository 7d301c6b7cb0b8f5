"""Curved mazes: round a route, or plain."""

from dataclasses import replace

import numpy as np

from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.forest import Forest
from picmaze.carve.plain import plain_maze
from picmaze.curves.bend import bent_posts
from picmaze.curves.flow import Bands, flowing_passages, gentle_passages
from picmaze.curves.lanes import lay_lanes
from picmaze.curves.whirlpools import whirlpools
from picmaze.imaging import masks
from picmaze.model.lattice import Ints
from picmaze.model.maze import Grain, Maze, Outline, Route
from picmaze.model.mesh import Points
from picmaze.model.solve import Tree, checked
from picmaze.options.maze import LEVELS, Options

SAMPLES = 4
CORNER_RADIUS = 1.25  # cells


def carve_curved(
    route: Route,
    grain: Grain,
    guide: tuple[Outline, Outline] | Points,
    options: Options,
    seed: int,
    rng: np.random.Generator,
) -> Maze:
    """The outer wall and the route go by two outlines, or else stay on these earlier posts."""
    lanes = lay_lanes(route.mask, route.inside, rng)
    bands = np.where(lanes.numbers, grain.rings.max() + lanes.numbers, grain.rings)
    passages = flowing_passages(route, bands, lanes.numbers > 0, grain, options, rng)
    maze = Maze(route, passages, seed, options.difficulty)
    maze = replace(maze, stones=lay_stones(route, maze.arms, rng))
    # A filled area keeps the rings, but a line is a band of its own.
    bands[route.mask & ~masks.opened(route.mask, 1)] = bands.max() + 1
    if isinstance(guide, tuple):
        outlines = _rounded(guide[0]), guide[1], lanes.outline
        return replace(maze, posts=bent_posts(maze, bands, grain, outlines))
    pinned = ~masks.round_posts(route.free()).all(axis=0)
    maze = replace(maze, posts=guide)
    return replace(maze, posts=bent_posts(maze, bands, grain, [lanes.outline], np.asarray(pinned)))


def plain_curved(
    frame: Outline, options: Options, seed: int, rng: np.random.Generator
) -> tuple[Maze, Tree]:
    grain = whirlpools(np.zeros_like(frame.cells), rng)

    def draft() -> Ints:
        forest = Forest(frame.cells)
        Bands(grain.rings, frame.cells, rng).open(forest, options)
        return forest.passages

    if LEVELS[options.difficulty].gentle:
        maze = plain_maze(frame.cells, options, seed, rng)[0]
        maze = replace(maze, passages=gentle_passages(maze.route, grain.rings, options, rng))
        tree = checked(maze)
    else:
        maze, tree = plain_maze(frame.cells, options, seed, rng, draft)
    return replace(maze, posts=bent_posts(maze, grain.rings, grain, [_rounded(frame)])), tree


def _rounded(frame: Outline) -> Outline:
    """A plain rectangle gets round corners."""
    if not frame.fine.all():
        return frame
    radius = min(CORNER_RADIUS, min(frame.cells.shape) / 4)
    beyond = (
        (np.abs((np.arange(SAMPLES * side) + 0.5) / SAMPLES - side / 2) - side / 2 + radius).clip(0)
        for side in frame.cells.shape
    )
    return Outline(
        frame.cells, np.add.outer(*(np.float32(each) ** 2 for each in beyond)) < radius**2
    )

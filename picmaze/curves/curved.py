"""A curved maze round a hidden route."""

from dataclasses import replace

import numpy as np

from picmaze.carve.camouflage.stones import lay_stones
from picmaze.carve.graded import regraded
from picmaze.curves.bend import bent
from picmaze.curves.flow import flowing_passages
from picmaze.imaging import masks
from picmaze.model.maze import Grain, Maze, Outline, Route
from picmaze.options.maze import Options

SAMPLES = 4
CORNER_RADIUS = 1.25  # cells


def carve_curved(
    route: Route,
    grain: Grain,
    outlines: tuple[Outline, Outline] | None,
    options: Options,
    seed: int,
    rng: np.random.Generator,
) -> Maze:
    """The outer wall and the route follow two outlines. With none, they stay where they are."""
    if options.rung:
        passages = regraded(route, options.rung.aim, options.algorithm, rng, grain.rings)
    else:
        passages = flowing_passages(route, grain, options, rng)
    maze = Maze(route, passages, seed, options.difficulty)
    maze = replace(maze, stones=lay_stones(route, maze.arms, rng))
    # A filled area keeps the rings, but a line is a band of its own.
    bands = np.where(route.mask & ~masks.opened(route.mask, 1), grain.rings.max() + 1, grain.rings)
    if outlines:
        return maze.on(bent(maze, bands, grain, [rounded(outlines[0]), outlines[1]]))
    return maze.on(
        bent(maze, bands, grain, [], np.asarray(~masks.round_posts(route.free()).all(0)))
    )


def rounded(frame: Outline) -> Outline:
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

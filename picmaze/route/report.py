"""Compare a finished maze with what it was meant to draw."""

from picmaze.grid import mask_of
from picmaze.maze import Maze, Report
from picmaze.route.sizing import Fitted
from picmaze.route.tones import ink_passed_by


def report_on(maze: Maze, fitted: Fitted) -> Report:
    target = fitted.target
    missed = ink_passed_by(target, mask_of(maze.route.cells, maze.shape)).mean() / target.ink.mean()
    kept = float(1 - missed) * fitted.detail_kept
    return Report(fitted.picture, fitted.ink.mask, kept, fitted.size_needed)

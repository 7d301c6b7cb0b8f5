"""Compare what a solver will colour with what the maze was meant to draw."""

from dataclasses import replace

from picmaze.model.maze import Drawing, Report, Route, on_paper
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import Room
from picmaze.route.grid_choice import POOR, fit_to_grid, size_that_does
from picmaze.route.on_grid import Fitted

POOR_IF_GENTLE = 0.45  # a dozen cells cannot follow even a heart's edge closely


def report_on(
    route: Route, fitted: Fitted, drawing: Drawing, options: Options, room: Room | None
) -> Report:
    kept, wanted = fitted.likeness(route.colored()), fitted.target.cells
    ink = fitted.ink.mask if fitted.ink and fitted.subject == "drawing" else fitted.target.ink
    picture = drawing.picture or on_paper(ink)
    if LEVELS[options.difficulty].gentle and fitted.ink:
        if kept >= POOR_IF_GENTLE:
            return Report(picture, ink, kept)
        easy = fit_to_grid(drawing, replace(options, difficulty="easy", size=None), room)
        easy_would_do = easy.likeness(easy.target.cells) >= POOR
        return Report(picture, ink, kept, poor=True, easy_would_do=easy_would_do)
    if kept >= POOR:
        return Report(picture, ink, kept)
    if not route.has_stones and not route.is_photo and fitted.likeness(wanted) >= POOR:
        return Report(picture, ink, kept, poor=True, stones_needed=True)
    needed = size_that_does(drawing, max(route.shape), options, room)
    return Report(picture, ink, kept, poor=True, size_needed=needed)

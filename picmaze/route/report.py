"""Compare what a solver will colour with what the maze was meant to draw."""

from picmaze.maze import Drawing, Report, Route, on_paper
from picmaze.options import LEVELS, Options
from picmaze.paper import Room
from picmaze.route.fitted import Fitted
from picmaze.route.sizing import POOR, size_that_does

POOR_IF_GENTLE = 0.35  # a dozen cells cannot follow even a heart's edge closely


def report_on(
    route: Route, fitted: Fitted, drawing: Drawing, options: Options, room: Room | None
) -> Report:
    kept, wanted = fitted.likeness(route.colored()), fitted.target.cells
    ink = fitted.ink.mask if fitted.ink and fitted.subject == "drawing" else fitted.target.ink
    picture = drawing.picture or on_paper(ink)
    if LEVELS[options.difficulty].gentle and fitted.ink:
        return Report(picture, ink, kept, poor=kept < POOR_IF_GENTLE)
    if kept >= POOR:
        return Report(picture, ink, kept)
    if not route.has_stones and not route.is_photo and fitted.likeness(wanted) >= POOR:
        return Report(picture, ink, kept, poor=True, stones_needed=True)
    return Report(
        picture, ink, kept, True, size_that_does(drawing, max(route.shape), options, room)
    )

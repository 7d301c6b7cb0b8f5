"""Compare what a solver will colour with what the maze was meant to draw."""

from dataclasses import replace

from picmaze.model.maze import Drawing, Report, Route, on_paper
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import Room
from picmaze.route.grid_choice import POOR, choose_grid, size_needed
from picmaze.route.on_grid import PlacedDrawing
from picmaze.system.memory import recalled

POOR_IF_GENTLE = 0.45  # a dozen cells cannot follow even a heart's edge closely


def report_on(
    route: Route, placed: PlacedDrawing, drawing: Drawing, options: Options, room: Room | None
) -> Report:
    kept, wanted = placed.likeness(route.colored()), placed.target.cells
    ink = placed.ink.mask if placed.ink and placed.subject == "drawing" else placed.target.ink
    picture = drawing.picture or on_paper(ink)
    if LEVELS[options.difficulty].gentle and placed.ink:
        if kept >= POOR_IF_GENTLE:
            return Report(picture, ink, kept)
        easy = choose_grid(drawing, replace(options, difficulty="easy", size=None), room)
        easy_would_do = easy.likeness(easy.target.cells) >= POOR
        return Report(picture, ink, kept, poor=True, easy_would_do=easy_would_do)
    if kept >= POOR:
        return Report(picture, ink, kept)
    if not route.has_stones and not route.is_photo and placed.likeness(wanted) >= POOR:
        return Report(picture, ink, kept, poor=True, stones_needed=True)
    needed = recalled(size_needed, drawing, max(route.mesh.shape), options, room)
    return Report(picture, ink, kept, poor=True, size_needed=needed)

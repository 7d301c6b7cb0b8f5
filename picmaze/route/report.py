"""Compare what a solver will colour with what the maze was meant to draw."""

from picmaze.model.drawing import Report, on_paper
from picmaze.model.maze import Route
from picmaze.options.levels import Level
from picmaze.route.grid_choice import POOR, SPOILED, GridChooser, size_needed
from picmaze.route.on_grid import PlacedDrawing
from picmaze.system.memory import recalled

#: On a small child's dozen cells even a heart's edge is rough, so poor begins lower there.
POOR_IF_GENTLE = 0.45


def report_on(route: Route, placed: PlacedDrawing, chooser: GridChooser, level: Level) -> Report:
    """Return how well the route shows the drawing and, if that is poorly, what would help."""
    kept = placed.likeness(route.colored())
    # The ink is for a preview. A drawing has its own, from the picture. Words have no picture, and
    # a photo's ink is no use to look at, so they show the ink that the cells were made to follow.
    ink = placed.ink.mask if placed.ink and placed.subject == "drawing" else placed.target.ink
    picture = chooser.drawing.picture or on_paper(ink)
    has_a_picture = placed.ink is not None  # words must be legible, even for a small child
    if level.is_gentle and has_a_picture:
        return Report(picture, ink, kept, poor=kept < POOR_IF_GENTLE)
    if kept >= POOR and chooser.worst_part(placed, route.colored()) >= SPOILED:
        return Report(picture, ink, kept)
    shows_its_bridges = not route.has_stones and not route.is_photo
    if shows_its_bridges and _is_clear_without_bridges(placed, chooser):
        return Report(picture, ink, kept, poor=True, stones_needed=True)
    needed = recalled(size_needed, chooser, max(route.mesh.shape))
    return Report(picture, ink, kept, poor=True, size_needed=needed)


def _is_clear_without_bridges(placed: PlacedDrawing, chooser: GridChooser) -> bool:
    return placed.likeness(placed.target.cells) >= POOR and chooser.worst_part(placed) >= SPOILED

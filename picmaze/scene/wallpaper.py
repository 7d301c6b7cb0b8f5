"""Work out how a maze is to cover a whole screen. Lengths are pixels, unless they are called cells.

+-----------+
|   clock   |       The hidden picture goes where the clock and the dock will not cover it.
| +-------+ |       More cells, the *padding*, are then added round the maze until they reach
| | maze  | |       every edge of the screen.
| +-------+ |
|   dock    |       A maze in a shape cannot grow like that, and stands on the bare background.
+-----------+
"""

from dataclasses import dataclass
from math import ceil

from picmaze.model.grids.square_based import squares_of
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh
from picmaze.options.look import Pixels
from picmaze.scene.screen import LEAST_PITCH, too_few_pixels

#: The part of a screen that the clock and the dock leave clear: from and to, down its height.
CLEAR_IF_UPRIGHT = 0.29, 0.85
CLEAR_IF_SIDEWAYS = 0.12, 0.88
#: A maze that is too wide or too high by this factor still has a screen's proportions.
PROPORTIONS_TOLERANCE = 1.06
#: A maze that does not cover the screen takes at most this share of its width.
FREESTANDING_WIDTH = 0.92

#: A scene that covers it is this many times as large, so that its frame is out of sight.
OVERSCAN = 1.03

#: Cells to add: above and below, and to the left and right.
Padding = tuple[tuple[int, int], tuple[int, int]]
NO_PADDING = (0, 0), (0, 0)


@dataclass(frozen=True)
class ScreenFit:
    #: The width of a cell.
    pitch: float
    padding: Padding
    #: The x and y of the padded maze's top left corner, which may be off the screen.
    corner: tuple[int, int]


def has_proportions_of(maze: Maze, screen: Pixels) -> bool:
    """Return whether the maze is so nearly the screen's shape that it can cover it as it is."""
    width, height = screen
    rows, columns = maze.mesh.extent
    ratio = width * rows / height / columns
    return 1 / PROPORTIONS_TOLERANCE < ratio < PROPORTIONS_TOLERANCE


def fit_to_screen(maze: Maze, screen: Pixels) -> ScreenFit:
    """Return the size, padding and place at which the maze covers the screen, or stands on it."""
    # A picture in the walls (`coats`) and a scene are finished drawings, so take no more cells.
    if maze.coats or maze.scenery:
        return _fit_whole(maze, screen)
    mesh = maze.mesh
    width, height = screen
    rows, columns = mesh.extent
    # Only a full rectangle of rows and columns can have more of them added.
    can_grow = bool(mesh.inside.ndim == 2 and mesh.inside.all())

    usable_width = width if can_grow else FREESTANDING_WIDTH * width
    pitch = int(min(usable_width / columns, height / rows))
    middle = 0.5  # of the screen's height: where the maze's own middle goes
    # The clock may cover padding, or a maze that hides nothing, but none of one that cannot grow.
    rows_to_keep_clear = _picture_rows(maze) if can_grow else rows
    if rows_to_keep_clear:
        clear_from, clear_to = CLEAR_IF_UPRIGHT if height > width else CLEAR_IF_SIDEWAYS
        pitch = min(pitch, int((clear_to - clear_from) * height / rows_to_keep_clear))
        middle = (clear_from + clear_to) / 2
    if pitch < LEAST_PITCH:
        raise too_few_pixels(mesh.shape[::-1], screen)

    left = int((width - columns * pitch) // 2)
    top = round(middle * height - rows * pitch / 2)
    # The clear part may be below the middle, so keep the maze from running off the bottom.
    top = int(min(top, height - rows * pitch))
    fit = ScreenFit(pitch, NO_PADDING, (left, top))
    return _padded(fit, mesh, screen) if can_grow else fit


def _picture_rows(maze: Maze) -> float:
    """Return the height of the hidden picture in cells, or 0 if there is none."""
    if not maze.route.picture_box:
        return 0
    _, top, _, bottom = maze.route.picture_box
    return max(1, bottom - top)


def _fit_whole(maze: Maze, screen: Pixels) -> ScreenFit:
    """Fit a maze that cannot grow. It covers the screen only if it has the screen's proportions."""
    width, height = screen
    rows, columns = maze.mesh.extent
    if has_proportions_of(maze, screen):
        pitch = max(width / columns, height / rows) * (OVERSCAN if maze.scenery else 1)
    else:
        pitch = FREESTANDING_WIDTH * min(width / columns, height / rows)
    left = round((width - columns * pitch) / 2)
    top = round((height - rows * pitch) / 2)
    return ScreenFit(pitch, NO_PADDING, (left, top))


def _padded(fit: ScreenFit, mesh: Mesh, screen: Pixels) -> ScreenFit:
    """Add the rows and columns that fill the gaps between the maze and the screen's edges."""
    width, height = screen
    rows, columns = mesh.extent
    left, top = fit.corner
    # On hexagons and the like, rows or columns interlock, and are not one pitch apart.
    row_height, column_width = (fit.pitch * cells for cells in mesh.spacing)

    def enough_for(gap: float, step: float) -> int:
        if squares_of(mesh):
            return ceil(gap / step)
        # Other tilings repeat every two rows or columns, and have a jagged edge to hide.
        return 2 * ceil((gap + fit.pitch) / step / 2)

    above = enough_for(top, row_height)
    below = enough_for(height - top - rows * fit.pitch, row_height)
    before = enough_for(left, column_width)
    after = enough_for(width - left - columns * fit.pitch, column_width)
    corner = round(left - before * column_width), round(top - above * row_height)
    return ScreenFit(fit.pitch, ((above, below), (before, after)), corner)

"""Place a maze on a screen: as a picture with a margin, or as wallpaper."""

from dataclasses import dataclass
from math import ceil

from picmaze.errors import PicmazeError
from picmaze.model.grids.square_based import squares_of
from picmaze.model.maze import Maze
from picmaze.options.look import SCREEN_LOOK, Look, Pixels
from picmaze.options.maze import Options
from picmaze.scene.view import View

STILL_SIDE, FILM_SIDE = 1500, 800  # pixels, roughly, when no size is asked for
LEAST_PITCH = 2
MOST_ENLARGED = 6000  # pixels
#: The share of a screen's height, from and to, that is clear of the clock and the dock.
CLEAR_UPRIGHT, CLEAR_SIDEWAYS = (0.29, 0.85), (0.12, 0.88)
NEARLY = 1.06  # a maze that is this much too wide or too high still covers a screen
SHAPE_WIDTH = 0.92  # of a screen's, at most


def _too_small(cells: object, pixels: Pixels) -> PicmazeError:
    return PicmazeError(
        f"{cells} cells do not fit in {pixels[0]}x{pixels[1]} pixels",
        "give more pixels or a smaller `size`",
    )


def _margin(longer_side: float) -> float:
    """In cells."""
    return max(1.3, min(2.4, longer_side / 10), longer_side / 36)


def check_fits(options: Options, pixels: Pixels | None, with_margin: bool = True) -> None:
    """Refuse a size that cannot be drawn, whatever the picture, before any work is spent on it."""
    size = options.size
    if size is None or pixels is None:
        return
    if isinstance(size, int) or options.shape:  # then just the longer side is known, at least
        longer = size if isinstance(size, int) else min(size)
        sides, room = [longer], [max(pixels)]
    else:
        sides, room = list(size), list(pixels)
    spare = 2 * _margin(max(sides)) * with_margin
    if any(LEAST_PITCH * (side + spare) > most for side, most in zip(sides, room, strict=True)):
        raise _too_small("x".join(map(str, sides)), pixels)


def framed(
    maze: Maze, look: Look, pixels: Pixels | None, side: int = STILL_SIDE, least_pitch: int = 0
) -> View:
    """The whole maze, centred, with room for its marks."""
    look, (rows, columns) = look.over(SCREEN_LOOK), maze.mesh.extent
    margin = _margin(max(rows, columns))
    across, down = columns + 2 * margin, rows + 2 * margin
    if pixels is None:
        pitch = max(4, min(60, int(side / max(across, down))))
        pitch = max(pitch, min(least_pitch, int(MOST_ENLARGED / max(across, down))))
        pitch -= pitch % 2  # so that blocks are as wide as passages
        # Video needs even sides.
        pixels = 2 * ceil(across * pitch / 2), 2 * ceil(down * pitch / 2)
    else:
        pitch = int(min(pixels[0] / across, pixels[1] / down))
    if pitch < LEAST_PITCH:
        raise _too_small("{1}x{0}".format(*maze.mesh.shape), pixels)
    corner = (pixels[0] - columns * pitch) // 2, (pixels[1] - rows * pitch) // 2
    return View(maze, look, pixels, corner, pitch, margin * pitch)


@dataclass(frozen=True)
class ScreenFit:
    """How a maze, with more cells round it, covers a screen."""

    pitch: float
    #: Cells to add above and below, and to the left and right.
    padding: tuple[tuple[int, int], tuple[int, int]]
    corner: tuple[int, int]


def has_proportions_of(maze: Maze, screen: Pixels) -> bool:
    ratio = screen[0] * maze.mesh.extent[0] / screen[1] / maze.mesh.extent[1]
    return 1 / NEARLY < ratio < NEARLY


def cover(maze: Maze, screen: Pixels) -> ScreenFit:
    mesh, (width, height), box = maze.mesh, screen, maze.route.picture_box
    (rows, columns), can_grow = mesh.extent, mesh.inside.ndim == 2 and mesh.inside.all()
    if maze.coats:  # it cannot grow, so it covers the screen only if it was made for it
        least, most = sorted((width / columns, height / rows))
        scale = most if has_proportions_of(maze, screen) else SHAPE_WIDTH * least
        corner = round((width - columns * scale) / 2), round((height - rows * scale) / 2)
        return ScreenFit(scale, ((0, 0), (0, 0)), corner)
    pitch, middle = int(min((1 if can_grow else SHAPE_WIDTH) * width / columns, height / rows)), 0.5
    if tall := (box and max(1, box[3] - box[1])) if can_grow else rows:
        clear = CLEAR_UPRIGHT if height > width else CLEAR_SIDEWAYS
        pitch, middle = min(pitch, int((clear[1] - clear[0]) * height / tall)), sum(clear) / 2
    if pitch < LEAST_PITCH:
        raise _too_small("{1}x{0}".format(*mesh.shape), screen)
    left = int((width - columns * pitch) // 2)
    top = int(min(round(middle * height - rows * pitch / 2), height - rows * pitch))
    if not can_grow:  # it stands on the bare ground
        return ScreenFit(pitch, ((0, 0), (0, 0)), (left, top))
    down, across = (pitch * step for step in mesh.spacing)

    def added(gap: float, step: float) -> int:
        """Other tilings repeat every two rows or columns, and have a jagged edge to hide."""
        return ceil(gap / step) if squares_of(mesh) else 2 * ceil((gap + pitch) / step / 2)

    above, below = added(top, down), added(height - top - rows * pitch, down)
    before, after = added(left, across), added(width - left - columns * pitch, across)
    corner = round(left - before * across), round(top - above * down)
    return ScreenFit(pitch, ((above, below), (before, after)), corner)

"""Place a whole maze in the middle of a picture, with a margin for its arrow and star.

The *pitch* is the width of a cell. It is a whole number of pixels, so that the walls are crisp.
"""

from math import ceil

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.options.look import SCREEN_LOOK, Look, Pixels
from picmaze.options.maze import Options
from picmaze.scene.view import View

#: Pixels. Roughly the longer side of a still, and of an animation, if no size is asked for.
STILL_SIDE = 1500
FILM_SIDE = 800
#: Pixels. The pitch is then kept between these, however many or few the cells are.
LEAST_USUAL_PITCH = 4
MOST_USUAL_PITCH = 60
#: Pixels. A picture that is enlarged to give its cells more room stops at this longer side.
MOST_ENLARGED = 6000
#: Pixels. The least pitch that can be drawn at all: one for a wall, and one for a passage.
LEAST_PITCH = 2

#: Cells. The margin of the smallest mazes, and that of most.
LEAST_MARGIN = 1.3
USUAL_MARGIN = 2.4
#: A small maze has at least this many margins to its longer side, and a large one at most this.
FEWEST_MARGINS_ACROSS = 10
MOST_MARGINS_ACROSS = 36
#: A scene has its arrows within its frame, so its margin is just this share of its longer side.
SCENE_MARGIN = 0.01


def too_few_pixels(cells: tuple[int, ...], pixels: Pixels) -> PicmazeError:
    """Return the error for a maze of these columns and rows, or this longer side."""
    size = "x".join(map(str, cells))
    width, height = pixels
    return PicmazeError(
        f"{size} cells do not fit in {width}x{height} pixels",
        "give more pixels or a smaller `size`",
    )


def _margin(longer_side: float) -> float:
    """Return the margin round a maze. Both are in cells."""
    usual = min(USUAL_MARGIN, longer_side / FEWEST_MARGINS_ACROSS)
    return max(LEAST_MARGIN, usual, longer_side / MOST_MARGINS_ACROSS)


def check_fits(options: Options, pixels: Pixels | None, with_margin: bool = True) -> None:
    """Refuse a size that cannot be drawn, whatever the picture, before any work is spent on it."""
    size = options.size
    if size is None or pixels is None:
        return
    # Cells along each side that is known already, and the pixels that each may take.
    sides: tuple[int, ...]
    rooms: tuple[int, ...] = (max(pixels),)
    if isinstance(size, int):
        # One number is the maze's longer side, which may lie either way.
        sides = (size,)
    elif options.shape:
        sides = (min(size),)  # a shape that is fitted into the size has at least this longer side
    else:
        sides = size
        rooms = pixels
    margins = 2 * _margin(max(sides)) if with_margin else 0
    for side, room in zip(sides, rooms, strict=True):
        if LEAST_PITCH * (side + margins) > room:
            raise too_few_pixels(sides, pixels)


def framed(
    maze: Maze, look: Look, pixels: Pixels | None, side: int = STILL_SIDE, least_pitch: int = 0
) -> View:
    """Return the view of a maze in a picture of so many pixels.

    With no `pixels`, the picture has the maze's proportions, and its longer side is about `side`.
    It is larger if that is what it takes to reach `least_pitch`.
    """
    rows, columns = maze.mesh.extent
    longer_side = max(rows, columns)
    margin = SCENE_MARGIN * longer_side if maze.scenery else _margin(longer_side)
    cells_across = columns + 2 * margin
    cells_down = rows + 2 * margin
    if pixels is None:
        pitch = _usual_pitch(max(cells_across, cells_down), side, least_pitch)
        pixels = _even_for_video(cells_across * pitch), _even_for_video(cells_down * pitch)
    else:
        pitch = int(min(pixels[0] / cells_across, pixels[1] / cells_down))
    if pitch < LEAST_PITCH:
        raise too_few_pixels(maze.mesh.shape[::-1], pixels)
    left = (pixels[0] - columns * pitch) // 2
    top = (pixels[1] - rows * pitch) // 2
    look = look.over(SCREEN_LOOK)
    return View(maze, look, size=pixels, corner=(left, top), pitch=pitch, margin=margin * pitch)


def _usual_pitch(cells: float, side: int, least_pitch: int) -> int:
    """Return the pitch at which so many cells take about `side` pixels."""
    pitch = max(LEAST_USUAL_PITCH, min(MOST_USUAL_PITCH, int(side / cells)))
    enlarged = min(least_pitch, int(MOST_ENLARGED / cells))
    pitch = max(pitch, enlarged)
    return pitch - pitch % 2  # even, so that the walls of "blocks" are as wide as the passages


def _even_for_video(length: float) -> int:
    """Round up to an even number of pixels, since MP4 keeps its colours in blocks of 2 by 2."""
    return 2 * ceil(length / 2)

"""Bend a square maze round its hidden route, and give a curved maze round corners."""

import numpy as np

from picmaze.curves.bend import bent
from picmaze.imaging import masks
from picmaze.model.drawing import Outline
from picmaze.model.grain import Grain
from picmaze.model.maze import Maze

#: A rounded outline has this many samples along each side of a cell.
SAMPLES = 4
#: In cells.
CORNER_RADIUS = 1.25


def bent_round_its_route(
    maze: Maze, grain: Grain, outlines: tuple[Outline, Outline] | None = None
) -> Maze:
    """Return the maze with its walls bent to the `grain`'s rings, and round its route.

    The outer wall follows the first of the `outlines`, and the route the second. There are none for
    a saved curved maze that has been carved afresh. Its outer wall and route then stay where they
    are, and only the posts with free cells all round them move.
    """
    route = maze.route
    # Walls are smoothed along the borders between bands, and a higher band's border wins. A filled
    # area keeps the rings, but the route's thin lines become one band, above them all.
    is_line = route.mask & ~masks.opened(route.mask, 1)
    bands = np.where(is_line, grain.rings.max() + 1, grain.rings)
    if outlines:
        frame, picture = outlines
        return maze.on(bent(maze, bands, grain, [rounded(frame), picture]))
    among_free_cells = masks.round_posts(route.free()).all(0)
    return maze.on(bent(maze, bands, grain, [], pinned=np.asarray(~among_free_cells)))


def rounded(frame: Outline) -> Outline:
    """A plain rectangle gets round corners. Any other shape stays as it is."""
    if not frame.fine.all():  # `fine` is the shape's mask, at several samples to a cell
        return frame
    radius = min(CORNER_RADIUS, min(frame.cells.shape) / 4)

    def into_corner(cells: int) -> np.ndarray:
        """Along a side of so many cells: how far each sample is past the centre of a corner."""
        places = (np.arange(SAMPLES * cells) + 0.5) / SAMPLES
        return np.asarray((np.abs(places - cells / 2) - cells / 2 + radius).clip(0), np.float32)

    down, across = map(into_corner, frame.cells.shape)
    return Outline(frame.cells, np.add.outer(down**2, across**2) < radius**2)

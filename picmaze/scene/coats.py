"""Draw a picture in the walls.

Such a maze brings its own *coats*, which are drawn in place of its mesh's walls. A coat is some
curves that share a width and a colour, or a filled area. A *wash* is a pale coat that is no wall.
"""

from collections.abc import Sequence

import numpy as np

from picmaze.colors import mix, with_contrast
from picmaze.model.arrays import Ints
from picmaze.model.maze import Coat, Maze
from picmaze.model.solve import checked
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.pen import Pen
from picmaze.scene.shapes import Layer

#: The least contrast ratio with the paper, of lines that have the walls' colour.
INK_CONTRAST = 9
#: The same for lines in the picture's own colours. More would make them all look black.
COLOR_CONTRAST = 3.8


def coats_for(maze: Maze, paper: str) -> Sequence[Coat]:
    """Return the maze's coats, remade if they would show a photo as a negative on this paper."""
    if maze.coats and maze.route.is_negative_on(paper):
        from picmaze.scene.engraving import for_the_other_paper  # scipy is slow to import

        return for_the_other_paper(maze)
    return maze.coats


def coat_layer(coat: Coat, pen: Pen) -> Layer:
    """Return a coat's layer. Its `width` is in cells: 0 for a filled area, or None for a wall's."""
    colors = (mix(_color_of(coat, pen), pen.theme.paper, coat.fade),)
    if coat.width == 0:
        return figure_layer(Figures.area_within(coat.curves), pen.projection, colors)
    if coat.width is None:
        width = pen.wall_width
    else:
        thinnest = pen.hairline or 1  # on a screen, a pixel
        width = max(thinnest, coat.width * pen.projection.pitch)
    return figure_layer(Figures(coat.curves), pen.projection, colors, width=width)


def _color_of(coat: Coat, pen: Pen) -> str:
    """Return a coat's colour before it is faded. One that has none takes that of the walls."""
    paper = pen.theme.paper
    if not coat.color:
        return pen.look.wall_color or with_contrast(pen.theme.wall, paper, INK_CONTRAST)
    if coat.is_wash:
        return coat.color
    return with_contrast(coat.color, paper, COLOR_CONTRAST)


def unveiling_times(maze: Maze) -> Ints:
    """Return, for each cell, when it appears in an animation, counted in passages opened.

    The picture grows outwards from the start. A cell that is no part of the maze, such as one
    within an eye, appears with the first of its neighbours.
    """
    mesh = maze.mesh
    order = checked(maze).order  # the cells, as a search from the start reaches them
    # The extra place at the end is for -1, which stands for the outside.
    times = np.full(mesh.inside.size + 1, len(order) - 1)
    times[order] = np.arange(len(order))

    left, right = mesh.sides
    earliest_nearby = times.copy()
    np.minimum.at(earliest_nearby, left, times[right])
    np.minimum.at(earliest_nearby, right, times[left])
    times = np.where(mesh.inside.ravel(), times[:-1], earliest_nearby[:-1])
    return times.clip(min=1)  # so that the first frame is blank

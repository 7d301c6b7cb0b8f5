"""The forces that bend a square maze into a curved one. `bend` applies them, step by step.

They act on the corners of the cells (*posts*), which are a flat array of complex numbers, x + yj.
Each force returns the move that it wants each post to make in one step, in cells.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.curves import Points, cross, dot
from picmaze.model.drawing import Outline
from picmaze.model.grids.bent import BentSquares
from picmaze.model.grids.post_spacing import distances, offsets

#: The share of a kink in a line that one step straightens out.
TAUTNESS = 0.4
#: The share of that force which acts along the line. A little evens out the spaces between posts.
SLIDE = 0.25
#: The share of the difference between two neighbours' moves that one step evens out.
DIFFUSION = 0.02
#: Square cells. A cell with less area than this swells, well before it would count as crushed.
SMALL_CELL = 0.7
#: About the share of its missing area that a small cell regains in one step.
INFLATION = 0.3
#: About the share of a missing distance that one step restores.
REPULSION = 0.55
#: Cells. A circle or an outline that is further off than this pulls no harder, so no post leaps.
LONGEST_PULL = 0.5
#: Cells. A post that is this far outside an outline is left alone. It is on a part of the route
#: that only links two parts of the drawing, and has no edge of its own to go to.
FURTHEST_OUTSIDE = 1.4
#: Cells. The blur that takes the pixels' steps out of an outline.
OUTLINE_BLUR = 0.25


class OutlinePull:
    """Pulls the posts round some cells to the smooth shape that those cells stand for.

        +---+
        |  .|''''        Each post moves along its own normal, by its signed distance from the
    +---+.' +---+        shape's edge. If it went to the nearest point of that edge instead,
    |  .'                the two sides of a thin line could swap places.
    """

    def __init__(self, mesh: BentSquares, outline: Outline, is_free: Mask) -> None:
        """Only the posts that are marked in `is_free` are moved."""
        self._pixels_per_cell = len(outline.fine) // len(outline.cells)
        self._signed_distance = _signed_distance(outline.fine, self._pixels_per_cell)
        self._edge_ends = mesh.rim_ends(outline.cells)
        #: The numbers of the posts round the cells; and the index in those of each edge's ends.
        self.posts, self._end_indices = np.unique(self._edge_ends.ravel(), return_inverse=True)
        self._is_free = is_free[self.posts]

    def move(self, posts: Points) -> Points:
        """Given where all the posts are, return the move of each of `self.posts`."""
        starts, ends = posts[self._edge_ends]
        edge_normals = (starts - ends) * 1j
        normals = _summed(self._end_indices, np.tile(edge_normals, 2), len(self.posts))

        # The map has a margin of one cell, and its values are for the middles of its pixels.
        pixels = (posts[self.posts] + 1 + 1j) * self._pixels_per_cell - (0.5 + 0.5j)
        outside_by = ndimage.map_coordinates(
            self._signed_distance, [pixels.imag, pixels.real], order=1, mode="nearest"
        )
        is_pulled = self._is_free & (outside_by <= FURTHEST_OUTSIDE)
        pull = np.where(is_pulled, outside_by.clip(-LONGEST_PULL, LONGEST_PULL), 0)
        # Where a post's edges are short or nearly cancel, its normal is unsure, and so it moves
        # less.
        return np.asarray(-pull * normals / np.abs(normals).clip(min=1))


def _signed_distance(shape: Mask, pixels_per_cell: int) -> Floats:
    """Return how far outside the shape each pixel is, in cells, with a margin of one cell added.

    It is negative within the shape, and is measured only up to about two cells.
    """
    shape = np.pad(shape, pixels_per_cell)
    reach = 2 * pixels_per_cell + 1
    to_outside = masks.distance(~shape, reach)
    to_inside = masks.distance(shape, reach)
    # The edge lies half a pixel short of the nearest pixel on its other side.
    in_pixels = np.where(shape, 0.5 - to_outside, to_inside - 0.5).astype(np.float32)
    sigma = OUTLINE_BLUR * pixels_per_cell
    return np.asarray(ndimage.gaussian_filter(in_pixels / pixels_per_cell, sigma, truncate=2))


def to_circles(posts: Points, centres: Points, radii: Floats, strength: Floats) -> Points:
    """Move each post in or out towards its own circle, by the share of the way in `strength`."""
    outward = posts - centres
    lengths = np.abs(outward).clip(1e-3)
    shortfall = (radii - lengths).clip(-LONGEST_PULL, LONGEST_PULL)
    return np.asarray(outward * (strength * shortfall / lengths))


def tautness(posts: Points, before: Ints, after: Ints) -> Points:
    """Move each post towards the middle of the posts before and after it on its line."""
    one = posts.take(before)
    other = posts.take(after)
    to_middle = (one + other) * 0.5 - posts
    chord = other - one
    squared_length = chord.real**2 + chord.imag**2
    share_along_chord = dot(to_middle, chord) / (squared_length + 1e-6)
    return np.asarray(TAUTNESS * (to_middle - (1 - SLIDE) * share_along_chord * chord))


def inflation(posts: Points, corners: Ints) -> Points:
    """Swell each small cell. `corners` has four rows: its posts, clockwise from top left."""
    top_left, top_right, bottom_right, bottom_left = posts.take(corners)
    diagonal = bottom_right - top_left
    other_diagonal = bottom_left - top_right
    missing_area = SMALL_CELL - cross(diagonal, other_diagonal) / 2
    small = np.flatnonzero(missing_area > 0)

    # The area grows fastest if each corner moves at right angles to the diagonal that it is not on.
    turn_and_scale = 0.5j * INFLATION * missing_area[small]
    to_bottom_left = turn_and_scale * diagonal[small]
    to_top_left = turn_and_scale * other_diagonal[small]
    moves = np.array([to_top_left, -to_bottom_left, -to_top_left, to_bottom_left])
    return _summed(corners[:, small], moves, len(posts))


def diffusion(moved: Points) -> Points:
    """Make each post's move more like those of its four neighbours: the discrete Laplacian.

    `moved` is how far each post has come so far. Both it and the result have rows and columns.
    """
    result = np.zeros_like(moved)
    downwards = DIFFUSION * np.diff(moved, axis=0)
    result[:-1] += downwards
    result[1:] -= downwards
    rightwards = DIFFUSION * np.diff(moved, axis=1)
    result[:, :-1] += rightwards
    result[:, 1:] -= rightwards
    return result


def repulsion(posts: Points, rules: Ints, least: Floats) -> Points:
    """Push a post and a segment apart, wherever they are nearer than their `least` distance.

    `rules` has three rows: each post, and the start and end of its segment (see `post_spacing`).
    """
    close = np.flatnonzero(distances(posts, rules) < least)
    rules = rules.take(close, axis=1)
    away, along = offsets(posts, rules)
    stretch = least[close] / np.abs(away).clip(1e-3) - 1
    # The post takes half of the push. The segment's ends share the rest, by how near each is.
    push = REPULSION / 2 * away * stretch
    moves = np.array([push, (along - 1) * push, -along * push])
    return _summed(rules, moves, len(posts))


def _summed(indices: Ints, moves: Points, count: int) -> Points:
    """Return the sum of the moves that are given for each index, from 0 up to `count`."""
    total = np.zeros(count, np.complex64)
    np.add.at(total, indices.ravel(), moves.astype(np.complex64, copy=False).ravel())
    return total

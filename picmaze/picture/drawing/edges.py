"""Find a picture's edges and their directions. A solution is judged by how well it follows them.

This is Canny's detector: blur, take the gradient, and keep the pixels where it is steeper than on
either side. With several colour planes, one may rise where another falls, so their gradients cannot
just be added. As in Di Zenzo's method, each is squared first, as a complex number x + yj. Squaring
doubles the angle, so that opposite directions become the same.
"""

import numpy as np
from scipy import ndimage

from picmaze.model.arrays import Floats, Mask, rows_and_columns
from picmaze.model.drawing import Edges

#: Pixels of blur, which keep noise and jagged steps from turning an edge's direction.
BLUR = 1.2
#: The length that one pixel of a roughly level or upright edge stands for.
PIXEL_LENGTH = 1.1
#: The same for a roughly diagonal edge, which is found as two pixels to each step along it.
DIAGONAL_PIXEL_LENGTH = 0.75


def edges_in(planes: Floats, weights: Floats | Mask) -> Edges:
    """Return a point for each pixel on an edge, with positions and lengths in pixels.

    `planes` is (channels, rows, columns), and is taken to be 0 all round. Edges are looked for only
    where `weights` is above 0, and each point's length is multiplied by its weight.
    """
    # The gradient loses one pixel of this padding, and the other gives every pixel neighbours.
    padded = np.pad(planes, ((0, 0), (2, 2), (2, 2)))
    smooth = ndimage.gaussian_filter(padded, (0, BLUR, BLUR), truncate=2.5)
    slope_x = smooth[:, 1:-1, 2:] - smooth[:, 1:-1, :-2]
    slope_y = smooth[:, 2:, 1:-1] - smooth[:, :-2, 1:-1]
    steepness = (slope_x**2 + slope_y**2).sum(axis=0)

    rows, columns = rows_and_columns(np.pad(weights > 0, 1))
    gradients = slope_x[:, rows, columns] + 1j * slope_y[:, rows, columns]
    squared_normals = (gradients**2).sum(axis=0)

    # Non-maximum suppression: compare each pixel with its two neighbours across the edge.
    normals = np.exp(0.5j * np.angle(squared_normals))
    step_y = np.rint(normals.imag).astype(int)
    step_x = np.rint(normals.real).astype(int)
    here = steepness[rows, columns]
    ahead = steepness[rows + step_y, columns + step_x]
    behind = steepness[rows - step_y, columns - step_x]
    on_edge = (here > ahead) & (here >= behind)

    edge_rows = rows[on_edge] - 1  # less the padding
    edge_columns = columns[on_edge] - 1
    is_diagonal = ((step_x != 0) & (step_y != 0))[on_edge]
    pixel_lengths = np.where(is_diagonal, DIAGONAL_PIXEL_LENGTH, PIXEL_LENGTH)
    middles = (edge_columns + 0.5) + 1j * (edge_rows + 0.5)
    # The normals stay squared, since an edge has no front or back.
    return Edges(
        middles, squared_normals[on_edge], weights[edge_rows, edge_columns] * pixel_lengths
    )

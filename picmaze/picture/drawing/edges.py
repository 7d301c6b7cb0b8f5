"""The edges that a solution is judged by."""

import numpy as np
from scipy import ndimage

from picmaze.model.arrays import Floats, Mask, rows_and_columns
from picmaze.model.maze import Edges

BLUR = 1.2  # pixels
PIXEL_LENGTH = 1.1  # the length of edge in a pixel, averaged over all directions


def edges_in(planes: Floats, weights: Floats | Mask) -> Edges:
    """Canny's edges, with Di Zenzo's gradient for several planes, wherever there is a weight."""
    padded = np.pad(planes, ((0, 0), (2, 2), (2, 2)))
    smooth = ndimage.gaussian_filter(padded, (0, BLUR, BLUR), truncate=2.5)
    across = smooth[:, 1:-1, 2:] - smooth[:, 1:-1, :-2]
    down = smooth[:, 2:, 1:-1] - smooth[:, :-2, 1:-1]
    energy = (across**2 + down**2).sum(0)
    rows, columns = rows_and_columns(np.pad(weights > 0, 1))
    normals = ((across[:, rows, columns] + 1j * down[:, rows, columns]) ** 2).sum(0)
    step = np.exp(0.5j * np.angle(normals))
    y, x = np.rint([step.imag, step.real]).astype(int)
    here = energy[rows, columns]
    peak = (here > energy[rows + y, columns + x]) & (here >= energy[rows - y, columns - x])
    rows, columns = rows[peak] - 1, columns[peak] - 1
    # A diagonal edge has two pixels to each step along it.
    lengths = weights[rows, columns] * np.where((x * y)[peak], 0.75, PIXEL_LENGTH)
    return Edges(columns + 0.5 + 1j * (rows + 0.5), normals[peak], lengths)

"""How well some coloured cells show a picture, judged by the picture's own edges.

An area may be filled or outlined: either way, the rim of the colour should follow the edges.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask
from picmaze.model.maze import Ink

FINEST = 260  # cells; the edges are known no more closely than this
#: An edge counts as shown if a rim is within NEAR cells of it. That distance is kept between two
#: shares of the picture's size.
NEAR, LEAST_NEAR, MOST_NEAR = 1.0, 0.011, 0.03
FADE = 1.6  # at this many times that distance, it does not count at all
INVENTED = 2.2  # a rim this many times that distance from every edge is false
BLUR = 1.1  # cells, over which the lengths of rim and of edge are compared
CROWD = 1.6  # the length of edge that one unit of rim can stand for
STAIRS = 0.75  # cells of blur, which make a staircase a slope
#: The angle between an edge and the rim: they agree up to the first, and not from the second.
ASKEW = np.radians([20, 45])


def likeness(colored: Mask, ink: Ink, box: Box) -> float:
    """The share of the edges that show (recall), times the share of the rim that is true."""
    step = -(-max(colored.shape) // FINEST)
    if step > 1:
        colored = ndimage.maximum_filter(colored, step)[step // 2 :: step, step // 2 :: step]
    left, top, right, bottom = np.divide(box, step)
    across, edges = max(right - left, bottom - top), ink.edges
    near = np.clip(NEAR, LEAST_NEAR * across, MOST_NEAR * across)
    rim = _rim(colored)
    if not rim.any() or not len(edges.spots):
        return float(rim.any())
    y = 2 * (top + edges.spots.imag * (bottom - top))
    x = 2 * (left + edges.spots.real * (right - left))
    spots = np.rint([y.clip(0, rim.shape[0] - 1), x.clip(0, rim.shape[1] - 1)]).astype(int)
    flat = np.ravel_multi_index(spots, rim.shape)
    lengths = np.bincount(flat, edges.lengths * across, rim.size).reshape(rim.shape)

    away = ndimage.distance_transform_edt(~rim)[*spots] + np.hypot(y - spots[0], x - spots[1]) - 0.5
    shown = ((FADE - away / 2 / near) / (FADE - 1)).clip(0, 1)
    # One rim cannot show several edges that crowd beside it, nor an edge that runs across it.
    supply, demand = (_blurred(each, BLUR)[*spots] for each in (rim, lengths))
    askew = np.abs(np.angle(_orientation(colored)[*spots] * edges.normals.conj())) / 2
    shown *= (CROWD * supply / demand).clip(max=1) * np.interp(askew, ASKEW, [1, 0])
    true_rim = ndimage.distance_transform_edt(lengths == 0)[rim] / 2 < INVENTED * max(near, 0.6)
    return float(np.average(shown, weights=edges.lengths) * true_rim.mean())


def _rim(colored: Mask) -> Mask:
    """On a lattice of half cells, which has a point on each side of each cell."""
    padded = np.pad(colored, 1)
    rim = np.zeros((2 * colored.shape[0] + 1, 2 * colored.shape[1] + 1), bool)
    rim[::2, 1::2] = padded[:-1, 1:-1] != padded[1:, 1:-1]
    rim[1::2, ::2] = padded[1:-1, :-1] != padded[1:-1, 1:]
    return rim


def _blurred(values: np.ndarray, cells: float) -> Floats:
    blurred: Floats = ndimage.gaussian_filter(np.float32(values), 2 * cells, truncate=2.5)
    return blurred


def _orientation(colored: Mask) -> np.ndarray:
    """The structure tensor on that lattice, as the square of the gradient x + yj."""
    halves = _blurred(np.pad(masks.magnified(colored, 2), 1), STAIRS)
    across, down = np.diff(halves, axis=1), np.diff(halves, axis=0)
    squared = (across[1:] + across[:-1] + 1j * (down[:, 1:] + down[:, :-1])) ** 2
    tensor: np.ndarray = _blurred(squared.real, 0.4) + 1j * _blurred(squared.imag, 0.4)
    return tensor

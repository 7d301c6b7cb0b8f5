"""Tell the pens (or crayons, or paints) of a drawing apart by their hues.

Colours here are in an *opponent* space, whose three axes are lightness, red against green, and
yellow against blue. The paper's colour has been subtracted, so the paper is at the origin. Pressing
harder takes a colour further from the paper, but in the same direction:

    paper  o--- pale red --- deep red
            `.
              `. pale blue
                `. deep blue

So a pen is a cluster of directions, and mean shift finds the clusters. All deep colours point
roughly towards black, so vivid ones are also compared by their angle round the colour wheel.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

#: From red, green and blue (0 to 1) to the opponent axes, on about the scale of CIELAB.
OPPONENTS = np.array([100 * masks.LUMA, [75, -75, 0], [45, 45, -90]], np.float32)
#: The directions of two pens differ by more than this angle.
LEAST_ANGLE = np.radians(22)
#: A direction is vivid if its two axes of hue have more than this share of its length.
LEAST_VIVIDNESS = 0.5
#: Two pens' mean colours differ by more than this too, as a pale one's direction is mostly noise.
LEAST_DISTANCE = 12
#: A pen has made at least this share of the marks.
LEAST_USE = 0.012
#: About this many pixels are enough to find the pens.
SAMPLES = 300
#: Mean shift moves each direction to the mean of those within this angle of it,
WINDOW_ANGLE = 0.6 * LEAST_ANGLE
#: and does so this many times, by when they have gathered.
ROUNDS = 5


def opponent(rgb: Floats) -> Floats:
    """Convert colours whose first axis is red, green and blue to the opponent axes."""
    return np.asarray(np.einsum("ij,j...->i...", OPPONENTS, rgb))


def pens_of(colors: Floats, marks: Mask) -> Ints:
    """Return the number of each marked pixel's pen, from 0, and -1 for the other pixels.

    `colors` is (3, rows, columns), on the opponent axes and with the paper's colour subtracted.
    """
    marked_colors = colors[:, marks].T
    spacing = len(marked_colors) // SAMPLES + 1
    directions = _pen_directions(marked_colors[::spacing])
    nearest_pen = (marked_colors @ directions.T).argmax(axis=1)
    # A pen may turn out to be nearest to no pixel, so they are numbered again with no gaps.
    _, renumbered = np.unique(nearest_pen, return_inverse=True)
    pens = np.full(marks.shape, -1)
    pens[marks] = renumbered
    return pens


def _pen_directions(samples: Floats) -> Floats:
    """Return a unit vector for each pen, the most used first, given rows of sampled colours."""
    directions = _unit(samples)
    modes = directions  # each sample's own direction, as it is shifted towards its cluster
    for _ in range(ROUNDS):
        # (modes, samples): 1 where a sample is in a mode's window, and 0 elsewhere.
        in_window = (_cosines(modes, directions) > np.cos(WINDOW_ANGLE)).astype(directions.dtype)
        modes = _unit(in_window @ directions)
    counts = in_window.sum(axis=1).astype(int)
    mean_colors = in_window @ samples / counts[:, np.newaxis].clip(min=1)
    use = counts / len(samples)

    # Take the most used mode as a pen, strike out the modes that are like it, and repeat.
    pens: list[Floats] = []
    while not pens or use.max() >= LEAST_USE:
        best = use.argmax()
        pens.append(modes[best])
        differs_in_direction = _cosines(modes, modes[[best]])[:, 0] < np.cos(LEAST_ANGLE)
        differs_in_color = np.linalg.norm(mean_colors - mean_colors[best], axis=1) > LEAST_DISTANCE
        use[~(differs_in_direction & differs_in_color)] = 0
    return np.array(pens)


def _cosines(directions: Floats, others: Floats) -> Floats:
    """Return (directions, others): the cosine of the angle between each pair of unit vectors.

    If both are vivid and the angle between their hues is greater, that is taken instead.
    """
    hues = directions[:, 1:]
    other_hues = others[:, 1:]
    vividness = np.minimum.outer(np.linalg.norm(hues, axis=1), np.linalg.norm(other_hues, axis=1))
    hue_cosines = np.where(vividness > LEAST_VIVIDNESS, _unit(hues) @ _unit(other_hues).T, 1)
    return np.asarray(np.minimum(directions @ others.T, hue_cosines))


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / lengths.clip(min=1e-6))

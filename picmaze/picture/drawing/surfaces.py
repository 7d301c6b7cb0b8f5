"""Tell the surfaces in a photo apart, such as a page and its table, in spite of uneven light.

As in Retinex theory, light is taken to change gradually and to keep a surface's hue, while one
surface gives way to another suddenly. Light multiplies a colour, so colours are compared by their
logarithms. They are arrays whose first axis is red, green and blue, from 0 to 1.
"""

import numpy as np
from PIL import Image

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

#: Pixels on the longer side of a *survey*: a small copy, which is enough to tell surfaces apart.
SURVEY_SIDE = 320
#: Added before a logarithm is taken, so that the noise in a dark pixel stays small.
BLACK_LEVEL = 0.06

#: A shadow leaves at least this share of the light.
DEEPEST_SHADE = 0.3
#: The channels' log ratios to the paper may differ by this much, from noise alone.
HUE_NOISE = 0.07
#: They may differ by this much more for each unit of a shadow's depth, as shade is often bluish.
HUE_SHIFT_IN_SHADE = 0.35

#: An edge is a step in log colour of at least this many times the usual step between pixels.
EDGE_OVER_GRAIN = 6
#: However smooth the picture is, a smaller step is no edge.
FAINTEST_EDGE = 0.03
#: However grainy it is, a step of this size is enough.
SUFFICIENT_EDGE = 0.07
#: Pixels to each side, over which a step is measured in full.
STEP_REACH = 4
#: At least this share of an edge's full step comes within one pixel. A shadow's is more gradual.
SUDDEN_SHARE = 0.52
#: A step of this size within one pixel is sudden, whatever lies round it.
STEEP_STEP = 0.3

#: The paper's region is found by a vote, in which the outer 1/12 of the picture counts for more.
OUTSKIRTS_DIVISOR = 12
#: The votes of a pixel there, since a large drawing leaves paper only round its outside.
OUTSKIRTS_VOTES = 5

#: Pixels along a block's side at each level of inpainting, from coarse to fine.
BLOCK_SIDES = (64, 32, 16, 8, 4)
#: The weight of the coarser level's guess, where a block that is wholly known has a weight of 1.
COARSER_WEIGHT = 0.05


def may_be_paper(colors: Floats, paper: Floats) -> Mask:
    """Whether each colour could be the paper's, in more or less light."""
    log_ratios = np.log((colors + BLACK_LEVEL) / (paper + BLACK_LEVEL))
    # What all three channels lose or gain alike is put down to the light, and the rest to hue.
    darkening = -log_ratios.max(axis=0)
    brightening = log_ratios.min(axis=0)
    light_change = np.maximum(darkening, brightening).clip(min=0)
    hue_change = np.ptp(log_ratios, axis=0)
    keeps_hue = hue_change < HUE_NOISE + HUE_SHIFT_IN_SHADE * light_change
    return np.asarray(keeps_hue & (light_change < -np.log(DEEPEST_SHADE)))


def smooth_regions(pixels: Floats, gap: int = 3) -> Ints:
    """Label the regions that sharp edges enclose, from 1. The edges themselves are 0.

    Two regions stay apart even if the edge between them has a break of up to twice `gap` pixels.
    """
    log_colors = np.log(pixels + BLACK_LEVEL)
    sudden_step = masks.local_range(log_colors, 1).max(axis=0)
    full_step = masks.local_range(log_colors, STEP_REACH).max(axis=0)
    least_step = np.clip(EDGE_OVER_GRAIN * np.median(sudden_step), FAINTEST_EDGE, SUFFICIENT_EDGE)
    is_sudden = sudden_step > np.minimum(SUDDEN_SHARE * full_step, STEEP_STEP)
    edges = (sudden_step > least_step) & is_sudden
    # Shrinking parts the regions at any break in an edge. Their numbers are then spread back out.
    shrunken_regions = masks.numbered(masks.eroded(~edges, gap))
    return masks.dilated(shrunken_regions, gap - 1)


def main_region(labels: Ints, merit: Floats | float = 1) -> Mask:
    """Return the labelled region that is likeliest to be the paper: a large one, near the border.

    Each pixel's vote for its own region is weighted by its `merit`.
    """
    outskirts = masks.frame(labels.shape, min(labels.shape) // OUTSKIRTS_DIVISOR)
    votes = merit * np.where(outskirts, OUTSKIRTS_VOTES, 1)
    votes[labels == 0] = 0
    winner = np.bincount(labels.ravel(), weights=votes.ravel()).argmax()
    return np.asarray(labels == winner)


def inpainted(colors: Floats, known: Mask) -> Floats:
    """Return (3, rows, columns) colours, with the unknown ones filled in smoothly from the known.

    This is normalised convolution on a pyramid. Each block takes the mean of its known pixels, and
    where it has few, it leans on the guess from the larger blocks of the level before.
    """
    if not known.any():
        return np.broadcast_to(colors.max(axis=(1, 2), keepdims=True), colors.shape)
    weight = known.astype(np.float32)
    layers = [Image.fromarray(plane) for plane in (*(colors * weight), weight)]
    guess = colors[:, known].mean(axis=1).reshape(3, 1, 1)
    for block_side in BLOCK_SIDES:
        block_means = np.stack([np.asarray(layer.reduce(block_side)) for layer in layers])
        weighted_colors = block_means[:3]
        known_share = block_means[3]
        coarser = masks.resized(guess, known_share.shape)
        guess = (weighted_colors + COARSER_WEIGHT * coarser) / (known_share + COARSER_WEIGHT)
    return np.where(known, colors, masks.resized(guess, known.shape))

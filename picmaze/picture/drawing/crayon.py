"""Turn hand colouring into flat art: streaks become areas, and each pen gets one colour.

Colours here are a lightness and two opponent hues, less the paper's. Pressing harder makes such a
colour longer but keeps its direction, so the direction tells the pens apart.
"""

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask

#: From red, green and blue to lightness and two opponent hues, on about the scale of CIELAB.
OPPONENTS = np.array([100 * masks.LUMA, [75, -75, 0], [45, 45, -90]], np.float32)
SAME_PEN, NOISE = np.radians(22), 12  # two pens differ by this angle, and by this distance
LEAST_USE = 0.012  # of the ink, for a pen
#: Half-widths in pixels: of a streak, the narrowest coloured area, and a spot missed within one.
STREAK, AREA, POCKET = 3, 17, 9
#: How much of an area must be inked for it to count as coloured in: by a dark pen, by others.
COVER = 0.62, 0.42
GREY = 0.25  # a pen is grey if its hue is less than this share of its darkness
STREAKY = 0.02  # the share of an area that a streaky pen leaves bare
PALE, DARK, BLACK = -30, -52, -100  # lightnesses
CONTRAST = 2  # the darkest pens are black too, if they are this many times as dark as the main one
LINE = 16  # a line on a coloured area is this much darker than the colouring at its darkest
HUE = 40  # of the flat colours, which need only be easy to tell apart


def opponent(rgb: Floats) -> Floats:
    return np.asarray(np.einsum("ij,j...->i...", OPPONENTS, rgb))


def flattened(apart: Floats, marks: Mask) -> tuple[Floats, Mask]:
    """Return the flat colours, and the coloured-in areas. `apart` is RGB, less the paper's."""
    if not masks.eroded(masks.closed(marks, POCKET // 2), AREA // 2).any():  # it is all lines
        return np.float32(BLACK) * marks[None], np.zeros_like(marks)
    colors = opponent(apart)
    own = pens_of(masks.softened(colors), marks)
    pens = np.arange(own.max() + 1)
    cover = np.stack([masks.blurred(own == pen, STREAK) for pen in pens])
    weights = cover[:, marks] ** 4 + 1e-9  # a thin line is blurred, and so paler than its pen
    depth, *hue = colors[:, marks] @ weights.T / weights.sum(1)
    needed = np.where((depth < DARK) | (np.hypot(*hue) < -GREY * depth), *COVER)
    thin = np.tensordot(1 / needed, cover, 1) < 1
    thin = masks.parts_touching(thin, masks.eroded(thin, STREAK) | masks.frame(thin.shape))
    bays = masks.parts_touching(masks.opened(~marks, 1), masks.frame(thin.shape))  # between leaves
    pen, areas = cover.argmax(0), masks.rounded(~thin, AREA) & ~bays
    lines = np.zeros_like(marks)
    if areas.any():
        pen[areas] = np.argmax([masks.blurred(own == n, 2 * STREAK)[areas] for n in pens], 0)
        gaps = _gaps(marks, areas, pen)
        pen[gaps] = pen[*masks.nearest(masks.eroded(areas, 2 * STREAK))][gaps]
        areas |= gaps
        # A black line also dims the channel that a colour lets through, which streaks hardly do.
        for plane in (colors[0], 100 * apart.max(0)):
            darkest = np.array([np.percentile(plane[own == n], 13) for n in pens])
            lines |= marks & (plane < darkest[pen] - LINE)
    turn = HUE * np.exp(2j * np.pi * pens / len(pens))
    main = depth[weights.sum(1).argmax()]
    dark = depth < np.clip(min(CONTRAST * main, 0.7 * depth.min()), DARK, PALE)
    palette = np.array([np.where(dark, BLACK, 1.1 * PALE), turn.real, turn.imag], np.float32)
    flat = palette[:, pen] * (marks | areas)
    flat.T[(masks.parts_of_at_least(lines, 2 * AREA) & masks.dilated(areas, AREA)).T] = BLACK, 0, 0
    return flat, areas


def _gaps(marks: Mask, areas: Mask, pen: Ints) -> Mask:
    """The paper between colouring and its outline, and narrow pockets of it among streaks."""
    bare = ~(marks | areas)
    missed = masks.mean_in(pen + 1, masks.eroded(areas, 2 * STREAK), ~marks)[1:]
    streaky = ~bare & (missed > STREAKY)[pen] & masks.dilated(areas, 2 * AREA)
    pockets = masks.numbered(bare)
    among = masks.mean_in(pockets, masks.rim(bare), masks.dilated(streaky, STREAK)) > 0.4
    among &= masks.count_in(pockets, masks.eroded(bare, POCKET)) == 0
    narrow = bare & masks.closed(~bare, STREAK + 1) & masks.dilated(areas, 2 * STREAK)
    return among[pockets] | narrow


def pens_of(colors: Floats, marks: Mask) -> Ints:
    """Number each mark's pen from 0, and the paper -1. Mean shift finds the pens' directions."""
    used = colors[:, marks].T
    sample = used[:: len(used) // 300 + 1]
    modes = directions = _unit(sample)
    for _ in range(5):
        near = modes @ directions.T > np.cos(0.6 * SAME_PEN)
        modes = _unit(near @ directions)
    means = near @ sample / near.sum(1, keepdims=True).clip(1)
    pens: list[Floats] = []
    votes = near.mean(1) + 1e-9
    while not pens or votes.max() > LEAST_USE:
        pens.append(modes[best := votes.argmax()])
        # A pale colour's direction is unsure, so a new pen must differ by more than the noise too.
        differs = np.linalg.norm(means - means[best], axis=1) > NOISE
        votes *= (modes @ pens[-1] < np.cos(SAME_PEN)) & differs
    numbers = np.full(marks.shape, -1)
    numbers[marks] = np.unique((used @ np.transpose(pens)).argmax(1), return_inverse=True)[1]
    return numbers


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6))

"""A picture's own colours: as pale washes under the maze, and on its lines."""

import numpy as np
from PIL import Image, ImageFilter

from picmaze.imaging import masks
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Box, Bytes, Ints, Mask
from picmaze.model.curves import Points, middles, pairs
from picmaze.model.maze import Coat
from picmaze.walls.line_network import LineNetwork

SIDE = 260  # pixels
MOST_WASHES, MOST_PENS = (10, 16), 6  # washes: for a drawing, and for a photo
PALE = 0.58  # of the way to the paper's colour
BARE, VIVID = 232, 45  # a channel of plain paper; the range of the channels in a colour
LINE = 3  # pixels: half the width of a line, which is no wash


def washes(colors: Bytes, box: Box, is_photo: bool = False) -> list[Coat]:
    """The picture, which fills the box, as a few flat colours."""
    image = masks.scaled(Image.fromarray(colors), SIDE)
    scale = max(box[2] - box[0], box[3] - box[1]) / SIDE
    pixels = np.asarray(image).copy()
    is_line = ~masks.opened(is_dark := pixels.max(2) < 2 * VIVID, LINE) & is_dark
    pixels = pixels[masks.nearest(~masks.dilated(is_line, 2) | is_line.all())]
    tones, palette = _quantised(pixels, MOST_WASHES[is_photo])
    tones = np.asarray(Image.fromarray(tones.astype(np.uint8)).filter(ImageFilter.ModeFilter(5)))
    coats, painted = [], palette.min(1)[tones] < BARE
    if not is_photo:  # a coloured line is no wash either
        painted = masks.dilated(masks.core(painted, LINE + 1), LINE + 1)
        painted = masks.parts_touching(painted, masks.core(painted, 2 * LINE + 1))
    for tone in np.flatnonzero(palette.min(1) < BARE):
        if (
            area := masks.parts_of_at_least(masks.opened(painted & (tones == tone), 1), 4 * LINE**2)
        ).any():
            lines = outlines_of(masks.dilated(area, 1), 1.3)
            net = LineNetwork.of([complex(*box[:2]) + scale * evenly(line, 3) for line in lines])
            coats.append(Coat(net.points[net.ends.T], 0, PALE, _hex(palette[tone]), True))
    return coats


def _colors_of(curves: Points, colors: Bytes, box: Box) -> Bytes:
    """For each, the strongest colour near its middle."""
    pixels = np.asarray(masks.scaled(Image.fromarray(colors), 2 * SIDE))
    strength = 255 - pixels.min(2).astype(int) + 255 - pixels.max(2)
    rows, columns = masks.nearest(strength >= 0.9 * masks.dilated(strength, 2 * LINE))
    spots = (middles(curves) - complex(*box[:2])) * 2 * SIDE / max(box[2] - box[0], box[3] - box[1])
    at = tuple(pairs(spots)[:, ::-1].astype(int).clip(0, np.subtract(strength.shape, 1)).T)
    return np.asarray(pixels[rows[at], columns[at]])


def darkness(rims: Points, colors: Bytes, box: Box) -> Mask:
    """Which of these curves, which form closed loops in turn, go round something black."""
    is_dark = _colors_of(rims, colors, box).max(1, initial=0) < 2.5 * VIVID
    loop = np.cumsum(rims[:, 0] != np.roll(rims[:, -1], 1))
    return np.asarray((np.bincount(loop, is_dark - 0.5) > 0)[loop])


def pens(curves: Points, colors: Bytes, box: Box) -> list[tuple[Mask, str | None]]:
    """Which of these curves each pen draws, and its colour; None for black or grey."""
    found = _colors_of(curves, colors, box)
    found[np.ptp(found, axis=1) < VIVID] = 0
    (tones,), palette = _quantised(found[None], MOST_PENS)
    return [
        (tones == tone, _hex(it) if np.ptp(it) >= VIVID else None)
        for tone, it in enumerate(palette)
    ]


def _quantised(pixels: Bytes, most: int) -> tuple[Ints, Bytes]:
    image = Image.fromarray(pixels).quantize(most, Image.Quantize.MAXCOVERAGE, 4)
    return np.asarray(image), np.array(image.getpalette(), np.uint8).reshape(-1, 3)


def _hex(color: Bytes) -> str:
    return f"#{color.tobytes().hex()}"

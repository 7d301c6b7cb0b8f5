"""A picture's own colours, for `color=True`: as pale washes under the maze, and on its lines.

Each function takes the picture as an array of red, green and blue, and the box that it fills in
the maze.

A *tone* is an index into a small palette, which runs from light to dark. A wash is a `Coat` of
width 0, which means that its curves are filled.
"""

import numpy as np
from PIL import Image, ImageFilter
from scipy.spatial import KDTree

from picmaze.colors import hex_of, rgb
from picmaze.imaging import masks
from picmaze.imaging.palette import quantised
from picmaze.imaging.tracing import evenly, outlines_of
from picmaze.model.arrays import Box, Bytes, Ints, Mask
from picmaze.model.curves import Points, middles, pairs
from picmaze.model.line_network import LineNetwork
from picmaze.model.maze import Coat

#: Washes are traced from a copy with this many pixels on its longer side. Lengths are its pixels.
SIDE = 260
#: Half the width of a drawn line. What is no wider gets no wash.
LINE = 3
#: The blur that smooths a wash's edge, and the distance between the points of that edge.
EDGE_BLUR = 1.3
EDGE_STEP = 3
#: A pixel takes the commonest tone in a square of this side, which removes specks.
SPECK = 5
MOST_DRAWING_WASHES = 10
MOST_PHOTO_WASHES = 16
MOST_PENS = 6
#: A wash is faded this share of the way to the paper's colour.
PALE = 0.58
#: The same for a photo's bright colours.
PALE_PHOTO = 0.2
#: A photo is brightened until the median of its pixels' brightest channels is this, out of 1.
LEAST_BRIGHTNESS = 0.84
#: Its colours were made vivid for a solution to paint, so they keep just this share of that.
SATURATION = 0.86
#: Its white is taken at this quantile of those channels.
WHITE_POINT = 0.98
#: Out of 255: a colour with every channel above this is bare paper.
BARE = 232
#: A colour whose channels differ by less than this is grey.
VIVID = 45
#: A line, and a filled area, are black if no channel is above these.
BLACK_LINE = 90
BLACK_AREA = 112
#: A pixel is at the heart of a line if it has this share of the most ink near it.
STRONGEST = 0.9
#: Grey lines are a coloured pen running dry if this share of their darkness has that pen's hue.
DRY_PEN = 0.05
#: Curves that vote on a line's pen: a stretch about a sixth as long as the picture.
NEIGHBOURS = 31


def drawing_washes(colors: Bytes, box: Box) -> list[Coat]:
    """The areas that are coloured in. Bare paper and coloured lines get none."""
    tones, palette = _flattened(colors, MOST_DRAWING_WASHES, is_photo=False)
    is_paint = palette.min(1)[tones] < BARE
    # An opening takes off the lines. Of what is left, only parts that are somewhere broad stay.
    areas = masks.dilated(masks.core(is_paint, LINE + 1), LINE + 1) & is_paint
    areas = masks.parts_touching(areas, masks.core(areas, 2 * LINE + 1))
    return _layered(tones, palette, areas, box)


def photo_washes(colors: Bytes, within: Mask, box: Box) -> list[Coat]:
    """All of the photo that lies `within`, however pale."""
    tones, palette = _flattened(_brightened(colors, within), MOST_PHOTO_WASHES, is_photo=True)
    washes = _layered(tones, palette, masks.resized(within, tones.shape) > 0.5, box)
    return [wash._replace(fade=_fade_of(wash)) for wash in washes]


def _fade_of(wash: Coat) -> float:
    """A photo's dark colours are faded the most, so that the passages over them can be seen."""
    assert wash.color
    value = max(rgb(wash.color)) / 255
    return round(float(np.interp(value, (0, LEAST_BRIGHTNESS), (PALE, PALE_PHOTO))), 2)


def _brightened(colors: Bytes, within: Mask) -> Bytes:
    """Return the photo light enough for walls to show on it, with its own hues."""
    values = colors.max(axis=2).clip(1) / 255
    seen = values[within] if within.any() else values
    white = np.quantile(seen, WHITE_POINT)
    median = min(np.median(seen) / white, LEAST_BRIGHTNESS)
    gamma = np.log(LEAST_BRIGHTNESS) / np.log(median)
    brighter = (values / white).clip(max=1) ** gamma
    vivid = colors * (brighter / values)[..., None]
    grey = 255 * brighter[..., None]
    return np.asarray(grey + SATURATION * (vivid - grey)).clip(0, 255).astype(np.uint8)


def _flattened(colors: Bytes, most: int, is_photo: bool) -> tuple[Bytes, Bytes]:
    """A small copy with no black lines and few colours: each pixel's tone, and the palette."""
    pixels = np.asarray(masks.scaled(Image.fromarray(colors), SIDE))
    is_black = pixels.max(2) < BLACK_LINE
    is_line = is_black & ~masks.opened(is_black, LINE)
    # Each black line is painted over with the nearest colour beside it, so the washes meet under
    # it.
    if (beside_lines := ~masks.dilated(is_line, 2)).any():
        pixels = pixels[masks.nearest(beside_lines)]
    tones, palette = quantised(pixels, most, is_photo)
    steady = Image.fromarray(tones).filter(ImageFilter.ModeFilter(SPECK))
    return np.asarray(steady), palette


def _layered(tones: Bytes, palette: Bytes, painted: Mask, box: Box) -> list[Coat]:
    """A coat for each tone. Each lies under all the darker ones too, so no paper shows between."""
    left, top, right, bottom = box
    scale = max(right - left, bottom - top) / SIDE
    coats = []
    for tone in np.unique(tones[painted]):
        area = masks.parts_of_at_least(painted & (tones >= tone), (2 * LINE) ** 2)
        edges = [evenly(line, EDGE_STEP) for line in outlines_of(area, EDGE_BLUR)]
        net = LineNetwork.of([complex(left, top) + scale * edge for edge in edges])
        coats.append(Coat(net.points[net.ends.T], 0, PALE, hex_of(palette[tone]), is_wash=True))
    return coats


def round_black_areas(rims: Points, colors: Bytes, box: Box) -> Mask:
    """Which of these curves go round something black. They form closed loops, one after another."""
    is_black = _colors_of(rims, colors, box).max(1, initial=0) < BLACK_AREA
    begins_a_loop = rims[:, 0] != np.roll(rims[:, -1], 1)
    loop = np.cumsum(begins_a_loop)
    votes = np.bincount(loop, np.where(is_black, 1, -1))
    return np.asarray(votes[loop] > 0)


def pens(curves: Points, colors: Bytes, box: Box) -> list[tuple[Mask, str | None]]:
    """For each pen that drew the picture: which curves it drew, and its colour, if not black."""
    found = _colors_of(curves, colors, box)
    is_grey = np.ptp(found, axis=1) < VIVID
    if is_grey.all():
        return [(is_grey, None)]
    tones, palette = quantised(found[~is_grey], MOST_PENS, is_photo=False)
    black = len(palette)
    pen_of_curve = np.full(len(curves), black)
    pen_of_curve[~is_grey] = tones
    if is_grey.any() and (dry := _dry_pen(found[is_grey], palette)) is not None:
        pen_of_curve[is_grey] = dry
    pen_of_curve = _commonest_nearby(pen_of_curve, curves)
    inks = [*map(hex_of, palette), None]
    return [(pen_of_curve == pen, ink) for pen, ink in enumerate(inks)]


def _commonest_nearby(pen_of_curve: Ints, curves: Points) -> Ints:
    """A line is not drawn in patches, so each curve takes the pen of most of its neighbours."""
    spots = pairs(middles(curves))
    _, neighbours = KDTree(spots).query(spots, range(1, min(NEIGHBOURS, len(spots)) + 1))
    return np.array([np.bincount(row).argmax() for row in pen_of_curve[neighbours]])


def _dry_pen(greys: Bytes, palette: Bytes) -> int | None:
    """Return the index of the pen whose hue these nearly grey lines lean to; or None.

    A coloured pen's thin or faint strokes come out nearly grey, and should not be drawn in black.
    """
    # A hue is a colour less its grey, as a unit vector. So the product below ignores all grey.
    hues = palette - palette.mean(1, keepdims=True)
    hues /= np.linalg.norm(hues, axis=1, keepdims=True).clip(1)
    darkness = 256 - greys.mean(1, keepdims=True)
    leaning = np.median(greys @ hues.T / darkness, axis=0)
    return int(leaning.argmax()) if leaning.max() > DRY_PEN else None


def _colors_of(curves: Points, colors: Bytes, box: Box) -> Bytes:
    """For each curve, the strongest colour near its middle. A line's edge blurs into the paper."""
    side = 2 * SIDE
    pixels = np.asarray(masks.scaled(Image.fromarray(colors), side))
    # This is twice the distance from white, in the lightness of HSL.
    strength = 2 * 255 - pixels.min(2).astype(int) - pixels.max(2)
    is_heart = strength >= STRONGEST * masks.dilated(strength, 2 * LINE)
    heart_rows, heart_columns = masks.nearest(is_heart)
    left, top, right, bottom = box
    spots = (middles(curves) - complex(left, top)) * side / max(right - left, bottom - top)
    last_pixel = np.subtract(strength.shape, 1)
    rows, columns = pairs(spots)[:, ::-1].astype(int).clip(0, last_pixel).T
    return np.asarray(pixels[heart_rows[rows, columns], heart_columns[rows, columns]])

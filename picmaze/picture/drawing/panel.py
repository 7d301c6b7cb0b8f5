"""Find the page, board, window or tile that a drawing is on (its *panel*), and cut it out upright.

Panels are looked for in a *survey*: a small copy of the picture, divided into smooth regions. Four
sides are fitted to each of the largest regions (`quadrilateral.py`), and the first that passes for
a panel (`panel_evidence.py`) is cut out. That is then searched in turn, since one panel may be
inside another, as a photo of a page is in a screenshot. A paint program's canvas is a panel too,
but is found by its sides (`canvas.py`).
"""

import numpy as np
from PIL import Image

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.picture.drawing.backdrops import without_backdrops
from picmaze.picture.drawing.canvas import Rectangle, find_canvas
from picmaze.picture.drawing.ground import (
    FLAT_TOLERANCE,
    flat_ground,
    is_cut_out,
    on_backdrop,
    without_checkerboard,
)
from picmaze.picture.drawing.panel_evidence import LEAST_AREA, LEAST_SLANT, Survey, is_panel
from picmaze.picture.drawing.perspective import straightened
from picmaze.picture.drawing.quadrilateral import Quadrilateral, fit_quadrilateral
from picmaze.picture.drawing.surfaces import SURVEY_SIDE, smooth_regions

#: Panels inside one another: enough for a window that shows a photo of a page on a table.
MOST_PANELS = 3
#: Half the width, in survey pixels, of the lines that are removed so as not to divide a panel.
LINE_REACH = 2
#: How many of the largest regions are tried.
MOST_CANDIDATES = 3
#: The least share of the picture for such a region. The drawing may cover half of its panel.
LEAST_REGION = LEAST_AREA / 2
#: Survey pixels that are trimmed off all round a panel, so that its own edge is not taken for ink.
INSET = 4
#: A panel that comes within this many survey pixels of the picture's border runs out of view.
BORDER_WIDTH = 2
#: It is straightened only if fewer of its pixels do so than this share of those on its rim.
MOST_OUT_OF_VIEW = 0.1


def innermost_panel(
    image: Image.Image, light_ink: bool | None
) -> tuple[Image.Image, Floats | None]:
    """Return the innermost panel, or else the whole picture, as an RGB image.

    Also returns the colour of its ground if that is flat, or None if it is a photo. `light_ink`
    says whether the ink is lighter than the paper, and is None if the user has not said.
    """
    was_transparent = is_cut_out(image)
    image = without_checkerboard(on_backdrop(image, light_ink))
    if was_transparent:
        backdrop_level = 0 if light_ink else 1
        ground: Floats | None = np.full(3, backdrop_level, np.float32)
    else:
        ground = flat_ground(image)
    if light_ink is False and ground is not None:
        return image, ground  # the user has said that what is dark is ink, even if it is a tile
    for _ in range(MOST_PANELS):
        panel = _outermost_panel(image, ground)
        if panel is None:
            break
        if panel.mode == "RGBA":  # a painted canvas, with its backdrops taken off
            return on_backdrop(panel, None), np.ones(3, np.float32)
        image = panel
        ground = flat_ground(image)
    return image, ground


def _outermost_panel(image: Image.Image, ground: Floats | None) -> Image.Image | None:
    """Return the picture's panel, cut out, or None if it has none."""
    pixels = masks.planes(masks.scaled(image, SURVEY_SIDE))
    if ground is not None and _share_off_ground(pixels, ground) < LEAST_AREA:
        return None
    unlined = masks.opened(masks.closed(pixels, LINE_REACH), LINE_REACH)
    canvas = find_canvas(pixels, unlined)
    if canvas is not None:
        return without_backdrops(_cropped(image, canvas))
    regions = smooth_regions(unlined)
    survey = Survey(pixels, unlined, regions, has_flat_ground=ground is not None)
    areas = masks.count_in(regions, regions > 0)
    for number in np.argsort(-areas)[:MOST_CANDIDATES]:
        if areas[number] <= LEAST_REGION * regions.size:
            break
        candidate = fit_quadrilateral(regions == number)
        if candidate and is_panel(candidate, survey):
            return _cut(image, candidate, unlined)
    return None


def _share_off_ground(pixels: Floats, ground: Floats) -> float:
    difference = np.abs(pixels - ground.reshape(3, 1, 1)).max(axis=0)
    return float(np.mean(difference > FLAT_TOLERANCE))


def _cropped(image: Image.Image, canvas: Rectangle) -> Image.Image:
    """Return just the canvas, less its own edge, at the image's own resolution."""
    rows, columns = canvas
    scale = max(image.size) / SURVEY_SIDE
    top_left = np.array([columns.start, rows.start]) + INSET
    bottom_right = np.array([columns.stop, rows.stop]) - INSET
    left, top, right, bottom = np.rint(scale * np.r_[top_left, bottom_right]).tolist()
    return image.crop((left, top, right, bottom))


def _cut(image: Image.Image, panel: Quadrilateral, unlined: Floats) -> Image.Image:
    """Return just the panel, at the image's own resolution.

    What lies beyond its edge is first painted in the colour of the bare panel nearest to it, so
    that no table shows at a round corner.
    """
    kept = masks.eroded(panel.inside, INSET)
    bare_colors = unlined[:, *masks.nearest(panel.region & kept)]
    bare_bytes = (255 * bare_colors).round().astype(np.uint8)
    filler = Image.fromarray(bare_bytes.transpose(1, 2, 0))
    filler = filler.resize(image.size, Image.Resampling.BILINEAR)
    full_size_kept = Image.fromarray(kept).resize(image.size)
    image = Image.composite(image, filler, full_size_kept)
    if _is_in_view(panel, kept) and _is_slanted(panel):
        scale = image.width / kept.shape[1]
        return straightened(image, panel.corners * scale)
    box = masks.bounds(np.asarray(full_size_kept))
    return Image.fromarray(np.asarray(image)[box])


def _is_in_view(panel: Quadrilateral, kept: Mask) -> bool:
    """Whether the four sides are the panel's own, and none is just the border of the picture."""
    at_border = panel.inside & masks.frame(kept.shape, BORDER_WIDTH)
    return bool(at_border.sum() < MOST_OUT_OF_VIEW * masks.rim(kept).sum())


def _is_slanted(panel: Quadrilateral) -> bool:
    upright_sides = np.array([1, 1j, -1, -1j])  # right, down, left and up, as x + yj
    slants = np.angle(panel.sides / upright_sides, deg=True)
    return bool(np.abs(slants).max() > LEAST_SLANT)

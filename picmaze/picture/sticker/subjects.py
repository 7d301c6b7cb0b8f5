"""Find a picture's subject, and take away all the rest.

    a drawing on paper        its marks, with the paper's colour and shadows divided out
    clip art, or a scan       its marks, with the flat ground made white
    a transparent ground      all that is not transparent
    a photo                   what the cut-out model finds; or else all of it, as a snapshot
    chalk on a board          the marks and the board just round them, as they would not show alone

Marks are `inverted` if they are lighter than their ground, as chalk is. Colours are arrays
of (3, rows, columns), from 0 to 1.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from skimage.morphology import convex_hull_image

from picmaze.errors import Problem
from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Mask
from picmaze.options.maze import Reading
from picmaze.picture.drawing.cleanup import cleaned
from picmaze.picture.drawing.ground import is_cut_out, off_ground, on_backdrop, opaque_part
from picmaze.picture.drawing.marks import (
    LEAST_SIDE_TO_TRIM,
    Marks,
    find_marks,
    marks_on,
    working_copy,
)
from picmaze.picture.drawing.panel import innermost_panel
from picmaze.picture.drawing.scenes import is_scene
from picmaze.picture.photo.cutout import cut_out, subject_or_whole
from picmaze.picture.sticker.boldness import emboldened, is_line_art
from picmaze.picture.sticker.close_up import CloseUp

#: Pixels of the mask. Round the marks, this much is kept for their soft edges.
FRINGE = 2
#: Gaps in colouring of up to twice this many pixels keep their faint crayon too.
CRAYON_GAP = 3
#: Contrast up to this share of the paper's grain becomes pure white.
WHITE_POINT = 0.7
#: The margin that is kept round clip art, as a share of its size, for the clean-ups to see.
ART_MARGIN = 0.04
#: On a transparent ground, a pixel counts if its alpha is above this, out of 255. A hairline's is.
FAINTEST_ALPHA = 24
#: Such a picture is all white if no channel of it is below this, out of 255.
ALL_WHITE = 200
#: The board that is kept round chalk, as a share of the drawing's size.
BOARD_MARGIN = 0.035
#: The radius of a snapshot's corners, as a share of its shorter side.
SNAPSHOT_CORNER = 0.07


class StickerSubject(NamedTuple):
    #: The part of the picture in which it was found, such as the page, straightened. It is RGB.
    view: Image.Image
    #: Its pixels, in a small copy of the view.
    mask: Mask
    #: Given the colours of a close-up of the view, returns those of the subject alone, on white.
    on_white: Callable[[Floats, CloseUp], Floats]
    #: Why a photo has kept its background, if that is worth a warning.
    warning: Problem | None = None
    is_a_drawing: bool = False


def sticker_subject(picture: Image.Image, name: str, reading: Reading) -> StickerSubject:
    """Return the picture's subject. `name` is for messages.

    `reading.cut_out` is True if the user says to remove a photo's background, False if to keep it,
    and None if they have not said.
    """
    if is_cut_out(picture):
        return _on_a_transparent_ground(picture)
    if reading.cut_out:
        return _in_a_photo(picture, name, reading)
    panel, ground = innermost_panel(picture, light_ink=None)
    marks = find_marks(panel, ground, light_ink=None)
    if is_scene(picture, marks):
        return _in_a_photo(picture, name, reading)
    return _drawn_on(panel, ground, marks)._replace(is_a_drawing=True)


def _drawn_on(panel: Image.Image, ground: Floats | None, marks: Marks) -> StickerSubject:
    """Return a drawing's subject. `ground` is the panel's colour if that is flat, or else None."""
    if ground is not None:
        return _on_a_flat_ground(panel, ground, is_dark=marks.inverted)
    marks = cleaned(marks)
    if marks.inverted:
        return _with_its_board(panel, marks.mask)
    return StickerSubject(panel, marks.mask, partial(_crayon_on_white, marks))


# A drawing on paper


def _crayon_on_white(marks: Marks, pixels: Floats, close_up: CloseUp) -> Floats:
    """Return a close-up of a photographed drawing on pure white, with its strokes made bold."""
    assert marks.lit_paper is not None
    evenly_lit = pixels / close_up.values_of(marks.lit_paper)
    # What is brighter than the paper, as yellow can be, is scaled back and keeps its hue.
    evenly_lit /= evenly_lit.max(axis=0).clip(min=1)
    without_grain = (evenly_lit / (1 - WHITE_POINT * marks.grain)).clip(max=1)
    return emboldened(_just_near(marks.mask, without_grain, close_up), marks, close_up)


def _just_near(mask: Mask, pixels: Floats, close_up: CloseUp) -> Floats:
    """Make white all of a close-up that is neither on the marks nor right beside them."""
    near = masks.dilated(masks.closed(mask, CRAYON_GAP), FRINGE)
    kept_share = close_up.values_of(masks.blurred(near, sigma=1))
    return np.asarray(1 - kept_share * (1 - pixels))


# Clip art, and scans


def _on_a_flat_ground(panel: Image.Image, ground: Floats, is_dark: bool) -> StickerSubject:
    """Return the subject of clip art or a scan.

    Its marks are found again, as `find_marks` crops the panel and does not say to which part.
    """
    if min(panel.size) > LEAST_SIDE_TO_TRIM:
        panel = ImageOps.crop(panel, border=1)
    view = _cropped_to(off_ground(panel, ground), panel)
    marks = cleaned(marks_on(masks.planes(working_copy(view)), ground))
    if is_dark:
        return _with_its_board(view, marks.mask)
    return StickerSubject(view, marks.mask, partial(_art_on_white, marks))


def _on_a_transparent_ground(picture: Image.Image) -> StickerSubject:
    picture = _cropped_to(_visible_part(picture), picture)
    colors = np.asarray(picture)[opaque_part(picture), :3]
    is_all_white = colors.min(initial=255) >= ALL_WHITE  # then it is tinted, so that it shows
    # With None, white parts are tinted. With False, the picture is just laid on white.
    view = on_backdrop(picture, light_ink=None if is_all_white else False)
    marks = marks_on(masks.planes(working_copy(view)))
    marks = replace(marks, mask=_visible_part(working_copy(picture)))
    return StickerSubject(view, marks.mask, partial(_art_on_white, marks))


def _visible_part(picture: Image.Image) -> Mask:
    return np.asarray(picture.getchannel("A")) > FAINTEST_ALPHA


def _cropped_to(art: Mask, picture: Image.Image) -> Image.Image:
    """Crop a picture to its art before the marks are found, so that small art keeps its detail."""
    if not art.any():
        return picture
    part = masks.bounds(art, pad=1 + round(ART_MARGIN * masks.span(art)))
    return Image.fromarray(np.asarray(picture)[part])


def _art_on_white(marks: Marks, pixels: Floats, close_up: CloseUp) -> Floats:
    """Return a close-up of clip art, with white in place of its ground.

    A pixel on the art's edge is partly ground, and just that part of it is made white.
    """
    ground = marks.paper.reshape(3, 1, 1)
    contrast = np.abs(pixels - ground).max(axis=0)
    full_contrast = close_up.values_of(masks.dilated(marks.contrast, FRINGE)).clip(min=marks.grain)
    is_inside = close_up.values_of(masks.eroded(marks.mask, 1))
    # An edge pixel is as much art as its contrast is a share of the strongest near it.
    art_share = np.maximum(is_inside, contrast / full_contrast).clip(max=1)
    pixels = (pixels + (1 - art_share) * (1 - ground)).clip(0, 1)
    pixels = _just_near(marks.mask, pixels, close_up)
    if is_line_art(marks.mask[close_up.part]):  # any other art is as bold as its maker meant
        return emboldened(pixels, marks, close_up)
    return pixels


# Whatever keeps its own colours, within an outline


def _in_a_photo(photo: Image.Image, name: str, reading: Reading) -> StickerSubject:
    """Return a photo's subject if it is to be cut out and can be, or else the whole photo."""
    warning = None
    if reading.cut_out:
        photo = cut_out(photo, name)
    elif reading.cut_out is None:
        photo, warning = subject_or_whole(photo, name)
    view = on_backdrop(photo, light_ink=False)
    if is_cut_out(photo):
        return StickerSubject(view, opaque_part(working_copy(photo)), _as_they_are)
    return _snapshot(view)._replace(warning=warning)


def _as_they_are(pixels: Floats, _close_up: CloseUp) -> Floats:
    return pixels


def _snapshot(photo: Image.Image) -> StickerSubject:
    """Return the whole photo, with round corners."""
    width, height = working_copy(photo).size
    shape = Image.new("1", (width, height))
    radius = SNAPSHOT_CORNER * min(width, height)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), radius, fill=1)
    return _within(np.asarray(shape), photo)


def _with_its_board(view: Image.Image, chalk: Mask) -> StickerSubject:
    """Return the chalk with the board that it spans, and a margin round that."""
    if not chalk.any():
        return _within(chalk, view)
    margin = 1 + round(BOARD_MARGIN * masks.span(chalk))
    board = masks.distance(convex_hull_image(chalk), margin + 1) <= margin
    return _within(board, view)


def _within(mask: Mask, view: Image.Image) -> StickerSubject:
    """Return a subject that is all within this mask, in its own colours and with a soft edge."""

    def on_white(pixels: Floats, close_up: CloseUp) -> Floats:
        kept_share = close_up.values_of(masks.blurred(mask, sigma=1))
        return np.asarray(1 - kept_share * (1 - pixels))

    return StickerSubject(view, mask, on_white)

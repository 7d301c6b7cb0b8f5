"""The shape of a maze, as a mask: built in, or the silhouette of a picture."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.imaging.outlines import outline_mask
from picmaze.model.arrays import Mask
from picmaze.options.checks import StrPath
from picmaze.options.maze import SHAPES
from picmaze.picture.decode.files import decode
from picmaze.picture.drawing.art import Art
from picmaze.picture.drawing.cleanup import cleaned
from picmaze.picture.drawing.ground import is_cut_out, opaque_part
from picmaze.picture.drawing.marks import find_marks
from picmaze.picture.drawing.panel import innermost_panel
from picmaze.picture.drawing.scenes import is_scene
from picmaze.picture.drawing.simplify import enclosed
from picmaze.picture.photo.cutout import cut_out

#: Ink that covers less than this of what it encloses is an outline. More is a shape with holes.
OUTLINE = 0.55
SMALLEST_HOLE, SMALLEST_PART = 0.004, 0.003  # of the shape's area


def read_form(shape: StrPath, cutting: bool) -> Mask:
    """Return the shape, cropped. With `cutting`, a photo's background is removed first."""
    if isinstance(shape, str) and shape.lower() in SHAPES:
        return outline_mask(shape.lower())
    if not os.path.lexists(shape):
        remedy = f"give a picture's path, or one of {', '.join(SHAPES)}"
        raise PicmazeError(f"There is no shape {os.fspath(shape)!r}", remedy)
    picture = decode(Path(shape), name := os.fspath(shape))
    form = _silhouette(cut_out(picture, name) if cutting else picture, name)
    if not form.any():
        raise PicmazeError(f"{name} looks blank", "give a bolder `shape`", Kind.BLANK)
    if form.sum() < OUTLINE * (whole := enclosed(form)).sum():
        form = whole
    least = min(SMALLEST_HOLE * form.sum(), 4 * len(form))
    form = ~masks.parts_of_at_least(np.pad(~form, 1, constant_values=True), least)
    form = masks.parts_of_at_least(form, SMALLEST_PART * form.sum())
    return form[masks.bounds(form)]


def _silhouette(picture: Image.Image, name: str) -> Mask:
    panel, ground = innermost_panel(picture, None)
    # A page or tile with transparent corners is not the shape, but holds it.
    if is_cut_out(picture) and panel.size == picture.size:
        return opaque_part(picture)
    marks = find_marks(panel, ground, None)
    if ground is None and is_scene(marks):
        raise PicmazeError(
            f"{name} is a photo with a background", "give a silhouette, or `cut_out`"
        )
    marks = cleaned(marks)
    return Art(marks).silhouette() if marks.mask.any() else marks.mask

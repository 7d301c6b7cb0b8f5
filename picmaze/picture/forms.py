"""Read the `--shape` option as a *form*: a mask of pixels that is true inside the maze.

It names a built-in shape, or else a picture, whose silhouette is taken.
"""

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

#: Ink that covers less than this share of what it encloses is an outline, and is filled in. With
#: more, it is a shape that has holes.
OUTLINE_SHARE = 0.55
#: A hole is filled if it has less than this share of the shape's area,
SMALLEST_HOLE = 0.004
#: and less than a crack that is this many pixels wide, from top to bottom.
CRACK_WIDTH = 4
#: A separate part is dropped if it has less than this share of the area.
SMALLEST_PART = 0.003


def read_form(shape: StrPath, cutting: bool) -> Mask:
    """Return the shape, cropped. With `cutting`, a photo's background is removed first."""
    if isinstance(shape, str) and shape.lower() in SHAPES:
        return outline_mask(shape.lower())
    name = os.fspath(shape)
    if not os.path.lexists(shape):
        remedy = f"give a picture's path, or one of {', '.join(SHAPES)}"
        raise PicmazeError(f"There is no shape {name!r}", remedy)
    picture = decode(Path(shape), name)
    if cutting:
        picture = cut_out(picture, name)
    form = _silhouette(picture, name)
    if not form.any():
        raise PicmazeError(f"{name} looks blank", "give a bolder `shape`", Kind.BLANK)
    return _tidied(form)


def _tidied(form: Mask) -> Mask:
    """Fill an outline and small holes, drop specks, and crop what is left."""
    filled = enclosed(form)
    if form.sum() < OUTLINE_SHARE * filled.sum():
        form = filled
    smallest_hole = min(SMALLEST_HOLE * form.sum(), CRACK_WIDTH * len(form))
    background = np.pad(~form, 1, constant_values=True)  # the padding joins up all that is outside
    form = ~masks.parts_of_at_least(background, smallest_hole)
    form = masks.parts_of_at_least(form, SMALLEST_PART * form.sum())
    return form[masks.bounds(form)]


def _silhouette(picture: Image.Image, name: str) -> Mask:
    """Return a picture's opaque part, or else the marks on its background; or refuse a scene."""
    panel, ground = innermost_panel(picture, light_ink=None)
    # A transparent ground gives the shape, unless a smaller panel was found: a page or tile with
    # transparent corners is not the shape, but holds it.
    if is_cut_out(picture) and panel.size == picture.size:
        return opaque_part(picture)
    marks = find_marks(panel, ground, light_ink=None)
    # A picture has no `ground` colour if its background is not flat, as a photo's is not.
    if ground is None and is_scene(picture, marks):
        raise PicmazeError(
            f"{name} is a photo with a background", "give a silhouette, or `cut_out`"
        )
    marks = cleaned(marks)
    return Art(marks).silhouette() if marks.mask.any() else marks.mask

"""Put together all that is to stand in a maze's walls: a picture, words, or words under a picture.

Two things in it are *islands*, which the maze goes round and never enters: a head (see `heads`),
and the bubble in which words stand (see `typesetting`).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.model.drawing import Drawing, Face, Ink, Lettering
from picmaze.walls.heads import faces_in, within_faces
from picmaze.walls.pixel_maps import silhouette_of

#: Pixels. Words on their own are set within a square of this side.
WORDS_SIDE = 1400
#: Their lines are broken to suit a block this many times as wide as it is high.
WORDS_ASPECT = 1.5
#: Pixels. A picture with a caption is scaled to this longer side, which keeps the letters sharp.
CAPTIONED_SIDE = 1000
#: Pixels. A caption is no wider than that, and no higher than this.
CAPTION_HEIGHT = 260
#: Pixels. The gap between it and the picture.
CAPTION_GAP = 90
#: Pixels. The longer side of the copy on which the islands are measured.
ROUGH_SIDE = 160
#: The share of its area from which it is mostly island.
MOSTLY = 0.5
WHITE = 255


@dataclass(frozen=True, eq=False)
class Artwork:
    """Its arrays have the same rows and columns, but for the colours, which are at any scale."""

    #: The picture.
    ink: Mask
    #: The picture's RGB colours, if the maze is to use them.
    colors: Bytes | None
    faces: tuple[Face, ...]
    #: How much of each pixel the words cover, from 0 to 1.
    letters: Floats
    #: The clear ground round them.
    bubble: Mask

    @cached_property
    def _silhouette(self) -> Mask:
        """A rough copy of all that it covers or surrounds."""
        return silhouette_of(_rough(self.ink)) | _rough(self.bubble)

    @cached_property
    def islands(self) -> Mask:
        """A rough copy of its islands."""
        heads = self._silhouette & within_faces(self.faces, self._silhouette.shape)
        return heads | _rough(self.bubble)

    @property
    def is_mostly_island(self) -> bool:
        """Whether too little is left within it to hold a maze, as when it is all face."""
        return bool(self.islands.sum() > MOSTLY * self._silhouette.sum())


def _rough(mask: Mask) -> Mask:
    return masks.resized(mask, masks.shape_at(mask.shape, ROUGH_SIDE)) > 0


def artwork_of(drawing: Drawing) -> Artwork:
    """Return the drawing's picture and words, laid out together on one array of pixels."""
    if not drawing.readings:  # there is no picture, only words
        assert drawing.words
        letters, bubble = _typeset(drawing.words, WORDS_SIDE, WORDS_SIDE / WORDS_ASPECT)
        return Artwork(np.zeros_like(bubble), None, (), letters, bubble)
    # The second reading, if there is one, has the outlines and the dark areas too.
    ink = drawing.readings[:2][-1]
    # A ready picture comes with its faces. In any other, they are looked for.
    faces = faces_in(ink.mask) if drawing.faces is None else drawing.faces
    if drawing.words:
        return _captioned(ink, faces, drawing.words)
    blank = np.zeros_like(ink.mask)
    return Artwork(ink.mask, ink.colors, faces, blank.astype(np.float32), blank)


def _typeset(words: Lettering, width: float, height: float) -> tuple[Floats, Mask]:
    from picmaze.walls.typesetting import typeset  # fonts are slow to import

    return typeset(words, width, height)


def _captioned(ink: Ink, faces: tuple[Face, ...], words: Lettering) -> Artwork:
    """Return the picture with these words centred beneath it."""
    letters, bubble = _typeset(words, CAPTIONED_SIDE, CAPTION_HEIGHT)
    picture_shape = masks.shape_at(ink.mask.shape, CAPTIONED_SIDE)
    rows = picture_shape[0] + CAPTION_GAP + bubble.shape[0]
    columns = max(picture_shape[1], bubble.shape[1])

    def padded(part: np.ndarray, top: int, blank: int = 0) -> np.ndarray:
        """Return a part of the whole, centred from side to side, with blank all round it."""
        height, width, *channels = part.shape
        left = (columns - width) // 2
        whole = np.full((rows, columns, *channels), blank, part.dtype)
        whole[top : top + height, left : left + width] = part
        return whole

    cover = masks.resized(ink.mask, picture_shape)
    colors = ink.colors
    if colors is not None:
        planes = masks.resized(np.moveaxis(colors, -1, 0).astype(np.float32), picture_shape)
        colors = padded(np.moveaxis(planes, 0, -1).astype(np.uint8), top=0, blank=WHITE)
    # A face is measured in shares of the longer side, which is now that of the whole.
    side = max(rows, columns)
    scale = CAPTIONED_SIDE / side
    shift = (columns - picture_shape[1]) / 2 / side
    caption_top = rows - bubble.shape[0]
    return Artwork(
        ink=padded(cover >= cover.max() / 2, top=0),
        colors=colors,
        faces=tuple(Face(shift + scale * middle, scale * radius) for middle, radius in faces),
        letters=padded(letters, caption_top),
        bubble=padded(bubble, caption_top),
    )

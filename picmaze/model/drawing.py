"""What a maze is to draw, as it is handed from the reading of a picture to the making of a maze.

    Drawing -+- readings: an Ink for each way to read the picture -+- Edges, to score it by
             |                                                     +- Photo, if it has tones
             +- silhouette: one more Ink, for a grid that can show no more than its outline
             +- words: Lettering, which gives a Setting on cells at any size
             +- form: the maze's silhouette, which becomes an Outline on cells

All of these are frozen. A `Report` says afterwards how well the drawing came out.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image

from picmaze.errors import Problem
from picmaze.model.arrays import Bytes, Floats, Mask, Shape
from picmaze.model.curves import Points
from picmaze.options.checks import StrPath

#: Ink that is shown as a picture has a white margin of 1/20 of its size.
MARGIN_DIVISOR = 20


@dataclass(frozen=True, eq=False)
class Edges:
    """Points along the borders in a picture, which a good maze of it should show.

    Each array has one value for each point.
    """

    #: x + yj, from 0 to 1 across the ink.
    spots: Points
    #: The direction across the border, as a complex number. It is squared, which makes it the same
    #: from either side.
    normals: Points
    #: The length of border that the point stands for, as a share of the ink's longer side. A faint
    #: border counts for less.
    lengths: Floats

    @classmethod
    def none(cls) -> "Edges":
        return cls(np.empty(0, complex), np.empty(0, complex), np.empty(0))


@dataclass(frozen=True, eq=False)
class Photo:
    """The tones of a picture that is to be shaded, and not traced."""

    #: (rows, columns): how unlike the paper each pixel is, from 0 to 1.
    depth: Floats
    #: (3, rows, columns): each pixel's red, green and blue, less its lightness.
    hues: Floats
    #: From 0 for the background to 1 for the subject, at any scale. A cut-out has no background.
    focus: Floats | None
    #: Whether it is for dark paper, where the ink stands for the light parts.
    on_dark: bool

    @property
    def is_cut_out(self) -> bool:
        return self.focus is None


@dataclass(frozen=True, eq=False)
class Dots:
    """The marks of a picture that are printed ready-made: x + yj, from 0 to 1 across its ink."""

    eyes: Points = field(default_factory=lambda: np.empty(0, complex))
    #: Any others, such as a nose, a button or the hub of a wheel.
    spots: Points = field(default_factory=lambda: np.empty(0, complex))


@dataclass(frozen=True, eq=False)
class Ink:
    """One reading of a picture: the pixels that the maze is to draw, cropped to their bounds."""

    mask: Mask
    edges: Edges
    #: The ink that only marks where two colours meet, and may go where it would crowd another line.
    borders: Mask | None = None
    #: (rows, columns, 3): its RGB colours, at any scale, if the maze is to use them.
    colors: Bytes | None = None
    #: Its tones, if it is to be shaded. Then the mask is just its extent, and it has no edges.
    photo: Photo | None = None
    dots: Dots = field(default_factory=Dots)
    #: Its score of likeness is multiplied by this. It is below 1 for a simplified reading, such as
    #: a silhouette, which shows less of the picture however well it is drawn.
    worth: float = 1


@dataclass(frozen=True, eq=False)
class Setting:
    """Words that have been set on square cells, like the letters of a pixel font."""

    cells: Mask
    #: The cells of the baseline between the letters, where joining them does least harm.
    joins: Mask
    #: How legible they are, as the width in cells of a Latin n that is equally so.
    size: float


class Lettering(Protocol):
    """Words, which are set only once their grid is known."""

    text: str
    #: The font file that the user chose for them, if any.
    font: StrPath | None

    def at(self, size: float) -> Setting:
        """Set them at this size, as `Setting.size` measures it."""

    def within(self, columns: int, rows: int) -> Setting | None:
        """Set them as large as they fit in so many cells; or return None if they cannot."""


class Face(NamedTuple):
    """A disc round a face. It is in shares of the ink's longer side, from the ink's top left."""

    middle: complex
    radius: float


@dataclass(frozen=True, eq=False)
class Drawing:
    """A picture, words, or words beneath a picture."""

    #: The picture as the user gave it, for a preview.
    picture: Image.Image | None = None
    #: The ways to ink the picture, the plainest first.
    readings: tuple[Ink, ...] = ()
    words: Lettering | None = None
    #: The silhouette of the maze that it is to be in, if that is not a rectangle.
    form: Mask | None = None
    #: Anything that fell short as the picture was read.
    warning: Problem | None = None
    #: The picture's faces, if they are known, as a ready picture's are.
    faces: tuple[Face, ...] | None = None
    #: The picture as one filled shape, if the maze may draw just the outline of that.
    silhouette: Ink | None = None

    @property
    def is_photo(self) -> bool:
        return any(ink.photo for ink in self.readings)

    @property
    def is_cut_out(self) -> bool:
        """Whether it is the subject of a photo, with no background."""
        return any(ink.photo and ink.photo.is_cut_out for ink in self.readings)


@dataclass(frozen=True, eq=False)
class Outline:
    """Some square cells, and the smooth shape that they stand for."""

    cells: Mask
    #: That shape, with the same whole number of pixels along each side of each cell.
    fine: Mask

    @classmethod
    def rectangle(cls, shape: Shape) -> "Outline":
        return cls(np.ones(shape, bool), np.ones(shape, bool))


@dataclass(frozen=True, eq=False)
class Report:
    """How well a picture came out as a maze."""

    picture: Image.Image
    #: What was taken from the picture to be drawn.
    ink: Mask
    #: How like the picture the solution is, from 0 to 1. One in the walls has no score.
    kept: float | None
    #: Whether it is hard to make out.
    poor: bool = False
    #: If so: a larger size of grid that was tried, and found to help.
    size_needed: int | None = None
    #: Or whether stepping stones would help.
    stones_needed: bool = False


def on_paper(ink: Mask) -> Image.Image:
    """Return a picture of the ink, in black on white."""
    margin = max(ink.shape) // MARGIN_DIVISOR + 1
    return Image.fromarray(~np.pad(ink, margin)).convert("RGB")

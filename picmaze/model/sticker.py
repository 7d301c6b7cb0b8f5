r"""A *sticker*: the user's own picture, as a character.

It is a JPEG, and the smooth outline along which that is cut out. Round its subject the JPEG is
plain white, which gives the sticker its rim. So nothing is transparent, as print shops ask, and no
hidden pixel shows what else was in the photo.

    +---.-----.---+
    |  /  o o  \  |     +--+  the JPEG, which just covers the outline
    | (   \_/   ) |     (  )  the outline
    +--'-------'--+
"""

import io
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from picmaze.errors import Problem
from picmaze.model.curves import Points

#: An outline is saved in whole numbers, of which a character's height has this many.
STEPS = 10_000
#: A character is at most this many times as wide as it is high.
WIDEST = 3
#: Of Pillow's 0 to 100. At this, a crayon's grain survives, and no blocks show in print.
JPEG_QUALITY = 88
#: The most pixels, and corners, that a saved maze can make us work on for one sticker.
MOST_PIXELS = 6_000_000
MOST_CORNERS = 4000
#: The least width or height of an outline.
NARROWEST = 0.02
#: All that Pillow finds in a JPEG that has nothing but pixels.
PLAIN_JPEG_INFO = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}


@dataclass(frozen=True, eq=False)
class Sticker:
    jpeg: bytes
    #: A closed polygon, clockwise. Like any character's, it lies in a box that is 1 tall and has
    #: its top left corner at 0.
    outline: Points
    #: Why a photo has kept its background, if that is worth a warning. It is not saved.
    warning: Problem | None = None
    #: Whether it was drawn on paper or on a board, unlike a photo. This is not saved either.
    is_a_drawing: bool = False

    @classmethod
    def of(cls, picture: Image.Image, outline: Points) -> "Sticker":
        """Make one from an outline of any size, and the picture that just covers that.

        The outline is rounded as it will be saved, so that a saved maze looks the same.
        """
        width = np.ptp(outline.real)
        height = np.ptp(outline.imag)
        box_height = max(height, width / WIDEST)  # a very wide one gets room above and below
        top = outline.imag.min() - (box_height - height) / 2
        in_box = (outline - complex(outline.real.min(), top)) / box_height
        return cls(jpeg_of(picture), _outline_from(_whole_numbers(in_box)))

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg), formats=["JPEG"])

    def saved(self) -> dict[str, Any]:
        return {"outline": _whole_numbers(self.outline), "jpeg": b64encode(self.jpeg).decode()}

    @classmethod
    def opened(cls, fields: dict[str, Any]) -> "Sticker":
        """Check and read what `saved` returned. Raises `ValueError` if it is damaged."""
        outline = _outline_from(fields["outline"])
        _check_outline(outline)
        jpeg = b64decode(fields["jpeg"], validate=True)
        _check_jpeg(jpeg)
        return cls(jpeg, outline)


def jpeg_of(picture: Image.Image) -> bytes:
    """Encode the pixels alone. They pass through an array, which leaves all metadata behind."""
    file = io.BytesIO()
    bare = Image.fromarray(np.asarray(picture))
    bare.save(file, "JPEG", quality=JPEG_QUALITY, subsampling="4:4:4", optimize=True)
    return file.getvalue()


def _whole_numbers(outline: Points) -> list[int]:
    """Return x, y, x, y and so on, in `STEPS`."""
    return list((STEPS * outline.view(float)).round().astype(int).tolist())


def _outline_from(numbers: list[int]) -> Points:
    outline: Points = (np.array(numbers, float) / STEPS).view(complex)
    return outline


def _check_outline(outline: Points) -> None:
    is_polygon = outline.ndim == 1 and 3 <= len(outline) <= MOST_CORNERS
    fits_across = (outline.real >= 0) & (outline.real <= WIDEST)
    fits_down = (outline.imag >= 0) & (outline.imag <= 1)
    if not is_polygon or not (fits_across & fits_down).all():
        raise ValueError("a sticker's outline is out of shape")
    if min(np.ptp(outline.real), np.ptp(outline.imag)) < NARROWEST:
        raise ValueError("a sticker's outline is empty")


def _check_jpeg(jpeg: bytes) -> None:
    """The bytes go into PDFs and SVGs as they are, so they must be such as `jpeg_of` writes."""
    from PIL.JpegImagePlugin import JpegImageFile  # which reads only the header, of any size

    try:
        picture = JpegImageFile(io.BytesIO(jpeg))
        if picture.width * picture.height > MOST_PIXELS:
            raise ValueError("a sticker has too many pixels")
        if picture.mode != "RGB" or not picture.info.keys() <= PLAIN_JPEG_INFO:
            raise ValueError("a sticker is not a plain JPEG")
        picture.load()
    except (OSError, SyntaxError) as error:  # Pillow raises the second for another format
        raise ValueError("a sticker's picture cannot be read") from error

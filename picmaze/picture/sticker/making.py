"""From a picture to a sticker.

The subject is found in a small copy of the picture, which is quick. Then just its part of the
picture is taken again, as sharply as the print needs, put on white, and cut out.
"""

from dataclasses import replace

from PIL import Image

from picmaze.errors import Kind, PicmazeError
from picmaze.model.sticker import Sticker
from picmaze.options.maze import Reading
from picmaze.picture.decode.files import decode
from picmaze.picture.sticker.close_up import CloseUp
from picmaze.picture.sticker.die_cut import die_cut
from picmaze.picture.sticker.subjects import StickerSubject, sticker_subject
from picmaze.system.sources import SourcePicture

#: A picture is first decoded for a subject whose size is this share of the picture's longer side.
USUAL_SUBJECT = 0.45
#: If its subject would be enlarged by more than this, it is decoded again with more of its pixels.
MOST_ENLARGEMENT = 1.1


def sticker_of(given: SourcePicture, name: str, reading: Reading, size: int) -> Sticker:
    """Return a sticker of about as many pixels as a square of this size. `name` is for messages.

    Of the options in `reading`, it heeds the crop, and whether to cut a photo's subject out.
    """
    picture = decode(given, name, reading.crop, least_side=size / USUAL_SUBJECT)
    subject, close_up = _framed(picture, name, reading, size)
    enlargement = close_up.enlargement_of(subject.view)
    if enlargement > MOST_ENLARGEMENT:
        finer = decode(given, name, reading.crop, least_side=enlargement * max(picture.size))
        # The file may have had no more pixels to give.
        if finer.width > picture.width:
            subject, close_up = _framed(finer, name, reading, size)
    pixels = subject.on_white(close_up.pixels_of(subject.view), close_up)
    sticker = die_cut(pixels, subject.mask[close_up.part])
    return replace(sticker, warning=subject.warning, is_a_drawing=subject.is_a_drawing)


def _framed(
    picture: Image.Image, name: str, reading: Reading, size: int
) -> tuple[StickerSubject, CloseUp]:
    """Return the picture's subject, and the part of the picture that this fills."""
    subject = sticker_subject(picture, name, reading)
    if not subject.mask.any():
        raise PicmazeError(f"{name} looks blank", "give a bolder picture", Kind.BLANK)
    return subject, CloseUp.of(subject.mask, size)

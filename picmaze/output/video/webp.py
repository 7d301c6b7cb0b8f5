"""Animated lossless WebP, streamed: Pillow encodes each changed rectangle as a still.

The file is a RIFF: a header, and then chunks, each of which has a name and a length.

    VP8X    the size, and what the file uses
    ANIM    how many times it plays
    ANMF    a frame's place and duration, and the chunks of a still; once for each change
"""

import io
import struct
from typing import IO

import numpy as np
from PIL import Image

from picmaze.model.arrays import Bytes
from picmaze.output.raster.palette import NO_COLOR
from picmaze.output.video.frames import Change, Reel
from picmaze.system.signature import SIGNATURE

#: Its zeros are for the length of all that follows them, which is known only at the end.
RIFF_HEADER = b"RIFF\0\0\0\0WEBP"
LENGTH_AT = 4
LENGTH_COUNTS_FROM = 8
ANIMATED_WITH_ALPHA = 0x12
#: A frame's flags: it is blended over the one before, and then stays.
BLEND_AND_KEEP = b"\0"
#: When it is lossless, these set only how hard the encoder tries. More is slower, and gains little.
LOW_EFFORT = {"quality": 10, "method": 1}


def write_webp(reel: Reel, file: IO[bytes]) -> None:
    width, height = reel.size
    flags = bytes([ANIMATED_WITH_ALPHA, 0, 0, 0])
    file.write(RIFF_HEADER)
    file.write(_chunk(b"VP8X", flags + _three_bytes_each(width - 1, height - 1)))
    file.write(_chunk(b"ANIM", struct.pack("<4xH", reel.film.loops)))  # with no background colour
    for change in reel.changes(align=2):  # a frame's place is stored in twos
        file.write(_chunk(b"ANMF", _frame(change, reel.painter.palette.colors)))
    file.write(_chunk(b"note", SIGNATURE.encode()))  # readers skip a chunk that they do not know
    length = file.tell() - LENGTH_COUNTS_FROM
    file.seek(LENGTH_AT)
    file.write(struct.pack("<I", length))


def _frame(change: Change, colors: Bytes) -> bytes:
    """Return the content of an ANMF chunk. The format stores each size less 1."""
    rows, columns = change.pixels.shape
    # Rounding the times, not the gaps, keeps the whole length true.
    milliseconds = round(1000 * change.end) - round(1000 * change.start)
    place = _three_bytes_each(change.left // 2, change.top // 2, columns - 1, rows - 1)
    still = io.BytesIO()
    _rgba_image(change, colors).save(still, "WEBP", lossless=True, **LOW_EFFORT)
    its_chunks = still.getvalue()[len(RIFF_HEADER) :]
    return place + _three_bytes_each(milliseconds) + BLEND_AND_KEEP + its_chunks


def _rgba_image(change: Change, colors: Bytes) -> Image.Image:
    """Return the change's pixels, transparent where they are as before.

    For speed, a pixel's four bytes are looked up as one number.
    """
    with_alpha = np.pad(colors, ((0, 0), (0, 1)), constant_values=255)
    with_alpha[NO_COLOR] = 0
    pixels = with_alpha.view(np.uint32).ravel().take(change.changed_pixels())
    return Image.fromarray(pixels.view(np.uint8).reshape(*pixels.shape, 4))


def _chunk(name: bytes, data: bytes) -> bytes:
    to_an_even_length = bytes(len(data) % 2)
    return name + struct.pack("<I", len(data)) + data + to_an_even_length


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)

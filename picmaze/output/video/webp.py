"""Animated lossless WebP, streamed: Pillow encodes each changed rectangle as a still."""

import io
import struct
from typing import IO

import numpy as np
from PIL import Image

from picmaze.output.video.frames import Reel
from picmaze.system.sources import SIGNATURE

ANIMATED_WITH_ALPHA = 0x12
RIFF_HEADER = 12


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)


def _three_bytes(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def write_webp(reel: Reel, file: IO[bytes]) -> None:
    width, height = reel.size
    file.write(b"RIFF\0\0\0\0WEBP")
    file.write(
        _chunk(b"VP8X", bytes([ANIMATED_WITH_ALPHA, 0, 0, 0]) + _three_bytes(width - 1, height - 1))
    )
    file.write(_chunk(b"ANIM", struct.pack("<4xH", reel.film.loops)))  # with no background colour
    for change in reel.changes(align=2):
        opaque = np.pad(reel.painter.palette.colors, ((0, 0), (0, 1)), constant_values=255)
        rgba = opaque.view(np.uint32).ravel().take(change.pixels) * change.changed
        rows, columns = rgba.shape
        still = io.BytesIO()
        image = Image.fromarray(rgba.view(np.uint8).reshape(rows, columns, 4))
        image.save(still, "WEBP", lossless=True, quality=10, method=1)
        milliseconds = round(1000 * change.end) - round(1000 * change.start)
        place = _three_bytes(change.left // 2, change.top // 2, columns - 1, rows - 1, milliseconds)
        file.write(_chunk(b"ANMF", place + b"\0" + still.getvalue()[RIFF_HEADER:]))
    file.write(_chunk(b"note", SIGNATURE.encode()))  # readers skip a chunk that they do not know
    size = file.tell()
    file.seek(4)
    file.write(struct.pack("<I", size - 8))

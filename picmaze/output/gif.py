"""GIF, streamed: each frame holds only the pixels that changed."""

import struct
from typing import IO

import numpy as np
from PIL import Image

from picmaze.output.frames import Reel

UNCHANGED = 255  # the index that the palette leaves free
FULL_GLOBAL_PALETTE = 0xF7
KEEP_WHAT_IS_UNDER, HAS_TRANSPARENCY = 0b100, 0b1
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
BITS = 8


def write_gif(reel: Reel, file: IO[bytes]) -> None:
    file.write(b"GIF89a" + struct.pack("<HHBxx", *reel.size, FULL_GLOBAL_PALETTE))
    palette_at, colors = file.tell(), reel.painter.palette.colors
    file.write(colors.tobytes() + LOOP_FOREVER)
    for change in reel.changes():
        # Rounding the times, not the gaps, keeps the whole length true.
        hundredths = max(2, round(100 * change.end) - round(100 * change.start))
        flags = KEEP_WHAT_IS_UNDER | (HAS_TRANSPARENCY if change.start else 0)
        file.write(b"!\xf9\x04" + struct.pack("<BHBx", flags, hundredths, UNCHANGED))
        # 0 - 1 wraps round to UNCHANGED, which is quicker than choosing with np.where.
        image = Image.fromarray(change.pixels | (change.changed.view(np.uint8) - np.uint8(1)))
        file.write(b"," + struct.pack("<4HxB", change.left, change.top, *image.size, BITS))
        file.write(image.tobytes("gif", "L", BITS) + b"\0")
    file.write(b";")
    file.seek(palette_at)  # only now is the palette complete
    file.write(colors.tobytes())

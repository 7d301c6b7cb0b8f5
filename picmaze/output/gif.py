"""GIF, streamed: each frame holds only the pixels that changed."""

import struct
from typing import IO

import numpy as np
from PIL import GifImagePlugin, Image

from picmaze.output.frames import Reel
from picmaze.output.palette import MOST

UNCHANGED = MOST
KEEP_WHAT_IS_UNDER = 1
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


def write_gif(reel: Reel, file: IO[bytes]) -> None:
    file.write(b"GIF89a" + struct.pack("<HHBBB", *reel.size, 0xF7, 0, 0))
    palette_at, colors = file.tell(), reel.painter.palette.colors
    file.write(colors.tobytes() + LOOP_FOREVER)
    for change in reel.changes():
        # Rounding the times, not the gaps, keeps the whole length true.
        hundredths = max(2, round(100 * change.end) - round(100 * change.start))
        pixels = change.pixels | (change.changed.view(np.uint8) - np.uint8(1))
        extra = {"transparency": UNCHANGED} if change.start else {}
        file.writelines(
            GifImagePlugin.getdata(
                Image.fromarray(pixels),
                (change.left, change.top),
                duration=10 * hundredths,
                disposal=KEEP_WHAT_IS_UNDER,
                **extra,
            )
        )
    file.write(b";")
    file.seek(palette_at)  # only now is the palette complete
    file.write(colors.tobytes())

"""GIF, streamed: each frame holds only the pixels that changed."""

import struct
from typing import IO

import numpy as np
from PIL import GifImagePlugin, Image

from picmaze.output.video.frames import Reel
from picmaze.system.sources import SIGNATURE

UNCHANGED = 255  # the index that the palette leaves free
FULL_GLOBAL_PALETTE = 0xF7
KEEP_WHAT_IS_UNDER = 1
COMMENT = b"!\xfe%c%b\0" % (len(SIGNATURE), SIGNATURE.encode())


def _repeats(loops: int) -> bytes:
    """Netscape's extension counts the plays after the first, but its 0 is for ever."""
    return b"!\xff\x0bNETSCAPE2.0\x03\x01%b\0" % struct.pack("<H", max(0, loops - 1)) * (loops != 1)


def write_gif(reel: Reel, file: IO[bytes]) -> None:
    file.write(b"GIF89a" + struct.pack("<HHBxx", *reel.size, FULL_GLOBAL_PALETTE))
    palette_at, colors = file.tell(), reel.painter.palette.colors
    file.write(colors.tobytes() + _repeats(reel.film.loops) + COMMENT)
    for change in reel.changes():
        # Rounding the times, not the gaps, keeps the whole length true.
        hundredths = max(2, round(100 * change.end) - round(100 * change.start))
        # 0 - 1 wraps round to UNCHANGED, which is quicker than choosing with np.where.
        image = Image.fromarray(change.pixels | (change.changed.view(np.uint8) - np.uint8(1)))
        frame = {"duration": 10 * hundredths, "disposal": KEEP_WHAT_IS_UNDER}
        frame |= {"transparency": UNCHANGED} if change.start else {}
        file.writelines(GifImagePlugin.getdata(image, (change.left, change.top), **frame))
    file.write(b";")
    file.seek(palette_at)  # only now is the palette complete
    file.write(colors.tobytes())

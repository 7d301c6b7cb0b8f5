"""GIF, streamed: each frame holds only the pixels that changed, and is transparent elsewhere.

Pillow's own writer would hold every frame in memory, so it only compresses them here.
"""

import struct
from typing import IO

from PIL import GifImagePlugin, Image

from picmaze.output.raster.palette import NO_COLOR
from picmaze.output.video.frames import Reel
from picmaze.system.signature import SIGNATURE

#: The header's flags: one palette for all the frames, of 256 colours.
FULL_GLOBAL_PALETTE = 0xF7
#: A frame's disposal method: it stays, for the next to be painted over.
KEEP_WHAT_IS_UNDER = 1
#: In hundredths of a second. Browsers stretch a shorter delay to a tenth.
SHORTEST_DELAY = 2
COMMENT = b"!\xfe%c%b\0" % (len(SIGNATURE), SIGNATURE.encode())
TRAILER = b";"


def write_gif(reel: Reel, file: IO[bytes]) -> None:
    palette = reel.painter.palette
    file.write(b"GIF89a" + struct.pack("<HHBxx", *reel.size, FULL_GLOBAL_PALETTE))
    # The palette grows as frames are painted, so this one only keeps its place in the file.
    palette_at = file.tell()
    file.write(palette.colors.tobytes() + _repeats(reel.film.loops) + COMMENT)
    for change in reel.changes():
        # Rounding the times, not the gaps, keeps the whole length true.
        hundredths = max(SHORTEST_DELAY, round(100 * change.end) - round(100 * change.start))
        settings = {"duration": 10 * hundredths, "disposal": KEEP_WHAT_IS_UNDER}
        if change.start > 0:
            settings["transparency"] = NO_COLOR
        image = Image.fromarray(change.changed_pixels())
        file.writelines(GifImagePlugin.getdata(image, (change.left, change.top), **settings))
    file.write(TRAILER)
    file.seek(palette_at)  # only now is the palette complete
    file.write(palette.colors.tobytes())


def _repeats(loops: int) -> bytes:
    """Return the extension that makes it play so many times, where 0 is for ever.

    It counts the plays after the first, but its own 0 is for ever too. So to play just once, a file
    must have no such extension.
    """
    if loops == 1:
        return b""
    return b"!\xff\x0bNETSCAPE2.0\x03\x01%b\0" % struct.pack("<H", max(0, loops - 1))

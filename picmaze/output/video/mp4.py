"""MP4 in the form that phones play most widely: H.264 Main, 4:2:0, with its index first."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from importlib.util import find_spec
from itertools import count
from math import ceil
from typing import IO

import numpy as np
from PIL import Image

from picmaze.errors import missing_extra
from picmaze.model.arrays import Bytes
from picmaze.options.look import Pixels
from picmaze.output.video.frames import Change, Reel

# A fixed quantiser needs no look at the frames ahead, which saves time and memory.
ENCODER = {
    "profile": "main",
    "preset": "ultrafast",
    "qp": "20",
    "x264-params": "cabac=1:sync-lookahead=0:threads=3:sliced-threads=0"
    ":colormatrix=smpte170m:colorprim=bt709:transfer=bt709",
}
PAINTED_AHEAD = 4  # frames
#: From red, green and blue, by BT.601.
TO_YUV = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]])
YUV_OF_BLACK = np.array([[16], [128], [128]])
#: Bytes kept free at the front of the file, so that its index can go there in one pass.
INDEX_HEADER, INDEX_PER_FRAME = 4096, 40
#: The limits of H.264's level 4. A block is this many pixels square.
BLOCK, MOST_BLOCKS, MOST_BLOCKS_A_SECOND, LONGEST_SIDE = 16, 8192, 245_760, 4096


def require_video() -> None:
    if not find_spec("av"):
        raise missing_extra("MP4", "video")


def within_level_4(screen: Pixels, rate: float) -> Pixels:
    """The largest size of this shape, at this frame rate, that phones commonly play."""
    most = min(MOST_BLOCKS, MOST_BLOCKS_A_SECOND / rate)
    for longer in range(min(max(screen), LONGEST_SIDE), BLOCK, -1):
        width, height = (round(side * longer / max(screen)) for side in screen)
        if ceil(width / BLOCK) * ceil(height / BLOCK) <= most:
            return width, height
    return screen


def write_mp4(reel: Reel, file: IO[bytes]) -> None:
    import av

    try:
        _encode(reel, file)
    except av.error.PyAVCallbackError as error:  # closing after a failed write hides the cause
        raise error.__context__ or error from None


def _encode(reel: Reel, file: IO[bytes]) -> None:
    import av

    index_bytes = INDEX_HEADER + INDEX_PER_FRAME * reel.film.frames
    with av.open(file, "w", "mp4", options={"moov_size": str(index_bytes)}) as video:
        rate = Fraction(reel.film.rate).limit_denominator(1000)
        width, height = (side + side % 2 for side in reel.size)  # 4:2:0 has no odd sides
        stream = video.add_stream(
            "libx264", rate, options=ENCODER, width=width, height=height, pix_fmt="yuv420p"
        )
        canvas, numbers = _Canvas(reel, width, height), count()

        def encode(change: Change) -> None:
            planes = canvas.after(change)
            for _ in range(round((change.end - change.start) * reel.film.rate)):
                frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
                frame.pts, frame.time_base = next(numbers), 1 / rate
                video.mux(stream.encode(frame))

        # The encoder lets go of the interpreter's lock, so the next frames are painted meanwhile.
        with ThreadPoolExecutor(1) as encoder:
            under_way: deque[Future[None]] = deque()
            for change in reel.changes(align=2):
                under_way.append(encoder.submit(encode, change))
                if len(under_way) > PAINTED_AHEAD:
                    under_way.popleft().result()
            for each in under_way:
                each.result()
        video.mux(stream.encode())


class _Canvas:
    """A frame in YUV. Converting just what changed takes a fraction of the time."""

    def __init__(self, reel: Reel, width: int, height: int) -> None:
        self._reel, self._shown = reel, np.zeros((height, width), np.uint8)
        self._whole = whole = np.empty((height * 3 // 2, width), np.uint8)
        self._planes = whole[:height], *whole[height:].reshape(2, height // 2, width // 2)

    def after(self, change: Change) -> Bytes:
        (rows, columns), top, left = change.pixels.shape, change.top, change.left
        shown, (width, height) = self._shown, self._reel.size
        shown[top : top + rows, left : left + columns] = change.pixels
        shown[height:], shown[:, width:] = shown[-2], shown[:, -2:-1]
        box = shown[top : top + rows + rows % 2, left : left + columns + columns % 2]
        indices = Image.fromarray(np.ascontiguousarray(box))
        tables = TO_YUV @ self._reel.painter.palette.colors.T / 255 + YUV_OF_BLACK
        for plane, table, scale in zip(self._planes, tables.tolist(), (1, 2, 2), strict=True):
            new = np.asarray(indices.point(table).reduce(scale))
            plane[top // scale :, left // scale :][: len(new), : new.shape[1]] = new
        return self._whole

"""MP4 in the form that phones play most widely: H.264 Main, 4:2:0, with its index first."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from importlib.util import find_spec
from itertools import count
from math import ceil
from typing import IO

from picmaze.errors import missing_extra
from picmaze.options.look import Pixels
from picmaze.output.video.frames import Change, Reel
from picmaze.output.video.yuv import YuvFrame

X264_SETTINGS = [
    "cabac=1",  # the preset turns it off, and the profile would then be Baseline
    "sync-lookahead=0",
    "threads=3",  # a fixed number, so that the bytes do not depend on the computer
    "sliced-threads=0",
    "colormatrix=smpte170m",  # BT.601, by which the frames were converted
    "colorprim=bt709",  # this and the next are as in sRGB
    "transfer=bt709",
]
ENCODER = {
    "profile": "main",
    "preset": "ultrafast",
    # A fixed quantiser needs no look at the frames ahead, which saves time and memory.
    "qp": "20",
    "x264-params": ":".join(X264_SETTINGS),
}
#: The most changes that wait for the encoder.
PAINTED_AHEAD = 4
#: Bytes that are kept free at the front of the file, so that its index can go there in one pass.
INDEX_HEADER = 4096
INDEX_PER_FRAME = 40

#: H.264 works in macroblocks, which are this many pixels square.
BLOCK = 16
#: The limits of its level 4: in a frame, in a second, and in pixels along a side.
MOST_BLOCKS = 8192
MOST_BLOCKS_A_SECOND = 245_760
LONGEST_SIDE = 4096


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
        yuv = YuvFrame(reel)
        stream = video.add_stream(
            "libx264", rate, options=ENCODER, width=yuv.width, height=yuv.height, pix_fmt="yuv420p"
        )
        frame_numbers = count()

        def encode(change: Change) -> None:
            """Encode the picture after this change, once for each frame that it lasts."""
            planes = yuv.after(change)
            for _ in range(round((change.end - change.start) * reel.film.rate)):
                frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
                frame.pts = next(frame_numbers)
                frame.time_base = 1 / rate
                video.mux(stream.encode(frame))

        # The encoder lets go of the interpreter's lock, so the next frames are painted meanwhile.
        with ThreadPoolExecutor(1) as encoder:
            under_way: deque[Future[None]] = deque()
            # A colour is shared by 2 by 2 pixels, so a change must begin on an even row and column.
            for change in reel.changes(align=2):
                under_way.append(encoder.submit(encode, change))
                if len(under_way) > PAINTED_AHEAD:
                    under_way.popleft().result()
            for each in under_way:
                each.result()
        video.mux(stream.encode())  # with no frame, it gives up those that it still holds

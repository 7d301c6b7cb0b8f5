"""MP4 in the form that phones play most widely: H.264 Main, 4:2:0, with its index first."""

from fractions import Fraction
from importlib.util import find_spec
from typing import IO

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.output.frames import Reel

# Few frames are held back for the encoder to look at, which keeps memory small.
ENCODER = {
    "profile": "main",
    "preset": "superfast",
    "crf": "20",
    "x264-params": "bframes=0:sync-lookahead=0:threads=2:sliced-threads=1"
    ":colormatrix=smpte170m:colorprim=bt709:transfer=bt709",
}
#: Bytes kept free at the front of the file, so that its index can go there in one pass.
INDEX_HEADER, INDEX_PER_FRAME = 4096, 40


def require_video() -> None:
    if not find_spec("av"):
        raise PicmazeError("MP4 needs the video extra", "run: python -m pip install av")


def write_mp4(reel: Reel, file: IO[bytes]) -> None:
    import av

    index_bytes = INDEX_HEADER + INDEX_PER_FRAME * reel.film.frames
    with av.open(file, "w", "mp4", options={"moov_size": str(index_bytes)}) as video:
        rate = Fraction(reel.film.rate).limit_denominator(1000)
        odd = [(0, side % 2) for side in reel.size[::-1]]  # 4:2:0 has no odd sides
        width, height = (side + side % 2 for side in reel.size)
        stream = video.add_stream(
            "libx264", rate, options=ENCODER, width=width, height=height, pix_fmt="yuv420p"
        )
        shown, frame = None, None
        for number, picture in enumerate(reel.pictures()):
            if picture is not shown or frame is None:
                argb = np.pad(reel.painter.palette.colors, ((0, 0), (1, 0)), constant_values=255)
                indexed = av.VideoFrame.from_ndarray((np.pad(picture, odd, "edge"), argb), "pal8")  # type: ignore[arg-type]
                shown, frame = picture, indexed.reformat(format="yuv420p")
            frame.pts, frame.time_base = number, 1 / rate
            video.mux(stream.encode(frame))
        video.mux(stream.encode())

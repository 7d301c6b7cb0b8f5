"""A film as numbered PNG files."""

import io
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from picmaze.errors import PicmazeError
from picmaze.output.files import FileSet
from picmaze.output.names import FRAME_NUMBER, DerivedName
from picmaze.output.raster.png import save_png
from picmaze.output.video.frames import Reel

#: Compressing takes most of the time, and lets other threads run.
THREADS = 4


def write_sequence(reel: Reel, files: FileSet, pattern: Path) -> None:
    """Write a PNG for each frame. `pattern` is a name such as frames/%04d.png."""
    leftover = _numbered(pattern, reel.film.frames + 1)
    if leftover.exists():
        raise PicmazeError(
            f"{leftover} is from a longer sequence, and would play after this one",
            "remove the old frames or choose another folder",
        )
    files.make_folder(pattern.parent)
    for number, png in enumerate(_compressed(reel), 1):
        # A `DerivedName` may replace only a file that picmaze wrote.
        files.write(DerivedName(_numbered(pattern, number)), png)


def _numbered(pattern: Path, number: int) -> Path:
    return pattern.with_name(FRAME_NUMBER.sub(lambda match: match[0] % number, pattern.name))


def _compressed(reel: Reel) -> Iterator[bytes]:
    """Each frame's file, in order. Only a few frames are under way at once."""
    waiting: deque[Future[bytes]] = deque()
    before = None
    with ThreadPoolExecutor(THREADS) as pool:
        for picture in reel.pictures():
            if picture is before:  # a frame that is held is compressed just once
                waiting.append(waiting[-1])
            else:
                waiting.append(pool.submit(_png, reel.painter.image(picture)))
            before = picture
            if len(waiting) > THREADS:
                yield waiting.popleft().result()
        yield from (frame.result() for frame in waiting)


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    save_png(image, file)
    return file.getvalue()

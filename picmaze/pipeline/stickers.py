"""Read the user's picture as a sticker that is sharp on the request's paper.

Every page of a book may ask for the same file, and each does so more than once while it is
planned. So a file's sticker is remembered, for as long as the file stays as it is.
"""

from collections.abc import Hashable
from functools import lru_cache
from math import prod, sqrt
from pathlib import Path

from picmaze.errors import PicmazeError, unreadable
from picmaze.model.sticker import Sticker
from picmaze.options.maze import Reading
from picmaze.options.paper import INCH
from picmaze.pipeline.request import Request
from picmaze.system.contents import read_bytes
from picmaze.system.memory import recalled
from picmaze.system.sources import Source

#: Pixels to the inch, as print shops ask.
DPI = 300
#: A hero's size as a share of its paper's, at most. A size is the side of a square of that area.
LARGEST_HERO = 0.28
#: Pixels. A sticker has at least the size that suits A4, as a saved maze may be printed larger,
LEAST_SIZE = 820
#: and at most the size that suits A1.
MOST_SIZE = 2000
#: The most files whose stickers are remembered. Each takes about 100 kB.
MOST_REMEMBERED = 256


def hero_of(request: Request) -> Sticker:
    """Return the sticker of the maze's own picture."""
    source = request.source
    reading = Reading(crop=request.options.crop, cut_out=request.options.cut_out)
    try:
        if isinstance(source.picture, Path):
            return _of_file(source.picture, _state_of(source.picture), reading, _size_for(request))
        return recalled(_of_source, source, reading, _size_for(request))
    except PicmazeError as error:  # all of these name the picture
        raise PicmazeError.of(error.problem, source=source.name) from error


def character_in(path: Path, request: Request) -> Sticker:
    """Return the sticker of a file that was given for the start or the goal."""
    # A demand to cut out is about the maze's own picture, but a refusal is about every photo.
    reading = Reading(cut_out=False) if request.options.cut_out is False else Reading()
    return _of_file(path, _state_of(path), reading, _size_for(request))


def words_of(request: Request) -> Sticker:
    """Return the sticker of the maze's text."""
    from picmaze.pipeline.word_stickers import sticker_of_words  # scipy is slow to import

    options, text = request.options, request.source.text or ""
    text = text.upper() if options.capitals else text
    return sticker_of_words(text, options.font, _size_for(request))


def _size_for(request: Request) -> int:
    """Return the size in pixels at which the largest hero on this paper would be sharp."""
    paper = request.paper
    paper_size = sqrt(prod(paper.sides())) / INCH
    return min(max(LEAST_SIZE, round(DPI * LARGEST_HERO * paper_size)), MOST_SIZE)


def _state_of(path: Path) -> Hashable:
    """Return something that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError as error:
        raise unreadable(path, error) from error
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


@lru_cache(maxsize=MOST_REMEMBERED)
def _of_file(path: Path, _state: Hashable, reading: Reading, size: int) -> Sticker:
    """Return a file's sticker. `_state` is only a part of the cache's key."""
    picture = path if path.is_file() else read_bytes(path)  # a pipe cannot be read twice
    return _of_source(Source(str(path), path.stem, picture), reading, size)


def _of_source(source: Source, reading: Reading, size: int) -> Sticker:
    from picmaze.picture.sticker.making import sticker_of  # scipy is slow to import

    assert source.picture is not None
    return sticker_of(source.picture, source.name, reading, size)

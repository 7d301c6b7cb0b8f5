"""Paint a film a frame at a time, for the writers of moving pictures.

From one frame to the next, little of a maze changes. So a writer can ask for just the changes, and
need store or convert no more.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from picmaze.model.arrays import Bytes, Mask
from picmaze.output.raster.painter import Painter
from picmaze.scene.shapes import Film
from picmaze.system.workers import Progress


@dataclass(eq=False)
class Change:
    """The rectangle in which a frame differs from the one before. The first is the whole frame."""

    left: int
    top: int
    #: The palette's index for each pixel of the rectangle.
    pixels: Bytes
    #: Which of those differ.
    changed: Mask
    #: When it appears, in seconds.
    start: float
    #: When the next change does.
    end: float = 0

    def changed_pixels(self) -> Bytes:
        """Return its pixels, with the index `NO_COLOR` for those that are as before.

        That index is 255, which has all its bits set. As bytes, True less 1 is 0, and False less 1
        wraps round to 255. This is quicker than choosing with `np.where`.
        """
        no_color_where_unchanged = self.changed.view(np.uint8) - np.uint8(1)
        return np.asarray(self.pixels | no_color_where_unchanged)


class Reel:
    """A film, with the painter of its frames. Its palette grows as they are painted."""

    def __init__(self, film: Film, progress: Progress | None) -> None:
        self.film = film
        self._progress = progress
        width, height = film.last.size
        self.size = int(width), int(height)
        self.painter = Painter(film.last)
        # The last frame is painted first, while the palette has room, so that it is exact.
        self.painter.paint(film.last)

    def pictures(self) -> Iterator[Bytes]:
        """Every frame. A frame that is held is the same array again."""
        painted = None
        picture = np.empty(0, np.uint8)
        for done, scene in enumerate(self.film.play(), 1):
            if scene is not painted:
                picture = self.painter.paint(scene)
                painted = scene
            yield picture
            if self._progress:
                self._progress(done, self.film.frames)

    def changes(self, align: int = 1) -> Iterator[Change]:
        """Yield each change in turn. Its left and its top are multiples of `align`.

        A change is held back until the next is found, since only then is its end known.
        """
        held = None
        for change in self._unended_changes(align):
            if held:
                held.end = change.start
                yield held
            held = change
        if held:
            held.end = self.film.frames / self.film.rate
            yield held

    def _unended_changes(self, align: int) -> Iterator[Change]:
        before = None
        for frame, picture in enumerate(self.pictures()):
            if picture is before:
                continue
            changed = np.ones(picture.shape, bool) if before is None else picture != before
            before = picture
            changed_rows = changed.any(axis=1)
            if not changed_rows.any():
                continue
            rows = _span_of(changed_rows, align)
            columns = _span_of(changed[rows].any(axis=0), align)
            box = rows, columns
            start = frame / self.film.rate
            yield Change(columns.start, rows.start, picture[box], changed[box], start)


def _span_of(is_changed: ArrayLike, align: int) -> slice:
    """Return the first changed place to the last, widened to start at a multiple of `align`."""
    first, last = np.flatnonzero(is_changed)[[0, -1]].tolist()
    return slice(first - first % align, last + 1)

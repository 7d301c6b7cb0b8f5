"""Paint a film a frame at a time, for the writers of moving pictures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from picmaze.model.arrays import Bytes, Mask
from picmaze.output.raster.painter import Painter
from picmaze.scene.shapes import Film
from picmaze.system.workers import Progress


@dataclass(eq=False)
class Change:
    """The rectangle in which a frame differs from the one before."""

    left: int
    top: int
    pixels: Bytes
    changed: Mask
    #: When it appears and when the next one does, in seconds.
    start: float
    end: float = 0


class Reel:
    def __init__(self, film: Film, progress: Progress | None) -> None:
        self.film, self._progress = film, progress
        self.size = int(film.last.size[0]), int(film.last.size[1])
        self.painter = Painter(film.last)
        # The last frame has first call on the palette, so that it is exactly the still.
        self.painter.paint(film.last)

    def pictures(self) -> Iterator[Bytes]:
        """Every frame. A frame that is held is the same array again."""
        shown, picture = None, np.empty(0, np.uint8)
        for done, scene in enumerate(self.film.play(), 1):
            if scene is not shown:
                shown, picture = scene, self.painter.paint(scene)
            yield picture
            if self._progress:
                self._progress(done, self.film.frames)

    def changes(self, align: int = 1) -> Iterator[Change]:
        before, pending = None, None
        for frame, picture in enumerate(self.pictures()):
            if picture is before:
                continue
            changed = np.ones(picture.shape, bool) if before is None else picture != before
            before, rows = picture, np.flatnonzero(changed.any(1))
            if not len(rows):
                continue
            down = slice(rows[0] - rows[0] % align, rows[-1] + 1)
            columns = np.flatnonzero(changed[down].any(0))
            box = down, slice(columns[0] - columns[0] % align, columns[-1] + 1)
            now = frame / self.film.rate
            if pending:
                pending.end = now
                yield pending
            pending = Change(int(box[1].start), int(down.start), picture[box], changed[box], now)
        if pending:
            pending.end = self.film.frames / self.film.rate
            yield pending

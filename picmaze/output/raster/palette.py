"""Up to 255 colours, handed out as a picture needs them."""

import numpy as np

from picmaze.colors import rgb
from picmaze.model.arrays import Bytes

#: An index is a byte.
INDICES = 256
#: The last index is never a colour. It means "nothing here", as a GIF's frames need.
NO_COLOR = INDICES - 1
#: Paint has a *weight*, from 0 for none up to this, which covers wholly.
OPAQUE = 20
NOT_YET_MIXED = -1


class Palette:
    """Once it is full, a new colour gets the nearest one that it has."""

    def __init__(self) -> None:
        #: The red, green and blue of each index. Only the first `count` are in use.
        self.colors = np.zeros((INDICES, 3), np.uint8)
        self.count = 0
        self._indices: dict[bytes, int] = {}
        #: The index that results, for each weight, paint and colour under it; as one flat table.
        self._blends = np.full((OPAQUE + 1) * INDICES * INDICES, NOT_YET_MIXED, np.int16)

    def index(self, color: str) -> int:
        return self._index(np.array(rgb(color), np.uint8))

    def _index(self, channels: Bytes) -> int:
        key = channels.tobytes()
        if key not in self._indices:
            has_room = self.count < NO_COLOR
            self._indices[key] = self._added(channels) if has_room else self._nearest(channels)
        return self._indices[key]

    def _added(self, channels: Bytes) -> int:
        self.colors[self.count] = channels
        self.count += 1
        return self.count - 1

    def _nearest(self, channels: Bytes) -> int:
        errors = (self.colors[: self.count] - channels.astype(int)) ** 2
        return int(errors.sum(axis=1).argmin())

    def blend(self, under: Bytes, paint: Bytes | int, weight: Bytes) -> Bytes:
        """The index of each pixel, once it has been painted over with this weight of paint.

        A picture has few different blends, so each is mixed once and then looked up.
        """
        places = (weight.astype(np.intp) * INDICES + paint) * INDICES + under
        blended = self._blends[places]
        # The minimum is a quick way to ask whether any is still to be mixed.
        if blended.min(initial=0) == NOT_YET_MIXED:
            for place in np.unique(places[blended == NOT_YET_MIXED]).tolist():
                self._blends[place] = self._mixed(place)
            blended = self._blends[places]
        return blended.astype(np.uint8)

    def _mixed(self, place: int) -> int:
        """Mix the blend that has this place in the table, and return its index."""
        weight_and_paint, under = divmod(place, INDICES)
        weight, paint = divmod(weight_and_paint, INDICES)
        old, new = self.colors[[under, paint]].astype(float)
        channels = old + (new - old) * weight / OPAQUE
        return self._index(channels.round().astype(np.uint8))

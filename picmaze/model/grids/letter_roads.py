"""The roads of a name. They run side by side within its letters, with just a wall between them.

So their walls cannot be worked out from their middle lines, as other roads' rims are. They are
kept, and saved with the maze. A length of 1 is the width of a road.
"""

from typing import Any

import numpy as np

from picmaze.model.arrays import Ints
from picmaze.model.curves import Points, hundredths, pairs, to_hundredths
from picmaze.model.grids.roads import Roads
from picmaze.model.mesh import FOREVER, Walls


class LetterRoads(Roads):
    def __init__(self, roads: Roads, walls: Points) -> None:
        """Take over all of these roads, with the cubics that stand round them as their `walls`."""
        vars(self).update(vars(roads))
        self._walls = to_hundredths(walls)

    def saved(self) -> dict[str, Any]:
        return super().saved() | {"walls": hundredths(self._walls)}

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """Return its own walls. Each stands once the maze has reached the cell nearest to it."""
        from scipy.spatial import KDTree  # which is slow to import

        _, nearest = KDTree(pairs(self.centres)).query(pairs(self._walls.mean(axis=1)))
        since = self.reached_at(passages)[nearest]
        return Walls(self._walls, since, np.full_like(since, FOREVER))

"""A mesh whose cells follow no rule, such as one that was grown round a drawing.

Since nothing could build it again from its size, all of its geometry is saved with the maze. It has
no rows or columns, so a cell is known by its number alone.
"""

from typing import Any

import numpy as np

from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import Points, hundredths, to_hundredths
from picmaze.model.mesh import Mesh
from picmaze.model.rim import FACING, RimSide

#: The most ways out that a cell may have, since the open ones are kept as the bits of a byte.
MOST_WAYS = 8


class FreeformMesh(Mesh):
    grid = "drawn"
    #: Cells. It is a usual width, since the passages of such a mesh vary.
    passage = 0.85
    #: Thinner walls than on squares, since the passages are narrower.
    pen = 0.8

    def __init__(
        self,
        shape: Shape,
        inside: Mask,
        centres: Points,
        curves: Points,
        sides: Ints,
        passable: Mask,
    ) -> None:
        """`shape` is its height and width in cells. The arrays are as `Mesh` describes them."""
        # Rounded as they are saved, so that a saved maze looks the same.
        super().__init__(inside, to_hundredths(centres), to_hundredths(curves), sides)
        self.shape = shape
        self.extent = shape
        self.passable = passable

    def name(self, cell: int) -> tuple[Any, ...]:
        return (cell,)

    def number(self, name: tuple[Any, ...]) -> int:
        return int(name[0])

    def saved(self) -> dict[str, Any]:
        return {
            "centres": hundredths(self.centres),
            "edges": hundredths(self.curves),
            "hub": self.hub,
            "sides": self.sides.ravel().tolist(),
            "passable": np.flatnonzero(self.passable).tolist(),
        }

    def rim_side(self, side: str, least_cosine: float = FACING) -> RimSide:
        """Keep only edges that can be opened and lead outside, not into a closed part within."""
        facing = super().rim_side(side, least_cosine)
        leads_outside = (self.sides[:, facing.edges] < 0).any(axis=0)
        return facing.only(self.passable[facing.edges] & leads_outside)

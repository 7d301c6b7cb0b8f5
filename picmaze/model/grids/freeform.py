"""A mesh that was grown round a drawing. No rule could build it again, so it is saved whole."""

from typing import Any

import numpy as np

from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import Points, hundredths
from picmaze.model.mesh import FACING, Mesh

MOST_WAYS = 8  # out of a cell: its arms are a byte


class FreeformMesh(Mesh):
    grid, passage, pen = "drawn", 0.85, 0.8

    def __init__(
        self,
        shape: Shape,
        inside: Mask,
        centres: Points,
        curves: Points,
        sides: Ints,
        passable: Mask,
    ) -> None:
        super().__init__(inside, centres, curves, sides)
        self.shape = self.extent = shape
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

    def _facing(self, side: str, least: float = FACING) -> tuple[Ints, Ints, Points]:
        """Only where a door can be cut, and leads out of the maze."""
        edges, cells, spots = super()._facing(side, least)
        can_open = self.passable[edges] & (self.sides[:, edges] < 0).any(0)
        return edges[can_open], cells[can_open], spots[can_open]

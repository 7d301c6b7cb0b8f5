"""Each grid by its name."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Shape
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.hexagons import Hexagons
from picmaze.model.grids.rings import Rings
from picmaze.model.grids.square import Squares
from picmaze.model.grids.triangles import Triangles
from picmaze.model.mesh import Mesh


class GridSpec(NamedTuple):
    #: Makes a whole mesh of so many rows and columns.
    build: Callable[[Shape], Mesh]
    #: Its class, which has the measures.
    kind: type[Mesh]


def _tiling(kind: type[Squares | Hexagons | Triangles]) -> Callable[[Shape], Mesh]:
    return lambda shape: kind(np.ones(shape, bool))


#: A curved maze is carved on squares, and bent afterwards.
GRIDS = {
    "square": GridSpec(_tiling(Squares), Squares),
    "curved": GridSpec(_tiling(Squares), CurvedSquares),
    "hex": GridSpec(_tiling(Hexagons), Hexagons),
    "triangle": GridSpec(_tiling(Triangles), Triangles),
    "round": GridSpec(lambda shape: Rings(min(shape)), Rings),
}

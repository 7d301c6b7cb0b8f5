"""The grids that a user can choose, by their names in `--grid` and in saved mazes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Shape
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.hexagons import Hexagons
from picmaze.model.grids.rings import Rings
from picmaze.model.grids.roads import RoadSquares
from picmaze.model.grids.square import Squares
from picmaze.model.grids.triangles import Triangles
from picmaze.model.mesh import Mesh


class GridSpec(NamedTuple):
    #: Makes the mesh on which a maze of so many rows and columns is carved.
    build: Callable[[Shape], Mesh]
    #: The class of the finished maze's mesh. Its measures, such as the width of a passage, let a
    #: grid be fitted to a page before any mesh is built.
    kind: type[Mesh]


def _with_every_cell(kind: type[Squares | Hexagons | Triangles]) -> Callable[[Shape], Mesh]:
    """Return a `build` function for this tiling, which leaves no cell out of the maze."""
    return lambda shape: kind(np.ones(shape, bool))


GRIDS = {
    "square": GridSpec(_with_every_cell(Squares), Squares),
    # A curved maze is carved on straight squares, and bent afterwards.
    "curved": GridSpec(_with_every_cell(Squares), CurvedSquares),
    # So are roads, which are then relaxed.
    "roads": GridSpec(_with_every_cell(Squares), RoadSquares),
    "hex": GridSpec(_with_every_cell(Hexagons), Hexagons),
    "triangle": GridSpec(_with_every_cell(Triangles), Triangles),
    "round": GridSpec(lambda shape: Rings(min(shape)), Rings),
}

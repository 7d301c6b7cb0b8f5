"""Roads: a mesh that is nothing but its own passages. A length of 1 is the width of a road.

    ==========================      its walls are the rims of the roads
       o   :   o   :   o   :        a cell's centre is on the middle of its road
    ==========   ..   =======       an edge is a line across the road, between two cells
             |   o    |

The first cell is the start. At a door the road is just left open, as a *mouth*.
"""

from functools import cached_property
from typing import Any

import numpy as np

from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import Points, hundredths, middles, points_on, to_hundredths, unit
from picmaze.model.doors import Doors
from picmaze.model.grids.road_rims import HALF_WIDTH, RoadRim, rim_of
from picmaze.model.grids.square import Squares
from picmaze.model.line_network import LineNetwork
from picmaze.model.mesh import FOREVER, Mesh, Walls
from picmaze.model.rim import OUTWARD

#: A road's width, as a share of the distance between neighbouring roads.
ROAD = 0.62
#: A mouth lies this far beyond the centre of its cell.
MOUTH = 0.75
#: To hide what runs under a bridge, each curve of its rim is cut into this many pieces.
PIECES_UNDER = 12


class Roads(Mesh):
    grid = "roads"
    pen = 0.6

    def __init__(
        self,
        shape: Shape,
        size: complex,
        centres: Points,
        parent: Ints,
        above: Ints,
        mouths: dict[int, str],
        ground: tuple[Points, ...] = (),
    ) -> None:
        """Every cell but the first is joined to its `parent`.

        `shape` is that of the squares which it was carved on, and `size` its width + height * j.
        A cell under a bridge has the bridge's cell `above` it; any other has itself. `mouths` has
        the side that each open end faces. `ground` has the closed outlines of the shape that the
        roads lie on, unless that is a whole scene.
        """
        centres = to_hundredths(centres)
        self.parent = parent
        self.above = above
        self.mouths = mouths
        self.ground = ground
        # A mouth is a link to a point of its own, past the cells.
        open_cells = np.array([*mouths], int)
        outside = centres[open_cells] + MOUTH * np.array(
            [OUTWARD[side] for side in mouths.values()]
        )
        beyond = len(centres) + np.arange(len(mouths))
        children = np.arange(1, len(centres))
        self.links = np.array([np.r_[parent[1:], open_cells], np.r_[children, beyond]])
        #: For each edge, the middle line of the road that it lies across.
        self.middle_lines = LineNetwork(np.append(centres, outside), self.links).spline()

        sides = np.where(self.links < len(centres), self.links, -1)
        super().__init__(np.ones(len(centres), bool), centres, self._across(), sides)
        self.shape = shape
        self.extent = round(size.imag, 2), round(size.real, 2)
        self.hidden = above != np.arange(len(above))

    def _across(self) -> Points:
        lines = self.middle_lines
        sideways = 1j * HALF_WIDTH * unit(lines[:, -1] - lines[:, 0])
        return np.asarray(middles(lines)[:, None] + np.outer(sideways, np.linspace(-1, 1, 4)))

    @property
    def size(self) -> complex:
        """Its width + height * j."""
        height, width = self.extent
        return complex(width, height)

    @property
    def passages(self) -> Ints:
        """Every edge but the mouths. Edge n leads to cell n + 1."""
        return np.arange(len(self.centres) - 1)

    @property
    def doors(self) -> Doors:
        sides = [*self.mouths.values()]
        return (sides[0], sides[1]) if sides else (None, None)

    def name(self, cell: int) -> tuple[Any, ...]:
        return (cell,)

    def number(self, name: tuple[Any, ...]) -> int:
        return int(name[0])

    def saved(self) -> dict[str, Any]:
        beneath = np.flatnonzero(self.hidden)
        return {
            "extent": self.extent,
            "centres": hundredths(self.centres),
            "parents": self.parent.tolist(),
            "bridges": np.c_[beneath, self.above[beneath]].tolist(),
            "ground": [hundredths(outline) for outline in self.ground],
        }

    def door_sides(self, cell: int) -> list[str]:
        return [self.mouths[cell]] if cell in self.mouths else []

    def door(self, cell: int, side: str) -> int:
        return len(self.passages) + [*self.mouths].index(cell)

    @cached_property
    def outline(self) -> RoadRim:
        """Right round all the roads, and so round the mouths too."""
        rim = rim_of(self.links, self.middle_lines)
        is_at_a_mouth = rim.cells >= len(self.centres)
        cells = np.append(np.arange(len(self.centres)), [*self.mouths]).astype(int)[rim.cells]
        return RoadRim(rim.curves, cells, rim.is_cap & is_at_a_mouth)

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """The rims, but for the mouths and what a bridge hides. Each stands once it is reached."""
        curves, cells, is_mouth = self.outline
        curves, cells = curves[~is_mouth], cells[~is_mouth]
        if self.hidden.any():
            curves, cells = self._without_what_is_hidden(curves, cells)
        since = self.reached_at(passages)[cells]
        return Walls(curves, since, np.full_like(since, FOREVER))

    def _without_what_is_hidden(self, curves: Points, cells: Ints) -> tuple[Points, Ints]:
        """Cut the rims near each tunnel into short pieces, and drop those under the bridge."""
        tunnel_of = np.full(len(self.centres), -1)
        for this, other in (self.links[:, self.passages], self.links[::-1, self.passages]):
            tunnel_of[other[self.hidden[this]]] = this[self.hidden[this]]
        tunnel_of[self.hidden] = np.flatnonzero(self.hidden)
        is_near = tunnel_of[cells] >= 0

        points = points_on(curves[is_near], PIECES_UNDER)
        pieces = points_on(np.stack([points[:, :-1], points[:, 1:]], axis=-1), 3)
        is_seen = ~self._is_under(pieces.mean(-1), self.above[tunnel_of[cells[is_near]]])
        their_cells = np.broadcast_to(cells[is_near, None], is_seen.shape)
        return np.vstack([curves[~is_near], pieces[is_seen]]), np.append(
            cells[~is_near], their_cells[is_seen]
        )

    def _is_under(self, points: Points, bridges: Ints) -> Mask:
        """For a row of points beside each of these bridges: whether each is under its deck."""
        onward = np.zeros(len(self.centres), int)
        onward[self.parent[1:]] = self.passages
        decks = points_on(self.middle_lines[np.c_[bridges - 1, onward[bridges]]], PIECES_UNDER)
        distances = np.abs(points[:, :, None] - decks.reshape(len(bridges), 1, -1))
        return np.asarray(distances.min(-1) < HALF_WIDTH)


class RoadSquares(Squares):
    """The squares that roads are carved on. Their measures let roads be fitted to a page."""

    #: Less than a road's width by its two rims.
    passage = 0.92 * ROAD
    pen = 0.2
    #: Room for the verges and the mouths.
    overhang = 1.0, 1.0

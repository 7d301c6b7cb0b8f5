"""Roads: a mesh that is nothing but its own passages. A length of 1 is the width of a road.

    ==========================      its walls are the rims of the roads
       o   :   o   :   o   :        a cell's centre is on the middle of its road
    ==========   ..   =======       an edge is a line across the road, between two cells
             |   o    |

The first cell is the start. At a door the road is just left open, as a *mouth*.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from picmaze.model.arrays import Ints, Mask, Shape
from picmaze.model.curves import (
    Points,
    arcs_between,
    dot,
    hundredths,
    middles,
    points_on,
    to_hundredths,
    unit,
)
from picmaze.model.doors import Doors
from picmaze.model.grids.road_rims import HALF_WIDTH, rim_of
from picmaze.model.grids.square import Squares
from picmaze.model.mesh import FOREVER, Mesh, Walls
from picmaze.model.rim import OUTWARD

#: A road's width, as a share of the distance between neighbouring roads.
ROAD = 0.62
#: A mouth lies this far beyond the centre of its cell.
MOUTH = 0.75
#: To hide what runs under a bridge, each curve of its rim is cut into this many pieces.
PIECES_UNDER = 12
#: A dead end could run on ahead, or to either side, to a cell that is at most this far, and this
#: many radians off that line,
FURTHEST_AHEAD = 2.4
MOST_ASIDE = 0.45
#: if that is not within this distance of a fork, an end or a bridge.
CLEAR_OF_FORKS = 1.5
#: And the road to it bends by less than this many radians, or the two would meet in a blot.
MOST_BEND = 0.9


class Roads(Mesh):
    grid = "roads"
    pen = 0.6

    def __init__(
        self,
        shape: Shape,
        size: complex,
        centres: Points,
        parent: Ints,
        headings: Ints,
        above: Ints,
        mouths: dict[int, str],
        ground: tuple[Points, ...] = (),
        ahead: Sequence[Sequence[int]] = (),
    ) -> None:
        """Every cell but the first is joined to its `parent`.

        `headings` has a row for each cell: the degrees in which the road to it leaves its parent,
        and those in which it arrives.

        `shape` is that of the squares which it was carved on, and `size` its width + height * j.
        A cell under a bridge has the bridge's cell `above` it; any other has itself. `mouths` has
        the side that each open end faces. `ground` has the closed outlines of the shape that the
        roads lie on, unless that is a whole scene. `ahead` has some dead ends, each with a cell of
        another road to which it could run on.
        """
        centres = to_hundredths(centres)
        self.parent = parent
        self.headings = headings
        self.above = above
        self.mouths = mouths
        self.ground = ground
        self._ahead = ahead
        # A mouth is a link to a point of its own, past the cells.
        open_cells = np.array([*mouths], int)
        outside = centres[open_cells] + MOUTH * np.array(
            [OUTWARD[side] for side in mouths.values()]
        )
        beyond = len(centres) + np.arange(len(mouths))
        children = np.arange(1, len(centres))
        joined = np.array([np.r_[parent[1:], open_cells], np.r_[children, beyond]])
        #: Two rows: the ends of each link. The tree's come first, then the mouths', then `ahead`.
        self.links = np.hstack([joined, np.reshape(ahead, (-1, 2)).T]).astype(int)
        #: For each edge, the middle line of the road that it lies across.
        self.middle_lines = points_on(np.append(centres, outside)[self.links.T], 3)
        # Those are straight. The tree's own links bend, to have their headings at both ends.
        leaving, arriving = np.exp(1j * np.radians(headings[1:])).T
        lines = arcs_between(centres[parent[1:]], leaving, centres[1:], arriving)
        self.middle_lines[: len(lines)] = lines
        if len(ahead):
            self.middle_lines[-len(ahead) :] = _joining_up(centres, headings, *np.transpose(ahead))

        sides = np.where(self.links < len(centres), self.links, -1)
        super().__init__(np.ones(len(centres), bool), centres, self._across(), sides)
        self.shape = shape
        self.extent = round(size.imag, 2), round(size.real, 2)
        self.hidden = above != np.arange(len(above))

    def _across(self) -> Points:
        """Return each edge as a cubic: a straight line across the road, halfway along its link."""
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
        """Every edge between a cell and its parent. Edge n leads to cell n + 1."""
        return np.arange(len(self.centres) - 1)

    @property
    def doors(self) -> Doors:
        # An end that has no mouth has no door, which is None.
        start, goal, *_ = *self.mouths.values(), None, None
        return start, goal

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
            "headings": self.headings.ravel().tolist(),
            "ahead": self._ahead,
            "bridges": np.c_[beneath, self.above[beneath]].tolist(),
            "ground": [hundredths(outline) for outline in self.ground],
        }

    def door_sides(self, cell: int) -> list[str]:
        return [self.mouths[cell]] if cell in self.mouths else []

    def door(self, cell: int, side: str) -> int:
        return len(self.passages) + [*self.mouths].index(cell)

    def with_walls_ahead(self, dead_ends: Ints) -> "Roads":
        """Return the roads with a shut link from each dead end to any plain road just by it.

        Roads have no walls between them to leave out, so this gives the `avoid` task some to open.
        """
        roads_met = np.bincount(self.links.ravel())[: len(self.centres)]
        busy = self.centres[(roads_met != 2) | self.hidden]
        leaving, arriving = np.exp(1j * np.radians(self.headings)).T
        is_straight = np.abs(np.angle(arriving / leaving)) < MOST_BEND
        ahead = []
        for tip in dead_ends.tolist():
            heading = unit(self.centres[tip] - self.centres[self.parent[tip]])
            others = busy[busy != self.centres[tip]]
            for way in (heading, 1j * heading, -1j * heading):
                seen = (self.centres - self.centres[tip]) / way  # turned so that it runs along x
                distances = np.where(np.abs(np.angle(seen)) < MOST_ASIDE, np.abs(seen), np.inf)
                distances[tip] = np.inf
                nearest = int(distances.argmin())
                is_plain = np.abs(others - self.centres[nearest]).min() > CLEAR_OF_FORKS
                if distances[nearest] < FURTHEST_AHEAD and is_plain and is_straight[nearest]:
                    ahead.append((tip, nearest))
        tree = self.centres, self.parent, self.headings, self.above
        return Roads(self.shape, self.size, *tree, self.mouths, self.ground, ahead)

    def barriers_at(self, cells: Ints, before: Ints) -> Ints:
        """Return every link of these cells, so that ground shows between two round ends of road."""
        return np.flatnonzero(np.isin(self.links, cells).any(axis=0))

    def walls(self, passages: Ints, doors: list[int]) -> Walls:
        """The rims, but for the mouths and what a bridge hides. Each stands once it is reached."""
        laid = np.append(passages, doors).astype(int)
        rim = rim_of(self.links[:, laid], self.middle_lines[laid])
        # A cap is the rim's round end. That of a mouth's own point is left out, to leave it open.
        is_mouth = rim.is_cap & (rim.cells >= len(self.centres))
        cell_of_point = np.append(np.arange(len(self.centres)), [*self.mouths]).astype(int)
        curves = rim.curves[~is_mouth]
        cells = cell_of_point[rim.cells[~is_mouth]]
        if self.hidden.any():
            curves, cells = self._without_what_is_hidden(curves, cells)
        since = self.reached_at(passages)[cells]
        return Walls(curves, since, np.full_like(since, FOREVER), floor=rim.curves)

    def _without_what_is_hidden(self, curves: Points, cells: Ints) -> tuple[Points, Ints]:
        """Cut the rims near each tunnel into short pieces, and drop those under the bridge."""
        # For a tunnel's cell and the cells next to it, this has the tunnel's cell. Others have -1.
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
        # A deck is two links: the one into the bridge's cell (its number less 1), and the one out.
        onward = np.zeros(len(self.centres), int)
        onward[self.parent[1:]] = self.passages
        decks = points_on(self.middle_lines[np.c_[bridges - 1, onward[bridges]]], PIECES_UNDER)
        distances = np.abs(points[:, :, None] - decks.reshape(len(bridges), 1, -1))
        return np.asarray(distances.min(-1) < HALF_WIDTH)


def _joining_up(centres: Points, headings: Ints, tips: Ints, others: Ints) -> Points:
    """Return a middle line from each dead end to a cell of another road, to meet it squarely."""
    across = 1j * np.exp(1j * np.radians(headings[others, 1]))
    arriving = across * np.sign(dot(across, centres[others] - centres[tips]))
    return arcs_between(centres[tips], arriving, centres[others], arriving)


class RoadSquares(Squares):
    """The squares that roads are carved on. Their measures let roads be fitted to a page."""

    #: Less than a road's width by its two rims.
    passage = 0.92 * ROAD
    pen = 0.2
    #: Room for the verges and the mouths.
    overhang = 1.0, 1.0

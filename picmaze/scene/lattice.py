"""Layers for a square maze, which the raster writer can paint tile by tile."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask, rows_and_columns
from picmaze.model.curves import Points, points_on
from picmaze.model.lattice import ARM_OF_SIDE, EAST, NORTH, SOUTH, WEST, join_arms, straight_runs
from picmaze.model.maze import Route
from picmaze.model.rim import OUTWARD
from picmaze.scene.shapes import Layer, Paths

if TYPE_CHECKING:
    from picmaze.scene.view import View

DOT = 16  # an arm of no length, for a node that is drawn though it joins nothing
BENDS = (EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH)
HALVES, EIGHTEENTHS, HANDLE = 2, 18, 4 / 9  # handles this far from a corner round it off
RIBBON = 0.86  # of a passage


@dataclass(frozen=True, eq=False, kw_only=True)
class Lattice(Layer):
    """Nodes on a square grid, each with bars reaching halfway to some of its neighbours.

    Walls are a lattice on the posts, and a trail is one on the cells.
    """

    arms: Bytes
    #: A "tile" fills its node's whole square, whichever arms it has.
    form: Literal["square", "round", "tile"]

    def paths(self) -> Iterator[Paths]:
        """With collinear bars merged."""
        for tone, color in enumerate(self.colors):
            arms = self.arms * (self.tones == tone)
            if self.form == "tile":
                yield Paths(color, _bars((arms > 0) * (EAST | WEST), WEST, EAST), HALVES, "butt")
                continue
            bent = np.isin(arms, BENDS) if self.form == "round" else np.zeros_like(arms, bool)
            corners, dots = _spots(bent), _spots(arms == DOT)
            level, upright = (np.where(arms[bent] & arm, 0.5, -0.5) for arm in (EAST, SOUTH))
            bends = np.outer(level, [1, HANDLE, 0, 0]) + 1j * np.outer(upright, [0, 0, HANDLE, 1])
            arms[bent] = 0
            across = np.vstack([_bars(arms, WEST, EAST), np.c_[dots, dots]])
            for bars in (across, 1j * _bars(arms.T, NORTH, SOUTH).conj()):
                yield Paths(color, bars, HALVES, self.form)
            yield Paths(color, corners[:, None] + bends, EIGHTEENTHS)


def _spots(nodes: Mask) -> Points:
    row, column = rows_and_columns(nodes)
    return np.asarray(column + 1j * row, np.complex64)


def _bars(arms: Bytes, back: int, forth: int) -> Points:
    halves = np.stack([arms & back > 0, arms & forth > 0], axis=-1).reshape(len(arms), -1)
    row, first, length = straight_runs(halves)
    bars = np.empty((len(row), 2), np.complex64)
    bars.real, bars.imag = np.array([first - 1, first - 1 + length]).T / 2, row[:, None]
    return bars


class LatticePen:
    """Draws a view's layers as lattices. `FigurePen` does the same on any other mesh."""

    def __init__(self, view: "View") -> None:
        self._view, self._maze, self._mesh = view, view.maze, view.maze.mesh

    def centre(self, cell: int) -> complex:
        row, column = divmod(cell, self._mesh.shape[1])
        return complex(column + 0.5, row + 0.5)

    def mouth(self, cell: int, side: str) -> complex:
        return self.centre(cell) + OUTWARD[side] / 2

    def rim(self) -> Points:
        """Points along the outer wall, if a mark could run into it."""
        return np.empty(0) if self._mesh.inside.all() else points_on(self._mesh.rim[2], 2).ravel()

    def walls(self, color: str, built: int | None = None) -> tuple[Layer, ...]:
        """Those that stand once so many passages are open."""
        arms = self._maze.arms if built is None else self._mesh.arms(self._maze.passages[:built])
        posts, view = post_arms(with_doors(arms, self._maze.route), self._mesh.inside), self._view
        walls = self._on_cells(posts, np.zeros_like(posts), (color,), view.wall_width)
        form: Literal["round", "square"] = "round" if view.look.style == "rounded" else "square"
        return (replace(walls, origin=view.place(0), form=form),)

    def floor(self, cells: Mask, tones: Bytes, colors: tuple[str, ...]) -> Layer:
        return replace(
            self._on_cells(cells * np.uint8(DOT), tones, colors, self._view.pitch), form="tile"
        )

    def dots(self, cells: Mask, color: str, width: float) -> Layer:
        return self._on_cells(dots := cells * np.uint8(DOT), np.zeros_like(dots), (color,), width)

    def thread(self, path: Ints, drawn: Mask, color: str, width: float) -> Layer:
        """A line along those steps of the solution that are `drawn`."""
        arms = self._mesh.arms(self._mesh.edges_along(path)[drawn])
        return self._on_cells(arms, np.zeros_like(arms), (color,), width)

    def trail(
        self, path: Ints, cells: Mask, tones: Bytes, colors: tuple[str, ...]
    ) -> tuple[Layer, ...]:
        """A path from the start, of which these cells are coloured."""
        view, route = self._view, self._maze.route
        if view.look.style != "rounded" or route.subject != "drawing":
            return (self.floor(cells, tones, colors),)
        if route.has_stones:  # a ribbon that stopped at each wall would break strokes into beads
            arms = self._mesh.arms_within(cells)
            return (
                self._on_cells(np.where(cells & (arms == 0), DOT, arms), tones, colors, view.pitch),
            )
        width = RIBBON * (view.pitch - view.wall_width)
        if view.hairline is None:  # as odd or even as puts its edges on whole pixels
            width = max(1, int(width) + (int(width) + view.pitch + view.wall_width) % 2)
        arms = self._mesh.arms(self._mesh.edges_along(path))
        arms.flat[path[0]] |= DOT * (len(path) == 1)
        arms = with_doors(arms, route, 1 + (path[-1] == route.cells[-1]))
        return (self._on_cells(arms, tones, colors, width),)

    def _on_cells(
        self, arms: Bytes, tones: Bytes, colors: tuple[str, ...], width: float
    ) -> Lattice:
        place = self._view.placing | {"origin": self._view.place(0.5 + 0.5j)}
        return Lattice(arms=arms, tones=tones, colors=colors, width=width, form="round", **place)


def with_doors(arms: Bytes, route: Route, count: int = 2) -> Bytes:
    """With an arm through the start's door and, if `count` is 2, through the goal's."""
    arms = arms.copy()
    for cell, door in list(zip(route.cells[[0, -1]], route.doors, strict=True))[:count]:
        arms.flat[cell] |= ARM_OF_SIDE[door] if door else 0
    return arms


def post_arms(arms: Bytes, inside: Mask) -> Bytes:
    """The walls that leave each post when the cells have these arms."""
    shut = ~arms * inside
    east, south = np.zeros((2, arms.shape[0] + 1, arms.shape[1] + 1), bool)
    east[:-1, :-1], south[:-1, :-1] = shut & NORTH > 0, shut & WEST > 0
    east[1:, :-1] |= shut & SOUTH > 0
    south[:-1, 1:] |= shut & EAST > 0
    return join_arms(east, south)

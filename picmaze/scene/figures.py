"""Layers for a maze on any mesh.

A layer's *figures* are all that it could show, and stay the same from frame to frame. So the raster
writer and the game trace them just once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from picmaze.colors import mix, with_contrast
from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.curves import Points, middles, outlines, points_on, unit
from picmaze.model.maze import Coat
from picmaze.model.mesh import FOREVER
from picmaze.model.solve import checked
from picmaze.scene.shapes import Layer, Paths

if TYPE_CHECKING:
    from picmaze.scene.view import View

STEPS = 100  # to a cell, in vector output
SPECK = 0.02  # cells; some PDF readers draw no line of no length
GROUND = 0.72  # of the way from the walls' colour to the paper's
#: The least contrast with the paper: of a picture's lines, and of those in its own colours.
INK_CONTRAST, LINE_CONTRAST = 9, 3.8
RIBBON = 0.62  # of a passage


@dataclass(frozen=True, eq=False)
class Figures:
    """Lines, of which a later one lies on top; or, with `sides`, the areas that the curves part."""

    curves: Points
    sides: Ints | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class FigureLayer(Layer):
    figures: Figures
    shown: Mask

    def paths(self) -> Iterator[Paths]:
        curves, sides = self.figures.curves, self.figures.sides
        for tone, color in enumerate(self.colors):
            if not (mine := self.shown & (self.tones == tone)).any():
                continue
            if sides is None:
                yield Paths(color, curves[mine], STEPS)
            else:
                rim, firsts = outlines(curves, sides, mine)
                yield Paths(color, rim, STEPS, firsts=firsts)


class FigurePen:
    def __init__(self, view: "View") -> None:
        self._view, self._maze, self._mesh = view, view.maze, view.maze.mesh

    def centre(self, cell: int) -> complex:
        return complex(self._mesh.centres[cell])

    def mouth(self, cell: int, side: str) -> complex:
        return complex(middles(self._mesh.curves[self._mesh.door(cell, side)]))

    def rim(self) -> Points:
        return points_on(self._mesh.rim[2], 2).ravel()

    def walls(self, color: str, built: int | None = None) -> tuple[Layer, ...]:
        """Those that will fall are a layer of their own, so they leave no trace on the rest."""
        if self._maze.coats:
            return self._coats if built is None else (*self._coats, self._veil(built))
        count, width = len(self._maze.passages) if built is None else built, self._view.wall_width
        groups = (self._lasting,) if built is None else (self._falling, self._lasting)
        layers = [
            self._layer(figures, (since <= count) & (count < until), 0, (color,), width)
            for figures, since, until in groups
        ]
        if self._ground:
            shade, is_built = (
                mix(color, self._view.theme.paper, GROUND),
                count == len(self._maze.passages),
            )
            layers.insert(0, self._layer(self._ground, np.array([is_built]), 0, (shade,), 0))
        return tuple(layers)

    @cached_property
    def _coats(self) -> tuple[Layer, ...]:
        return self.coats(washes=False)

    def _veil(self, built: int) -> Layer:
        """A picture grows as the paper is lifted from the cells that the maze has reached."""
        return self.floor(
            self._reached_at > built,
            np.zeros_like(self._reached_at, np.uint8),
            (self._view.theme.paper,),
        )

    @cached_property
    def _reached_at(self) -> Ints:
        """Outwards from the start. What is closed is reached with the first cell beside it."""
        order, (one, other) = checked(self._maze).order, self._mesh.sides
        at = np.full(self._mesh.inside.size + 1, len(order) - 1)
        at[order] = np.arange(len(order))
        first = at.copy()
        np.minimum.at(first, np.r_[one, other], at[np.r_[other, one]])
        return np.where(self._mesh.inside.ravel(), at[:-1], first[:-1]).clip(1)

    @cached_property
    def _suited_coats(self) -> Sequence[Coat]:
        if self._maze.coats and self._maze.route.is_negative_on(self._view.theme.paper):
            from picmaze.scene.engraving import for_the_other_paper  # scipy is slow to import

            return for_the_other_paper(self._maze)
        return self._maze.coats

    def coats(self, washes: bool) -> tuple[Layer, ...]:
        theme, pitch, layers = self._view.theme, self._view.pitch, []
        ink = self._view.look.wall_color or with_contrast(theme.wall, theme.paper, INK_CONTRAST)
        for curves, width, fade, color, _ in (c for c in self._suited_coats if c.is_wash == washes):
            thinnest = self._view.hairline or 1
            drawn = (
                self._view.wall_width if width is None else width and max(thinnest, width * pitch)
            )
            own = color if washes or not color else with_contrast(color, theme.paper, LINE_CONTRAST)
            paint = mix(own or ink, theme.paper, fade)
            figures = _area(curves) if width == 0 else Figures(curves)
            layers.append(self._layer(figures, True, 0, (paint,), drawn))
        return tuple(layers)

    @cached_property
    def _ground(self) -> Figures | None:
        curves = self._maze.walls.ground
        return None if curves is None else _area(curves)

    @cached_property
    def _lasting(self) -> tuple[Figures, Ints, Ints]:
        curves, since, until, _ = self._maze.walls
        order = np.flatnonzero(until == FOREVER)
        order = order[np.argsort(-since[order], kind="stable")]
        return Figures(curves[order]), since[order], until[order]

    @cached_property
    def _falling(self) -> tuple[Figures, Ints, Ints]:
        curves, since, until, _ = self._maze.walls
        order = np.argsort(until, kind="stable")[: np.sum(until < FOREVER)]
        return Figures(curves[order]), since[order], until[order]

    def floor(self, cells: Mask, tones: Bytes, colors: tuple[str, ...]) -> Layer:
        return self._layer(self._cells, cells.ravel(), tones.ravel(), colors, 0)

    @cached_property
    def _cells(self) -> Figures:
        return Figures(self._mesh.curves, self._mesh.sides)

    def dots(self, cells: Mask, color: str, width: float) -> Layer:
        spots = self._mesh.centres[cells.ravel()]
        return self._layer(Figures(np.c_[spots, spots + SPECK]), True, 0, (color,), width)

    def thread(self, path: Ints, drawn: Mask, color: str, width: float) -> Layer:
        spots = self._mesh.centres[path]
        return self._layer(Figures(np.c_[spots[:-1], spots[1:]][drawn]), True, 0, (color,), width)

    def trail(
        self, path: Ints, cells: Mask, tones: Bytes, colors: tuple[str, ...]
    ) -> tuple[Layer, ...]:
        """A hidden picture needs whole cells coloured in. Otherwise a ribbon runs through them."""
        route = self._maze.route
        if route.hides:
            return (self.floor(cells, tones, colors),)
        is_astray = not route.mask.flat[path[-1]]
        return tuple(
            self._layer(figures, cells.ravel()[own], tones.ravel()[own], colors, self._ribbon_width)
            for figures, own in ((self._astray, self._solution) if is_astray else (self._solution,))
        )

    def whole_trail(self, cells: Mask, tones: Bytes, colors: tuple[str, ...]) -> Layer:
        """With one figure for every cell, for a player who may go anywhere."""
        if self._maze.route.hides:
            return self.floor(cells, tones, colors)
        figures = Figures(self._ribbons(np.arange(cells.size)))
        return self._layer(figures, cells.ravel(), tones.ravel(), colors, self._ribbon_width)

    @property
    def _ribbon_width(self) -> float:
        return max(1, RIBBON * (self._mesh.passage * self._view.pitch - self._view.wall_width))

    @cached_property
    def _solution(self) -> tuple[Figures, Ints]:
        route, (mouths, headings) = self._maze.route, self._entries
        cells, goal = route.cells[::-1], int(route.cells[-1])
        end, heading = self.centre(goal), headings[goal]
        if side := route.doors[1]:
            end, heading = self.mouth(goal, side), unit(np.array(self.mouth(goal, side) - end))
        last = _bends(
            mouths[[goal]],
            headings[[goal]],
            self._mesh.centres[[goal]],
            np.array([end]),
            np.array([heading]),
        )
        return Figures(np.vstack([last, self._ribbons(cells)])), np.concatenate([[goal], cells])

    @cached_property
    def _astray(self) -> tuple[Figures, Ints]:
        cells = np.flatnonzero(self._maze.route.free())
        return Figures(self._ribbons(cells)), cells

    def _ribbons(self, cells: Ints) -> Points:
        """The curve that leads to each cell, right across the one before. A tunnel hides it."""
        (mouths, headings), before = self._entries, self._parents[cells]
        before = np.where((before < 0) | self._mesh.hidden[before], cells, before)
        centres = np.where(before == cells, mouths[cells], self._mesh.centres[before])
        return _bends(mouths[before], headings[before], centres, mouths[cells], headings[cells])

    @cached_property
    def _parents(self) -> Ints:
        return checked(self._maze).parent

    @cached_property
    def _entries(self) -> tuple[Points, Points]:
        """Where the way from the start enters each cell, and its heading there."""
        mesh, route, passages = self._mesh, self._maze.route, self._maze.passages
        left, right = mesh.sides[:, passages]
        entered = np.where(self._parents[right] == left, right, left)
        mouths, headings = (
            mesh.centres.astype(complex),
            unit(mesh.centres - mesh.centres[self._parents]),
        )
        mouths[entered] = middles(mesh.curves[passages])
        if side := route.doors[0]:
            start = int(route.cells[0])
            mouths[start] = self.mouth(start, side)
            headings[start] = unit(mesh.centres[start] - mouths[start])
        return mouths, headings

    def _layer(
        self,
        figures: Figures,
        shown: Mask | bool,
        tones: Bytes | int,
        colors: tuple[str, ...],
        width: float,
    ) -> Layer:
        count = len(figures.curves) if figures.sides is None else np.size(shown)
        parts = np.broadcast_to(shown, count), np.broadcast_to(np.uint8(tones), count)
        return FigureLayer(
            figures=figures,
            shown=parts[0],
            tones=parts[1],
            colors=colors,
            width=width,
            **self._view.placing,
        )


def _area(curves: Points) -> Figures:
    return Figures(curves, np.tile([[-1], [0]], len(curves)))


def _bends(start: Points, leaving: Points, centre: Points, end: Points, arriving: Points) -> Points:
    """The handles reach to the cell's centre, so that a ribbon covers it."""
    first, second = start + np.abs(centre - start) * leaving, end - np.abs(end - centre) * arriving
    return np.stack([start, first, second, end], axis=1)

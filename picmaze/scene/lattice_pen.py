"""The pen for a maze of straight squares. Each layer that it draws is a `Lattice`.

A lattice says, for each post or cell, which *arms* it has: bars towards its four neighbours.
"""

import numpy as np

from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.curves import Points, points_on
from picmaze.model.rim import OUTWARD
from picmaze.scene.colors import Paint
from picmaze.scene.lattice import DOT, Form, Lattice, post_arms, with_doors
from picmaze.scene.pen import Pen
from picmaze.scene.shapes import Layer

#: The width of the solution between rounded walls, as a share of a passage's.
RIBBON_WIDTH = 0.86
#: Cells. Where the first node is, in a lattice on the posts and in one on the cells.
FIRST_POST = 0j
FIRST_CELL = 0.5 + 0.5j


class LatticePen(Pen):
    def centre(self, cell: int) -> complex:
        row, column = divmod(cell, self.mesh.shape[1])
        return complex(column, row) + FIRST_CELL

    def mouth(self, cell: int, side: str) -> complex:
        return self.centre(cell) + OUTWARD[side] / 2

    def rim(self) -> Points:
        if self.mesh.inside.all():
            return np.empty(0)  # nothing outside a rectangle's door can run into it
        return points_on(self.mesh.rim.curves, 2).ravel()

    def walls(self, opened: int | None) -> tuple[Layer, ...]:
        maze = self.maze
        # `openings` are the edges that have no wall, in the order in which they were opened.
        arms = self.mesh.arms(maze.openings[:opened])
        posts = post_arms(with_doors(arms, maze.route), self.mesh.inside)
        form: Form = "round" if self.look.style == "rounded" else "square"
        paint = _all_in(self.theme.wall, posts)
        return (self._lattice(posts, paint, self.wall_width, form, first_node=FIRST_POST),)

    def floor(self, cells: Mask, paint: Paint) -> Layer:
        return self._lattice(_dots_on(cells), paint, self.projection.pitch, form="tile")

    def dots(self, cells: Mask, color: str, width: float) -> Layer:
        arms = _dots_on(cells)
        return self._lattice(arms, _all_in(color, arms), width)

    def thread(self, path: Ints, drawn: Mask, color: str, width: float) -> Layer:
        arms = self.mesh.arms(self.mesh.edges_along(path)[drawn])
        return self._lattice(arms, _all_in(color, arms), width)

    def trail(self, path: Ints, colored: Mask, paint: Paint) -> tuple[Layer, ...]:
        """Fill whole cells; or, between rounded walls, draw a rounded trail.

        Words and photos always get whole cells. A maze that hides nothing counts as a "drawing".
        """
        route = self.maze.route
        if self.look.style != "rounded" or route.subject != "drawing":
            return (self.floor(colored, paint),)
        if route.has_stones:
            return (self._rounded_patches(colored, paint),)
        return (self.line(path, paint, self._ribbon_width()),)

    def _rounded_patches(self, colored: Mask, paint: Paint) -> Layer:
        """Join each cell to all its coloured neighbours, even through walls.

        A ribbon that stopped at each wall and stone would break the picture's strokes into beads.
        """
        arms = self.mesh.arms_within(colored)
        is_alone = colored & (arms == 0)
        return self._lattice(arms | _dots_on(is_alone), paint, self.projection.pitch)

    def line(self, path: Ints, paint: Paint, width: float) -> Layer:
        route = self.maze.route
        arms = self.mesh.arms(self.mesh.edges_along(path))
        if len(path) == 1:
            arms.flat[path[0]] |= DOT
        arms = with_doors(arms, route, at_goal=path[-1] == route.cells[-1])
        return self._lattice(arms, paint, width)

    def _ribbon_width(self) -> float:
        passage = self.projection.pitch - self.wall_width
        width = RIBBON_WIDTH * passage
        if self.hairline is not None:  # on paper, there are no pixels to fit
            return width
        # Its edges are on whole pixels only if it leaves an even number of them free.
        pixels = int(width)
        return max(1, pixels + (passage - pixels) % 2)

    def _lattice(
        self,
        arms: Bytes,
        paint: Paint,
        width: float,
        form: Form = "round",
        first_node: complex = FIRST_CELL,
    ) -> Lattice:
        return Lattice(
            arms=arms,
            form=form,
            tones=paint.tones,
            colors=paint.colors,
            width=width,
            origin=self.projection.place(first_node),
            pitch=self.projection.pitch,
            spin=self.projection.spin,
        )


def _dots_on(cells: Mask) -> Bytes:
    """Return the arms that put a dot on each of these cells."""
    return cells.view(np.uint8) * np.uint8(DOT)


def _all_in(color: str, arms: Bytes) -> Paint:
    """Return the paint that gives all these nodes one colour."""
    return Paint(np.zeros_like(arms), (color,))

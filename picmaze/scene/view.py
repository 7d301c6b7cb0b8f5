"""A maze in a look, at a place on a screen or page: the one geometry behind every output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from picmaze.model.lattice import (
    Bytes,
    Ints,
    Mask,
    arms_through,
    join_arms,
    mask_of,
    walls_along,
)
from picmaze.model.maze import Maze
from picmaze.model.mesh import Mesh, Points, square_posts
from picmaze.model.walls import drawn_mesh, mesh_of, post_arms, with_doors
from picmaze.options.contrast import is_dark
from picmaze.options.look import Look, Theme, check_curvable
from picmaze.options.maze import SIDES
from picmaze.scene.marks import OUTWARD, end_marks
from picmaze.scene.shapes import DOT, Lattice, Polygon, Scene, hex_of, mix, rgb

WALL_WIDTHS = {"lines": 0.12, "blocks": 0.5, "rounded": 0.17, "relief": 0.2}
FAINT, THREAD_PALENESS = 0.62, 0.7  # of the way from the path's colour to the paper's
STONE_WIDTH, THREAD_WIDTH = 0.3, 0.45  # of a passage
GRADIENT_STEPS = 12
DIMMEST_ON_DARK, DIMMEST_ON_LIGHT = 170, 72  # a colour's highest channel
PALEST_ON_LIGHT = 115  # how far its lowest channel is below the paper's


@dataclass(frozen=True, eq=False)
class View:
    maze: Maze
    look: Look
    size: tuple[float, float]
    #: The maze's top left corner, the width of a cell, and the room for marks outside the doors.
    corner: tuple[float, float]
    pitch: float
    margin: float
    #: The thinnest line, in points, on a page. None is a screen, where walls are whole pixels.
    hairline: float | None = None

    def __post_init__(self) -> None:
        if self.maze.posts is not None:
            check_curvable(self.look)

    @cached_property
    def mesh(self) -> Mesh | None:
        return drawn_mesh(self.maze)

    @cached_property
    def theme(self) -> Theme:
        return self.look.colors()

    @cached_property
    def wall_width(self) -> float:
        width = self.pitch * self._wall_share
        if self.hairline is None:
            return max(1, width if self.mesh else round(width))
        return max(self.hairline, width)

    @cached_property
    def origin(self) -> complex:
        """The top left post. On a screen, an odd wall is centred on a pixel, so it stays crisp."""
        nudge = self.wall_width % 2 / 2 if self.hairline is None and not self.mesh else 0
        return complex(*self.corner) + nudge * (1 + 1j)

    def centre(self, cell: int) -> complex:
        if self.mesh:
            return self.origin + complex(self.mesh.centres.flat[cell]) * self.pitch
        row, column = divmod(cell, self.maze.shape[1])
        return self.origin + complex(column + 0.5, row + 0.5) * self.pitch

    def _middle_of(self, cell: int, side: str) -> complex:
        """Of one side of a curved maze's cell."""
        row, column = divmod(cell, self.maze.shape[1])
        corners = np.asarray(self.maze.posts)[row : row + 2, column : column + 2]
        return self.origin + self.pitch * complex(np.rot90(corners, SIDES.index(side))[0].mean())

    def puzzle(self) -> Scene:
        return self.scene(self.finished_walls)

    def answer(self) -> Scene:
        return self.scene(self.finished_walls, trails=[self.trail(self.maze.route.cells)])

    def key(self) -> Scene:
        """The answer, with a thread through the stones that the way crosses. For paper only."""
        cells = self.maze.route.cells
        on_stone = self._has_stone.ravel()[cells]
        arms = arms_through(walls_along(cells)[on_stone[:-1] | on_stone[1:]], self.maze.shape)
        color = mix(self.theme.path[0], self.theme.paper, THREAD_PALENESS)
        width = max(THREAD_WIDTH * (self.pitch - self.wall_width), self.hairline or 0)
        thread = replace(self.tiles(arms, np.zeros_like(arms), (color,)), width=width, form="round")
        return self.scene(self.finished_walls, thread, trails=[self.trail(cells)])

    def scene(
        self,
        walls: tuple[Lattice, ...],
        *floors: Lattice,
        trails: Sequence[Lattice] = (),
        extra: tuple[Polygon, ...] = (),
    ) -> Scene:
        under, over = self.round_a_trail(walls) if trails else ((), (*self._stones, *walls))
        lattices = (*floors, *under, *trails, *over)
        return Scene(self.size, self.theme.paper, lattices, self._marks + extra)

    def round_a_trail(self, walls: tuple[Lattice, ...]) -> tuple[tuple[Lattice, ...], ...]:
        """What lies under a trail, and what lies over it.

        Thick walls would chop strokes up, so they go under, and only a thin line shows on top.
        """
        if self.mesh or not self._draws_strokes or self._wall_share <= WALL_WIDTHS["rounded"]:
            return (), (*self._stones, *walls)
        thin = replace(self, look=replace(self.look, wall_width=WALL_WIDTHS["lines"])).wall_width
        if self.hairline is None:  # as odd or even as the thick wall, so that it stays crisp
            thin += (self.wall_width - thin) % 2
        return walls, (*self._stones, replace(walls[-1], width=thin))

    @property
    def _draws_strokes(self) -> bool:
        """Whether the picture is made of cells that meet across walls, not of one unbroken line."""
        return self.maze.route.subject != "drawing" or self.maze.route.has_stones

    @property
    def _wall_share(self) -> float:
        return self.look.wall_width or WALL_WIDTHS[self.look.style or ""]

    @cached_property
    def _stones(self) -> tuple[Lattice, ...]:
        if not len(self.maze.stones):
            return ()
        dots = self._has_stone * np.uint8(DOT)
        width = STONE_WIDTH * (self.pitch - self.wall_width)
        width = max(width, 1.2 if self.hairline is None else self.hairline)
        layer = self.tiles(dots, np.zeros_like(dots), (stone_color(self.theme),))
        return (replace(layer, width=width, form="round"),)

    @cached_property
    def finished_walls(self) -> tuple[Lattice, ...]:
        return self.walls(self.maze.arms)

    def walls(self, arms: Bytes) -> tuple[Lattice, ...]:
        """The walls that stand when the cells have these arms."""
        posts, theme = post_arms(self.maze, arms), self.theme
        form = "round" if self.look.style == "rounded" or self.mesh else "square"

        def layer(color: str, drop: float = 0, opacity: float = 1) -> Lattice:
            origin = self.origin.real + drop, self.origin.imag + drop
            place = origin, self.pitch, self.wall_width
            return Lattice(posts, np.zeros_like(posts), (color,), *place, form, opacity, self.mesh)  # type: ignore[arg-type]

        if self.look.style != "relief":
            return (layer(theme.wall),)
        rise = self.pitch / 14 if self.hairline else max(1, round(self.pitch / 14))
        side, top = mix(theme.wall, "#000000", 0.35), mix(theme.wall, "#ffffff", 0.3)
        return layer("#000000", 2 * rise, 0.2), layer(side, rise), layer(top)

    def trail(self, cells: Ints) -> Lattice:
        """A path from the start, in the solution's colours."""
        if self._around_the_route is not None:
            reached = np.append(mask_of(cells, self.maze.shape), False)[self._around_the_route]
            return self.tiles(reached * np.uint8(DOT), *self._gradient)
        colored = ~self._has_stone.ravel()[cells]
        arms = arms_through(walls_along(cells)[colored[:-1] & colored[1:]], self.maze.shape)
        arms.flat[cells[colored & (arms.flat[cells] == 0)]] = DOT
        (tones, colors), route = self._trail_paint, self.maze.route
        if self.look.style != "rounded" or self.mesh or route.subject != "drawing":
            return self.tiles(arms, tones, colors)
        if self._draws_strokes:  # a ribbon that stopped at each wall would break them into beads
            return replace(self.tiles(_joined(arms > 0), tones, colors), form="round")
        width = 0.86 * (self.pitch - self.wall_width)
        if self.hairline is None:  # as odd or even as puts its edges on whole pixels
            width = max(1, int(width) + (int(width) + self.pitch + self.wall_width) % 2)
        arms = with_doors(arms, route, 1 + (cells[-1] == route.cells[-1]))
        return replace(self.tiles(arms, tones, colors), width=width, form="round")

    @cached_property
    def _around_the_route(self) -> Ints | None:
        """On a screen that would show a portrait as a negative, the colour goes round the route.

        Then this has, for each cell to be coloured, the nearest cell of the route; or else -1.
        """
        route = self.maze.route
        suits = (route.subject == "light") == is_dark(self.theme.paper)
        if not route.is_photo or suits or self.hairline or not route.picture_box:
            return None
        from picmaze.imaging.masks import nearest  # scipy is slow to import

        left, top, right, bottom = map(round, route.picture_box)
        in_box = np.zeros(route.shape, bool)
        in_box[top:bottom, left:right] = True
        cells = np.ravel_multi_index(nearest(route.mask), route.shape)
        return np.where(in_box & route.inside & ~route.colored(), cells, -1)

    @cached_property
    def _has_stone(self) -> Mask:
        return mask_of(self.maze.stones, self.maze.shape)

    def tiles(self, present: Bytes, tones: Bytes, colors: tuple[str, ...]) -> Lattice:
        first = self.origin + (0 if self.mesh else self.pitch * (0.5 + 0.5j))
        origin = first.real, first.imag
        return Lattice(
            present, tones, colors, origin, self.pitch, self.pitch, "tile", mesh=self.mesh
        )

    @cached_property
    def _trail_paint(self) -> tuple[Bytes, tuple[str, ...]]:
        """The tone that each cell takes when a trail is on it, and the colours. Tone 0 is faint."""
        route, theme = self.maze.route, self.theme
        if route.colors and not self.look.path_color:
            colors = [_legible(color, theme.paper) for color in route.colors]
            tones = np.zeros(route.shape, np.uint8)
            tones.flat[route.cells] = route.tones
            return tones, (mix(theme.wall, theme.paper, 0.65), *colors)
        tones, gradient = self._gradient
        return tones * ~mask_of(route.cells[route.tones == 0], route.shape), gradient

    @cached_property
    def _gradient(self) -> tuple[Bytes, tuple[str, ...]]:
        """The theme's colours, from the top of the route to its foot."""
        route, theme = self.maze.route, self.theme
        steps = 1 if theme.path[0] == theme.path[1] else GRADIENT_STEPS
        colors = [mix(*theme.path, step / max(1, steps - 1)) for step in range(steps)]
        rows = np.flatnonzero(route.mask.any(1))
        down = (np.arange(route.shape[0]) - rows[0]) * steps // len(rows)
        tones = np.ones(route.shape, np.uint8) + down.clip(0, steps - 1).astype(np.uint8)[:, None]
        return tones, (mix(colors[steps // 2], theme.paper, FAINT), *colors)

    @cached_property
    def _marks(self) -> tuple[Polygon, ...]:
        route, theme = self.maze.route, self.theme
        centres = [self.centre(cell) for cell in route.cells[[0, -1]].tolist()]
        for end, door in enumerate(route.doors):
            if door and self.mesh and self.margin:  # as if a square cell lay within the door
                centres[end] = (
                    self._middle_of(route.cells[-end], door) - OUTWARD[door] * self.pitch / 2
                )
        colors = theme.start, theme.goal
        return end_marks(centres, route.doors, colors, self.pitch, self.margin, self._rim())

    def _rim(self) -> Points:
        """Points along the outer wall, if a mark could run into it."""
        if self.maze.inside.all() and not self.mesh:
            return np.empty(0)
        mesh = self.mesh or mesh_of(self.maze, square_posts(self.maze.shape))
        spots = mesh.along(mesh.sides.rim(self.maze.inside)[0], 2).ravel()
        return np.asarray(self.origin + self.pitch * spots)


def _joined(cells: Mask) -> Bytes:
    """Arms between all of these cells that are side by side."""
    east, south = np.zeros((2, *cells.shape), bool)
    east[:, :-1], south[:-1] = cells[:, :-1] & cells[:, 1:], cells[:-1] & cells[1:]
    arms = join_arms(east, south)
    arms[cells & (arms == 0)] = DOT
    return arms


def stone_color(theme: Theme) -> str:
    return mix(theme.wall, theme.paper, 0.1 if is_dark(theme.paper) else 0.55)


def _legible(color: str, paper: str) -> str:
    """A picture's own colour, moved so that it shows on the paper and the walls show on it."""
    own = rgb(color)
    if is_dark(paper):  # black ink becomes nearly white
        return mix(color, "#ffffff", 0.9 * max(0, 1 - own.max() / DIMMEST_ON_DARK))
    if own.max() < DIMMEST_ON_LIGHT:
        return mix(color, "#ffffff", (DIMMEST_ON_LIGHT - own.max()) / (255 - own.max()))
    # A pale colour is deepened, as if painted again, which keeps its hue clean.
    depth = 256 - own
    coats = max(1, min(256, 256 - rgb(paper).min() + PALEST_ON_LIGHT) / depth.max())
    return hex_of(256 - coats * depth)

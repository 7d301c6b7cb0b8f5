"""A photo engraved in a maze's walls: a portrait from across the room, and a maze from close by."""

from dataclasses import replace

import numpy as np

from picmaze.carve.graded import Terrain, graded
from picmaze.carve.plain import doors_for
from picmaze.curves.bend import bent
from picmaze.curves.curved import rounded
from picmaze.curves.whirlpools import whirlpools
from picmaze.imaging import masks
from picmaze.model.arrays import Box, Floats, Mask, Shape
from picmaze.model.curves import middles, sampled, unit
from picmaze.model.grids.rings import rings_within
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Drawing, Ink, Maze, Outline, Route
from picmaze.model.mesh import Mesh
from picmaze.model.search import Ways, largest_part
from picmaze.options.maze import Options
from picmaze.options.paper import MM, Room
from picmaze.route.page_grids import (
    PEN_CELL,
    narrowest,
    page_grids,
    scale_to_fit,
    upright_or_turned,
)
from picmaze.walls.colors import washes
from picmaze.walls.framing import Interest, interest, quiet_spot, window_on
from picmaze.walls.swelling import Tones, floor_of, shading, swollen

USUAL_SIZE, LEAST_SIZE, PITCH = 76, 8, 3 * MM
#: Costs: of a step across the lines; more for that in the dark, and on a face; of a random cut.
ACROSS, IN_THE_DARK, ON_A_FACE, CUT = 0.5, 0.7, 0.4, 2.5
CUTS, CHEAP_GAPS, DEAR = (
    0.035,
    0.15,
    2.2,
)  # shares of the edges; and how much more the other gaps cost
MORE_CHOICES = 1.35  # than usual, as long rings are dull


def engraved_maze(
    drawing: Drawing, options: Options, room: Room | None, seed: int, rng: np.random.Generator
) -> Maze:
    ink, options = drawing.readings[0], replace(options, grid=options.grid or "round")
    assert ink.photo
    form = ink.mask if options.shape == "picture" else drawing.form
    seen = interest(ink, ink.photo)
    mesh, box, pivot = _placed(ink, seen, form, options, room)
    tones, ways = Tones(ink, ink.photo, seen, box, mesh.extent), Ways(mesh)
    mouths = middles(mesh.curves[ways.edges])
    normal = 1j if pivot is None else unit(mouths - pivot)
    across: Floats = (unit(mesh.centres[ways.one] - mesh.centres[ways.other]) / normal).real ** 2
    if grain := options.grid == "curved" and whirlpools(np.zeros_like(mesh.inside), rng):
        across = np.asarray(grain.rings.flat[ways.one] != grain.rings.flat[ways.other], float)
    costs = across * (
        ACROSS + (IN_THE_DARK * tones.wanted + ON_A_FACE * tones.busy)[tones.pixels(mouths)]
    )
    luck = rng.random(len(costs))  # few gaps are cheap, or they would line up as a scar
    costs = np.where(luck < CUTS, CUT, costs * np.where(luck < 1 - CHEAP_GAPS, DEAR, 1))
    ends, sides = doors_for(ways, options)
    effort = options.effort(int(mesh.inside.sum()))
    effort = (
        effort
        if options.age
        else effort._replace(
            choices=(
                round(MORE_CHOICES * effort.choices[0]),
                round(MORE_CHOICES * effort.choices[1]),
            )
        )
    )
    draft = graded(
        Terrain(ways, costs, np.ones(mesh.inside.size)), ends, effort, options.algorithm, rng
    )
    route = Route.through(mesh, draft.tree.path, sides if options.ends == "border" else None)
    maze = Maze(
        replace(route, picture_box=box, in_walls=True), draft.passages, seed, options.difficulty
    )
    if grain:
        maze = maze.on(
            bent(
                maze,
                grain.rings,
                grain,
                [rounded(Outline(mesh.inside, masks.magnified(mesh.inside, 4)))],
            )
        )
    floor = floor_of(maze.mesh, tones)
    wash = (
        shading(tones, floor)
        if ink.colors is None
        else washes(tones.painted(ink.colors, floor), tones.box, is_photo=True)
    )
    return replace(
        maze,
        coats=tuple(coat for coat in (*wash, *swollen(maze, tones, floor)) if len(coat.curves)),
    )


def _placed(
    ink: Ink, seen: Interest, form: Mask | None, options: Options, room: Room | None
) -> tuple[Mesh, Box, complex | None]:
    """The mesh, where the whole photo lies on it, and the middle of its rings."""
    is_round, (height, width) = (
        options.grid == "round",
        np.divide(ink.mask.shape, max(ink.mask.shape)),
    )
    is_disc = is_round and form is None and not (room and room.is_screen)
    rows, columns = _counts(
        (1, 1) if is_disc else (ink.mask if form is None else form).shape, options, room
    )
    mesh = GRIDS["square" if is_round else options.tiling].build((rows, columns))
    corner, size = window_on(seen, mesh.extent[1] / mesh.extent[0], is_disc)
    scale = mesh.extent[0] / size.imag
    pivot, first = (quiet_spot(seen, corner, size) - corner) * scale, -corner * scale
    if is_round:
        mesh = rings_within((rows, columns), pivot, is_disc, form)
    elif form is not None:
        mesh = mesh.within(sampled(form, mesh.centres, mesh.extent).reshape(mesh.shape))
    mesh = mesh.within(largest_part(mesh, mesh.inside))
    mesh.hub = mesh.hub if mesh.hub is not None and mesh.inside[mesh.hub] else None
    last = first + scale * complex(width, height)
    left, top, right, bottom = np.round([first.real, first.imag, last.real, last.imag], 3).tolist()
    return mesh, (left, top, right, bottom), pivot if is_round else None


def _counts(proportions: tuple[int, ...], options: Options, room: Room | None) -> Shape:
    """Rows and columns. On paper, cells are as small as a pen allows."""
    kind, size = GRIDS[options.tiling].kind, options.size
    height, width = np.divide(proportions[:2], kind.spacing).tolist()
    if room and room.is_screen:
        (width, height), size = (
            np.divide(room.sides[0], kind.spacing[::-1]).tolist(),
            size or round(1.5 * USUAL_SIZE),
        )
    elif room:
        cell = room.cell or (None if options.age else max(PEN_CELL, PITCH * narrowest(options)))
        grids = page_grids(
            options, replace(room, cell=cell), Mesh if kind.hub is not None else kind
        )[0]
        size = upright_or_turned(grids, scale_to_fit(height, width))
    size = size or USUAL_SIZE
    scale = scale_to_fit(height, width)((size, size) if isinstance(size, int) else size)
    rows, columns = (
        int(np.clip(round(scale * side), LEAST_SIZE, options.largest)) for side in (height, width)
    )
    return rows, columns

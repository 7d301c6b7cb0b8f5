"""A photo engraved in a maze's walls: a portrait from across the room, and a maze from close by."""

from dataclasses import replace

import numpy as np

from picmaze.carve.carver import carve
from picmaze.carve.fillers import TerrainFiller
from picmaze.carve.terrain import Terrain
from picmaze.curves.bend import bent
from picmaze.curves.curved import SAMPLES, rounded
from picmaze.curves.whirlpools import whirlpools
from picmaze.imaging import masks
from picmaze.model.arrays import Floats
from picmaze.model.curves import middles, unit
from picmaze.model.doors import far_ends
from picmaze.model.drawing import Drawing, Outline
from picmaze.model.grain import Grain
from picmaze.model.maze import Maze, RouteSubject
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder
from picmaze.options.paper import Room
from picmaze.scene.engraving import Engraver, samples_at
from picmaze.walls.colors import photo_washes
from picmaze.walls.framing import interest
from picmaze.walls.plate import plate_for
from picmaze.walls.tones import Tones, shading

#: Costs: of a step across the lines; more for that in the dark, and on a face; of a random cut.
ACROSS, IN_THE_DARK, ON_A_FACE, CUT = 0.5, 0.7, 0.4, 2.5
CUTS = 0.035  # of the edges
#: All but this share of the gaps cost this much more, or the cheapest would line up as a scar.
CHEAP_GAPS, DEAR = 0.15, 2.2


def engraved_maze(
    drawing: Drawing, recipe: Recipe, room: Room | None, rng: np.random.Generator
) -> Maze:
    ink = drawing.readings[0]
    assert ink.photo
    form = ink.mask if recipe.shape == "picture" else drawing.form
    seen, (height, width) = interest(ink, ink.photo), ink.mask.shape
    mesh, box, pivot = plate_for((height, width), seen, form, recipe, room)
    tones, ways = Tones(ink, ink.photo, seen, box, mesh), PathFinder(mesh)
    grain = whirlpools(np.zeros_like(mesh.inside), rng) if recipe.grid == "curved" else None
    costs = _costs(ways, tones, grain or pivot, rng)
    terrain = Terrain(ways, costs, np.ones(mesh.inside.size), stops=0)
    filler = TerrainFiller(recipe.algorithm, rng, terrain)
    draft = carve(terrain, far_ends(mesh, recipe.doors), recipe.level.effort, filler)
    subject: RouteSubject = "light" if recipe.on_dark else "shade"
    route = replace(draft.route, picture_box=box, in_walls=True, subject=subject)
    maze = Maze(route, draft.passages, recipe)
    if grain:
        outline = rounded(Outline(mesh.inside, masks.magnified(mesh.inside, SAMPLES)))
        maze = maze.on(bent(maze, grain.rings, grain, [outline]))
    engraver = Engraver(maze)
    floor = engraver.floor
    if ink.colors is None:
        wash = shading(tones, floor)
    else:
        wash = photo_washes(tones.laid_colors(ink.colors), floor & tones.covered, tones.box)
    return maze.painted([*wash, *engraver.walls(tones.wanted)])


def _costs(
    ways: PathFinder, tones: Tones, lines: Grain | complex | None, rng: np.random.Generator
) -> Floats:
    """The lines follow a grain, or go round a point, or else are level. Gaps in them do harm."""
    mesh = ways.mesh
    mouths = middles(mesh.curves[ways.edges])
    if isinstance(lines, Grain):
        across = lines.rings.flat[ways.one] != lines.rings.flat[ways.other]
    else:
        normal = 1j if lines is None else unit(mouths - lines)
        across = (unit(mesh.centres[ways.one] - mesh.centres[ways.other]) / normal).real ** 2
    harm = (
        ACROSS
        + (IN_THE_DARK * tones.wanted + ON_A_FACE * tones.busy)[samples_at(mouths, tones.shape)]
    )
    luck = rng.random(len(mouths))
    return np.where(luck < CUTS, CUT, across * harm * np.where(luck < 1 - CHEAP_GAPS, DEAR, 1))

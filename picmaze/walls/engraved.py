"""Engrave a photo in a maze's walls: a portrait from across the room, and a maze from close by.

An engraver shades with long parallel lines, which swell where the picture is dark. Here the walls
are those lines. So the maze is carved with corridors that run along them, and with few gaps, since
each gap in a line is a pale fleck:

    ----====####====----
    ----====#  #====----      a gap, which does most harm in the dark and on a face
    ----====####====----

The steps are to frame the photo on a mesh (`plate.py`), work out its tones there (`tones.py`),
carve the maze, and swell its walls (`scene/engraving.py`).
"""

from dataclasses import replace

import numpy as np

from picmaze.carve.carver import carve
from picmaze.carve.fillers import TerrainFiller
from picmaze.carve.terrain import Terrain
from picmaze.curves.bend import bent
from picmaze.curves.curved import SAMPLES, rounded
from picmaze.curves.whirlpools import whirlpools
from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.model.curves import Points, middles, unit
from picmaze.model.doors import far_ends
from picmaze.model.drawing import Drawing, Outline
from picmaze.model.grain import Grain
from picmaze.model.maze import Maze, RouteSubject
from picmaze.model.recipe import Recipe
from picmaze.model.search import PathFinder
from picmaze.options.paper import Room
from picmaze.scene.engraving import Engraver, sample_points, samples_at
from picmaze.walls.colors import photo_washes
from picmaze.walls.framing import interest
from picmaze.walls.plate import Plate, plate_for
from picmaze.walls.tones import Tones, shading

# What it costs to open an edge. The carver opens the cheapest first, and one along a line is free.
#: A gap in a line costs this,
GAP_COST = 0.5
#: and up to this much more where the photo is dark,
DARK_COST = 0.7
#: and this much more for each unit of how busy it is there, as a face is.
BUSY_COST = 0.4
#: Only this share of the edges, at random, cost so little. Else the cheapest line up as a scar.
CHEAP_SHARE = 0.15
#: The rest cost this many times as much.
DEAR_FACTOR = 2.2
#: This share of the edges, at random, are kept as walls, to cut long corridors into dead ends.
CUT_SHARE = 0.035
#: The cost of opening one of those.
CUT_COST = 2.5

#: Cells. The wash leaves a disc of this radius bare at the hub, so that the goal can be found.
BARE_HUB = 1.5
#: The wash shows the middle tones, so the walls swell by these powers of a tone, mostly in shadow.
GAMMA_OVER_GREY = 1.25
GAMMA_OVER_COLOR = 2.2


def engraved_maze(
    drawing: Drawing, recipe: Recipe, room: Room | None, rng: np.random.Generator
) -> Maze:
    """Return a maze whose walls show the drawing's photo, and that fills the room if it has one."""
    ink = drawing.readings[0]
    assert ink.photo
    form = ink.mask if recipe.shape == "picture" else drawing.form
    seen = interest(ink, ink.photo)
    plate = plate_for(ink.mask.shape, seen, form, recipe, room)
    tones = Tones(ink, ink.photo, seen, plate.box, plate.mesh)

    grain = None
    if recipe.grid == "curved":
        grain = whirlpools(np.zeros_like(plate.mesh.inside), rng)
    maze = _carved(plate, tones, grain, recipe, rng)
    if grain:
        maze = _bent_to(grain, maze)
    return _inked(maze, tones, ink.colors)


def _carved(
    plate: Plate, tones: Tones, grain: Grain | None, recipe: Recipe, rng: np.random.Generator
) -> Maze:
    """Return a maze on the plate whose corridors run along the engraving's lines."""
    mesh = plate.mesh
    finder = PathFinder(mesh)
    gaps = middles(mesh.curves[finder.edges])
    crossing = _crossing(finder, gaps, grain, plate.pivot)
    costs = _costs(gaps, crossing, tones, rng)
    # Every cell is as good to visit as any other, and the route need tour no far places.
    terrain = Terrain(finder, costs, appeal=np.ones(mesh.inside.size), stops=0)
    filler = TerrainFiller(recipe.algorithm, rng, terrain)
    draft = carve(terrain, far_ends(mesh, recipe.doors), recipe.level.effort, filler)
    subject: RouteSubject = "light" if recipe.on_dark else "shade"
    route = replace(draft.route, picture_box=plate.box, in_walls=True, subject=subject)
    return Maze(route, draft.passages, recipe)


def _crossing(
    finder: PathFinder, gaps: Points, grain: Grain | None, pivot: complex | None
) -> Floats:
    """Return, for a step through each edge, 0 if it is along the lines and 1 if it is across.

    The lines follow the grain if there is one, or else go round the pivot, or else are level.
    `gaps` is the middle of each edge.
    """
    if grain:
        changes_ring = grain.rings.flat[finder.one] != grain.rings.flat[finder.other]
        return np.asarray(changes_ring, float)
    centres = finder.mesh.centres
    steps = unit(centres[finder.one] - centres[finder.other])
    across_the_lines = 1j if pivot is None else unit(gaps - pivot)
    # Dividing unit vectors gives the angle between them. The square ignores which way a step goes.
    cosines = (steps / across_the_lines).real
    return np.asarray(cosines**2)


def _costs(gaps: Points, crossing: Floats, tones: Tones, rng: np.random.Generator) -> Floats:
    """Return the cost of opening each edge: the harm that its gap would do, varied at random."""
    samples = samples_at(gaps, tones.shape)
    # `tones.wanted` is how dark the photo is to be at each sample, from 0 to 1.
    harm = GAP_COST + (DARK_COST * tones.wanted + BUSY_COST * tones.busy)[samples]
    luck = rng.random(len(gaps))
    factors = np.where(luck < 1 - CHEAP_SHARE, DEAR_FACTOR, 1)
    return np.where(luck < CUT_SHARE, CUT_COST, crossing * harm * factors)


def _bent_to(grain: Grain, maze: Maze) -> Maze:
    """Return a maze of squares with its walls curved along the grain, and its corners rounded."""
    inside = maze.mesh.inside
    outline = rounded(Outline(inside, masks.magnified(inside, SAMPLES)))
    return maze.on(bent(maze, grain.rings, grain, [outline]))


def _inked(maze: Maze, tones: Tones, colors: Bytes | None) -> Maze:
    """Return the maze with swollen walls, over a wash of grey or of the photo's colours."""
    engraver = Engraver(maze)
    washed = engraver.floor & _off_the_hub(maze, tones)
    if colors is None:
        wash = shading(tones, washed)
        swelling = tones.wanted**GAMMA_OVER_GREY
    else:
        wash = photo_washes(tones.laid_colors(colors), washed & tones.covered, tones.box)
        swelling = tones.wanted**GAMMA_OVER_COLOR
    return maze.painted([*wash, *engraver.walls(swelling)])


def _off_the_hub(maze: Maze, tones: Tones) -> Mask:
    """Return, for each sample, whether it is clear of the hub, if the maze has one."""
    mesh = maze.mesh
    if mesh.hub is None:
        return np.ones(tones.shape, bool)
    return np.asarray(np.abs(sample_points(tones.shape) - mesh.centres[mesh.hub]) > BARE_HUB)

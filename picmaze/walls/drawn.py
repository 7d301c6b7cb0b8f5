"""A maze that flows round a drawing, whose own lines are among its walls. Lengths are cells."""

from dataclasses import replace

import numpy as np
from scipy import spatial

from picmaze.carve.forest import Forest
from picmaze.carve.graded import Terrain, graded
from picmaze.carve.tour import far_doors
from picmaze.errors import no_room
from picmaze.model.arrays import Ints, Mask, mask_of
from picmaze.model.curves import pairs
from picmaze.model.maze import Drawing, Maze, Route
from picmaze.model.search import Ways, parts_of, way_back
from picmaze.model.solve import checked
from picmaze.options.ages import Effort
from picmaze.options.maze import Options
from picmaze.options.paper import Room
from picmaze.walls.inking import inked
from picmaze.walls.layout import laid_out
from picmaze.walls.linework import linework
from picmaze.walls.site import Site

TRIES = 14
KEPT_ROUTE = 0.9  # a mended maze whose solution has less of its length is carved afresh
STOPS = 5  # in far parts of the subject, at most
FEWEST_CELLS = 6


def drawn_maze(
    drawing: Drawing, options: Options, room: Room | None, seed: int, rng: np.random.Generator
) -> Maze:
    """A passage that turns out too narrow as it is drawn is shut, and the maze is mended."""
    ink = drawing.readings[0].mask
    layout = laid_out(ink, drawing.form, options, room)
    site = Site(layout, linework(ink, layout.box, layout.pen, is_words=drawing.picture is None))
    passable = site.passable
    maze = _carved(site, passable, options, seed, rng)
    for attempt in range(TRIES):
        maze = _simplified(maze, options.rung.limits) if options.rung else maze
        drawn, pinched = inked(site, maze, drawing.readings[0].colors)
        if not len(pinched):
            break
        passable = passable & ~mask_of(pinched, passable.shape)
        mended = _mended(site, maze, passable, pinched, may_open=attempt < TRIES - 3)
        least = KEPT_ROUTE * len(maze.route.cells) * (attempt < TRIES // 2)
        is_sound = mended and len(mended.route.cells) >= least
        maze = mended if mended and is_sound else _carved(site, passable, options, seed, rng)
    return drawn


def _simplified(maze: Maze, limits: Effort) -> Maze:
    """The smallest false branches are closed, if there are too many."""
    tree = checked(maze)
    firsts = tree.branches(limits.deep)
    surplus = firsts[np.argsort(-tree.depth[firsts], kind="stable")][limits.choices[1] :]
    inside = maze.mesh.inside & ~mask_of(surplus, tree.parent.shape)
    for cell in tree.order.tolist() if len(surplus) else ():
        inside[cell] &= inside[tree.parent[cell]]
    passages = maze.passages[inside[maze.mesh.sides[:, maze.passages]].all(0)]
    return replace(maze.on(maze.mesh.within(inside)), passages=passages)


def _mended(site: Site, maze: Maze, passable: Mask, shut: Ints, may_open: bool) -> Maze | None:
    """What was cut off is joined by an edge near by, or left closed; None if that is the goal."""
    ways = Ways(site.mesh(passable).within(maze.mesh.inside))
    far = spatial.KDTree(pairs(site.middles[shut])).query(pairs(site.middles[ways.edges]))[0]
    (forest := Forest(ways.mesh)).open(maze.passages[passable[maze.passages]])
    if may_open:
        forest.open(ways.edges[np.argsort(far + site.costs[ways.edges] / 2)])
    start, goal = maze.route.cells[[0, -1]].tolist()
    steps, before = ways.search(goal, np.where(np.isin(ways.edges, forest.passages), 1, np.inf))
    if not (joined := steps < np.inf)[start]:
        return None
    path = np.array(way_back(before, start))
    route = replace(
        maze.route, mesh=ways.mesh.within(joined), cells=path, tones=np.ones(len(path), np.uint8)
    )
    return replace(
        maze, route=route, passages=forest.passages[joined[site.sides[0, forest.passages]]]
    )


def _carved(
    site: Site, passable: Mask, options: Options, seed: int, rng: np.random.Generator
) -> Maze:
    mesh = site.mesh(passable)
    parts, at_doors = parts_of(mesh, mesh.inside), site.sides[1, passable & (site.sides[0] < 0)]
    sizes = np.bincount(parts) * np.isin(np.arange(parts.max() + 1), parts[at_doors])
    sizes[0] = 0  # the largest part that could have a door is the maze
    mesh = mesh.within(mesh.inside & (parts == sizes.argmax()))
    if mesh.inside.sum() < FEWEST_CELLS:
        raise no_room()
    ways = Ways(mesh)
    ends, sides = far_doors(ways, options)
    terrain = Terrain(ways, site.costs[ways.edges], site.appeal, STOPS)
    draft = graded(terrain, ends, options.effort(int(mesh.inside.sum())), options.algorithm, rng)
    route = Route.through(mesh, draft.tree.path, sides if options.ends == "border" else None)
    route = replace(route, picture_box=site.layout.box, in_walls=True)
    return Maze(route, draft.passages, seed, options.difficulty)

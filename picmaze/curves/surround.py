"""Grow a finished maze outwards, to cover a screen, and keep its solution just as it is.

    +-----------------+
    |    new cells    |
    |   . . . . . .   |   The old cells along the seam are carved again, all but those of the
    |   .   old   .   |   solution. Otherwise the old outer wall would show as a frame.
    |   . . . . . .   |
    +-----------------+

Throughout, `old` is a mask of the larger grid, which is true on the cells of the first maze.
"""

from dataclasses import replace

import numpy as np

from picmaze.carve.bands import Bands
from picmaze.carve.camouflage.decoys import lay_decoys
from picmaze.carve.camouflage.stones import run_lengths, scatter_stones
from picmaze.carve.fillers import Filler
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle
from picmaze.carve.winding import join_loose_ends, wind
from picmaze.model.arrays import Mask, mask_of
from picmaze.model.curves import Points
from picmaze.model.drawing import Outline
from picmaze.model.grids.curved import CurvedSquares
from picmaze.model.grids.square import square_posts
from picmaze.model.grids.table import GRIDS
from picmaze.model.lattice import ARM_COUNT
from picmaze.model.maze import Maze
from picmaze.model.solve import checked

#: The rows to add above and below, and the columns to add on the left and the right.
Padding = tuple[tuple[int, int], tuple[int, int]]

# The fewer dead ends a maze has, the more its surroundings must wind, if they are to look like it.
# That is measured as its *calm*, from 0 to 1.
#: The calm of a maze with no dead ends, before it is cut down to 1.
CALM_AT_MOST = 1.4
#: It falls by this much as the share of dead ends goes from 0 to 1. So at 12%, none is left.
CALM_PER_DEAD_END = 12
#: At full calm, winding passages cover this share of the new cells. Over 1 is all that they can.
WINDING_COVER = 1.1
#: They also have this weight for filling nooks, which would otherwise be dead ends.
WINDING_TIDINESS = 2
#: At any calm they have this weight for going straight on, so they prefer to turn.
WINDING_STRAIGHTNESS = -0.3
#: Cells. New discs of rings reach this far into a curved maze, which hides the straight seam.
DEEPEST_SCALLOP = 4


def enlarged(maze: Maze, padding: Padding, is_secret: bool) -> Maze:
    """Return the maze with more cells round it, proved perfect.

    If it `is_secret`, its passages are shuffled. Built in their true order, they would show the
    solution first.
    """
    maze = surround(maze, padding)
    checked(maze)
    if is_secret:
        return replace(maze, passages=np.random.default_rng(maze.seed).permutation(maze.passages))
    return maze


def surround(maze: Maze, padding: Padding) -> Maze:
    """Add the cells, and carve them to look like the old ones."""
    if not np.any(padding):
        return maze
    rng = np.random.default_rng(maze.seed)
    old = np.pad(maze.mesh.inside, padding)
    padded = _on_larger_grid(maze, old, padding)
    if isinstance(maze.mesh, CurvedSquares):
        post_moves = np.pad(maze.mesh.posts - square_posts(maze.mesh.shape), padding)
        grown = _filled_curved(padded, old, post_moves, rng)
    else:
        grown = _filled_straight(padded, old, rng)
    # A maze with stones needs false ones on the new cells too, or the old part would stand out.
    return _with_more_stones(grown, old, rng) if len(maze.stones) else grown


def _on_larger_grid(maze: Maze, old: Mask, padding: Padding) -> Maze:
    """Return the maze renumbered for the larger grid, whose new cells are not yet joined up."""
    (above, below), (before, after) = padding
    rows, columns = old.shape
    mesh = GRIDS[maze.mesh.grid].build((rows, columns))
    new_number = np.flatnonzero(old)

    # A door is gone if there are new cells beyond it.
    added = {"top": above, "bottom": below, "left": before, "right": after}
    start_door, goal_door = (None if not side or added[side] else side for side in maze.route.doors)
    box = maze.route.picture_box
    if box:
        left, top, right, bottom = box
        box = left + before, top + above, right + before, bottom + above
    route = replace(
        maze.route,
        mesh=mesh,
        cells=new_number[maze.route.cells],
        doors=(start_door, goal_door),
        picture_box=box,
    )
    one, other = maze.mesh.cells_beside(maze.passages)
    passages = mesh.edges_between(new_number[one], new_number[other])
    return replace(maze, route=route, passages=passages, stones=new_number[maze.stones])


def _filled_straight(maze: Maze, old: Mask, rng: np.random.Generator) -> Maze:
    """Carve the new cells with decoys of any picture, and with winding passages."""
    route = maze.route
    new_or_beside = maze.mesh.widened(~old)
    forest = _forest_within(maze, kept=~new_or_beside | route.mask)
    if route.picture_box:  # the route draws a picture
        forest.open(lay_decoys(route, ~old, share=1, rng=rng))
    dead_end_share = np.mean(ARM_COUNT[maze.arms[old]] == 1)
    calm = float(np.clip(CALM_AT_MOST - CALM_PER_DEAD_END * dead_end_share, 0, 1))
    style = SnakeStyle(straight=WINDING_STRAIGHTNESS, tidy=WINDING_TIDINESS * calm)
    wind(forest, route.free(), WINDING_COVER * calm, style, rng)
    join_loose_ends(forest, route.free(), rng)
    return _finished(maze, forest, rng)


def _filled_curved(maze: Maze, old: Mask, post_moves: Points, rng: np.random.Generator) -> Maze:
    """Carve the new cells in discs of rings, and bend them to those.

    `post_moves` is how far each post (a corner of a cell) was from its square place already.
    """
    # These need scipy, which is slow to import.
    from picmaze.curves.bend import bent
    from picmaze.curves.whirlpools import whirlpools
    from picmaze.imaging import masks

    mesh = maze.mesh
    route = maze.route
    grain = whirlpools(np.zeros_like(old), rng)
    disc_centres = grain.centres[:-1, :-1]  # each cell goes by its top left post
    is_in_outer_disc = ~old[disc_centres.imag.astype(int), disc_centres.real.astype(int)]
    # The old cells near the seam that are carved again, as part of a disc whose centre is outside.
    scallops = is_in_outer_disc & masks.dilated(~old, DEEPEST_SCALLOP)
    kept = ~(mesh.widened(~old) | scallops) | route.mask

    forest = _forest_within(maze, kept)
    bands = np.where(kept, 0, grain.rings)
    Bands(mesh, bands, ~kept, rng).open(forest, maze.recipe.algorithm)
    maze = _finished(maze, forest, rng)

    posts = square_posts(mesh.shape) + post_moves
    maze = maze.on(CurvedSquares(mesh.inside, posts, maze.standing))
    is_among_kept = masks.round_posts(kept).all(axis=0)
    touches_route = masks.round_posts(route.mask).any(axis=0)
    frame = Outline(mesh.inside, fine=masks.magnified(mesh.inside, 2))
    return maze.on(bent(maze, bands, grain, [frame], pinned=is_among_kept | touches_route))


def _forest_within(maze: Maze, kept: Mask) -> Forest:
    """Return a start for carving, in which just the passages between `kept` cells are open."""
    one, other = maze.mesh.cells_beside(maze.passages)
    forest = Forest(maze.mesh)
    forest.open(maze.passages[kept.flat[one] & kept.flat[other]])
    return forest


def _finished(maze: Maze, forest: Forest, rng: np.random.Generator) -> Maze:
    """Join up whatever is still apart, with the maze's own algorithm."""
    filler = Filler(maze.recipe.algorithm, rng)
    filler.fill(forest, maze.route.free())
    return replace(maze, passages=filler.finish(forest))


def _with_more_stones(maze: Maze, old: Mask, rng: np.random.Generator) -> Maze:
    """Scatter stones as thickly on the new cells as they lie on the old."""
    count = round(len(maze.stones) * (~old).sum() / old.sum())
    laid = mask_of(maze.stones, old.shape)
    stones = scatter_stones(laid, ~old, maze.arms, run_lengths(maze.route), count, rng)
    return replace(maze, stones=stones)

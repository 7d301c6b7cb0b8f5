"""Cover an area of a square grid with winding closed loops, which pass through nearly every cell.

The loops are `arms`: an array of (rows, columns), with a bit for each neighbour that a cell is
linked to. A small area is annealed as it is. For a large one that would be slow, so one tile is
annealed, repeated like wallpaper, and cut to the area's shape.
"""

import numpy as np

from picmaze.imaging.anneal import LAST_TEMPERATURE, NEVER, grow_loops
from picmaze.imaging.pieces import join_touching
from picmaze.model.arrays import Bytes, Floats, Mask
from picmaze.model.lattice import EAST, NORTH, SOUTH, WEST, join_arms

#: Sweeps of annealing: enough for loops to spread over an area.
SWEEPS = 40
#: The last sweep is colder than a route's, so that hardly a cell is left out.
COLDEST = LAST_TEMPERATURE / 2
#: Cells along a tile's side: quick to anneal, yet too large for the eye to see it repeat.
TILE_SIDE = 112
#: Cells on each side of the seam between two tiles that are annealed again, to hide it.
SEAM_REACH = 2
#: In an area of more cells than this, repeating a tile is quicker than annealing them all.
WORTH_TILING = 40_000


def cover(
    arms: Bytes, cells: Mask, zone: Mask, rng: np.random.Generator, link_cost: Floats | None = None
) -> None:
    """Anneal `arms` in place, within `zone`, so that loops pass through `cells` and no others."""
    # A cost below 0 rewards a visit.
    cost = np.where(cells, np.float32(-1), np.float32(NEVER))
    grow_loops(arms, cost, zone, SWEEPS, rng, link_cost, coldest=COLDEST)


def tiled_loops(cells: Mask, rng: np.random.Generator) -> Bytes:
    """Return the arms of closed loops through nearly all of these cells, made from one tile.

    Cutting the repeated tile to shape would leave loose ends. So it is first turned into the posts
    (the cells' corners) that lie inside its loops. Those posts are cut to shape, and the outline of
    any set of posts is closed loops again:

        o---o---o---o          o---o---o
        | #   #   # |          | #   # |          o  a cell
        o   o---o---o    ->    o   o---o          #  a post inside a loop
        | # |                  | # |
        o---o                  o---o
    """
    rows, columns = cells.shape
    repeats = (rows // TILE_SIDE + 1, columns // TILE_SIDE + 1)
    repeated = np.tile(_seamless_tile(rng), repeats)
    enclosed = _enclosed_posts(repeated[: rows - 1, : columns - 1])
    among_cells = cells[:-1, :-1] & cells[1:, :-1] & cells[:-1, 1:] & cells[1:, 1:]
    posts = np.pad(enclosed & among_cells, 1)
    # Two cells are linked if just one of the two posts between them is enclosed.
    east = posts[:-1, 1:] ^ posts[1:, 1:]
    south = posts[1:, :-1] ^ posts[1:, 1:]
    return join_arms(east, south)


def one_way(arms: Bytes) -> Bytes:
    """Return one arm of each cell of these loops, so that each loop is walked in one direction.

    It is the direction that keeps the enclosed posts on the right hand.
    """
    is_enclosed = _enclosed_posts(arms)  # the post that is beside both its east and south links
    east = (arms & EAST) > 0
    south = (arms & SOUTH) > 0
    forwards = join_arms(east & is_enclosed, south & ~is_enclosed) & (EAST | SOUTH)
    backwards = join_arms(east & ~is_enclosed, south & is_enclosed) & (WEST | NORTH)
    return np.asarray(forwards | backwards, np.uint8)


def _seamless_tile(rng: np.random.Generator) -> Bytes:
    """Return a tile of loops that wraps round, so that no seam shows where it is repeated."""
    tile = np.zeros((TILE_SIDE, TILE_SIDE), np.uint8)
    everywhere = np.ones(tile.shape, bool)
    cover(tile, everywhere, everywhere, rng)
    join_touching(tile, rng)
    # Rolled by half, its edges meet in a cross in the middle, where they are annealed together.
    middle = TILE_SIDE // 2
    tile = np.roll(tile, middle, axis=(0, 1))
    seam = slice(middle - SEAM_REACH, middle + SEAM_REACH)
    cross = np.zeros_like(everywhere)
    cross[seam, :] = True
    cross[:, seam] = True
    cover(tile, everywhere, cross, rng)
    return tile


def _enclosed_posts(arms: Bytes) -> Mask:
    """Return whether the post at the bottom right of each cell is inside a loop.

    By the even-odd rule, that changes with each link that is crossed on the way to the post: first
    down the leftmost column of posts, and then along its row.
    """
    leftmost = np.bitwise_xor.accumulate((arms[:, :1] & EAST) > 0, axis=0)
    along_row = np.bitwise_xor.accumulate((arms & SOUTH) > 0, axis=1)
    differs_from_leftmost = along_row ^ along_row[:, :1]
    enclosed: Mask = leftmost ^ differs_from_leftmost
    return enclosed

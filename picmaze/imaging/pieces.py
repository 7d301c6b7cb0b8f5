"""Find the separate *pieces* that annealing leaves on a grid, and join those that touch.

A piece is the path or a closed loop. They are held as `arms`: an array of (rows, columns), with a
bit for each neighbour that a cell is linked to. Where two pieces run side by side, one flip (see
`flips.py`) makes them one:

    --o---o--        --o   o--
                ->     |   |
    --o---o--        --o   o--
"""

import numpy as np
from scipy import sparse

from picmaze.imaging.flips import (
    BOTTOM_AND_RIGHT,
    BOTTOM_RIGHT,
    PARALLEL_LINKS,
    TOGGLES,
    TOP_AND_LEFT,
    TOP_LEFT,
    links_of,
    squares_touching,
)
from picmaze.model.arrays import Bytes, Ints
from picmaze.model.clusters import Buffer, find, find_all
from picmaze.model.compiled import run
from picmaze.model.lattice import walls_crossed


def link_graph(arms: Bytes) -> tuple[sparse.csr_array, Ints]:
    """Return a graph of the links, and the number of the cell that each of its nodes stands for.

    Only the cells that have arms are nodes, since on a large grid they are few.
    """
    cells = np.flatnonzero(arms > 0)
    node_of_cell = np.empty(arms.size, np.int32)
    node_of_cell[cells] = np.arange(len(cells))
    # Each link is numbered 2 * node if it leads east from that node, and 1 more if it leads south.
    links = walls_crossed(arms.take(cells))
    from_nodes = links >> 1
    leads_south = links & 1
    to_cells = cells[from_nodes] + np.where(leads_south, arms.shape[1], 1)
    edges = (from_nodes, node_of_cell[to_cells])
    graph = sparse.csr_array((np.ones(len(links)), edges), shape=(len(cells), len(cells)))
    return graph, cells


def join_touching(arms: Bytes, rng: np.random.Generator) -> Ints:
    """Join all the pieces that run side by side, at random places. `arms` is changed in place.

    Returns, for each cell, a number for the piece that it is now on, or 0 if it is on none.
    """
    pieces = _labelled_pieces(arms)
    squares = squares_touching(arms > 0)
    # Opposite corners of a square with parallel links are on different links.
    piece_pairs = pieces.ravel()[squares[[TOP_LEFT, BOTTOM_RIGHT]]]
    is_parallel = np.isin(links_of(arms.ravel()[squares]), PARALLEL_LINKS)
    would_join = is_parallel & (piece_pairs[0] != piece_pairs[1])
    order = rng.permutation(np.flatnonzero(would_join))

    squares_in_order = np.ascontiguousarray(squares[:, order].T)
    pairs_in_order = np.ascontiguousarray(piece_pairs[:, order].T)
    parent = np.arange(pieces.max() + 1, dtype=np.int32)
    run(_flip_where_apart, arms.size, arms, squares_in_order, pairs_in_order, TOGGLES, parent)
    return find_all(parent).take(pieces)


def _labelled_pieces(arms: Bytes) -> Ints:
    """Return each cell's piece, numbered from 1. Cells with no arms are 0."""
    graph, cells = link_graph(arms)
    _, components = sparse.csgraph.connected_components(graph, directed=False)
    pieces = np.zeros(arms.shape, np.int32)
    pieces.flat[cells] = 1 + components
    return pieces


def _flip_where_apart(
    arms: Buffer, squares: Buffer, piece_pairs: Buffer, toggles: Buffer, parent: Buffer
) -> int:
    """Flip each square in turn if its two pieces are still apart, as in Kruskal's algorithm.

    `parent` is a union-find over the pieces. So that numba can compile this (see `model.compiled`),
    it returns a number and every array is flat: a square has 4 entries in `squares`, and 2 in
    `piece_pairs`.
    """
    for square in range(len(piece_pairs) // 2):
        one = find(parent, piece_pairs[2 * square])
        other = find(parent, piece_pairs[2 * square + 1])
        if one == other:
            continue
        top_and_left = arms[squares[4 * square + TOP_LEFT]] & TOP_AND_LEFT
        bottom_and_right = arms[squares[4 * square + BOTTOM_RIGHT]] & BOTTOM_AND_RIGHT
        # An earlier flip may have taken one of this square's links.
        if (top_and_left | bottom_and_right) in PARALLEL_LINKS:
            for corner in range(4):
                arms[squares[4 * square + corner]] ^= toggles[corner]
            parent[one] = other
    return 0

"""Turn a path and a crowd of closed loops, as annealing leaves them, into one path.

They are held as `arms`: an array of (rows, columns), with a bit for each neighbour that a cell is
linked to. The path and each loop are *pieces*. Pieces that run side by side are joined at once.
Those that do not touch are lured towards each other, by making the gaps between them cheap to visit
and annealing there. This is repeated, more strongly each time, for a fixed number of rounds.
"""

import numpy as np
from scipy import sparse

from picmaze.imaging import masks
from picmaze.imaging.anneal import END, NEVER, anneal
from picmaze.imaging.pieces import join_touching, link_graph
from picmaze.model.arrays import Bytes, Floats, Ints
from picmaze.model.lattice import ARM_COUNT, arms_through, walls_along
from picmaze.route.bridges import cells_of, shortest_bridges

#: Loops that are still apart after this many rounds are given up, so that the search always ends.
ROUNDS = 24
#: A loop with at most this share of the wanted cells is dropped. The path later grows over them.
NEGLIGIBLE_SHARE = 1.5e-4

# Costs are those of the annealer, in which visiting a wanted cell costs about -1.
#: Near a gap, no cell costs more than this.
NEAR_GAP_COST = -0.2
#: A cell in the gap itself costs this much less again.
GAP_REWARD = 1
#: The annealed zone reaches one cell round each gap, and one more after each so many rounds.
ROUNDS_PER_WIDENING = 6
#: Sweeps of annealing in the first round. Each later round has one more.
FIRST_SWEEPS = 4
#: The temperature in the first round: hot enough for the pieces to wander.
FIRST_TEMPERATURE = 0.4
#: It rises by 1 in this many rounds.
ROUNDS_PER_DEGREE = 12


def merge_loops(arms: Bytes, cost: Floats, ends: tuple[int, int], rng: np.random.Generator) -> None:
    """Join the loops to the path between the two cells `ends`, in place, and leave only that path.

    `cost` is the cost of visiting each cell, which is negative where the path is wanted.
    """
    start, goal = ends
    has_crossing = (ARM_COUNT[arms] > 2).any()
    if has_crossing:  # one that had no room to come undone
        _keep_only_path(arms, start, goal)
    for round_number in range(ROUNDS):
        pieces = join_touching(arms, rng)
        _drop_negligible_loops(arms, pieces, cost, start)
        piece_count = np.count_nonzero(masks.count_in(pieces, pieces > 0))
        if piece_count == 1:
            return
        _lure_together(arms, pieces, cost, round_number, rng)
    _keep_only_path(arms, start, goal)


def _drop_negligible_loops(arms: Bytes, pieces: Ints, cost: Floats, start: int) -> None:
    """Erase the loops that have hardly any wanted cells, from both `arms` and `pieces`."""
    wanted_cells = masks.count_in(pieces, cost < 0)
    is_negligible = wanted_cells <= NEGLIGIBLE_SHARE * wanted_cells.sum()
    path = pieces.flat[start]
    is_negligible[path] = False
    arms[is_negligible.take(pieces)] = 0
    pieces[arms == 0] = 0


def _lure_together(
    arms: Bytes, pieces: Ints, cost: Floats, round_number: int, rng: np.random.Generator
) -> None:
    """Anneal round the shortest gaps between the pieces, with a reward for growing into them."""
    gaps = cells_of(shortest_bridges(pieces), like=pieces)
    zone = masks.dilated(gaps, 1 + round_number // ROUNDS_PER_WIDENING)
    luring_cost = cost.astype(np.float32)
    luring_cost[zone] = np.minimum(cost[zone], NEAR_GAP_COST)
    luring_cost[gaps] -= GAP_REWARD
    luring_cost[cost >= NEVER] = NEVER
    temperature = FIRST_TEMPERATURE + round_number / ROUNDS_PER_DEGREE
    sweeps = FIRST_SWEEPS + round_number
    anneal(arms, luring_cost, zone, np.full(sweeps, temperature), rng)


def _keep_only_path(arms: Bytes, start: int, goal: int) -> None:
    """Erase every link that is not on the shortest way from the start to the goal."""
    path = follow(arms, start, goal)
    arms[:] = arms_through(walls_along(path), arms.shape)
    arms.flat[[start, goal]] |= END  # a fifth arm, so that the ends have two like the other cells


def follow(arms: Bytes, start: int, goal: int) -> Ints:
    """Return the cells of the shortest way along the links, in order from `start` to `goal`."""
    graph, cell_of_node = link_graph(arms)
    start_node, goal_node = np.searchsorted(cell_of_node, [start, goal]).tolist()
    order, predecessors = sparse.csgraph.breadth_first_order(graph, goal_node, directed=False)
    never_forked = np.array_equal(predecessors[order[1:]], order[:-1])
    if never_forked and order[-1] == start_node:  # then the search itself walked the path
        return np.array(cell_of_node[order[::-1]], np.int32)
    towards_goal = memoryview(predecessors)  # which Python indexes faster than an array
    path = [start_node]
    while path[-1] != goal_node:
        path.append(towards_goal[path[-1]])
    return np.array(cell_of_node[path], np.int32)

"""Kruskal's algorithm: open walls in random order. Many short dead ends."""

import numpy as np

from picmaze.carve.forest import Forest, shuffled
from picmaze.model.lattice import Bytes, walls_crossed


def kruskal(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    walls = walls_crossed(ways).astype(np.int32)
    forest.open(walls[shuffled(len(walls), rng)])

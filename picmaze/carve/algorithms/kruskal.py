"""Kruskal's algorithm: open walls in random order. Many short dead ends."""

import numpy as np

from picmaze.carve.forest import Forest, shuffled
from picmaze.model.arrays import Bytes


def kruskal(forest: Forest, ways: Bytes, rng: np.random.Generator) -> None:
    walls = forest.mesh.crossed(ways).astype(np.int32)
    forest.open(walls[shuffled(len(walls), rng)])

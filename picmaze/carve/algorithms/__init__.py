"""The three ways to merge all that is left of a maze."""

from collections.abc import Callable

import numpy as np

from picmaze.carve.algorithms.dfs import dfs
from picmaze.carve.algorithms.kruskal import kruskal
from picmaze.carve.algorithms.walk import walk
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Bytes

#: Each merges all the clusters that it can reach by the given ways (arms).
ALGORITHMS: dict[str, Callable[[Forest, Bytes, np.random.Generator], None]] = {
    "walk": walk,
    "kruskal": kruskal,
    "dfs": dfs,
}

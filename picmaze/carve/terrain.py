"""The *terrain* of a maze: what each edge costs to open, and where the route should go.

A plain maze's is level. Round a picture in the walls, an edge that would cut the picture is dear.
"""

from dataclasses import dataclass

import numpy as np

from picmaze.carve.algorithms import ALGORITHMS
from picmaze.carve.forest import Forest
from picmaze.model.arrays import Floats, Ints, Mask, mask_of
from picmaze.model.mesh import Mesh
from picmaze.model.search import PathFinder, minimum_spanning_tree

# Costs. A step across the grain of the corridors costs 1.
#: The most that chance adds to an edge.
LUCK = 0.3
#: A step along the outer wall costs this much more: it has choices on one side only.
ALONG_RIM = 0.6
#: From this cost, an edge is opened only if there is no other way, as through a picture's line.
LAST_RESORT = 3
#: From this cost, even the route goes a long way round, as it does round a face.
FORBIDDING = 50
#: Added to every edge, because scipy takes an edge that costs 0 for no edge.
NEARLY_FREE = 1e-3
#: The route visits at most this many places that are far from each other.
USUAL_STOPS = 5


@dataclass(frozen=True, eq=False)
class Terrain:
    finder: PathFinder
    #: The cost of opening each of the finder's edges.
    costs: Floats
    #: For each cell, how much the route should want to go there, from -1 to 1.
    appeal: Floats
    #: How many far places the route is to visit (see `tour.py`).
    stops: int = USUAL_STOPS
    #: The fewest steps that a detour may add (see `detours.py`). Short ones make the route zigzag.
    shortest_detour: int = 1

    @property
    def mesh(self) -> Mesh:
        return self.finder.mesh

    def luck(self, algorithm: str, rng: np.random.Generator) -> Floats:
        """A random cost for each edge. It is lower on the passages of a maze by this algorithm.

        So whatever takes the cheapest edges has the algorithm's look.
        """
        forest = Forest(self.mesh)
        forest.open(self.mesh.favoured)  # the edges of a weave's crossings
        ALGORITHMS[algorithm](forest, self.mesh.arms_within(self.mesh.inside), rng)
        is_wall = ~np.isin(self.finder.edges, forest.passages)
        return NEARLY_FREE + LUCK / 2 * (rng.random(len(is_wall)) + is_wall)

    def cheapest_tree(self, costs: Floats, usable: Mask | None = None) -> Mask:
        """Which edges are in a minimum spanning forest of the usable ones."""
        edges = np.arange(len(costs)) if usable is None else np.flatnonzero(usable)
        one = self.finder.one[edges]
        other = self.finder.other[edges]
        chosen = minimum_spanning_tree(one, other, costs[edges], self.mesh.inside.size)
        return mask_of(edges[chosen], costs.shape)


def level_ground(mesh: Mesh, bands: Ints | None = None, spares_rim: bool = False) -> Terrain:
    """Return a plain maze's terrain, in which every cell appeals alike.

    The route follows any `bands`, which number each cell's corridor. If it `spares_rim`, it keeps
    off the cells by the outer wall.
    """
    finder = PathFinder(mesh)
    costs = np.full(len(finder.edges), LUCK)
    if bands is not None:
        costs[bands.flat[finder.one] != bands.flat[finder.other]] += 1
    on_rim = rim_of(mesh).ravel()
    costs[on_rim[finder.one] & on_rim[finder.other]] += FORBIDDING if spares_rim else ALONG_RIM
    costs[np.isin(finder.edges, mesh.favoured)] = 0  # so that the route uses a weave's crossings
    # The cells left over must then reach the goal by way of the rim. A tour of far places would
    # bend the route into bays, whose cells one false branch could cut off from there.
    if spares_rim:
        return Terrain(finder, costs, np.where(on_rim, -1.0, 1.0), stops=0)
    return Terrain(finder, costs, np.ones(len(on_rim)))


def rim_of(mesh: Mesh) -> Mask:
    """The cells by the outer wall."""
    return mask_of(mesh.rim.cells, mesh.inside.shape)

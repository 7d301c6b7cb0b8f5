"""Fillers give a maze its texture. They fill the cells round the route; the carver does the rest.

Filler          an algorithm's own look
BandFiller      corridors that follow rings
TerrainFiller   the cheapest edges first, so that a picture in the walls is spared
Camouflage      like the route itself, so that a hidden picture does not show (`camouflage`)
"""

import numpy as np

from picmaze.carve.algorithms import ALGORITHMS
from picmaze.carve.bands import Bands
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import SnakeStyle
from picmaze.carve.terrain import LAST_RESORT, Terrain
from picmaze.model.arrays import Bytes, Floats, Ints, Mask
from picmaze.model.maze import Route


class Filler:
    """Fills with an algorithm alone. The carver calls the methods in the order of this class."""

    #: How the false branches wind as they set off.
    snake_style = SnakeStyle(tidy=0.5)

    def __init__(self, algorithm: str, rng: np.random.Generator) -> None:
        self.algorithm = algorithm
        self.rng = rng

    def begin(self, forest: Forest, route: Route) -> Mask:
        """Open whatever must come before the forks. Returns the cells that those may use."""
        self.route = route
        free = route.free()
        favoured = route.mesh.favoured  # the edges of a weave's crossings
        one, other = route.mesh.cells_beside(favoured)
        forest.open(favoured[free.flat[one] & free.flat[other]])
        return free

    def merit_of_forks(self, on_route: Ints, beside: Ints) -> Floats:
        """Score a fork between each two cells, from 0 to 1; or -inf where there may be none."""
        return np.zeros(len(beside))

    def ways_for_branches(self, free: Mask) -> Bytes:
        """The arms along which a false branch may set off."""
        return self.route.mesh.arms_within(free)

    def fill(self, forest: Forest, cells: Mask) -> None:
        """Merge the clusters among these cells, as far as they touch."""
        self.by_algorithm(forest, cells)

    def finish(self, forest: Forest) -> Ints:
        """Join the pockets that the route shuts in. Returns all the passages."""
        self.by_algorithm(forest, forest.mesh.inside)
        return forest.passages

    def by_algorithm(self, forest: Forest, cells: Mask) -> None:
        """Merge the clusters among these cells with the algorithm that the user chose."""
        if not forest.whole:
            ALGORITHMS[self.algorithm](forest, forest.mesh.arms_within(cells), self.rng)


class BandFiller(Filler):
    """Keeps its corridors to numbered bands of cells, as `bands.py` describes."""

    def __init__(self, algorithm: str, rng: np.random.Generator, numbers: Ints) -> None:
        """`numbers` says which band each cell is in."""
        super().__init__(algorithm, rng)
        self._numbers = numbers

    def begin(self, forest: Forest, route: Route) -> Mask:
        free = super().begin(forest, route)
        self.bands = Bands(route.mesh, self._numbers, free, self.rng)
        return free

    def merit_of_forks(self, on_route: Ints, beside: Ints) -> Floats:
        """A fork looks best where a band ends at the route."""
        return self.bands.tips()[beside].astype(float)

    def ways_for_branches(self, free: Mask) -> Bytes:
        mesh = self.route.mesh
        return mesh.arms(self.bands.edges[self.bands.along]) & mesh.arms_within(free)

    def fill(self, forest: Forest, cells: Mask) -> None:
        Bands(forest.mesh, self._numbers, cells, self.rng).open(forest, self.algorithm)
        self.by_algorithm(forest, cells)


class TerrainFiller(Filler):
    """Kruskal's algorithm, on a terrain's costs."""

    def __init__(self, algorithm: str, rng: np.random.Generator, terrain: Terrain) -> None:
        super().__init__(algorithm, rng)
        self._terrain = terrain
        self._finder = terrain.finder

    def begin(self, forest: Forest, route: Route) -> Mask:
        self._costs = self._terrain.costs + self._terrain.luck(self.algorithm, self.rng)
        return super().begin(forest, route)

    def merit_of_forks(self, on_route: Ints, beside: Ints) -> Floats:
        edges = self.route.mesh.edges_between(on_route, beside)
        is_cheap = np.isin(edges, self._finder.edges[self._costs < LAST_RESORT])
        return np.where(is_cheap, 0, -np.inf)

    def ways_for_branches(self, free: Mask) -> Bytes:
        """Just the edges that `fill` would open anyway."""
        in_tree = self._terrain.cheapest_tree(self._costs, self._cheap_among(free))
        return self.route.mesh.arms(self._finder.edges[in_tree])

    def fill(self, forest: Forest, cells: Mask) -> None:
        cheap = np.flatnonzero(self._cheap_among(cells))
        forest.open(self._finder.edges[cheap[np.argsort(self._costs[cheap])]])

    def finish(self, forest: Forest) -> Ints:
        """A pocket that opens off the route is one more choice, so that is a last resort too."""
        on_route = self.route.mask.ravel()
        at_route = on_route[self._finder.one] | on_route[self._finder.other]
        forest.open(self._finder.edges[np.argsort(self._costs + LAST_RESORT * at_route)])
        return forest.passages

    def _cheap_among(self, cells: Mask) -> Mask:
        """For each of the finder's edges: whether it joins two of these cells, and is cheap.

        An edge that costs `LAST_RESORT` or more would cut the picture, or the like.
        """
        are_among = cells.flat[self._finder.one] & cells.flat[self._finder.other]
        return np.asarray(are_among & (self._costs < LAST_RESORT))

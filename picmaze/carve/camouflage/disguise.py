"""Fill round a hidden picture with the route's own texture, so that the picture does not show.

A route gives itself away in three ways, and each has its answer:

- it has long straights and staircases, so *decoys* like those are laid elsewhere;
- it has few dead ends, so the cells round it are wound into *snakes*, which have few too;
- it has a junction at every fork, so as many junctions are scattered elsewhere.

Last, the texture is measured, and dead ends are moved until it is even (`steering`).
"""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from picmaze.carve.camouflage.decoys import lay_decoys, lay_junctions
from picmaze.carve.camouflage.meander import CALM, calmness, meanders
from picmaze.carve.camouflage.steering import GLANCE, steered
from picmaze.carve.fillers import Filler
from picmaze.carve.forest import Forest
from picmaze.carve.snakes import FULL, SnakeStyle
from picmaze.carve.winding import join_loose_ends, wind
from picmaze.imaging.covering import one_way
from picmaze.model.arrays import Bytes, Ints, Mask
from picmaze.model.lattice import ARM_COUNT, is_straight
from picmaze.model.maze import Route
from picmaze.options.effort import Effort

#: Calmness is 0 for a route that is a line, and 1 for a filled area. These are the walls that
#: snakes open at each, for each free cell. It can pass 1, as they also join other passages.
SNAKE_COVERS = 0.25, 1.1
#: Kruskal and depth-first are chosen for their look, so snakes take at most this share there.
COVER_BESIDE_OTHERS = 0.3
#: How hard snakes try to strand no cells, round a filled area.
TIDIEST = 5
#: A portrait has few straights, so it gets this share of the usual decoys.
PHOTO_DECOYS = 0.1
#: Holes that are cut in the meanders, for each loose end or fork that they lack.
HOLES = 0.4
#: As the share of the route that is straight goes through the first range, the snakes' weight for
#: going straight goes through the second.
STRAIGHT_BY_ROUTE = (0.15, 0.55), (-3, 0.3)
#: Likewise, from the effort's rate of forks to the share of the free cells that are junctions.
JUNCTIONS_BY_FORKS = (0.15, 0.43), (0, 0.17)


class Camouflage(Filler):
    """The filler for a picture that is hidden among straight squares."""

    def __init__(
        self, algorithm: str, rng: np.random.Generator, route: Route, effort: Effort
    ) -> None:
        super().__init__(algorithm, rng)
        self._calm = calmness(route.mask)
        self._fork_rate = effort.fork_rate
        #: Round a filled area, even snakes have too many dead ends. Meanders, which are closed
        #: winding loops, have none. They would hide the look of any but the usual algorithm.
        self._uses_meanders = algorithm == "walk" and (route.is_photo or self._calm > CALM)
        arms = route.mesh.arms(route.mesh.edges_along(route.cells))
        straight_share = is_straight(arms)[route.mask].mean()
        straight = float(np.interp(straight_share, *STRAIGHT_BY_ROUTE))
        self.snake_style = SnakeStyle(
            straight=0 if self._uses_meanders else straight, tidy=TIDIEST * self._calm**2
        )

    def begin(self, forest: Forest, route: Route) -> Mask:
        free = super().begin(forest, route)
        # A filled area has no long lines to be copied, so the calmer the route, the fewer decoys.
        share = PHOTO_DECOYS if route.is_photo else 1 - self._calm
        forest.open(lay_decoys(route, free, share, self.rng))
        if self._uses_meanders:
            #: The walls that they pass through.
            self._meanders = meanders(free, None, self.rng)
            # If branches all go one way round them, each ends just behind the next one's fork.
            # That leaves the fewest dead ends.
            lanes = one_way(route.mesh.arms(self._meanders))
            self.snake_style = replace(self.snake_style, lanes=lanes)
        return free

    def fill(self, forest: Forest, cells: Mask) -> None:
        #: The cells of the forks and the decoys, which steering must leave alone.
        self._deliberate = forest.arms() > 0
        if self._uses_meanders:
            forest.open(self._meanders_with_holes(forest.arms()))
        else:
            junctions = (1 - self._calm) * float(np.interp(self._fork_rate, *JUNCTIONS_BY_FORKS))
            forest.open(lay_junctions(self.route, cells & ~self._deliberate, junctions, self.rng))
            wind(forest, cells, self._snake_cover(), self.snake_style, self.rng)
        join_loose_ends(forest, cells, self.rng)
        self.by_algorithm(forest, cells)

    def finish(self, forest: Forest) -> Ints:
        passages = super().finish(forest)
        return steered(passages, forest.arms(), self.route.mask, self._deliberate, self.rng)

    def _snake_cover(self) -> float:
        cover = float(np.interp(self._calm, (0, 1), SNAKE_COVERS))
        return cover if self.algorithm == "walk" else min(cover, COVER_BESIDE_OTHERS)

    def _meanders_with_holes(self, arms: Bytes) -> Ints:
        """Return the walls to open for closed meanders, less some holes.

        A meander is also cut where it would run into the side of a branch or a decoy.
        The holes give the maze as many loose ends and forks everywhere as it has near the route.
        """
        mesh = self.route.mesh
        is_full = ARM_COUNT[arms].ravel() >= FULL
        one, other = mesh.cells_beside(self._meanders)
        walls = self.rng.permutation(self._meanders[~(is_full[one] | is_full[other])])
        is_end_or_fork = mesh.inside & (ARM_COUNT[arms | mesh.arms(walls)] != 2)
        density = ndimage.uniform_filter(is_end_or_fork.astype(np.float32), 2 * GLANCE + 1)
        lacking = density[self.route.mask].mean() - density[mesh.inside].mean()
        is_hole = self.rng.random(arms.size, np.float32) < HOLES * lacking
        one, other = mesh.cells_beside(walls)
        return np.asarray(walls[~(is_hole[one] | is_hole[other])])

"""Keep room for the several goals of the `which` task, and lay a long road to each.

The goals stand far from the start and from each other, and so mostly in the corners. Each has a
round *site* on which no road runs but its own, which comes straight in:

      . . .
    . . x = = = o - - -          x the goal    = its drive    o its doorstep    . kept clear
      . . .

Every road but the route is joined to the route, as near to the start as it can be. The task then
cuts it off there (see `activities/which.py`). The roads cross on bridges, so that the eye alone
cannot tell which leads where.
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.model.curves import Points, unit
from picmaze.model.grids.roads import ROAD
from picmaze.model.search import parts_of
from picmaze.model.spreading import farthest_points
from picmaze.model.token_places import largest_goal
from picmaze.roads.field import Field
from picmaze.roads.network import BRIDGES_APART, Network
from picmaze.roads.routes import Router

#: The middles of other roads keep this far from a goal's edge.
CLEAR_OF_GOAL = 0.4
#: A goal may reach this far past the edge of the ground, into its margin.
OVERHANG = 0.2
#: Chance moves each square by up to this much while the sites are chosen, so that pages differ.
SHUFFLE = 0.8
#: The road to a false goal aims at this share of the route's length, to leave ground for the next.
FALSE_SHARE = 0.8
#: A bridge is further than this from the road's fork, or the cut would leave a stub beside it.
BRIDGE_FROM_FORK = 1.9
#: Squares are in one line if they are less than this far to its side.
IN_LINE = 0.1


class Site(NamedTuple):
    square: int
    #: For each square: whether the site takes it, and whether the goal's own road may still use it.
    is_taken: Mask
    is_drive: Mask


def sites_on(
    field: Field, start: int, count: int, may_end: Mask, rng: np.random.Generator
) -> list[Site]:
    """Return up to so many sites, in a random order, on squares where a road `may_end`."""
    radius = ROAD * largest_goal("which", field.size / ROAD)
    allowed = field.squares.inside.ravel() & may_end
    roomy = np.flatnonzero(allowed & (field.ground.depth_at(field.centres) > radius - OVERHANG))
    places = field.centres[roomy] + SHUFFLE * rng.random((len(roomy), 2)) @ [1, 1j]
    reach = radius + CLEAR_OF_GOAL
    chosen = roomy[farthest_points(places, count, [field.centres[start]], apart=2 * reach)]
    return [_site_at(square, field, reach) for square in rng.permutation(chosen).tolist()]


def _site_at(square: int, field: Field, reach: float) -> Site:
    """Its drive leads towards the middle of the field."""
    offsets: Points = field.centres - field.centres[square]
    middle = offsets[field.squares.inside.ravel()].mean()
    (around,) = field.squares.neighbors_of(np.array([square]))
    ways_out = unit(offsets[around])
    heading = ways_out[(ways_out * middle.conjugate()).real.argmax()]
    seen = offsets * heading.conjugate()  # turned so that the drive runs along x
    is_drive = (np.abs(seen.imag) < IN_LINE) & (seen.real > -IN_LINE) & (seen.real < reach + 1)
    is_drive &= field.squares.inside.ravel()
    return Site(square, is_drive | (np.abs(offsets) < reach), is_drive)


def lay_road_to(
    site: Site, field: Field, network: Network, route: list[int], router: Router
) -> list[int]:
    """Lay a road from the route to a false goal. Returns its squares; none, if it finds no way."""
    free = network.free_mask() | site.is_drive
    crossings = _crossings(field, network, free)
    free[crossings] = True
    parts = parts_of(field.squares, free.reshape(field.squares.inside.shape)).ravel()
    for fork in filter(network.has_plain_road_round, route):
        firsts = [each for each in network.free_around(fork) if parts[each] == parts[site.square]]
        if firsts:
            break
    else:
        return []
    for square in crossings:
        free[square] = abs(field.centres[square] - field.centres[fork]) > BRIDGE_FROM_FORK
    road = router.route(firsts[0], site.square, FALSE_SHARE * len(route), free, crossings)
    stops = [network.second_stop_on(each) if each in crossings else each for each in road]
    network.extend(fork, stops)
    return road


def _crossings(field: Field, network: Network, free: Mask) -> list[int]:
    """Return some squares, well apart, at which a new road could cross one that is there."""
    possible = [
        square
        for square in network.parent
        if square not in network.crossed
        and free[network.around[square]].sum() == 2
        and network.may_be_crossed(square)
    ]
    chosen = farthest_points(field.centres[possible], len(possible), apart=BRIDGES_APART)
    return [possible[at] for at in chosen]

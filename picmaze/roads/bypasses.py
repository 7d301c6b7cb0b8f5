"""Lay the roads that the `avoid` task needs: other ways through, each to be shut by a hazard.

A *bypass* is a false way that leaves the route, and ends right beside a later part of it. The task
then joins it up there, and stands a hazard near its end (see `activities/avoid.py`):

    start ====+==========+==== goal
              |          :
              '----------X
"""

from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.model.search import parts_of
from picmaze.roads.field import Field
from picmaze.roads.network import STRAIGHT, Network
from picmaze.roads.routes import Router

#: A bypass goes round at least this many squares of the route, and at best this share of it.
LEAST_SPARED = 4
SHARE_SPARED = 0.4
#: Its two ends are at least this far apart, so that it is a road and not a bump.
LEAST_SPAN = 1.9
#: Each square between its ends counts as this many against it, so that it is a short cut.
SPAN = 0.6
#: Chance adds up to this many squares to how well a bypass suits.
WHIM = 4
#: Every pair of openings is weighed, so a large maze offers only this many.
MOST_OPENINGS = 80


class _Opening(NamedTuple):
    """A step of the route, and a free square beside it."""

    step: int
    square: int


def lay_bypass(
    field: Field,
    network: Network,
    route: list[int],
    router: Router,
    may_end: Mask,
    rng: np.random.Generator,
) -> bool:
    """Lay one more bypass, and return whether there was room for it."""
    free = network.free_mask()
    parts = parts_of(field.squares, free.reshape(field.squares.inside.shape)).ravel()
    openings = [
        _Opening(step, square)
        for step, stop in enumerate(route)
        if network.has_plain_road_round(stop)
        for square in network.free_around(stop)
    ]
    openings = [openings[at] for at in rng.permutation(len(openings))[:MOST_OPENINGS]]
    ends = [
        end
        for end in openings
        if may_end[end.square] and abs(network.turn(*route[end.step - 1 : end.step + 2])) < STRAIGHT
    ]
    possible = [
        (first, last)
        for first in openings
        for last in ends
        if last.step - first.step >= LEAST_SPARED
        and parts[first.square] == parts[last.square]
        and abs(network.centres[first.square] - network.centres[last.square]) > LEAST_SPAN
    ]
    if not possible:
        return False
    spared = np.array([last.step - first.step for first, last in possible])
    centres = network.centres
    spans = np.array(
        [abs(centres[last.square] - centres[first.square]) for first, last in possible]
    )
    misses = np.abs(spared - SHARE_SPARED * len(route)) + SPAN * spans
    misses += WHIM * rng.random(len(possible))
    first, last = possible[misses.argmin()]
    # It wants no detours, which would take the room of the next.
    network.extend(route[first.step], router.shortest(first.square, last.square, free))
    network.kept.add(route[last.step])
    return True

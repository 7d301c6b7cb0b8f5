"""Grow the false ways of a maze of roads, as a person would draw them: few, long and sweeping.

They set out from forks that are spread along the route, and all grow at once, a square at a time,
until they are shut in. Each likes to go straight, and to run beside the roads that are there, which
leaves no ragged gaps. More then branch from those, into whatever ground is left.

    start ===+=====+=======.         = the route
             |     '-----. |
             '-------.   | |         A false way that comes out too short is taken up again, and
         .-----------'   o |         no fork or bridge is next to another.
         '----o   .========'

A *way* here is a list of stops of the `Network`, of which the first is its fork.
"""

from dataclasses import dataclass
from math import pi
from typing import NamedTuple

import numpy as np

from picmaze.model.arrays import Mask
from picmaze.roads.network import STRAIGHT, Network

# What a step is worth. The best one is taken.
#: A turn through a right angle loses this much,
TURN = 1.0
#: and this much more straight after a turn the other way, or after one the same way.
ZIGZAG = 1.2
HAIRPIN = 0.3
#: Each free square beside the new one loses this much (Warnsdorff's rule).
OPEN_SIDE = 0.55
#: Each square of room to go on in gains this much, counting up to so many.
ROOM = 0.6
ROOM_ENOUGH = 10
#: Heading straight for the goal gains this much, which makes a false way tempting.
LURE = 0.25
#: Chance adds up to this much.
WHIM = 0.7
#: Going over or under another road gains this much, while bridges are still wanted.
BRIDGE = 2.5

#: A road does not cross one that is within this many links of it, which would make a small curl.
SMALLEST_LOOP = 7
#: A dead end is at least this many squares past a bridge.
PAST_A_BRIDGE = 3
#: Left-over ground is offered first to ways of this many squares, and then to shorter ones.
LONG_WAY = 7
#: The forks are spread between these shares of the route. So a choice comes soon.
FIRST_FORK = 0.06
LAST_FORK = 0.85


class Wishes(NamedTuple):
    """What the false ways should be like."""

    #: The forks to spread along the route; and the most that it may have, to fill the ground.
    forks: int
    most_forks: float
    #: The fewest squares in a false way.
    shortest: int
    bridges: int
    #: For each square, whether a dead end is allowed there.
    may_end: Mask


@dataclass
class FalseWays:
    """Grows false ways on a network that has its route."""

    network: Network
    route: list[int]
    wishes: Wishes
    rng: np.random.Generator

    def grow(self) -> None:
        self._grow_together(self._first_steps())
        for shortest in (LONG_WAY, self.wishes.shortest):
            self._fill(shortest)

    def _first_steps(self) -> list[list[int]]:
        """Open forks evenly along the route. Returns a way of one step from each."""
        network = self.network
        ways = []
        count = max(0, self.wishes.forks - self.forks_on_the_route())
        for share in np.linspace(FIRST_FORK, LAST_FORK, count):
            nearest_first = np.abs(np.arange(len(self.route)) - share * len(self.route)).argsort()
            for fork in (self.route[at] for at in nearest_first):
                openings = self._openings(fork, self.wishes.shortest + 1)
                if openings:
                    first = max(openings, key=lambda each: network.room_from(each, ROOM_ENOUGH))
                    network.extend(fork, [first])
                    ways.append([fork, first])
                    break
        return ways

    def _fill(self, shortest: int) -> None:
        """Branch into the free ground wherever there is room for a way of so many squares."""
        network = self.network
        on_route = set(self.route)
        # The route comes last, since a fork there changes how hard the maze is.
        stops = self.rng.permutation(list(network.parent)).tolist()
        stops.sort(key=on_route.__contains__)
        for fork in stops:
            for first in self._openings(fork, shortest)[:1]:
                if fork in on_route and self.forks_on_the_route() >= self.wishes.most_forks:
                    continue
                network.extend(fork, [first])
                way = [fork, first]
                while self._step(way):
                    pass
                self._finish(way, shortest)
                stops += way[1:]

    def forks_on_the_route(self) -> int:
        return sum(len(self.network.joined[stop]) > 2 for stop in self.route)

    def _openings(self, fork: int, room: int) -> list[int]:
        """Return the free squares with so much room, to which a way may branch from this stop."""
        network = self.network
        if fork in network.crossed or not network.free_around(fork):
            return []
        if not network.has_plain_road_round(fork):
            return []
        return [each for each in network.free_around(fork) if network.room_from(each, room) == room]

    def _grow_together(self, ways: list[list[int]]) -> None:
        """Let the ways take a step each in turn, so that they share the ground fairly."""
        growing = ways
        while growing:
            growing = [way for way in growing if self._step(way)]
        for way in ways:
            self._finish(way, self.wishes.shortest)

    def _step(self, way: list[int]) -> bool:
        """Lengthen a way by its best step, and return whether it had any."""
        network = self.network
        tip = way[-1]
        worths = {square: self._worth(way, square) for square in network.free_around(tip)}
        crossed, beyond = self._crossing_ahead(way) or (None, None)
        if beyond is not None:
            worths[beyond] = self._worth(way, beyond) + BRIDGE
        if not worths:
            return False
        best = max(worths, key=worths.__getitem__)
        stops = [best]
        if crossed is not None and best == beyond:
            stops.insert(0, network.second_stop_on(crossed))
        network.extend(tip, stops)
        way += stops
        return True

    def _worth(self, way: list[int], square: int) -> float:
        network = self.network
        tip = way[-1]
        turn = network.turn(way[-2], tip, square)
        last_turn = network.turn(*way[-3:]) if len(way) > 2 else 0
        worth = WHIM * self.rng.random() - TURN * abs(turn) / (pi / 2)
        if min(abs(turn), abs(last_turn)) > STRAIGHT:
            worth -= HAIRPIN if turn * last_turn > 0 else ZIGZAG
        worth += ROOM * network.room_from(square, ROOM_ENOUGH)
        worth -= OPEN_SIDE * len(network.free_around(square))
        goal = network.centres[self.route[-1]]
        nearer = abs(network.centres[tip] - goal) - abs(network.centres[square] - goal)
        return worth + LURE * nearer

    def _crossing_ahead(self, way: list[int]) -> tuple[int, int] | None:
        """Return a square on which a way may cross another road, and the free square beyond it."""
        network = self.network
        if len(network.crossed) >= self.wishes.bridges:
            return None
        tip = way[-1]
        for square in network.around[tip]:
            if square not in network.joined or not network.may_be_crossed(square):
                continue
            # The crossed road can no longer be shortened past here, so it must be free to end here.
            nearby = network.within(square, PAST_A_BRIDGE - 1).difference(network.crossed)
            if not self.wishes.may_end[list(nearby)].all():
                continue
            for beyond in network.free_around(square):
                is_straight = abs(network.turn(tip, square, beyond)) < STRAIGHT
                has_room = network.room_from(beyond, PAST_A_BRIDGE) == PAST_A_BRIDGE
                if is_straight and has_room and square not in network.within(tip, SMALLEST_LOOP):
                    return square, beyond
        return None

    def _finish(self, way: list[int], shortest: int) -> None:
        """Shorten a way until it ends where it may. If it is then too short, take it all up."""
        network = self.network
        while len(way) > 1:
            # Where another way crosses this one, it must stay, and run on past the bridge.
            if any(stop in network.crossed.values() for stop in way[-PAST_A_BRIDGE:]):
                return
            is_by_a_bridge = any(stop in network.crossed for stop in way[-PAST_A_BRIDGE:])
            may_end = len(way) > shortest and not is_by_a_bridge and self.wishes.may_end[way[-1]]
            if may_end and not (len(way) > shortest + 1 and self._ends_in_a_hook(way)):
                return
            network.take_up(way.pop())

    def _ends_in_a_hook(self, way: list[int]) -> bool:
        """Whether it turns at both of the stops before its last. That looks like a fault."""
        turns = self.network.turn(*way[-3:]), self.network.turn(*way[-4:-1])
        return all(abs(turn) > STRAIGHT for turn in turns)

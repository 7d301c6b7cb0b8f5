"""A plan of roads while it is being made: which squares they take, and how those are joined.

The roads form a tree that hangs from the start. Its *stops* are numbered like the squares that they
lie on. Where a road crosses another, that square gets a second stop, with a new number.

These are plain lists and dictionaries, since a plan grows by one stop at a time.
"""

from cmath import phase
from collections.abc import Iterable

import numpy as np

from picmaze.model.arrays import Mask, mask_of
from picmaze.model.curves import Points
from picmaze.model.mesh import Mesh
from picmaze.roads.tree import RoadTree

#: A road counts as straight if it turns by less than this many radians.
STRAIGHT = 0.35
#: Two bridges are more than this many squares apart.
BRIDGES_APART = 2.8


class Network:
    def __init__(self, squares: Mesh, centres: Points, free: Mask, route: list[int]) -> None:
        """Begin with just the route. Other roads may take the squares that are `free`."""
        start, *onward = route
        #: The place of each stop.
        self.centres: list[complex] = centres.tolist()
        #: The squares that have no road yet.
        self.free: set[int] = set(np.flatnonzero(free).tolist()) - {start}
        #: For each stop so far, the one before it. The start is its own.
        self.parent = {start: start}
        #: For each stop so far, those that it is joined to.
        self.joined: dict[int, list[int]] = {start: []}
        #: For the second stop of each crossing, the first.
        self.crossed: dict[int, int] = {}
        #: The stops at which a task will add a fork of its own.
        self.kept: set[int] = set()
        rows = squares.neighbors_of(np.arange(len(centres))).tolist()
        #: For each square, those next to it.
        self.around = [[each for each in row if each != square] for square, row in enumerate(rows)]
        self.extend(start, onward)

    def extend(self, last: int, stops: Iterable[int]) -> None:
        """Lay a road from a stop that is already there, through these new ones."""
        for stop in stops:
            self.free.discard(stop)
            self.parent[stop] = last
            self.joined[stop] = [last]
            self.joined[last].append(stop)
            last = stop

    def second_stop_on(self, square: int) -> int:
        """Return a new stop, for a road that is to cross the one on this square."""
        stop = len(self.centres)
        self.centres.append(self.centres[square])
        self.crossed[stop] = square
        return stop

    def take_up(self, tip: int) -> None:
        """Shorten a dead end by its last stop."""
        self.joined[self.parent.pop(tip)].remove(tip)
        del self.joined[tip]
        if self.crossed.pop(tip, None) is None:
            self.free.add(tip)

    def free_mask(self) -> Mask:
        return mask_of(np.array([*self.free], int), (len(self.around),))

    def free_around(self, square: int) -> list[int]:
        return [each for each in self.around[square] if each in self.free]

    def room_from(self, square: int, enough: int) -> int:
        """Count the free squares that can be reached from this one, up to `enough`."""
        reached = [square]
        for each in reached:
            reached += [onward for onward in self.free_around(each) if onward not in reached]
            if len(reached) >= enough:
                return enough
        return len(reached)

    def within(self, stop: int, links: int) -> set[int]:
        """Return the stops that are up to so many links from this one, along the roads."""
        near = {stop}
        for _ in range(links):
            near.update([other for each in near for other in self.joined[each]])
        return near

    def is_plain(self, stop: int) -> bool:
        """Whether it is neither a fork nor part of a crossing."""
        is_crossing = stop in self.crossed or stop in self.crossed.values()
        return len(self.joined[stop]) <= 2 and not is_crossing and stop not in self.kept

    def has_plain_road_round(self, stop: int) -> bool:
        """Whether a fork or a bridge here would have no other next to it."""
        joined = self.joined[stop]
        return len(joined) == 2 and all(map(self.is_plain, [stop, *joined]))

    def may_be_crossed(self, square: int) -> bool:
        """Whether its road is straight, and well clear of forks, ends and other bridges."""
        if not self.has_plain_road_round(square):
            return False
        before, after = self.joined[square]
        if min(len(self.joined[before]), len(self.joined[after])) < 2:
            return False
        place = self.centres[square]
        is_apart = all(abs(self.centres[each] - place) > BRIDGES_APART for each in self.crossed)
        return is_apart and abs(self.turn(before, square, after)) < STRAIGHT

    def turn(self, before: int, stop: int, after: int) -> float:
        """Return the radians by which a road through these three turns clockwise."""
        centres = self.centres
        return phase((centres[after] - centres[stop]) / (centres[stop] - centres[before]))

    def as_tree(self, goal: int, rng: np.random.Generator) -> RoadTree:
        """Return the roads' middle lines. At each crossing, chance says which goes over."""
        number = {stop: at for at, stop in enumerate(self.parent)}
        above = np.arange(len(number))
        for pair in self.crossed.items():
            beneath, bridge = rng.permutation([number[stop] for stop in pair])
            above[beneath] = bridge
        points = np.array([self.centres[stop] for stop in number])
        parent = np.array([number[stop] for stop in self.parent.values()])
        return RoadTree(points, parent, number[goal], above)

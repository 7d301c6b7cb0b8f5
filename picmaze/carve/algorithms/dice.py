"""Chance for the carving algorithms.

Their loops are kernels (see `model/compiled.py`), which cannot call a random generator. So they are
given their luck beforehand, as an array of random bytes. Each byte is one *throw* of a die with 256
faces.
"""

from functools import cache

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.model.clusters import Buffer
from picmaze.model.compiled import run

FACES = 256


def random_throws(count: int, rng: np.random.Generator) -> Bytes:
    """Return this many random bytes."""
    # Cutting up the generator's raw 8-byte words is far quicker than `rng.integers`.
    words = rng.bit_generator.random_raw(count // 8 + 1)
    little_endian = words.astype("<u8", copy=False)  # so that a seed means the same on any machine
    return np.asarray(little_endian.view(np.uint8)[:count])


@cache
def direction_picks(directions: tuple[int, ...]) -> Bytes:
    """Return a table by which one throw picks one of a cell's ways out, with no loop.

    It has a row for each byte of *arms*, in which a bit is set for each direction to choose from,
    and a column for each throw. A kernel reads it flat, at `FACES * arms + throw`.
    """
    rows = []
    for arms in range(2 ** len(directions)):
        choices = [direction for direction in directions if (arms >> direction) & 1]
        rows.append(np.resize(choices or [0], FACES))  # the choices, over and over
    return np.array(rows, np.uint8)


def shuffled(numbers: Ints, cells: int, rng: np.random.Generator) -> Ints:
    """Return the numbers in a nearly random order. `cells` is the size of the maze, for `run`.

    They are dealt at random into 256 heaps, which are then put end to end: a counting sort. A maze
    looks no different for that than after a full shuffle, and is carved faster, since each heap
    goes through memory in order.
    """
    heaps = random_throws(len(numbers), rng)
    places = np.zeros(FACES + 1, np.uint32)
    dealt = np.empty(len(numbers), np.int32)
    run(_deal, cells, numbers, heaps, places, dealt)
    return dealt


def _deal(numbers: Buffer, heaps: Buffer, places: Buffer, dealt: Buffer) -> int:
    """Write the numbers to `dealt`, sorted by their heaps. `places` is scratch space, all zeros."""
    # Count each heap, and add up the counts, so that `places` has the index at which each starts.
    for heap in heaps:
        places[heap + 1] += 1
    for heap in range(1, len(places)):
        places[heap] += places[heap - 1]
    for at in range(len(numbers)):
        heap = heaps[at]
        dealt[places[heap]] = numbers[at]
        places[heap] += 1
    return 0  # a kernel must return a number

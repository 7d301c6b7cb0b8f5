"""Chance for the kernels, which take it ready-made. A throw of a die is one random byte."""

from functools import cache

import numpy as np

from picmaze.model.arrays import Bytes, Ints
from picmaze.model.clusters import Buffer
from picmaze.model.compiled import run

FACES = 256


def thrown(count: int, rng: np.random.Generator) -> Bytes:
    raw = rng.bit_generator.random_raw(count // 8 + 1)  # far quicker than `integers`
    return np.asarray(raw.astype("<u8", copy=False).view(np.uint8)[:count])


@cache
def turn_picks(turns: tuple[int, ...]) -> Bytes:
    """For each set of arms and each throw, the turn to take: a table is quicker than tests."""
    options = ([n for n in turns if arms >> n & 1] or [0] for arms in range(2 ** len(turns)))
    return np.array([np.resize(each, FACES) for each in options], np.uint8)


def shuffled(numbers: Ints, cells: int, rng: np.random.Generator) -> Ints:
    """Dealt at random into 256 heaps, which are then put end to end: a counting sort.

    A maze cannot tell this from a full shuffle, and it reads memory in order, heap by heap.
    """
    dealt, places = np.empty(len(numbers), np.int32), np.zeros(FACES + 1, np.uint32)
    run(_deal, cells, numbers, thrown(len(numbers), rng), places, dealt)
    return dealt


def _deal(numbers: Buffer, heaps: Buffer, places: Buffer, dealt: Buffer) -> int:
    for heap in heaps:
        places[heap + 1] += 1
    for heap in range(1, len(places)):
        places[heap] += places[heap - 1]
    for at in range(len(numbers)):
        dealt[places[heaps[at]]] = numbers[at]
        places[heaps[at]] += 1
    return 0

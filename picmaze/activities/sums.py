"""The built-in quizzes. Their wrong answers are the slips that children make."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.tokens import QuizItem

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"
#: A times table goes up to this many times.
TABLE_LENGTH = 12
#: Sums are drawn at random this many times, which gives enough different ones.
DRAWS = 200
#: A sum's answer is at least this share of the limit, so that "to 100" is not 2 + 3.
HARD_ENOUGH = 0.3

Maker = Callable[[int, np.random.Generator], Iterator[QuizItem]]


def _item(question: str, answer: int, slips: Iterable[int], rng: np.random.Generator) -> QuizItem:
    """Return a question whose wrong answers are these slips, less any that is negative or right."""
    wrong = sorted({slip for slip in slips if slip >= 0 and slip != answer})
    return QuizItem(question, str(answer), tuple(map(str, rng.permutation(wrong))))


def _parts(limit: int, rng: np.random.Generator) -> Iterator[tuple[int, int]]:
    """Yield pairs of numbers whose sum is within the limit."""
    for _ in range(DRAWS):
        whole = int(rng.integers(max(2, round(HARD_ENOUGH * limit)), limit + 1))
        part = int(rng.integers(1, whole))
        yield part, whole - part


def _additions(limit: int, rng: np.random.Generator) -> Iterator[QuizItem]:
    for one, other in _parts(limit, rng):
        total = one + other
        slips = [total - 1, total + 1]  # counting on from the wrong place
        if one % 10 + other % 10 >= 10 and max(one, other) >= 10:
            slips.append(total - 10)  # forgetting to carry
        yield _item(f"{one} + {other}", total, slips, rng)


def _subtractions(limit: int, rng: np.random.Generator) -> Iterator[QuizItem]:
    for left, taken in _parts(limit, rng):
        whole = left + taken
        slips = [left - 1, left + 1]
        if whole % 10 < taken % 10 and whole > 10:
            slips.append(left + 10)  # forgetting that a ten was borrowed
            slips.append(left + 2 * (taken % 10 - whole % 10))  # the smaller digit from the larger
        yield _item(f"{whole} {MINUS} {taken}", left, slips, rng)


def _products(table: int, rng: np.random.Generator) -> Iterator[QuizItem]:
    for times in rng.permutation(np.arange(2, TABLE_LENGTH + 1)).tolist():
        product = times * table
        # A neighbour in this table or in the other number's.
        slips = [product - table, product + table, product - times, product + times]
        yield _item(f"{times} {TIMES} {table}", product, filter(None, slips), rng)


def _multiples(number: int, rng: np.random.Generator) -> Iterator[QuizItem]:
    """Yield questions like "3 x ?", whose right answer is the only multiple of that number."""
    for times in rng.permutation(np.arange(2, TABLE_LENGTH + 1)).tolist():
        near = (times * number + miss for miss in (-2, -1, 1, 2))
        slips = (each for each in near if each % number)
        yield _item(f"{number} {TIMES} ?", times * number, slips, rng)


#: By how each one's name begins: what makes its questions, and the least and most that N may be.
QUIZZES: dict[str, tuple[Maker, int, int]] = {
    "add-to": (_additions, 5, 1000),
    "subtract-to": (_subtractions, 5, 1000),
    "times": (_products, 2, 25),
    "multiples-of": (_multiples, 2, 25),
}
NAME = re.compile(rf"({'|'.join(QUIZZES)})-(\d{{1,9}})")


def is_built_in(name: object) -> bool:
    return isinstance(name, str) and bool(NAME.fullmatch(name.lower()))


def built_in_items(name: str, count: int, rng: np.random.Generator) -> list[QuizItem]:
    """Return so many questions. None comes twice until all that there are have come."""
    kind, digits = name.lower().rsplit("-", 1)
    maker, least, most = QUIZZES[kind]
    if not least <= int(digits) <= most:
        raise PicmazeError(f"There is no quiz {name}", f"give {kind}-{least} to {kind}-{most}")
    different = {(item.question, item.answer): item for item in maker(int(digits), rng)}
    return list(islice(cycle(different.values()), count))

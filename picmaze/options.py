"""Every choice a user can make, with its default and its limits, for all three interfaces.

Nothing heavy is imported here, so that `--help` is quick.
"""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, TypedDict, get_args

from picmaze.errors import PicmazeError

StrPath = str | os.PathLike[str]
Algorithm = Literal["walk", "kruskal", "dfs"]
Difficulty = Literal["easy", "medium", "hard"]
Ends = Literal["border", "inside"]
Side = Literal["top", "right", "bottom", "left"]
Trace = Literal["auto", "lines", "fill", "outline"]
Size = int | tuple[int, int]

SIDES: tuple[str, ...] = get_args(Side)
MIN_SIDE, MAX_SIDE = 2, 1000
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Level:
    """What a difficulty means."""

    #: The least and the most cells on the longer side, when the drawing's detail decides.
    sizes: tuple[int, int]
    #: With less of the drawing's detail kept than this, the grid is too coarse.
    least_kept: float
    plain_size: int
    cells_per_em: float
    #: False branches for each cell of the route.
    fork_rate: float
    #: Cells that a false branch runs before the generator takes it over.
    fork_depth: int
    #: How strongly a false branch heads for the goal; below 0, it heads away.
    lure: float
    #: The longest bridge that a small outlying mark is worth, for each cell of the mark.
    speck_reach: float
    #: The width of a cell on paper.
    cell_mm: float


LEVELS = {
    "easy": Level((26, 34), 0.55, 12, 17, 0.045, 5, -0.6, 5, 7.0),
    "medium": Level((60, 120), 0.7, 30, 20, 0.2, 8, 0.3, 14, 4.0),
    "hard": Level((84, 160), 0.7, 60, 26, 0.43, 9, 0.9, 14, 3.4),
}


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        listed = ", ".join(str(choice) for choice in choices if choice is not None)
        raise PicmazeError(f"There is no {name} {value!r}; choose from {listed}.")


def check_range(name: str, value: object, least: float, most: float) -> None:
    """Whole limits ask for a whole number."""
    whole = isinstance(least, int)
    if not isinstance(value, Integral if whole else Real) or not least <= value <= most:  # type: ignore[operator]
        kind = "a whole number" if whole else "a number"
        raise PicmazeError(f"The {name} cannot be {value!r}; give {kind} from {least} to {most}.")


def parse_pair(text: str) -> tuple[int, int] | None:
    """Two whole numbers written as 35x50."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})\s*", text, re.IGNORECASE)
    return (int(match[1]), int(match[2])) if match else None


class OptionArguments(TypedDict, total=False):
    """`Options`, as keyword arguments."""

    size: Size | None
    seed: int | None
    difficulty: Difficulty
    algorithm: Algorithm
    ends: Ends
    start: Side | None
    goal: Side | None
    trace: Trace
    threshold: int | None
    invert: bool | None
    color: bool
    font: StrPath | None


@dataclass(frozen=True)
class Options:
    """How a maze is made."""

    size: Size | None = None
    seed: int | None = None
    difficulty: Difficulty = "medium"
    algorithm: Algorithm = "walk"
    ends: Ends = "border"
    start: Side | None = None
    goal: Side | None = None
    trace: Trace = "auto"
    threshold: int | None = None
    invert: bool | None = None
    color: bool = False
    font: StrPath | None = None

    def __post_init__(self) -> None:
        if self.size is not None:
            pair = isinstance(self.size, tuple | list) and len(self.size) == 2
            sides: Any = self.size if pair else [self.size]
            for side in sides:
                check_range("size", side, MIN_SIDE, MAX_SIDE)
            # Numpy's numbers become Python's, which JSON can hold.
            object.__setattr__(self, "size", tuple(map(int, sides)) if pair else int(sides[0]))
        if self.seed is not None:
            check_range("seed", self.seed, 0, MAX_SEED)
            object.__setattr__(self, "seed", int(self.seed))
        if self.threshold is not None:
            check_range("threshold", self.threshold, 1, 255)
        check_choice("difficulty", self.difficulty, LEVELS)
        check_choice("algorithm", self.algorithm, get_args(Algorithm))
        check_choice("kind of ends", self.ends, get_args(Ends))
        check_choice("way to trace", self.trace, get_args(Trace))
        for end in (self.start, self.goal):
            check_choice("side", end, (*SIDES, None))

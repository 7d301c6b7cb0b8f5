"""Every choice a user can make, with its default and its limits, for all three interfaces.

Nothing heavy is imported here, so that `--help` is quick.
"""

import re
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, get_args

from picmaze.errors import PicmazeError
from picmaze.options.checks import (
    StrPath,
    check_choice,
    check_plain_fields,
    check_range,
    is_pair,
    paths_in,
)

Algorithm = Literal["walk", "kruskal", "dfs"]
Difficulty = Literal["beginner", "easy", "medium", "hard"]
Grid = Literal["square", "curved"]
Ends = Literal["border", "inside"]
Side = Literal["top", "right", "bottom", "left"]
Trace = Literal["auto", "lines", "fill", "outline", "tones"]
Size = int | tuple[int, int]
#: Left, top, right and bottom, each in pixels or as text like "10%".
Crop = str | tuple[float | str, ...]

SIDES: tuple[str, ...] = get_args(Side)
#: The levels of a book that gets harder.
RISING: tuple[Difficulty, ...] = ("easy", "medium", "hard")
SHAPES = ("heart", "circle", "star", "egg", "tree", "flower", "moon", "cloud", "house", "hexagon")
MIN_SIDE, MAX_SIDE = 2, 1000
MAX_CURVED_SIDE = 500  # twice this would take half a minute, and over a gigabyte
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Level:
    """What a difficulty means."""

    #: The least and the most cells on the longer side, when the drawing's detail decides.
    sizes: tuple[int, int]
    #: Within those, the grid grows until the likeness is this good.
    ample: float
    #: For a drawing that cannot be made out within them, it grows on as far as this.
    largest: int
    plain_size: int
    #: Cells across an n, for words.
    letter_size: int
    #: False branches for each cell of the route.
    fork_rate: float
    #: However short the route, or solid the picture, it gets this many if there is room.
    least_forks: int
    #: Cells that a false branch runs before the generator takes it over.
    fork_depth: int
    #: How strongly a false branch heads for the goal; below 0, it heads away.
    lure: float
    #: The longest bridge that a small outlying mark is worth, for each cell of the mark.
    speck_reach: float
    #: The width of a cell on paper, and the least that it shrinks to for a drawing's detail.
    cell_mm: float
    least_cell_mm: float
    #: For small children: a simplified picture, dead ends of just `fork_depth`, and large marks.
    gentle: bool = False


LEVELS = {
    "beginner": Level(
        sizes=(18, 20),
        ample=0.8,
        largest=22,
        plain_size=8,
        letter_size=4,
        fork_rate=0,
        least_forks=5,
        fork_depth=4,
        lure=0,
        speck_reach=3,
        cell_mm=12.0,
        least_cell_mm=12.0,
        gentle=True,
    ),
    "easy": Level(
        sizes=(26, 40),
        ample=0.86,
        largest=68,
        plain_size=12,
        letter_size=5,
        fork_rate=0.045,
        least_forks=10,
        fork_depth=5,
        lure=-0.6,
        speck_reach=5,
        cell_mm=7.0,
        least_cell_mm=5.6,
    ),
    "medium": Level(
        sizes=(60, 120),
        ample=0.86,
        largest=240,
        plain_size=30,
        letter_size=8,
        fork_rate=0.2,
        least_forks=30,
        fork_depth=8,
        lure=0.3,
        speck_reach=14,
        cell_mm=4.6,
        least_cell_mm=4.2,
    ),
    "hard": Level(
        sizes=(84, 160),
        ample=0.86,
        largest=240,
        plain_size=60,
        letter_size=11,
        fork_rate=0.43,
        least_forks=45,
        fork_depth=9,
        lure=0.9,
        speck_reach=14,
        cell_mm=3.0,
        least_cell_mm=3.0,
    ),
}


def crop_edges(crop: Crop) -> list[tuple[float, bool]]:
    """Each edge's number, and whether that is a percentage."""
    parts = crop if isinstance(crop, tuple | list) else str(crop).split(",")
    found = [re.fullmatch(r"\s*(\d{1,9}(?:\.\d*)?)\s*(%|px)?\s*", str(part)) for part in parts]
    edges = [(float(match[1]), match[2] == "%") for match in found if match]
    if not len(edges) == len(parts) == 4:
        raise PicmazeError(
            f"A crop cannot be {crop!r}",
            "give LEFT,TOP,RIGHT,BOTTOM from the top left corner, in pixels or like 10%,0%,90%,50%",
        )
    return edges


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
    crop: Crop | None
    stones: bool | None
    capitals: bool
    grid: Grid
    cut_out: bool
    shape: StrPath | None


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
    crop: Crop | None = None
    stones: bool | None = None
    capitals: bool = False
    grid: Grid = "square"
    cut_out: bool = False
    shape: StrPath | None = None

    def __post_init__(self) -> None:
        check_plain_fields(self)
        check_choice("grid", self.grid, get_args(Grid))
        if self.size is not None:
            pair = is_pair(self.size)
            sides: Any = self.size if pair else [self.size]
            for side in sides:
                check_range("size", side, MIN_SIDE, self.largest)
            # Numpy's numbers become Python's, which JSON can hold.
            object.__setattr__(self, "size", tuple(map(int, sides)) if pair else int(sides[0]))
        if self.seed is not None:
            check_range("seed", self.seed, 0, MAX_SEED)
            object.__setattr__(self, "seed", int(self.seed))
        if self.crop is not None:
            crop_edges(self.crop)
        if self.threshold is not None:
            check_range("threshold", self.threshold, 1, 255)
        check_choice("difficulty", self.difficulty, LEVELS)
        check_choice("algorithm", self.algorithm, get_args(Algorithm))
        check_choice("kind of ends", self.ends, get_args(Ends))
        check_choice("way to trace", self.trace, get_args(Trace))
        for end in (self.start, self.goal):
            check_choice("side", end, (*SIDES, None))

    @property
    def largest(self) -> int:
        """The most cells that a side may have."""
        return MAX_CURVED_SIDE if self.grid == "curved" else MAX_SIDE

    def files(self) -> list[StrPath | None]:
        """What it may name for reading, which no output may replace."""
        return [getattr(self, name) for name in paths_in(Options)]

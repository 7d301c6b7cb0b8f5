"""What each difficulty and each age means. The ages are estimates, not tried with children."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, NamedTuple

from picmaze.options.effort import REAL_CHOICE, Effort, Promise, Span

Difficulty = Literal["beginner", "easy", "medium", "hard"]
USUAL_DIFFICULTY: Difficulty = "medium"
#: The levels of a book that gets harder.
RISING: tuple[Difficulty, ...] = ("easy", "medium", "hard")


class HiddenSizes(NamedTuple):
    """A hidden drawing gets the least size, and more if its detail needs that."""

    least: int
    #: Past this it grows only if it would otherwise be unclear.
    usual_most: int
    most: int


@dataclass(frozen=True)
class UsualGrids:
    """How fine a level's grid is, unless the user says. A size is the cells on the longer side."""

    plain: int
    in_walls: int
    hidden: HiddenSizes
    #: For hidden words: the cells across a letter n.
    letter: int
    #: On paper: the width of a cell, and the least that it shrinks to for a drawing's detail.
    cell_mm: float
    least_cell_mm: float
    #: The grid stops growing once a hidden drawing's likeness, from 0 to 1, reaches this.
    enough_likeness: float = 0.86


@dataclass(frozen=True)
class Level:
    """A difficulty or an age."""

    #: As it is printed on a sheet.
    name: Difficulty
    effort: Effort
    grids: UsualGrids
    #: In a weave, the share of the cells that are offered a crossing.
    crossings: float
    #: A hidden drawing's outlying speck is dropped if its bridge has this many times its cells.
    speck_reach: float
    #: For small children: a hidden picture is one solid shape, and the arrow and star are large.
    is_gentle: bool = False
    #: Whether a hidden picture may be just its outline, where the cells are too few for more.
    may_outline: bool = False
    #: Whether a hidden picture's doors must be far apart, so that it looks like a journey.
    has_far_doors: bool = False
    age: int | None = None
    #: For an age: the width of a passage on paper, from wall to wall at the narrowest.
    passage_mm: float | None = None

    def on_half_a_page(self) -> "Level":
        """Return it with half the least steps and choices promised. Its passages are as wide."""
        promise = self.effort.promise
        steps, choices = (span._replace(least=ceil(span.least / 2)) for span in promise[:2])
        halved = promise._replace(steps=steps, choices=choices)
        return replace(self, effort=replace(self.effort, promise=halved))


LEVELS: dict[str, Level] = {
    "beginner": Level(
        "beginner",
        Effort(
            route_share=0.25,
            fork_rate=0,
            choices=Span(4, 7),
            depth=2,
            run=4,
            cells_per_branch=8,
            has_short_branches=True,
        ),
        UsualGrids(
            plain=8,
            in_walls=13,
            hidden=HiddenSizes(18, 20, 22),
            letter=4,
            cell_mm=12,
            least_cell_mm=12,
            enough_likeness=0.8,
        ),
        crossings=0.15,
        speck_reach=3,
        is_gentle=True,
        has_far_doors=True,
    ),
    "easy": Level(
        "easy",
        Effort(
            route_share=0.26,
            fork_rate=0.045,
            choices=Span(10),
            run=5,
            cells_per_branch=16,
            lure=-0.6,
        ),
        UsualGrids(
            plain=12,
            in_walls=22,
            hidden=HiddenSizes(26, 40, 68),
            letter=5,
            cell_mm=7,
            least_cell_mm=5.6,
        ),
        crossings=0.1,
        speck_reach=5,
        may_outline=True,
        has_far_doors=True,
    ),
    "medium": Level(
        "medium",
        Effort(
            route_share=0.29,
            fork_rate=0.2,
            choices=Span(30),
            run=8,
            cells_per_branch=21,
            lure=0.3,
            is_natural=True,
        ),
        UsualGrids(
            plain=30,
            in_walls=34,
            hidden=HiddenSizes(60, 120, 240),
            letter=8,
            cell_mm=4.6,
            least_cell_mm=4.2,
        ),
        crossings=0.15,
        speck_reach=14,
    ),
    "hard": Level(
        "hard",
        Effort(
            route_share=0.33, fork_rate=0.43, choices=Span(45), run=9, cells_per_branch=12, lure=0.9
        ),
        UsualGrids(
            plain=60,
            in_walls=52,
            hidden=HiddenSizes(84, 160, 240),
            letter=11,
            cell_mm=3,
            least_cell_mm=3,
        ),
        crossings=0.3,
        speck_reach=14,
    ),
}

#: Two ages share a promise. Each is listed under the younger.
PROMISES = {
    3: Promise(steps=Span(15, 40), choices=Span(1, 3), passage_mm=14),
    5: Promise(steps=Span(40, 110), choices=Span(3, 7), passage_mm=9),
    7: Promise(steps=Span(90, 220), choices=Span(7, 15), passage_mm=6),
    9: Promise(steps=Span(180, 400), choices=Span(15, 30), passage_mm=4.5),
    11: Promise(steps=Span(300), choices=Span(25), passage_mm=3.5),
}
#: Where cells are scarce, a child's solution takes this share of them. Branches need the rest.
MOST_ON_ROUTE = 0.42
#: But it aims at no fewer than this many times the steps that were promised.
SAFETY = 1.15
#: For the youngest, a false branch of two cells is a choice already.
SHALLOW_CHOICE = 2


def _for_age(age: int, like: Difficulty, passage_mm: float, steps: int, choices: int) -> Level:
    """Return the level of an age: the difficulty that it is `like`, with an effort of its own.

    It aims at so many `steps`, if the grid has room for them, and at just so many `choices`.
    """
    level = LEVELS[like]
    # An even age shares the promise of the one before it.
    promise = PROMISES[age if age in PROMISES else age - 1]
    effort = Effort(
        route_share=MOST_ON_ROUTE,
        fork_rate=0,
        steps=Span(SAFETY * promise.steps.least, steps),
        choices=Span(choices, choices),
        promise=promise,
        depth=SHALLOW_CHOICE if level.is_gentle else REAL_CHOICE,
    )
    return replace(
        level,
        effort=effort,
        may_outline=not level.is_gentle,
        has_far_doors=True,
        age=age,
        passage_mm=passage_mm,
    )


AGES = {
    3: _for_age(3, "beginner", passage_mm=15.5, steps=25, choices=3),
    4: _for_age(4, "beginner", passage_mm=14.5, steps=32, choices=3),
    5: _for_age(5, "easy", passage_mm=10, steps=58, choices=4),
    6: _for_age(6, "easy", passage_mm=9.2, steps=88, choices=6),
    7: _for_age(7, "medium", passage_mm=6.7, steps=125, choices=9),
    8: _for_age(8, "medium", passage_mm=6.15, steps=182, choices=13),
    9: _for_age(9, "medium", passage_mm=5, steps=245, choices=19),
    10: _for_age(10, "hard", passage_mm=4.7, steps=340, choices=26),
    11: _for_age(11, "hard", passage_mm=4.1, steps=445, choices=35),
    12: _for_age(12, "hard", passage_mm=3.6, steps=625, choices=50),
}

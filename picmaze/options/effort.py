"""Effort: how much work a maze is. Every difficulty and every age is a preset of it.

It has two measures. *Steps* are the cells of the solution. *Choices* are the false branches off it
that are too deep to dismiss at a glance.
"""

from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

#: A false branch of this many cells' depth is a real choice.
REAL_CHOICE = 5
#: The most steps in a row that a hidden picture's solution should have with no choice.
LONGEST_SLOG = 120
#: Past this many cells a side, a solution grows with the side, and no longer with the area.
LARGEST_TOURED = 64
#: On a grid with more cells a side than this, forks are thinned: they would outline the route.
LARGEST_FULLY_FORKED = 110


class Span(NamedTuple):
    """The least and the most of something."""

    least: float = 0
    most: float = inf

    def nearest(self, number: float) -> float:
        return min(max(number, self.least), self.most)

    def missed_by(self, number: float) -> float:
        """How far the number is outside the span, as a share of its nearer end; or 0."""
        nearest = self.nearest(number)
        return abs(number - nearest) / max(1, nearest)


class Promise(NamedTuple):
    """What the manual says of an age. A maze that breaks it gets a warning."""

    steps: Span = Span()
    choices: Span = Span()
    #: The narrowest passage on paper.
    passage_mm: float = 0

    def missed_by(self, steps: int, choices: int) -> float:
        return self.steps.missed_by(steps) + self.choices.missed_by(choices)


@dataclass(frozen=True)
class Effort:
    """What a carver aims at, and how it grows the false branches."""

    #: The share of the cells that the solution is to take, where no picture decides that.
    route_share: float
    #: The chance that a step with free cells on both sides has a fork.
    fork_rate: float
    #: What is aimed at stays within these, whatever the two shares above come to.
    steps: Span = Span()  # noqa: RUF009
    choices: Span = Span()  # noqa: RUF009
    promise: Promise = Promise()  # noqa: RUF009
    #: A false branch of this depth counts as a choice.
    depth: int = REAL_CHOICE
    #: The cells that a false branch runs before it may branch again.
    run: int = REAL_CHOICE
    #: The fewest cells that a false branch has, on average. More branches would all be short.
    cells_per_branch: int = 10
    #: How strongly a false branch heads for the goal. Below 0, it heads away.
    lure: float = 0
    #: Whether false branches end after their run. The other cells then hang from the goal.
    has_short_branches: bool = False
    #: Whether an algorithm that is left to itself makes a maze of about this effort.
    is_natural: bool = False

    def steps_among(self, cells: int) -> float:
        """The steps to aim at in a maze of so many cells."""
        # The two are equal at `LARGEST_TOURED` cells a side. Past that, it grows with the side.
        toured = min(cells, LARGEST_TOURED * sqrt(cells))
        return self.steps.nearest(self.route_share * toured)

    def choices_along(self, openings: int, free_cells: int, side: int) -> int:
        """The choices to aim at, on a route that has so many walls to cells that are free.

        `side` is the maze's size in cells, and `free_cells` are all those that are not on the
        route.
        """
        rate = self.fork_rate * min(1, LARGEST_FULLY_FORKED / side)
        # `fork_rate` is for a step that has two such walls.
        wanted = self.choices.nearest(rate * openings / 2)
        # However few cells there are, an age may aim at one more than the least that it promises.
        room_for = max(free_cells / self.cells_per_branch, self.promise.choices.least + 1)
        return round(min(wanted, room_for))

"""Cut the middle lines of lanes into cells.

    --|---|---|---|--.       A cut is level with one in the next lane wherever it can be, so that
                      \\      two cells share a whole wall, which can be opened as a door.
    --|---|---|--.    |      No cut is made in a sharp corner, or where another lane joins.

A line is handled as its *samples*: points that are `STEP` apart along it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from picmaze.imaging.tracing import evenly
from picmaze.model.arrays import Ints, Mask
from picmaze.model.curves import SAME_POINT, Points, pairs, unit

#: Lanes. From one sample to the next.
STEP = 0.125
#: Lanes. Where two lines are nearer than this, there is room for just one of them.
LEAST_APART = 0.82
#: Two samples of one line count as different lines if the way along it is this many times as far.
#: Round a right angle it is 1.41.
DOUBLING_BACK = 1.55

# These count samples.
#: The usual length of a cell; and the least and the most that it has, to be level with another.
USUAL_CELL = 8
SHORTEST_CELL = 7
LONGEST_CELL = 13
#: What is left of a crowded line is dropped if it is shorter than this.
SHORTEST_RUN = 3
#: A line's turn is measured this far to each side of a sample.
TURN_REACH = 3

#: Radians. A line that turns by more than this has a sharp corner.
SHARP_TURN = 0.34
#: Lanes. No cut is this near to the place where another lane joins.
CLEAR_OF_JUNCTION = 0.5
#: Lanes. A sample is level with a cut in the next lane if it misses by less than this.
LEVEL = 0.2


class LaneCells(NamedTuple):
    samples: Points
    #: For each sample, the number of its cell.
    owners: Ints
    #: For each cell, its middle sample.
    centres: Points


def cells_along(lines: list[Points], junctions: Sequence[complex] = ()) -> LaneCells:
    """Return the cells of these lanes. Where two are too near, the earlier one is kept.

    `junctions` are places on them at which a cell should have its middle.
    """
    runs = _uncrowded([evenly(line, STEP) for line in lines])
    cutter = _Cutter(runs, junctions)
    cells = [cell for number in range(len(runs)) for cell in cutter.cells_of(number)]
    owners = np.repeat(np.arange(len(cells)), [len(cell) for cell in cells])
    centres = np.array([cell[len(cell) // 2] for cell in cells])
    return LaneCells(np.concatenate(cells), owners, centres)


def without_wedges(line: Points) -> list[Points]:
    """Return the stretches of a line. Where it doubles back, one runs midway between its arms."""
    runs = _uncrowded([evenly(line, STEP)])
    return [line if run.is_closed else run.samples for run in runs]


class _Run(NamedTuple):
    """An unbroken stretch of a line."""

    samples: Points
    is_closed: bool


def _uncrowded(lines: list[Points]) -> list[_Run]:
    """Drop each sample that is too near to an earlier one, and return what is left of the lines."""
    runs = []
    for line in lines:
        is_closed = abs(line[0] - line[-1]) < SAME_POINT
        runs.append(_Run(line[:-1] if is_closed else line, is_closed))
    lengths = [len(run.samples) for run in runs]
    samples = np.concatenate([run.samples for run in runs])
    run_of = np.repeat(np.arange(len(runs)), lengths)
    # The samples round each closed line. An open one is given so many that no way goes round.
    rounds = np.array([len(run.samples) if run.is_closed else np.inf for run in runs])

    earlier, later = KDTree(pairs(samples)).query_pairs(LEAST_APART, output_type="ndarray").T
    along = np.minimum(later - earlier, rounds[run_of[later]] - (later - earlier))
    doubles_back = STEP * along > DOUBLING_BACK * np.abs(samples[later] - samples[earlier])
    clashes = doubles_back | (run_of[earlier] != run_of[later])
    is_kept = np.ones(len(samples), bool)
    for first, second in sorted(
        zip(earlier[clashes].tolist(), later[clashes].tolist(), strict=True)
    ):
        if is_kept[first]:
            is_kept[second] = False

    # Where a line doubles back, as in a wedge, the arm that is kept moves midway between the two.
    in_a_wedge = doubles_back & (run_of[earlier] == run_of[later]) & is_kept[earlier]
    samples = _drawn_towards(samples, earlier[in_a_wedge], later[in_a_wedge])
    parts = [
        _parts_of(_Run(samples[run_of == number], run.is_closed), is_kept[run_of == number])
        for number, run in enumerate(runs)
    ]
    return [part for of_a_run in parts for part in of_a_run if len(part.samples) >= SHORTEST_RUN]


def _drawn_towards(samples: Points, moved: Ints, others: Ints) -> Points:
    """Move each of some samples halfway to the nearest of those that it is paired with."""
    offsets = samples[others] - samples[moved]
    nearest_first = np.argsort(np.abs(offsets))
    moved, first_of_each = np.unique(moved[nearest_first], return_index=True)
    samples = samples.copy()
    samples[moved] += offsets[nearest_first][first_of_each] / 2
    return samples


def _parts_of(run: _Run, is_kept: Mask) -> list[_Run]:
    """Return the stretches of a run's samples that are kept."""
    if is_kept.all():
        return [run]
    samples = run.samples
    if run.is_closed:  # start in a gap, so that no stretch is split where the line began
        first_gap = int(is_kept.argmin())
        samples = np.roll(samples, -first_gap)
        is_kept = np.roll(is_kept, -first_gap)
    changes = np.flatnonzero(np.diff(np.pad(is_kept, 1)))
    return [_Run(samples[start:end], False) for start, end in changes.reshape(-1, 2)]


class _Cutter:
    """Cuts one run after another, and remembers where. Samples are numbered across all the runs."""

    def __init__(self, runs: list[_Run], junctions: Sequence[complex]) -> None:
        self._runs = runs
        self._firsts = np.cumsum([0, *(len(run.samples) for run in runs)])
        samples = np.concatenate([run.samples for run in runs])
        behind = np.concatenate([run.samples - _shifted(run, -TURN_REACH) for run in runs])
        ahead = np.concatenate([_shifted(run, TURN_REACH) - run.samples for run in runs])
        headings = unit(behind + ahead)
        search = KDTree(pairs(samples))

        # An open run points at the lane that it joins.
        is_an_end = (behind == 0) | (ahead == 0)
        outwards = unit(behind - ahead)[is_an_end]
        joins = np.append(junctions, samples[is_an_end] + LEAST_APART * outwards)
        self._may_cut = np.abs(np.angle(ahead * behind.conj())) < SHARP_TURN
        for near in search.query_ball_point(pairs(joins), CLEAR_OF_JUNCTION):
            self._may_cut[near] = False

        # A cut at a sample lies half a step before it. For each, find the one that is level with it
        # on each side. If there is none, the search gives the number past the last, for which
        # `_is_cut` has a spare place.
        cuts = samples - headings * STEP / 2
        sideways = cuts[:, None] + np.outer(headings, [1j, -1j])
        _, self._beside = KDTree(pairs(cuts)).query(pairs(sideways), distance_upper_bound=LEVEL)
        self._is_cut = np.zeros(len(samples) + 1, bool)

    def cells_of(self, number: int) -> list[Points]:
        """Cut a run, and return the samples of each of its cells."""
        samples, is_closed = self._runs[number]
        numbers = self._firsts[number] + np.arange(len(samples))
        if is_closed:
            first = self._best_among(numbers, usual=0) or 0
            samples = np.roll(samples, -first)
            numbers = np.roll(numbers, -first)
            self._is_cut[numbers[0]] = True
        cuts = []
        at = SHORTEST_CELL
        while at + SHORTEST_CELL <= len(samples):
            last = min(at + LONGEST_CELL - SHORTEST_CELL, len(samples) - SHORTEST_CELL)
            best = self._best_among(numbers[at : last + 1], USUAL_CELL - SHORTEST_CELL)
            if best is None:
                at += 1
                continue
            cuts.append(at + best)
            self._is_cut[numbers[at + best]] = True
            at += best + SHORTEST_CELL
        return np.split(samples, cuts)

    def _best_among(self, numbers: Ints, usual: int) -> int | None:
        """Return which of these samples to cut at: one level with a cut, or near the `usual`."""
        allowed = np.flatnonzero(self._may_cut[numbers])
        level = allowed[self._is_cut[self._beside[numbers[allowed]]].any(axis=1)]
        choices = level if len(level) else allowed
        return int(choices[np.abs(choices - usual).argmin()]) if len(choices) else None


def _shifted(run: _Run, steps: int) -> Points:
    """Return, for each sample, the one so many further on. An open run stops at its ends."""
    places = np.arange(len(run.samples)) + steps
    return np.take(run.samples, places, mode="wrap" if run.is_closed else "clip")

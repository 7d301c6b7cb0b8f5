"""Make the mazes of a book's plan, on several cores, and gather what there is to say about them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from picmaze.book.cache import MazeCache, Outcome, maze_key
from picmaze.book.entries import Entry
from picmaze.book.plan import Plan
from picmaze.book.plan_reader import as_in_a_plan
from picmaze.errors import PicmazeError, Problem
from picmaze.model.maze import Maze
from picmaze.options.combining import warnings_of
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.pipeline.advice import shortfalls
from picmaze.pipeline.make import is_sure_to_keep_less, make_maze
from picmaze.pipeline.request import Made, Request
from picmaze.system.sources import Source
from picmaze.system.workers import Progress, Workers

#: If an upright maze keeps this share of its picture, more is not worth turning the book for.
CLEAR_ENOUGH = 0.75
#: Six letters or more. Such a word is better on its side than on narrower cells.
LONG_WORD = re.compile(r"[^\W\d]{6,}")


class MadeMazes(NamedTuple):
    #: By the index of each one's entry in the plan, in order. Entries that failed are missing.
    mazes: dict[int, Maze]
    warnings: list[Problem]
    #: One for each source that was left out, however many copies of it were wanted.
    failures: list[Problem]


def start_mazes(
    plan: Plan, layout: Layout, workers: Workers, cache: MazeCache | None
) -> Iterator[Outcome | Problem]:
    """Set the workers to make each entry's maze, unless it is in the cache."""
    jobs = [(entry, layout) for entry in plan.entries]
    return _by_way_of(cache, jobs, workers) if cache else workers.run(_make, jobs)


def gather_mazes(
    plan: Plan, results: Iterator[Outcome | Problem], progress: Progress | None
) -> MadeMazes:
    """Wait for each entry's maze. One that fails is left out, unless the user wrote the plan."""
    mazes: dict[int, Maze] = {}
    failures: dict[Source, Problem] = {}
    # For each warning, the numbers of the mazes that it is about, so that it is said just once.
    warned: dict[Problem, list[int]] = {}

    for index, (entry, result) in enumerate(zip(plan.entries, results, strict=True)):
        place = index + 1
        if not isinstance(result, Problem):
            maze, problems = result
            mazes[index] = maze
            for problem in problems:
                warned.setdefault(problem, []).append(len(mazes))
        elif plan.name:  # the user wrote this plan, and leaving one out would renumber the rest
            problem = as_in_a_plan(result).about(f"{plan.name}, puzzle {place}")
            raise PicmazeError.of(problem, puzzles=(place,))
        else:
            failures[entry.source] = result.about_source(entry.source.name).but(puzzles=(place,))
        if progress:
            progress(place, len(plan.entries))

    left_out = list(failures.values())
    if not mazes:
        raise PicmazeError.of(left_out[0])
    warnings = [_about_mazes(problem, numbers) for problem, numbers in warned.items()]
    return MadeMazes(
        _with_fresh_titles(mazes), warnings + _ignored_throughout(plan, mazes), left_out
    )


def _with_fresh_titles(mazes: dict[int, Maze]) -> dict[int, Maze]:
    """Give each maze whichever of its titles has come least often before it."""
    times_used = Counter[str]()
    retitled = {}
    for index, maze in mazes.items():
        story = maze.story
        title = min((story.title, *story.spare_titles), key=times_used.__getitem__)
        times_used[title] += 1
        retitled[index] = maze.telling(replace(story, title=title))
    return retitled


def _by_way_of(
    cache: MazeCache, jobs: Sequence[tuple[Entry, Layout]], workers: Workers
) -> Iterator[Outcome | Problem]:
    """Yield each job's result in turn. Only those that are not in the cache are made."""
    keys = [maze_key(entry, layout) for entry, layout in jobs]
    found = [cache.find(key) for key in keys]
    missing = [job for job, outcome in zip(jobs, found, strict=True) if not outcome]
    fresh = workers.run(_make, missing)
    for key, outcome in zip(keys, found, strict=True):
        result = outcome or next(fresh)
        if not isinstance(result, Problem):
            cache.keep(key, result)
        yield result


def _about_mazes(problem: Problem, numbers: list[int]) -> Problem:
    listed = ", ".join(map(str, numbers))
    return problem.about(f"Maze {listed}").but(puzzles=tuple(numbers))


def _make(job: tuple[Entry, Layout]) -> Outcome:
    """Return one entry's maze and its warnings. This may run in another process."""
    entry, layout = job
    request, made = _upright_if_clear(entry.request(layout))
    return made.maze, shortfalls(made, request)


def _upright_if_clear(request: Request) -> tuple[Request, Made]:
    """Make a maze, and return it with the request that it was made from.

    A book's page cannot turn. So the maze is tried upright first, and is made again, free to lie on
    its side, only if its picture needs the extra cells.
    """
    page = request.page
    assert page
    # A lone sheet or a card is an exception: there, the whole page turns with the maze.
    if page.page_turns or LONG_WORD.search(request.source.text or ""):
        return request, make_maze(request)
    upright = replace(request, stays_upright=True)
    if is_sure_to_keep_less(upright, CLEAR_ENOUGH):
        return request, make_maze(request)
    made = make_maze(upright)
    # A room lists a second pair of sides only if its maze may lie on its side.
    could_turn = len(page.holding(Occupant.of(made.maze)).room().sides) > 1
    kept = made.report.kept if made.report else None
    if could_turn and kept and kept < CLEAR_ENOUGH:
        return request, make_maze(request)
    return upright, made


def _ignored_throughout(plan: Plan, mazes: dict[int, Maze]) -> list[Problem]:
    """Warn of the options that had no effect on any puzzle which was given them."""
    reasons: dict[str, str] = {}
    honoured = set()
    for index, maze in mazes.items():
        given = plan.entries[index].request(None).given()
        reasons |= maze.recipe.ignored
        honoured |= given.keys() - maze.recipe.ignored.keys()
    return warnings_of({name: why for name, why in reasons.items() if name not in honoured})

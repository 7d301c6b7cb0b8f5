"""Run many jobs on several cores. Results come back in order, however many cores there are."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from picmaze.errors import OUT_OF_MEMORY, PicmazeError, Problem
from picmaze.options.checks import check_range
from picmaze.system.memory import start_remembering

Job = TypeVar("Job")
Result = TypeVar("Result")
#: Told how many steps are done, and how many there are.
Progress = Callable[[int, int], None]

JOBS_WORTH_A_WORKER = 3  # starting one takes about as long as this many puzzles
MOST_WORKERS = 60  # Windows can wait on no more


def run_all(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None
) -> Iterator[Result | Problem]:
    """A job with bad input yields its problem, not a result. `workers=None` uses every core."""
    check_range("number of workers", 1 if workers is None else workers, 1, 10_000)
    workers = min(workers or _cores(), MOST_WORKERS, len(jobs) // JOBS_WORTH_A_WORKER)
    if workers < 2:
        (context := copy_context()).run(start_remembering)
        yield from (context.run(_attempt, work, job) for job in jobs)
        return
    from picmaze.system.pool import results_of  # a lone maze need not wait for this

    yield from results_of(partial(_attempt, work), jobs, workers)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


def _attempt(work: Callable[[Job], Result], job: Job) -> Result | Problem:
    try:
        return work(job)
    except PicmazeError as error:
        return error.problem
    except MemoryError:
        return OUT_OF_MEMORY

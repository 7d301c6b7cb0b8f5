"""Run many jobs on several cores. Results come back in order, however many cores there are."""

import os
from collections.abc import Callable, Generator, Sequence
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

#: Starting a worker takes about as long as this many puzzles.
JOBS_WORTH_A_WORKER = 3
#: Windows can wait on no more.
MOST_WORKERS = 60
#: A larger number of workers is surely a slip.
MOST_ASKED_FOR = 10_000


def run_all(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None
) -> Generator[Result | Problem, None, None]:
    """A job with bad input yields its problem, not a result. `workers=None` uses every core."""
    if workers is not None:
        check_range("number of workers", workers, 1, MOST_ASKED_FOR)
    workers = min(workers or _cores(), MOST_WORKERS, len(jobs) // JOBS_WORTH_A_WORKER)
    if workers < 2:
        context = copy_context()  # so that what is remembered goes when the jobs are done
        context.run(start_remembering)
        yield from (context.run(_attempt, work, job) for job in jobs)
        return
    from picmaze.system.pool import results_of  # a lone maze need not wait for this

    yield from results_of(partial(_attempt, work), jobs, workers)


def _cores() -> int:
    """Those that this process may use, where the system tells that."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _attempt(work: Callable[[Job], Result], job: Job) -> Result | Problem:
    try:
        return work(job)
    except PicmazeError as error:
        return error.problem
    except MemoryError:
        return OUT_OF_MEMORY

"""Run many jobs on several cores. Results come back in order, however many cores there are."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from picmaze.errors import OUT_OF_MEMORY, PicmazeError, Problem
from picmaze.options.checks import check_range
from picmaze.system.memory import start_remembering

if TYPE_CHECKING:
    from picmaze.system.pool import Pool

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


class Workers:
    """Does batches of jobs, within a `with` block. `wanted=None` uses every core.

    Processes start with the first batch that is worth them, and stay for the later ones. Until
    then, the jobs are done in this process.
    """

    def __init__(self, wanted: int | None) -> None:
        if wanted is not None:
            check_range("number of workers", wanted, 1, MOST_ASKED_FOR)
        self._most = min(wanted or _cores(), MOST_WORKERS)
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.stop()

    def get_ready(self, work: Callable[[Job], Result], job_count: int) -> None:
        """Start the processes for a batch, if it is worth them. That takes a while."""
        size = min(self._most, job_count // JOBS_WORTH_A_WORKER)
        if not self._pool and size > 1:
            from picmaze.system import pool  # a lone maze need not wait for this

            self._pool = pool.Pool(size, work.__module__)
            self._pool.start()

    def run(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result | Problem]:
        """Return the jobs' results, in order. One with bad input gives its problem instead.

        Processes set to work at once, so the caller may do something else before it takes these.
        """
        self.get_ready(work, len(jobs))
        if self._pool:
            return self._pool.results_of(partial(_attempt, work), jobs)
        context = copy_context()  # so that what is remembered goes when the jobs are done
        context.run(start_remembering)
        return (context.run(_attempt, work, job) for job in jobs)


def run_all(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None
) -> Generator[Result | Problem, None, None]:
    """Yield the results of just one batch, as `Workers.run` gives them."""
    with Workers(workers) as running:
        yield from running.run(work, jobs)


def all_or_raise(results: Iterable[Result | Problem]) -> Iterator[Result]:
    """Yield the results of jobs that must all succeed."""
    for result in results:
        if isinstance(result, Problem):
            raise PicmazeError.of(result)
        yield result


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

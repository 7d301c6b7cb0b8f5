"""Run many jobs on several cores. Results come back in order, however many cores there are."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from picmaze.errors import PicmazeError
from picmaze.output.frames import Progress

Job = TypeVar("Job")
Result = TypeVar("Result")
JOBS_WORTH_A_WORKER = 3  # starting one takes about as long as this many puzzles


def run_all(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    workers: int | None,
    progress: Progress | None,
) -> Iterator[Result | PicmazeError]:
    """A job that meets bad input gives its error in place of a result. None is every core."""
    workers = min(workers or _cores(), len(jobs) // JOBS_WORTH_A_WORKER)
    attempt = partial(_attempt, work)
    if workers < 2:
        yield from _counted(map(attempt, jobs), len(jobs), progress)
        return
    # Spawning works alike on every system. Ctrl-C is left to the parent, which lets jobs finish.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _ignore_ctrl_c)
    try:
        yield from _counted(pool.map(attempt, jobs), len(jobs), progress)
    finally:
        pool.shutdown(cancel_futures=True)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 60)  # Windows can wait on no more


def _attempt(work: Callable[[Job], Result], job: Job) -> Result | PicmazeError:
    try:
        return work(job)
    except PicmazeError as error:
        return error


def _counted(results: Iterator[Result], total: int, progress: Progress | None) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, total)
        yield result

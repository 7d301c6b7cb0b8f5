"""Run many jobs on several cores. Results come back in order, however many cores there are."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from picmaze.errors import OUT_OF_MEMORY, PicmazeError, Problem
from picmaze.options.checks import check_range
from picmaze.system.garbage_collection import collect_rarely
from picmaze.system.signals import signals_held, terminal_ignored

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
        yield from (_attempt(work, job) for job in jobs)
        return
    with terminal_ignored():
        # Spawning works alike on every system.
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    private: Any = pool  # before Python 3.14, it has no public way to stop a running job
    try:
        with signals_held():
            with terminal_ignored():  # each of these starts a worker
                futures = deque(pool.submit(_attempt, work, job) for job in jobs[:workers])
            futures += (pool.submit(_attempt, work, job) for job in jobs[workers:])
            # These ends are the workers'. While they are open here too, the pool would wait for
            # ever on a message that was cut short by a kill.
            private._call_queue._reader.close()
            private._result_queue._writer.close()
        while futures:
            yield futures.popleft().result()
    except BrokenProcessPool:
        raise PicmazeError(
            "A worker was stopped, perhaps for lack of memory", "try again with fewer `workers`"
        ) from None
    finally:
        for process in private._processes.values():  # they write no files, so nothing is lost
            process.kill()
        pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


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

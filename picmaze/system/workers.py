"""Run many jobs on several cores. Results come back in order, however many cores there are.

The standard pools let running jobs finish, and outlive a parent that is killed. These workers only
compute, and never write a file, so they can be stopped at any moment.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from picmaze.errors import OUT_OF_MEMORY, PicmazeError, Problem
from picmaze.options.checks import check_range
from picmaze.system.garbage_collection import collect_rarely

Job = TypeVar("Job")
Result = TypeVar("Result")
#: Told how many steps are done, and how many there are.
Progress = Callable[[int, int], None]

JOBS_WORTH_A_WORKER = 3  # starting one takes about as long as this many puzzles
MOST_WORKERS = 60  # Windows can wait on no more


def run_all(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None
) -> Iterator[Result | Problem]:
    """A job that meets bad input gives its problem in place of a result. None is every core."""
    check_range("number of workers", 1 if workers is None else workers, 1, 10_000)
    workers = min(workers or _cores(), MOST_WORKERS, len(jobs) // JOBS_WORTH_A_WORKER)
    if workers < 2:
        yield from (_attempt(work, job) for job in jobs)
        return
    try:
        with ExitStack() as stack:
            yield from _share_out(
                jobs, [stack.enter_context(_worker(work)) for _ in range(workers)]
            )
    except (EOFError, ConnectionError):
        raise PicmazeError(
            "A worker was stopped, perhaps for lack of memory", "try again with fewer `workers`"
        ) from None


def _share_out(jobs: Sequence[Any], idle: list[Any]) -> Iterator[Any]:
    waiting = enumerate(jobs)
    busy: dict[Any, int] = {}
    done: dict[int, Any] = {}
    for number in range(len(jobs)):
        while number not in done:
            while idle and (turn := next(waiting, None)):
                busy[pipe := idle.pop()] = turn[0]
                pipe.send(turn[1])
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                done[busy.pop(pipe)] = pipe.recv()
                idle.append(pipe)
        yield done.pop(number)


@contextmanager
def _worker(work: Callable[[Any], Any]) -> Iterator[Connection]:
    context = multiprocessing.get_context("spawn")  # alike on every system
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(work, theirs), daemon=True)
    with theirs, _ctrl_c_ignored():
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """A process that starts now inherits this, and so prints no traceback while it imports."""
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may
            stack.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
            )
        yield


def _serve(work: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_attempt(work, pipe.recv()))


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

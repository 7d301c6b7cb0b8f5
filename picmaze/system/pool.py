"""Worker processes that stop at once when they are told to, or when their parent dies.

Python's own pool lets running jobs finish after Ctrl-C, and each worker prints a traceback. Here
the workers ignore the terminal, and the parent kills them when it stops for any reason.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from picmaze.errors import PicmazeError
from picmaze.system.allocation import collect_rarely
from picmaze.system.memory import start_remembering
from picmaze.system.shelf import Shelf, keep_results_of, shelf_for_workers, use_shelf
from picmaze.system.signals import signals_held, terminal_ignored

Job = TypeVar("Job")
Result = TypeVar("Result")


def results_of(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int
) -> Iterator[Result]:
    """Yield `work(job)` for each job in order, from so many worker processes."""
    with terminal_ignored():  # the pool starts a process of its own here, to track its resources
        spawning = multiprocessing.get_context("spawn")  # which works alike on every system
        # Shared memory, through which the workers pass on results that are slow to make.
        shelf = shelf_for_workers(spawning)
        pool = ProcessPoolExecutor(workers, spawning, initializer=_start_worker, initargs=(shelf,))
    private: Any = pool  # before Python 3.14, it has no public way to stop a running job
    try:
        with signals_held():  # a worker that is half started could not be found and killed
            with terminal_ignored():  # each of these starts a worker
                futures = deque(pool.submit(work, job) for job in jobs[:workers])
            futures += (pool.submit(work, job) for job in jobs[workers:])
            # These ends of the pool's two pipes are the workers'. While they are open here too, a
            # pipe never closes, and the pool would wait for ever on a message that was cut
            # short by a kill.
            private._call_queue._reader.close()
            private._result_queue._writer.close()
        while futures:
            yield futures.popleft().result()
        keep_results_of(shelf)
    except BrokenProcessPool:
        raise PicmazeError(
            "A worker was stopped, perhaps for lack of memory", "try again with fewer `workers`"
        ) from None
    finally:
        for process in private._processes.values():  # they write no files, so nothing is lost
            process.kill()
        pool.shutdown()


def _start_worker(shelf: Shelf) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    start_remembering()
    use_shelf(shelf)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

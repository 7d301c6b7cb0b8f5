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
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, TypeVar

from picmaze.errors import PicmazeError
from picmaze.system.allocation import collect_rarely
from picmaze.system.memory import start_remembering
from picmaze.system.shelf import Shelf, keep_results_of, shelf_for_workers, use_shelf
from picmaze.system.signals import signals_held, terminal_ignored

Job = TypeVar("Job")
Result = TypeVar("Result")


class Pool:
    """So many processes, which take one batch of jobs after another until they are stopped."""

    def __init__(self, size: int, module: str) -> None:
        """Each will import this module as it starts, to be ready for its first job."""
        with terminal_ignored():  # a process starts here too, to track the pool's resources
            spawning = multiprocessing.get_context("spawn")  # which works alike on every system
            # Shared memory, through which the workers pass on results that are slow to make.
            self._shelf = shelf_for_workers(spawning)
            # Before Python 3.14, it has no public way to stop a running job.
            self._executor: Any = ProcessPoolExecutor(
                size, spawning, initializer=_start_worker, initargs=(self._shelf, module)
            )

    def start(self) -> None:
        """Start the processes. Whatever happens then, `stop` must be called."""
        with signals_held():  # a worker that is half started could not be found and killed
            with terminal_ignored():
                self._executor._launch_processes()
            # These ends of the pool's two pipes are the workers'. While they are open here too, a
            # pipe never closes, and the pool would wait for ever on a message that was cut
            # short by a kill.
            self._executor._call_queue._reader.close()
            self._executor._result_queue._writer.close()

    def results_of(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """Hand out the jobs at once. The iterator gives `work(job)` for each of them, in order."""
        with _unless_broken(), signals_held():
            futures = deque(self._executor.submit(work, job) for job in jobs)
        return self._collected(futures)

    def _collected(self, futures: deque[Future[Result]]) -> Iterator[Result]:
        with _unless_broken():
            while futures:
                yield futures.popleft().result()
        keep_results_of(self._shelf)

    def stop(self) -> None:
        processes = list(self._executor._processes.values())
        for process in processes:
            process.kill()  # they write no files, so nothing is lost
        self._executor.shutdown()
        for process in processes:
            process.join()  # which the executor does only if it has had a job


@contextmanager
def _unless_broken() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise PicmazeError(
            "A worker was stopped, perhaps for lack of memory", "try again with fewer `workers`"
        ) from None


def _start_worker(shelf: Shelf, module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    start_remembering()
    use_shelf(shelf)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(ImportError):  # the first job will meet it again, and the parent hear of it
        import_module(module)


def _leave_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

"""Do a piece of heavy work just once, though several threads or worker processes want its result.

Results are kept as bytes, under a key that stands for all that they depend on. They lie on a
*shelf*: a block of memory of a fixed size, from which the oldest are dropped. Nothing goes to disk.

Each process has a shelf of its own, but the workers of a pool share one. The work is done under
the shelf's lock. So whoever wants the same result waits for it, and the memory that the work takes
is needed only once, however many workers there are.
"""

import pickle
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # it is slow to import, and one maze needs no workers
    from multiprocessing.context import BaseContext

#: Room for the outlines of about a hundred photos' subjects.
SHELF_BYTES = 4_000_000

Results = dict[bytes, bytes]


class Shelf:
    """A pickled dictionary of results, oldest first. An empty shelf is all zeros."""

    def __init__(self, lock: Any, memory: Any) -> None:
        self.lock = lock
        self._memory = memory

    def results(self) -> Results:
        view = memoryview(self._memory).cast("B")
        return pickle.loads(view) if view[0] else {}  # pickle ignores what follows its own end

    def add(self, new: Results) -> None:
        results = self.results() | new
        data = pickle.dumps(results)
        while len(data) > SHELF_BYTES:
            del results[next(iter(results))]
            data = pickle.dumps(results)
        memoryview(self._memory).cast("B")[: len(data)] = data


_shelf = Shelf(threading.Lock(), bytearray(SHELF_BYTES))


def made_once(key: bytes, work: Callable[[], bytes]) -> bytes:
    """Return the result that is kept under this key, or else do the work and keep that."""
    with _shelf.lock:
        result = _shelf.results().get(key)
        if result is None:
            result = work()
            _shelf.add({key: result})
        return result


def shelf_for_workers(context: "BaseContext") -> Shelf:
    """Return a copy of this process's shelf, in memory that the context's processes can share.

    It is a copy because a worker may be killed while it holds the lock, or halfway through writing.
    """
    shared = Shelf(context.Lock(), context.RawArray("B", SHELF_BYTES))
    with _shelf.lock:
        shared.add(_shelf.results())
    return shared


def use_shelf(shared: Shelf) -> None:
    """In a worker, use the pool's shelf from now on."""
    global _shelf
    _shelf = shared


def keep_results_of(shared: Shelf) -> None:
    """Put the results of a pool that has finished on this process's shelf, for the next pool."""
    with _shelf.lock:
        _shelf.add(shared.results())

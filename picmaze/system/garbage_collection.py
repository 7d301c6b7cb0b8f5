"""Tune the garbage collector, in picmaze's own processes: the command and its workers."""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_rarely() -> None:
    """The libraries' many objects live to the end, so scanning them wastes time."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)

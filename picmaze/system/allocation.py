"""Tune how memory is managed, in picmaze's own processes: the command and its workers."""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 100_000
REUSED_BYTES = 32_000_000


def tune_allocation() -> None:
    # The libraries' many objects live to the end, so scanning them wastes time.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # glibc asks the system anew for each array that is larger than any it has yet freed. That is
    # slow, so one large block is freed at the start. It is never touched, and so costs nothing.
    bytes(REUSED_BYTES)

"""For the processes that picmaze owns: the command, and its workers."""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_rarely() -> None:
    """The libraries' many objects live to the end, so looking them over is time lost."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)

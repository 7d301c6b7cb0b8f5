"""Two changes to how memory is managed, each of which makes a run quicker."""

import atexit
import gc
from functools import cache

#: Python's own number is so low that it looks for garbage again and again during the imports. They
#: make up to 200,000 objects, and a single look through those takes a twentieth of a second.
OBJECTS_BETWEEN_COLLECTIONS = 300_000
#: About the largest block that glibc will keep for reuse.
REUSED_BYTES = 32_000_000


def collect_rarely() -> None:
    """For picmaze's own processes: the libraries' many objects live to the end anyway."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # which spares the last collection, on the way out


@cache
def reuse_large_blocks() -> None:
    """glibc asks the system anew, which is slow, for any array larger than all that it has freed.

    So one large block is freed at the start. It is never touched, and costs nothing.
    """
    import numpy as np  # `--help` does without it

    np.empty(REUSED_BYTES, np.uint8)

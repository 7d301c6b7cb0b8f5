"""Tell whether two paths or streams are the same file, so that no output replaces an input.

Names cannot settle that: links, and file systems that ignore case, give one file many names.
"""

import os
from contextlib import suppress
from typing import Any

#: A file on this computer, however it is reached: its device and inode.
Identity = tuple[int, int]


def identities(*files: Any) -> frozenset[Identity]:
    """Return the identity of each of these paths and streams that is a file. Others are skipped."""
    found = set()
    for file in filter(None, files):
        with suppress(OSError, ValueError, TypeError):
            path_or_descriptor = file.fileno() if hasattr(file, "fileno") else file
            status = os.stat(path_or_descriptor)  # noqa: PTH116
            found.add((status.st_dev, status.st_ino))
    return frozenset(found)

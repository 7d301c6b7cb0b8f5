"""In a batch, remember the work on a picture that is the same for each of its mazes.

The memory belongs to a `contextvars` context, which a batch has to itself. So it goes when the
batch ends, and a file that changes between two batches is read afresh.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import lru_cache
from operator import call
from typing import Any, TypeVar, cast

Result = TypeVar("Result")

#: The most results that are kept. Each picture has about three.
MOST_KEPT = 64

#: What calls a function with its arguments: plainly at first, and in a batch through a cache.
_caller: ContextVar[Callable[..., Any]] = ContextVar("caller", default=call)


def start_remembering() -> None:
    """For as long as the present context lasts."""
    # `call(work, *arguments)` is `work(*arguments)`, so this one cache serves every function.
    _caller.set(lru_cache(MOST_KEPT)(call))


def recalled(work: Callable[..., Result], *arguments: Hashable) -> Result:
    """`work(*arguments)`. The result may be shared, so the caller must not change it."""
    caller = _caller.get()
    return cast(Result, caller(work, *arguments))

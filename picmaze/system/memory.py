"""In a batch, remember the work on a picture that is the same for each of its mazes."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import lru_cache
from operator import call
from typing import Any, TypeVar, cast

Result = TypeVar("Result")
MOST_KEPT = 64  # results: some three for each picture

_call: ContextVar[Callable[..., Any]] = ContextVar("call", default=call)


def start_remembering() -> None:
    """For as long as the present context lasts."""
    _call.set(lru_cache(MOST_KEPT)(call))


def recalled(work: Callable[..., Result], *arguments: Hashable) -> Result:
    """`work(*arguments)`, which the caller must not change."""
    return cast(Result, _call.get()(work, *arguments))

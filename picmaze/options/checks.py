"""Check what a user chose, whether it came from a command, a program or a plan."""

import os
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

from picmaze.errors import PicmazeError

StrPath = str | os.PathLike[str]


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a value that is not one of the choices. `name` is what the message calls it."""
    # True would pass for 1, and a list or an array cannot be looked up.
    is_simple = isinstance(value, str | Real | None) and not isinstance(value, bool)
    if not is_simple or value not in choices:
        listed = ", ".join(str(choice) for choice in choices if choice is not None)
        raise PicmazeError(f"There is no {name} {value!r}", f"choose from {listed}")


def check_range(name: str, value: Any, least: float, most: float) -> None:
    """Refuse a value that is out of range. If `least` is an int, the value must be whole."""
    whole = isinstance(least, int)
    is_number: bool = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not is_number or not least <= value <= most:
        kind = "a whole number" if whole else "a number"
        raise PicmazeError(f"The {name} cannot be {value!r}", f"give {kind} from {least} to {most}")


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    """Refuse a value that is not of this kind. `wanted` says in words what would do."""
    if not isinstance(value, kind):
        raise PicmazeError(f"The {name} cannot be {value!r:.40}", f"give {wanted}")


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2

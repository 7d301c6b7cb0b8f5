"""Check what a user chose, whether it came from a command, a program or a plan."""

import os
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

from picmaze.errors import PicmazeError

StrPath = str | os.PathLike[str]


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if isinstance(value, bool) or not isinstance(value, str | Real | None) or value not in choices:
        listed = ", ".join(str(choice) for choice in choices if choice is not None)
        raise PicmazeError(f"There is no {name} {value!r}", f"choose from {listed}")


def check_range(name: str, value: Any, least: float, most: float) -> None:
    """If `least` is an int, the value must be one too."""
    whole = isinstance(least, int)
    is_number: bool = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not is_number or not least <= value <= most:
        kind = "a whole number" if whole else "a number"
        raise PicmazeError(f"The {name} cannot be {value!r}", f"give {kind} from {least} to {most}")


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise PicmazeError(f"The {name} cannot be {value!r:.40}", f"give {wanted}")


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2

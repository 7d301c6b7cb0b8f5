"""Check what a user chose, whether it came from a command, a program or a plan."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import fields
from numbers import Integral, Real
from typing import Any, TypeVar, get_args

from picmaze.errors import PicmazeError

StrPath = str | os.PathLike[str]
Choices = TypeVar("Choices")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not isinstance(value, str | Real | None) or value not in choices:
        listed = ", ".join(str(choice) for choice in choices if choice is not None)
        raise PicmazeError(f"There is no {name} {value!r}", f"choose from {listed}")


def check_range(name: str, value: Any, least: float, most: float) -> None:
    """Whole limits ask for a whole number."""
    whole = isinstance(least, int)
    is_number: bool = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not is_number or not least <= value <= most:
        kind = "a whole number" if whole else "a number"
        raise PicmazeError(f"The {name} cannot be {value!r}", f"give {kind} from {least} to {most}")


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise PicmazeError(f"The {name} cannot be {value!r:.40}", f"give {wanted}")


def check_plain_fields(choices: Any) -> None:
    """Check the fields of a dataclass that are just a switch, a text or a path."""
    for field in fields(choices):
        name, value = field.name.replace("_", " "), getattr(choices, field.name)
        if value is None and field.default is None:
            continue
        if field.type in (bool, bool | None):
            check_type(f"{name} switch", value, Integral, "true or false")
        elif field.type in (str, str | None):
            check_type(name, value, str, "text")
        elif field.type == StrPath | None:
            check_type(name, value, str | os.PathLike, "a path")


def take(kind: type[Choices], arguments: dict[str, Any]) -> Choices:
    """Build a dataclass of choices from the arguments that belong to it, and remove those."""
    return kind(**{name: arguments.pop(name) for name in names_in(kind) if name in arguments})


def names_in(*kinds: Any) -> list[str]:
    return [field.name for kind in kinds for field in fields(kind)]


def paths_in(*kinds: Any) -> list[str]:
    """The names of the fields that may be a path."""
    found = (field for kind in kinds for field in fields(kind))
    return [field.name for field in found if os.PathLike[str] in get_args(field.type)]


def only(arguments: Mapping[str, Any], *kinds: type, also: Collection[str] = ()) -> dict[str, Any]:
    """A copy of the arguments, if each belongs to one of these dataclasses."""
    known = [*names_in(*kinds), *also]
    for name in arguments:
        if name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name, known, 1)
            remedy = f"perhaps {near[0]!r} was meant" if near else "leave it out"
            raise PicmazeError(f"There is no option {name!r} here", remedy)
    return dict(arguments)


def parse_pair(text: str) -> tuple[int, int] | None:
    """Two whole numbers written as 35x50."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})\s*", text, re.IGNORECASE)
    return (int(match[1]), int(match[2])) if match else None


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2

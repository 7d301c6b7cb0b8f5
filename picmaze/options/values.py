"""The kinds of value that an option can take.

Each kind can check a value from Python, parse one from the text of a command or a form, and spell
one as it is written in a book's plan.
"""

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from picmaze.colors import hex_of
from picmaze.errors import PicmazeError
from picmaze.options.checks import check_choice, check_range, check_type, is_pair

#: Digits are limited, since Python is slow to read a number that has thousands of them.
WHOLE_NUMBER = r"\s*(\d{1,9})\s*"


class Value:
    """Any value at all. Each subclass is a narrower kind."""

    #: Stands for the value in `--help`.
    metavar: str | None = None
    #: The values that a menu can offer.
    choices: Collection[Any] = ()

    def checked(self, value: Any, noun: str) -> Any:
        """Return the value in its standard form, or refuse it, calling it `noun`."""
        return value

    def parse(self, text: str) -> Any:
        """Return the value that some text stands for; or the text, for `checked` to refuse."""
        return next((choice for choice in self.choices if str(choice) == text), text)

    def spell(self, value: Any) -> Any:
        """Return the value as it is written in a plan."""
        return value


class Switch(Value):
    choices = False, True

    def checked(self, value: Any, noun: str) -> bool:
        check_type(f"{noun} switch", value, Integral, "true or false")
        return bool(value)


@dataclass
class Text(Value):
    longest: int | None = None
    metavar: str | None = None

    def checked(self, value: Any, noun: str) -> Any:
        check_type(noun, value, str, "text")
        if self.longest and len(value) > self.longest:
            raise PicmazeError(
                f"The {noun} has {len(value)} characters", f"give at most {self.longest}"
            )
        return value


class Paragraphs(Text):
    r"""Text in which \n starts a new line."""

    def spell(self, value: str) -> str:
        return value.replace("\\n", "\n")


class Color(Value):
    metavar = "COLOR"

    def checked(self, value: Any, noun: str) -> str:
        return hex_color(value)


@dataclass
class OneOf(Value):
    choices: Collection[Any]

    def checked(self, value: Any, noun: str) -> Any:
        check_choice(noun, value, self.choices)
        return next(choice for choice in self.choices if choice == value)  # 2, and not 2.0


class SomeOf(OneOf):
    """One or more of the choices, which are kept as a tuple."""

    def checked(self, value: Any, noun: str) -> tuple[str, ...]:
        check_type(noun, value, str | tuple | list, "one or a list")
        chosen = [value] if isinstance(value, str) else value
        for each in chosen or [""]:  # an empty list is refused too
            check_choice(noun, each, self.choices)
        return tuple(dict.fromkeys(chosen))


@dataclass
class Number(Value):
    """A number in a range. If `least` is an int, it must be whole."""

    least: float
    most: float
    metavar: str = "N"

    def checked(self, value: Any, noun: str) -> float:
        check_range(noun, value, self.least, self.most)
        return type(self.least)(value)  # JSON cannot hold numpy's numbers

    def parse(self, text: str) -> Any:
        with suppress(ValueError):
            return type(self.least)(text)
        return text


@dataclass
class File(Value):
    """A path, or one of the built-in names in `choices`."""

    metavar: str = "FILE"
    choices: Collection[str] = ()
    is_output: bool = False

    @property
    def takes_names(self) -> bool:
        return bool(self.choices)

    def checked(self, value: Any, noun: str) -> Any:
        check_type(noun, value, str | os.PathLike, "a path")
        return value


@dataclass
class FileOrName(File):
    """A path, or a name: that of a ready picture, or of a built-in quiz."""

    metavar: str = "NAME|FILE"

    @property
    def takes_names(self) -> bool:
        return True


@dataclass
class Notation(Value):
    """A value with a syntax of its own, such as 5mm. `read` refuses a bad one."""

    read: Callable[[Any], object]
    metavar: str | None = None

    def checked(self, value: Any, noun: str) -> Any:
        self.read(value)
        return tuple(value) if isinstance(value, list) else value  # a table must not change


class GridSize(Value):
    """One number, or two. Its limits depend on the grid, so `Options` checks it."""

    metavar = "N|COLUMNSxROWS"

    def parse(self, text: str) -> Any:
        if re.fullmatch(WHOLE_NUMBER, text):
            return int(text)
        return parse_pair(text) or text

    def spell(self, value: Any) -> Any:
        return "{}x{}".format(*value) if is_pair(value) else value


def looks_like_a_path(text: str) -> bool:
    """Whether it has a suffix or a folder, as no name of a shape or a subject has."""
    return bool(re.search(r"[./\\]", text))


def parse_pair(text: str) -> tuple[int, int] | None:
    """Return the two whole numbers in a text like 35x50, or None if it is not like that."""
    match = re.fullmatch(f"{WHOLE_NUMBER}[x\N{MULTIPLICATION SIGN}]{WHOLE_NUMBER}", text, re.I)
    return (int(match[1]), int(match[2])) if match else None


def hex_color(color: str) -> str:
    """Return a colour, given by any of its CSS names or notations, as #rrggbb."""
    from PIL import ImageColor  # slow to import

    with suppress(ValueError, TypeError, AttributeError):
        return hex_of(ImageColor.getrgb(color)[:3])
    raise PicmazeError(f"{color!r} is not a colour", "give a name, or one like #ff8800")

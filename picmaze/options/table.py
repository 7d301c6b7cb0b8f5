"""Declare an option once, as a field of a `Table`.

    @dataclass(frozen=True)
    class Motion(Table):
        fps: int = option(25, Heading.ANIMATION, "Frames per second.", Number(1, 50))

That line gives the keyword `fps`, the flag `--fps` with its help, a plan's key, and their check.
"""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache
from typing import Any, Literal, Self, TypeVar, cast, get_args, get_origin

from picmaze.errors import Kind, PicmazeError, Problem
from picmaze.options.checks import StrPath
from picmaze.options.values import File, OneOf, Switch, Text, Value


class Heading(StrEnum):
    """The sections of `--help`, in order."""

    MAIN = "Main options"
    PICTURE = "Reading the picture"
    WORDS = "Words"
    MAZE = "The maze"
    STORY = "Characters and worksheets"
    LOOK = "Look"
    ANIMATION = "Animation"
    PAGES = "Pages"
    BOOKS = "Books"
    MAKING = "Plotters, lasers and 3D printers"
    FILES = "Files and phones"
    OTHER = "Other"


class Need(StrEnum):
    """Something that must be written for an option to have an effect.

    Each completes "There is no ...". What the maze's own options need is in `combining`.
    """

    LETTERING = "text"
    ANIMATION = "animation"
    LOOP = "GIF or WebP"
    MP4 = "MP4"
    IMAGE = "PNG or SVG"
    PLOT = "plot"
    CUTTING = "file for a laser"
    MARBLE = "marble maze"
    COVER = "cover"
    BINDING = "cover or book to bind"
    KEY = "key or index"
    FOLDER = "folder to save the mazes in"
    DEFAULT_NAME = "default name"
    SENDING = "sending by cable"
    QR_CODE = "QR code"
    LAN = "page for phones"


@dataclass(frozen=True)
class Option:
    """All that is declared of one option."""

    default: Any
    #: Its section of `--help`. With none, the command has no flag for it.
    heading: Heading | None
    help: str
    #: The kind of value that it takes. If that is not given, it follows from the field's type.
    value: Value = field(default_factory=Value)
    #: What must be written for it to have an effect. Without that, the user is warned.
    needs: Need | None = None
    #: What errors call it, if not by its name.
    noun: str = ""
    #: What `--help` gives as the default, if not the default itself.
    usual: str = ""


def option(*details: Any, **more: Any) -> Any:
    """Return a field of a `Table`, from the arguments of `Option`."""
    declared = Option(*details, **more)
    return field(default=declared.default, metadata={Option: declared})


@dataclass(frozen=True)
class Table:
    """Some options, checked as they are set. None is allowed where it is the default."""

    def __post_init__(self) -> None:
        for name, declared in options_in(type(self)).items():
            value = getattr(self, name)
            # A default needs no check, and may be None.
            if value is declared.default:
                continue
            noun = declared.noun or name.replace("_", " ")
            try:
                checked = declared.value.checked(value, noun)
            except PicmazeError as error:
                raise PicmazeError.of(error.problem, option=name) from None
            object.__setattr__(self, name, checked)  # the table is frozen

    def given(self) -> dict[str, Any]:
        """Return the options that are not at their defaults."""
        defaults = {name: declared.default for name, declared in options_in(type(self)).items()}
        return {name: value for name, value in vars(self).items() if value != defaults[name]}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """Return a copy with those changes that are to its own options. None is the default."""
        own = {
            name: declared.default if changes[name] is None else changes[name]
            for name, declared in options_in(type(self)).items()
            if name in changes
        }
        return replace(self, **own)

    def files(self) -> list[StrPath | None]:
        """Return the files that it names for reading, which no output may replace."""
        return [
            getattr(self, name)
            for name, declared in options_in(type(self)).items()
            if isinstance(declared.value, File) and not declared.value.is_output
        ]


AnyTable = TypeVar("AnyTable", bound=Table)


def options_in(*tables: type[Table]) -> Mapping[str, Option]:
    """Return every option of these tables, by name."""
    return {name: each for table in tables for name, each in _options_of(cast(type, table)).items()}


@cache  # a book asks thousands of times
def _options_of(table: type) -> dict[str, Option]:
    return {each.name: _option_of(each) for each in fields(table)}


def _option_of(declaration: Field[Any]) -> Option:
    """Return the option that a field declares, with its kind of value filled in."""
    declared: Option = declaration.metadata[Option]
    has_own_kind = type(declared.value) is not Value
    return declared if has_own_kind else replace(declared, value=_value_for(declaration.type))


def _value_for(annotation: Any) -> Value:
    """Return the kind of value that a type stands for. It may be a union, such as `bool | None`."""
    types = annotation, *get_args(annotation)
    for each in types:
        if get_origin(each) is Literal:
            return OneOf(get_args(each))
    if bool in types:
        return Switch()
    if os.PathLike[str] in types:
        return File()
    if str in types:
        return Text()
    raise TypeError(f"an option of type {annotation} must say what kind of value it takes")


def take(table: type[AnyTable], arguments: dict[str, Any]) -> AnyTable:
    """Build a table from the arguments that belong to it, and remove those."""
    return table(**{name: arguments.pop(name) for name in options_in(table) if name in arguments})


def only(
    arguments: Mapping[str, Any], *tables: type[Table], also: Collection[str] = ()
) -> dict[str, Any]:
    """Return a copy of the arguments, or refuse one that is in none of these tables."""
    known = [*options_in(*tables), *also]
    for name in arguments:
        if name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name, known, n=1)
            remedy = f"perhaps {near[0]!r} was meant" if near else "leave it out"
            raise PicmazeError(f"There is no option {name!r} here", remedy)
    return dict(arguments)


def unused(given: Mapping[str, Need | None], present: Mapping[Need, object]) -> list[Problem]:
    """Return a warning for the options that were given, but whose need was not met.

    `given` has the need of each. `present` says of each need whether it was met, by a true or false
    value. One that it leaves out is taken to be met.
    """
    warnings = []
    for need, is_present in present.items():
        names = [name for name in given if given[name] is need]
        if names and not is_present:
            warnings.append(had_no_effect(f"There is no {need}", names))
    return warnings


def had_no_effect(cause: str, names: Iterable[str]) -> Problem:
    listed = ", ".join(f"`{name}`" for name in names)
    return Problem(cause, f"{listed} had no effect", Kind.IGNORED)

"""What users are told when something is wrong."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Self


class Kind(Enum):
    """The problems that some interface explains in words of its own."""

    BLANK = auto()
    NOT_A_PICTURE = auto()
    DAMAGED = auto()
    NO_GLYPH = auto()
    CANNOT_SEND = auto()
    POOR = auto()
    COARSE = auto()
    NARROW = auto()
    NO_ROOM = auto()
    ENGRAVED = auto()


class Problem(str):
    """One line: a cause, then a remedy.

    A cause names no option. A remedy names them as Python does, as `size` or `size=80`.
    """

    cause: str
    remedy: str
    kind: Kind | None

    def __new__(cls, cause: str, remedy: str, kind: Kind | None = None) -> Self:
        self = super().__new__(cls, f"{cause}; {remedy}.")
        self.cause, self.remedy, self.kind = cause, remedy, kind
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Problem, (self.cause, self.remedy, self.kind)

    def spelling_options(self, spell: Callable[[str, str | None], str]) -> "Problem":
        """With each option, and its value if it has one, as another interface writes them."""
        remedy = re.sub(r"`(\w+)(?:=([^`]+))?`", lambda got: spell(got[1], got[2]), self.remedy)
        return Problem(self.cause, remedy, self.kind)

    def about(self, name: str) -> "Problem":
        return Problem(f"{name}: {self.cause}", self.remedy, self.kind)


class PicmazeError(Exception):
    """Bad input or an unmet need. The message is one line: the cause, then the remedy."""

    def __init__(self, cause: str, remedy: str, kind: Kind | None = None) -> None:
        super().__init__(cause, remedy, kind)
        self.problem = Problem(cause, remedy, kind)
        self.cause, self.remedy = cause, remedy

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(problem.cause, problem.remedy, problem.kind)

    def __str__(self) -> str:
        return str(self.problem)


OUT_OF_MEMORY = Problem(
    "The computer ran out of memory", "close other programs, or use a smaller picture or grid"
)


def unreadable(name: object, error: OSError) -> PicmazeError:
    return PicmazeError(f"Cannot read {name}: {error.strerror}", "check the path")


def missing_library(error: ImportError) -> Problem:
    cause = f"A library that picmaze needs is missing or broken ({error})"
    return Problem(cause, "install picmaze again")


def missing_extra(job: str, extra: str) -> PicmazeError:
    return PicmazeError(f"{job} needs an extra", f'install it with: pip install "picmaze[{extra}]"')


def no_room() -> PicmazeError:
    remedy = "give a larger `size` or a fatter `shape`"
    return PicmazeError("The shape has no room for a maze", remedy, Kind.NO_ROOM)

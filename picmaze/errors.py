"""What users are told when something is wrong: as one line to read, and as data for programs."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, Self

#: In a remedy, an option is marked up as Python writes it: `size`, or `size=80`.
MARKED_OPTION = re.compile(r"`(\w+)(?:=([^`]+))?`")


class Kind(Enum):
    """The problems that some interface explains in words of its own."""

    BLANK = auto()
    NOT_A_PICTURE = auto()
    DAMAGED = auto()
    NO_GLYPH = auto()
    CANNOT_SEND = auto()
    NO_ROOM = auto()
    #: A hidden picture is hard to make out: on any grid, or because this one is too coarse.
    POOR = auto()
    COARSE = auto()
    #: The passages are too narrow for a pen.
    NARROW = auto()
    #: A photo was engraved in the walls, though the user may have expected it to be hidden.
    ENGRAVED = auto()
    #: A photo keeps its background: a busy one for want of the extra, or any for want of its model.
    BUSY_GROUND = auto()
    NO_MODEL = auto()
    #: A photo keeps its busy background, as the model found no subject in it.
    NO_SUBJECT = auto()
    #: The maze is too easy or too hard for its age.
    MISSED_AGE = auto()
    #: A book has too few pages to be bound, or too many.
    PAGE_COUNT = auto()
    #: An option had no effect.
    IGNORED = auto()


class Problem(str):
    """One line, of a cause and then a remedy. Only the remedy names options."""

    cause: str
    remedy: str
    kind: Kind | None
    #: The option that is at fault, or else the first that the remedy names.
    option: str | None
    #: Options that were tried together, and found to mend it. None means: leave that one out.
    would_do: Mapping[str, Any]
    #: The numbers of the puzzles of a book that it is about, from 1.
    puzzles: tuple[int, ...]
    #: The name of the picture or text, if the cause gives it.
    source: str | None
    #: The cause, without the words in front that say which puzzle or file it is about.
    bare_cause: str

    def __new__(
        cls,
        cause: str,
        remedy: str,
        kind: Kind | None = None,
        option: str | None = None,
        would_do: Mapping[str, Any] | None = None,
        puzzles: tuple[int, ...] = (),
        source: str | None = None,
        bare_cause: str | None = None,
    ) -> Self:
        self = super().__new__(cls, f"{cause}; {remedy}.")
        self.cause = cause
        self.remedy = remedy
        self.kind = kind
        self.option = option or next(iter(self.named_options), None)
        self.would_do = dict(would_do or {})
        self.puzzles = puzzles
        self.source = source
        self.bare_cause = bare_cause or cause
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        """So that it can come back from a worker process. `pickle` restores the other fields."""
        return self.cause, self.remedy

    @classmethod
    def mended_by(cls, changes: Mapping[str, Any], cause: str, kind: Kind) -> Self:
        """A problem whose remedy is to make these changes to the options."""
        return cls(cause, f"{_in_words(changes)} would do", kind, would_do=changes)

    def or_else(self, *others: "Problem") -> "Problem":
        """With the remedies of the others, which are from `mended_by` too, as alternatives."""
        ways = (_in_words(each.would_do) for each in (self, *others))
        return self.but(remedy=f"{' or '.join(ways)} would do")

    @property
    def named_options(self) -> list[str]:
        return [name for name, _ in MARKED_OPTION.findall(self.remedy)]

    def but(self, **changes: Any) -> "Problem":
        """A copy with some fields changed."""
        return Problem(**vars(self) | changes)

    def about(self, name: str) -> "Problem":
        return self.but(cause=f"{name}: {self.cause}")

    def about_source(self, name: str) -> "Problem":
        """Beginning with the name of its picture or text, unless it gives that already."""
        return self if self.source else self.about(name).but(source=name)

    def spelling_options(self, spell: Callable[[str, str | None], str]) -> "Problem":
        """With each option, and its value if it has one, as another interface writes them."""
        return self.but(remedy=MARKED_OPTION.sub(lambda got: spell(got[1], got[2]), self.remedy))


def _in_words(changes: Mapping[str, Any]) -> str:
    given = [f"`{name}={value}`" for name, value in changes.items() if value is not None]
    left_out = [f"`{name}`" for name, value in changes.items() if value is None]
    if left_out:
        given.append(f"leaving out {' and '.join(left_out)}")
    return " with ".join(given)


class PicmazeError(Exception):
    """Bad input or an unmet need. The message is one line: the cause, then the remedy."""

    def __init__(self, cause: str, remedy: str, kind: Kind | None = None) -> None:
        super().__init__(cause, remedy, kind)
        self.problem = Problem(cause, remedy, kind)
        self.cause = cause
        self.remedy = remedy

    @classmethod
    def of(cls, problem: Problem, **changes: Any) -> Self:
        """The error for a problem, perhaps with some of its fields changed."""
        problem = problem.but(**changes)
        error = cls(problem.cause, problem.remedy, problem.kind)
        error.problem = problem
        return error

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

"""The options for a reason to solve a maze: characters, a title, and letters to collect."""

from dataclasses import dataclass

from picmaze.options.checks import StrPath
from picmaze.options.table import Heading, Table, option
from picmaze.options.values import FileOrSubject, Text

STORY = Heading.STORY
MAX_TITLE, MAX_LINE, MAX_TRAIL = 120, 400, 120  # characters


@dataclass(frozen=True)
class BookStory(Table):
    """What a whole book can ask for. There, `title` is the book's own and `trail` is a list."""

    start_picture: StrPath | None = option(
        None,
        STORY,
        "Who sets out: a ready picture, or a file.",
        FileOrSubject(),
        usual="to suit a subject",
    )
    goal_picture: StrPath | None = option(
        None,
        STORY,
        "What is found: a ready picture, or a file.",
        FileOrSubject(),
        usual="to suit a subject",
    )
    story: str | None = option(
        None,
        STORY,
        "A line of story, over the maze.",
        Text(MAX_LINE),
    )
    bare: bool = option(False, STORY, "Leave out the characters, their title and the story.")


@dataclass(frozen=True)
class PuzzleStory(BookStory):
    """What one puzzle can ask for."""

    title: str | None = option(
        None,
        STORY,
        "Over the maze; '' leaves it out.",
        Text(MAX_TITLE),
        usual="Help the ... find the ...",
    )
    trail: str | None = option(
        None,
        STORY,
        "Letters or numbers to collect along the solution.",
        Text(MAX_TRAIL, "WORD"),
    )


USUAL_STORY, NO_STORY = PuzzleStory(), PuzzleStory(bare=True)

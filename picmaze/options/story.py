"""The options for a reason to solve a maze: characters, a title, and letters to collect."""

from dataclasses import dataclass
from typing import Literal

from picmaze.options.checks import StrPath
from picmaze.options.table import Heading, Table, option
from picmaze.options.values import FileOrName, Text

Activity = Literal["collect", "avoid", "which"]
TaskName = Literal[Activity, "quiz"]

STORY = Heading.STORY
#: The most characters in each text.
MAX_TITLE = 120
MAX_LINE = 400
MAX_TRAIL = 120


@dataclass(frozen=True)
class BookStory(Table):
    """What a whole book can ask for. There, `title` is the book's own and `trail` is a list."""

    start_picture: StrPath | None = option(
        None,
        STORY,
        "Who sets out: a ready picture, or a file.",
        FileOrName(),
        usual="to suit a subject",
    )
    goal_picture: StrPath | None = option(
        None,
        STORY,
        "What is found: a ready picture, or a file.",
        FileOrName(),
        usual="to suit a subject",
    )
    story: str | None = option(
        None,
        STORY,
        "A line of story, over the maze.",
        Text(MAX_LINE),
    )
    activity: Activity | None = option(
        None, STORY, "Count things on the way, avoid hazards, or find which goal is reached."
    )
    quiz: StrPath | None = option(
        None,
        STORY,
        "A question at each fork: add-to-N, subtract-to-N, times-N, multiples-of-N, or a table.",
        FileOrName(),
    )
    bare: bool = option(False, STORY, "Leave out the characters, their title and the story.")

    @property
    def task_name(self) -> TaskName | None:
        return "quiz" if self.quiz is not None else self.activity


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

    @property
    def has_tokens(self) -> bool:
        """Whether things are to lie on the cells. That is reason enough for a maze."""
        return self.trail is not None or self.task_name is not None


#: With this, a ready picture brings its own characters and title.
USUAL_STORY = PuzzleStory()
NO_STORY = PuzzleStory(bare=True)

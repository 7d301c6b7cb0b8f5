"""`picmaze sheets`: read any class lists, and hand all the rest to `api.book.sheets`."""

from pathlib import Path
from typing import Any

import click

from picmaze.apps.cli import console, flags
from picmaze.apps.cli.paths import wildcards
from picmaze.errors import PicmazeError
from picmaze.options.book import Extras, Pages
from picmaze.options.levels import LEVELS
from picmaze.options.look import PAPER_LOOK, Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper
from picmaze.options.story import BookStory
from picmaze.options.table import Heading

EXAMPLES = """\b
Examples:
  picmaze sheets --subject animals --puzzles 12 --difficulty easy
  picmaze sheets --words class.xlsx --column "First name" --name-line --paper letter
  picmaze sheets drawings --difficulty rising --paper 8.5x11 --kdp --plan book.toml
  picmaze sheets book.toml -o book.pdf"""


@click.command(cls=flags.Command, epilog=EXAMPLES)
@click.argument("sources", nargs=-1, type=flags.FILE, callback=wildcards, metavar="[SOURCE]...")
@flags.flag(
    "-o",
    "--output",
    type=flags.FILE,
    metavar="FILE",
    show_default="book.pdf",
    help="The PDF to write.",
    heading=Heading.MAIN,
    **flags.ONCE,
)
@flags.subject
@flags.text
@flags.flag(
    "--words",
    type=flags.FILE,
    metavar="FILE",
    multiple=True,
    help="Hide each entry of this .txt, .csv, .tsv or .xlsx file.",
    heading=Heading.MAIN,
)
@flags.plain
@flags.puzzles
@flags.flag(
    "--column",
    metavar="NAME|NUMBER",
    help="The column of the list that holds the words.",
    heading=Heading.WORDS,
    **flags.ONCE,
)
@flags.flag(
    "--plan",
    type=flags.FILE,
    metavar="FILE",
    help="Write a .toml plan to edit, not a PDF.",
    heading=Heading.BOOKS,
    **flags.ONCE,
)
@flags.table(Options, difficulty=flags.choice([*LEVELS, "rising"]))
@flags.flag(
    "--count", default=1, metavar="N", help="Different mazes for each source.", heading=Heading.MAZE
)
@flags.table(BookStory)
@flags.flag(
    "--trail",
    "trails",
    metavar="WORD",
    multiple=True,
    help="Letters or numbers to collect along a solution; may be repeated.",
    heading=Heading.STORY,
)
@flags.flag(
    "--trail-words",
    type=flags.FILE,
    metavar="FILE",
    multiple=True,
    help="A trail for each entry of this .txt, .csv, .tsv or .xlsx file.",
    heading=Heading.STORY,
)
@flags.table(Look, PAPER_LOOK.chosen())
@flags.table(Pages)
@flags.table(Paper)
@flags.table(Extras)
@flags.workers
def sheets(
    sources: tuple[Path, ...],
    output: Path | None,
    words: tuple[Path, ...],
    column: str | None,
    texts: tuple[str, ...],
    subjects: tuple[str, ...],
    trails: tuple[str, ...],
    trail_words: tuple[Path, ...],
    workers: int | None,
    **choices: Any,
) -> int:
    """Make puzzle sheets, cards or a whole book, as a PDF.

    Each SOURCE is a picture, a saved maze or a folder of them. Or give one plan, a .toml file.
    """
    from picmaze.api import book

    rising = choices.get("difficulty") == "rising"
    if rising:  # in Python, that is an argument of its own
        del choices["difficulty"]
    if column is not None and not (words or trail_words):
        raise PicmazeError("A column is chosen, but no list", "give `words` too")
    hidden_words = [*texts, *_entries_in(words, column)]
    trail = [*trails, *_entries_in(trail_words, column)]
    with console.progress_bar("Puzzles") as progress:
        pictures = [console.picture_from(source) for source in sources]
        made = book.sheets(
            pictures,
            output,
            words=hidden_words,
            subject=subjects,
            trail=trail,
            rising=rising,
            workers=workers,
            progress=progress,
            **choices,
        )
    console.note_passed_over(made.passed_over)
    console.list_files(made.files)
    console.note(f"Puzzles: {made.puzzles}, pages: {made.pages}, seed {made.seed}")
    console.warn(made.warnings)
    for failure in made.failures:
        console.note(f"Left out: {console.with_flags(failure)}")
    return 1 if made.failures else 0


def _entries_in(paths: tuple[Path, ...], column: str | None) -> list[str]:
    """Return the words in these lists, and tell the user what was read from each."""
    from picmaze.lists.reading import read_list

    lists = [read_list(path, column) for path in paths]
    for found in lists:
        console.note(found.summary())
        console.warn(found.warnings)
    return [word for found in lists for word in found.words]

"""`picmaze sheets`."""

from pathlib import Path
from typing import Any

import click

from picmaze.book.options import PER_PAGE, Answers, Pages
from picmaze.cli import console, flags
from picmaze.look import PAPER_LOOK
from picmaze.paper import DEFAULT_PAPER

EXAMPLES = """\b
Examples:
  picmaze sheets --words class.txt --name-line --paper letter
  picmaze sheets drawings --count 3 --difficulty rising --paper 8.5x11 --kdp -o book.pdf"""


@click.command(epilog=EXAMPLES)
@click.argument("sources", nargs=-1, type=flags.FILE, metavar="[SOURCE]...")
@flags.once(
    "-o",
    "--output",
    type=flags.FILE,
    metavar="FILE",
    show_default="book.pdf",
    help="The PDF to write.",
)
@click.option(
    "--words",
    type=flags.FILE,
    metavar="FILE",
    multiple=True,
    help="Hide each line of this text file.",
)
@click.option("--count", default=1, metavar="N", help="Different mazes for each source.")
@flags.paper_flags(DEFAULT_PAPER)
@click.option(
    "--per-page", type=click.Choice(PER_PAGE), default=Pages.per_page, help="Puzzles on a page."
)
@click.option(
    "--answers",
    type=flags.choice(Answers),
    default=Pages.answers,
    help="Where the keys go; separate is NAME-answers.pdf.",
)
@click.option("--title", help="A heading for every puzzle page.")
@click.option("--instructions", help="Replace the line of instructions; '' leaves it out.")
@click.option("--name-line", is_flag=True, help="Add a line for name and date.")
@click.option("--kdp", is_flag=True, help="Meet the rules of print on demand.")
@flags.maze_flags("rising")
@flags.look_flags(PAPER_LOOK)
@flags.workers
def sheets(
    sources: tuple[Path, ...],
    output: Path | None,
    words: tuple[Path, ...],
    texts: tuple[str, ...],
    **choices: Any,
) -> int:
    """Make puzzle sheets or a whole book, as a PDF.

    Each SOURCE is a picture, a saved maze or a folder of them.
    """
    from picmaze.api import book
    from picmaze.book.lists import read_words

    if rising := choices["difficulty"] == "rising":
        del choices["difficulty"]
    hidden_words = [*texts, *(word for path in words for word in read_words(path))]
    with console.progress_bar("Puzzles") as progress:
        pictures = [console.picture_from(source) for source in sources]
        made = book.sheets(
            pictures, output, words=hidden_words, rising=rising, progress=progress, **choices
        )
    console.note_passed_over(made.passed_over)
    console.list_files(made.files)
    console.note(f"Puzzles: {made.puzzles}, pages: {made.pages}, seed {made.seed}")
    console.warn(made.warnings)
    for failure in made.failures:
        console.note(f"Left out: {console.worded(failure)}")
    return int(bool(made.failures))

"""`picmaze sheets`."""

from pathlib import Path
from typing import Any

import click

from picmaze.cli import console, flags
from picmaze.look import PAPER_LOOK, PAPERS, PER_PAGE, Answers, Pages
from picmaze.options import LEVELS

EXAMPLES = """\b
Examples:
  picmaze sheets --words class.txt --name-line --paper letter
  picmaze sheets drawings --count 3 --difficulty rising --paper 8.5x11 --kdp -o book.pdf"""
CELLS = ", ".join(f"{name} {level.cell_mm:g}mm" for name, level in LEVELS.items())


@click.command(epilog=EXAMPLES)
@click.argument("sources", nargs=-1, type=flags.FILE, metavar="[SOURCE]...")
@click.option(
    "-o",
    "--output",
    type=flags.FILE,
    metavar="FILE",
    show_default="book.pdf",
    help="The PDF to write.",
)
@click.option("--words", type=flags.FILE, metavar="FILE", help="Hide each line of this text file.")
@click.option("--count", default=1, metavar="N", help="Different mazes for each source.")
@click.option(
    "--paper",
    default=Pages.paper,
    metavar="NAME|WxH",
    help=f"{', '.join(PAPERS)}, or a size like 6x9 (inches) or 170x240mm.",
)
@click.option(
    "--per-page", type=click.Choice(PER_PAGE), default=Pages.per_page, help="Puzzles on a page."
)
@click.option(
    "--answers",
    type=flags.choice(Answers),
    default=Pages.answers,
    help="Where the keys go; separate is NAME-answers.pdf.",
)
@click.option(
    "--title", default=Pages.title, show_default=False, help="A heading for every puzzle page."
)
@click.option("--instructions", help="Replace the line of instructions; '' leaves it out.")
@click.option("--name-line", is_flag=True, help="Add a line for name and date.")
@click.option(
    "--cell", metavar="WIDTH", show_default=CELLS, help="The width of a cell, such as 5mm."
)
@click.option("--kdp", is_flag=True, help="Meet the rules of print on demand.")
@flags.maze_flags("rising")
@flags.look_flags(PAPER_LOOK)
@flags.workers
def sheets(
    sources: tuple[Path, ...],
    output: Path | None,
    words: Path | None,
    text: str | None,
    **choices: Any,
) -> int:
    """Make puzzle sheets or a whole book, as a PDF.

    Each SOURCE is a picture, a saved maze or a folder of them.
    """
    from picmaze.api import book
    from picmaze.api.sources import read_words

    if rising := choices["difficulty"] == "rising":
        del choices["difficulty"]
    hidden_words = ([text] if text is not None else []) + (read_words(words) if words else [])
    with console.progress_bar("Puzzles") as progress:
        pictures = [console.picture_from(source) for source in sources]
        made = book.sheets(
            pictures, output, words=hidden_words, rising=rising, progress=progress, **choices
        )
    console.list_files(made.files)
    console.note(f"Puzzles: {made.puzzles}, pages: {made.pages}, seed {made.seed}")
    for warning in made.warnings:
        console.note(f"Warning: {warning}")
    for failure in made.failures:
        console.note(f"Left out: {failure}")
    return int(bool(made.failures))

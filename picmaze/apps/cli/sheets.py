"""`picmaze sheets`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from picmaze.apps.cli import console, flags
from picmaze.apps.cli.grouped import Grouped
from picmaze.apps.cli.paths import wildcards
from picmaze.errors import PicmazeError
from picmaze.options.book import MAZE_FORMATS, PER_PAGE, Answers, Pages, Stock
from picmaze.options.look import PAPER_LOOK, THEMES
from picmaze.options.paper import DEFAULT_PAPER

EXAMPLES = """\b
Examples:
  picmaze sheets --words class.xlsx --column "First name" --name-line --paper letter
  picmaze sheets drawings --difficulty rising --paper 8.5x11 --kdp --plan book.toml
  picmaze sheets book.toml -o book.pdf"""

option = click.option
book_parts = flags.together(
    option("--title", help="For the title page and the cover, or else over every puzzle."),
    option(
        "--title-page/--no-title-page",
        default=Pages.title_page,
        show_default="with a subtitle, author or copyright",
        help="Begin with a title page.",
    ),
    option("--subtitle", help="For the title page and the cover."),
    option("--author", help="For the title page and the cover."),
    option("--copyright", help="The text of a copyright page; \\n starts a new line."),
    option("--how-to", is_flag=True, help="Add a page with a worked example."),
    option("--dividers", is_flag=True, help="Add a page before each level, or each folder."),
    option("--blank-backs", is_flag=True, help="Print nothing on the back of a puzzle."),
    option("--first-page", default=Pages.first_page, metavar="N", help="The first page's number."),
    option("--captions", is_flag=True, help="Name each picture on its key, after its file."),
    option("--index", is_flag=True, help="End with a list of what each maze hides."),
    flags.once("--cover", type=flags.FILE, metavar="FILE", help="Also write a cover, as a PDF."),
    option(
        "--cover-picture",
        type=flags.FILE,
        metavar="FILE",
        show_default="a rocket",
        help="The picture in the cover's maze.",
    ),
    option(
        "--cover-theme",
        type=flags.choice(THEMES),
        default=Pages.cover_theme,
        help="The cover's colours.",
    ),
    option("--blurb", help="The text on the back of the cover."),
    option(
        "--stock",
        type=flags.choice(Stock),
        default=Pages.stock,
        help="The paper, which sets the spine's width and the most pages.",
    ),
)


@click.command(cls=Grouped, epilog=EXAMPLES)
@click.argument("sources", nargs=-1, type=flags.FILE, callback=wildcards, metavar="[SOURCE]...")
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
    help="Hide each entry of this .txt, .csv, .tsv or .xlsx file.",
)
@flags.once("--column", metavar="NAME|NUMBER", help="The column of the list that holds the words.")
@flags.once(
    "--plan", type=flags.FILE, metavar="FILE", help="Write a .toml plan to edit, not a PDF."
)
@flags.once("--out-dir", type=flags.FILE, metavar="FOLDER", help="Also save each maze there.")
@click.option(
    "--format",
    type=flags.choice(MAZE_FORMATS),
    multiple=True,
    default=MAZE_FORMATS[:1],
    help="Of the mazes that are saved; may be repeated.",
)
@click.option("--count", default=1, metavar="N", help="Different mazes for each source.")
@flags.paper_flags(DEFAULT_PAPER)
@click.option(
    "--per-page", type=click.Choice(PER_PAGE), default=Pages.per_page, help="Puzzles on a page."
)
@click.option(
    "--answers",
    type=flags.choice(Answers),
    show_default="end; separate for cards",
    help="Where the keys go; separate is NAME-answers.pdf.",
)
@click.option("--instructions", help="Replace the line of instructions; '' leaves it out.")
@click.option("--name-line", is_flag=True, help="Add a line for name and date.")
@click.option("--kdp", is_flag=True, help="Meet the rules of print on demand.")
@book_parts
@flags.maze_flags("rising")
@flags.look_flags(PAPER_LOOK)
@flags.workers
def sheets(
    sources: tuple[Path, ...],
    output: Path | None,
    words: tuple[Path, ...],
    column: str | None,
    texts: tuple[str, ...],
    workers: int | None,
    **choices: Any,
) -> int:
    """Make puzzle sheets, cards or a whole book, as a PDF.

    Each SOURCE is a picture, a saved maze or a folder of them. Or give one plan, a .toml file.
    """
    from picmaze.api import book
    from picmaze.book.lists import read_list

    # Only what was typed, so that no default replaces what a plan says.
    source_of = click.get_current_context().get_parameter_source
    choices = {k: v for k, v in choices.items() if source_of(k) != ParameterSource.DEFAULT}
    if rising := choices.get("difficulty") == "rising":
        del choices["difficulty"]
    if column is not None and not words:
        raise PicmazeError("A column is chosen, but no list", "give `words` too")
    lists = [read_list(path, column) for path in words]
    for found in lists:
        console.note(found.summary())
        console.warn(found.warnings)
    hidden_words = [*texts, *(word for found in lists for word in found.words)]
    with console.progress_bar("Puzzles") as progress:
        pictures = [console.picture_from(source) for source in sources]
        made = book.sheets(
            pictures,
            output,
            words=hidden_words,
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
        console.note(f"Left out: {console.worded(failure)}")
    return int(bool(made.failures))

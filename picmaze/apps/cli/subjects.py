"""`picmaze subjects`: list the ready pictures, or draw them all on one sheet."""

from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from picmaze.apps.cli import console, flags
from picmaze.options.paper import Language, Paper

if TYPE_CHECKING:
    from picmaze.subjects.catalogue import Subject


@click.command(epilog="Example: picmaze subjects animals -o animals.png")
@click.argument("word", required=False)
@click.option(
    "--language",
    type=flags.choice(get_args(Language)),
    default=Paper.language,
    help="Of the names; model-translated.",
)
@click.option(
    "-o",
    "--output",
    type=flags.FILE,
    metavar="FILE",
    help="Draw them on a .png contact sheet.",
    **flags.ONCE,
)
def subjects(word: str | None, language: Language, output: Path | None) -> None:
    """List the ready pictures, or those of one topic or search word."""
    from picmaze.subjects.catalogue import all_subjects
    from picmaze.subjects.lookup import search

    found = search(word, language) if word else all_subjects()
    if output is None:
        _print_table(found, language)
    else:
        _write_contact_sheet(found, language, output)


def _print_table(found: list["Subject"], language: Language) -> None:
    topics = {each: ",".join(each.topics) or "character" for each in found}
    id_width = max(len(each.id) for each in found)
    topics_width = max(map(len, topics.values()))
    for each in found:
        click.echo(f"{each.id:{id_width}}  {topics[each]:{topics_width}}  {each.name(language)}")


def _write_contact_sheet(found: list["Subject"], language: Language, output: Path) -> None:
    from picmaze.output.files import FileSet
    from picmaze.output.names import format_of
    from picmaze.output.raster.png import save_png
    from picmaze.subjects.contact_sheet import contact_sheet

    format_of(output, ["png"])
    with FileSet() as files, files.open(output) as file:
        save_png(contact_sheet(found, language), file)
    console.list_files(files.paths)

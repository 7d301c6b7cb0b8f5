"""`picmaze subjects`."""

from pathlib import Path
from typing import get_args

import click

from picmaze.apps.cli import console, flags
from picmaze.options.paper import Language, Paper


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
        topics = {each: ",".join(each.topics) or "character" for each in found}
        id_width, width = max(len(each.id) for each in found), max(map(len, topics.values()))
        for each in found:
            click.echo(f"{each.id:{id_width}}  {topics[each]:{width}}  {each.name(language)}")
        return

    from picmaze.output.files import FileSet
    from picmaze.output.names import format_of
    from picmaze.output.raster.png import save_png
    from picmaze.subjects.contact_sheet import contact_sheet

    format_of(output, ["png"])
    with FileSet() as files, files.open(output) as file:
        save_png(contact_sheet(found, language), file)
    console.list_files(files.paths)

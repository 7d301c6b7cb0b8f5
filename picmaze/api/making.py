"""`make` and `load`: the two ways to get a `Puzzle`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from picmaze.api.machines import made_for_bed
from picmaze.api.puzzle import Puzzle
from picmaze.book.advice import narrow_passages, poor_likeness
from picmaze.book.story import Teller
from picmaze.options.checks import StrPath
from picmaze.options.look import SCREEN_LOOK, Look, Pixels
from picmaze.options.making import BEDS, NO_MACHINE, Making
from picmaze.options.maze import Options
from picmaze.options.paper import Paper, Room
from picmaze.options.story import USUAL_STORY, PuzzleStory
from picmaze.options.table import only, take
from picmaze.page.layout import Layout
from picmaze.pipeline import Made, make_maze, may_have_stones, refuse_ignored_options
from picmaze.subjects.sources import picture_or_subject
from picmaze.system.sources import Picture, Source, identities, one_source, source_of


def make(
    picture: Picture | None = None,
    *,
    text: str | None = None,
    subject: str | None = None,
    plain: bool = False,
    **choices: Any,
) -> Puzzle:
    """Make a maze whose solution draws a picture or a text, or a plain one.

    The picture is a path, a binary file or its bytes, a Pillow image or an array; or `subject`
    names a ready one. The keywords are the options of `picmaze make`. Bad input raises
    `PicmazeError`.
    """
    rest = only(choices, Options, Look, Paper, Making, PuzzleStory)
    given, story = picture_or_subject(picture, subject), take(PuzzleStory, rest)
    plain = plain or (story.trail is not None and given is None and text is None)
    source, options = one_source(given, text, plain), take(Options, rest)
    refuse_ignored_options(source, options)
    look, paper, making = take(Look, rest), take(Paper, rest), take(Making, rest)
    return puzzle_from(source, options, look, paper, making=making, story=story)


def load(file: StrPath | IO[bytes] | bytes) -> Puzzle:
    """Open a maze that was saved as `.json`."""
    source = source_of(file)
    if isinstance(source.picture, Path | bytes):  # whatever its name, it is read as a saved maze
        source = replace(source, picture=None, finished=source.picture)
    return puzzle_from(source, Options(), Look(), Paper())


def puzzle_from(
    source: Source,
    options: Options,
    look: Look,
    paper: Paper,
    usual: Look = SCREEN_LOOK,
    making: Making = NO_MACHINE,
    kinds: Sequence[str] = (),
    screen: Pixels | None = None,
    story: PuzzleStory = USUAL_STORY,
) -> Puzzle:
    """The maze fills a page if any paper option is set. `usual` is the output's default look.

    With no size, it fills the bed of the machine that it, or one of the formats in `kinds`, is for.
    """
    machine = making.machine_to_fit(kinds)
    on_bed, fits_machine = machine in BEDS, machine and options.size is None
    on_page = not on_bed and (paper != Paper() or fits_machine)
    layout = Layout.of_one(paper, may_have_stones(source, options)) if on_page else None
    story = replace(story, bare=True) if machine else story  # no machine draws one

    def make_for(options: Options, layout: Layout | None) -> Made:
        room = layout.room(options.difficulty) if layout else None
        if on_bed and fits_machine and source.finished is None:
            make_in = partial(make_maze, source, options, look=look.over(usual))
            return made_for_bed(make_in, machine, options, look, paper, making, bool(story.trail))
        if screen and options.picture_in == "walls" and not source.is_plain:
            room = Room((screen,), is_screen=True)
        return make_maze(source, options, room, look.over(usual))

    made = Teller(source, options, story, layout).made(make_for)
    layout = layout and layout.for_maze(made.maze)
    warnings = poor_likeness(made, source.name, layout, options)
    warnings += narrow_passages(made.maze, source.name, layout) if layout else []
    inputs = source.inputs | identities(*options.files(), *story.files())
    return Puzzle(made, look.over(made.look), paper, inputs, tuple(warnings), making)

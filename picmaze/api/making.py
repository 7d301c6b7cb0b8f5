"""`make` and `load`: the two ways to get a `Puzzle`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Unpack

from picmaze.api.machines import made_for_bed
from picmaze.api.puzzle import Puzzle
from picmaze.options.checks import StrPath
from picmaze.options.combining import warnings_of
from picmaze.options.keywords import MakeKeywords
from picmaze.options.look import SCREEN_LOOK, Look, Pixels
from picmaze.options.making import BEDS, NO_MACHINE, Machine, Making
from picmaze.options.maze import Options
from picmaze.options.paper import Paper, Room
from picmaze.options.story import PuzzleStory
from picmaze.options.table import only, take
from picmaze.page.layout import Layout
from picmaze.pipeline.advice import narrow_passages, shortfalls
from picmaze.pipeline.make import make_maze, with_a_seed
from picmaze.pipeline.request import Request
from picmaze.pipeline.resolve import refuse_changes_to_a_saved_maze
from picmaze.subjects.sources import picture_or_subject
from picmaze.system.identities import identities
from picmaze.system.sources import Picture, one_source, source_of


def make(
    picture: Picture | None = None,
    *,
    text: str | None = None,
    subject: str | None = None,
    plain: bool = False,
    **choices: Unpack[MakeKeywords],
) -> Puzzle:
    """Make a maze of a picture, of a text, of a text under a picture, or of nothing at all.

    Args:
        picture: A path, a binary file or its bytes, a Pillow image or an array. A saved maze
            serves too.
        text: Words to hide. A line break starts a new line.
        subject: The name of a ready picture, in place of `picture`: see `list_subjects`.
        plain: Make a maze with no picture.
        **choices: The options of `picmaze make`, with `_` for `-`.

    Returns:
        The maze. Its `warnings` tell of any way in which it fell short.

    Raises:
        PicmazeError: For bad input. Its message says what to do.
    """
    rest = only(choices, Options, Look, Paper, Making, PuzzleStory)
    given = picture_or_subject(picture, subject)
    story = take(PuzzleStory, rest)
    source = one_source(given, text, plain, story.has_tokens)
    options = take(Options, rest)
    refuse_changes_to_a_saved_maze(source, options)
    look = take(Look, rest)
    outputs = Outputs(take(Paper, rest), take(Making, rest))
    return puzzle_from(Request(source, options, story, look), outputs)


def load(file: StrPath | IO[bytes] | bytes) -> Puzzle:
    """Open a maze that was saved as `.json`.

    Args:
        file: A path, a binary file or its bytes.

    Raises:
        PicmazeError: If it is no saved maze, or is damaged.
    """
    source = source_of(file)
    if isinstance(source.picture, Path | bytes):  # whatever its name, it is read as a saved maze
        source = replace(source, picture=None, finished=source.picture)
    return puzzle_from(Request(source), Outputs())


@dataclass(frozen=True)
class Outputs:
    """What a maze is about to be written as, which decides the room that it is made to fill."""

    paper: Paper = field(default_factory=Paper)
    making: Making = NO_MACHINE
    #: Their formats, if those are known yet.
    formats: Sequence[str] = ()
    #: The look that they have unless the user chose another.
    usual_look: Look = SCREEN_LOOK
    #: A wallpaper's pixels.
    screen: Pixels | None = None

    @property
    def machine(self) -> Machine | None:
        """The machine whose bed or page decides the maze's size, if any does.

        If a PDF is written too, its page decides instead, unless the user named a machine or the
        size of a marble.
        """
        if "pdf" in self.formats and not (self.making.made_for or self.making.ball):
            return None
        return self.making.machine_to_fit(self.formats)

    @property
    def can_show_a_story(self) -> bool:
        """Whether any of them can have characters and a title, which no machine draws."""
        if not self.formats:
            return not self.making.made_for
        return not all(map(self.making.machine_for, self.formats))


def puzzle_from(request: Request, outputs: Outputs) -> Puzzle:
    """Make the maze to fill a page, a machine's bed or a screen, if one of those calls for it."""
    paper = outputs.paper
    inputs = request.source.inputs | identities(*request.options.files(), *request.story.files())
    request = _placed(request, outputs)
    # A maze is sized for a bed only if its size is open: none was given, and it is not saved.
    is_resizable = request.options.size is None and request.source.finished is None
    if outputs.machine and outputs.machine in BEDS and is_resizable:
        # It may be made several times before it fits, and each time from the same seed.
        request = replace(request, options=with_a_seed(request.options))
        made = made_for_bed(request, outputs.machine, paper, outputs.making)
    else:
        made = make_maze(request)
    warnings = shortfalls(made, request)
    if "pdf" in outputs.formats and not request.page:  # it is printed, though not made for paper
        warnings += narrow_passages(made.maze, request.source.name, Layout.lone(paper))
    warnings += warnings_of(made.maze.recipe.ignored)
    return Puzzle(
        _made=made,
        _look=request.look.over(made.look),
        _paper=paper,
        _inputs=inputs,
        warnings=tuple(warnings),
        _making=outputs.making,
    )


def _placed(request: Request, outputs: Outputs) -> Request:
    """Return the request, with the page or the screen that it is for."""
    is_for_a_machine = outputs.machine is not None
    request = replace(request, usual_look=outputs.usual_look, is_for_a_machine=is_for_a_machine)
    if not outputs.can_show_a_story:
        request = replace(request, story=replace(request.story, bare=True))
    # Most mazes are extended afterwards to cover a screen. A picture in the walls cannot be, so it
    # is made to the screen's shape.
    if outputs.screen and request.options.picture_in == "walls" and not request.source.is_plain:
        return replace(request, room=Room((outputs.screen,), is_screen=True))
    is_for_paper = "pdf" in outputs.formats or outputs.machine == "plotter"
    has_chosen_paper = outputs.paper != Paper()
    fills_a_page = has_chosen_paper or (is_for_paper and request.options.size is None)
    # For a laser or a 3D printer, `paper` is the size of the bed, and there is no page.
    if fills_a_page and outputs.machine not in BEDS:
        return replace(request, page=Layout.lone(outputs.paper))
    return request

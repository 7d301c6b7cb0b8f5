"""An *entry* is one puzzle of a book, before it is made: its source, and the options for it.

This also makes the entries for a list of sources, giving each its own seed, level, shape and story.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from picmaze.book.choosing import MAX_PUZZLES, path_of, repeats_in
from picmaze.book.hidden_turns import with_secrets_that_hide
from picmaze.book.neighbours import with_unlike_neighbours
from picmaze.errors import PicmazeError
from picmaze.options.ages import age_at
from picmaze.options.checks import StrPath, check_range
from picmaze.options.levels import LEVELS, RISING, Difficulty
from picmaze.options.look import Look
from picmaze.options.maze import MAX_SEED, SHAPES, Options
from picmaze.options.story import USUAL_STORY, BookStory, PuzzleStory
from picmaze.page.layout import Layout
from picmaze.pipeline.request import Request
from picmaze.pipeline.saved import reopened
from picmaze.pipeline.turns import TURNS, is_a_turn_to_hide
from picmaze.system.sources import Source, gather


@dataclass(frozen=True)
class Entry:
    source: Source
    options: Options
    look: Look
    #: Whether a saved maze gets new false branches round its route, as its copies do.
    refill: bool = False
    #: The width of a cell, as the user gave it, in place of the book's.
    cell: str | float | None = None
    #: The text on its key. With None, it follows from the source.
    caption: str | None = None
    #: The name of a section that begins with it.
    section: str | None = None
    story: PuzzleStory = USUAL_STORY

    @property
    def is_for_a_child(self) -> bool:
        """Whether it has an age, or a ready picture that brings its characters."""
        has_characters = self.source.subject and not self.story.bare
        return bool(self.options.age or has_characters)

    @property
    def demands(self) -> Hashable:
        """A value that is equal for entries that ask the same of the book's pages.

        Neither the picture itself nor the seed matters to that, except that the seed says which
        kind of maze has its turn.
        """
        options = replace(self.options, seed=(self.options.seed or 0) % len(TURNS))
        return self.source.category, self.source.subject, options, self.story, self.look, self.cell

    def level(self) -> Difficulty:
        """Return its difficulty. A saved maze keeps the one that it was made with."""
        if self.source.finished is not None:
            with suppress(PicmazeError):  # a damaged one is reported in its turn
                return reopened(self.source).maze.recipe.level.name
        return self.options.level.name

    def request(self, layout: Layout | None) -> Request:
        """Return what the pipeline needs to make its maze for a page of this layout."""
        story = self.story
        if layout and layout.paper.is_to_give and story.title is None:  # it has just one title
            story = replace(story, title=layout.pages.title)
        return Request(
            self.source,
            self.options,
            story,
            self.look,
            page=layout.with_cell(self.cell) if layout else None,
            in_a_book=True,
            is_copy=self.refill,
        )


def options_at(number: int, total: int, options: Options, rising: bool) -> Options:
    """Return the options for entry `number`, from 0, of a book that has these and `total` entries.

    Its seed is the book's plus that number. A range of ages rises through the book, and so does the
    difficulty if it is `rising`.
    """
    progress = (number + 0.5) / total
    return replace(
        options,
        seed=((options.seed or 0) + number) % (MAX_SEED + 1),
        difficulty=RISING[int(len(RISING) * progress)] if rising else options.difficulty,
        age=age_at(options.age, progress) if options.age else None,
    )


def stories_for(story: BookStory, trails: Sequence[str]) -> list[PuzzleStory]:
    """Return the book's story with each of these words to collect; or by itself, with none."""
    if not trails:
        return [PuzzleStory(**vars(story))]
    return [PuzzleStory(**vars(story), trail=trail) for trail in trails]


def entries_for(
    sources: Sequence[Source],
    count: int,
    options: Options,
    look: Look,
    rising: bool,
    stories: Sequence[PuzzleStory],
) -> list[Entry]:
    """Return `count` entries for each source. The sources take the stories in turn."""
    if not sources:
        raise PicmazeError(
            "There is nothing to print",
            "give pictures, a folder, a plan, `subject`, `words` or `plain`",
        )
    check_range("count", count, 1, MAX_PUZZLES)
    shapes = _shapes_in(options.shape)
    *others, last = sources
    if last.is_plain and len(shapes) > 1:  # there is a plain maze in each shape
        sources = others + [last] * len(shapes)
    total = count * len(sources)
    check_range("number of puzzles", total, 1, MAX_PUZZLES)

    # Ready pictures may trade places, so that those that hide well fall on the pages that hide.
    # That is left undone if each has several pages in a row, or the user chose the kind of maze.
    if count == 1 and not options.picture_in:
        each_page = [options_at(number, total, options, rising) for number in range(total)]
        hidden_pages = [number for number, own in enumerate(each_page) if is_a_turn_to_hide(own)]
        sources = with_unlike_neighbours(with_secrets_that_hide(sources, hidden_pages), each_page)

    entries: list[Entry] = []
    times_before = repeats_in(sources)
    for turn, source in enumerate(sources):
        shape = shapes[turn % len(shapes)]
        story = stories[turn % len(stories)]
        for copy in range(count):
            own_options = replace(options_at(len(entries), total, options, rising), shape=shape)
            is_repeat = copy > 0 or times_before[turn] > 0
            refill = is_repeat and source.finished is not None
            entries.append(Entry(source, own_options, look, refill=refill, story=story))
    if rising:  # new mazes are in order already, but a saved one keeps its own level
        entries.sort(key=lambda entry: list(LEVELS).index(entry.level()))
    return entries


def _shapes_in(given: StrPath | None) -> list[StrPath | None]:
    """Return the shapes that the puzzles take in turn. A folder stands for all its pictures."""
    if given is None or given in SHAPES or not Path(given).is_dir():
        return [given]
    sources, _ = gather([given])
    return [path for path in map(path_of, sources) if path]

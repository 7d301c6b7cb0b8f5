"""What goes into a book, decided before any maze is made."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from picmaze.book.choosing import MAX_PUZZLES, path_of, repeats_in
from picmaze.book.contents import Section
from picmaze.errors import PicmazeError
from picmaze.model.recipe import Recipe
from picmaze.options.ages import age_at
from picmaze.options.book import Extras, Pages
from picmaze.options.checks import StrPath, check_range
from picmaze.options.levels import LEVELS, RISING, Difficulty
from picmaze.options.look import PAPER_LOOK, Look
from picmaze.options.maze import MAX_SEED, SHAPES, Options
from picmaze.options.paper import Paper
from picmaze.options.story import USUAL_STORY, BookStory, PuzzleStory
from picmaze.page.layout import Layout, Occupant
from picmaze.pipeline.request import Request
from picmaze.pipeline.resolve import planned
from picmaze.pipeline.saved import reopened
from picmaze.subjects.lookup import find_one
from picmaze.system.sources import Source, gather

#: What a folded card has no place for.
NOT_ON_CARDS = (
    "per_page",
    "kdp",
    "title_page",
    "subtitle",
    "author",
    "copyright",
    "how_to",
    "dividers",
    "blank_backs",
)


@dataclass(frozen=True)
class Entry:
    source: Source
    options: Options
    look: Look
    #: Whether a saved maze gets new false branches round its route, as its copies do.
    refill: bool = False
    cell: str | float | None = None
    #: The text on its key. With None, it follows from the source.
    caption: str | None = None
    #: The name of a section that begins with it.
    section: str | None = None
    story: PuzzleStory = USUAL_STORY

    @property
    def is_for_a_child(self) -> bool:
        return bool(self.options.age or (self.source.subject and not self.story.bare))

    @property
    def outline(self) -> Hashable:
        """What its recipe depends on, short of the picture itself."""
        source = self.source
        options = replace(self.options, seed=(self.options.seed or 0) % 2)
        return source.category, source.subject, options, self.story, self.look, self.cell

    def request(self, layout: Layout | None) -> Request:
        story = self.story
        if layout and layout.paper.card and story.title is None:  # a card has just one title
            story = replace(story, title=layout.pages.title)
        page = layout and layout.with_cell(self.cell)
        return Request(
            self.source,
            self.options,
            story,
            self.look,
            page=page,
            in_a_book=True,
            is_copy=self.refill,
        )


@dataclass(frozen=True)
class Plan:
    entries: list[Entry]
    paper: Paper
    pages: Pages
    #: The look and the options that the entries started from.
    look: Look
    options: Options
    extras: Extras = field(default_factory=Extras)
    story: BookStory = field(default_factory=BookStory)
    #: For messages, if it was read from a file or a dictionary.
    name: str | None = None

    def __post_init__(self) -> None:
        if (self.pages.has_title_page or self.extras.cover) and not self.pages.title:
            part = "A title page" if self.pages.has_title_page else "A cover"
            raise PicmazeError(f"{part} needs a title", "give `title`")
        parts = [name for name in NOT_ON_CARDS if getattr(self.pages, name) != getattr(Pages, name)]
        parts += ["cover"] * bool(self.extras.cover)
        parts += ["section"] * any(entry.section is not None for entry in self.entries)
        if self.paper.card and parts:
            raise PicmazeError("A card is one folded sheet", f"leave out `{parts[0]}` or `card`")
        if self.paper.tile and (self.pages.kdp or self.extras.cover):
            raise PicmazeError("Tiles cannot be bound", "leave out `tile`, or `kdp` and `cover`")

    @property
    def is_in_color(self) -> bool:
        """Whether any puzzle needs more than black ink."""
        return any(
            entry.options.color or not entry.look.over(PAPER_LOOK).colors().is_grey
            for entry in self.entries
        )

    @cached_property
    def recipes(self) -> list[Recipe]:
        """All that its puzzles may turn out to be. Any fault in their options is found here."""
        layout = self._bare_layout()
        # Entries that differ only in their seeds ask the same of the pages, but for taking turns.
        alike = {entry.outline: entry for entry in reversed(self.entries)}
        requests = (entry.request(layout) for entry in reversed(alike.values()))
        return [recipe for request in requests for recipe in planned(request)]

    @property
    def has_secrets(self) -> bool:
        return any(recipe.kind.hides for recipe in self.recipes)

    def layout(self) -> Layout:
        """With room for every instruction. A bound children's book gets a title page."""
        layout = self._bare_layout().suiting([Occupant.planned(each) for each in self.recipes])
        if not (layout.for_children or any(entry.is_for_a_child for entry in self.entries)):
            return layout
        pages = self.pages
        if (pages.kdp or self.extras.cover) and pages.title and pages.title_page is None:
            pages = replace(pages, title_page=True)
        return replace(layout, pages=pages, for_children=True)

    def _bare_layout(self) -> Layout:
        return Layout(self.paper, self.pages, len(self.entries), self.options.font)

    def captions(self) -> list[str]:
        return [self._caption(entry) for entry in self.entries]

    def _caption(self, entry: Entry) -> str:
        if entry.caption is not None:
            return entry.caption
        shape = entry.source.is_plain and entry.options.shape
        stem = Path(shape).stem if shape else path_of(entry.source) and entry.source.stem
        named = tidied_name(stem) if stem and self.pages.captions else ""
        return self.own_caption(entry) or named

    def own_caption(self, entry: Entry) -> str | None:
        """Its words, or its subject's name in the book's language."""
        if entry.source.text is not None or not entry.source.subject:
            return entry.source.text
        name = find_one(entry.source.subject).name(self.paper.language)
        return name[0].upper() + name[1:]

    def sections(self) -> list[Section | None]:
        """The section that each entry is in."""
        names = [entry.section for entry in self.entries]
        if self.pages.dividers and all(name is None for name in names):
            names = self._usual_sections()
        sections: list[Section | None] = []
        section, number = None, 0
        for name in names:
            if name is not None:
                section = Section(number := number + 1, name)
            sections.append(section)
        return sections

    def _usual_sections(self) -> list[str | None]:
        """A section for each level or, if they are all of one level, for each folder."""
        keys = [str(level_of(entry)) for entry in self.entries]
        names = list(map(self.layout().say, keys))
        if len(set(keys)) == 1:
            paths = [path_of(entry.source) for entry in self.entries]
            keys = [path.absolute().parent.name if path else "" for path in paths]
            names = list(map(tidied_name, keys))
        begins = (not at or key != keys[at - 1] for at, key in enumerate(keys))
        return [name if first else None for name, first in zip(names, begins, strict=True)]


def tidied_name(stem: str) -> str:
    """03_sea-horse (2) is "Sea horse"."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|[\s_.-]+", " ", stem).strip()
    bare = re.sub(r"^\d+ |( (\(\d+\)|\d{1,3}|copy))+$", "", words, flags=re.IGNORECASE) or words
    return bare[:1].upper() + bare[1:]


def level_of(entry: Entry) -> Difficulty:
    """The entry's difficulty. A saved maze keeps the one that it was made with."""
    if entry.source.finished is not None:
        with suppress(PicmazeError):  # a damaged one is reported in its turn
            return reopened(entry.source).maze.recipe.level.name
    return entry.options.level.name


def options_at(number: int, total: int, options: Options, rising: bool) -> Options:
    """The options for entry `number`, from 0. Its seed is the book's seed plus that number."""
    level = RISING[int(len(RISING) * (number + 0.5) / total)] if rising else options.difficulty
    age = options.age and age_at(options.age, (number + 0.5) / total)
    return replace(
        options, seed=((options.seed or 0) + number) % (MAX_SEED + 1), difficulty=level, age=age
    )


def _shapes_in(given: StrPath | None) -> list[StrPath | None]:
    """A folder stands for its pictures, which the puzzles take in turn."""
    if given is None or given in SHAPES or not Path(given).is_dir():
        return [given]
    return [*filter(None, (path_of(source) for source in gather([given])[0]))]


def stories_for(story: BookStory, trails: Sequence[str]) -> list[PuzzleStory]:
    return [PuzzleStory(**vars(story), trail=trail) for trail in trails] or [
        PuzzleStory(**vars(story))
    ]


def entries_for(
    sources: Sequence[Source],
    count: int,
    options: Options,
    look: Look,
    rising: bool,
    stories: Sequence[PuzzleStory],
) -> list[Entry]:
    """`count` entries for each source. The sources take the stories in turn."""
    if not sources:
        raise PicmazeError(
            "There is nothing to print",
            "give pictures, a folder, a plan, `subject`, `words` or `plain`",
        )
    check_range("count", count, 1, MAX_PUZZLES)
    shapes = _shapes_in(options.shape)
    if len(shapes) > 1 and sources[-1].is_plain:  # one for each shape
        sources = [*sources, *[sources[-1]] * (len(shapes) - 1)]
    check_range("number of puzzles", total := count * len(sources), 1, MAX_PUZZLES)
    entries, repeats = [], repeats_in(sources)
    for number in range(total):
        source, copy = sources[number // count], number % count
        shape = shapes[number // count % len(shapes)]
        own = replace(options_at(number, total, options, rising), shape=shape)
        refill = source.finished is not None and copy + repeats[number // count] > 0
        story = stories[number // count % len(stories)]
        entries.append(Entry(source, own, look, refill, story=story))
    if rising:
        entries.sort(key=lambda entry: list(LEVELS).index(level_of(entry)))
    return entries

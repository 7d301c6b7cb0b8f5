"""Decide a puzzle's story, and make its maze with room for that."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from picmaze.errors import PicmazeError
from picmaze.imaging.fonts import font_for_label, one_line
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Doors, Maze
from picmaze.model.story import Character, Story
from picmaze.options.checks import StrPath
from picmaze.options.maze import Options
from picmaze.options.paper import MM, Paper
from picmaze.options.story import PuzzleStory
from picmaze.page.layout import Layout
from picmaze.pipeline import Made, may_be_secret
from picmaze.subjects import catalogue
from picmaze.subjects.lookup import find_one
from picmaze.subjects.sources import subject_or_path
from picmaze.system.sources import Source, read_bytes
from picmaze.words.laying import lay_trail
from picmaze.words.trail import letters_in

#: A subject brings characters if they leave this share of the maze's shorter side, or this much of
#: it, for a picture that shows and for one that is hidden. An age has wide cells, so it
#: always needs the most.
NEARLY_ALL, ENOUGH = 0.88, (50 * MM, 110 * MM)
MOST_BYTES = 200_000_000


@dataclass(frozen=True)
class Teller:
    """Gives one puzzle its story. `layout` is of the page that it is made for, if any."""

    source: Source
    options: Options
    asked: PuzzleStory
    layout: Layout | None
    in_a_book: bool = False

    def made(self, make: Callable[[Options, Layout | None], Made]) -> Made:
        """`make` gets options with doors to suit the characters, and a layout with their room."""
        draft = self.draft()
        options, doors = self._steered(draft)
        made = make(options, self.layout and self.layout.with_story(draft, doors, self._hides))
        story = self._story(made.maze, self._has_pair)
        if story.trail and not story.letters:
            story = replace(story, letters=lay_trail(made.maze, made.tree, story.trail))
        return replace(made, maze=replace(made.maze, story=story))

    def draft(self) -> Story:
        """As far as it is known with no maze. Any fault in what was asked for is found here."""
        return self._story(None, self._has_pair)

    @property
    def _hides(self) -> bool:
        return may_be_secret(self.source, self.options, self.in_a_book)

    @property
    def _has_pair(self) -> bool:
        """Whether its subject brings characters."""
        if not self.source.subject or not self.layout:
            return bool(self.source.subject)
        story, level = self._story(None, has_pair=True), self.options.difficulty
        layouts = self.layout.with_story(story, self._steered(story)[1], self._hides), self.layout
        left, whole = (min(each.room(level).sides[0]) for each in layouts)
        asked = self.asked.start_picture or self.asked.goal_picture
        enough = ENOUGH[True] if self.options.age else min(ENOUGH[self._hides], NEARLY_ALL * whole)
        return bool(asked) or left >= enough

    def _steered(self, story: Story) -> tuple[Options, Doors]:
        """Characters stand at the two ends of the room's length, unless a side was named."""
        options = self.options
        if not story.has_characters or options.ends == "inside":
            return options, (None, None)
        width, height = self.layout.room(options.difficulty).sides[0] if self.layout else (0, 0)
        if width > height and not (options.start or options.goal):
            options = replace(options, start="left")
        start, goal = options.facing_sides()
        has_hub = GRIDS[options.tiling].kind.hub is not None
        return replace(options, start=start, goal=goal), (start, None if has_hub else goal)  # type: ignore[arg-type]

    def _story(self, maze: Maze | None, has_pair: bool) -> Story:
        """What was asked for replaces what a saved maze has."""
        asked, story = self.asked, maze.story if maze else Story()
        if asked.trail is not None:
            trail = one_line(asked.trail.upper() if self.options.capitals else asked.trail)
            story = replace(story, trail=trail, letters={})
            for letter in letters_in(trail):
                font_for_label(letter, self.options.font, bold=True)
        story = replace(story, font=self.options.font)
        if asked.bare:
            return replace(story, title="", line="", start=None, goal=None)
        usual = self._usual_pair(maze) if has_pair else (story.start, story.goal)
        start, goal = (
            character_from(given) if given else _checked(other)
            for given, other in zip((asked.start_picture, asked.goal_picture), usual, strict=True)
        )
        is_recast = has_pair or asked.start_picture or asked.goal_picture
        title = self._title_for(start, goal) if is_recast else story.title
        if self.layout and self.layout.paper.card:
            title = title or self.layout.say("card")
        title = title if asked.title is None else asked.title
        line = story.line if asked.story is None else asked.story
        for text in filter(None, (title, line)):
            font_for_label(one_line(text), self.options.font, bold=False)
        return replace(story, title=title, line=line, start=start, goal=goal)

    def _usual_pair(self, maze: Maze | None) -> tuple[str, str]:
        """A subject's own pair would hint at it."""
        subject = find_one(self.source.subject or "")
        is_secret, seed = (maze.route.hides, maze.seed) if maze else (self._hides, 0)
        start, goal = catalogue.neutral_pair(subject, seed) if is_secret else subject.pair
        return start.id, goal.id

    def _title_for(self, start: Character | None, goal: Character | None) -> str:
        """A file has no name that a sentence could use."""
        paper, goal = self.layout.paper if self.layout else Paper(), goal or "star"
        if isinstance(start, str) and isinstance(goal, str):
            return catalogue.story(find_one(start), find_one(goal), paper.language)
        return ""


def character_from(given: StrPath) -> Character:
    if isinstance(found := subject_or_path(given), catalogue.Subject):
        return found.id
    from picmaze.picture.character import traced  # scipy is slow to import

    if len(data := read_bytes(Path(found), MOST_BYTES + 1)) > MOST_BYTES:
        raise PicmazeError(f"{found} is too large for a character", "give a smaller picture")
    return traced(data, str(found))


def _checked(character: Character | None) -> Character | None:
    """A saved maze may name a subject that there is not."""
    return find_one(character).id if isinstance(character, str) else character

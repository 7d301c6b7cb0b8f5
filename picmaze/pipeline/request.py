"""What goes into the pipeline, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from picmaze.errors import Problem
from picmaze.model.drawing import Drawing, Report
from picmaze.model.maze import Maze
from picmaze.model.solve import Tree
from picmaze.options.look import Look
from picmaze.options.maze import Options
from picmaze.options.paper import Paper, Room
from picmaze.options.story import USUAL_STORY, PuzzleStory
from picmaze.page.layout import Layout
from picmaze.system.sources import Source


@dataclass(frozen=True)
class Request:
    """All that was asked for one maze, before anything is decided."""

    source: Source
    options: Options = field(default_factory=Options)
    story: PuzzleStory = USUAL_STORY
    look: Look = field(default_factory=Look)
    #: The output's own look, for whatever the user left open: a wallpaper's paper is dark.
    usual_look: Look = field(default_factory=Look)
    #: What the maze is to fill, if anything: a page, or else a bed, a screen or a cover's window.
    page: Layout | None = None
    room: Room | None = None
    #: In a book, the kinds of maze take turns.
    in_a_book: bool = False
    #: Whether it is a further copy of a saved maze, which is to have other false branches.
    is_copy: bool = False
    #: Whether it is to be plotted, cut or printed in 3D, where a scene would lose its pictures.
    is_for_a_machine: bool = False
    #: Whether the maze must not be turned on its page.
    stays_upright: bool = False

    @property
    def full_look(self) -> Look:
        return self.look.over(self.usual_look)

    @property
    def paper(self) -> Paper:
        return self.page.paper if self.page else Paper()

    def given(self) -> dict[str, Any]:
        """The options of the maze, its story and its look that are not at their defaults."""
        return self.options.given() | self.story.given() | self.look.given()

    def changed(self, changes: Mapping[str, Any]) -> "Request":
        """With other values for some options of the maze, its story or its page."""
        options = self.options.changed(changes)
        story = self.story.changed(changes)
        return replace(
            self, options=options, story=story, page=self.page and self.page.changed(changes)
        )


@dataclass(frozen=True, eq=False)
class Made:
    """A finished maze and its solution, with what was learnt in making it."""

    maze: Maze
    tree: Tree
    #: How the picture fared. None for a plain or a saved maze.
    report: Report | None = None
    #: The look that a saved maze was saved with.
    look: Look = field(default_factory=Look)
    #: A picture in the walls. Its maze cannot be added to, so a wallpaper makes it afresh.
    drawing: Drawing | None = None
    #: Anything that fell short as the picture was read.
    warning: Problem | None = None

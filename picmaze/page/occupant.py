"""What a page must know of a puzzle to keep room for it, whether or not its maze is made yet."""

from dataclasses import dataclass, field
from enum import Flag, auto

from picmaze.model.doors import Doors
from picmaze.model.maze import Maze
from picmaze.model.recipe import Recipe
from picmaze.model.story import Story


class Note(Flag):
    """The instructions that only some mazes need."""

    NONE = 0
    SHADING = auto()
    STONES = auto()
    COLLECTING = auto()


@dataclass(frozen=True)
class Occupant:
    """What a page must know of a puzzle, to keep room for all that goes with its maze."""

    story: Story = field(default_factory=Story)
    doors: Doors = None, None
    notes: Note = Note.NONE
    #: Whether it is for a small child.
    is_gentle: bool = False
    #: A scene has its characters and its marks within it, and so needs nothing round it.
    is_scene: bool = False
    #: A medallion's goal stands in its hub, and so needs no room beside it.
    is_medallion: bool = False

    @property
    def is_dressed(self) -> bool:
        """Whether it has a landscape, and doors where that has room for their signs."""
        start, goal = self.doors
        return bool(self.story.dressing) and start == "top" and goal in ("top", "bottom", None)

    @property
    def stays_upright(self) -> bool:
        """A maze cannot turn from its characters, its secret, or the pictures on its cells."""
        story = self.story
        return (
            self.is_scene
            or self.is_dressed
            or story.has_characters
            or bool(story.secret or story.task)
        )

    @classmethod
    def planned(cls, recipe: Recipe) -> "Occupant":
        """Before the maze is made, there must be room for the stones that it may need."""
        # The sides that are known so far. `stones` is None where the picture will decide that.
        doors = recipe.doors.doors((recipe.doors.start, recipe.doors.goal))
        return cls._of(recipe, doors, recipe.kind.hides and recipe.stones is not False)

    @classmethod
    def of(cls, maze: Maze) -> "Occupant":
        return cls._of(maze.recipe, maze.route.doors, len(maze.stones) > 0)

    @classmethod
    def _of(cls, recipe: Recipe, doors: Doors, has_stones: bool) -> "Occupant":
        notes = Note.NONE
        if recipe.kind.hides:
            notes |= Note.SHADING
        if has_stones:
            notes |= Note.STONES
        if recipe.story.trail:
            notes |= Note.COLLECTING
        _, goal_door = doors
        return cls(
            recipe.story,
            doors,
            notes,
            is_gentle=recipe.level.is_gentle,
            is_scene=recipe.is_in_a_scene,
            is_medallion=recipe.has_lanes and not (goal_door or recipe.doors.are_inside),
        )

"""In a children's book that is in colour, the mazes that are not scenes get colours too."""

from picmaze.book.entries import Entry
from picmaze.model.maze import Maze
from picmaze.options.look import Look

#: A deep colour for the walls and a pale one for the ground, which any crayon shows on. There are
#: an odd number, so that pages of one kind, which come at even intervals, get each in turn.
WALLS_AND_GROUNDS = (
    ("#1f4fa3", "#e6f3ff"),
    ("#1d6b3a", "#ecf9e1"),
    ("#6a2fa0", "#f4ebff"),
    ("#a8381b", "#fff1dc"),
    ("#0d6672", "#e0f7f6"),
)


def tint_of(entry: Entry, maze: Maze) -> Look:
    """Return colours for its puzzle; or an empty look, unless the user chose just `color`."""
    is_for_a_child_in_color = entry.options.age and entry.options.color
    if not is_for_a_child_in_color or entry.look.chosen() or maze.recipe.grid == "roads":
        return Look()
    wall, ground = WALLS_AND_GROUNDS[maze.seed % len(WALLS_AND_GROUNDS)]
    return Look(theme="light", wall_color=wall, paper_color=ground)

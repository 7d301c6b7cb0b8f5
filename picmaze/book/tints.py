"""In a children's book that is in colour, the mazes that are not scenes get colours too."""

from picmaze.book.entries import Entry
from picmaze.colors import BLACK, mix
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.page.ornaments import Inks

#: A deep colour for the walls and a pale one for the ground, which any crayon shows on. A kind of
#: maze comes round every 8 pages (`pipeline/turns.py`). The number of colours shares no factor with
#: that, or each kind would get the same few every time.
WALLS_AND_GROUNDS = (
    ("#1f4fa3", "#e6f3ff"),
    ("#1d6b3a", "#ecf9e1"),
    ("#6a2fa0", "#f4ebff"),
    ("#a8381b", "#fff1dc"),
    ("#0d6672", "#e0f7f6"),
)
#: In a landscape, the board's colour; and its walls' share of the way from the title's to black.
BOARD = "#fffcf2"
WALL_DARKENING = 0.25


def tint_of(entry: Entry, maze: Maze) -> Look:
    """Return the colours of a puzzle's walls and paper; or an empty look, which changes nothing.

    It has some only if the user gave an `age` and `color`, and no option of the look, such as a
    theme. Roads, which include scenes, get none.
    """
    is_for_a_child_in_color = entry.options.age and entry.options.color
    if not is_for_a_child_in_color or entry.look.chosen() or maze.recipe.grid == "roads":
        return Look()
    if maze.story.dressing:
        inks = Inks.of_setting(maze.story.dressing.setting, is_colored=True)
        return Look(
            theme="light", wall_color=mix(inks.deep, BLACK, WALL_DARKENING), paper_color=BOARD
        )
    # Each page's seed is one more than that of the page before, so the colours take turns.
    wall, ground = WALLS_AND_GROUNDS[maze.seed % len(WALLS_AND_GROUNDS)]
    return Look(theme="light", wall_color=wall, paper_color=ground)

"""A maze in plain characters. Each cell takes four columns and two lines:

+   +---+
| S   o |        S the start, G the goal, o a stone
+---+   +
"""

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.model.arrays import mask_of
from picmaze.model.grids.square import Squares
from picmaze.model.lattice import EAST, SOUTH
from picmaze.model.maze import Maze
from picmaze.scene.lattice import post_arms, with_doors

#: The characters between two posts.
CELL_WIDTH = 3
#: From one post to the next.
STEP = CELL_WIDTH + 1


def has_text_form(maze: Maze) -> bool:
    """Whether it is on squares, with no picture in its walls (`coats`) and no activity or quiz."""
    return (
        isinstance(maze.mesh, Squares)
        and not (maze.coats or maze.story.task)
        and _letters_fit(maze)
    )


def _letters_fit(maze: Maze) -> bool:
    return all(len(letter) <= CELL_WIDTH for letter in maze.story.letters.values())


def maze_text(maze: Maze) -> str:
    if not has_text_form(maze):
        shown = "plain walls on squares" if _letters_fit(maze) else "numbers up to 999 in a cell"
        raise PicmazeError(f"Characters can only show {shown}", "save it as a PNG or SVG")
    rows, columns = maze.mesh.shape
    text = np.full((2 * rows + 1, STEP * columns + 2), " ", "S1")
    text[:, -1] = "\n"

    # For each post, the walls that leave it, as bits. The posts are on the even lines.
    arms = post_arms(with_doors(maze.arms, maze.route), maze.mesh.inside)
    is_rectangle = maze.mesh.inside.all()  # then a post is shown even if no wall meets it
    text[::2, ::STEP][(arms > 0) | is_rectangle] = "+"
    text[1::2, ::STEP][arms[:-1] & SOUTH > 0] = "|"
    for offset in range(1, STEP):
        text[::2, offset:-1:STEP][arms[:, :-1] & EAST > 0] = "-"

    middles = text[1::2, STEP // 2 :: STEP]
    middles[mask_of(maze.stones, maze.mesh.shape)] = "o"
    middles.flat[maze.route.cells[0]] = "S"
    middles.flat[maze.route.cells[-1]] = "G"
    return _with_letters(text.tobytes().decode(), maze)


def _with_letters(text: str, maze: Maze) -> str:
    """Return the text with a trail's letters in it. They need not be ASCII, so come last."""
    lines = text.split("\n")
    for cell, letter in maze.story.letters.items():
        row, column = divmod(cell, maze.mesh.shape[1])
        line = lines[2 * row + 1]
        left = STEP * column + 1
        lines[2 * row + 1] = line[:left] + letter.center(CELL_WIDTH) + line[left + CELL_WIDTH :]
    return "\n".join(lines)

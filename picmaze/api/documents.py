"""The writers of *documents*: the formats that are more than one picture of a maze.

`writing.WRITERS` names them, and imports this module only when one is needed.
"""

from typing import IO, Any

from picmaze.api.writing import Document
from picmaze.model.maze import Maze
from picmaze.model.saved.writing import to_json
from picmaze.options.look import Look
from picmaze.output.text import maze_text
from picmaze.output.vector.pdf import write_pdf
from picmaze.output.vector.pdf_drawing import pdf_page
from picmaze.page.pages import lone_sheet
from picmaze.page.pictures import framed_with_letters, trail_letters
from picmaze.player.game import game
from picmaze.player.page import player_page


def write_sheet(document: Document, file: IO[bytes]) -> None:
    """Write a PDF of one page."""
    scenes = lone_sheet(document.maze, document.paper, document.look, document.solved)
    write_pdf(map(pdf_page, scenes), file)


def write_saved(document: Document, file: IO[bytes]) -> None:
    """Write the JSON of a saved maze."""
    file.write(to_json(document.maze, document.look).encode())


def write_text(document: Document, file: IO[bytes]) -> None:
    """Write the maze in characters."""
    file.write(maze_text(document.maze).encode())


def playable(maze: Maze, look: Look) -> dict[str, Any]:
    """Return the data that the HTML player needs."""
    return game(framed_with_letters(maze, look, None), trail_letters)


def write_game(document: Document, file: IO[bytes]) -> None:
    """Write an HTML page on which the maze can be played."""
    page = player_page(playable(document.maze, document.look), document.paper.language)
    file.write(page.encode())

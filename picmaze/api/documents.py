"""The writers of files that are more than one picture of a maze."""

from typing import IO, Any

from picmaze.api.writing import Document
from picmaze.model.maze import Maze
from picmaze.model.saved.writing import to_json
from picmaze.options.look import Look
from picmaze.output.text import maze_text
from picmaze.output.vector.pdf import write_pdf
from picmaze.page.pages import lone_sheet
from picmaze.page.pictures import framed_with_letters, trail_letters
from picmaze.player.game import game
from picmaze.player.page import player_page


def write_sheet(it: Document, file: IO[bytes]) -> None:
    write_pdf(lone_sheet(it.maze, it.paper, it.look, it.solved), file)


def write_saved(it: Document, file: IO[bytes]) -> None:
    file.write(to_json(it.maze, it.look).encode())


def write_text(it: Document, file: IO[bytes]) -> None:
    file.write(maze_text(it.maze).encode())


def playable(maze: Maze, look: Look) -> dict[str, Any]:
    """All that the HTML player needs."""
    return game(framed_with_letters(maze, look, None), trail_letters)


def write_game(it: Document, file: IO[bytes]) -> None:
    file.write(player_page(playable(it.maze, it.look), it.paper.language).encode())

"""The writers of files that are more than one picture of a maze."""

from typing import IO

from picmaze.api.writing import Document
from picmaze.model.saved import to_json
from picmaze.output.text import maze_text
from picmaze.output.vector.pdf import write_pdf
from picmaze.page.pages import lone_sheet
from picmaze.player.page import player_page
from picmaze.scene.screen import framed


def write_sheet(it: Document, file: IO[bytes]) -> None:
    write_pdf(lone_sheet(it.maze, it.paper, it.look, it.solved), file)


def write_saved(it: Document, file: IO[bytes]) -> None:
    file.write(to_json(it.maze, it.look).encode())


def write_text(it: Document, file: IO[bytes]) -> None:
    file.write(maze_text(it.maze).encode())


def write_game(it: Document, file: IO[bytes]) -> None:
    file.write(player_page(framed(it.maze, it.look, None), it.paper.language).encode())

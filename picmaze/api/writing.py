"""Choose the scene and the writer for each file, by its suffix."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from picmaze.carve.surround import surround
from picmaze.grid import Mask
from picmaze.look import WALLPAPER_LOOK, Look, Motion, Pages, Pixels
from picmaze.maze import Maze
from picmaze.output.files import Staging, beside, format_of
from picmaze.output.frames import Progress, Reel
from picmaze.output.gif import write_gif
from picmaze.output.html import game, player_page
from picmaze.output.mp4 import require_video, write_mp4
from picmaze.output.png import write_png
from picmaze.output.preview import side_by_side
from picmaze.output.raster import still
from picmaze.output.sequence import write_sequence
from picmaze.output.svg import write_svg
from picmaze.output.text import maze_text
from picmaze.output.webp import write_webp
from picmaze.saved import to_json
from picmaze.scene.page import Layout
from picmaze.scene.screen import FILM_SIDE, cover, framed
from picmaze.scene.stage import Stage
from picmaze.scene.timeline import film

PICTURE_WRITERS = {".png": write_png, ".svg": write_svg}
FILM_WRITERS = {".gif": write_gif, ".webp": write_webp, ".mp4": write_mp4}
WITH_ANSWERS = (*PICTURE_WRITERS, ".pdf")
STILLS = (*WITH_ANSWERS, ".json", ".txt", ".html")
FILMS = (*FILM_WRITERS, "frames")
WALLPAPERS = (*PICTURE_WRITERS, *FILMS)


def checked_format(path: Path, formats: tuple[str, ...]) -> str:
    kind = format_of(path, formats)
    if kind == ".mp4":
        require_video()
    return kind


def answer_path(path: Path) -> Path | None:
    return beside(path, "solution") if format_of(path, STILLS) in WITH_ANSWERS else None


def write_still(
    files: Staging, path: Path, answer: Path | None, maze: Maze, look: Look, pixels: Pixels | None
) -> None:
    kind = format_of(path, STILLS)
    if answer is None:
        with files.open(path) as file:
            file.write(_as_text(kind, maze, look).encode())
        return
    for place, solved in ((path, False), (answer, True)):
        with files.open(place) as file:
            if kind == ".pdf":
                from picmaze.output.pdf import write_pdf  # fpdf2 is slow to import

                write_pdf(Layout(Pages(answers="none"), 1, look).scenes([maze], solved, 1), file)
            else:
                stage = framed(maze, look, pixels)
                PICTURE_WRITERS[kind](stage.answer() if solved else stage.puzzle(), file)


def _as_text(kind: str, maze: Maze, look: Look) -> str:
    if kind == ".html":
        return player_page(framed(maze, look, None))
    return to_json(maze, look) if kind == ".json" else maze_text(maze)


def playable(maze: Maze, look: Look) -> dict[str, Any]:
    """For the web page: the game, and the saved maze to send back when it wants a file."""
    return {"game": game(framed(maze, look, None)), "saved": to_json(maze, look)}


def write_preview(
    files: Staging, path: Path, picture: Image.Image, ink: Mask, maze: Maze, look: Look
) -> None:
    format_of(path, [".png"])
    route = still(framed(maze, look, None, FILM_SIDE).answer())
    with files.open(path) as file:
        side_by_side(picture, Image.fromarray(~ink), route).save(file, "PNG")


def write_film(
    files: Staging, path: Path, stage: Stage, motion: Motion, progress: Progress | None
) -> None:
    kind, reel = checked_format(path, FILMS), Reel(film(stage, motion), progress)
    if kind == "frames":
        write_sequence(reel, files, path)
        return
    with files.open(path) as file:
        FILM_WRITERS[kind](reel, file)


def wallpaper_stage(maze: Maze, look: Look, screen: Pixels, hidden: bool) -> Stage:
    fit = cover(maze, screen)
    maze = surround(maze, fit.padding)
    if hidden:  # built in its true order, it would show its route first
        maze = replace(maze, passages=np.random.default_rng(maze.seed).permutation(maze.passages))
    return Stage(maze, look.over(WALLPAPER_LOOK), screen, fit.corner, fit.pitch, 0)


def write_wallpaper(
    files: Staging,
    path: Path,
    stage: Stage,
    hidden: bool,
    motion: Motion,
    progress: Progress | None,
) -> None:
    kind = checked_format(path, WALLPAPERS)
    if kind in FILMS:
        write_film(files, path, stage, motion, progress)
        return
    with files.open(path) as file:
        PICTURE_WRITERS[kind](stage.puzzle() if hidden else stage.answer(), file)

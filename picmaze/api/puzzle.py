"""A finished maze, and everything that can be made of it."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from PIL import Image

from picmaze.api import writing
from picmaze.errors import PicmazeError
from picmaze.grid import Mask
from picmaze.look import (
    DEFAULT_SCREEN,
    Look,
    LookArguments,
    Motion,
    MotionArguments,
    Pixels,
    pixels_of,
)
from picmaze.maze import Maze
from picmaze.options import StrPath, take
from picmaze.output.files import Staging
from picmaze.output.frames import Progress
from picmaze.output.png import write_png
from picmaze.output.raster import still
from picmaze.output.text import maze_text
from picmaze.scene.screen import FILM_SIDE, framed
from picmaze.solve import Tree


class FilmArguments(LookArguments, MotionArguments, total=False):
    pass


@dataclass(frozen=True, eq=False)
class Tracing:
    """How the drawing fared on its way to the grid."""

    picture: Image.Image
    ink: Mask
    kept: float
    size_needed: int | None


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle:
    """A maze, from `make` or `load`. In a notebook it shows as a picture."""

    _maze: Maze
    _look: Look
    _tree: Tree
    _input: Path | None = None
    _tracing: Tracing | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return self._maze.shape[::-1]

    @property
    def seed(self) -> int:
        return self._maze.seed

    @property
    def difficulty(self) -> str:
        return self._maze.difficulty

    @property
    def solution(self) -> list[tuple[int, int]]:
        """The row and column of each cell from start to goal."""
        return [divmod(cell, self.size[0]) for cell in self._tree.path.tolist()]

    @property
    def solution_length(self) -> int:
        return len(self._tree.path)

    @property
    def choices(self) -> int:
        """How many false branches off the solution are at least five cells deep."""
        return self._tree.real_choices()

    @property
    def kept(self) -> float | None:
        """The share of the drawing that the solution shows; None for a plain or loaded maze."""
        return self._tracing.kept if self._tracing else None

    @property
    def size_needed(self) -> int | None:
        """If the grid is too coarse for the drawing, a size that would do."""
        return self._tracing.size_needed if self._tracing else None

    def image(
        self,
        solved: bool = False,
        *,
        pixels: Pixels | str | None = None,
        **look: Unpack[LookArguments],
    ) -> Image.Image:
        """The puzzle, or its answer, as an RGB image."""
        stage = framed(
            self._maze, Look(**look).over(self._look), pixels_of(pixels) if pixels else None
        )
        return still(stage.answer() if solved else stage.puzzle()).convert("RGB")

    def save(
        self,
        path: StrPath,
        *more: StrPath,
        pixels: Pixels | str | None = None,
        preview: StrPath | None = None,
        **look: Unpack[LookArguments],
    ) -> list[Path]:
        """Write `.png`, `.svg`, `.pdf`, `.json`, `.txt` or `.html`. Returns the files written.

        The first three also write the answer, as `NAME-solution`. `preview` is a PNG that shows
        the picture, the ink that was found in it, and the route.
        """
        outputs = [(Path(each), writing.answer_path(Path(each))) for each in (path, *more)]
        return self._save(outputs, pixels, preview, Look(**look))

    def _save(
        self,
        outputs: list[tuple[Path, Path | None]],
        pixels: Pixels | str | None,
        preview: StrPath | None,
        look: Look,
    ) -> list[Path]:
        look, size = look.over(self._look), pixels_of(pixels) if pixels else None
        with Staging([self._input]) as files:
            for path, answer in outputs:
                writing.write_still(files, path, answer, self._maze, look, size)
            if preview and not self._tracing:
                raise PicmazeError("Only a picture or a text has a preview; leave --preview out.")
            if preview and self._tracing:
                traced = self._tracing.picture, self._tracing.ink
                writing.write_preview(files, Path(preview), *traced, self._maze, look)
        return files.paths

    def animate(
        self,
        path: StrPath,
        *more: StrPath,
        pixels: Pixels | str | None = None,
        progress: Progress | None = None,
        **choices: Unpack[FilmArguments],
    ) -> list[Path]:
        """Write `.gif`, `.webp`, `.mp4`, or numbered frames such as `frames/%04d.png`."""
        look, motion = self._look_and_motion(dict(choices))
        stage = framed(self._maze, look, pixels_of(pixels) if pixels else None, FILM_SIDE)
        with Staging([self._input]) as files:
            for each in (path, *more):
                writing.write_film(files, Path(each), stage, motion, progress)
        return files.paths

    def wallpaper(
        self,
        path: StrPath,
        *more: StrPath,
        screen: Pixels | str = DEFAULT_SCREEN,
        hidden: bool = False,
        progress: Progress | None = None,
        **choices: Unpack[FilmArguments],
    ) -> list[Path]:
        """Fill a screen with the maze, as `.png` or `.svg`, or in any format of `animate`."""
        show = "build" if hidden else "reveal"
        look, motion = self._look_and_motion({"show": show} | dict(choices))
        stage = writing.wallpaper_stage(self._maze, look, pixels_of(screen), hidden)
        with Staging([self._input]) as files:
            for each in (path, *more):
                writing.write_wallpaper(files, Path(each), stage, hidden, motion, progress)
        return files.paths

    def _look_and_motion(self, choices: dict[str, Any]) -> tuple[Look, Motion]:
        motion = take(Motion, choices)
        return Look(**choices).over(self._look), motion

    def __str__(self) -> str:
        return maze_text(self._maze)

    def __repr__(self) -> str:
        return f"<Puzzle {self.size[0]}x{self.size[1]}, {self.difficulty}, seed {self.seed}>"

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        write_png(framed(self._maze, self._look, None, FILM_SIDE).puzzle(), png)
        return png.getvalue()

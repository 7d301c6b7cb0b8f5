"""`Puzzle`: a finished maze, and everything that can be made of it.

The functions after the class are for picmaze's own command and page. They are not methods, so that
users see only those that are documented.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Unpack

from PIL import Image

from picmaze.api import writing
from picmaze.api.geometry import Geometry
from picmaze.api.machines import check_outputs
from picmaze.errors import Problem
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath
from picmaze.options.effort import REAL_CHOICE
from picmaze.options.formats import FILMS, FORMATS, WALLPAPERS
from picmaze.options.keywords import FilmKeywords, LookKeywords, SaveKeywords
from picmaze.options.look import (
    DEFAULT_SCREEN,
    SCREEN_LOOK,
    Look,
    Motion,
    Pixels,
    check_hidden,
    pixels_of,
    wallpaper_look,
)
from picmaze.options.making import Making
from picmaze.options.paper import Paper, PaperSize, Room
from picmaze.options.table import only, options_in, take
from picmaze.output.files import FileSet
from picmaze.output.names import Target, format_of, target_of
from picmaze.output.raster.painter import still
from picmaze.output.raster.png import write_png
from picmaze.output.text import has_text_form, maze_text
from picmaze.output.video.mp4 import within_level_4
from picmaze.page.pictures import on_screen
from picmaze.pipeline.make import with_picture
from picmaze.scene.screen import FILM_SIDE, framed
from picmaze.scene.timeline import film
from picmaze.scene.view import View
from picmaze.scene.wallpaper import fit_to_screen, has_proportions_of
from picmaze.system.identities import Identity
from picmaze.system.sources import Source
from picmaze.system.workers import Progress

if TYPE_CHECKING:
    from picmaze.api.things import Workshop

Output = StrPath | IO[bytes]


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(Geometry):
    """A maze, from `make` or `load`. In a notebook it shows as a picture."""

    _look: Look
    _paper: Paper
    #: The files that it was made from, which no output may replace.
    _inputs: frozenset[Identity]
    #: A line for each way in which it came out poorly, with the remedy.
    warnings: tuple[Problem, ...]
    _making: Making

    @property
    def seed(self) -> int:
        return self._made.maze.seed

    @property
    def difficulty(self) -> str:
        return self._made.maze.recipe.level.name

    @property
    def solution_length(self) -> int:
        return len(self._made.tree.path)

    @property
    def choices(self) -> int:
        """How many false branches off the solution are at least five cells deep."""
        effort = replace(self._made.maze.recipe.level.effort, depth=REAL_CHOICE)
        return len(self._made.tree.choices(effort))

    @property
    def kept(self) -> float | None:
        """The share of the picture that the solution shows; None for a plain or loaded maze."""
        return self._made.report.kept if self._made.report else None

    @property
    def size_needed(self) -> int | None:
        """If the grid is too coarse for the drawing, a size that would do."""
        return self._made.report.size_needed if self._made.report else None

    def image(
        self,
        solved: bool = False,
        *,
        pixels: Pixels | str | None = None,
        **look: Unpack[LookKeywords],
    ) -> Image.Image:
        """The puzzle as an RGB image.

        Args:
            solved: Draw its answer.
            pixels: Width and height, or text like "800x600". By default, to suit the maze.
            **look: The options of the look, such as `theme`.
        """
        scene = on_screen(self._made.maze, self._look_with(look), _pixels(pixels), solved)
        return still(scene).convert("RGB")

    def save(
        self,
        path: Output,
        *more: Output,
        format: str | None = None,
        solved: bool | None = None,
        pixels: Pixels | str | None = None,
        paper: PaperSize | None = None,
        preview: Output | None = None,
        **choices: Unpack[SaveKeywords],
    ) -> list[Path]:
        """Write the files of `picmaze make`, and return their paths.

        Args:
            path: A file whose suffix picks the format, or a binary stream. A `.png`, `.svg` or
                `.pdf` also gets its answer beside it, as `NAME-solution`.
            *more: Further files. Either all are written, or none is.
            format: For a stream, such as "png".
            solved: Write just the answer, or just the puzzle. A stream gets the puzzle by default.
            pixels: The width and height of a PNG or an SVG.
            paper: The size of a PDF's page, or of a machine's bed.
            preview: A PNG that shows the picture, the ink that was found in it, and the route.
            **choices: The options of the look, and those for machines, such as `made_for`.
        """
        styled = self._with_choices(choices, paper)
        targets = [target_of(each) for each in (path, *more)]
        if "made_for" in choices:
            kinds = [file.kind for file in writing.still_files(targets, format)]
            check_outputs(styled._making, kinds)
        preview_target = None if preview is None else target_of(preview)
        with FileSet(self._inputs) as files:
            contents = rendered(styled, targets, format, solved, _pixels(pixels), preview_target)
            for target, data in contents:
                files.write(target, data)
        return files.paths

    def animate(
        self,
        path: Output,
        *more: Output,
        format: str | None = None,
        pixels: Pixels | str | None = None,
        progress: Progress | None = None,
        **choices: Unpack[FilmKeywords],
    ) -> list[Path]:
        """Write an animation, and return the paths of its files.

        Args:
            path: A `.gif`, `.webp` or `.mp4`; numbered frames such as `frames/%04d.png`; or a
                binary stream.
            *more: Further files.
            format: For a stream, such as "gif".
            pixels: Width and height. By default, to suit the maze.
            progress: Called with the frames that are done, and the frames in all.
            **choices: The options of the look, and `show`, `seconds`, `fps` and `loops`.
        """
        look, motion = self._look_and_motion(choices, _usual_show(self._made.maze))
        view = framed(self._made.maze, look, _pixels(pixels), FILM_SIDE)
        return self._write_views(lambda _: view, (path, *more), format, motion, progress)

    def wallpaper(
        self,
        path: Output,
        *more: Output,
        format: str | None = None,
        screen: Pixels | str = DEFAULT_SCREEN,
        hidden: bool = False,
        full_size: bool = False,
        progress: Progress | None = None,
        **choices: Unpack[FilmKeywords],
    ) -> list[Path]:
        """Fill a screen with the maze, and return the paths of the files.

        Args:
            path: A `.png` or `.svg`, or anything that `animate` takes.
            *more: Further files.
            format: For a stream, such as "png".
            screen: Width and height, or a name such as "phone" or "desktop".
            hidden: Leave the maze unsolved.
            full_size: Give an upright MP4 every pixel of the screen, which some phones refuse.
            progress: Called with the frames that are done, and the frames in all.
            **choices: As for `animate`.
        """
        from picmaze.curves.surround import enlarged  # scipy is slow to import

        # Only a picture in the walls has `coats`, and a solution would just cross it out.
        stays_unsolved = hidden or bool(self._made.maze.coats)
        look, motion = self._look_and_motion(choices, "build" if stays_unsolved else "reveal")
        check_hidden(hidden, motion.show)
        look = wallpaper_look(look, to_be_solved=stays_unsolved)
        whole_screen = pixels_of(screen)
        maze = self._maze_for_screen(whole_screen)

        def view_for(kind: str) -> View:
            width, height = whole_screen
            is_phone_video = kind == "mp4" and height > width and not full_size
            size = within_level_4(whole_screen, motion.rate) if is_phone_video else whole_screen
            fit = fit_to_screen(maze, size)
            covering = enlarged(maze, fit.padding, hidden)
            return View(covering, look, size, fit.corner, fit.pitch, margin=0)

        return self._write_views(
            view_for,
            (path, *more),
            format,
            motion,
            progress,
            is_wallpaper=True,
            solved=not (stays_unsolved or maze.scenery),
        )

    def _maze_for_screen(self, screen: Pixels) -> Maze:
        """A scene or a picture in the walls cannot grow, so it is made again to suit the screen."""
        maze = self._made.maze
        drawing = self._made.drawing
        if has_proportions_of(maze, screen):
            return maze
        if drawing:
            return with_picture(drawing, maze.recipe, Room((screen,), is_screen=True)).maze
        # Only a scene that was just made has a `cast`, and only such a picture has a `drawing`.
        if maze.recipe.cast and not maze.story.task:
            from picmaze.pipeline.scenes import reshaped  # scipy is slow to import

            return reshaped(maze, complex(*screen))
        return maze

    def _write_views(
        self,
        view_for: Callable[[str], View],
        outputs: Sequence[Output],
        format: str | None,
        motion: Motion,
        progress: Progress | None,
        *,
        is_wallpaper: bool = False,
        solved: bool = True,
    ) -> list[Path]:
        """Write animations or wallpapers, all or none. `view_for` places the maze for a format.

        A wallpaper may be a still picture, which is then `solved` or not.
        """
        formats = WALLPAPERS if is_wallpaper else FILMS
        targets = [target_of(each) for each in outputs]
        kinds = [writing.checked_format(target, formats, format) for target in targets]
        with FileSet(self._inputs) as files:
            for target, kind in zip(targets, kinds, strict=True):
                view = view_for(kind)
                if kind in FILMS:
                    scenes = film(view, motion, rewinds=is_wallpaper)
                    writing.write_film(files, target, kind, scenes, progress)
                else:
                    with files.open(target) as file:
                        writing.write_picture(view, kind, solved, file)
        return files.paths

    @cached_property
    def _workshop(self) -> "Workshop":
        """What builds its plots, laser cuts, marble mazes and maps, each just once."""
        from picmaze.api.things import Workshop  # slow to import

        return Workshop(self._made.maze, self._look, self._paper, self._making)

    def _with_choices(self, choices: Mapping[str, Any], paper: PaperSize | None) -> "Puzzle":
        """Return the same maze with other options for its look and its machine, or other paper."""
        rest = only(choices, Look, Making)
        for_machine = {name: rest.pop(name) for name in options_in(Making) if name in rest}
        return replace(
            self,
            _paper=self._paper if paper is None else replace(self._paper, paper=paper),
            _look=self._look_with(rest),
            _making=replace(self._making, **for_machine),
        )

    def _look_with(self, choices: Mapping[str, Any]) -> Look:
        return Look(**only(choices, Look)).over(self._look)

    def _look_and_motion(self, choices: Mapping[str, Any], show: str) -> tuple[Look, Motion]:
        """Part a caller's options into those two tables. `show` is the default for that one."""
        rest = {"show": show} | only(choices, Look, Motion)
        motion = take(Motion, rest)
        return self._look_with(rest), motion

    def __str__(self) -> str:
        return maze_text(self._made.maze) if has_text_form(self._made.maze) else repr(self)

    def __repr__(self) -> str:
        columns, rows = self.size
        return f"<Puzzle {columns}x{rows}, {self.difficulty}, seed {self.seed}>"

    def _repr_png_(self) -> bytes:
        """A notebook calls this to show the puzzle."""
        png = io.BytesIO()
        write_png(framed(self._made.maze, self._look, None, FILM_SIDE).puzzle(), png)
        return png.getvalue()


def _usual_show(maze: Maze) -> str:
    """Return what an animation of this maze shows, unless the user says.

    "all" begins by building the maze. That opens the route first, which would give a secret away.
    """
    if maze.route.subject == "words":
        return "reveal"
    return "solve" if maze.route.hides or maze.scenery else "all"


def _pixels(given: Pixels | str | None) -> Pixels | None:
    return None if given is None else pixels_of(given)


def rendered(
    puzzle: Puzzle,
    targets: Sequence[Target],
    chosen: str | None = None,
    solved: bool | None = None,
    pixels: Pixels | None = None,
    preview: Target | None = None,
) -> list[tuple[Target, bytes]]:
    """Return what `save` would write: each file's target and contents. `chosen` is its `format`."""
    made = puzzle._made
    look = puzzle._look
    wanted = list(writing.still_files(targets, chosen, solved))

    def render(file: writing.StillFile) -> tuple[Target, bytes]:
        target, kind, is_solved = file
        if FORMATS[kind].kind == "thing" or puzzle._making.machine_for(kind):
            return target, puzzle._workshop.file(target, kind, is_solved)
        return target, writing.still_bytes(made.maze, kind, is_solved, look, pixels, puzzle._paper)

    if all(file.kind == "png" for file in wanted):
        # Painting and compressing let go of the interpreter's lock, so two are made at once.
        with ThreadPoolExecutor(2) as pool:
            files = list(pool.map(render, wanted))
    else:
        files = [render(file) for file in wanted]
    tiled_maps = [file.target for file in wanted if file.kind == "tmj"]
    if tiled_maps:
        files += puzzle._workshop.tile_sets(tiled_maps)
    if preview is not None:
        format_of(preview, ["png"], None if isinstance(preview, Path) else "png")
        files.append((preview, writing.preview_bytes(made, look)))
    return files


def marble_size(puzzle: Puzzle) -> str:
    """Return the size of its marble maze, and of the ball, in words."""
    return puzzle._workshop.marble.title


def marble_ball(puzzle: Puzzle) -> float:
    """Return the diameter, in millimetres, of the ball that its marble maze is for."""
    return puzzle._workshop.marble.ball_diameter


def theme_of(puzzle: Puzzle) -> str | None:
    """Return the theme that it has on a screen."""
    return puzzle._look.over(SCREEN_LOOK).theme


def game_of(puzzle: Puzzle) -> dict[str, Any]:
    """Return the data that the HTML player needs."""
    from picmaze.api.documents import playable  # with the PDF writer, which is slow to import

    return playable(puzzle._made.maze, puzzle._look)


def as_source(puzzle: Puzzle) -> Source:
    """Return a source for a book, which takes the puzzle as it takes a saved maze."""
    return Source(repr(puzzle), "puzzle", finished=puzzle._made.maze, inputs=puzzle._inputs)

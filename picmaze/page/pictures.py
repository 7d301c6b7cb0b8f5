"""A maze and its story as a PNG or an SVG, which have no heading or instructions."""

from dataclasses import replace
from math import ceil

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.model.story import Story
from picmaze.options.look import SCREEN_LOOK, Look, Pixels
from picmaze.options.paper import Paper
from picmaze.page.canvas import Canvas, widened
from picmaze.page.layout import Layout, Occupant
from picmaze.page.stage import USUAL_SIDE, Stage
from picmaze.page.worksheet import boxes, letters_on
from picmaze.scene.screen import LEAST_PITCH, framed
from picmaze.scene.shapes import Polygon, Scene
from picmaze.scene.view import View

EDGE = 20  # round it all, in a stage's usual lengths
#: In pixels. A picture grows until its cells are this wide, if they hold the letters of a trail.
LETTER_PITCH = 22
SCREEN_SCALE = 1.1  # a screen has no heading or instructions to share the page with


def framed_with_letters(maze: Maze, look: Look, pixels: Pixels | None) -> View:
    """The maze with a margin, and large enough for any letters in its cells to be read."""
    return framed(maze, look, pixels, least_pitch=LETTER_PITCH if maze.story.letters else 0)


def on_screen(maze: Maze, look: Look, pixels: Pixels | None, solved: bool) -> Scene:
    view = framed_with_letters(maze, look, pixels)
    if not maze.story:
        return view.answer() if solved else view.puzzle()
    scale = (min(pixels) if pixels else SCREEN_SCALE * max(view.size)) / USUAL_SIDE
    edge = EDGE * scale

    def stage_in(size: tuple[float, float]) -> Stage:
        box = widened((0, 0, *size), -edge)
        return Stage(maze.story, maze.route.doors, box, view.margin, scale, None)

    rows, columns = maze.mesh.extent
    if pixels is None:  # the cells keep their usual size, and the picture grows round them
        left, _, right, _ = stage_in(view.size).insets
        width = ceil(max(columns * view.pitch + left + right + 2 * edge, 0.8 * max(view.size))) + 1
        _, top, _, bottom = stage_in((width, 0)).insets
        pixels = width, ceil(rows * view.pitch + top + bottom + 2 * edge) + 1
    left, top, right, bottom = (stage := stage_in(pixels)).room
    pitch = min(view.pitch, int(min((right - left) / columns, (bottom - top) / rows)))
    if pitch < LEAST_PITCH:
        cause = f"The maze and its story do not fit in {pixels[0]}x{pixels[1]} pixels"
        raise PicmazeError(cause, "give more pixels, or `bare=True`")
    corner = (left + right - columns * pitch) // 2, (top + bottom - rows * pitch) // 2
    return _finished(stage, replace(view, size=pixels, corner=corner, pitch=pitch), solved)


def on_paper(maze: Maze, paper: Paper, look: Look, solved: bool) -> Scene:
    return _finished(*_on_sheet(maze, paper, look), solved)


def bare_sheet(maze: Maze, paper: Paper, look: Look) -> tuple[Stage, View]:
    """For a plotter: the maze and its trail, with no title or characters."""
    story = Story(trail=maze.story.trail, letters=maze.story.letters, font=maze.story.font)
    return _on_sheet(maze.telling(story), paper, look)


def trail_letters(view: View) -> list[Polygon]:
    """For a machine: the outlines of the letters in the cells."""
    canvas = Canvas(view.size, view.look, view.maze.story.font, friendly=True)
    letters_on(canvas, view, solved=False)
    return _letters_of(canvas)


def trail_boxes(stage: Stage, view: View) -> tuple[list[Polygon], list[Polygon]]:
    """For a plotter: the boxes that a trail is written in, and the outlines of its letters."""
    canvas = Canvas(view.size, view.look, stage.story.font, friendly=True)
    if stage.story.trail:
        boxes(canvas, stage.story.trail, stage.boxes_place, filled=True)
    return canvas.polygons, _letters_of(canvas)


def _letters_of(canvas: Canvas) -> list[Polygon]:
    if not canvas.labels:
        return []
    from picmaze.scene.lettering import lettered  # fontTools is slow to import

    return [polygon for label in canvas.scene().labels for polygon in lettered(label)]


def _on_sheet(maze: Maze, paper: Paper, look: Look) -> tuple[Stage, View]:
    """In the middle of its page. A chosen cell is kept exactly."""
    layout = Layout.lone(replace(paper, tile=None)).holding(Occupant.of(maze)).for_keys()
    room, (rows, columns) = layout.room(), maze.mesh.extent
    layout = layout.turned() if room.turns(maze.mesh.extent) else layout
    stage = layout.first_stage
    left, top, right, bottom = stage.room if maze.story else (0, 0, *layout.size)
    pitch = min(room.cell_of(maze.mesh.extent), room.cell or max(layout.size))
    corner = (left + right - columns * pitch) / 2, (top + bottom - rows * pitch) / 2
    marks = layout.spacing(keys=False).marks
    view = View(maze, look.over(SCREEN_LOOK), layout.size, corner, pitch, marks, pitch / 50)
    return stage, view


def _finished(stage: Stage, view: View, solved: bool) -> Scene:
    scene = view.answer() if solved else view.puzzle()
    if not stage.story:
        return scene
    from picmaze.scene.lettering import outlined  # fontTools is slow to import

    return outlined(stage.dressed(view, scene, solved))

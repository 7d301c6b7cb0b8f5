"""A maze and its story as a picture, for a PNG, an SVG or a machine.

Unlike a page of a PDF, a picture has no heading or instructions, and its letters are polygons. It
is made either for a screen, in pixels, or to the size of a sheet of paper, in points.
"""

from dataclasses import replace
from math import ceil

from picmaze.errors import PicmazeError
from picmaze.model.maze import Maze
from picmaze.model.story import Story
from picmaze.options.look import SCREEN_LOOK, Look, Pixels
from picmaze.options.paper import Paper
from picmaze.page.canvas import Canvas, centred_in, widened
from picmaze.page.layout import Layout
from picmaze.page.occupant import Occupant
from picmaze.page.stage import USUAL_SIDE, Stage
from picmaze.page.tokens import add_tokens
from picmaze.page.worksheet import add_writing_boxes
from picmaze.scene.screen import LEAST_PITCH, framed
from picmaze.scene.shapes import Polygon, Scene
from picmaze.scene.view import View

#: The blank border round a picture that has a story, on a stage of the usual size.
BORDER = 20
#: Pixels. A picture grows until its cells are this wide, if they hold letters to collect.
LETTER_PITCH = 22
#: A story is this many times as large as on a page, where a heading and instructions need room.
STORY_ZOOM = 1.1
#: So that a title fits over a narrow maze, a picture's width is at least this share of the longer
#: side that it would have with no story.
LEAST_WIDTH = 0.8
#: Cells. The thinnest line of a picture on paper. No print shop's rule applies to it.
THINNEST_LINE = 1 / 50


def framed_with_letters(maze: Maze, look: Look, pixels: Pixels | None) -> View:
    """Return the maze with a margin, and large enough for any letters in its cells to be read."""
    return framed(maze, look, pixels, least_pitch=LETTER_PITCH if maze.story.tokens else 0)


def on_screen(maze: Maze, look: Look, pixels: Pixels | None, solved: bool) -> Scene:
    """Return a picture of so many pixels or, with None, of the size that suits the maze."""
    alone = framed_with_letters(maze, look, pixels)
    # A story is false if it has nothing in it: no title, characters, secret, trail or task.
    if not maze.story:
        return alone.answer() if solved else alone.puzzle()
    if pixels:
        scale = min(pixels) / USUAL_SIDE
    else:
        scale = STORY_ZOOM * max(alone.size) / USUAL_SIDE
        pixels = _grown_for_the_story(alone, scale, solved)
    stage = _screen_stage(alone, pixels, scale, solved)

    left, top, right, bottom = stage.room
    rows, columns = maze.mesh.extent
    widest = int(min((right - left) / columns, (bottom - top) / rows))
    pitch = min(alone.pitch, widest)
    if pitch < LEAST_PITCH:
        cause = f"The maze and its story do not fit in {pixels[0]}x{pixels[1]} pixels"
        raise PicmazeError(cause, "give more pixels, or `bare=True`")
    x, y = centred_in(stage.room, columns * pitch, rows * pitch)
    view = replace(alone, size=pixels, corner=(x // 1, y // 1), pitch=pitch)  # on a whole pixel
    return _finished(stage, view, solved)


def _screen_stage(view: View, size: tuple[float, float], scale: float, solved: bool) -> Stage:
    width, height = size
    box = widened((0, 0, width, height), -BORDER * scale)
    maze = view.maze
    stage = Stage(maze.story, maze.route.doors, box, view.margin, scale, least_text=None)
    return stage.for_an_answer("right") if solved else stage


def _grown_for_the_story(alone: View, scale: float, solved: bool) -> Pixels:
    """Return the size of picture in which the maze keeps the pitch that it has alone."""
    rows, columns = alone.maze.mesh.extent
    borders = 2 * BORDER * scale
    # Each side gets a spare pixel, or rounding could take a whole one from the pitch.
    on_left, _, on_right, _ = _screen_stage(alone, alone.size, scale, solved).insets
    needed = columns * alone.pitch + on_left + on_right + borders
    width = ceil(max(needed, LEAST_WIDTH * max(alone.size))) + 1
    # How tall the words are depends on that width.
    _, above, _, below = _screen_stage(alone, (width, 0), scale, solved).insets
    height = ceil(rows * alone.pitch + above + below + borders) + 1
    return width, height


def on_paper(maze: Maze, paper: Paper, look: Look, solved: bool) -> Scene:
    """Return a picture that has the size of the paper."""
    stage, view = _on_sheet(maze, paper, look, solved)
    return _finished(stage, view, solved)


def bare_sheet(maze: Maze, paper: Paper, look: Look) -> tuple[Stage, View]:
    """Place a maze for a plotter: with its letters to collect, but no title or characters."""
    story = Story(trail=maze.story.trail, tokens=maze.story.tokens, font=maze.story.font)
    return _on_sheet(maze.telling(story), paper, look, solved=False)


def trail_letters(view: View) -> list[Polygon]:
    """Return the outlines of the letters in the cells, for a machine or the game to draw."""
    canvas = Canvas(view.size, view.look, view.maze.story.font, friendly=True)
    add_tokens(canvas, view, solved=False)
    return [*canvas.polygons, *_letters_of(canvas)]


def trail_boxes(stage: Stage, view: View) -> tuple[list[Polygon], list[Polygon]]:
    """Return, for a plotter, the boxes to write in, and the outlines of the answer's letters."""
    canvas = Canvas(view.size, view.look, stage.story.font, friendly=True)
    if stage.story.trail:
        add_writing_boxes(canvas, stage.story.trail, stage.writing_place, filled=True)
    return canvas.polygons, _letters_of(canvas)


def _letters_of(canvas: Canvas) -> list[Polygon]:
    if not canvas.labels:
        return []
    from picmaze.scene.lettering import lettered  # fontTools is slow to import

    return [polygon for label in canvas.scene().labels for polygon in lettered(label)]


def _on_sheet(maze: Maze, paper: Paper, look: Look, solved: bool) -> tuple[Stage, View]:
    """Place a maze in the middle of a sheet. If a width was chosen for its cells, they keep it."""
    whole_sheet = Layout.lone(replace(paper, tile=None))
    layout = whole_sheet.holding(Occupant.of(maze)).for_keys()  # like a key, it is not folded
    room = layout.room()
    if room.turns(maze.mesh.extent):
        layout = layout.turned()
    stage = layout.first_stage.for_an_answer() if solved else layout.first_stage

    left, top, right, bottom = stage.room
    rows, columns = maze.mesh.extent
    pitch = min((right - left) / columns, (bottom - top) / rows)
    if room.cell:
        pitch = min(pitch, room.cell)
    # With no story, it is centred on the paper itself, whose margins are not even.
    box = stage.room if maze.story else (0, 0, *layout.size)
    view = View(
        maze,
        look.over(SCREEN_LOOK),
        size=layout.size,
        corner=centred_in(box, columns * pitch, rows * pitch),
        pitch=pitch,
        margin=layout.spacing(keys=False).marks,
        hairline=THINNEST_LINE * pitch,
    )
    return stage, view


def _finished(stage: Stage, view: View, solved: bool) -> Scene:
    """Return the puzzle or its answer, with any story round it and its letters as polygons."""
    scene = view.answer() if solved else view.puzzle()
    if not stage.story:
        return scene
    from picmaze.scene.lettering import outlined  # fontTools is slow to import

    return outlined(stage.dressed(view, scene, solved))

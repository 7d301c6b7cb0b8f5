"""The page that says how to play, in numbered steps. Lengths are points.

Each step is a row: a small example on the left, and its sentences on the right. Every book has
"find" and "trace". It has "collect" if a maze has letters on the way, and "shade" if one hides a
picture. Sentences are known by their names in `options/wording.toml`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from picmaze.book.examples import (
    first_part,
    first_scene,
    hidden_example,
    pair_in,
    plain_example,
    scene_example,
)
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.page.instructions import collecting_sentence, finding_sentence
from picmaze.page.layout import COLLECT_NUMBERS, TO_GOAL
from picmaze.page.sheet import LEAST_DISPLAY_SIZE, Display, Sheet
from picmaze.page.stage import Stage
from picmaze.scene.colors import Paint
from picmaze.scene.keys import shaded_in
from picmaze.scene.marks import DISC, mark
from picmaze.scene.shapes import FLUSH_LEFT, Scene
from picmaze.scene.view import View

_Step = Literal["find", "trace", "collect", "shade"]

HEADING = Display(size=36, most_height=0.1, bold=True)
FOOTNOTE = Display(size=14, most_height=0.08)
#: On a page of the usual width: the size of the steps' text, and the gap between any two parts.
TEXT_SIZE = 16
GAP = 14

#: An example's side is at most this share of the frame's width.
EXAMPLE_WIDTH = 0.48
#: The side at which its characters and boxes would have their usual size.
USUAL_EXAMPLE_SIDE = 400
#: Its margin, as a share of its side. Characters bring some room of their own.
MARGIN = 1 / 10
MARGIN_WITH_A_STORY = 1 / 14
MARGIN_OF_A_SCENE = 1 / 50
#: The roads across and down an example that is a scene.
EXAMPLE_SCENE = 7 + 7j
#: Cells. The width of the pencil's line.
PENCIL_WIDTH = 0.2
#: The share of the way that it has got, in the step about tracing.
PENCIL_PROGRESS = 0.62

# A step's number is on a disc. These are in ems of the step's text.
DISC_RADIUS = 0.95
NUMBER_SIZE = 1.1
#: From the disc's centre down to the number's baseline.
NUMBER_DROP = 0.36
#: The room that the disc has, to the left of the text.
INDENT = 2.7
#: The disc's centre is this share of the way down the text's first line.
DISC_DROP = 0.55


class HowTo(Sheet):
    def explaining(self, mazes: Sequence[Maze], keys_at: int | None) -> Scene:
        """Return the page for a book of these mazes, whose answers begin on page `keys_at`."""
        say = self.layout.say
        left, top, right, _ = self.frame
        gap = GAP * self.scale
        self.add_number()
        top = self.stack([self.display(say("how_to"), HEADING), gap], self.middle, top)

        footnote = self.display(say("answers_at", number=keys_at) if keys_at else "", FOOTNOTE)
        _, above_foot, _, _ = self.layout.boxes(self.number, keys=True).foot
        bottom = above_foot - footnote.height - gap
        self.stack([gap / 2, footnote], self.middle, bottom)

        steps = _steps_for(mazes)
        row_height = (bottom - top) / len(steps)
        side = min(row_height, EXAMPLE_WIDTH * self.width)
        for row, (step, names) in enumerate(steps.items()):
            y = top + row * row_height + (row_height - side) / 2
            self._add_example(step, mazes, (left, y, left + side, y + side))
            text = "\n".join(filter(None, map(say, names)))
            self._add_words(row + 1, text, (left + side + gap, y, right - gap, y + side))
        return self.scene()

    def _add_example(self, step: _Step, mazes: Sequence[Maze], box: Box) -> None:
        maze = _example_for(step, mazes)
        is_playful = self.layout.for_children and step != "shade"
        look = replace(self.look, style="rounded") if is_playful else self.look
        left, _, right, _ = box
        side = right - left
        # A story is true if it has anything in it, such as characters.
        margin = side * (MARGIN_WITH_A_STORY if maze.story else MARGIN)
        if maze.scenery:
            margin = side * MARGIN_OF_A_SCENE
        scale = side / USUAL_EXAMPLE_SIDE
        stage = Stage(maze.story, maze.route.doors, box, margin, scale, least_text=None)
        view = self.view(maze, look, stage.room, stage.margin)
        match step:
            case "find":
                scene = view.puzzle()
            case "trace":
                scene = _in_pencil(view, PENCIL_PROGRESS)
            case "collect":
                scene = _in_pencil(view, progress=1)
            case "shade":
                scene = shaded_in(view)
        self.draw(stage.dressed(view, scene, solved=step == "collect"))

    def _add_words(self, number: int, text: str, box: Box) -> None:
        """Add a step's number and its text, in the middle of this box's height."""
        left, top, right, bottom = box
        size = TEXT_SIZE * self.scale
        if self.layout.paper.large_print:
            size /= self.layout.zoom  # it is about that large already
        size = self.layout.sized(max(LEAST_DISPLAY_SIZE, size))
        indent = INDENT * size
        words = self.block(text, size, right - left - indent, bottom - top)
        top = (top + bottom - words.height) / 2

        centre = complex(left + size, top + DISC_DROP * words.leading)
        self.polygons.append(mark(DISC, centre, DISC_RADIUS * size, self.ink))
        baseline = centre + 1j * NUMBER_DROP * size
        self.write(
            str(number), baseline, NUMBER_SIZE * size, room=size, color=self.paper, bold=True
        )
        self.stack([words], left + indent, top, anchor=FLUSH_LEFT)


def _steps_for(mazes: Sequence[Maze]) -> dict[_Step, list[str]]:
    """Return the steps that these mazes need, each with the names of its sentences."""
    finding = [finding_sentence(mazes), "step_find"]
    if first_scene(mazes):
        finding = [TO_GOAL, "step_roads"]
    steps: dict[_Step, list[str]] = {"find": finding, "trace": ["step_trace"]}
    if any(maze.route.in_walls for maze in mazes):
        steps["find"].append("step_drawing")
    if any(maze.mesh.hidden.any() for maze in mazes):  # cells that lie under others
        steps["trace"].append("step_bridges")

    collecting = collecting_sentence(mazes)
    if collecting:
        steps["collect"] = [collecting, "step_true_way"]
        if not all(maze.story.trail for maze in mazes):
            steps["collect"].insert(0, "step_some_trails")

    if any(maze.route.hides for maze in mazes):
        steps["shade"] = ["step_shade"]
        if not all(maze.route.hides for maze in mazes):
            steps["shade"].insert(0, "step_some_secrets")
        if _have_stones(mazes):
            steps["shade"].append("step_stones")
    return steps


def _have_stones(mazes: Sequence[Maze]) -> bool:
    return any(len(maze.stones) for maze in mazes)


def _example_for(step: _Step, mazes: Sequence[Maze]) -> Maze:
    """Return a small maze that is like the book's."""
    if step == "collect":
        return plain_example("1 2 3" if collecting_sentence(mazes) == COLLECT_NUMBERS else "ABC")
    scene = first_scene(mazes)
    if scene and step != "shade":
        return scene_example(like=scene, size=EXAMPLE_SCENE)
    if any(maze.route.hides for maze in mazes):
        example = hidden_example(stones=_have_stones(mazes))
    else:
        example = plain_example()
    return example.telling(pair_in(maze.story for maze in mazes))


def _in_pencil(view: View, progress: float) -> Scene:
    """Return the puzzle with a thin line along this share of its solution."""
    color, _ = view.theme.path
    # Every cell gets the first colour, which is the only one.
    paint = Paint(np.zeros_like(view.maze.arms), (color,))
    line = view.pen.line(first_part(view.maze, progress), paint, PENCIL_WIDTH * view.pitch)
    if view.maze.scenery:  # whose roads would cover a line on the floor
        return view.scene(view.finished_walls, trails=[line])
    return view.scene(view.finished_walls, line)

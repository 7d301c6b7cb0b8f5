"""The page that explains the kinds of maze that a book holds. Lengths are points."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from picmaze.book.examples import acted, example, first_part, pair_in, plain_example
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.options.look import Look
from picmaze.page.instructions import collecting_sentence, finding_sentence
from picmaze.page.keys import as_key
from picmaze.page.layout import COLLECT_NUMBERS
from picmaze.page.sheet import Sheet
from picmaze.page.stage import Stage
from picmaze.scene.marks import DISC, mark
from picmaze.scene.shapes import Label, Scene
from picmaze.scene.view import View

ROUNDED = Look("rounded")
PENCIL_WIDTH, PENCIL_SHARE = 0.2, 0.62  # of a cell; of the example's route
EXAMPLE_SIDE = 400  # at which a story's parts have their usual lengths


class HowTo(Sheet):
    def explaining(self, mazes: Sequence[Maze], keys_at: int | None) -> Scene:
        say, (left, top, right, bottom) = self.layout.say, self.frame
        steps, gap = _steps_for(mazes), 14 * self.scale
        self.add_number()
        heading = self.display(say("how_to"), 36, 0.1, bold=True)
        top = self.stack([heading, gap], self.middle, top, 0.5)
        footnote = self.display(say("answers_at", number=keys_at) if keys_at else "", 14, 0.08)
        _, above_foot, _, _ = self.layout.boxes(self.number, keys=True).foot
        bottom = above_foot - footnote.height - gap
        self.stack([gap / 2, footnote], self.middle, bottom, 0.5)
        row = (bottom - top) / len(steps)
        side = min(row, 0.44 * self.width)
        for at, (kind, names) in enumerate(steps.items()):
            y = top + at * row + (row - side) / 2
            self._add_example(kind, mazes, (left, y, left + side, y + side))
            text = "\n".join(filter(None, map(say, names)))
            self._add_step(at + 1, text, (left + side + gap, y, right - gap, y + side))
        return self.scene()

    def _add_example(self, kind: str, mazes: Sequence[Maze], box: Box) -> None:
        maze, side = example(any(len(each.stones) for each in mazes)), box[2] - box[0]
        if kind == "collect":
            maze = plain_example(
                "1 2 3" if collecting_sentence(mazes) == COLLECT_NUMBERS else "ABC"
            )
        else:
            maze = maze if any(each.route.hides for each in mazes) else plain_example()
            maze = maze.telling(pair_in(each.story for each in mazes))
        is_playful = self.layout.for_children and kind != "shade"
        look = replace(self.look, style=ROUNDED.style) if is_playful else self.look
        margin = side / (14 if maze.story else 10)
        stage = Stage(maze.story, maze.route.doors, box, margin, side / EXAMPLE_SIDE, None)
        view = acted(self, maze, look, stage)
        if kind == "shade":
            scene = as_key(view).answer()
        else:
            scene = view.puzzle() if kind == "find" else _in_pencil(view, kind == "collect")
        self.draw(stage.dressed(view, scene, solved=kind == "collect"))

    def _add_step(self, number: int, text: str, box: Box) -> None:
        left, top, right, bottom = box
        size = self.layout.sized(
            max(10, 16 * self.scale / (self.layout.zoom if self.layout.paper.large_print else 1))
        )
        words = self.block(text, size, right - left - 2.7 * size, bottom - top)
        top = (top + bottom - words.height) / 2
        centre = complex(left + size, top + 0.55 * words.leading)
        self.polygons.append(mark(DISC, centre, 0.95 * size, self.ink))
        place = centre.real, centre.imag + 0.36 * size
        self.labels.append(Label(str(number), *place, 1.1 * size, size, self.paper, 0.5, True))
        self.stack([words], left + 2.7 * size, top, 0)


def _steps_for(mazes: Sequence[Maze]) -> dict[str, list[str]]:
    """The names of each step's sentences."""
    steps = {"find": [finding_sentence(mazes), "step_find"], "trace": ["step_trace"]}
    steps["find"] += ["step_drawing"] * any(maze.route.in_walls for maze in mazes)
    steps["trace"] += ["step_bridges"] * any(maze.mesh.hidden.any() for maze in mazes)
    if collecting := collecting_sentence(mazes):
        some = not all(maze.story.trail for maze in mazes)
        steps["collect"] = [*["step_some_trails"] * some, collecting, "step_true_way"]
    if any(secrets := [maze.route.hides for maze in mazes]):
        steps["shade"] = [*["step_some_secrets"] * (not all(secrets)), "step_shade"]
        steps["shade"] += ["step_stones"] * any(len(maze.stones) for maze in mazes)
    return steps


def _in_pencil(view: View, to_the_end: bool) -> Scene:
    bare = replace(view.maze, stones=np.empty(0, int))
    route = replace(bare.route, tones=np.ones_like(bare.route.tones), has_stones=False)
    pencil = replace(view, maze=replace(bare, route=route), look=ROUNDED.over(view.look))
    (traced,) = pencil.trail(first_part(pencil.maze, 1 if to_the_end else PENCIL_SHARE))
    return view.scene(view.finished_walls, replace(traced, width=PENCIL_WIDTH * view.pitch))

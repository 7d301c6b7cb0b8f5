"""Set a grid maze in a landscape, on a pale *board*, so that it belongs with a book's scenes.

    .-------------------------------------.
    |  (guide) <( what to do )     (sun)  |    The *head* has the sky, and a guide who stands by
    |~~~~~~~~~ START  FINISH ~~~~~~~~~~~~~|    the start.
    |  .---------v------^--------------.  |
    |  |             board             |  |    The doors are at the top or at the bottom.
    |  '-------------------------------'  |
    | (tree)  [ Is it  A  B  C ]   (rock) |    The *foot* has a card to answer on, or the goal.
    '-------------------------------------'

`Stage` has kept the room for the head and the foot. Lengths are points, on a stage of usual size.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from picmaze.model.arrays import Box
from picmaze.model.curves import Points, outlines, points_on, unit
from picmaze.model.rim import OUTWARD
from picmaze.model.scenery import Cast
from picmaze.model.story import Character, Dressing
from picmaze.page.answer_card import add_answer_card, answer_card_width
from picmaze.page.canvas import widened
from picmaze.page.door_signs import HALF_SIGN, SIGN_OUT, DoorSign, add_signs, signs_for
from picmaze.page.landscape import Figurine, Vista, corners_of
from picmaze.page.ornaments import Inks, add_bubble
from picmaze.page.sheet import Sheet
from picmaze.page.stage import Stage
from picmaze.roads.corners import hull_of
from picmaze.scene.characters import aspect_of, radius_of
from picmaze.scene.figures import Figures, figure_layer
from picmaze.scene.shapes import Layer
from picmaze.scene.view import View
from picmaze.words.trail import is_of_numbers

Side = Literal["left", "right"]

#: How far the board reaches beyond the maze. Any wider, it would seem a way round the outside.
BOARD_MARGIN = 2.5
#: How far the landscape's things keep from the maze. Beside it, they would be mere crumbs.
ROUND_THE_MAZE = 17
#: What all that stands in the landscape keeps clear of its frame, and of its neighbours.
GAP = 7
#: The horizon is this share of the way down the head.
HORIZON = 0.74

#: The greatest width of the guide.
WIDEST_GUIDE = 150
#: The speech bubble's width + height * j, the size of its words, and the length of its tail.
BUBBLE = 236 + 56j
BUBBLE_TEXT = 15.5
TAIL = 16
#: The tail points this share of the way down the guide.
MOUTH_AT = 0.4
#: A goal in the middle of rings reaches this share of the way to their wall.
FILLS_THE_MIDDLE = 0.8
#: The greatest width of a goal that stands at its door, and the depth of its top below that.
WIDEST_GOAL = 120
GOAL_DROP = 28
#: The greatest height of the card to answer on: with pictures, and with room to write.
TALLEST_TO_CHOOSE = 76
TALLEST_TO_WRITE = 46

#: The names, in `options/wording.toml`, of sentences that say the same, and so take turns.
SAYS_SHADE = "say_shade", "say_shade_2", "say_shade_3"
SAYS_FIND = "say_find", "say_find_2", "say_find_3"


def add_board(sheet: Sheet, stage: Stage, view: View, inks: Inks) -> None:
    """Add a puzzle whose story has a `dressing`, with its title and all that is round it."""
    _BoardPage(sheet, stage, view, inks).add()


@dataclass(frozen=True)
class _BoardPage:
    sheet: Sheet
    stage: Stage
    view: View
    inks: Inks

    @property
    def _scale(self) -> float:
        return self.stage.scale

    @property
    def _dressing(self) -> Dressing:
        assert self.stage.story.dressing
        return self.stage.story.dressing

    @cached_property
    def _within_frame(self) -> Box:
        return widened(self.stage.landscape_box, -GAP * self._scale)

    @cached_property
    def _signs(self) -> list[DoorSign]:
        """A goal stands at its door, so the finish's sign is then beside it."""
        start, *finishes = signs_for(self.view, self._within_frame, self._scale)
        if not (finishes and self._shows_its_goal):
            return [start, *finishes]
        (finish,) = finishes
        left, top, right, bottom = self._goal_at(finish).box
        reach = (HALF_SIGN.real + GAP / 2) * self._scale
        x = right + reach if finish.door.real < self.sheet.middle else left - reach
        return [start, replace(finish, middle=complex(x, (top + bottom) / 2))]

    @property
    def _shows_its_goal(self) -> bool:
        """A trail spells its goal, which is then a secret."""
        return bool(self.stage.story.goal) and not self.stage.story.trail

    def add(self) -> None:
        view = self.view
        puzzle = view.scene(view.finished_walls, *self._board(), marks=())
        self.sheet.draw(self.stage.with_words(view, puzzle, self.inks.on(self.sheet.paper)))

        guide = self._guide()
        boxes = [guide.box, self._add_bubble(guide), *self._add_foot()]
        boxes += [sign.box for sign in self._signs]
        add_signs(self.sheet, self._signs, self.inks.is_colored)
        self.sheet.polygons += guide.drawn(self.inks.is_colored)
        self._landscape().add_to(self.sheet, [self._kept_clear(), *map(corners_of, boxes)])

    def _landscape(self) -> Vista:
        story = self.stage.story
        dressing = self._dressing
        _, top, _, _ = self.stage.landscape_box
        _, below_head, _, _ = self.stage.room
        return Vista(
            Cast(dressing.guide, story.goal, dressing.setting, self.inks.is_colored),
            self.stage.landscape_box,
            horizon=top + HORIZON * (below_head - top),
            seed=self.view.maze.seed,
            shunned=(
                *dressing.suspects,
                *(each for each in [story.secret] if isinstance(each, str)),
            ),
        )

    # The board

    @cached_property
    def _outer_wall(self) -> Points:
        """The curves that run clockwise round the maze, without those round any hole in it."""
        mesh = self.view.maze.mesh
        curves, firsts = outlines(mesh.curves, mesh.sides, mesh.inside.ravel())
        return max(np.split(curves, firsts[1:]), key=len)

    def _kept_clear(self) -> Points:
        """Return the outline on the page that the landscape's things keep out of."""
        hull = self.view.place(hull_of(points_on(self._outer_wall, 2).ravel()))
        return np.asarray(hull + ROUND_THE_MAZE * self._scale * unit(hull - hull.mean()))

    def _board(self) -> list[Layer]:
        """Draw it in plain paper. It reaches past the outer wall, so that shows on dark ground."""
        projection = self.view.projection
        paper = (self.view.theme.paper,)
        width = self.view.wall_width + 2 * BOARD_MARGIN * self._scale
        floor = Figures.area_within(self._outer_wall)
        return [
            figure_layer(Figures(self._outer_wall), projection, paper, width=width),
            figure_layer(floor, projection, paper, shown=np.ones(1, bool)),
        ]

    # The characters

    def _beside(self, sign: DoorSign, character: Character, top: float, bottom: float) -> Figurine:
        """Stand a character between two levels, as near to a sign as the other sign allows."""
        left, _, right, _ = self._within_frame
        gap = GAP * self._scale
        width = min(WIDEST_GUIDE * self._scale, aspect_of(character) * (bottom - top))
        reach = HALF_SIGN.real * self._scale + gap + width / 2
        in_its_row = [each.middle.real for each in self._signs if each.outward == sign.outward]
        places = [x + step for x in in_its_row for step in (-reach, reach)]
        free = [
            x
            for x in places
            if left <= x - width / 2 and x + width / 2 <= right
            if all(abs(x - other) > reach - gap for other in in_its_row)
        ]

        def cost(x: float) -> tuple[int, float]:
            """The nearest is best. Of two as near, the outer leaves more room for the rest."""
            return round(abs(x - sign.middle.real)), -abs(x - self.sheet.middle)

        x = min(free or places, key=cost)
        faces: Side = "right" if x < self.sheet.middle else "left"  # its roomier side
        return Figurine.within(character, (x - width / 2, top, x + width / 2, bottom), faces)

    def _guide(self) -> Figurine:
        _, top, _, _ = self._within_frame
        _, below_head, _, _ = self.stage.room
        start, *_ = self._signs
        return self._beside(start, self._dressing.guide, top, below_head - GAP * self._scale)

    def _add_bubble(self, guide: Figurine) -> Box:
        """Add what the guide says, on the side that it faces, and return the bubble's box."""
        scale = self._scale
        frame_left, top, frame_right, _ = self._within_frame
        left, guide_top, right, _ = guide.box
        tail = TAIL * scale
        if guide.faces == "right":
            edge = right
            first = right + tail
            last = min(frame_right, first + BUBBLE.real * scale)
        else:
            edge = left
            last = left - tail
            first = max(frame_left, last - BUBBLE.real * scale)
        box = first, top, last, top + BUBBLE.imag * scale
        mouth = complex(edge, min(guide_top + MOUTH_AT * guide.height, box[3]))
        text = self.sheet.layout.say(self._instruction)
        if text:
            add_bubble(self.sheet, text, box, mouth, BUBBLE_TEXT * scale, self.inks.deep)
        return box

    @property
    def _instruction(self) -> str:
        """The name, in `options/wording.toml`, of what the guide says."""
        maze = self.view.maze
        turn = maze.seed % len(SAYS_FIND)
        if maze.story.trail:
            return "collect_numbers" if is_of_numbers(maze.story.trail) else "say_code"
        if len(maze.stones):
            return "say_shade_round_stones"
        if len(maze.eyes):
            return "say_eye_2" if len(maze.eyes) == 1 and turn else "say_eye"
        if maze.route.hides:
            return SAYS_SHADE[turn]
        if self._ends_in_the_middle:
            return "say_middle"
        return SAYS_FIND[turn]

    @property
    def _ends_in_the_middle(self) -> bool:
        return len(self._signs) == 1

    def _add_goal_in_the_middle(self, goal: Character) -> None:
        mesh = self.view.maze.mesh
        hub = int(self.view.maze.route.cells[-1])
        walls = mesh.curves[(mesh.sides == hub).any(axis=0)]
        radius = self.view.pitch * abs(walls[0, 0] - mesh.centres[hub])
        figurine = Figurine(
            goal, self.view.centre(hub), FILLS_THE_MIDDLE * radius / radius_of(goal)
        )
        self.sheet.polygons += figurine.drawn(self.inks.is_colored, has_halo=False)

    def _goal_at(self, finish: DoorSign) -> Figurine:
        """Return the goal, standing under the finish's arrow."""
        assert self.stage.story.goal
        left, _, right, bottom = self._within_frame
        half = WIDEST_GOAL * self._scale / 2
        x = float(np.clip(finish.door.real, left + half, right - half))
        box = x - half, finish.door.imag + GOAL_DROP * self._scale, x + half, bottom
        return Figurine.within(self.stage.story.goal, box)

    def _add_foot(self) -> list[Box]:
        """Add the goal and the card to answer on, where there are any, and return their boxes."""
        story = self.stage.story
        scale = self._scale
        left, _, right, bottom = self._within_frame
        _, _, _, above_foot = self.stage.room
        *_, finish = self._signs
        boxes = []
        if story.goal and self._ends_in_the_middle:
            self._add_goal_in_the_middle(story.goal)
        elif story.goal and self._shows_its_goal:
            goal = self._goal_at(finish)
            self.sheet.polygons += goal.drawn(self.inks.is_colored)
            boxes.append(goal.box)
        half_width = min(answer_card_width(story) * scale, right - left) / 2
        if half_width:
            is_below_a_sign = finish.outward == OUTWARD["bottom"]
            kept = SIGN_OUT + HALF_SIGN.imag if is_below_a_sign else GAP
            tallest = TALLEST_TO_CHOOSE if self._dressing.suspects else TALLEST_TO_WRITE
            top = max(above_foot + (kept + GAP) * scale, bottom - tallest * scale)
            box = self.sheet.middle - half_width, top, self.sheet.middle + half_width, bottom
            add_answer_card(self.sheet, story, box, self.inks)
            boxes.append(box)
        return boxes

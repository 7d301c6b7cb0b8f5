"""The small pictures that show how each kind of puzzle is played: a short road, and its answer.

                      .--(x)--.
    (hero) ==========<         >====== (goal)       This one is for `avoid`.
                      '======='

They are drawn on a *plan* that is 100 wide and 36 high, whose points are x + yj. A road is a chain
of bends, each of which leaves one point level and arrives level at the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from picmaze.book.examples import heart_example
from picmaze.colors import BLACK, WHITE, mix
from picmaze.model.arrays import Box
from picmaze.model.curves import Points, points_on
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.page.canvas import centred_in
from picmaze.page.landscape import Figurine
from picmaze.page.ornaments import Inks, card, write_on_middle
from picmaze.page.sheet import Sheet
from picmaze.scene.characters import aspect_of, polygon_of
from picmaze.scene.keys import WAY_IN_COLOR
from picmaze.scene.marks import ARROW, DISC, RING, box_round, mark
from picmaze.scene.prop_art import inked
from picmaze.scene.scene_colors import GREY_ROAD

PLAN = 100 + 36j
#: The widths of a road, of its rim and of the pencil's line.
ROAD = 7.5
RIM = 0.7
PENCIL = 1.4
ROAD_COLOR = "#fff1cf"
TIMBER = "#f3c77f"
#: Round a picture that is coloured in, the walls are this share of the way to white.
WALL_FADE = 0.6
#: Each bend is drawn in this many steps.
STEPS = 16
#: The sides of the squares that the hero or the goal fits in, and a thing on the road.
CHARACTER = 26
TOKEN = 12
#: Where the hero and the goal stand, and where the road between them begins and ends.
HERO = 12 + 18j
GOAL = 88 + 18j
START = 22 + 18j
END = 78 + 18j
#: The size of a letter or a number, and half the side of the box that it is written in.
WRITING = 8
HALF_BOX = 6 + 6j


@dataclass(frozen=True)
class Diagram:
    """One diagram's place on a page. It has a method for each kind of puzzle."""

    sheet: Sheet
    box: Box
    inks: Inks
    hero: str
    goal: str

    def find(self) -> None:
        """A way that winds past two dead ends."""
        way = [START, 38 + 27j, 58 + 10j, END]
        self._roads(way, [START, 40 + 6j], [38 + 27j, 52 + 31j, 66 + 29j])
        self._pencil(way)
        self._ends()

    def stay(self) -> None:
        """A short cut across the ground, which is crossed out."""
        way = [START, 30 + 22j, 50 + 6j, 70 + 22j, END]
        self._roads(way)
        self._pencil(way)
        for x in range(36, 64, 5):
            self._stroke([x + 27j, x + 2 + 27j], self._pencil_color, PENCIL)
        self._on_a_disc("\N{MULTIPLICATION SIGN}", 50 + 27j)
        self._ends()

    def collect(self, treasure: str) -> None:
        """Three treasures on the way, and their number in a box."""
        places = [35 + 25j, 52 + 11j, 69 + 23j]
        way = [START, *places, END]
        self._roads(way)
        self._pencil(way)
        self._picture(self.hero, HERO, CHARACTER)
        for place in places:
            self._picture(treasure, place, TOKEN)
        self._in_a_box(str(len(places)), GOAL + 2)

    def avoid(self, hazard: str) -> None:
        """Two ways, of which one is shut."""
        way = [START, 28 + 18j, 50 + 29j, 72 + 18j, END]
        self._roads(way, [28 + 18j, 50 + 8j, 72 + 18j])
        self._pencil(way)
        self._picture(hazard, 50 + 8j, 1.25 * TOKEN)
        self._ends()

    def which(self, goals: Sequence[str]) -> None:
        """Two goals, of which one is cut off."""
        way = [START, 32 + 18j, 56 + 27j, 80 + 27j]
        self._roads(way, [32 + 18j, 52 + 8j], [66 + 8j, 80 + 8j])
        self._pencil(way)
        self._picture(self.hero, HERO, CHARACTER)
        self._disc(DISC, 86 + 27j, 9.5, WHITE)
        for goal, place in zip(goals, (86 + 27j, 86 + 8j), strict=False):
            self._picture(goal, place, 1.1 * TOKEN)
        self._disc(RING, 86 + 27j, 10, self._pencil_color)

    def quiz(self) -> None:
        """A sum at a fork, and an answer on each of its ways."""
        way = [START, 40 + 18j, 60 + 28j, END]
        self._roads(way, [40 + 18j, 60 + 7j, 68 + 7j])
        self._pencil(way)
        self._write("2+1", 34 + 7j)
        self._on_a_disc("3", 60 + 28j)
        self._on_a_disc("4", 60 + 7j)
        self._ends()

    def bridges(self) -> None:
        """The way goes under another road."""
        way = [START, 32 + 24j, 42 + 18j, 58 + 18j, 68 + 12j, END]
        self._roads(way)
        self._pencil(way)
        # The other road runs straight down, on a deck of planks between two rails.
        self._roads([50 + 4j, 50 + 32j])
        deck = box_round(self._at(50 + 18j), (6 + 8j) * self._unit)
        timber = TIMBER if self.inks.is_colored else WHITE
        self.sheet.polygons += card(deck, RIM * self._unit, self.inks.deep, timber)
        for y in (13, 16.3, 19.7, 23):
            self._stroke([45 + y * 1j, 55 + y * 1j], self.inks.deep, RIM / 2)
        for x in (44, 56):
            self._stroke([x + 9j, x + 27j], self.inks.deep, PENCIL)
        self._ends()

    def code(self, letters: str) -> None:
        """Letters on the way, and the same in their boxes."""
        places = [35 + 12j, 50 + 8j, 65 + 12j]
        way = [START, *places, END]
        self._roads(way)
        self._pencil(way)
        for letter, place in zip(letters, places, strict=True):
            self._on_a_disc(letter, place)
            self._in_a_box(letter, complex(place.real, 29))
        self._ends()

    def hidden(self) -> None:
        """A maze before and after its way is coloured in."""
        look = Look("lines", "print", wall_color=self.inks.deep, path_color=self._pencil_color)
        half = PLAN.imag / 2 * (1 + 1j) * self._unit
        before, after = (
            self.sheet.view(heart_example(), look, box_round(self._at(middle), half), marks=0)
            for middle in (22 + 18j, 78 + 18j)
        )
        shading = after.pen.floor(after.maze.route.mask, after.paint)
        faint = replace(after, look=replace(look, wall_color=mix(self.inks.deep, WHITE, WALL_FADE)))
        self.sheet.draw(before.scene(before.finished_walls, marks=()))
        self.sheet.draw(faint.scene((*faint.finished_walls, shading), marks=()))
        self._disc(ARROW, PLAN / 2, 6, self.inks.deep)

    # From the plan to the page

    @property
    def _unit(self) -> float:
        left, top, right, bottom = self.box
        return min((right - left) / PLAN.real, (bottom - top) / PLAN.imag)

    def _at(self, point: complex) -> complex:
        corner = centred_in(self.box, PLAN.real * self._unit, PLAN.imag * self._unit)
        return complex(*corner) + self._unit * point

    @property
    def _pencil_color(self) -> str:
        return WAY_IN_COLOR if self.inks.is_colored else BLACK

    def _stroke(self, points: Sequence[complex], color: str, width: float) -> None:
        bends = []
        for start, end in pairwise(map(self._at, points)):
            pull = (end - start).real / 2
            bends.append([start, start + pull, end - pull, end])
        line = np.append(points_on(np.array(bends), STEPS)[:, :-1], self._at(points[-1]))
        patch = inked(line, color, max(kdp.HAIRLINE, width * self._unit))
        self.sheet.polygons.append(polygon_of(patch, origin=0, scale=1))

    def _roads(self, *roads: Sequence[complex]) -> None:
        """Draw roads that join where they meet: all their rims, and then all their surfaces."""
        for road in roads:
            self._stroke(road, self.inks.deep, ROAD + 2 * RIM)
        for road in roads:
            self._stroke(road, ROAD_COLOR if self.inks.is_colored else GREY_ROAD, ROAD)

    def _pencil(self, way: Sequence[complex]) -> None:
        self._stroke(way, self._pencil_color, PENCIL)

    def _picture(self, name: str, middle: complex, side: float) -> None:
        height = side * self._unit / max(1, aspect_of(name))
        figurine = Figurine(name, self._at(middle), height)
        self.sheet.polygons += figurine.drawn(self.inks.is_colored)

    def _ends(self) -> None:
        self._picture(self.hero, HERO, CHARACTER)
        self._picture(self.goal, GOAL, CHARACTER)

    def _disc(self, outline: Points, middle: complex, radius: float, color: str) -> None:
        self.sheet.polygons.append(mark(outline, self._at(middle), radius * self._unit, color))

    def _write(self, text: str, middle: complex) -> None:
        size = WRITING * self._unit
        write_on_middle(self.sheet, text, self._at(middle), size, len(text) * size, self.inks.deep)

    def _on_a_disc(self, text: str, middle: complex) -> None:
        self._disc(DISC, middle, HALF_BOX.real, self.inks.deep)
        self._disc(DISC, middle, HALF_BOX.real - RIM, WHITE)
        self._write(text, middle)

    def _in_a_box(self, text: str, middle: complex) -> None:
        box = box_round(self._at(middle), HALF_BOX * self._unit)
        self.sheet.polygons += card(box, PENCIL * self._unit, self.inks.deep)
        self._write(text, middle)

"""The cover of a children's book: bright, with the book's own pictures as round stickers.

       back                      front
    +-----------------+     +-----------------+
    |  o  o  o  o  o  |     |      Title      |     o  a sticker
    |      blurb      |     | +-------------+ |     @  a badge: the number of mazes on the left, and
    |    [  ] [  ]    |     | |    maze     | |        the ages on the right. With no ages, that
    |                 |     | +-------------+ |        corner has a sticker, and with no author
    |       [barcode] |     |  @   author  @  |        there are more between them.
    +-----------------+     +-----------------+

Lengths are points, on a cover of the usual width.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

import numpy as np

from picmaze.book.cover import SAFE_TOP, USUAL_WIDTH, Cover
from picmaze.book.examples import characters_of
from picmaze.colors import BLACK, WHITE, mix, with_contrast
from picmaze.model.arrays import Box
from picmaze.model.curves import Points
from picmaze.model.maze import Maze
from picmaze.options.ages import Age
from picmaze.options.book import Stock
from picmaze.page.canvas import Column
from picmaze.page.layout import Layout
from picmaze.page.sheet import LEAST_DISPLAY_SIZE, Display
from picmaze.scene.characters import aspect_of, patches_of, radius_of
from picmaze.scene.lettering import lettered
from picmaze.scene.marks import DISC, figure, mark
from picmaze.scene.shapes import Scene

SUNNY = "#ffe14d"
#: The background's least contrast ratio with white words.
GROUND_CONTRAST = 3
#: The edges of letters, badges and stickers are this share of the way from the background to black.
EDGE_DARKENING = 0.62
#: Within its edge, a badge or a sticker has this share of its radius.
FACE = 0.94

TITLE = Display(size=104, most_height=0.25, bold=True)
SUBTITLE = Display(size=26, most_height=0.08, bold=True)
AUTHOR_SIZE = 28
BELOW_TITLE = 6
BELOW_SUBTITLE = 20
#: Ems. The width of the edge round their letters, which is made of this many shifted copies.
OUTLINE_WIDTH = 0.055
OUTLINE_COPIES = 16
#: The copies are lowered by this share of that width, so that the edge looks like a shadow.
OUTLINE_DROP = 0.3

BADGE_RADIUS = 62
#: A badge's edge has this many waves, whose height is this share of its radius.
WAVES = 14
WAVE_HEIGHT = 0.05
POINTS_TO_A_WAVE = 12
# These are in radii of a badge.
#: The size of its words, and the width and height that they may take.
BADGE_TEXT_SIZE = 0.55
BADGE_TEXT_WIDTH = 1.45
BADGE_TEXT_HEIGHT = 1.2
#: What the author's name leaves free on each side, and what the window leaves below it.
BESIDE_AUTHOR = 2.2
BELOW_WINDOW = 2.15

STICKER_RADIUS = 60
STICKERS_FOR_NO_AUTHOR = 2
STICKERS_ON_THE_BACK = 5
#: Radians. Stickers take these tilts in turn, so that no two neighbours on the front lean alike.
TILTS = (0.16, -0.16, -0.16, 0.16)
# These are in radii of a sticker.
#: How far its picture reaches.
PICTURE_RADIUS = 0.84
#: The height of the row on the back.
ROW_HEIGHT = 2.25

#: The stickers of a book that has too few pictures of its own. There are enough for every
#: place, even if three of them are in the window already.
STAND_INS = (
    "star", "balloon", "sun", "flower", "pencil", "heart", "kite", "rainbow",
    "butterfly", "apple", "crown",
)  # fmt: skip


class _Circle(NamedTuple):
    centre: complex
    radius: float


class ChildrensCover(Cover):
    cells = 19
    cells_for_a_secret = 30
    pattern_tint = 0.12
    headroom = USUAL_WIDTH / STICKERS_ON_THE_BACK

    def __init__(self, layout: Layout, secrets: bool, stock: Stock, age: Age | None) -> None:
        self._age = age
        #: Where the stickers go. The pictures for them are known only once the mazes are made.
        self._front_stickers: list[_Circle] = []
        self._back_stickers: list[_Circle] = []
        super().__init__(layout, secrets, stock)

    def showing(
        self, maze: Maze, subject: str | None, cast: Sequence[str], samples: Sequence[Maze]
    ) -> Scene:
        """Return the finished cover, with stickers of those pictures that its window has not."""
        super().showing(maze, subject, cast, samples)
        pair = characters_of(maze)
        in_the_window = subject, pair.start, pair.goal
        pictures = [
            each for each in dict.fromkeys([*cast, *STAND_INS]) if each not in in_the_window
        ]
        places = self._front_stickers + self._back_stickers
        for picture, place, tilt in zip(pictures, places, cycle(TILTS)):
            self._add_sticker(picture, place, tilt)
        return self.scene()

    def _ground(self) -> str:
        """Return the background: the theme's start colour, made dark enough for white words."""
        return with_contrast(self._theme.start, WHITE, GROUND_CONTRAST)

    @property
    def _accent(self) -> str:
        return SUNNY

    @property
    def _edge_color(self) -> str:
        return mix(self.paper, BLACK, EDGE_DARKENING)

    def _usual_blurb(self, secrets: bool) -> str:
        return self._layout.say("blurb" if secrets else "blurb_friends")

    def _set_front(self, left: float) -> Box:
        pages = self._layout.pages
        scale = self._scale
        right = left + self._width
        title = replace(self._text(pages.title, TITLE), color=SUNNY)
        subtitle = self._text(pages.subtitle, SUBTITLE)
        words: Column = [title, BELOW_TITLE * scale, subtitle, BELOW_SUBTITLE * scale]
        top = self._set_outlined(words, left + self._width / 2, SAFE_TOP)
        bottom = SAFE_TOP + self._height - BELOW_WINDOW * BADGE_RADIUS * scale
        self._set_foot(left)
        return left, top, right, bottom

    def _set_foot(self, left: float) -> None:
        """Add the two badges, and the author's name between them."""
        layout = self._layout
        radius = BADGE_RADIUS * self._scale
        bottom = SAFE_TOP + self._height
        left_corner = complex(left + radius, bottom - radius)
        if layout.puzzles > 1:
            self._add_badge(layout.say("count", number=layout.puzzles), left_corner, radius)
        right_corner = complex(left + self._width - radius, bottom - radius)
        if self._age:
            self._add_badge(self._words_for(self._age), right_corner, radius)
        else:
            self._front_stickers.append(_Circle(right_corner, STICKER_RADIUS * self._scale))

        width = self._width - 2 * BESIDE_AUTHOR * radius
        size = self._text_size(AUTHOR_SIZE)
        author = self.block(layout.pages.author, size, width, height=2 * radius, bold=True)
        self._set_outlined([author], left + self._width / 2, bottom - radius - author.height / 2)
        if not author.lines:
            row = np.linspace(left_corner, right_corner, STICKERS_FOR_NO_AUTHOR + 2)
            self._front_stickers += [_Circle(at, STICKER_RADIUS * self._scale) for at in row[1:-1]]

    def _words_for(self, age: Age) -> str:
        if isinstance(age, int):
            return self._layout.say("age", age=age)
        youngest, oldest = age
        return self._layout.say("ages", ages=f"{youngest}\N{EN DASH}{oldest}")

    def _set_back(self, left: float, secrets: bool) -> list[Box]:
        radius = self.headroom * self._scale / ROW_HEIGHT
        for x in np.linspace(left + radius, left + self._width - radius, STICKERS_ON_THE_BACK):
            self._back_stickers.append(_Circle(complex(x, SAFE_TOP + radius), radius))
        return super()._set_back(left, secrets)

    def _set_outlined(self, column: Column, x: float, top: float) -> float:
        """Do as `stack` does, and give the letters a dark edge."""
        already_there = len(self.labels)
        bottom = self.stack(column, x, top)
        directions = DISC[:: len(DISC) // OUTLINE_COPIES]
        for label in self.labels[already_there:]:
            for shift in OUTLINE_WIDTH * label.size * (directions + 1j * OUTLINE_DROP):
                copy = replace(
                    label,
                    x=label.x + shift.real,
                    baseline=label.baseline + shift.imag,
                    color=self._edge_color,
                )
                self.polygons += lettered(copy)  # polygons lie under labels
        return bottom

    def _add_badge(self, text: str, centre: complex, radius: float) -> None:
        rosette = _rosette()
        self.polygons.append(mark(rosette, centre, radius, self._edge_color))
        self.polygons.append(mark(rosette, centre, FACE * radius, SUNNY))
        words = self.block(
            text.replace(" ", "\n"),
            size=max(LEAST_DISPLAY_SIZE, BADGE_TEXT_SIZE * radius),
            width=BADGE_TEXT_WIDTH * radius,
            height=BADGE_TEXT_HEIGHT * radius,
            bold=True,
        )
        words = replace(words, color=self._edge_color)
        self.stack([words], centre.real, centre.imag - words.height / 2)

    def _add_sticker(self, picture: str, place: _Circle, tilt: float) -> None:
        centre, radius = place
        self.polygons.append(mark(DISC, centre, radius, self._edge_color))
        self.polygons.append(mark(DISC, centre, FACE * radius, WHITE))
        middle = complex(aspect_of(picture), 1) / 2
        height = PICTURE_RADIUS * radius / radius_of(picture)
        for patch in patches_of(picture, colored=True):
            tilted = [(outline - middle) * np.exp(1j * tilt) for outline in patch.outlines]
            self.polygons.append(figure(tilted, centre, height, patch.color))


def _rosette() -> Points:
    """Return the outline of a badge: a circle of radius 1, with a wavy edge."""
    angles = np.linspace(0, 2 * np.pi, WAVES * POINTS_TO_A_WAVE)
    radii = 1 + WAVE_HEIGHT * np.cos(WAVES * angles)
    return np.asarray(radii * np.exp(1j * angles))

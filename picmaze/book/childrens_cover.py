"""The cover of a children's book: bright, with the book's own subjects as stickers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from picmaze.book.cover import SAFE, USUAL_WIDTH, Cover
from picmaze.colors import BLACK, WHITE, mix, with_contrast
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.model.story import Character
from picmaze.options.ages import Age
from picmaze.options.book import Stock
from picmaze.page import kdp
from picmaze.page.canvas import Block, height_of
from picmaze.page.layout import Layout
from picmaze.scene.characters import aspect_of, patches_of, radius_of
from picmaze.scene.lettering import lettered
from picmaze.scene.marks import DISC, figure, mark
from picmaze.scene.shapes import Scene

SUNNY, GROUND_CONTRAST = "#ffe14d", 3  # the least, with white
OUTLINE, OUTLINE_COPIES = 0.055, 16  # of the title's size
STICKER, BADGE = 60, 62  # radii, on a cover of the usual size
FILLS_STICKER, TILT = 0.84, 0.16  # of its radius; radians
STICKERS_A_SIDE, ON_THE_BACK = 3, 5
#: For a book with too few subjects of its own.
STAND_INS = "star", "balloon", "sun", "flower", "pencil", "heart", "kite"
ROSETTE = np.exp(1j * np.linspace(0, 2 * np.pi, 168)) * (
    1 + 0.05 * np.cos(np.linspace(0, 28 * np.pi, 168))
)


class ChildrensCover(Cover):
    cells, cells_for_a_secret = 19, 30
    pattern_tint = 0.12

    def __init__(self, layout: Layout, secrets: bool, stock: Stock, age: Age | None) -> None:
        self._age = age
        #: The centre and the radius of each sticker, the most prominent first.
        self._stickers: list[tuple[complex, float]] = []
        super().__init__(layout, secrets, stock)

    def showing(self, maze: Maze, subject: str | None, cast: Sequence[str]) -> Scene:
        others = [
            each
            for each in dict.fromkeys([*cast, *STAND_INS])
            if each not in (subject, maze.story.start, maze.story.goal)
        ]
        super().showing(maze, subject, cast)
        for at, (character, (centre, radius)) in enumerate(
            zip(others, self._stickers, strict=False)
        ):
            self._add_sticker(character, centre, radius, TILT * (-1) ** (at // 2 + at))
        return self.scene()

    def _ground(self) -> str:
        return with_contrast(self._theme.start, WHITE, GROUND_CONTRAST)

    @property
    def _accent(self) -> str:
        return SUNNY

    @property
    def _dark(self) -> str:
        return mix(self.paper, BLACK, 0.62)

    def _usual_blurb(self, secrets: bool) -> str:
        return self._layout.say("blurb" if secrets else "blurb_friends")

    def _set_front(self, left: float) -> Box:
        pages, scale, middle = self._layout.pages, self._scale, left + self._width / 2
        title = replace(self._text(pages.title, 104, 0.25, bold=True), color=SUNNY)
        subtitle = self._text(pages.subtitle, 26, 0.08, bold=True)
        top = self._set_outlined([title, 6 * scale, subtitle, 20 * scale], middle, kdp.BLEED + SAFE)
        bottom, radius = kdp.BLEED + SAFE + self._height, BADGE * scale
        if self._layout.puzzles > 1:
            count = self._layout.say("count", number=self._layout.puzzles)
            self._add_badge(count, complex(left + radius, bottom - radius), radius)
        corner = complex(left + self._width - radius, bottom - radius)
        if age := self._age:
            self._add_badge(self._words_for(age), corner, radius)
        author = self.block(
            pages.author, max(10, 28 * scale), self._width - 4.4 * radius, radius, True
        )
        self._set_outlined([author], middle, bottom - (radius + author.height) / 2)
        bottom, radius = bottom - 1.2 * radius, STICKER * scale
        for y in np.linspace(top + 1.1 * radius, bottom - 2.1 * radius, STICKERS_A_SIDE):
            ends = left + 0.7 * radius, left + self._width - 0.7 * radius
            self._stickers += [(complex(x, y), radius) for x in ends]
        self._stickers += [(corner, radius)] * (not age)
        self._stickers.sort(key=lambda sticker: sticker[0].real < left)  # the back's come last
        return left + 1.5 * radius, top, left + self._width - 1.5 * radius, bottom

    def _words_for(self, age: Age) -> str:
        if isinstance(age, int):
            return self._layout.say("age", age=age)
        youngest, oldest = age
        return self._layout.say("ages", ages=f"{youngest}\N{EN DASH}{oldest}")

    def _set_back(self, left: float, secrets: bool) -> None:
        self._headroom = USUAL_WIDTH * self._scale / ON_THE_BACK
        super()._set_back(left, secrets)
        radius = self._headroom / 2.25
        for x in np.linspace(left + radius, left + self._width - radius, ON_THE_BACK):
            self._stickers.append((complex(x, kdp.BLEED + SAFE + radius), radius))

    def _set_outlined(self, parts: Sequence[Block | float], x: float, top: float) -> float:
        """Copies of the letters, each moved a little, make a dark edge round them."""
        first = len(self.labels)
        self.stack(parts, x, top, 0.5)
        for label in self.labels[first:]:
            shifts = OUTLINE * label.size * (DISC[:: len(DISC) // OUTLINE_COPIES] + 0.3j)
            for x, y in zip(label.x + shifts.real, label.baseline + shifts.imag, strict=True):
                self.polygons += lettered(replace(label, x=x, baseline=y, color=self._dark))
        return top + height_of(parts)

    def _add_badge(self, text: str, centre: complex, radius: float) -> None:
        self.polygons.append(mark(ROSETTE, centre, radius, self._dark))
        self.polygons.append(mark(ROSETTE, centre, 0.94 * radius, SUNNY))
        words = self.block(
            text.replace(" ", "\n"), max(10, 0.55 * radius), 1.45 * radius, 1.2 * radius, bold=True
        )
        words = replace(words, color=self._dark)
        self.stack([words], centre.real, centre.imag - words.height / 2, 0.5)

    def _add_sticker(
        self, character: Character, centre: complex, radius: float, tilt: float
    ) -> None:
        self.polygons.append(mark(DISC, centre, radius, self._dark))
        self.polygons.append(mark(DISC, centre, 0.94 * radius, WHITE))
        middle, turn = complex(aspect_of(character), 1) / 2, np.exp(1j * tilt)
        height = FILLS_STICKER * radius / radius_of(character)
        for color, outlines in patches_of(character, colored=True):
            turned = [(outline - middle) * turn for outline in outlines]
            self.polygons.append(figure(turned, centre, height, color))

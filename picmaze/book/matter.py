"""The pages that are not puzzles or keys. Lengths are points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from picmaze.book import kdp
from picmaze.book.canvas import Block, height_of
from picmaze.book.contents import INDEX_LEADING, Page, index_shape
from picmaze.book.examples import border, example, first_part
from picmaze.book.layout import STARTS, TITLE, Layout
from picmaze.book.pages import Item, Sheet, as_key, maze_page
from picmaze.options.look import Look
from picmaze.scene.marks import DISC, mark, rule
from picmaze.scene.shapes import Label, Scene, mix
from picmaze.scene.view import View

USUAL_WIDTH = 540  # of a frame: display text is in proportion to it
TEXT_WIDTH, BORDER_WIDTH = 0.86, 0.66  # of the frame
PENCIL_WIDTH, PENCIL_SHARE = 0.2, 0.62  # of a cell; of the example's route


@dataclass(frozen=True)
class Printer:
    """Sets any page of a book."""

    layout: Layout
    look: Look
    items: Sequence[Item]
    #: The page on which the keys begin, if they are in the same volume.
    keys_at: int | None

    def scene(self, page: Page) -> Scene:
        items = [self.items[at] for at in page.puzzles]
        if page.holds in ("puzzles", "keys"):
            return maze_page(items, self.layout, self.look, page.number, page.holds == "keys")
        sheet = _Matter(self.layout.for_keys(), self.look, page.number)
        match page.holds:
            case "title":
                sheet.set_title_page()
            case "copyright":
                sheet.set_copyright()
            case "how_to":
                sheet.set_how_to(items, self.keys_at)
            case "divider":
                sheet.set_divider(page)
            case "index":
                sheet.set_index(items)
        return sheet.scene()


class _Matter(Sheet):
    @property
    def _height(self) -> float:
        return self.frame[3] - self.frame[1]

    @property
    def _scale(self) -> float:
        return min(self.width, 0.8 * self._height) / USUAL_WIDTH

    def _display(self, text: str | None, size: float, share: float, bold: bool = False) -> Block:
        """Centred text that takes at most this share of the page's height."""
        size = self.layout.sized(max(10, size * self._scale / self.layout.zoom))
        block = self.block(text, size, TEXT_WIDTH * self.width, share * self._height, bold)
        return block if bold else replace(block, color=self.soft)

    def _round_a_border(
        self, above: Sequence[Block | float], seed: int, below: Sequence[Block | float]
    ) -> None:
        """With the border a little above the middle, where the eye expects it."""
        maze, half = border(seed), BORDER_WIDTH * USUAL_WIDTH * self._scale / 2
        margin, height = 22 * self._scale, 2 * half * maze.mesh.extent[0] / maze.mesh.extent[1]
        whole = height_of([*above, height + 2 * margin, *below])
        top = self.stack(above, self.middle, self.frame[1] + 0.4 * (self._height - whole), 0.5)
        half, bottom = half + margin, top + height + 2 * margin
        view = self.view(
            maze, self._ornate, (self.middle - half, top, self.middle + half, bottom), margin
        )
        self.draw(view.answer())
        self.stack(below, self.middle, bottom, 0.5)

    @property
    def _ornate(self) -> Look:
        pale = mix(self.look.colors().path[0], self.paper, 0.45 * (self.look.theme == "print"))
        return replace(self.look, style="rounded", wall_width=None, path_color=pale)

    def set_title_page(self) -> None:
        pages, gap = self.layout.pages, 14 * self._scale
        title = self._display(pages.title, 58, 0.3, bold=True)
        subtitle = self._display(pages.subtitle, 22, 0.14)
        author = replace(self._display(pages.author, 24, 0.12), color=None)
        self._round_a_border([title, gap, subtitle, 2 * gap], 0, [4 * gap, author])

    def set_copyright(self) -> None:
        left, _, _, bottom = self.frame
        inset, size = (1 - TEXT_WIDTH) / 2 * self.width, self.layout.sized(9.5)
        text = self.block(self.layout.pages.copyright, size, self.width - 2 * inset, self._height)
        self.stack([text], left + inset, max(self.frame[1], bottom - text.height - inset), 0)

    def set_divider(self, page: Page) -> None:
        say, section, gap = self.layout.say, page.section, 14 * self._scale
        assert section
        part = say("part", number=section.number) if section.number else ""
        span = ""
        if page.puzzles:
            first, last = page.puzzles[0] + 1, page.puzzles[-1] + 1
            span = (
                say("maze", number=last) if first == last else say("mazes", first=first, last=last)
            )
        above = self._display(part if section.name else "", 20, 0.08)
        name = self._display(section.name or part, 48, 0.3, bold=True)
        below = self._display(span, 17, 0.08)
        self._round_a_border([above, gap / 3, name, gap], section.number or 0, [gap, below])

    def set_how_to(self, items: Sequence[Item], keys_at: int | None) -> None:
        say, (left, top, right, bottom) = self.layout.say, self.frame
        routes = [item.maze.route for item in items]
        stones = any(len(item.maze.stones) for item in items)
        start = STARTS[not any(route.doors[0] for route in routes)]
        steps = [[start, "step_find"], ["step_trace"]]
        if any(route.hides for route in routes):
            steps.append(["step_shade", *["step_stones"] * stones])
        self.add_number()
        gap = 14 * self._scale
        heading = self._display(say("how_to"), 36, 0.1, bold=True)
        top = self.stack([heading, gap], self.middle, top, 0.5)
        footnote = self._display(say("answers_at", number=keys_at) if keys_at else "", 14, 0.08)
        bottom -= self.layout.foot + footnote.height + gap
        self.stack([gap / 2, footnote], self.middle, bottom, 0.5)
        row = (bottom - top) / len(steps)
        side = min(row, 0.44 * self.width)
        for at, names in enumerate(steps):
            y = top + at * row + (row - side) / 2
            box = left, y, left + side, y + side
            self._add_stage(self.view(example(stones), self.look, box, side / 10), at)
            text = "\n".join(filter(None, map(say, names)))
            self._add_step(at + 1, text, (left + side + gap, y, right - gap, y + side))

    def _add_stage(self, view: View, stage: int) -> None:
        """The example untouched, with a pencil's line, or shaded in."""
        if stage != 1:
            self.draw(as_key(view).answer() if stage else view.puzzle())
            return
        bare = replace(view.maze, stones=np.empty(0, int))
        route = replace(bare.route, tones=np.ones_like(bare.route.tones))
        pencil = replace(
            view, maze=replace(bare, route=route), look=replace(view.look, style="rounded")
        )
        (traced,) = pencil.trail(first_part(pencil.maze, PENCIL_SHARE))
        line = replace(traced, width=PENCIL_WIDTH * view.pitch)
        self.draw(view.scene(view.finished_walls, line))

    def _add_step(self, number: int, text: str, box: tuple[float, float, float, float]) -> None:
        left, top, right, bottom = box
        size = self.layout.sized(max(10, 16 * self._scale / self.layout.zoom))
        words = self.block(text, size, right - left - 2.7 * size, bottom - top)
        top = (top + bottom - words.height) / 2
        centre = complex(left + size, top + 0.55 * words.leading)
        self.polygons.append(mark(DISC, centre, 0.95 * size, self.ink))
        place = centre.real, centre.imag + 0.36 * size
        self.labels.append(Label(str(number), *place, 1.1 * size, size, self.paper, 0.5, True))
        self.stack([words], left + 2.7 * size, top, 0)

    def set_index(self, items: Sequence[Item]) -> None:
        layout, (left, top, _, _) = self.layout, self.frame
        (columns, rows), size = index_shape(layout), layout.sized(11)
        self.add_number()
        self.add_title(layout.say("index"))
        rows, width = min(rows, max(1, -(-len(items) // columns))), self.width / columns
        for at, item in enumerate(items):
            x = left + at // rows * width + size
            y = top + layout.zoom * (2 * TITLE + at % rows * INDEX_LEADING)
            end, room = x + 2.2 * size, width - 5 * size
            self.labels.append(Label(str(item.number), end, y, size, 3 * size, self.ink, 1, True))
            self.add_caption(item, complex(end + 0.8 * size, y), size, room, 0)
            line = complex(x, y + 0.5 * size), width - 2 * size, kdp.HAIRLINE
            self.polygons.append(rule(*line, mix(self.ink, self.paper, 0.85)))

"""The pages that are not puzzles or keys. Lengths are points."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from picmaze.book.contents import INDEX_LEADING, Page, index_shape
from picmaze.book.examples import acted, border, pair_in
from picmaze.book.how_to import HowTo
from picmaze.colors import mix
from picmaze.model.story import Story
from picmaze.options.look import Look
from picmaze.page import kdp
from picmaze.page.canvas import Block, height_of
from picmaze.page.layout import TITLE, Layout
from picmaze.page.pages import maze_pages
from picmaze.page.sheet import TEXT_WIDTH, USUAL_WIDTH, Item, Sheet
from picmaze.page.stage import Stage
from picmaze.scene.marks import rule
from picmaze.scene.shapes import Label, Scene

BORDER_WIDTH = 0.66  # of the frame


@dataclass(frozen=True)
class Printer:
    """Sets any page of a book."""

    layout: Layout
    look: Look
    items: Sequence[Item]
    #: The page on which the keys begin, if they are in the same volume.
    keys_at: int | None

    def scenes(self, pages: Iterable[Page]) -> Iterator[Scene]:
        for page in pages:
            items, keys = [self.items[at] for at in page.puzzles], page.holds == "keys"
            if keys or page.holds == "puzzles":
                yield from maze_pages(items, self.layout, self.look, page.number, keys)
            else:
                yield self._matter(page, items)

    def _matter(self, page: Page, items: Sequence[Item]) -> Scene:
        setting = self.layout.for_keys(), self.look, page.number
        if page.holds == "how_to":
            return HowTo(*setting).explaining([item.maze for item in items], self.keys_at)
        sheet, pair = _Matter(*setting), pair_in(item.maze.story for item in items)
        match page.holds:
            case "title":
                sheet.set_title_page(pair)
            case "copyright":
                sheet.set_copyright()
            case "divider":
                sheet.set_divider(page, pair)
            case "index":
                sheet.set_index(items)
        return sheet.scene()


class _Matter(Sheet):
    def _round_a_border(
        self, above: Sequence[Block | float], seed: int, pair: Story, below: Sequence[Block | float]
    ) -> None:
        """With the border a little above the middle, where the eye expects it."""
        maze, half = border(seed), BORDER_WIDTH * USUAL_WIDTH * self.scale / 2
        margin, height = 22 * self.scale, 2 * half * maze.mesh.extent[0] / maze.mesh.extent[1]
        whole = height_of([*above, height + 2 * margin, *below])
        top = self.stack(above, self.middle, self.frame[1] + 0.4 * (self.height - whole), 0.5)
        half, bottom = self.width / 2 if pair else half + margin, top + height + 2 * margin
        box = self.middle - half, top, self.middle + half, bottom
        stage = Stage(pair, maze.route.doors, box, margin, 0.7 * self.scale, None)
        view = acted(self, maze, self._ornate, stage)
        self.draw(stage.dressed(view, view.answer(), solved=True))
        self.stack(below, self.middle, bottom, 0.5)

    @property
    def _ornate(self) -> Look:
        pale = mix(self.look.colors().path[0], self.paper, 0.45 * (self.look.theme == "print"))
        return replace(self.look, style="rounded", wall_width=None, path_color=pale)

    def set_title_page(self, pair: Story) -> None:
        pages, gap = self.layout.pages, 14 * self.scale
        title = self.display(pages.title, 58, 0.3, bold=True)
        subtitle = self.display(pages.subtitle, 22, 0.14)
        author = replace(self.display(pages.author, 24, 0.12), color=None)
        self._round_a_border([title, gap, subtitle, 2 * gap], 0, pair, [4 * gap, author])
        if self.layout.for_children and (words := self.layout.say("belongs")):
            y, length = self.frame[3] - gap, BORDER_WIDTH * self.width
            self.centred(words, y - 3 * gap, max(10, 14 * self.scale), self.soft)
            start = complex(self.middle - length / 2, y)
            self.polygons.append(rule(start, length, kdp.HAIRLINE, self.soft))

    def set_copyright(self) -> None:
        left, _, _, bottom = self.frame
        inset, size = (1 - TEXT_WIDTH) / 2 * self.width, self.layout.sized(9.5)
        text = self.block(self.layout.pages.copyright, size, self.width - 2 * inset, self.height)
        self.stack([text], left + inset, max(self.frame[1], bottom - text.height - inset), 0)

    def set_divider(self, page: Page, pair: Story) -> None:
        say, section, gap = self.layout.say, page.section, 14 * self.scale
        assert section
        part = say("part", number=section.number) if section.number else ""
        span = ""
        if page.puzzles:
            first, last = page.puzzles[0] + 1, page.puzzles[-1] + 1
            span = (
                say("maze", number=last) if first == last else say("mazes", first=first, last=last)
            )
        above = self.display(part if section.name else "", 20, 0.08)
        name = self.display(section.name or part, 48, 0.3, bold=True)
        below = self.display(span, 17, 0.08)
        self._round_a_border([above, gap / 3, name, gap], section.number or 0, pair, [gap, below])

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

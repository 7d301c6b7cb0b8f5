"""Puzzle pages, cards and pages of keys, as scenes. Lengths are points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from picmaze.book import kdp
from picmaze.book.canvas import Canvas, widened
from picmaze.book.layout import NOTE_LEADING, NOTE_SIZE, RULE, SHADINGS, STARTS, TITLE, Layout
from picmaze.imaging.fonts import ems_of, shortened
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.options.checks import StrPath
from picmaze.options.look import PAPER_LOOK, SCREEN_LOOK, Look
from picmaze.options.maze import LEVELS, RISING
from picmaze.options.paper import MM, Paper
from picmaze.scene.colors import stone_color
from picmaze.scene.marks import DISC, SQUARE, mark, rule
from picmaze.scene.shapes import Label, Scene, mix
from picmaze.scene.view import STONE_WIDTH, View

KEY_LOOK = Look(wall_color="#7a7a7a", path_color="#1c1c1c")
EXAMPLE = (False, False, True, True, False)  # which cells have a stone
HEADING_EMS = 11  # the width that a heading needs, even over a narrow maze
SMALLEST_CAPTION = 8
FOLD_MARK, FOLD_MARK_INSET = 4 * MM, 7 * MM


@dataclass(frozen=True)
class Item:
    """A finished puzzle of a book."""

    number: int
    maze: Maze
    look: Look
    caption: str = ""
    #: For the caption.
    font: StrPath | None = None
    #: In place of the book's.
    cell: str | float | None = None
    turned: bool = False


def lone_sheet(maze: Maze, paper: Paper, look: Look, solved: bool) -> Scene:
    layout = Layout.of_one(paper, len(maze.stones) > 0)
    return maze_page([Item(1, maze, look)], layout, look, 1, solved)


def bare_sheet(maze: Maze, paper: Paper, look: Look) -> View:
    """The maze alone in the middle of its page, for a plotter. A chosen cell is kept exactly."""
    layout = Layout.of_one(paper, len(maze.stones) > 0).for_keys()
    room = layout.room(maze.difficulty)
    width, height = (layout.turned() if room.turns(maze.mesh.extent) else layout).size
    pitch = min(room.cell_of(maze.mesh.extent), room.cell or max(width, height))
    corner = (width - maze.mesh.extent[1] * pitch) / 2, (height - maze.mesh.extent[0] * pitch) / 2
    marks = layout.spacing(maze.difficulty, keys=False)[2]
    return View(maze, look.over(SCREEN_LOOK), (width, height), corner, pitch, marks, pitch / 50)


def maze_page(items: Sequence[Item], layout: Layout, look: Look, number: int, keys: bool) -> Scene:
    layout, first = layout.for_keys() if keys else layout, items[0].maze
    if not layout.page_turns:
        items = [_as_it_lies(item, layout) for item in items]
    elif layout.paper.card or layout.puzzles == 1:
        layout = (
            layout.turned() if layout.room(first.difficulty).turns(first.mesh.extent) else layout
        )
    return _MazePage(layout, look, number, keys).filled(items)


def _as_it_lies(item: Item, layout: Layout) -> Item:
    """As a puzzle and as a key: upright, unless its cells need the page's long side."""
    maze = item.maze
    room = layout.with_cell(item.cell).room(maze.difficulty)
    passage = room.upright().cell_of(maze.mesh.extent) * maze.mesh.passage
    is_cramped = passage < (room.cell or LEVELS[maze.difficulty].least_cell_mm * MM)
    return replace(item, turned=is_cramped and room.turns(maze.mesh.extent))


class Sheet(Canvas):
    """A page of a book."""

    def __init__(self, layout: Layout, look: Look, number: int) -> None:
        super().__init__(layout.size, look.over(PAPER_LOOK), layout.font)
        self.layout, self.number, self.frame = layout, number, layout.frame(number)
        left, _, right, _ = self.frame
        self.middle, self.width = (left + right) / 2, right - left

    def centred(
        self, text: str, baseline: float, size: float, color: str, bold: bool = False
    ) -> None:
        size = self.layout.sized(size)
        self.labels.append(Label(text, self.middle, baseline, size, self.width, color, 0.5, bold))

    def add_number(self) -> None:
        if self.layout.last_page > 1 and not self.layout.paper.card:
            self.centred(str(self.number), self.frame[3] - 2, 9, self.soft)

    def add_title(self, title: str | None) -> None:
        self.centred(title or "", self.frame[1] + 20 * self.layout.zoom, 22, self.ink, bold=True)

    def add_caption(self, item: Item, at: complex, size: float, room: float, anchor: float) -> None:
        """Set smaller, and then cut short, if it is too long."""
        least, font = self.layout.sized(SMALLEST_CAPTION), item.font or self.font
        text = shortened(item.caption, font, room / least)
        self.labels.append(Label(text, at.real, at.imag, size, room, self.ink, anchor, font=font))


class _MazePage(Sheet):
    def __init__(self, layout: Layout, look: Look, number: int, keys: bool) -> None:
        super().__init__(layout, look, number)
        self._keys = keys

    def filled(self, items: Sequence[Item]) -> Scene:
        layout = self.layout
        self.add_number()
        self.add_title(layout.title(self._keys))
        if not self._keys:
            self._add_name_line()
            self._add_instructions([item.maze for item in items])
        for item, slot in zip(items, layout.slots(self.number, self._keys), strict=False):
            self._add_maze(item, slot)
        if layout.paper.card:
            self._add_fold_marks()
        return self.scene()

    def _add_maze(self, item: Item, slot: Box) -> None:
        heading, margin, marks = self.layout.spacing(item.maze.difficulty, self._keys)
        left, top, right, bottom = slot
        view = self.view(
            item.maze,
            item.look.over(PAPER_LOOK),
            (left, top + heading, right, bottom),
            margin,
            item.turned,
        )
        # Outside a print shop, a very fine maze is better thin than solid black.
        hairline = kdp.HAIRLINE if self.layout.pages.kdp else min(kdp.HAIRLINE, view.pitch / 6)
        view = replace(view, margin=marks, hairline=hairline)
        if self._keys and self.layout.keys_per_page > 1:  # the headings of a row stand level
            view = replace(view, corner=(view.corner[0], top + heading + margin))
        x, y, end, _ = view.box
        if view.theme.paper != self.paper:
            self.panel(widened(view.box, 0.9 * margin), view.theme.paper, margin / 2)
        self.draw(as_key(view).key() if self._keys else view.puzzle())
        if heading:
            self._add_heading(item, complex(x, y - margin - heading / 5), end - x, heading, slot)

    def _add_heading(self, item: Item, at: complex, width: float, size: float, slot: Box) -> None:
        say, small = self.layout.say, self.layout.sized(max(8, 0.62 * size / self.layout.zoom))
        lone = say("answer" if self._keys else "maze")
        name = say("maze", number=item.number) if self.layout.puzzles > 1 else lone
        level, caption_size = item.maze.difficulty, max(small, 0.9 * size)
        taken = (self.ems(name, bold=True) + 1) * size
        if self._keys:
            beside = ems_of(item.caption, item.font or self.font) * caption_size
        else:
            beside = (self.ems(say(level)) + 3) * small
        needed = max(HEADING_EMS * size, taken + beside, width)
        spread = (min(needed, slot[2] - slot[0]) - width) / 2
        left, right = at.real - spread, at.real + width + spread
        self.labels.append(Label(name, left, at.imag, size, right - left, self.ink, bold=True))
        if self._keys:
            self.add_caption(item, complex(right, at.imag), caption_size, right - left - taken, 1)
        elif say(level):
            self._add_level(level, complex(right, at.imag), small, right - left - taken)

    def _add_level(self, level: str, end: complex, size: float, room: float) -> None:
        """Its name, if there is room for that, and its dots."""
        word, dots = self.layout.say(level), len(RISING) * (not LEVELS[level].gentle)
        if (self.ems(word) + 0.97 * dots) * size <= room + 1:
            x = end.real - 0.97 * dots * size
            self.labels.append(Label(word, x, end.imag, size, room, self.soft, anchor=1))
        for dot in range(dots):
            centre = end - complex(2.1 - 0.9 * dot, 0.32) * size
            color = self.ink if level in RISING[dot:] else mix(self.ink, self.paper, 0.8)
            self.polygons.append(mark(DISC, centre, 0.3 * size, color))

    def _add_name_line(self) -> None:
        layout, (left, top, right, _) = self.layout, self.frame
        if not layout.pages.name_line:
            return
        y, size = top + layout.zoom * (TITLE * bool(layout.title(False)) + 15), layout.sized(10)
        margin = layout.spacing(RISING[0], keys=False)[1]
        for name, x, end in (
            ("name", left + margin, self.middle + self.width / 7),
            ("date", self.middle + self.width / 6, right - margin),
        ):
            if word := layout.say(name):
                room = min(size * self.ems(word), 0.7 * (end - x))
                self.labels.append(Label(word, x, y, size, room + 1, self.soft))
                start = x + room + size / 2
                self.polygons.append(rule(complex(start, y), end - start, kdp.HAIRLINE, self.soft))

    def _add_instructions(self, mazes: list[Maze]) -> None:
        layout, hiding = self.layout, [maze.route for maze in mazes if maze.route.hides]
        shading = SHADINGS[all(route.subject == "words" for route in hiding)] if hiding else None
        lines = layout.note(STARTS[not mazes[0].route.doors[0]], shading)
        last = self.frame[3] - layout.foot - 5 * layout.zoom
        if any(len(maze.stones) for maze in mazes) and layout.say("stones"):
            self._add_rule(last)
            last -= RULE * layout.zoom
        for below, line in zip(range(len(lines) - 1, -1, -1), lines, strict=True):
            self.centred(line, last - below * NOTE_LEADING * layout.zoom, NOTE_SIZE, self.ink)

    def _add_rule(self, baseline: float) -> None:
        """The rule of the stones, and a stretch of path that follows it."""
        text, size = self.layout.say("stones"), self.layout.sized(NOTE_SIZE)
        cell = min(0.95 * size, self.width / 24)
        words = min(size * self.ems(text), self.width - (len(EXAMPLE) + 1) * cell)
        x = self.middle - (words + (len(EXAMPLE) + 0.6) * cell) / 2
        self.labels.append(Label(text, x, baseline, size, words + 1, self.ink))
        corner = complex(x + words + 0.6 * cell, baseline - 0.85 * cell)
        theme = self.look.colors()
        for at, is_stone in enumerate(EXAMPLE):
            centre = corner + complex(at + 0.5, 0.5) * cell
            outline, radius = (DISC, STONE_WIDTH * cell * 0.6) if is_stone else (SQUARE, cell / 2)
            self.polygons.append(
                mark(outline, centre, radius, stone_color(theme) if is_stone else theme.path[0])
            )
        for y in (0, cell):
            self.polygons.append(rule(corner + 1j * y, len(EXAMPLE) * cell, kdp.HAIRLINE, self.ink))

    def _add_fold_marks(self) -> None:
        (width, height), reach = self.size, FOLD_MARK_INSET + FOLD_MARK / 2
        along = 1j if width > height else 1
        tick = along * (SQUARE.real * FOLD_MARK + 1j * SQUARE.imag * kdp.HAIRLINE) / 2
        for way in (-along, along):
            centre = complex(width, height) / 2 + way * (min(width, height) / 2 - reach)
            self.polygons.append(mark(tick, centre, 1, mix(self.ink, self.paper, 0.7)))


def as_key(view: View) -> View:
    """In small black-and-white print, the picture stands out only if the walls step back."""
    monochrome = view.theme.paper == "#ffffff" and view.look.theme == "print"
    monochrome &= not view.maze.route.colors
    return replace(view, look=view.look.over(KEY_LOOK)) if monochrome else view

"""Puzzle pages and pages of keys, as scenes. Lengths are points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from picmaze.book import kdp
from picmaze.book.layout import (
    FOOT,
    NOTE_LEADING,
    NOTE_SIZE,
    RULE,
    SPACING,
    STONES_RULE,
    TITLE,
    Layout,
)
from picmaze.fonts import ems_of
from picmaze.grid import Box
from picmaze.look import PAPER_LOOK, Look
from picmaze.maze import Maze
from picmaze.options import LEVELS
from picmaze.scene.marks import DISC, SQUARE, mark, rule
from picmaze.scene.shapes import Label, Lattice, Polygon, Scene, is_dark, mix
from picmaze.scene.view import STONE_WIDTH, View, stone_color
from picmaze.turning import turned

KEY_LOOK = Look(wall_color="#7a7a7a", path_color="#1c1c1c")
EXAMPLE = (False, False, True, True, False)  # which cells have a stone
HEADING_EMS = 11  # the width that a heading needs, even over a narrow maze


def pages_of(
    mazes: Sequence[Maze], layout: Layout, look: Look, keys: bool, first: int = 1
) -> Iterator[Scene]:
    """The puzzle pages or the pages of keys, numbered from `first`."""
    room = layout.room()
    if layout.page_turns and room.turns(mazes[0].shape):
        layout = layout.turned()
    elif not layout.page_turns and not keys:  # a key stays upright, to be read at a glance
        mazes = [turned(maze) if room.turns(maze.shape) else maze for maze in mazes]
    each = layout.keys_per_page if keys else layout.pages.per_page
    for number, at in enumerate(range(0, len(mazes), each), first):
        page = _Page(layout, look, number, keys)
        yield page.filled(list(enumerate(mazes[at : at + each], at + 1)))


class _Page:
    def __init__(self, layout: Layout, look: Look, number: int, keys: bool) -> None:
        self._layout, self._number, self._keys = layout, number, keys
        self._look = look.over(PAPER_LOOK)
        self._slots = layout.slots(number, keys)
        self._heading_size, self._margin = SPACING[len(self._slots)]
        theme = self._look.colors()
        self._paper = theme.paper
        self._ink = mix(theme.wall, "#ffffff", 0.75 * is_dark(theme.paper))  # or too dim for words
        self._soft = mix(self._ink, theme.paper, 0.3)
        self._lattices: list[Lattice] = []
        self._polygons: list[Polygon] = []
        self._labels: list[Label] = []

    def filled(self, mazes: list[tuple[int, Maze]]) -> Scene:
        self._add_title_and_number()
        if not self._keys:
            self._add_name_line()
            self._add_instructions([maze for _, maze in mazes])
        for (number, maze), slot in zip(mazes, self._slots, strict=False):
            view = self._view(maze, slot)
            scene = _as_key(view).answer() if self._keys else view.puzzle()
            self._lattices += scene.lattices
            self._polygons += scene.polygons
            self._add_heading(number, view, slot)
        parts = tuple(self._lattices), tuple(self._polygons), tuple(self._labels)
        return Scene(self._layout.size, self._paper, *parts)

    def _view(self, maze: Maze, slot: Box) -> View:
        (left, top, right, bottom), (rows, columns), margin = slot, maze.shape, self._margin
        top += self._heading_size
        pitch = min((right - left - 2 * margin) / columns, (bottom - top - 2 * margin) / rows)
        corner = (left + right - columns * pitch) / 2, (top + bottom - rows * pitch) / 2
        # Outside a print shop, a very fine maze is better thin than solid black.
        hairline = kdp.HAIRLINE if self._layout.pages.kdp else min(kdp.HAIRLINE, pitch / 6)
        return View(maze, self._look, self._layout.size, corner, pitch, margin, hairline)

    def _add_heading(self, number: int, view: View, slot: Box) -> None:
        size, (left, top) = self._heading_size, view.corner
        width, baseline = view.maze.shape[1] * view.pitch, top - view.margin - size / 5
        spread = min(max(0, HEADING_EMS * size - width), slot[2] - slot[0] - width) / 2
        left, right = left - spread, left + width + spread
        name = f"Maze {number}" if self._layout.puzzles > 1 else "Answer" if self._keys else "Maze"
        self._labels.append(Label(name, left, baseline, size, right - left, self._ink, bold=True))
        if not self._keys:
            self._add_level(view.maze.difficulty, right, baseline, max(8, 0.62 * size))

    def _add_level(self, level: str, right: float, baseline: float, size: float) -> None:
        word_ends = right - 2.9 * size
        self._labels.append(
            Label(level.title(), word_ends, baseline, size, 99, self._soft, anchor=1)
        )
        for dot in range(len(LEVELS)):
            lit = dot <= list(LEVELS).index(level)
            centre = complex(right - (2.1 - 0.9 * dot) * size, baseline - 0.32 * size)
            color = self._ink if lit else mix(self._ink, self._paper, 0.8)
            self._polygons.append(mark(DISC, centre, 0.3 * size, color))

    def _centred(
        self, text: str, baseline: float, size: float, color: str, bold: bool = False
    ) -> None:
        left, _, right, _ = self._layout.frame(self._number)
        middle = (left + right) / 2
        self._labels.append(Label(text, middle, baseline, size, right - left, color, 0.5, bold))

    def _add_title_and_number(self) -> None:
        _, top, _, bottom = self._layout.frame(self._number)
        if self._layout.page_count > 1:
            self._centred(str(self._number), bottom - 2, 9, self._soft)
        if title := self._layout.title(self._keys):
            self._centred(title, top + 20, 22, self._ink, bold=True)

    def _add_name_line(self) -> None:
        if not self._layout.pages.name_line:
            return
        left, top, right, _ = self._layout.frame(self._number)
        middle, width = (left + right) / 2, right - left
        y = top + TITLE * bool(self._layout.title(False)) + 15
        for word, x, end in (
            ("Name", left + self._margin, middle + width / 7),
            ("Date", middle + width / 6, right - self._margin),
        ):
            self._labels.append(Label(word, x, y, 10, 28, self._soft))
            self._polygons.append(rule(complex(x + 30, y), end - x - 30, kdp.HAIRLINE, self._soft))

    def _add_instructions(self, mazes: list[Maze]) -> None:
        pictures = any(maze.route.picture_box for maze in mazes)
        lines = self._layout.note(pictures, "arrow" if mazes[0].route.doors[0] else "dot")
        last = self._layout.frame(self._number)[3] - FOOT - 5
        if any(len(maze.stones) for maze in mazes):
            self._add_rule(last)
            last -= RULE
        for below, line in zip(range(len(lines) - 1, -1, -1), lines, strict=True):
            self._centred(line, last - below * NOTE_LEADING, NOTE_SIZE, self._ink)

    def _add_rule(self, baseline: float) -> None:
        """The rule of the stones, and a stretch of path that follows it."""
        left, _, right, _ = self._layout.frame(self._number)
        cell, ems = NOTE_SIZE * 0.95, ems_of(STONES_RULE, self._layout.font)
        words = min(NOTE_SIZE * ems, right - left - (len(EXAMPLE) + 1) * cell)
        x = (left + right - words - (len(EXAMPLE) + 0.6) * cell) / 2
        self._labels.append(Label(STONES_RULE, x, baseline, NOTE_SIZE, words, self._ink))
        corner = complex(x + words + 0.6 * cell, baseline - 0.85 * cell)
        theme = self._look.colors()
        for at, is_stone in enumerate(EXAMPLE):
            centre = corner + complex(at + 0.5, 0.5) * cell
            outline, radius = (DISC, STONE_WIDTH * cell * 0.6) if is_stone else (SQUARE, cell / 2)
            self._polygons.append(
                mark(outline, centre, radius, stone_color(theme) if is_stone else theme.path[0])
            )
        for y in (0, cell):
            self._polygons.append(
                rule(corner + 1j * y, len(EXAMPLE) * cell, kdp.HAIRLINE, self._ink)
            )


def _as_key(view: View) -> View:
    """In small black-and-white print, the picture stands out only if the walls step back."""
    monochrome = view.look.theme == "print" and not view.maze.route.colors
    return replace(view, look=view.look.over(KEY_LOOK)) if monochrome else view

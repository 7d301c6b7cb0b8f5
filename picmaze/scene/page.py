"""Lay puzzles and answer keys out on pages. Lengths are points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from picmaze.errors import PicmazeError
from picmaze.grid import Box
from picmaze.look import PAPER_LOOK, POINTS, Look, Pages
from picmaze.maze import Maze
from picmaze.options import LEVELS, MAX_SIDE, MIN_SIDE, Size
from picmaze.scene.marks import DISC, mark
from picmaze.scene.shapes import Label, Lattice, Polygon, Scene, is_dark, mix
from picmaze.scene.stage import Stage

INCH = POINTS["in"]
#: Sides, top and bottom. Some home printers cannot reach the last 17 mm.
HOME_MARGINS = 10 * POINTS["mm"], 12 * POINTS["mm"], 17.5 * POINTS["mm"]
#: Up to each page count, the least inside margin in inches.
KDP_GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (np.inf, 0.875))
KDP_MARGIN, KDP_SLACK = 0.25 * INCH, 0.15 * INCH
PENCIL_CELL = 3.4 * POINTS["mm"]  # leaves 3 mm between the walls
HAIRLINE = 0.8  # print on demand asks for 0.75
TITLE, NAME_LINE, NOTE, FOOT, GAP = 32, 28, 18, 16, 10  # the height of each part
ACROSS_AND_DOWN = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
PICTURE_NOTE = "Find the way from the {} to the star, then shade the path to find the picture."
KEY_LOOK = Look(wall_color="#7a7a7a", path_color="#1c1c1c")
PLAIN_NOTE = "Find the way from the {} to the star."


def kdp_warnings(pages: Pages, count: int) -> list[str]:
    width, height = (side / INCH for side in pages.paper_points())
    most = 590 if width > 8.4 and height > 10.9 else 828
    warnings = []
    if not 24 <= count <= most:
        warnings.append(f"KDP prints 24 to {most} pages at this size, and this book has {count}.")
    if not (4 <= width <= 8.5 and 6 <= height <= 11.7):
        warnings.append("KDP prints pages from 4x6 to 8.5x11.69 inches; choose another --paper.")
    return warnings


def _as_key(stage: Stage) -> Stage:
    """In small black-and-white print, the picture stands out only if the walls step back."""
    monochrome = stage.look.theme == "print" and not stage.maze.route.colors
    return replace(stage, look=stage.look.over(KEY_LOOK)) if monochrome else stage


@dataclass(frozen=True)
class Layout:
    pages: Pages
    puzzles: int
    look: Look = PAPER_LOOK

    @property
    def keys_per_page(self) -> int:
        return 1 if self.puzzles == 1 else 6 if self.pages.per_page > 1 else 4

    @property
    def page_count(self) -> int:
        keys = ceil(self.puzzles / self.keys_per_page) if self.pages.answers == "end" else 0
        return ceil(self.puzzles / self.pages.per_page) + keys

    def grids(self, difficulty: str, size: Size | None) -> list[tuple[int, int]]:
        """Columns and rows that fill a puzzle's place: the usual, then finer ones in reserve."""
        if size is not None and not isinstance(size, int):
            return [size]
        room = self._room()
        cells = [max(room) / size if size else self.cell_wanted(difficulty)]
        if not size and not self.pages.cell:
            cells += [max(PENCIL_CELL, share * cells[0]) for share in (0.9, 0.8)]
        grids = [tuple(min(MAX_SIDE, int(side / cell + 1e-6)) for side in room) for cell in cells]
        if min(grids[0]) < MIN_SIDE:
            raise PicmazeError(
                "No maze fits; give a smaller --cell or --per-page, or larger paper."
            )
        return [(columns, rows) for columns, rows in grids]

    def cell_wanted(self, difficulty: str) -> float:
        return self.pages.cell_points() or LEVELS[difficulty].cell_mm * POINTS["mm"]

    def cell_of(self, maze: Maze) -> float:
        return float(min(np.divide(self._room(), maze.shape[::-1])))

    def scenes(self, mazes: Sequence[Maze], keys: bool, first: int) -> Iterator[Scene]:
        """The puzzle pages or the answer pages, numbered from `first`."""
        each = self.keys_per_page if keys else self.pages.per_page
        numbered = list(enumerate(mazes, 1))
        for page, at in enumerate(range(0, len(mazes), each), first):
            slots = self._slots(page, keys)
            stages = [
                (number, self._stage(maze, slot, each))
                for (number, maze), slot in zip(numbered[at : at + each], slots, strict=False)
            ]
            yield self._page(page, keys, stages, slots)

    def _frame(self, page: int) -> Box:
        width, height = self.pages.paper_points()
        if not self.pages.kdp:
            side, top, bottom = HOME_MARGINS
            return side, top, width - side, height - bottom
        gutter = next(inches for most, inches in KDP_GUTTERS if self.page_count <= most)
        inner, outer = gutter * INCH + KDP_SLACK, KDP_MARGIN + KDP_SLACK
        left, right = (inner, outer) if page % 2 else (outer, inner)
        return left, outer + KDP_SLACK, width - right, height - outer - KDP_SLACK

    def _title(self, keys: bool) -> str | None:
        return "Answers" if keys and self.puzzles > 1 else self.pages.title

    def _slots(self, page: int, keys: bool) -> list[Box]:
        left, top, right, bottom = self._frame(page)
        top += TITLE * bool(self._title(keys)) + NAME_LINE * (self.pages.name_line and not keys)
        bottom -= FOOT + NOTE * (not keys and self.pages.instructions != "")
        across, down = ACROSS_AND_DOWN[self.keys_per_page if keys else self.pages.per_page]
        if right - left > bottom - top:
            across, down = down, across
        width, height = (right - left + GAP) / across, (bottom - top + GAP) / down
        corners = [(left + x * width, top + y * height) for y, x in np.ndindex(down, across)]
        return [(x, y, x + width - GAP, y + height - GAP) for x, y in corners]

    @staticmethod
    def _spacing(each: int) -> tuple[float, float]:
        """The size of a puzzle's heading, and the room for its marks."""
        return (17, 18) if each == 1 else (13, 14) if each == 2 else (11, 11)

    def _room(self) -> tuple[float, float]:
        left, top, right, bottom = self._slots(1, keys=False)[0]
        heading, margin = self._spacing(self.pages.per_page)
        return right - left - 2 * margin, bottom - top - heading - 2 * margin

    def _stage(self, maze: Maze, slot: Box, each: int) -> Stage:
        (left, top, right, bottom), (rows, columns) = slot, maze.shape
        heading, margin = self._spacing(each)
        top += heading
        pitch = min((right - left - 2 * margin) / columns, (bottom - top - 2 * margin) / rows)
        corner = (left + right - columns * pitch) / 2, (top + bottom - rows * pitch) / 2
        # Outside a print shop, a very fine maze is better thin than solid black.
        hairline = HAIRLINE if self.pages.kdp else min(HAIRLINE, pitch / 6)
        size = self.pages.paper_points()
        return Stage(maze, self.look.over(PAPER_LOOK), size, corner, pitch, margin, hairline)

    def _page(
        self, page: int, keys: bool, stages: list[tuple[int, Stage]], slots: list[Box]
    ) -> Scene:
        theme = stages[0][1].theme
        # A dark theme's walls are too dim for words.
        ink = mix(theme.wall, "#ffffff", 0.75 * is_dark(theme.paper))
        soft = mix(ink, theme.paper, 0.3)
        labels, polygons = self._furniture(page, keys, stages, ink, soft)
        lattices: list[Lattice] = []
        size, _ = self._spacing(len(slots))
        for number, stage in stages:
            scene = _as_key(stage).answer() if keys else stage.puzzle()
            lattices += scene.lattices
            polygons += scene.polygons
            left, top = stage.corner
            right, baseline = (
                left + stage.maze.shape[1] * stage.pitch,
                top - stage.margin - size / 5,
            )
            # A narrow maze's heading still needs its width.
            spread = max(0, 11 * size - (right - left)) / 2
            spread = min(spread, (slots[0][2] - slots[0][0] - (right - left)) / 2)
            left, right = left - spread, right + spread
            name = f"Maze {number}" if self.puzzles > 1 else "Answer" if keys else "Maze"
            labels.append(Label(name, left, baseline, size, right - left, ink, bold=True))
            if not keys:
                level, small = stage.maze.difficulty, max(8, 0.62 * size)
                word_ends = right - 2.9 * small
                labels.append(Label(level.title(), word_ends, baseline, small, 99, soft, anchor=1))
                for dot in range(len(LEVELS)):
                    color = ink if dot <= list(LEVELS).index(level) else mix(ink, theme.paper, 0.8)
                    centre = complex(right - (2.1 - 0.9 * dot) * small, baseline - 0.32 * small)
                    polygons.append(mark(DISC, centre, 0.3 * small, color))
        size_of_page = self.pages.paper_points()
        return Scene(size_of_page, theme.paper, tuple(lattices), tuple(polygons), tuple(labels))

    def _furniture(
        self, page: int, keys: bool, stages: list[tuple[int, Stage]], ink: str, soft: str
    ) -> tuple[list[Label], list[Polygon]]:
        """The title, the name line, the instructions and the page number."""
        left, top, right, bottom = self._frame(page)
        middle, width, pages = (left + right) / 2, right - left, self.pages
        labels: list[Label] = []
        rules: list[Polygon] = []
        if self.page_count > 1:
            labels.append(Label(str(page), middle, bottom - 2, 9, width, soft, anchor=0.5))
        if title := self._title(keys):
            labels.append(Label(title, middle, top + 20, 22, width, ink, anchor=0.5, bold=True))
            top += TITLE
        if keys:
            return labels, rules
        if pages.name_line:
            inset, y = self._spacing(pages.per_page)[1], top + 15
            fields = (
                ("Name", left + inset, middle + width / 7),
                ("Date", middle + width / 6, right - inset),
            )
            for word, x, end in fields:
                labels.append(Label(word, x, y, 10, 28, soft))
                rule = [[x + 30, y], [end, y], [end, y + HAIRLINE], [x + 30, y + HAIRLINE]]
                rules.append(Polygon(np.array(rule), soft))
        routes = [stage.maze.route for _, stage in stages]
        note = PICTURE_NOTE if any(route.picture_box for route in routes) else PLAIN_NOTE
        note = note.format("arrow" if routes[0].doors[0] else "dot")
        if note := note if pages.instructions is None else pages.instructions:
            labels.append(Label(note, middle, bottom - FOOT - 5, 11, width, ink, anchor=0.5))
        return labels, rules

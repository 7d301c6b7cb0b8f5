"""Puzzle pages, cards and pages of keys, as scenes. Lengths are points."""

from collections.abc import Sequence
from dataclasses import replace

from picmaze.colors import WHITE, mix
from picmaze.imaging.text_fitting import ems_of
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.model.story import Story
from picmaze.options.levels import LEVELS, RISING
from picmaze.options.look import Look
from picmaze.options.paper import MM, Paper
from picmaze.page import kdp
from picmaze.page.canvas import widened
from picmaze.page.card import decorate_card, inside_of_card
from picmaze.page.layout import (
    COLLECT_LETTERS,
    COLLECT_NUMBERS,
    FROM_ARROW,
    FROM_DOT,
    HEADING_AND_MARGIN,
    NOTE_LEADING,
    NOTE_SIZE,
    SHADE_PICTURE,
    SHADE_WORDS,
    STONES_NOTE,
    TO_GOAL,
    Layout,
    Occupant,
)
from picmaze.page.sheet import Item, Sheet
from picmaze.page.tiles import tiles_of
from picmaze.scene.colors import stone_color
from picmaze.scene.marks import DISC, SQUARE, mark, rule
from picmaze.scene.shapes import Label, Scene
from picmaze.scene.view import STONE_WIDTH, View
from picmaze.words.trail import is_of_numbers

KEY_LOOK = Look(wall_color="#7a7a7a", path_color="#1c1c1c")
ROUNDED = Look("rounded")
EXAMPLE = (False, False, True, True, False)  # which cells have a stone
HEADING_EMS = 11  # the width that a heading needs, even over a narrow maze


def lone_sheet(maze: Maze, paper: Paper, look: Look, solved: bool) -> list[Scene]:
    return maze_pages([Item(1, maze, look)], Layout.lone(paper), look, 1, solved)


def maze_pages(
    items: Sequence[Item], layout: Layout, look: Look, number: int, keys: bool
) -> list[Scene]:
    """One page; or a card's two sides; or a poster's tiles."""
    layout, first = layout.for_keys() if keys else layout, items[0].maze
    if layout.pages.per_page == 1 and (layout.puzzles == 1 or not keys):
        layout = layout.holding(Occupant.of(first))
    if not layout.page_turns:
        items = [_as_it_lies(item, layout) for item in items]
    elif layout.paper.card or layout.puzzles == 1:
        room = layout.holding(Occupant.of(first)).room()
        layout = layout.turned() if room.turns(first.mesh.extent) else layout
    page = _MazePage(layout, look, number, keys).filled(items)
    if layout.paper.tile:
        return tiles_of(page, layout)
    return [page, inside_of_card(layout, look)] if layout.paper.message else [page]


def _as_it_lies(item: Item, layout: Layout) -> Item:
    """As a puzzle and as a key: upright, unless its cells need the page's long side."""
    maze = item.maze
    room = layout.with_cell(item.cell).holding(Occupant.of(maze)).room()
    passage = room.upright().cell_of(maze.mesh.extent) * maze.mesh.passage
    is_cramped = passage < (room.cell or maze.recipe.level.grids.least_cell_mm * MM)
    return replace(item, turned=is_cramped and room.turns(maze.mesh.extent))


class _MazePage(Sheet):
    def __init__(self, layout: Layout, look: Look, number: int, keys: bool) -> None:
        super().__init__(layout, look, number)
        self._keys = keys
        self._boxes = layout.boxes(number, keys)

    def filled(self, items: Sequence[Item]) -> Scene:
        layout = self.layout
        self.add_number()
        title, own = layout.title(self._keys), [item.maze.story.title for item in items]
        if not all(own) or (self._keys and layout.puzzles > 1):
            self.add_title(title)
        elif title not in own:  # it gives way to the puzzles' own
            self.centred(title or "", self.frame[1] + 14 * layout.zoom, 13, self.soft, bold=True)
        if not self._keys:
            self._add_name_line()
            self._add_instructions([item.maze for item in items])
        for item, slot in zip(items, self._boxes.slots, strict=False):
            self._add_maze(item, slot)
        if layout.paper.card:
            decorate_card(self)
        return self.scene()

    def _add_maze(self, item: Item, slot: Box) -> None:
        maze = item.maze
        is_playful = (
            self.layout.for_children and not maze.route.hides
        )  # round corners blur a secret
        look = item.look.over(ROUNDED if is_playful else Look()).over(self.layout.usual_look)
        is_small_key = self._keys and self.layout.keys_per_page > 1
        story = Story(font=maze.story.font) if is_small_key else maze.story
        layout = self.layout.holding(replace(Occupant.of(maze), story=story))
        heading, margin, marks = layout.spacing(self._keys)
        stage = layout.stage(slot, self._keys)
        view = self.view(maze, look, stage.room, 0, item.turned)
        # Outside a print shop, a very fine maze is better thin than solid black.
        hairline = kdp.HAIRLINE if layout.pages.kdp else min(kdp.HAIRLINE, view.pitch / 6)
        view = replace(view, margin=marks, hairline=hairline)
        if is_small_key:  # the headings of a row stand level
            view = replace(view, corner=(view.corner[0], stage.room[1]))
        x, y, end, _ = widened(stage.box, -margin) if story else view.box
        if view.theme.paper != self.paper:
            panel = stage.box if story else widened(view.box, 0.9 * margin)
            self.panel(panel, view.theme.paper, margin / 2)
        as_answer = view if is_playful or maze.route.in_walls else as_key(view)
        scene = as_answer.key() if self._keys else view.puzzle()
        self.draw(stage.dressed(view, scene, self._keys))
        if heading:
            self._add_heading(item, complex(x, y - margin - heading / 5), end - x, heading, slot)

    def _add_heading(self, item: Item, at: complex, width: float, size: float, slot: Box) -> None:
        say, small = self.layout.say, self.layout.sized(max(8, 0.62 * size / self.layout.zoom))
        lone = say("answer" if self._keys else "maze")
        name = say("maze", number=item.number) if self.layout.puzzles > 1 else lone
        level, caption_size = item.maze.recipe.level.name, max(small, 0.9 * size)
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
        word, dots = self.layout.say(level), len(RISING) * (not LEVELS[level].is_gentle)
        if (self.ems(word) + 0.97 * dots) * size <= room + 1:
            x = end.real - 0.97 * dots * size
            self.labels.append(Label(word, x, end.imag, size, room, self.soft, anchor=1))
        for dot in range(dots):
            centre = end - complex(2.1 - 0.9 * dot, 0.32) * size
            color = self.ink if level in RISING[dot:] else mix(self.ink, self.paper, 0.8)
            self.polygons.append(mark(DISC, centre, 0.3 * size, color))

    def _add_name_line(self) -> None:
        layout, (left, top, right, _) = self.layout, self._boxes.name_line
        if not layout.pages.name_line:
            return
        y, size = top + layout.zoom * 15, layout.sized(10)
        _, margin = HEADING_AND_MARGIN[layout.pages.per_page]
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
        shading = None
        if hiding:
            are_words = all(route.subject == "words" for route in hiding)
            shading = SHADE_WORDS if are_words else SHADE_PICTURE
        lines = layout.note(
            None if layout.story_says_the_way else start_of(mazes), collecting_in(mazes), shading
        )
        last = self._boxes.instructions[3] - 5 * layout.zoom
        if any(len(maze.stones) for maze in mazes) and layout.say("stones"):
            self._add_rule(last)
            last -= STONES_NOTE * layout.zoom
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


def start_of(mazes: Sequence[Maze]) -> str:
    """The name of the first instruction. A character may have taken the star's place."""
    if not any(maze.route.doors[0] for maze in mazes):
        return FROM_DOT
    return TO_GOAL if any(maze.story.goal for maze in mazes) else FROM_ARROW


def collecting_in(mazes: Sequence[Maze]) -> str | None:
    trails = [maze.story.trail for maze in mazes if maze.story.trail]
    if not trails:
        return None
    return COLLECT_NUMBERS if all(map(is_of_numbers, trails)) else COLLECT_LETTERS


def as_key(view: View) -> View:
    """In small black-and-white print, the picture stands out only if the walls step back."""
    monochrome = view.theme.paper == WHITE and view.look.theme == "print"
    monochrome &= not view.maze.route.colors
    return replace(view, look=view.look.over(KEY_LOOK)) if monochrome else view

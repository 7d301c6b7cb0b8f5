"""The wrap-round cover: back, spine and front, on one sheet with bleed. Lengths are points."""

from dataclasses import replace
from importlib.resources import files
from math import ceil

from picmaze.book import kdp
from picmaze.book.canvas import Block, Canvas, height_of, widened
from picmaze.book.examples import example, first_part, pencil
from picmaze.book.layout import Layout
from picmaze.book.plan import Plan
from picmaze.model.arrays import Box
from picmaze.model.maze import Maze
from picmaze.options.contrast import WHITE, is_dark
from picmaze.options.look import THEMES, Look
from picmaze.options.maze import LEVELS, Options
from picmaze.options.paper import INCH, Room
from picmaze.output.vector.pdf import SMALLEST_TEXT
from picmaze.pipeline import make_maze
from picmaze.scene.shapes import Label, Scene, mix
from picmaze.scene.view import View
from picmaze.system.sources import PLAIN, Source, source_of

SAFE = 0.5 * INCH  # inside the trim, since it is not cut exactly
USUAL_WIDTH = 7.5 * INCH  # inside that: text is in proportion to it
MAZE_CELLS, PATTERN_CELLS = 38, 16  # across the front
SOLVED = 0.55  # of the route
STILL_TO_SHADE = 0.68  # of the way from the path's colour to the paper's
PENCIL_LENGTH = 130
PATTERN_TINT = 0.07
TEXT_HEIGHT, LARGEST_ON_SPINE = 1.0, 16  # ems, from the accents to the tails; points


def cover_source(plan: Plan) -> tuple[Source, Options]:
    """By default none of the book's pictures or words, which the cover would give away."""
    if plan.pages.cover_picture:
        return source_of(plan.pages.cover_picture), plan.options
    if all(entry.source.picture is None for entry in plan.entries):
        return PLAIN, plan.options
    rocket, book = (files("picmaze.book") / "rocket.svg").read_bytes(), plan.options
    return source_of(rocket), Options(seed=book.seed, difficulty=book.difficulty, grid=book.grid)


class Cover(Canvas):
    """Its words are set at once, so that any fault in them is found before the work."""

    def __init__(self, layout: Layout, plain: bool) -> None:
        """A book that is all `plain` mazes must not promise pictures."""
        width, height = layout.size
        spine = kdp.spine_width(layout.last_page, layout.pages.stock)
        # The theme's walls are the ground, and its paper is the panels that the mazes stand on.
        self._theme = theme = THEMES[layout.pages.cover_theme]
        ground = mix(theme.wall, "#000000", 0.3)
        size = 2 * (kdp.BLEED + width) + spine, 2 * kdp.BLEED + height
        super().__init__(size, Look(paper_color=ground, wall_color=WHITE), layout.font)
        self._layout, self._mazes = layout, Look("rounded", layout.pages.cover_theme)
        self._width, self._height = width - 2 * SAFE, height - 2 * SAFE
        self._scale = min(self._width, 0.8 * self._height) / USUAL_WIDTH
        self._accent = mix(theme.path[1], WHITE, 0.35 * (not is_dark(theme.paper)))
        self._add_pattern(width / PATTERN_CELLS)
        self._set_back(kdp.BLEED + SAFE, plain)
        self._set_spine(spine)
        self._window = self._set_front(size[0] - kdp.BLEED - SAFE - self._width)

    def maze_for(self, source: Source, options: Options) -> Maze:
        """A maze of its own, so that it solves none of the book's."""
        left, top, right, bottom = self._window
        edges, gentle = 2 * self._margin, LEVELS[options.difficulty].gentle
        sides = right - left - edges, bottom - top - edges
        cells = LEVELS["beginner"].sizes[1] if gentle else MAZE_CELLS
        own = replace(options, size=None, difficulty="beginner" if gentle else "easy")
        return make_maze(source, own, Room((sides,), max(sides) / cells)).maze

    def showing(self, maze: Maze) -> Scene:
        """Half shaded in. The rest is pale, or a buyer could not tell what the picture is."""
        view = self._on_panel(maze, self._window, self._margin)
        pale = Look(path_color=mix(self._theme.path[0], self._theme.paper, STILL_TO_SHADE))
        rest = replace(view, look=pale.over(view.look)).trail(maze.route.cells)
        done = first_part(maze, SOLVED)
        self.draw(view.scene(view.finished_walls, trails=rest + view.trail(done)))
        left, top, right, bottom = self._window
        tip, middle = view.centre(int(done[-1])), complex(left + right, top + bottom) / 2
        self.polygons += pencil(tip, middle, PENCIL_LENGTH * self._scale, self._theme.start)
        return self.scene()

    @property
    def _margin(self) -> float:
        return 28 * self._scale

    def _on_panel(self, maze: Maze, box: Box, margin: float) -> View:
        view = self.view(maze, self._mazes, box, margin)
        self.panel(widened(view.box, margin), self._theme.paper, 0.7 * margin)
        return view

    def _add_pattern(self, pitch: float) -> None:
        columns, rows = (ceil(side / pitch) + 1 for side in self.size)
        maze = make_maze(PLAIN, Options(size=(columns, rows), seed=0)).maze
        look = Look("rounded", wall_color=mix(self.paper, WHITE, PATTERN_TINT), wall_width=0.22)
        view = View(maze, look, self.size, (-pitch / 2, -pitch / 2), pitch, 0, kdp.HAIRLINE)
        self.pattern = view.finished_walls

    def _text(self, text: str | None, size: float, share: float, bold: bool = False) -> Block:
        size = max(10, size * self._scale)
        return self.block(text, size, self._width, share * self._height, bold)

    def _set_front(self, left: float) -> Box:
        """Returns the place that is left for the maze."""
        pages, gap, middle = self._layout.pages, 12 * self._scale, left + self._width / 2
        title = self._text(pages.title, 68, 0.23, bold=True)
        subtitle = replace(self._text(pages.subtitle, 24, 0.1), color=self._accent)
        author = self._text(pages.author, 26, 0.08, bold=True)
        top = self.stack([title, gap / 3, subtitle, 1.5 * gap], middle, kdp.BLEED + SAFE, 0.5)
        foot: list[Block | float] = [1.5 * gap * bool(author.lines), author]
        bottom = kdp.BLEED + SAFE + self._height - height_of(foot)
        self.stack(foot, middle, bottom, 0.5)
        return left, top, left + self._width, bottom

    def _set_back(self, left: float, plain: bool) -> None:
        layout, gap, middle = self._layout, 30 * self._scale, left + self._width / 2
        (code_width, code_height), corner = kdp.BARCODE, SAFE - kdp.BARCODE_INSET
        right, bottom = left + self._width + corner, kdp.BLEED + SAFE + self._height + corner
        self.panel((right - code_width, bottom - code_height, right, bottom), WHITE, 0)
        count = layout.say("count", number=layout.puzzles) if layout.puzzles > 1 else ""
        usual = layout.say("step_find" if plain else "blurb")
        blurb = usual if layout.pages.blurb is None else layout.pages.blurb
        side, free = 0.44 * USUAL_WIDTH * self._scale, self._height + corner - code_height
        heading = replace(self._text(count, 48, 0.1, bold=True), color=self._accent)
        spare = free - heading.height - side - 2.5 * gap
        words = self.block(blurb, max(10, 23 * self._scale), 0.9 * self._width, spare)
        parts: list[Block | float] = [heading, gap / 2, words, 1.3 * gap]
        top = kdp.BLEED + SAFE + (free - height_of(parts) - side) / 2
        top = self.stack(parts, middle, top, 0.5)
        for solved, x in enumerate((middle - side - gap / 2, middle + gap / 2)):
            view = self._on_panel(example(not plain), (x, top, x + side, top + side), side / 9)
            self.draw(view.answer() if solved else view.puzzle())

    def _set_spine(self, spine: float) -> None:
        """Only if the book is thick enough for text that can be read."""
        size = min(LARGEST_ON_SPINE, (spine - 2 * kdp.SPINE_CLEARANCE) / TEXT_HEIGHT)
        pages = self._layout.pages
        text = "  \u00b7  ".join(filter(None, [pages.title, pages.author])).replace("\\n", " ")
        size = min(size, self._height / self.ems(text, bold=True))
        if self._layout.last_page >= kdp.LEAST_FOR_SPINE_TEXT and size >= SMALLEST_TEXT:
            x, y = self.size[0] / 2 - 0.25 * size, self.size[1] / 2
            self.labels.append(Label(text, x, y, size, self.size[1], WHITE, 0.5, True, down=True))

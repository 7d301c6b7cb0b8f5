"""The wrap-round cover: back, spine and front, on one sheet with bleed. Lengths are points."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from math import ceil, inf

from picmaze.book.examples import acted, example, first_part, pair_in, pencil, plain_example
from picmaze.book.plan import Plan
from picmaze.colors import BLACK, WHITE, is_dark, mix
from picmaze.model.arrays import Box
from picmaze.model.doors import Doors
from picmaze.model.maze import Maze
from picmaze.model.story import Story
from picmaze.options.book import Stock
from picmaze.options.levels import LEVELS
from picmaze.options.look import THEMES, Look
from picmaze.options.maze import Options, Side
from picmaze.options.paper import INCH, Room
from picmaze.options.story import NO_STORY
from picmaze.output.vector.pdf import SMALLEST_TEXT
from picmaze.page import kdp
from picmaze.page.canvas import Block, Canvas, height_of, widened
from picmaze.page.layout import Layout
from picmaze.page.stage import Stage
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Request
from picmaze.pipeline.resolve import planned
from picmaze.scene.characters import patches_of
from picmaze.scene.marks import figure
from picmaze.scene.shapes import Label, Scene
from picmaze.scene.view import View
from picmaze.subjects.sources import source_named
from picmaze.system.sources import PLAIN, Source, source_of

SAFE = 0.5 * INCH  # inside the trim, since it is not cut exactly
USUAL_WIDTH = 7.5 * INCH  # inside that: text is in proportion to it
PATTERN_CELLS = 16  # across the front
WIDE = 1.3  # times its height: a wider maze has its doors at the sides, and more cells
SOLVED = 0.55  # of the route
STILL_TO_SHADE = 0.68  # of the way from the path's colour to the paper's
PENCIL_LENGTH = 130
LARGEST_ON_SPINE = 16  # points
SPINE_SLACK = 0.25  # points on each side of the spine's text: readers of PDFs round letters up


def cover_source(plan: Plan, mazes: Mapping[int, Maze]) -> tuple[Source, Options, Story]:
    """And its characters. By default it is none of the secrets, which it would give away."""
    layout, book = plan.layout(), plan.options
    pair = pair_in(recipe.story for recipe in plan.recipes if layout.for_children)
    if plan.pages.cover_picture:
        book = replace(book, picture_in=book.picture_in or "walls") if book.age else book
        return source_named(plan.pages.cover_picture), book, pair
    for entry, maze in ((plan.entries[at], mazes[at]) for at in sorted(mazes)):
        if maze.route.in_walls and entry.source.picture is not None:
            return entry.source, replace(entry.options, picture_in="walls"), pair_in([maze.story])
    if all(entry.source.picture is None for entry in plan.entries):
        return PLAIN, book, pair
    rocket = source_of((files("picmaze.book") / "rocket.svg").read_bytes())
    return rocket, Options(seed=book.seed, difficulty=book.level.name, grid=book.grid), pair


class Cover(Canvas):
    """Its words are set at once, so that any fault in them is found before the work."""

    cells, cells_for_a_secret = 38, 38  # along the front
    pattern_tint = 0.07
    _headroom = 0.0  # at the top of the back

    def __init__(self, layout: Layout, secrets: bool, stock: Stock) -> None:
        """A book with no `secrets` must not promise any."""
        width, height = layout.size
        spine = kdp.spine_width(layout.last_page, stock)
        # The theme's walls are the ground, and its paper is the panels that the mazes stand on.
        self._theme = THEMES[layout.pages.cover_theme]
        ground = self._ground()
        size = 2 * (kdp.BLEED + width) + spine, 2 * kdp.BLEED + height
        super().__init__(
            size, Look(paper_color=ground, wall_color=WHITE), layout.font, layout.for_children
        )
        self._layout, self._mazes = layout, Look("rounded", layout.pages.cover_theme)
        self._width, self._height = width - 2 * SAFE, height - 2 * SAFE
        self._scale = min(self._width, 0.8 * self._height) / USUAL_WIDTH
        self._add_pattern(width / PATTERN_CELLS)
        self._set_back(kdp.BLEED + SAFE, secrets)
        self._set_spine(spine)
        self._window = self._set_front(size[0] - kdp.BLEED - SAFE - self._width)

    def _ground(self) -> str:
        return mix(self._theme.wall, BLACK, 0.3)

    @property
    def _accent(self) -> str:
        return mix(self._theme.path[1], WHITE, 0.35 * (not is_dark(self._theme.paper)))

    def _usual_blurb(self, secrets: bool) -> str:
        return self._layout.say("blurb" if secrets else "step_find")

    def maze_for(self, source: Source, options: Options, pair: Story) -> Maze:
        """A maze of its own, so that it solves none of the book's."""
        left, top, right, bottom = self._window
        doors: tuple[Side, Side] = (
            ("left", "right") if right - left > WIDE * (bottom - top) else ("top", "bottom")
        )
        left, top, right, bottom = self._stage(pair, doors, self._window, self._margin).room
        sides, gentle = (right - left, bottom - top), options.level.is_gentle
        recipes = planned(Request(source, options, NO_STORY))
        cells = self.cells_for_a_secret if recipes[0].kind.hides else self.cells
        cells = min(cells, LEVELS["beginner"].grids.hidden[1]) if gentle else cells
        own = replace(options, size=None, age=None, difficulty="beginner" if gentle else "easy")
        own = replace(own, start=doors[0], goal=doors[1], ends="border") if pair else own
        room = Room((sides,), min(max(sides), WIDE * min(sides)) / cells)
        return make_maze(Request(source, own, NO_STORY, room=room)).maze.telling(pair)

    def showing(self, maze: Maze, subject: str | None, cast: Sequence[str]) -> Scene:
        """Half solved. The rest of a hidden picture is pale, or a buyer could not tell what it is.

        A `subject` in the walls gets its colour. The `cast` is for a cover that has stickers.
        """
        stage, view = self._on_panel(maze, self._window, self._margin)
        if subject and maze.route.in_walls and (box := maze.route.picture_box):
            color, shape = patches_of(subject, colored=True)[0]
            corner, height = view.place(complex(*box[:2])), view.pitch * (box[3] - box[1])
            self.panels.append(figure(shape, corner, height, color))
            bold = Look(path_color=self._theme.goal)  # a pale path would be lost on that colour
            view = replace(view, look=bold.over(view.look))
        pale = Look(path_color=mix(self._theme.path[0], self._theme.paper, STILL_TO_SHADE))
        rest = replace(view, look=pale.over(view.look)).trail(maze.route.cells)
        done = first_part(maze, SOLVED)
        trails = (() if maze.route.in_walls else rest) + view.trail(done)
        self.draw(stage.dressed(view, view.scene(view.finished_walls, trails=trails), True))
        left, top, right, bottom = self._window
        tip, middle = view.centre(int(done[-1])), complex(left + right, top + bottom) / 2
        middle = 2 * tip - middle if maze.route.in_walls else middle  # so as not to hide a face
        self.polygons += pencil(tip, middle, PENCIL_LENGTH * self._scale, self._theme.start)
        return self.scene()

    @property
    def _margin(self) -> float:
        return 28 * self._scale

    def _stage(self, story: Story, doors: Doors, box: Box, margin: float) -> Stage:
        """Characters too keep clear of the panel's edge."""
        edge = margin / 3 * bool(story)
        return Stage(story, doors, widened(box, -edge), margin - edge, self._scale, None)

    def _on_panel(self, maze: Maze, box: Box, margin: float) -> tuple[Stage, View]:
        stage = self._stage(maze.story, maze.route.doors, box, margin)
        view = acted(self, maze, self._mazes, stage)
        self.panel(
            box if maze.story else widened(view.box, margin), self._theme.paper, 0.7 * margin
        )
        return stage, view

    def _add_pattern(self, pitch: float) -> None:
        columns, rows = (ceil(side / pitch) + 1 for side in self.size)
        maze = make_maze(Request(PLAIN, Options(size=(columns, rows), seed=0))).maze
        look = Look(
            "rounded", wall_color=mix(self.paper, WHITE, self.pattern_tint), wall_width=0.22
        )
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

    def _set_back(self, left: float, secrets: bool) -> None:
        layout, gap, middle = self._layout, 30 * self._scale, left + self._width / 2
        (code_width, code_height), corner = kdp.BARCODE, SAFE - kdp.BARCODE_INSET
        right, bottom = left + self._width + corner, kdp.BLEED + SAFE + self._height + corner
        self.panel((right - code_width, bottom - code_height, right, bottom), WHITE, 0)
        count = layout.say("count", number=layout.puzzles) if layout.puzzles > 1 else ""
        usual = self._usual_blurb(secrets)
        blurb = usual if layout.pages.blurb is None else layout.pages.blurb
        side = 0.44 * USUAL_WIDTH * self._scale
        free = self._height + corner - code_height - self._headroom
        heading = replace(self._text(count, 48, 0.1, bold=True), color=self._accent)
        spare = free - heading.height - side - 2.5 * gap
        words = self.block(
            blurb, max(10, 23 * self._scale), 0.9 * self._width, spare, layout.for_children
        )
        parts: list[Block | float] = [heading, gap / 2, words, 1.3 * gap]
        top = kdp.BLEED + SAFE + self._headroom + (free - height_of(parts) - side) / 2
        top = self.stack(parts, middle, top, 0.5)
        for solved, x in enumerate((middle - side - gap / 2, middle + gap / 2)):
            maze = example(stones=True) if secrets else plain_example()
            _, view = self._on_panel(maze, (x, top, x + side, top + side), side / 9)
            self.draw(view.answer() if solved else view.puzzle())

    def _set_spine(self, spine: float) -> None:
        """The title and the author, if the book is thick enough for text that can be read.

        What must fit between the folds is the letters' ink, from the top of an É to the foot of
        a j, and that differs with the words and the font.
        """
        if self._layout.last_page < kdp.LEAST_FOR_SPINE_TEXT:
            return
        pages = self._layout.pages
        text = "  \u00b7  ".join(filter(None, [pages.title, pages.author])).replace("\\n", " ")
        ascent, descent = self._ink_round_baseline(text)
        between_folds = spine - 2 * (kdp.SPINE_CLEARANCE + SPINE_SLACK)
        size = min(
            LARGEST_ON_SPINE,
            between_folds / (ascent + descent),
            self._height / self.ems(text, bold=True),
        )
        if size >= SMALLEST_TEXT:
            # The text runs down the page, so its letters' tops point to the right.
            x = self.size[0] / 2 - size * (ascent - descent) / 2
            y = self.size[1] / 2
            self.labels.append(Label(text, x, y, size, self.size[1], WHITE, 0.5, True, down=True))

    def _ink_round_baseline(self, text: str) -> tuple[float, float]:
        """How far the text's bold letters rise above their baseline, and fall below it, in ems."""
        from picmaze.scene.lettering import lettered  # fontTools is slow to import

        one_em = Label(text, 0, 0, 1, inf, WHITE, bold=True, font=self.bold_font)
        outlines = [each for shape in lettered(one_em) for each in (shape.points, *shape.more)]
        ascent = max((-outline[:, 1].min() for outline in outlines), default=1)
        descent = max((outline[:, 1].max() for outline in outlines), default=0)
        return float(ascent), float(descent)

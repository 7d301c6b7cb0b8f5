"""A book's wrap-round cover: back, spine and front, on one sheet. Lengths are points.

    +-----------------------+---+-----------------------+
    |       30 mazes        | s |         Title         |     The sheet has *bleed*: it runs past
    |        blurb          | p |        subtitle       |     the lines along which it is cut.
    |  [puzzle]  [answer]   | i |   +---------------+   |
    |                       | n |   |    window     |   |     The *window* holds a half-solved maze,
    |            [barcode]  | e |   +---------------+   |     which `cover_maze` makes to fit it.
    |                       |   |         author        |
    +-----------------------+---+-----------------------+

Sizes of text, gaps and margins are given for a cover of the usual width, and are then scaled.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from picmaze.book.examples import first_part, hidden_example, plain_example
from picmaze.book.pencil import pencil
from picmaze.book.spine import set_spine
from picmaze.colors import BLACK, WHITE, is_dark, mix
from picmaze.model.arrays import Box
from picmaze.model.doors import Doors
from picmaze.model.maze import Maze
from picmaze.model.scenery import millimetre_of
from picmaze.model.story import Story
from picmaze.options.book import Stock
from picmaze.options.look import PAPER_LOOK, THEMES, Look
from picmaze.options.maze import Options
from picmaze.options.paper import INCH
from picmaze.page import kdp
from picmaze.page.canvas import Block, Canvas, Column, height_of, widened
from picmaze.page.layout import Layout
from picmaze.page.sheet import LEAST_DISPLAY_SIZE, WIDEST_PROPORTION, Display
from picmaze.page.stage import Stage
from picmaze.pipeline.make import make_maze
from picmaze.pipeline.request import Request
from picmaze.scene.frames import CORNER as SCENE_CORNER
from picmaze.scene.marks import figure
from picmaze.scene.shapes import Scene
from picmaze.scene.view import View
from picmaze.subjects.art import patches_of
from picmaze.subjects.lookup import find_one
from picmaze.system.sources import PLAIN

#: Words and pictures keep this far inside the cut, which is not exact. That is the *safe area*.
SAFE = 0.5 * INCH
#: The y of its top, on the sheet.
SAFE_TOP = kdp.BLEED + SAFE
#: The usual width of the front's safe area.
USUAL_WIDTH = 7.5 * INCH

#: The background is this share of the way from the theme's walls to black.
GROUND_DARKENING = 0.3
#: A light theme's path colour is moved this share of the way to white, to show on that as text.
ACCENT_LIGHTENING = 0.35
#: The faint maze in the background: its cells across the front, and its walls' width in cells.
PATTERN_CELLS = 16
PATTERN_WALL = 0.22

# The front
TITLE = Display(size=68, most_height=0.23, bold=True)
SUBTITLE = Display(size=24, most_height=0.1)
AUTHOR = Display(size=26, most_height=0.08, bold=True)
BELOW_TITLE = 4
#: Between the window and the words above and below it.
ROUND_WINDOW = 18
#: From the maze to the edge of the panel that it stands on.
MAZE_MARGIN = 28
SCENE_MARGIN = 7
#: Shares of that margin: the radius of a panel's corners, and what characters leave of its edge.
PANEL_CORNER = 0.7
PANEL_EDGE = 1 / 3
#: The share of the way that the pencil has got.
SOLVED = 0.55
PENCIL_LENGTH = 130
#: A subject's colour is mixed with this share of white, so that the walls stand out on it.
PALE_SUBJECT = 0.3
#: The rest of a hidden picture is this share of the way from the path's colour to the paper's.
UNSOLVED_FADE = 0.68

# The back
COUNT = Display(size=48, most_height=0.1, bold=True)
BLURB_SIZE = 23
#: The blurb takes at most this share of the safe area's width.
BLURB_WIDTH = 0.9
BELOW_COUNT = 15
BELOW_BLURB = 39
#: The least height that is left blank, above the count and below the examples together.
LEAST_BLANK = 21
#: The side of each example, the gap between the two, and their margin as a share of that side.
EXAMPLE_SIDE = 0.44 * USUAL_WIDTH
BETWEEN_EXAMPLES = 30
EXAMPLE_MARGIN = 1 / 9


class Cover(Canvas):
    """All but the front's maze is set at once, so that a fault in the words is found early."""

    # `ChildrensCover` has other values for these.
    #: The cells along the front's maze: if its picture is in plain view, and if it is hidden.
    cells = 38
    cells_for_a_secret = 38
    #: The background's maze is this share of the way from the background's colour to white.
    pattern_tint = 0.07
    #: The height that is kept free at the top of the back.
    headroom = 0.0

    def __init__(self, layout: Layout, secrets: bool, stock: Stock) -> None:
        """`secrets` is whether it may promise hidden pictures."""
        self._layout = layout
        # The theme's walls give the background, and its paper the panels that the mazes stand on.
        self._theme = THEMES[layout.pages.cover_theme]
        page_width, page_height = layout.size
        spine = kdp.spine_width(layout.last_page, stock)
        sheet_width = 2 * (kdp.BLEED + page_width) + spine
        sheet_height = 2 * kdp.BLEED + page_height
        look = Look(paper_color=self._ground(), wall_color=WHITE)
        super().__init__((sheet_width, sheet_height), look, layout.font, layout.for_children)

        #: The size of the safe area, which is the same on the front and on the back.
        self._width = page_width - 2 * SAFE
        self._height = page_height - 2 * SAFE
        self._scale = min(self._width, WIDEST_PROPORTION * self._height) / USUAL_WIDTH

        self._add_pattern(pitch=page_width / PATTERN_CELLS)
        self._secrets = secrets
        self._example_boxes = self._set_back(left=kdp.BLEED + SAFE, secrets=secrets)
        set_spine(self, layout, width=spine, length=self._height)
        self.window = self._set_front(left=sheet_width - kdp.BLEED - SAFE - self._width)

    def _ground(self) -> str:
        return mix(self._theme.wall, BLACK, GROUND_DARKENING)

    @property
    def _accent(self) -> str:
        """The colour of the words that are not white."""
        _, color = self._theme.path
        return color if is_dark(self._theme.paper) else mix(color, WHITE, ACCENT_LIGHTENING)

    def _usual_blurb(self, secrets: bool) -> str:
        return self._layout.say("blurb" if secrets else "step_find")

    def _text_size(self, usual: float) -> float:
        return max(LEAST_DISPLAY_SIZE, usual * self._scale)

    def _text(self, text: str | None, style: Display) -> Block:
        height = style.most_height * self._height
        return self.block(text, self._text_size(style.size), self._width, height, style.bold)

    def _add_pattern(self, pitch: float) -> None:
        """Cover the sheet with a faint maze, whose outer wall is off its edges."""
        columns, rows = (ceil(side / pitch) + 1 for side in self.size)
        maze = make_maze(Request(PLAIN, Options(size=(columns, rows), seed=0))).maze
        color = mix(self.paper, WHITE, self.pattern_tint)
        look = Look(style="rounded", wall_color=color, wall_width=PATTERN_WALL)
        corner = -pitch / 2, -pitch / 2
        view = View(maze, look, self.size, corner, pitch, margin=0, hairline=kdp.HAIRLINE)
        self.pattern = view.finished_walls

    # Mazes on panels

    def _stage(self, story: Story, doors: Doors, box: Box, margin: float) -> Stage:
        """Return how a maze shares this box with its story. An empty story is false.

        Characters stand out in the margin, so a part of it is kept clear for the panel's edge.
        """
        edge = PANEL_EDGE * margin if story else 0
        return Stage(story, doors, widened(box, -edge), margin - edge, self._scale, least_text=None)

    def front_stage(self, story: Story, doors: Doors) -> Stage:
        """Return how the window would be shared by a maze and these characters."""
        return self._stage(story, doors, self.window, MAZE_MARGIN * self._scale)

    def _on_panel(self, maze: Maze, box: Box, margin: float) -> tuple[Stage, View]:
        """Place a maze in this box, and add a panel under it. The caller draws the maze."""
        stage = self._stage(maze.story, maze.route.doors, box, margin)
        look = Look(style="rounded", theme=self._layout.pages.cover_theme)
        view = self.view(maze, look, stage.room, stage.margin)
        # A maze with characters needs the whole box. One without gets a panel that hugs it.
        panel = box if maze.story else widened(view.box, margin)
        corner = PANEL_CORNER * margin
        if maze.scenery:
            # The panel's corners run parallel to the scene's own. Their radius is given in
            # millimetres of a scene that fills A4, and is turned into cells and then into points.
            corner = margin + SCENE_CORNER * view.pitch * millimetre_of(complex(*maze.mesh.extent))
        self.panel(panel, self._theme.paper, corner)
        return stage, view

    # The front

    def _set_front(self, left: float) -> Box:
        """Add its words, and return the window that they leave."""
        pages = self._layout.pages
        middle = left + self._width / 2
        gap = ROUND_WINDOW * self._scale
        title = self._text(pages.title, TITLE)
        subtitle = replace(self._text(pages.subtitle, SUBTITLE), color=self._accent)
        top = self.stack([title, BELOW_TITLE * self._scale, subtitle, gap], middle, SAFE_TOP)

        author = self._text(pages.author, AUTHOR)
        foot: Column = [gap, author] if author.lines else []
        bottom = SAFE_TOP + self._height - height_of(foot)
        self.stack(foot, middle, bottom)
        return left, top, left + self._width, bottom

    def showing(
        self, maze: Maze, subject: str | None, cast: Sequence[str], samples: Sequence[Maze]
    ) -> Scene:
        """Return the finished cover, with this maze half solved in its window.

        `subject` names the maze's ready picture, if it has one. `cast` names the book's, for a
        cover that has stickers. Any two `samples` go on the back, in place of the usual examples.
        """
        self._add_examples(samples)
        margin = SCENE_MARGIN if maze.scenery else MAZE_MARGIN
        stage, view = self._on_panel(maze, self.window, margin * self._scale)
        route = maze.route
        if subject and route.in_walls and route.picture_box:
            self._color_in(subject, route.picture_box, view)
            view = _with_path_color(view, self._theme.goal)  # a pale path would be lost on it

        solved = first_part(maze, SOLVED)
        trails = view.trail(solved)
        is_in_plain_view = route.in_walls or maze.scenery
        if not is_in_plain_view:
            # The rest of the solution is shown palely, or a buyer could not tell what it draws.
            pale = mix(self._theme.path[0], self._theme.paper, UNSOLVED_FADE)
            trails = _with_path_color(view, pale).trail(route.cells) + trails
        scene = view.scene(view.finished_walls, trails=trails)
        self.draw(stage.dressed(view, scene, solved=True))
        self._add_pencil(tip=view.centre(int(solved[-1])), leans_out=route.in_walls)
        return self.scene()

    def _color_in(self, subject: str, picture_box: Box, view: View) -> None:
        """Lay a ready picture's own colour under the walls that draw it."""
        silhouette, *_ = patches_of(find_one(subject), colored=True)
        left, top, _, bottom = picture_box
        corner = view.place(complex(left, top))
        height = view.pitch * (bottom - top)
        pale = mix(silhouette.color, WHITE, PALE_SUBJECT)
        self.panels.append(figure(silhouette.outlines, corner, height, pale))

    def _add_pencil(self, tip: complex, leans_out: bool) -> None:
        """Add the pencil. It leans inwards, to stay on the maze, unless it `leans_out`.

        That is for a picture in the walls, whose face it would otherwise hide.
        """
        left, top, right, bottom = self.window
        middle = complex(left + right, top + bottom) / 2
        leaning = tip - middle if leans_out else middle - tip
        self.polygons += pencil(tip, leaning, PENCIL_LENGTH * self._scale, self._theme.start)

    # The back

    def _set_back(self, left: float, secrets: bool) -> list[Box]:
        """Add its words, and return the places for two small mazes below them."""
        layout = self._layout
        scale = self._scale
        top = SAFE_TOP + self.headroom * scale
        free_height = self._add_barcode_space(left) - top
        side = EXAMPLE_SIDE * scale

        count = layout.say("count", number=layout.puzzles) if layout.puzzles > 1 else ""
        heading = replace(self._text(count, COUNT), color=self._accent)
        text = self._usual_blurb(secrets) if layout.pages.blurb is None else layout.pages.blurb
        gaps = (BELOW_COUNT + BELOW_BLURB + LEAST_BLANK) * scale
        blurb = self.block(
            text,
            self._text_size(BLURB_SIZE),
            width=BLURB_WIDTH * self._width,
            height=free_height - heading.height - side - gaps,
            bold=layout.for_children,
        )

        words: Column = [heading, BELOW_COUNT * scale, blurb, BELOW_BLURB * scale]
        middle = left + self._width / 2
        top += (free_height - height_of(words) - side) / 2
        top = self.stack(words, middle, top)
        half_gap = BETWEEN_EXAMPLES * scale / 2
        lefts = middle - side - half_gap, middle + half_gap
        return [(x, top, x + side, top + side) for x in lefts]

    def _add_barcode_space(self, left: float) -> float:
        """Add the white box in which KDP prints the barcode, and return the y of its top."""
        width, height = kdp.BARCODE
        beyond_safe_area = SAFE - kdp.BARCODE_INSET
        right = left + self._width + beyond_safe_area
        bottom = SAFE_TOP + self._height + beyond_safe_area
        self.panel((right - width, bottom - height, right, bottom), WHITE, radius=0)
        return bottom - height

    def _add_examples(self, samples: Sequence[Maze]) -> None:
        """Add two of the book's mazes; or with none, a small maze and its answer."""
        first, second = self._example_boxes
        left, _, right, _ = first
        if samples:
            for maze, box in zip(samples, self._example_boxes, strict=True):
                _, view = self._on_panel(maze.telling(Story()), box, SCENE_MARGIN * self._scale)
                # They must not promise colour, if the pages are in black ink.
                self.draw(replace(view, look=PAPER_LOOK).puzzle())
            return
        maze = hidden_example(stones=True) if self._secrets else plain_example()
        margin = EXAMPLE_MARGIN * (right - left)
        _, puzzle = self._on_panel(maze, first, margin)
        _, answer = self._on_panel(maze, second, margin)
        self.draw(puzzle.puzzle())
        self.draw(answer.answer())


def _with_path_color(view: View, color: str) -> View:
    return replace(view, look=replace(view.look, path_color=color))

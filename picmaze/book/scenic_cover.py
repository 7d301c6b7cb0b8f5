"""The cover of a children's book that has scenes: one landscape of its topic, from edge to edge.

           back                      front
    +-----------------------+-----------------------+
    |  .-----------------.  |         Title         |
    |  | 20 mazes, blurb |  |      ( subtitle )     |
    |~~'-----------------'~~|~(hero)~(hero)~(hero)~~|    The first hero stands at the start of the
    |  [page] [page] [page] |  ====.  .====.  .==   |    roads, which a pencil has begun to solve.
    |  (hero)(hero)         |  ====='==' '===(goal) |
    |             [barcode] |  @      author     @  |    @  a badge: the count, or the ages
    +-----------------------+-----------------------+

Levels are shares of the safe area's height, from its top. Other lengths are points, on a cover of
the usual width.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from picmaze.book.childrens_cover import SUNNY, ChildrensCover
from picmaze.book.cover import SAFE, SAFE_TOP
from picmaze.book.decor import Decor, in_a_row
from picmaze.book.examples import first_part
from picmaze.book.pencil import pencil
from picmaze.book.selling_points import selling_points
from picmaze.colors import BLACK, WHITE, mix
from picmaze.model.arrays import Box
from picmaze.model.curves import Points, points_on
from picmaze.model.maze import Maze
from picmaze.model.scenery import Cast, Prop
from picmaze.options.ages import Age
from picmaze.options.book import Stock
from picmaze.options.look import PAPER_LOOK, Look
from picmaze.page.canvas import widened
from picmaze.page.key_cards import plainer
from picmaze.page.landscape import Figurine, corners_of
from picmaze.page.layout import Layout
from picmaze.page.ornaments import add_pill, add_words_within, card, pill_width
from picmaze.page.sheet import Display
from picmaze.scene.keys import WAY_IN_COLOR
from picmaze.scene.marks import DISC, STAR, mark, plate
from picmaze.scene.scene_pen import ScenePen
from picmaze.scene.settings import settings
from picmaze.scene.shapes import Layer, Polygon, Scene
from picmaze.scene.view import View

#: Which of the decor's settings it has.
TURN = 0
#: The landscape's own frame lies off the sheet by this share of the sheet's width.
OFF_THE_SHEET = 0.016
HORIZON = 0.46
#: The edge of the title's letters is this share of the way from the setting's colour to black.
EDGE_DARKENING = 0.55
#: In years. A book from this age up has a white title, which looks less babyish than a yellow one.
OLDER_FROM = 7

# The front
TITLE = Display(size=118, most_height=0.25, bold=True)
#: The title and the subtitle stand above this level.
BELOW_WORDS = 0.29
#: This share of the height that they leave is above them, where the sky's things are.
SPARE_ABOVE = 0.85
SUBTITLE_SIZE = 23
#: The width + height * j of the place of a thing in the sky.
SKY_THING = 104 + 70j
#: The top and the bottom of the scene whose roads are shown; and of the row of friends.
WINDOW = 0.4, 0.875
#: In space, the scene has no sky of its own for the friends to stand in.
WINDOW_IN_SPACE = 0.49, 0.885
FRIENDS = 0.315, 0.5
FRIENDS_ON_THE_FRONT = 2
#: The first hero may take this share of the width, and reach up to this level.
HERO_WIDTH = 0.41
HERO_TOP = 0.3
#: The share of the way that the pencil has got; and its length.
SOLVED = 0.5
PENCIL_LENGTH = 95
#: Its line's direction is taken over this many cells.
PENCIL_STEPS_BACK = 3
PENCIL_COLOR = "#2f8fff"
#: Widths of a road. Nothing stands nearer than this to a road's middle.
ROUND_ROADS = 0.6
BADGE_RADIUS = 50
AUTHOR_SIZE = 24

# The back
#: The top and the bottom of the card, of its heading, its blurb and its list; and of the samples.
CARD = 0, 0.43
HEADING = 0.02, 0.115
BLURB = 0.115, 0.255
LIST = 0.265, 0.41
SAMPLES = 0.46, 0.76
BACK_HEROES = 0.79, 1
HEADING_SIZE = 50
BLURB_SIZE = 21
LIST_SIZE = 18
MOST_LISTED = 6
SAMPLES_SHOWN = 3
CORNER = 20
PADDING = 22
#: The white edge round a sample, and the gap between two.
SAMPLE_EDGE = 5
BETWEEN_SAMPLES = 16
#: The heroes at the foot take this share of the width, which leaves the barcode its place.
BESIDE_BARCODE = 0.68


class _RoadsAlone(ScenePen):
    """Draws a scene without its landscape, since the cover has a larger one."""

    def _land(self) -> list[Layer]:
        return []

    @cached_property
    def surroundings(self) -> list[Polygon]:
        return self._polygons(self._pads())


class ScenicCover(ChildrensCover):
    def __init__(
        self, layout: Layout, stock: Stock, age: Age | None, decor: Decor, mazes: Sequence[Maze]
    ) -> None:
        """`mazes` are the book's."""
        self._decor = replace(decor, is_colored=True)
        self._heroes = decor.heroes(TURN)
        self._mazes = mazes
        #: The outlines of all that the landscape's things keep clear of.
        self._taken: list[Points] = []
        super().__init__(layout, secrets=False, stock=stock, age=age)

    @property
    def cast(self) -> Cast:
        """That of the scene which `window` is for."""
        hero = self._heroes[0]
        goal = dict(self._decor.pairs)[hero]
        return Cast(hero, goal, self._decor.setting(TURN), True, self._layout.paper.language)

    def with_roads(self, maze: Maze, samples: Sequence[Maze]) -> Scene:
        """Return the finished cover, with this scene's roads on the front."""
        self._add_roads(maze)
        self._add_samples(samples)
        width, height = self.size
        # A thing that stood across the spine would be folded in two.
        self._taken.append(corners_of((width / 2 - SAFE / 2, 0, width / 2 + SAFE / 2, height)))
        sheet = widened((0, 0, width, height), OFF_THE_SHEET * width)
        shown = [*self._heroes[: 4 + FRIENDS_ON_THE_FRONT], str(self.cast.goal)]
        self._decor.vista(TURN, sheet, self._level(HORIZON), shown).add_to(self, self._taken)
        return self.scene()

    def _add_pattern(self, pitch: float) -> None:
        """The landscape takes the place of the faint maze."""

    def _ground(self) -> str:
        return self._decor.inks(TURN).deep

    @property
    def _edge_color(self) -> str:
        return mix(self.paper, BLACK, EDGE_DARKENING)

    @property
    def _is_for_older_children(self) -> bool:
        return bool(np.min(self._age or 0) >= OLDER_FROM)

    @property
    def _has_a_sky(self) -> bool:
        return bool(settings()[self._decor.setting(TURN)].horizon)

    def _level(self, share: float) -> float:
        return SAFE_TOP + share * self._height

    def _band(self, left: float, levels: tuple[float, float]) -> Box:
        """Return the box between two levels, across the safe area that begins at `left`."""
        top, bottom = map(self._level, levels)
        return left, top, left + self._width, bottom

    def _stand(self, figurines: Sequence[Figurine]) -> None:
        for figurine in figurines:
            self.polygons += figurine.drawn(is_colored=True)
            self._taken.append(figurine.outline)

    # The front

    def _set_front(self, left: float) -> Box:
        self._add_sky_things(left, self._set_titles(left))
        self._set_foot(left)
        return self._band(left, WINDOW if self._has_a_sky else WINDOW_IN_SPACE)

    def _add_sky_things(self, left: float, title: Box) -> None:
        """Add a thing in each top corner: beside the title, or above it if that has more room."""
        title_left, title_top, _, _ = title
        top = SAFE_TOP - SAFE / 2
        first = left - SAFE / 2
        last = left + self._width + SAFE / 2
        usual = SKY_THING * self._scale
        shrinking = min(1, max((title_left - first) / usual.real, (title_top - top) / usual.imag))
        size = shrinking * usual
        places = [(x, top, x + size.real, top + size.imag) for x in (first, last - size.real)]
        for thing in self._decor.sky_things(TURN, places):
            self.polygons += thing.drawn(is_colored=True, has_halo=False)
            self._taken.append(thing.outline)

    def _set_titles(self, left: float) -> Box:
        """Add the title and the subtitle, and return the title's box."""
        pages = self._layout.pages
        middle = left + self._width / 2
        title = self._text(pages.title, TITLE)
        title = replace(title, color=WHITE if self._is_for_older_children else SUNNY)
        subtitle = (pages.subtitle or self._layout.say("tagline")).replace("\\n", " ")
        size = self._text_size(SUBTITLE_SIZE)
        size *= min(1, self._width / pill_width(self, subtitle, size))
        spare = BELOW_WORDS * self._height - title.height - 2 * size
        top = SAFE_TOP + SPARE_ABOVE * spare
        bottom = self._set_outlined([title], middle, top)
        if subtitle:
            add_pill(self, subtitle, complex(middle, bottom + size), size, self._edge_color)
        self._taken.append(corners_of((left, top, left + self._width, bottom + 2 * size)))
        width = title.size * max(self.ems(line, bold=True) for line in title.lines)
        return middle - width / 2, top, middle + width / 2, bottom

    def _set_foot(self, left: float) -> None:
        """Add the badges in the two corners, and the author's name between them."""
        layout = self._layout
        radius = BADGE_RADIUS * self._scale
        y = self._level(1) + SAFE / 2 - radius  # their words are well within the safe area
        count = layout.say("count", number=layout.puzzles)
        ages = self._words_for(self._age) if self._age else ""
        for text, x in ((count, left + radius), (ages, left + self._width - radius)):
            if text:
                self._add_badge(text, complex(x, y), radius)
                self._taken.append(complex(x, y) + radius * DISC)
        width = self._width - 4 * radius
        author = self.block(layout.pages.author, self._text_size(AUTHOR_SIZE), width, radius, True)
        self._set_outlined([author], left + self._width / 2, y - author.height / 2)

    def _add_roads(self, maze: Maze) -> None:
        """Add the scene's roads and its goal, the heroes, and the pencil."""
        look = Look("lines", "light", path_color=WAY_IN_COLOR)
        view = self.view(maze, look, self.window, marks=0)
        pen = _RoadsAlone(maze, look, view.projection, view.wall_width, view.hairline)
        solved = first_part(maze, SOLVED)
        layers = *pen.washes(), *view.trail(solved), *pen.walls(None)
        self.draw(Scene(self.size, self.paper, layers, pen.pictures_but_the_hero()))
        self._keep_clear_of(view, pen)

        left, top, right, bottom = self._band(self.window[0], FRIENDS)
        hero = self._enlarged(pen.scenery.hero, view)
        above_roads = min(bottom, view.place(pen.roads.centres).imag.min() - view.pitch / 2)
        friends = self._heroes[1 : 1 + FRIENDS_ON_THE_FRONT]
        row = in_a_row(friends, (hero.box[2], top, right, above_roads))
        self._stand([*(replace(each, faces="left") for each in row), hero])

        tip = view.centre(int(solved[-1]))
        # It leans inwards, to stay on the cover; and up or down as the way goes, clear of its line.
        heading = tip - view.centre(int(solved[-PENCIL_STEPS_BACK:][0]))
        leaning = complex((left + right) / 2 - tip.real, heading.imag)
        self.polygons += pencil(tip, leaning, PENCIL_LENGTH * self._scale, PENCIL_COLOR)

    def _enlarged(self, hero: Prop, view: View) -> Figurine:
        """Return the hero as large as the cover allows, with its feet still on its pad."""
        feet = view.place(hero.centre + 0.5j * hero.height)
        left = self.window[0] - SAFE / 2
        place = left, self._level(HERO_TOP), left + HERO_WIDTH * self._width, feet.imag
        figurine = Figurine.within(hero.picture, place)
        # It moves back from the middle of that place to its pad, as far as the cover's edge allows.
        back = np.clip(figurine.centre.real - feet.real, 0, figurine.box[0] - left)
        return replace(figurine, centre=figurine.centre - back)

    def _keep_clear_of(self, view: View, pen: ScenePen) -> None:
        """Mark the roads, the pads and the goal as taken."""
        hexagon = DISC[:: len(DISC) // 6]
        for middle in points_on(pen.roads.middle_lines, 2).ravel():
            self._taken.append(view.place(middle + ROUND_ROADS * hexagon))
        self._taken += [view.place(pad.edge_at(np.angle(DISC))) for pad in pen.scenery.pads]
        goal = pen.scenery.goal
        assert goal
        self._taken.append(
            Figurine(goal.picture, view.place(goal.centre), view.pitch * goal.height).outline
        )

    # The back

    def _set_back(self, left: float, secrets: bool) -> list[Box]:
        layout = self._layout
        scale = self._scale
        above_barcode = self._add_barcode_space(left)
        barcode = left + BESIDE_BARCODE * self._width, above_barcode, left + self._width + SAFE
        self._taken.append(corners_of((*barcode, self.size[1])))
        box = self._band(left, CARD)
        self.panels += card(box, CORNER * scale, self._edge_color)
        self._taken.append(corners_of(box))

        def add(text: str, levels: tuple[float, float], size: float, color: str) -> None:
            first, top, last, bottom = self._band(left, levels)
            place = first + PADDING * scale, top, last - PADDING * scale, bottom
            add_words_within(self, text, place, size * scale, color)

        add(layout.say("count_inside", number=layout.puzzles), HEADING, HEADING_SIZE, self.paper)
        if layout.pages.blurb is None:
            usual = "blurb_older" if self._is_for_older_children else "blurb_friends"
            add(layout.say(usual), BLURB, BLURB_SIZE, BLACK)
            self._add_list(self._band(left, LIST))
        else:  # the user's own words take the list's place too
            add(layout.pages.blurb, (BLURB[0], LIST[1]), BLURB_SIZE, BLACK)

        _, top, _, bottom = self._band(left, BACK_HEROES)
        heroes = self._heroes[2 + FRIENDS_ON_THE_FRONT :][:2]
        self._stand(in_a_row(heroes, (left, top, left + BESIDE_BARCODE * self._width, bottom)))
        return [self._band(left, SAMPLES)]

    def _add_list(self, box: Box) -> None:
        """Add what the book has, in two columns, each line after a star."""
        lines = selling_points(self._layout, self._mazes)[:MOST_LISTED]
        size = self._text_size(LIST_SIZE)
        left, top, right, bottom = box
        padding = PADDING * self._scale
        width = (right - left - padding) / 2
        step = (bottom - top) / (MOST_LISTED // 2)
        for place, line in enumerate(lines):
            row, column = divmod(place, 2)
            star = complex(left + padding + column * width + size / 2, top + (row + 0.5) * step)
            self.polygons.append(mark(STAR, star, size / 2, self.paper))
            at = star + complex(size, size / 3)
            self.write(line, at, size, room=width - 2 * size, color=self.paper, anchor=0, bold=True)

    def _add_samples(self, samples: Sequence[Maze]) -> None:
        """Add some of the book's scenes in a row. They must not promise colour that it lacks."""
        ((left, top, right, bottom),) = self._example_boxes
        gap = BETWEEN_SAMPLES * self._scale
        edge = SAMPLE_EDGE * self._scale
        step = (right - left + gap) / max(1, len(samples))
        for place, maze in enumerate(samples):
            first = left + place * step
            room = widened((first, top, first + step - gap, bottom), -edge)
            view = self.view(plainer(maze), PAPER_LOOK, room, marks=0)
            mount = widened(view.box, edge)
            self.panels.append(plate(mount, 2 * edge, WHITE))
            self.draw(view.puzzle())
            self._taken.append(corners_of(mount))

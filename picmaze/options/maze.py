"""The options that decide a maze, and what each difficulty means."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

from picmaze.errors import PicmazeError
from picmaze.options.ages import LADDER, Age, Ages, Effort, Rung, age_at
from picmaze.options.ages import Difficulty as Difficulty
from picmaze.options.checks import StrPath, is_pair
from picmaze.options.table import Heading, Need, Table, option
from picmaze.options.values import File, GridSize, Notation, Number

Algorithm = Literal["walk", "kruskal", "dfs"]
Grid = Literal["square", "curved", "hex", "triangle", "round"]
PictureIn = Literal["solution", "walls"]
Ends = Literal["border", "inside"]
Side = Literal["top", "right", "bottom", "left"]
Trace = Literal["auto", "lines", "fill", "outline", "tones"]
Size = int | tuple[int, int]
#: Left, top, right and bottom, each in pixels or as text like "10%".
Crop = str | tuple[float | str, ...]

SIDES: tuple[str, ...] = get_args(Side)
OPPOSITE = dict(zip(SIDES, SIDES[2:] + SIDES[:2], strict=True))
#: The grids that are made of squares, straight or bent.
SQUARED = ("square", "curved")
#: The levels of a book that gets harder.
RISING: tuple[Difficulty, ...] = ("easy", "medium", "hard")
SHAPES = ("heart", "circle", "star", "egg", "tree", "flower", "moon", "cloud", "house", "hexagon")
MIN_SIDE, MAX_SIDE = 2, 1000
MAX_CURVED_SIDE = 500  # twice this would take half a minute, and over a gigabyte
MAX_WALLS_SIDE = 240
MAX_SEED = 2**32 - 1
MAIN, MAZE, PICTURE, WORDS = Heading.MAIN, Heading.MAZE, Heading.PICTURE, Heading.WORDS


@dataclass(frozen=True)
class Level:
    """What a difficulty means."""

    #: The least and the most cells on the longer side, when the drawing's detail decides.
    sizes: tuple[int, int]
    #: Within those, the grid grows until the drawing's likeness score reaches this.
    ample: float
    #: The most cells for a drawing that is still unclear at the top of `sizes`.
    largest: int
    plain_size: int
    #: For a picture in the walls: its size; the share of its cells that the solution takes; and the
    #: choices for each of those.
    drawn_size: int
    route_share: float
    choice_rate: float
    #: Cells across an n, for words.
    letter_size: int
    #: False branches for each cell of the route.
    fork_rate: float
    #: The fewest false branches that a maze gets, if there is room for them.
    least_forks: int
    #: Cells that a false branch runs before the generator takes it over.
    fork_depth: int
    #: How strongly a false branch heads for the goal; below 0, it heads away.
    lure: float
    #: A small outlying mark is dropped if its bridge is this many times its own cells.
    speck_reach: float
    #: The width of a cell on paper, and the least that it shrinks to for a drawing's detail.
    cell_mm: float
    least_cell_mm: float
    #: For small children: a simplified picture, dead ends of just `fork_depth`, and large marks.
    gentle: bool = False


LEVELS = {
    "beginner": Level(
        sizes=(18, 20),
        ample=0.8,
        largest=22,
        plain_size=8,
        drawn_size=13,
        route_share=0.25,
        choice_rate=0.07,
        letter_size=4,
        fork_rate=0,
        least_forks=5,
        fork_depth=4,
        lure=0,
        speck_reach=3,
        cell_mm=12.0,
        least_cell_mm=12.0,
        gentle=True,
    ),
    "easy": Level(
        sizes=(26, 40),
        ample=0.86,
        largest=68,
        plain_size=12,
        drawn_size=22,
        route_share=0.26,
        choice_rate=0.06,
        letter_size=5,
        fork_rate=0.045,
        least_forks=10,
        fork_depth=5,
        lure=-0.6,
        speck_reach=5,
        cell_mm=7.0,
        least_cell_mm=5.6,
    ),
    "medium": Level(
        sizes=(60, 120),
        ample=0.86,
        largest=240,
        plain_size=30,
        drawn_size=34,
        route_share=0.29,
        choice_rate=0.08,
        letter_size=8,
        fork_rate=0.2,
        least_forks=30,
        fork_depth=8,
        lure=0.3,
        speck_reach=14,
        cell_mm=4.6,
        least_cell_mm=4.2,
    ),
    "hard": Level(
        sizes=(84, 160),
        ample=0.86,
        largest=240,
        plain_size=60,
        drawn_size=52,
        route_share=0.33,
        choice_rate=0.11,
        letter_size=11,
        fork_rate=0.43,
        least_forks=45,
        fork_depth=9,
        lure=0.9,
        speck_reach=14,
        cell_mm=3.0,
        least_cell_mm=3.0,
    ),
}


def crop_edges(crop: Crop) -> list[tuple[float, bool]]:
    """Each edge's number, and whether that is a percentage."""
    parts = crop if isinstance(crop, tuple | list) else str(crop).split(",")
    found = [re.fullmatch(r"\s*(\d{1,9}(?:\.\d*)?)\s*(%|px)?\s*", str(part)) for part in parts]
    edges = [(float(match[1]), match[2] == "%") for match in found if match]
    if not len(edges) == len(parts) == 4:
        raise PicmazeError(
            f"A crop cannot be {crop!r}",
            "give LEFT,TOP,RIGHT,BOTTOM from the top left corner, in pixels or like 10%,0%,90%,50%",
        )
    return edges


@dataclass(frozen=True)
class Options(Table):
    """How a maze is made."""

    size: Size | None = option(
        None,
        MAIN,
        "Cells on the longer side, or on both.",
        GridSize(),
        usual="to suit",
    )
    difficulty: Difficulty = option("medium", MAIN, "Sets the false branches and the default size.")
    age: Age | None = option(
        None,
        MAIN,
        "Suit a child of 3 to 12, in place of a difficulty; a book rises through a range.",
        Ages(),
    )
    picture_in: PictureIn | None = option(
        None,
        MAIN,
        "Hide the picture in the solution, or show it in the walls.",
        needs=Need.PICTURE_OR_TEXT,
        noun="place for the picture",
        usual="solution; walls under age 7, and for a photo on paper",
    )
    grid: Grid | None = option(
        None,
        MAIN,
        "The cells. Curved walls follow the drawing's own line.",
        usual="square; round for a photo in the walls",
    )
    weave: bool = option(False, MAZE, "Passages of a plain maze cross over and under.")
    shape: StrPath | None = option(
        None,
        MAIN,
        f"The maze's outline: a picture's silhouette, picture for its own, or {', '.join(SHAPES)}.",
        File("NAME|FILE", ("picture", *SHAPES)),
    )
    seed: int | None = option(
        None, MAZE, "Repeats a maze exactly.", Number(0, MAX_SEED), usual="random"
    )
    stones: bool | None = option(
        None,
        MAZE,
        "Dots on cells that are walked but not coloured.",
        needs=Need.PICTURE_OR_TEXT,
        usual="where needed",
    )
    algorithm: Algorithm = option("walk", MAZE, "How the maze is filled in.")
    ends: Ends = option(
        "border", MAZE, "Doors in the outer wall, or the line's own tips.", noun="kind of ends"
    )
    start: Side | None = option(None, MAZE, "The side to start from.", noun="side")
    goal: Side | None = option(None, MAZE, "The side to finish at.", noun="side")
    crop: Crop | None = option(
        None,
        PICTURE,
        "Use just this box of the picture: pixels, or like 10%.",
        Notation(crop_edges, "L,T,R,B"),
        needs=Need.PICTURE,
    )
    cut_out: bool = option(
        False,
        PICTURE,
        "Remove a photo's background; needs picmaze[cutout].",
        needs=Need.PICTURE_OR_SHAPE,
    )
    trace: Trace = option(
        "auto",
        PICTURE,
        "Draw centre lines, the filled shape, its outline, or a photo's tones.",
        needs=Need.PICTURE,
        noun="way to trace",
    )
    threshold: int | None = option(
        None,
        PICTURE,
        "Whatever is darker than this is ink.",
        Number(1, 255, "1-255"),
        needs=Need.PICTURE,
        usual="measured",
    )
    invert: bool | None = option(
        None,
        PICTURE,
        "The light parts are the ink, or the dark.",
        needs=Need.PICTURE,
        usual="guessed",
    )
    color: bool = option(
        False, PICTURE, "Paint the solution in the picture's own colours.", needs=Need.PICTURE
    )
    capitals: bool = option(False, WORDS, "Set the words in capital letters.", needs=Need.TEXT)
    font: StrPath | None = option(
        None, WORDS, "A .ttf, .otf or .ttc font for the words.", needs=Need.LETTERING
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size is not None:
            side = Number(MIN_SIDE, self.largest)
            given: Any = self.size if is_pair(self.size) else [self.size]
            sides = tuple(side.checked(each, "size") for each in given)
            object.__setattr__(self, "size", sides if is_pair(sides) else sides[0])
        if self.rung:
            object.__setattr__(self, "difficulty", self.rung.difficulty)
        if self.weave and self.tiling not in SQUARED:
            raise PicmazeError(
                "Passages cross only on squares", "give `grid=square` or `grid=curved`"
            )
        if self.shape and self.grid == "round" and self.picture_in != "walls":
            raise PicmazeError(
                "A round maze has its own shape", "leave `shape` out, or give another `grid`"
            )

    @property
    def tiling(self) -> Grid:
        return self.grid or "square"

    @property
    def rung(self) -> Rung | None:
        """What its age calls for. One maze for a range of ages suits the middle of it."""
        return LADDER[age_at(self.age, 0.49)] if self.age else None

    def effort(self, cells: int, more_choices: float = 1) -> Effort:
        """How much work a maze of so many cells is to be."""
        if self.rung:
            return self.rung.aim
        level = LEVELS[self.difficulty]
        steps = level.route_share * cells
        choices = more_choices * level.choice_rate * steps
        return Effort(
            (round(0.8 * steps), round(1.2 * steps)),
            (round(0.75 * choices), round(1.25 * choices) + 1),
        )

    def facing_sides(self) -> tuple[str, str]:
        """Those that were asked for; or else opposite ones, from the top down."""
        start = self.start or OPPOSITE[self.goal or "bottom"]
        return start, self.goal or OPPOSITE[start]

    @property
    def largest(self) -> int:
        """The most cells that a side may have."""
        if self.picture_in == "walls":
            return MAX_WALLS_SIDE
        return MAX_CURVED_SIDE if self.grid == "curved" else MAX_SIDE

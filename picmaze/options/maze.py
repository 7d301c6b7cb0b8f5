"""The options that decide a maze. `combining` says which of them go together."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

from picmaze.errors import PicmazeError
from picmaze.options.ages import Age, Ages, middle_of
from picmaze.options.checks import StrPath, is_pair
from picmaze.options.levels import AGES, LEVELS, USUAL_DIFFICULTY, Difficulty, Level
from picmaze.options.table import Heading, Need, Table, option, options_in
from picmaze.options.values import File, GridSize, Notation, Number

Algorithm = Literal["walk", "kruskal", "dfs"]
Grid = Literal["square", "curved", "hex", "triangle", "round", "roads"]
PictureIn = Literal["solution", "walls", "scene"]
Ends = Literal["border", "inside"]
Side = Literal["top", "right", "bottom", "left"]
Trace = Literal["auto", "lines", "fill", "outline", "tones"]
#: The cells on the longer side; or the columns and rows.
Size = int | tuple[int, int]
#: Left, top, right and bottom, each in pixels or as text like "10%".
Crop = str | tuple[float | str, ...]

SIDES: tuple[str, ...] = get_args(Side)
OPPOSITE = {"top": "bottom", "right": "left", "bottom": "top", "left": "right"}
#: The grids that are made of squares, straight or bent.
SQUARED = ("square", "curved")
SHAPES = ("heart", "circle", "star", "egg", "tree", "flower", "moon", "cloud", "house", "hexagon")
#: The fewest and the most cells along a side of a maze.
MIN_SIDE = 2
MAX_SIDE = 1000
#: The most for a curved maze. Twice this would take half a minute, and over a gigabyte.
MAX_CURVED_SIDE = 500
#: The most for roads, which would be hair-thin on any paper beyond this.
MAX_ROADS_SIDE = 120
#: The most for a picture in the walls, where every cell is worked out in pixels.
MAX_WALLS_SIDE = 240
MAX_SEED = 2**32 - 1
#: One edge of a crop: a number, and perhaps its unit.
CROP_EDGE = re.compile(r"\s*(\d{1,9}(?:\.\d*)?)\s*(%|px)?\s*")

MAIN = Heading.MAIN
MAZE = Heading.MAZE
PICTURE = Heading.PICTURE
WORDS = Heading.WORDS


def crop_edges(crop: Crop) -> list[tuple[float, bool]]:
    """Return each edge's number, and whether that is a percentage; or refuse the crop."""
    parts = crop if isinstance(crop, tuple | list) else str(crop).split(",")
    matches = [CROP_EDGE.fullmatch(str(part)) for part in parts]
    if len(matches) != 4 or not all(matches):
        raise PicmazeError(
            f"A crop cannot be {crop!r}",
            "give LEFT,TOP,RIGHT,BOTTOM from the top left corner, in pixels or like 10%,0%,90%,50%",
        )
    return [(float(match[1]), match[2] == "%") for match in matches if match]


@dataclass(frozen=True)
class Reading(Table):
    """How a picture or a text is read."""

    crop: Crop | None = option(
        None,
        PICTURE,
        "Use just this box of the picture: pixels, or like 10%.",
        Notation(crop_edges, "L,T,R,B"),
    )
    cut_out: bool | None = option(
        None,
        PICTURE,
        "Remove a photo's background, or keep it.",
        usual="removed, with picmaze[cutout]",
    )
    trace: Trace = option(
        "auto",
        PICTURE,
        "Draw centre lines, the filled shape, its outline, or a photo's tones.",
        noun="way to trace",
    )
    threshold: int | None = option(
        None,
        PICTURE,
        "Whatever is darker than this is ink.",
        Number(1, 255, "1-255"),
        usual="measured",
    )
    invert: bool | None = option(
        None,
        PICTURE,
        "The light parts are the ink, or the dark.",
        usual="guessed",
    )
    color: bool = option(
        False,
        PICTURE,
        "Paint the solution in the picture's own colours.",
    )
    capitals: bool = option(
        False,
        WORDS,
        "Set the words in capital letters.",
    )
    font: StrPath | None = option(
        None, WORDS, "A .ttf, .otf or .ttc font for the words.", needs=Need.LETTERING
    )


@dataclass(frozen=True)
class Options(Reading):
    """How a maze is made."""

    size: Size | None = option(
        None,
        MAIN,
        "Cells on the longer side, or on both.",
        GridSize(),
        usual="to suit",
    )
    difficulty: Difficulty | None = option(
        None, MAIN, "Sets the false branches and the default size.", usual=USUAL_DIFFICULTY
    )
    age: Age | None = option(
        None,
        MAIN,
        "Suit a child of 3 to 12, in place of a difficulty; a book rises through a range.",
        Ages(),
    )
    picture_in: PictureIn | None = option(
        None,
        MAIN,
        "Hide the picture in the solution, show it in the walls, or make it the hero of a scene.",
        noun="place for the picture",
        usual="solution; a scene under age 7; walls for a photo on paper",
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
        usual="where needed",
    )
    algorithm: Algorithm = option("walk", MAZE, "How the maze is filled in.")
    ends: Ends = option(
        "border", MAZE, "Doors in the outer wall, or the line's own tips.", noun="kind of ends"
    )
    start: Side | None = option(None, MAZE, "The side to start from.", noun="side")
    goal: Side | None = option(None, MAZE, "The side to finish at.", noun="side")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size is not None:
            object.__setattr__(self, "size", checked_size(self.size, self.largest))

    @property
    def largest(self) -> int:
        """The most cells that a side may have."""
        if self.picture_in == "scene" or self.grid == "roads":
            return MAX_ROADS_SIDE
        if self.picture_in == "walls":
            return MAX_WALLS_SIDE
        return MAX_CURVED_SIDE if self.grid == "curved" else MAX_SIDE

    @property
    def reading(self) -> Reading:
        """Just the options that say how its picture is read."""
        return Reading(**{name: getattr(self, name) for name in options_in(Reading)})

    @property
    def level(self) -> Level:
        """The preset for its age, or else its difficulty. A range stands for its middle age."""
        if self.age:
            return AGES[middle_of(self.age)]
        return LEVELS[self.difficulty or USUAL_DIFFICULTY]


def checked_size(size: Any, largest: int) -> Size:
    """Return a size as one int or two, or refuse it if a side is out of range."""
    side = Number(MIN_SIDE, largest)
    try:
        if is_pair(size):
            columns, rows = size
            return int(side.checked(columns, "size")), int(side.checked(rows, "size"))
        return int(side.checked(size, "size"))
    except PicmazeError as error:
        raise PicmazeError.of(error.problem, option="size") from None

"""The options as typed keywords, so that a type checker or an editor can check a caller's.

Python cannot make these from the tables of options, so a test proves that the two agree.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from picmaze.options.ages import Age
from picmaze.options.book import Answers, Stock
from picmaze.options.checks import StrPath
from picmaze.options.levels import Difficulty
from picmaze.options.look import Show, Style
from picmaze.options.making import Length, Machine
from picmaze.options.maze import Algorithm, Crop, Ends, Grid, PictureIn, Side, Size, Trace
from picmaze.options.paper import Language, Orientation, PaperSize
from picmaze.options.story import Activity


class MazeKeywords(TypedDict, total=False):
    size: Size | None
    difficulty: Difficulty | None
    age: Age | str | None
    picture_in: PictureIn | None
    grid: Grid | None
    weave: bool
    shape: StrPath | None
    seed: int | None
    stones: bool | None
    algorithm: Algorithm
    ends: Ends
    start: Side | None
    goal: Side | None
    crop: Crop | None
    cut_out: bool | None
    trace: Trace
    threshold: int | None
    invert: bool | None
    color: bool
    capitals: bool
    font: StrPath | None


class LookKeywords(TypedDict, total=False):
    style: Style | None
    theme: str | None
    wall_width: float | None
    wall_color: str | None
    paper_color: str | None
    path_color: str | None


class MotionKeywords(TypedDict, total=False):
    show: Show
    seconds: float
    fps: int
    loops: int


class PaperKeywords(TypedDict, total=False):
    paper: PaperSize | None
    cell: str | float | None
    orientation: Orientation
    language: Language
    large_print: bool
    card: bool
    message: str | None
    gift: bool
    tile: PaperSize | None


class MachineKeywords(TypedDict, total=False):
    made_for: Machine | None
    pen: Length
    kerf: Length
    center_lines: bool
    ball: Length | None


class StoryKeywords(TypedDict, total=False):
    start_picture: StrPath | None
    goal_picture: StrPath | None
    story: str | None
    activity: Activity | None
    quiz: StrPath | None
    bare: bool


class BookKeywords(TypedDict, total=False):
    per_page: Literal[1, 2, 4, 6]
    answers: Answers | None
    title: str | None
    instructions: str | None
    name_line: bool
    kdp: bool
    title_page: bool | None
    subtitle: str | None
    author: str | None
    copyright: str | None
    how_to: bool
    dividers: bool
    blank_backs: bool
    first_page: int
    captions: bool
    index: bool
    certificate: bool | None
    blurb: str | None
    cover_picture: StrPath | None
    cover_theme: str
    stock: Stock | None
    wording: Mapping[str, str] | None
    cover: StrPath | None
    out_dir: StrPath | None
    format: Sequence[str]


class MakeKeywords(
    MazeKeywords, LookKeywords, PaperKeywords, MachineKeywords, StoryKeywords, total=False
):
    title: str | None
    trail: str | None


class SheetsKeywords(MazeKeywords, LookKeywords, PaperKeywords, BookKeywords, StoryKeywords):
    pass


class SaveKeywords(LookKeywords, MachineKeywords):
    pass


class FilmKeywords(LookKeywords, MotionKeywords):
    pass

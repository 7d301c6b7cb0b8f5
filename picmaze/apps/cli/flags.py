"""The options that several commands share. Their defaults come from the API's own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from picmaze.apps.cli.paths import File
from picmaze.options.checks import parse_pair
from picmaze.options.look import THEMES, Look, Motion, Show, Style
from picmaze.options.maze import (
    LEVELS,
    SHAPES,
    SIDES,
    Algorithm,
    Difficulty,
    Ends,
    Grid,
    Options,
    Size,
    Trace,
)
from picmaze.options.paper import PAPERS, Language, Orientation, Paper

Command = TypeVar("Command", bound=Callable[..., Any])
FILE = File(path_type=Path, readable=False)


class GridSize(click.ParamType[Size]):
    name = "N|COLUMNSxROWS"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Size:
        size = int(value) if value.strip().isdecimal() and len(value) < 10 else parse_pair(value)
        if size is None:
            self.fail(f"{value!r} is not a size; give a number like 60, or 35x50.", param, ctx)
        return size

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name


def choice(values: Any) -> click.Choice[str]:
    return click.Choice(get_args(values) or list(values), case_sensitive=False)


def together(*flags: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return apply


def once(*names: str, **settings: Any) -> Callable[[Command], Command]:
    """An option that names a file. Click would keep the last of several, and lose the others."""

    def only_value(context: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(values) > 1:
            raise click.BadParameter("give it just once.", context, option)
        return values[0] if values else None

    return click.option(*names, multiple=True, callback=only_value, **settings)


def output(default: str, formats: str) -> Callable[[Command], Command]:
    help_text = f"File to write; may be repeated. Its suffix picks the format: {formats}."
    return click.option(
        "-o",
        "--output",
        "outputs",
        type=FILE,
        metavar="FILE",
        multiple=True,
        show_default=default,
        help=help_text,
    )


def maze_flags(*more_levels: str) -> Callable[[Command], Command]:
    option = click.option
    return together(
        option(
            "--text",
            "texts",
            multiple=True,
            help="Hide these words, alone or under the picture; \\n starts a new line.",
        ),
        option("--plain", is_flag=True, help="No picture: just a maze."),
        option(
            "--size",
            type=GridSize(),
            show_default="to suit",
            help="Cells on the longer side, or on both.",
        ),
        option(
            "--seed", type=int, metavar="N", show_default="random", help="Repeats a maze exactly."
        ),
        option(
            "--difficulty",
            type=choice([*get_args(Difficulty), *more_levels]),
            default=Options.difficulty,
            help="Sets the false branches and the default size.",
        ),
        option(
            "--grid",
            type=choice(Grid),
            default=Options.grid,
            help="Curved walls follow the drawing's own line.",
        ),
        option(
            "--shape",
            type=File(readable=False),
            metavar="NAME|FILE",
            help=f"The maze's outline: a picture's silhouette, or {', '.join(SHAPES)}.",
        ),
        option(
            "--algorithm",
            type=choice(Algorithm),
            default=Options.algorithm,
            help="How the maze is filled in.",
        ),
        option(
            "--ends",
            type=choice(Ends),
            default=Options.ends,
            help="Doors in the outer wall, or the line's own tips.",
        ),
        option("--start", type=choice(SIDES), help="The side to start from."),
        option("--goal", type=choice(SIDES), help="The side to finish at."),
        option(
            "--trace",
            type=choice(Trace),
            default=Options.trace,
            help="Draw centre lines, the filled shape, its outline, or a photo's tones.",
        ),
        option(
            "--cut-out", is_flag=True, help="Remove a photo's background; needs picmaze[cutout]."
        ),
        option(
            "--threshold",
            type=int,
            metavar="1-255",
            show_default="measured",
            help="Whatever is darker than this is ink.",
        ),
        option(
            "--invert/--no-invert",
            default=Options.invert,
            show_default="guessed",
            help="The light parts are the ink, or the dark.",
        ),
        option(
            "--crop",
            metavar="L,T,R,B",
            help="Use just this box of the picture: pixels, or like 10%.",
        ),
        option(
            "--stones/--no-stones",
            default=Options.stones,
            show_default="where needed",
            help="Dots on cells that are walked but not coloured.",
        ),
        option("--capitals", is_flag=True, help="Set the words in capital letters."),
        option("--color", is_flag=True, help="Paint the solution in the picture's own colours."),
        option(
            "--font", type=FILE, metavar="FILE", help="A .ttf, .otf or .ttc font for the words."
        ),
    )


def look_flags(defaults: Look) -> Callable[[Command], Command]:
    option = click.option
    return together(
        option(
            "--style", type=choice(Style), show_default=defaults.style, help="The walls' shape."
        ),
        option("--theme", type=choice(THEMES), show_default=defaults.theme, help="The colours."),
        option(
            "--wall-width",
            type=float,
            metavar="0.02-0.6",
            show_default="by style",
            help="As a share of a cell.",
        ),
        option("--wall-color", metavar="COLOR", help="A name, or one like #ff8800."),
        option("--paper-color", metavar="COLOR", help="The background's colour."),
        option("--path-color", metavar="COLOR", help="The solution's colour."),
    )


def paper_flags(default: str) -> Callable[[Command], Command]:
    cells = ", ".join(f"{name} {level.cell_mm:g}mm" for name, level in LEVELS.items())
    sizes = f"{', '.join(PAPERS)}, or a size like 6x9 (inches) or 170x240mm"
    option = click.option
    return together(
        option(
            "--paper", metavar="NAME|WxH", show_default=default, help=f"Fill this page: {sizes}."
        ),
        option("--cell", metavar="WIDTH", show_default=cells, help="A cell on paper, such as 5mm."),
        option(
            "--orientation",
            type=choice(Orientation),
            default=Paper.orientation,
            help="Of the page; auto turns a wide maze.",
        ),
        option(
            "--language",
            type=choice(Language),
            default=Paper.language,
            help="Of a page's fixed words; model-translated.",
        ),
        option("--large-print", is_flag=True, help="Set a page's words at 16 points or more."),
        option("--card", is_flag=True, help="A greeting card, to fold in half."),
    )


def motion_flags(show: str) -> Callable[[Command], Command]:
    option = click.option
    return together(
        option(
            "--show",
            type=choice(Show),
            show_default=show,
            help="What the animation shows; all is build, then solve.",
        ),
        option(
            "--seconds", type=float, metavar="S", default=Motion.seconds, help="Its whole length."
        ),
        option("--fps", type=int, metavar="N", default=Motion.fps, help="Frames per second."),
        option(
            "--loops",
            type=int,
            metavar="N",
            show_default="for ever",
            help="How many times a GIF or WebP plays.",
        ),
    )


pixels = click.option("--pixels", metavar="WxH", show_default="to suit", help="The picture's size.")
workers = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    show_default="every core",
    help="Mazes to make at once.",
)
device = click.option(
    "--device", metavar="SERIAL", show_default="ANDROID_SERIAL", help="Which phone."
)
send = click.option("--send", is_flag=True, help="Also put it in the Android phone's gallery.")

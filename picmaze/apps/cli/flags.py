"""Turn the tables of options into click's flags, and list those under headings in `--help`."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from picmaze.apps.cli.paths import ExpandedPath
from picmaze.options.maze import Size
from picmaze.options.table import Heading, Need, Option, Table, options_in
from picmaze.options.values import File, GridSize, Number, OneOf, SomeOf, Switch

Function = TypeVar("Function", bound=Callable[..., Any])
FILE = ExpandedPath(path_type=Path, readable=False)


def flag_word(keyword: str) -> str:
    """`for` cannot be a keyword in Python."""
    return "for" if keyword == "made_for" else keyword.replace("_", "-")


class Flag(click.Option):
    def __init__(
        self,
        *names: Any,
        heading: Heading = Heading.OTHER,
        needs: Need | None = None,
        in_table: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(*names, **settings)
        self.heading, self.needs, self.in_table = heading, needs, in_table

    def was_typed(self, context: click.Context) -> bool:
        return context.get_parameter_source(str(self.name)) == ParameterSource.COMMANDLINE


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        """Pass on only a table's options that were typed, so that no default overrides a plan."""
        for each in self.params:
            if isinstance(each, Flag) and each.in_table and not each.was_typed(ctx):
                del ctx.params[str(each.name)]
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in Heading}
        for each in self.get_params(ctx):
            if record := each.get_help_record(ctx):
                sections[getattr(each, "heading", Heading.OTHER)].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records, col_max=24)


class SizeType(click.ParamType[Size]):
    name = "size"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(size := GridSize().parse(value), str):
            self.fail(f"{value!r} is not a size; give a number like 60, or 35x50.", param, ctx)
        return size


def choice(values: Collection[Any]) -> click.Choice[Any]:
    return click.Choice(list(values), case_sensitive=False)


def _only_value(context: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    if len(values) > 1:
        raise click.BadParameter("give it just once.", context, option)
    return values[0] if values else None


flag = partial(click.option, cls=Flag)
#: For a flag that names an output. Click would keep the last of several, and lose the others.
ONCE: dict[str, Any] = {"multiple": True, "callback": _only_value}


def table(
    options: type[Table], usual: Mapping[str, Any] = {}, **types: Any
) -> Callable[[Function], Function]:
    """Add a table's flags. By name, a command may give its `usual` values, and its own types."""

    def decorate(command: Function) -> Function:
        for name, option in reversed([*options_in(options).items()]):
            if option.heading:
                word = flag_word(name)
                has_opposite = isinstance(option.value, Switch) and option.default is not False
                command = flag(
                    f"--{word}/--no-{word}" if has_opposite else f"--{word}",
                    name,
                    default=option.default,
                    show_default=usual.get(name) or option.usual or True,
                    help=option.help,
                    metavar=option.value.metavar,
                    heading=option.heading,
                    needs=option.needs,
                    in_table=True,
                    **{"type": types[name]} if name in types else _reading(option),
                )(command)
        return command

    return decorate


def _reading(option: Option) -> dict[str, Any]:
    """The settings with which click reads this kind of value."""
    match value := option.value:
        case Switch():
            return {"is_flag": True}
        case OneOf():
            return {"type": choice(value.choices), "multiple": isinstance(value, SomeOf)}
        case Number():
            return {"type": type(value.least)}
        case GridSize():
            return {"type": SizeType()}
        case File() if value.takes_names:  # as text, to tell ./heart from heart
            return {"type": ExpandedPath(readable=False)}
        case File():
            return {"type": FILE} | (ONCE if value.is_output else {})
    return {}


def output(
    default: str, formats: Collection[str], also: str = ""
) -> Callable[[Function], Function]:
    listed = ", ".join(formats).replace("frames", "or frames/%04d.png")
    return flag(
        *("-o", "--output", "outputs"),
        type=FILE,
        metavar="FILE",
        multiple=True,
        show_default=default,
        help=f"File to write; may be repeated. Its suffix picks the format: {listed}{also}.",
        heading=Heading.MAIN,
    )


text = flag(
    *("--text", "texts"),
    multiple=True,
    help="Hide these words, alone or under the picture; \\n starts a new line.",
    heading=Heading.MAIN,
)
subject = flag(
    *("--subject", "subjects"),
    metavar="NAME|TOPIC",
    multiple=True,
    help="A ready picture, such as cat or animals; `picmaze subjects` lists them.",
    heading=Heading.MAIN,
)
puzzles = flag(
    "--puzzles",
    type=int,
    metavar="N",
    show_default="one for each source",
    help="Take this many from the sources, repeating none until it must.",
    heading=Heading.MAIN,
)
plain = flag("--plain", is_flag=True, help="No picture: just a maze.", heading=Heading.MAIN)
pixels = flag(
    "--pixels",
    metavar="WxH",
    show_default="to suit",
    help="The picture's size.",
    heading=Heading.LOOK,
    needs=Need.IMAGE,
)
file_flag = partial(flag, heading=Heading.FILES)
workers = file_flag(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    show_default="every core",
    help="Mazes to make at once.",
)
device = file_flag(
    "--device",
    metavar="SERIAL",
    show_default="ANDROID_SERIAL",
    help="Which phone.",
    needs=Need.SENDING,
)
send = file_flag("--send", is_flag=True, help="Also put it in the Android phone's gallery.")

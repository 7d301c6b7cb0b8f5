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
from picmaze.options.values import File, GridSize, Number, OneOf, SomeOf, Switch, Value

Function = TypeVar("Function", bound=Callable[..., Any])
#: The type of a path. click does not check it, since picmaze's own messages say more.
FILE = ExpandedPath(path_type=Path, readable=False)


def flag_word(keyword: str) -> str:
    """Return an option's name as a flag spells it. `for` cannot be a keyword in Python."""
    return "for" if keyword == "made_for" else keyword.replace("_", "-")


class Flag(click.Option):
    """A click option that also knows its section of `--help`, and what it needs."""

    def __init__(
        self,
        *names: Any,
        heading: Heading = Heading.OTHER,
        needs: Need | None = None,
        in_table: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(*names, **settings)
        #: Its section of `--help`.
        self.heading = heading
        #: What must be written for it to have an effect.
        self.needs = needs
        #: Whether it was declared in a table of options, and not by the command itself.
        self.in_table = in_table

    def was_typed(self, context: click.Context) -> bool:
        return context.get_parameter_source(str(self.name)) == ParameterSource.COMMANDLINE


class Command(click.Command):
    """A click command whose options are `Flag`s."""

    def invoke(self, ctx: click.Context) -> Any:
        """Pass on only a table's options that were typed, so that no default overrides a plan."""
        for each in self.params:
            if isinstance(each, Flag) and each.in_table and not each.was_typed(ctx):
                del ctx.params[str(each.name)]
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the options in `--help` under their headings."""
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
        size = GridSize().parse(value)
        if isinstance(size, str):  # it was not understood
            self.fail(f"{value!r} is not a size; give a number like 60, or 35x50.", param, ctx)
        return size


def choice(values: Collection[Any]) -> click.Choice[Any]:
    return click.Choice(list(values), case_sensitive=False)


def _only_value(context: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    if len(values) > 1:
        raise click.BadParameter("give it just once.", context, option)
    return values[0] if values else None


#: A decorator like `click.option`, which also takes the arguments of `Flag`.
flag = partial(click.option, cls=Flag)
#: For a flag that names an output. Click would keep the last of several, and lose the others.
ONCE: dict[str, Any] = {"multiple": True, "callback": _only_value}


def table(
    options: type[Table], usual: Mapping[str, Any] = {}, **types: Any
) -> Callable[[Function], Function]:
    """Return a decorator that gives a command a flag for each option of a table.

    By an option's name, `usual` may give the default that `--help` shows, and `types` a click type.
    """

    def decorate(command: Function) -> Function:
        # Decorators apply from the last to the first.
        for name, option in reversed([*options_in(options).items()]):
            if option.heading:
                command = _flag_for(name, option, usual.get(name), types.get(name))(command)
        return command

    return decorate


def _flag_for(
    name: str, option: Option, usual: Any, own_type: Any
) -> Callable[[Function], Function]:
    word = flag_word(name)
    # A switch that picmaze may turn on by itself also needs a way to be turned off.
    has_opposite = isinstance(option.value, Switch) and option.default is not False
    parsing = {"type": own_type} if own_type else _parsing(option.value)
    return flag(
        f"--{word}/--no-{word}" if has_opposite else f"--{word}",
        name,
        default=option.default,
        show_default=usual or option.usual or True,
        help=option.help,
        metavar=option.value.metavar,
        heading=option.heading,
        needs=option.needs,
        in_table=True,
        **parsing,
    )


def _parsing(value: Value) -> dict[str, Any]:
    """Return the settings with which click reads this kind of value."""
    match value:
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
    """Return the decorator for a command's -o. `also` is added to its help."""
    listed = ", ".join(formats).replace("frames", "or frames/%04d.png")
    return flag(
        "-o",
        "--output",
        "outputs",
        type=FILE,
        metavar="FILE",
        multiple=True,
        show_default=default,
        help=f"File to write; may be repeated. Its suffix picks the format: {listed}{also}.",
        heading=Heading.MAIN,
    )


# The flags that several commands share.

text = flag(
    "--text",
    "texts",
    multiple=True,
    help="Hide these words, alone or under the picture; \\n starts a new line.",
    heading=Heading.MAIN,
)
subject = flag(
    "--subject",
    "subjects",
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

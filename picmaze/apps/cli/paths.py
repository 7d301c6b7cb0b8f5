"""File arguments. Windows' shells expand nothing in them, so picmaze does."""

import glob
import os
import platform
from pathlib import Path
from typing import Any

import click


class ExpandedPath(click.Path):
    """On Windows, with `~` and variables expanded."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if platform.system() == "Windows" and not os.path.lexists(value):
            value = os.path.expandvars(os.path.expanduser(value))  # noqa: PTH111
        return super().convert(value, param, ctx)


def wildcards(context: click.Context, argument: click.Parameter, given: Any) -> Any:
    """Expand * and ? on Windows. A pattern with no match is kept, and later reported missing."""
    if platform.system() != "Windows" or not given:
        return given
    if isinstance(given, tuple):
        return tuple(path for pattern in given for path in _matches(pattern))
    paths = _matches(given)
    if len(paths) > 1:
        raise click.BadParameter(f"{given} matches several files; give one.", context, argument)
    return paths[0]


def _matches(pattern: Path) -> list[Path]:
    """Return the files that a pattern matches, or else the pattern itself."""
    escaped = str(pattern).replace("[", "[[]")  # on Windows, a bracket is just part of a name
    found = glob.glob(escaped, recursive=True)  # noqa: PTH207
    return sorted(map(Path, found)) or [pattern]

"""Say which of the options that were given had no effect."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from picmaze.errors import Problem

if TYPE_CHECKING:
    from picmaze.system.sources import Source


def unused(given: Collection[str], names: str, needs: str, present: object) -> list[Problem]:
    """A warning, if any of these options was given though what it `needs` is not `present`."""
    idle = [f"`{name}`" for name in names.split() if name in given and not present]
    return [Problem(f"There is no {needs}", f"{', '.join(idle)} had no effect")] if idle else []


def unused_by(sources: Sequence["Source"], given: Collection[str]) -> list[Problem]:
    has_picture = any(source.picture is not None for source in sources)
    has_text = any(source.text is not None for source in sources)
    return [
        *unused(given, "trace crop threshold invert color", "picture to read", has_picture),
        *unused(given, "cut_out", "picture to read", has_picture or "shape" in given),
        *unused(given, "capitals", "text to hide", has_text),
        *unused(given, "stones", "picture or text to hide", has_picture or has_text),
    ]

"""The layers of a ready picture, each of which lies over those before it.

`painting` reads a drawing into layers, and `finishing` turns them into patches.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from picmaze.model.story import Patch
from picmaze.subjects.areas import Area
from picmaze.subjects.shapes import Stroke


class Marking(NamedTuple):
    """A cheek, a belly or a stripe, which has been cut to the part that it is on."""

    color: str
    area: Area
    #: Empty unless it is outlined.
    edges: list[Stroke]


@dataclass
class Part:
    """A solid piece of a picture, such as a head or a leg. It is shaded, and casts a shadow."""

    color: str
    area: Area
    #: Its outline, but for where it grows out of another part.
    edges: list[Stroke]
    markings: list[Marking] = field(default_factory=list)
    #: The disc in which a limb grows out of another part. No shade or shadow shows a seam there.
    root: Area | None = None


class Lines(NamedTuple):
    """Lines, which have no width yet."""

    lines: list[Stroke]
    #: The colour of the part that they are drawn on.
    on_color: str


class Glyph(NamedTuple):
    """A picture from the font, as `coloring` colours it."""

    patches: list[Patch]


#: A plain patch is for something small, such as an eye, which is neither shaded nor outlined.
Layer = Part | Lines | Glyph | Patch

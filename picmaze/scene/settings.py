r"""The places in which a scene may be set, which are listed in settings.toml.

    +------------------------------------+
    |   (sun)      (cloud)               |   `overhead`, in the `sky`
    |  /\/\   ___/\/\     .--.           |   `rows` of hills or roofs, from the back to the front
    |~~~~(tree)~~~~~~~~~(barn)~~~~~~~~~~~|   `on_horizon`
    |  ==========  (tree)    "    "      |   `large` and `small` things, and the `texture`
    |  "  (flower)  =========== (snail)  |   `at_dead_ends`
    |%%%%     "      %%%%%%%%       %%%%%|   `undergrowth`
    +------------------------------------+

Things are named as in subjects/drawings/, or by the id of a ready picture that has a drawing there.
In the file, a list of names is one string, and a setting that is `like` another has all of that
one's keys until it gives its own.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from picmaze.colors import WHITE

#: In `suits`, this stands for a hero that is the user's own picture, or an emoji with no name.
OWN = "own"
#: The keys whose values are lists of names.
LISTS = "suits", "overhead", "on_horizon", "large", "small", "at_dead_ends", "undergrowth"
#: Millimetres, on an A4 page. The size of a thing that the file gives none.
USUAL_SIZE = 20
#: A scene may have this many of a thing that is commonplace.
COMMONPLACE_COPIES = 2


class RowStyle(NamedTuple):
    """One drawing, repeated right across the backdrop."""

    piece: str
    #: Its height, as a share of the sky's.
    height: float
    #: Its colour here. Such a row is far away, so it is pale. With none, it is drawn as it is.
    color: str = ""
    #: From one to the next, as a share of the drawing's width.
    step: float = 0.62
    #: Whether the sizes and steps vary, as those of hills do.
    is_uneven: bool = True
    #: Whether it hangs from the top of the scene.
    hangs: bool = False


@dataclass(frozen=True)
class Locale:
    """One setting, such as a meadow or the seabed: its colours, and what may stand in it."""

    name: str
    #: The heroes that belong here, and the topics and goals that it goes well with.
    suits: tuple[str, ...]

    #: The colour of the page's title.
    title: str
    sky: str
    ground: str
    road: str
    rim: str
    #: The colour of the strip beside a road, and whether that has bumps, as a hedge has.
    verge: str
    bumpy: bool = False
    #: The colours of the undergrowth, which take turns. With none, it has that of the verge.
    growth: Sequence[str] = ()
    #: The colour towards which the sky pales at the horizon. In space, that of a nebula.
    glow: str = WHITE
    #: The colours of what is marked on a road, if it has any of these.
    dots: str = ""
    dashes: str = ""
    rails: str = ""
    stripes: Sequence[str] = ()

    #: Whether its things swim or fly, and so cast no shadows.
    floats: bool = False
    #: The shape of the line where ground meets sky. It is "" in space, which has none.
    horizon: Literal["rolling", "waves", "level", ""] = "rolling"
    #: One of `textures.TEXTURES`; or "tiles", for the floor of a room, which has no specks.
    texture: str = "grains"

    #: These, and the names that follow, are placed as in the module's diagram.
    rows: tuple[RowStyle, ...] = ()
    overhead: tuple[str, ...] = ()
    on_horizon: tuple[str, ...] = ()
    large: tuple[str, ...] = ()
    small: tuple[str, ...] = ()
    at_dead_ends: tuple[str, ...] = ()
    undergrowth: tuple[str, ...] = ()

    @property
    def is_tiled(self) -> bool:
        return self.texture == "tiles"


@cache
def settings() -> Mapping[str, Locale]:
    """Return every setting, by its name. The file's table of `things` is no setting."""
    tables = {name: dict(table) for name, table in _file().items() if name != "things"}
    for name, table in tables.items():
        if "like" in table:
            original = tables[table.pop("like")]
            tables[name] = original | table
    return {name: _locale(table | {"name": name}) for name, table in tables.items()}


@cache
def size_of(thing: str) -> float:
    """Return the side of a square that is as large as it is, in millimetres on an A4 page."""
    sizes = _file()["things"]["sizes"]
    return float(
        next((size for size, names in sizes.items() if thing in names.split()), USUAL_SIZE)
    )


def copies_of(thing: str) -> int:
    """Return how many of it a scene may have. Flowers come again; two kites look like filler."""
    return COMMONPLACE_COPIES if thing in _file()["things"]["commonplace"].split() else 1


def lookalikes_of(picture: str) -> set[str]:
    """Return the things that a child could take for this one, though their names are unlike."""
    groups = [group.split() for group in _file()["things"]["alike"]]
    return {thing for group in groups if picture in group for thing in group}


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((files("picmaze.scene") / "settings.toml").read_text("utf-8"))


def _locale(table: dict[str, Any]) -> Locale:
    lists = {key: tuple(table.get(key, "").split()) for key in LISTS}
    rows = tuple(RowStyle(**row) for row in table["rows"])
    fields: dict[str, Any] = table | lists | {"rows": rows}
    return Locale(**fields)


def settings_for(*wishes: str | None) -> list[str]:
    """Return the names of the settings that suit these heroes, topics or goals.

    Each wish in turn narrows the choice, unless that would leave none. So the first matters most.
    """
    names = list(settings())
    for wish in wishes:
        names = [name for name in names if wish in settings()[name].suits] or names
    return names


def is_named(hero: str) -> bool:
    """Return whether any setting says that it suits this hero."""
    return any(hero in setting.suits for setting in settings().values())

"""The places in which a scene may be set."""

from dataclasses import dataclass

from picmaze.errors import PicmazeError


@dataclass(frozen=True)
class Locale:
    sky: str
    ground: str
    road: str
    rim: str
    #: The topics of the heroes that it suits.
    topics: tuple[str, ...]
    #: Ready pictures: for the ends of false roads, and for the gaps between roads.
    at_dead_ends: tuple[str, ...]
    in_gaps: tuple[str, ...]


#: The first suits any hero.
SETTINGS = {
    "meadow": Locale(
        "#cdeeff",
        "#a5d977",
        "#fff6e0",
        "#8a6a42",
        ("animals", "farm", "bugs", "birds", "nature"),
        ("mushroom", "snail", "ladybug", "bee"),
        ("flower", "tulip", "tree", "clover"),
    ),
    "seabed": Locale(
        "#d9f3ff",
        "#7fcdf0",
        "#fff6dc",
        "#2f7fae",
        ("sea",),
        ("crab", "octopus", "jellyfish"),
        ("shell", "fish", "coral"),
    ),
}


def settings_for(topic: str | None) -> list[str]:
    """The names of those that suit a hero of this topic."""
    suited = [name for name, each in SETTINGS.items() if topic in each.topics]
    return suited or [next(iter(SETTINGS))]


def setting_named(name: str) -> Locale:
    if name not in SETTINGS:
        raise PicmazeError(f"There is no setting {name!r:.40}", "upgrade picmaze to draw this maze")
    return SETTINGS[name]

"""A scene: the place that a maze's roads run through, and the pictures that stand in it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from picmaze.model.story import Character, opened_character, saved_character
from picmaze.options.checks import check_range, check_type

#: Places and heights are saved with this many decimals, and are rounded so from the first.
DECIMALS = 2
#: No place or height in a saved scene is larger than this, in widths of a road.
LARGEST = 1000.0


class Cast(NamedTuple):
    """What a recipe says of its scene."""

    #: None stands for the maze's own picture, which has not been read yet.
    hero: Character | None
    goal: Character
    #: The name of one of `scene.settings`.
    setting: str
    #: Whether it is in colour even in the `print` theme.
    is_colored: bool = False


class Prop(NamedTuple):
    """A picture at its place. Lengths are those of the mesh."""

    picture: Character
    centre: complex
    height: float
    is_mirrored: bool = False

    @classmethod
    def at(cls, picture: Character, centre: complex, height: float, is_mirrored: bool) -> "Prop":
        """Rounded as it will be saved, so that a saved maze looks the same."""
        rounded = complex(round(centre.real, DECIMALS), round(centre.imag, DECIMALS))
        return cls(picture, rounded, round(float(height), DECIMALS), bool(is_mirrored))

    def saved(self) -> list[Any]:
        place = self.centre.real, self.centre.imag, self.height
        return [saved_character(self.picture), *place, self.is_mirrored]

    @classmethod
    def opened(cls, saved: list[Any]) -> "Prop":
        picture, x, y, height, is_mirrored = saved
        for length in (x, y, height):
            check_range("place of a picture", length, 0.0, LARGEST)
        character = opened_character(picture)
        if character is None:
            raise ValueError("a picture is missing")
        return cls(character, complex(x, y), height, bool(is_mirrored))


@dataclass(frozen=True, eq=False)
class Scenery:
    setting: str
    #: The sky reaches down to here.
    horizon: float
    hero: Prop
    goal: Prop
    #: The small things in the gaps, and at the dead ends.
    props: tuple[Prop, ...] = ()
    is_colored: bool = False

    def saved(self) -> dict[str, Any]:
        return {
            "setting": self.setting,
            "horizon": self.horizon,
            "hero": self.hero.saved(),
            "goal": self.goal.saved(),
            "props": [prop.saved() for prop in self.props],
            "colored": self.is_colored,
        }

    @classmethod
    def opened(cls, fields: dict[str, Any]) -> "Scenery":
        """The inverse of `saved`."""
        check_type("setting", fields["setting"], str, "a name")
        check_range("horizon", fields["horizon"], 0.0, LARGEST)
        return cls(
            fields["setting"],
            fields["horizon"],
            Prop.opened(fields["hero"]),
            Prop.opened(fields["goal"]),
            tuple(map(Prop.opened, fields["props"])),
            bool(fields["colored"]),
        )

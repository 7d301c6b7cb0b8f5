"""A scene: the place that a maze's roads run through, and the pictures that stand in it.

Lengths are those of the mesh, in which a road is 1 wide. `scene/settings.py` has a diagram.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple, get_args

import numpy as np

from picmaze.model.curves import Points, pairs
from picmaze.model.story import Character, opened_character, saved_character
from picmaze.options.checks import check_choice, check_range, check_type
from picmaze.options.paper import Language
from picmaze.options.values import hex_color

#: Places and heights are saved with this many decimals, and are rounded so from the first.
DECIMALS = 2
LEAST_LENGTH = 10.0**-DECIMALS
#: Millimetres. The side of a square that is as large as the scene of an A4 page.
SIDE_ON_A4 = 214
#: A saved scene has no more things in any one of its lists.
MOST_PROPS = 400
MOST_ROWS = 8
MOST_POINTS = 5000


def millimetre_of(size: complex) -> float:
    """Return the length that would be 1 mm, if a scene of this width + height * j filled A4.

    All that is not road is measured in these, so that it keeps its size on the page at any age. The
    root is the side of a square with the scene's area, so its proportions do not matter.
    """
    return sqrt(size.real * size.imag) / SIDE_ON_A4


class Cast(NamedTuple):
    """What a recipe says of its scene."""

    hero: Character
    #: None if there are to be several goals, which are tokens.
    goal: Character | None
    #: The name of one of `scene.settings`.
    setting: str
    #: Whether it is in colour even in the `print` theme.
    is_colored: bool = False
    #: That of the signs at the start and the finish.
    language: Language = "en"


class Prop(NamedTuple):
    """A picture at its place."""

    picture: Character
    centre: complex
    height: float
    is_mirrored: bool = False

    @classmethod
    def at(cls, picture: Character, centre: complex, height: float, is_mirrored: bool) -> "Prop":
        """Rounded as it will be saved, so that a saved maze looks the same."""
        return cls(picture, _rounded(centre), round(float(height), DECIMALS), bool(is_mirrored))

    def saved(self) -> list[Any]:
        place = self.centre.real, self.centre.imag, self.height
        return [saved_character(self.picture), *place, self.is_mirrored]

    @classmethod
    def opened(cls, saved: list[Any], size: complex) -> "Prop":
        picture, x, y, height, is_mirrored = saved
        check_range("height of a picture", height, LEAST_LENGTH, size.imag)
        character = opened_character(picture)
        if not character:
            raise ValueError("a picture is missing")
        return cls(character, _opened_place(x, y, size), height, bool(is_mirrored))


class Pad(NamedTuple):
    """The oval into which a mouth opens. The hero or the goal stands on it."""

    centre: complex
    #: Across + down * j.
    radii: complex

    @classmethod
    def at(cls, centre: complex, radii: complex) -> "Pad":
        return cls(_rounded(centre), _rounded(radii))

    def edge_at(self, angles: np.ndarray) -> Points:
        """Return points of its edge. The angles run clockwise from its right."""
        across = self.radii.real * np.cos(angles)
        down = self.radii.imag * np.sin(angles)
        return np.asarray(self.centre + across + 1j * down)

    def saved(self) -> list[float]:
        return [self.centre.real, self.centre.imag, self.radii.real, self.radii.imag]

    @classmethod
    def opened(cls, saved: list[float], size: complex) -> "Pad":
        x, y, across, down = saved
        check_range("width of a pad", across, LEAST_LENGTH, size.real)
        check_range("height of a pad", down, LEAST_LENGTH, size.imag)
        return cls(_opened_place(x, y, size), complex(across, down))


class BackdropRow(NamedTuple):
    """Some things behind the horizon, which the scene's edges may cut off."""

    #: If they are far away, the one pale colour that they all have; otherwise "".
    color: str
    props: tuple[Prop, ...]

    def saved(self) -> list[Any]:
        return [self.color, [prop.saved() for prop in self.props]]

    @classmethod
    def opened(cls, saved: list[Any], size: complex) -> "BackdropRow":
        color, props = saved
        return cls(hex_color(color) if color else "", _opened_props(props, size))


@dataclass(frozen=True, eq=False, kw_only=True)
class Landscape:
    """The place that is round a maze. Each list is in order from the back to the front."""

    setting: str
    #: The sky reaches down to here.
    horizon: float
    backdrop: tuple[BackdropRow, ...]
    #: The things on the horizon, in the gaps, and at the dead ends.
    props: tuple[Prop, ...]
    #: Bushes, rocks or the like, which overlap, and are drawn in the ground's own tones.
    undergrowth: tuple[Prop, ...]
    #: The outlines of the ground that has a paler colour.
    beds: tuple[Points, ...]
    #: The places of the small marks, such as tufts of grass, that give the ground its texture.
    specks: Points


@dataclass(frozen=True, eq=False, kw_only=True)
class Scenery(Landscape):
    """A landscape with a hero and a goal."""

    hero: Prop
    #: None if there are several, which are tokens.
    goal: Prop | None
    #: One for each of the roads' mouths, in their order.
    pads: tuple[Pad, ...]
    is_colored: bool = False
    language: Language = "en"

    @property
    def pictures(self) -> list[Character]:
        """Every picture that it shows."""
        distant = [prop for row in self.backdrop for prop in row.props]
        props = self.hero, self.goal, *self.props, *self.undergrowth, *distant
        return [prop.picture for prop in props if prop]

    def saved(self) -> dict[str, Any]:
        return {
            "setting": self.setting,
            "horizon": self.horizon,
            "hero": self.hero.saved(),
            "goal": self.goal and self.goal.saved(),
            "pads": [pad.saved() for pad in self.pads],
            "backdrop": [row.saved() for row in self.backdrop],
            "props": [prop.saved() for prop in self.props],
            "undergrowth": [clump.saved() for clump in self.undergrowth],
            "beds": [pairs(bed).tolist() for bed in self.beds],
            "specks": pairs(self.specks).tolist(),
            "colored": self.is_colored,
            "language": self.language,
        }

    @classmethod
    def opened(cls, fields: dict[str, Any], size: complex, mouths: int) -> "Scenery":
        """The inverse of `saved`, for roads of this width + height * j, with so many mouths."""
        check_type("setting", fields["setting"], str, "a name")
        check_range("horizon", fields["horizon"], LEAST_LENGTH, size.imag)
        check_choice("language", fields["language"], get_args(Language))
        check_range("number of rows", len(fields["backdrop"]), 0, MOST_ROWS)
        check_range("number of beds", len(fields["beds"]), 0, MOST_PROPS)
        if not mouths or len(fields["pads"]) != mouths:
            raise ValueError("its pads do not match its roads' mouths")
        return cls(
            setting=fields["setting"],
            horizon=fields["horizon"],
            hero=Prop.opened(fields["hero"], size),
            goal=Prop.opened(fields["goal"], size) if fields["goal"] else None,
            pads=tuple(Pad.opened(pad, size) for pad in fields["pads"]),
            backdrop=tuple(BackdropRow.opened(row, size) for row in fields["backdrop"]),
            props=_opened_props(fields["props"], size),
            undergrowth=_opened_props(fields["undergrowth"], size),
            beds=tuple(_opened_points(bed, size, least=3) for bed in fields["beds"]),
            specks=_opened_points(fields["specks"], size, least=0),
            is_colored=bool(fields["colored"]),
            language=fields["language"],
        )


def _rounded(point: complex) -> complex:
    return complex(round(float(point.real), DECIMALS), round(float(point.imag), DECIMALS))


def _opened_place(x: float, y: float, size: complex) -> complex:
    """Check a saved place. It may be well past the edge of the scene, as a hill's middle is."""
    reach = abs(size)
    check_range("place of a picture", x, -reach, size.real + reach)
    check_range("place of a picture", y, -reach, size.imag + reach)
    return complex(x, y)


def _opened_props(saved: list[Any], size: complex) -> tuple[Prop, ...]:
    check_range("number of pictures", len(saved), 0, MOST_PROPS)
    if not all(isinstance(picture, str) for picture, *_ in saved):  # stickers are costly to decode
        raise ValueError("only its hero and its goal can be stickers")
    return tuple(Prop.opened(prop, size) for prop in saved)


def _opened_points(saved: list[list[float]], size: complex, least: int) -> Points:
    check_range("number of points", len(saved), least, MOST_POINTS)
    return np.array([_opened_place(x, y, size) for x, y in saved], complex)

"""The colours of a scene: those of its setting, or none, on a page to colour in.

The theme changes none of them. On dark paper, a scene is a bright picture in a dark mount.

A `Locale` is a setting, as settings.toml gives it. A *rim* is a road's dark edge, and a *verge* the
strip outside that. *Specks* are the ground's small marks, such as tufts of grass.
"""

from dataclasses import replace
from typing import NamedTuple

from picmaze.colors import BLACK, WHITE, contrast, mix, with_contrast
from picmaze.options.look import Look, Theme
from picmaze.scene.prop_art import SUNLIGHT
from picmaze.scene.settings import Locale
from picmaze.subjects.palette import INK

#: A floor's paler tiles are this share of the way to white.
TILE = 0.3
#: A bed is this share of the way from the ground to sunlight.
BED = 0.18
#: A shadow is this share of the way from the verge to the rim, and a speck this share.
SHADOW = 0.2
SPECK = 0.3
#: On ground that has less contrast than this with ink, specks are pale.
LEAST_CONTRAST = 3.0
PALE_SPECK = 0.75
#: The least contrast of a trail with the road.
TRAIL_CONTRAST = 2.4
#: On a page to colour in, lines alone would not tell a road from the strip of ground beside it. So
#: the roads have this tint, on which a pencil still shows.
GREY_ROAD = "#e7e7e7"
#: There the specks have this grey, so that they keep behind all that matters.
FAINT_LINE = "#9a9a9a"
FAINT_TILES = "#c4c4c4"
#: The deck of a bridge is this share of the way from its road's colour to the rim's.
DECK = 0.22
#: The signs' faces.
START = "#1fa454"
FINISH = "#e8433f"


class SceneColors(NamedTuple):
    sky: str
    ground: str
    #: The ground where it is far from the roads, and every other one of a floor's tiles.
    bed: str
    tile: str
    #: The ground within the shape that the roads lie in, if they have one.
    shape: str
    undergrowth: tuple[str, ...]
    speck: str
    shadow: str
    verge: str
    road: str
    rim: str
    #: The road on a bridge.
    deck: str
    frame: str
    ink: str
    start: str
    finish: str


def in_color(setting: Locale, look: Look) -> SceneColors:
    """Return a setting's colours. The user's `wall_color` is for the rims and the frame."""
    ground = setting.ground
    is_dim = contrast(ground, INK) < LEAST_CONTRAST
    rim = look.wall_color or setting.rim
    return SceneColors(
        sky=setting.sky,
        ground=ground,
        bed=mix(ground, SUNLIGHT, BED),
        tile=mix(ground, WHITE, TILE),
        shape=mix(ground, WHITE, TILE),
        undergrowth=tuple(setting.growth or [setting.verge]),
        speck=mix(ground, WHITE, PALE_SPECK) if is_dim else mix(setting.verge, setting.rim, SPECK),
        shadow=mix(setting.verge, setting.rim, SHADOW),
        verge=setting.verge,
        road=setting.road,
        rim=rim,
        deck=mix(setting.road, rim, DECK),
        frame=rim,
        ink=INK,
        start=START,
        finish=FINISH,
    )


def in_lines(look: Look) -> SceneColors:
    """All is white but the lines and the roads. The user's `wall_color` is for the rims."""
    return SceneColors(
        sky=WHITE,
        ground=WHITE,
        bed=WHITE,
        tile=FAINT_TILES,
        shape=WHITE,
        undergrowth=(WHITE,),
        speck=FAINT_LINE,
        shadow=WHITE,
        verge=WHITE,
        road=GREY_ROAD,
        rim=look.wall_color or BLACK,
        deck=WHITE,
        frame=BLACK,
        ink=BLACK,
        start=BLACK,
        finish=BLACK,
    )


def on_the_road(look: Look, road: str) -> Theme:
    """Return the theme for what is drawn on a pale road: a trail, and letters."""
    theme = look.colors()
    strongest = max(theme.path, key=lambda color: contrast(color, road))
    trail = look.path_color or with_contrast(strongest, road, TRAIL_CONTRAST)
    # A theme's path blends from one colour to another. On a road it has just one.
    path = trail, trail
    return replace(theme, paper=road, wall=BLACK if look.theme == "print" else INK, path=path)

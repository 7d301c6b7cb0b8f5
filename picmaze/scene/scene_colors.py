"""The colours of a scene: those of its setting, or none, on a page to colour in.

The theme changes none of them. On dark paper, a scene is a bright picture in a dark mount.

A `Locale` is a setting, as settings.toml gives it. A *rim* is a road's dark edge, and a *verge* the
strip outside that. *Specks* are the ground's small marks, such as tufts of grass.
"""

from dataclasses import replace
from typing import NamedTuple

from picmaze.colors import BLACK, WHITE, contrast, mix, with_contrast
from picmaze.options.look import Look, Theme
from picmaze.scene.settings import Locale
from picmaze.subjects.palette import INK

#: The ground's paler bands are this share of the way to white, and its paler tiles this share.
BAND = 0.14
TILE = 0.3
#: Round a shape, the ground is this share of the way to white.
SURROUND = 0.62
#: A shadow is this share of the way from the ground to the rim, and a speck from the verge.
SHADOW = 0.2
SPECK = 0.3
#: On ground that has less contrast than this with ink, specks are pale, and things have white rims.
LEAST_CONTRAST = 3.0
PALE_SPECK = 0.55
#: The least contrast of a trail with the road.
TRAIL_CONTRAST = 2.4
#: On a page to colour in, lines alone would not tell a road from the strip of ground beside it. So
#: the roads have this tint, on which a pencil still shows.
GREY_ROAD = "#e0e0e0"
#: There the specks and the backdrop have this grey, so that they keep behind all that matters.
FAINT_LINE = "#a8a8a8"
FAINT_TILES = "#cfcfcf"
#: The timber of a bridge.
DECK = "#f3d29b"
#: The signs' faces.
START = "#1fa454"
FINISH = "#e8433f"


class SceneColors(NamedTuple):
    sky: str
    ground: str
    #: The ground's paler bands, or every other one of its tiles.
    band: str
    #: The ground outside the shape that the roads lie in, if they have one.
    surround: str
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
    #: Whether the ground is so dark that a picture's lines would be lost on it.
    is_dim: bool = False


def in_color(setting: Locale, look: Look) -> SceneColors:
    """Return a setting's colours. The user's `wall_color` is for the rims and the frame."""
    ground = setting.ground
    is_dim = contrast(ground, INK) < LEAST_CONTRAST
    rim = look.wall_color or setting.rim
    paleness = TILE if setting.is_tiled else BAND
    return SceneColors(
        sky=setting.sky,
        ground=ground,
        band=mix(ground, WHITE, paleness / 2 if is_dim else paleness),
        surround=mix(setting.ground, WHITE, SURROUND),
        speck=mix(ground, WHITE, PALE_SPECK) if is_dim else mix(setting.verge, setting.rim, SPECK),
        shadow=mix(ground, setting.rim, SHADOW),
        verge=setting.verge,
        road=setting.road,
        rim=rim,
        deck=DECK,
        frame=rim,
        ink=INK,
        start=START,
        finish=FINISH,
        is_dim=is_dim,
    )


def in_lines(look: Look) -> SceneColors:
    """All is white but the lines and the roads. The user's `wall_color` is for the rims."""
    return SceneColors(
        sky=WHITE,
        ground=WHITE,
        band=FAINT_TILES,
        surround=WHITE,
        speck=FAINT_LINE,
        shadow=WHITE,
        verge=WHITE,
        road=GREY_ROAD,
        rim=look.wall_color or BLACK,
        deck=GREY_ROAD,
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

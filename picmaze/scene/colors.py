"""Choose the colours of the solution, and of stepping stones."""

from typing import NamedTuple

import numpy as np

from picmaze.colors import WHITE, hex_of, is_dark, mix, rgb
from picmaze.model.arrays import Bytes
from picmaze.model.maze import Route
from picmaze.options.look import Theme

#: The number of bands in which a theme's two path colours blend into one another.
GRADIENT_STEPS = 12

# A colour's *fade* is the share of the way that it is moved towards the paper's.
#: The fade of the path's colour, on cells of the solution that are no part of the picture.
FAINT_PATH = 0.62
#: The fade of the walls' colour, which those cells get when the picture has colours of its own.
FAINT_GREY = 0.65
#: The fade of the walls' colour for stones. On dark paper the walls are dim already.
STONE_FADE_ON_LIGHT = 0.55
STONE_FADE_ON_DARK = 0.1

# Limits on a picture's own colours. Channels run from 0 to 255.
#: On dark paper, a colour is lightened if its highest channel is below this.
DIMMEST_ON_DARK = 170
#: Black ink is then moved this share of the way to white, and other dim colours less.
MOST_LIGHTENING = 0.9
#: On light paper, its highest channel is at least this, so that the walls show on it.
DIMMEST_ON_LIGHT = 72
#: And its lowest channel is at least this far below the paper's, so that it shows on the paper.
PALEST_ON_LIGHT = 115


class Paint(NamedTuple):
    """The colour that each cell takes when it is coloured in."""

    #: For each cell, an index into `colors`. For a solution, 0 is its faint colour.
    tones: Bytes
    colors: tuple[str, ...]


def paint_for(route: Route, theme: Theme, may_use_own: bool) -> Paint:
    """Return the solution's paint: the picture's own colours if it may, or else the theme's."""
    # `route.tones` has, for each step, 0 if it is no part of the picture, or else 1 + its colour.
    if route.colors and may_use_own:
        tones = np.zeros(route.mask.shape, np.uint8)
        tones.flat[route.cells] = route.tones
        faint = mix(theme.wall, theme.paper, FAINT_GREY)
        own = [_legible(color, theme.paper) for color in route.colors]
        return Paint(tones, (faint, *own))
    paint = gradient_for(route, theme)
    faint_cells = route.cells[route.tones == 0]
    paint.tones.flat[faint_cells] = 0
    return paint


def gradient_for(route: Route, theme: Theme) -> Paint:
    """Return the theme's path colours, in level bands from the top of the route to its foot."""
    top_color, foot_color = theme.path
    tones = np.ones(route.mask.shape, np.uint8)
    colors = [top_color]
    if top_color != foot_color:
        shares = [step / (GRADIENT_STEPS - 1) for step in range(GRADIENT_STEPS)]
        colors = [mix(top_color, foot_color, share) for share in shares]
        tones += _bands(route)
    faint = mix(colors[len(colors) // 2], theme.paper, FAINT_PATH)
    return Paint(tones, (faint, *colors))


def _bands(route: Route) -> Bytes:
    """Return the band of the gradient that each cell is in, from 0 at the top."""
    rows = np.floor(route.mesh.centres.imag)
    top = rows[route.cells].min()
    height = np.ptp(rows[route.cells]) + 1
    bands = (rows - top) * GRADIENT_STEPS // height
    return np.asarray(bands.clip(0, GRADIENT_STEPS - 1), np.uint8).reshape(route.mask.shape)


def stone_color(theme: Theme) -> str:
    fade = STONE_FADE_ON_DARK if is_dark(theme.paper) else STONE_FADE_ON_LIGHT
    return mix(theme.wall, theme.paper, fade)


def _legible(color: str, paper: str) -> str:
    """Return a picture's colour, moved so that it shows on the paper and the walls show on it."""
    channels = np.array(rgb(color))
    highest = channels.max()
    if is_dark(paper):
        dimness = max(0, 1 - highest / DIMMEST_ON_DARK)
        return mix(color, WHITE, MOST_LIGHTENING * dimness)
    if highest < DIMMEST_ON_LIGHT:
        return mix(color, WHITE, (DIMMEST_ON_LIGHT - highest) / (255 - highest))
    # A pale colour is deepened as if it were painted on again, which keeps its hue clean.
    # Depth is counted down from 256, so that even white has some.
    depths = 256 - channels
    paper_depth = 256 - min(rgb(paper))
    wanted_depth = min(256, paper_depth + PALEST_ON_LIGHT)
    # How many times over it must be painted, for its deepest channel to be deep enough.
    coats = max(1, wanted_depth / depths.max())
    return hex_of(256 - coats * depths)

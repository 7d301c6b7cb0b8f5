"""The colours of a trail and of stones."""

from typing import NamedTuple

import numpy as np

from picmaze.colors import WHITE, hex_of, is_dark, mix, rgb
from picmaze.model.arrays import Bytes, mask_of
from picmaze.model.maze import Route
from picmaze.options.look import Theme

FAINT = 0.62  # of the way from the path's colour to the paper's
GRADIENT_STEPS = 12
DIMMEST_ON_DARK, DIMMEST_ON_LIGHT = 170, 72  # a colour's highest channel
PALEST_ON_LIGHT = 115  # how far its lowest channel is below the paper's


class Paint(NamedTuple):
    #: The tone that each cell takes when a trail is on it, and their colours. Tone 0 is faint.
    tones: Bytes
    colors: tuple[str, ...]


def paint_for(route: Route, theme: Theme, may_use_own: bool) -> Paint:
    if route.colors and may_use_own:
        tones = np.zeros(route.mask.shape, np.uint8)
        tones.flat[route.cells] = route.tones
        colors = [_legible(color, theme.paper) for color in route.colors]
        return Paint(tones, (mix(theme.wall, theme.paper, 0.65), *colors))
    tones, gradient = gradient_for(route, theme)
    return Paint(tones * ~mask_of(route.cells[route.tones == 0], tones.shape), gradient)


def gradient_for(route: Route, theme: Theme) -> Paint:
    """The theme's colours, from the top of the route to its foot."""
    steps = 1 if theme.path[0] == theme.path[1] else GRADIENT_STEPS
    colors = [mix(*theme.path, step / max(1, steps - 1)) for step in range(steps)]
    tones = np.ones(route.mask.shape, np.uint8)
    if steps > 1:
        rows = np.floor(route.mesh.centres.imag)
        down = (rows - rows[route.cells].min()) * steps // (np.ptp(rows[route.cells]) + 1)
        tones += down.clip(0, steps - 1).astype(np.uint8).reshape(tones.shape)
    return Paint(tones, (mix(colors[steps // 2], theme.paper, FAINT), *colors))


def stone_color(theme: Theme) -> str:
    return mix(theme.wall, theme.paper, 0.1 if is_dark(theme.paper) else 0.55)


def _legible(color: str, paper: str) -> str:
    """A picture's own colour, moved so that it shows on the paper and the walls show on it."""
    own = np.array(rgb(color))
    if is_dark(paper):  # black ink becomes nearly white
        return mix(color, WHITE, 0.9 * max(0, 1 - own.max() / DIMMEST_ON_DARK))
    if own.max() < DIMMEST_ON_LIGHT:
        return mix(color, WHITE, (DIMMEST_ON_LIGHT - own.max()) / (255 - own.max()))
    # A pale colour is deepened, as if painted again, which keeps its hue clean.
    depth = 256 - own
    coats = max(1, min(256, 256 - min(rgb(paper)) + PALEST_ON_LIGHT) / depth.max())
    return hex_of(256 - coats * depth)

"""The colours of the ready pictures, by the names that their data files use. Chosen by eye.

Each also has a shade, a highlight and a deep tone for its outline, which are worked out from it.
"""

from functools import cache

from picmaze.colors import WHITE, hex_of, mix, rgb

#: The lines of a coloured picture: a warm dark brown, which is softer than black.
INK = "#43282b"

PALETTE = {
    "ink": INK,
    "night": "#24224a",
    "slate": "#626a84",
    "grey": "#a3adc2",
    "silver": "#d9dfea",
    "white": "#ffffff",
    "cream": "#fff3d6",
    "sand": "#f6d9a0",
    "tan": "#e3ac6d",
    "brown": "#b97a4b",
    "cocoa": "#8a573b",
    "skin": "#ffd5b3",
    "blush": "#ffb0a8",
    "pink": "#ffc4d8",
    "rose": "#ff86b0",
    "red": "#f4564e",
    "wine": "#c63c4c",
    "coral": "#ff8a6e",
    "rust": "#d9702e",
    "orange": "#ff9b38",
    "gold": "#ffc43a",
    "yellow": "#ffe562",
    "lime": "#c4e869",
    "green": "#6cc75a",
    "forest": "#36a05e",
    "mint": "#b4efd2",
    "teal": "#3cc4b8",
    "ice": "#d6f1ff",
    "sky": "#85d0fa",
    "blue": "#4a9cf0",
    "navy": "#3f62b8",
    "lilac": "#d3b8fa",
    "purple": "#9d72e0",
}

#: A shade is a colour seen through a filter, which is one of these, mixed with this share of the
#: colour's own hue. That makes it richer, where black would make it muddy.
COOL_DUSK = "#d6d4ea"
WARM_DUSK = "#ead0d0"
SHADE_RICHNESS = 0.17
#: The same for the deep tone of an outline.
NIGHT = "#745058"
TONE_RICHNESS = 0.2
#: A hue is made vivid by raising its channels to this power.
VIVIDNESS = 4
#: A highlight is this share of the way to white.
HIGHLIGHT = 0.32


@cache
def shade_of(color: str) -> str:
    red, _, blue = rgb(color)
    dusk = WARM_DUSK if red > blue else COOL_DUSK
    return _filtered(color, mix(dusk, _vivid(color), SHADE_RICHNESS))


@cache
def deep_tone_of(color: str) -> str:
    return _filtered(color, mix(NIGHT, _vivid(color), TONE_RICHNESS))


@cache
def highlight_of(color: str) -> str:
    return mix(color, WHITE, HIGHLIGHT)


def _vivid(color: str) -> str:
    """Return a colour of the same hue that is as bright as can be, and much less pale."""
    channels = rgb(color)
    return hex_of(255 * (channel / max(channels)) ** VIVIDNESS for channel in channels)


def _filtered(color: str, filter_color: str) -> str:
    """Return the two multiplied, channel by channel."""
    channels = zip(rgb(color), rgb(filter_color), strict=True)
    return hex_of(own * passed / 255 for own, passed in channels)

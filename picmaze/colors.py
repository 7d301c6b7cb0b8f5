"""Colours, and the sums that picmaze does with them. A colour is always text like "#ff8800"."""

from collections.abc import Iterable
from functools import lru_cache

BLACK = "#000000"
WHITE = "#ffffff"
#: How bright red, green and blue look, by the Web Content Accessibility Guidelines (WCAG).
LUMINANCES = 0.2126, 0.7152, 0.0722
#: WCAG adds this to each luminance, for the light of the room.
FLARE = 0.05


def rgb(color: str) -> tuple[int, ...]:
    """Its red, green and blue, each from 0 to 255."""
    return tuple(bytes.fromhex(color[1:]))


def hex_of(channels: Iterable[float]) -> str:
    """The colour that has this red, green and blue."""
    return "#" + bytes(round(float(channel)) for channel in channels).hex()


@lru_cache(maxsize=4096)  # a page has thousands of shapes, in few colours
def mix(one: str, other: str, share: float) -> str:
    """The colour that lies this share of the way from one to the other."""
    channels = zip(rgb(one), rgb(other), strict=True)
    return hex_of(first + share * (second - first) for first, second in channels)


def contrast(one: str, other: str) -> float:
    """WCAG's contrast ratio: from 1, for none, to 21, for black and white."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + FLARE) / (darker + FLARE)


def is_dark(color: str) -> bool:
    """Whether white shows better on it than black."""
    return contrast(color, WHITE) > contrast(color, BLACK)


@lru_cache(maxsize=256)
def with_contrast(color: str, paper: str, least: float) -> str:
    """The colour, made as much lighter or darker as it takes to have this contrast on the paper."""
    extreme = WHITE if is_dark(paper) else BLACK
    for percent in range(100):
        moved = mix(color, extreme, percent / 100)
        if contrast(moved, paper) >= least:
            return moved
    return extreme


def _luminance(color: str) -> float:
    linear = map(_without_gamma, rgb(color))
    return sum(share * channel for share, channel in zip(LUMINANCES, linear, strict=True))


def _without_gamma(channel: int) -> float:
    """The amount of light, from 0 to 1, by the formula of the sRGB standard."""
    value = channel / 255
    if value <= 0.04045:
        return value / 12.92
    return float(((value + 0.055) / 1.055) ** 2.4)

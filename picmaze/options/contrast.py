"""Contrast between colours like #ff8800, as WCAG measures it."""

LUMINANCES = 0.2126, 0.7152, 0.0722  # of red, green and blue
FLARE = 0.05
BLACK, WHITE = "#000000", "#ffffff"


def contrast(one: str, other: str) -> float:
    """From 1, for none, to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + FLARE) / (darker + FLARE)


def is_dark(color: str) -> bool:
    return contrast(color, WHITE) > contrast(color, BLACK)


def with_contrast(color: str, paper: str, least: float) -> str:
    """The colour, made as much lighter or darker as it takes to have this contrast."""
    end, channels = 255 * is_dark(paper), bytes.fromhex(color[1:])
    for percent in range(101):
        color = "#" + bytes(each + (end - each) * percent // 100 for each in channels).hex()
        if contrast(color, paper) >= least:
            break
    return color


def _luminance(color: str) -> float:
    channels = (each / 255 for each in bytes.fromhex(color[1:]))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(share * each for share, each in zip(LUMINANCES, linear, strict=True))

"""Seeded photos of children's drawings, with the outlines that a reading must not lose."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter
from scipy import ndimage

SIDE = 560
TURN = np.exp(2j * np.pi * np.linspace(0, 1, 48))


def disc(centre, radius):
    return centre + radius * TURN


def box(corner, across):
    return corner + np.array([0, across.real, across, 1j * across.imag, 0])


def heart():
    t = np.linspace(0, 2 * np.pi, 60)
    return np.sin(t) ** 3 - 1j * (0.8 * np.cos(t) - 0.3 * np.cos(2 * t) - 0.12 * np.cos(3 * t))


#: Closed parts, which may be coloured in; then the strokes that lie on top. All within -1 to 1.
SUBJECTS = {
    "heart": ([heart()], []),
    "box": ([box(-0.9 - 0.8j, 1.8 + 1.6j)], [disc(0, 0.4)]),
    "house": (
        [box(-0.8 - 0.3j, 1.6 + 1.3j), np.array([-1 - 0.3j, -1j, 1 - 0.3j, -1 - 0.3j])],
        [box(-0.55 + 0j, 0.4 + 0.4j), box(0.1 + 0.3j, 0.45 + 0.7j)],
    ),
    "tree": ([box(-0.2 + 0.15j, 0.4 + 0.85j), disc(-0.4j, 0.6)], []),
    "face": ([disc(0, 1)], [disc(-0.35 - 0.3j, 0.08), disc(0.35 - 0.3j, 0.08), 0.55 * TURN[4:21]]),
    "figure": (
        [disc(-0.62j, 0.38)],
        [np.array([-0.24j, 0.45j, -0.5 + 1j]), np.array([0.45j, 0.5 + 1j]), np.array([-0.7, 0.7])],
    ),
}
PENS = "black", "navy", "crimson", "teal", "darkorange", "purple", "dimgray", "saddlebrown"
FILLS = "gold", "pink", "plum", "forestgreen", "tan", "skyblue", "red", "sienna"


@dataclass(frozen=True)
class Sketch:
    photo: Image.Image
    #: Where the pen went, or where a colour ends; and everything that was drawn or coloured.
    lines: np.ndarray
    marked: np.ndarray
    about: str


def sketch(seed):
    rng = np.random.default_rng(seed)
    name = rng.choice(list(SUBJECTS))
    parts, strokes = SUBJECTS[name]
    width = int(rng.choice([3, 6, 14, 30]))
    coloring = rng.choice(["none", "flat", "streaky"]) if width < 10 else "none"
    outlined = coloring == "none" or bool(strokes) or rng.random() < 0.5
    scale = (SIDE / 2 - width) * rng.uniform(0.55, 0.97) * np.exp(1j * rng.normal(0, 0.03))
    page, lines = np.ones((SIDE, SIDE, 3)), Image.new("L", (SIDE, SIDE))
    marked = np.zeros((SIDE, SIDE), bool)

    def spots(line):
        return (SIDE / 2 * (1 + 1j) + scale * line.astype(complex)).view(float).tolist()

    def paint(where, color):
        page[:] += where[..., None] * (np.divide(ImageColor.getrgb(color), 255) - page)

    for part, color in zip(parts, rng.permutation(FILLS), strict=False):
        ImageDraw.Draw(area := Image.new("L", lines.size)).polygon(spots(part), 1)
        if coloring != "none":
            streaks = _noise(rng, (14, 1.2)) if coloring == "streaky" else 1
            paint(np.asarray(area) * np.clip(0.75 + 0.5 * streaks, 0, 0.9), color)
            marked |= np.asarray(area) > 0
    for line in (*parts, *strokes):
        ImageDraw.Draw(lines).line(spots(line), 1, width, "curve")
    pen = "black" if coloring != "none" else rng.choice(PENS)
    paint(np.asarray(lines) * outlined * np.clip(0.85 + 0.06 * _noise(rng, 5), 0, 1), pen)
    about = f"{name}, {pen} pen of {width} (used: {outlined}), {coloring} colouring"
    drawn = np.asarray(lines) > 0
    return Sketch(_photo(page, rng), drawn, marked | drawn, about)


def _noise(rng, blur):
    noise = ndimage.gaussian_filter(rng.normal(size=(SIDE, SIDE)), blur)
    return noise / noise.std()


def _photo(page, rng):
    """In uneven, tinted light, perhaps with a soft shadow over a corner, and saved as a JPEG."""
    y, x = np.indices(page.shape[:2]) / SIDE - 0.5
    along, across = (np.real((x + 1j * y) * np.exp(1j * a)) for a in rng.uniform(0, 7, 2))
    edge = np.clip((across - rng.uniform(0, 0.4)) * rng.choice([6, 12]), 0, 1)
    light = rng.uniform(150, 225) * (1 + 0.2 * along) * (1 - rng.choice([0, 0.15, 0.3]) * edge)
    tint = 1 - rng.uniform(0, 0.06) * np.array([0, 1, 2.5])
    pixels = page * light[..., None] * tint + rng.normal(0, 2.5, page.shape)
    photo = Image.fromarray(pixels.clip(0, 255).astype("u1"))
    photo.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 1.5))).save(
        file := io.BytesIO(), "JPEG", quality=int(rng.integers(50, 95))
    )
    return Image.open(file)

"""Draw the benchmark's inputs into the current folder: new ones for each seed."""

import sys
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageDraw, ImageOps
from skimage import data


def strokes(rng: np.random.Generator) -> list[np.ndarray]:
    """A lumpy body, an eye and a squiggle, as complex points in the unit square."""
    turn = np.linspace(0, 2 * np.pi, 200)
    lumps = sum(rng.normal(0, 0.13 / n) * np.cos(n * turn + rng.uniform(0, 7)) for n in range(2, 7))
    body = 0.5 + 0.5j + 0.33 * (1 + 2 * lumps.clip(-0.2, 0.2)) * np.exp(1j * turn)
    eye = 0.42 + 0.42j + 0.04 * np.exp(1j * turn)
    squiggle = 0.4 + 0.6j + 0.08 * turn + 0.05j * np.sin(rng.uniform(1, 3) * turn)
    return [body, eye, squiggle]


def drawn(lines: list[np.ndarray], side: int, fill: bool = False) -> Image.Image:
    image = Image.new("L", (side, side), 255)
    for line in lines:
        points = list(zip(side * line.real, side * line.imag, strict=True))
        ImageDraw.Draw(image).line(points, 0, side // 130, "curve")
        if fill:
            ImageDraw.Draw(image).polygon(points, 0)
    return image


def photo(lines: list[np.ndarray], rng: np.random.Generator) -> Image.Image:
    page = Image.new("L", (4000, 3000), 255)
    page.paste(drawn(lines, 2600), (700, 200))
    light = np.linspace(0.95, 0.6, 4000, dtype=np.float32)
    grey = (50 + 0.75 * np.asarray(page, np.float32)) * light + 4 * rng.standard_normal(
        (3000, 4000), np.float32
    )
    return Image.fromarray(
        (grey[..., None] * np.float32([1, 0.97, 0.92])).clip(0, 255).astype("u1")
    )


def main(seed: int) -> None:
    rng = np.random.default_rng(seed)
    lines = strokes(rng)
    drawn(lines, 600).save("doodle.png")
    drawn(lines, 600, fill=True).save("shape.png")
    (picture := photo(lines, rng)).save("photo.jpg", quality=90)
    (huge := picture.resize((16320, 12240), Image.Resampling.NEAREST)).save("huge.jpg", quality=80)
    pillow_heif.register_heif_opener()
    for name, image in (("photo.heic", picture), ("huge.heic", huge)):
        image.save(name, quality=35, tile_size=512, enc_params={"preset": "ultrafast"})
    paths = "".join("M" + "L".join(f"{z.real:.3f} {z.imag:.3f}" for z in line) for line in lines)
    Path("doodle.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<path d="{paths}" fill="none" stroke="black" stroke-width=".008"/></svg>'
    )
    pet = Image.fromarray((data.chelsea, data.astronaut, data.coffee)[rng.integers(3)]())
    ImageOps.fit(pet, (4000, 3000), bleed=rng.uniform(0, 0.15)).save("pet.jpg", quality=90)
    ImageOps.fit(Image.fromarray(data.astronaut()), (3000, 4000)).save("person.jpg", quality=90)
    Path("folder").mkdir()
    for number in range(100):
        drawn(strokes(rng), 600, fill=number % 5 == 0).save(f"folder/{number}.png")


if __name__ == "__main__":
    main(int(sys.argv[1]))

"""Open what the commands wrote, and set it side by side."""

from pathlib import Path

import pypdfium2
from illustrate.machines import game_map, linework, model
from PIL import Image, ImageDraw, ImageFont

from picmaze.imaging.fonts import bundled_font

VIEWERS = {".svg": linework, ".stl": model, ".3mf": model, ".tmj": game_map}
PAGE_PIXELS = 2400
WIDEST, TALLEST, GAP, CAPTION = 1600, 620, 18, 46  # pixels
GROUND, INK = "#e9ebf0", "#1f2430"
COLORS = 128


def opened(panel: str) -> Image.Image:
    """`panel` is a file's name. A PDF's may end in `#` and a page's number, or in `#front`."""
    name, _, page = panel.partition("#")
    path = Path(name)
    if path.suffix != ".pdf":
        return VIEWERS.get(path.suffix, Image.open)(path).convert("RGB")
    sheet = pypdfium2.PdfDocument(path.read_bytes())[int(page) - 1 if page.isdigit() else 0]
    image = sheet.render(PAGE_PIXELS / max(sheet.get_size())).to_pil().convert("RGB")
    return image.crop((round(0.505 * image.width), 0, *image.size)) if page == "front" else image


def row_of(images: list[Image.Image], captions: list[str]) -> Image.Image:
    """All at one height, on a grey ground that shows where white paper ends."""
    aspects, gaps = [each.width / each.height for each in images], GAP * (len(images) + 1)
    height = min(TALLEST, int((WIDEST - gaps) / sum(aspects)))
    widths = [round(height * aspect) for aspect in aspects]
    size = sum(widths) + gaps, GAP + height + (CAPTION if any(captions) else GAP)
    row, left = Image.new("RGB", size, GROUND), GAP
    font = ImageFont.truetype(bundled_font("Semibold"), 26)
    for image, width, caption in zip(images, widths, captions, strict=True):
        row.paste(image.resize((width, height), Image.Resampling.HAMMING), (left, GAP))
        place = left + width / 2, GAP + height + CAPTION / 2
        ImageDraw.Draw(row).text(place, caption, INK, font, "mm")
        left += width + GAP
    return row.quantize(COLORS, Image.Quantize.FASTOCTREE)

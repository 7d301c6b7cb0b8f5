"""Pictures in a row, for seeing where a trace went wrong."""

from PIL import Image, ImageOps

SIDE, GAP = 640, 16
BACKDROP = "#aab0bb"  # shows both black and white art that has no ground


def side_by_side(*pictures: Image.Image) -> Image.Image:
    panels = [ImageOps.contain(picture.convert("RGBA"), (SIDE, SIDE)) for picture in pictures]
    height = max(panel.height for panel in panels) + 2 * GAP
    row = Image.new("RGB", (sum(panel.width + GAP for panel in panels) + GAP, height), BACKDROP)
    left = GAP
    for panel in panels:
        row.paste(panel, (left, (height - panel.height) // 2), panel)
        left += panel.width + GAP
    return row

"""Pictures in a row, for seeing where a trace went wrong."""

from PIL import Image, ImageOps

#: Each picture is fitted into a square of this many pixels.
SIDE = 640
#: Pixels between the pictures, and round them.
GAP = 16
#: It shows both black and white art that has no ground.
BACKDROP = "#aab0bb"


def side_by_side(*pictures: Image.Image) -> Image.Image:
    panels = [ImageOps.contain(picture.convert("RGBA"), (SIDE, SIDE)) for picture in pictures]
    height = max(panel.height for panel in panels) + 2 * GAP
    width = sum(panel.width + GAP for panel in panels) + GAP
    row = Image.new("RGB", (width, height), BACKDROP)
    left = GAP
    for panel in panels:
        row.paste(panel, (left, (height - panel.height) // 2), mask=panel)
        left += panel.width + GAP
    return row

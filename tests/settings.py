"""The things that really surround a drawing. Each setting puts one among some of them."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

PEN, PENCIL, PAPER, BLUE = (35, 35, 75), (150, 150, 150), (232, 228, 216), (165, 195, 225)


def photographed(page, shadow=0.0, softness=60):
    page = page.convert("RGB")
    y, x = np.indices(page.size[::-1]) / page.width
    light = (1 - 0.25 * x) * (1 - shadow / (1 + np.exp(((1.1 - x - y) * softness).clip(max=50))))
    blurred = np.asarray(page.filter(ImageFilter.GaussianBlur(0.7)))
    grain = np.random.default_rng(0).normal(0, 3, blurred.shape)
    return (blurred * light[..., None] + grain).clip(0, 255).astype("u1")


def wood(size, color=(150, 100, 60), grain=0.08):
    streaks = np.random.default_rng(0).normal(1, grain, (12, 300, 1)) * color
    return Image.fromarray(streaks.clip(0, 255).astype("u1")).resize(size)


def on(drawing, size, ground, pen, at=None):
    """A new image with the drawing on it, and a pen to add more."""
    image = Image.new("RGBA", size, ground)
    corner = at or ((size[0] - drawing.width) // 2, (size[1] - drawing.height) // 2)
    image.paste(pen, corner, ImageOps.invert(drawing))
    return image, ImageDraw.Draw(image)


def at_a_slant(page, table, tilt, roll):
    """As a phone's camera sees it; the angles are in degrees."""
    x, y = np.array([[0, 1, 1, 0], [0, 0, 1, 1]]) * np.array(page.size)[:, None]
    across, along = x - page.width / 2, y - page.height / 2
    depth = 1.3 * page.height - along * np.sin(np.radians(tilt))
    seen = (across + 1j * along * np.cos(np.radians(tilt))) * 0.8 * max(table.size) / depth
    seen = seen * np.exp(1j * np.radians(roll)) + complex(*table.size) / 2
    terms = np.linalg.lstsq(*_projection(seen, x, y), rcond=None)[0]
    warped = page.transform(
        table.size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC
    )
    table.paste(warped, mask=warped)
    return table


def _projection(seen, x, y):
    rows = []
    for spot, u, v in zip(seen, x, y, strict=True):
        a, b = spot.real, spot.imag
        rows += [[a, b, 1, 0, 0, 0, -a * u, -b * u], [0, 0, 0, a, b, 1, -a * v, -b * v]]
    return rows, np.c_[x, y].ravel()


def app_icon(drawing):
    icon, _ = on(drawing, (640, 640), "#d8452b", "white")
    corners = Image.new("L", icon.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, 639, 639), 130, 255)
    icon.putalpha(corners)
    return icon


def dark_window(drawing):
    window, pen = on(drawing, (900, 760), "#202124", "#e8eaed")
    pen.rectangle((0, 0, 900, 44), "#3c4043")
    for at, color in enumerate(("red", "gold", "limegreen")):
        pen.circle((26 + 28 * at, 22), 8, color)
    return ImageOps.expand(window, 70, (0, 0, 0, 0))


def framed_blackboard(drawing):
    board, _ = on(drawing, (820, 640), (38, 52, 46), (235, 235, 225))
    return photographed(ImageOps.expand(ImageOps.expand(board, 30, (150, 105, 60)), 80, PAPER), 0.2)


def drawing_app(drawing):
    screen, pen = on(drawing, (680, 1400), "white", "black")
    pen.rectangle((0, 0, 680, 56), "#101010")
    pen.text((30, 110), "<    Untitled      Undo    Share", "#333", font_size=44)
    for at in range(6):
        pen.regular_polygon((70 + 108 * at, 1300, 26 + at), 3 + at, outline="#222", width=4)
    return screen


def paint_program(drawing):
    screen, pen = on(drawing, (1280, 800), "white", "black", (460, 200))
    pen.rectangle((0, 0, 1280, 130), "#f0f0f0")
    pen.rectangle((0, 130, 150, 800), "#c8ccd4")
    for at in range(12):
        pen.rectangle((40 + 100 * at, 40, 90 + 100 * at, 90), f"hsl({30 * at},80%,50%)", "black", 2)
    return screen


def notebook(drawing):
    page, pen = on(drawing, (860, 1100), PAPER, PEN)
    for left in range(60, 820, 44):
        pen.rectangle((left, 60, left + 14, 76), (50, 40, 35))
        pen.line((left + 4, 70, left + 10, 0), (70, 70, 75), 5)
    return photographed(page, 0.3)


def punched(drawing):
    page, pen = on(drawing, (860, 1100), PAPER, PEN)
    for top in (400, 700):
        pen.circle((55, top), 17, (60, 45, 35))
    return photographed(page)


def crayons_on_the_table(drawing):
    table = wood((1300, 1100)).convert("RGBA")
    table.paste(on(drawing, (700, 900), PAPER, PEN)[0], (260, 90))
    for at, color in enumerate(("red", "royalblue", "yellow")):
        ImageDraw.Draw(table).line((1040 + 70 * at, 300, 1090 + 60 * at, 700), color, 30)
    return photographed(table, 0.45)


def page_running_out_of_view(drawing):
    page, _ = on(drawing, (900, 1000), PAPER, PEN)
    table = wood((1000, 1000))
    table.paste(page, (170, -120))
    return photographed(table, 0.3)


def half_in_pencil(drawing):
    page, _ = on(drawing, (800, 800), PAPER, (185, 185, 185))
    marker, _ = on(drawing.filter(ImageFilter.MinFilter(3)), (800, 800), PAPER, (15, 15, 15))
    page.paste(marker.crop((0, 0, 800, 400)))
    return photographed(page)


def scanned_pdf(drawing):
    file = io.BytesIO()
    first = Image.fromarray(photographed(on(drawing, (850, 1100), PAPER, PEN)[0]))
    first.save(file, "PDF", save_all=True, append_images=[Image.new("L", (99, 99))])
    return file.getvalue()


def _slanted(tilt, roll, table):
    def setting(drawing):
        page = on(drawing, (680, 900), PAPER, PEN)[0]
        return photographed(at_a_slant(page, wood((1100, 1400), table), tilt, roll), 0.3)

    return setting


SETTINGS = {
    setting.__name__.replace("_", " "): setting
    for setting in (
        *(app_icon, dark_window, framed_blackboard, drawing_app, paint_program, notebook, punched),
        *(crayons_on_the_table, page_running_out_of_view, half_in_pencil, scanned_pdf),
    )
} | {
    "a hard shadow": lambda d: photographed(on(d, (800, 800), PAPER, PENCIL)[0], 0.55, 400),
    "coloured paper": lambda d: photographed(on(d, (800, 800), (230, 120, 150), PEN)[0], 0.3),
    "a page at a slant": _slanted(32, 0, (150, 100, 60)),
    "a page tilted and turned": _slanted(20, -17, (60, 70, 90)),
}

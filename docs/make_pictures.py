"""Draw the pictures in the README and the docs again. Needs the `dev` extra and Chromium."""

import io
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
import pytiled_parser
import resvg_py
import trimesh
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from playwright.sync_api import sync_playwright
from skimage import data

import picmaze
from picmaze.imaging.fonts import bundled_font
from picmaze.options.maze import SHAPES
from picmaze.scene.shapes import mix

SAMPLES = Path(__file__).parent.parent / "samples"
PICTURES = Path(__file__).parent / "pictures"
WHALE, CAT, RABBIT = (SAMPLES / f"{name}.png" for name in ("whale", "cat", "rabbit"))
GAP = 14


def table(
    name: str, rows: list[list[Image.Image]], captions: tuple[str, ...] = (), on_grey: bool = False
) -> None:
    width, height = rows[0][0].size
    top = 34 if captions else GAP
    size = GAP + len(rows[0]) * (width + GAP), top + len(rows) * (height + GAP)
    sheet = Image.new("RGB", size, "#e4e6eb" if on_grey else "white")
    for down, row in enumerate(rows):
        for across, panel in enumerate(row):
            sheet.paste(panel, (GAP + across * (width + GAP), top + down * (height + GAP)))
    font = ImageFont.truetype(bundled_font("Semibold"), 20)
    for across, caption in enumerate(captions):
        middle = GAP + across * (width + GAP) + width / 2
        ImageDraw.Draw(sheet).text((middle, 26), caption, "#1f2430", font, "ms")
    sheet.quantize(255, kmeans=2).save(PICTURES / name, optimize=True)


def compare(name: str, option: str, values: tuple[str, ...], **fixed: object) -> None:
    puzzles = [picmaze.make(WHALE, seed=1, **{option: value}, **fixed) for value in values]
    rows = [
        [puzzle.image(solved, pixels=(540, 410)) for puzzle in puzzles] for solved in (False, True)
    ]
    table(name, rows, values)


def screenshots() -> list[Image.Image]:
    serve = [sys.executable, "-m", "picmaze", "draw", "--no-browser", "--port", "0"]
    with (
        subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
        TemporaryDirectory() as folder,
    ):
        quiet = [
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(
            viewport={"width": 390, "height": 720}, device_scale_factor=1.5, is_mobile=True
        )
        shots = []

        def shoot() -> None:
            page.screenshot(path=(path := f"{folder}/{len(shots)}.png"))
            shots.append(Image.open(path).convert("RGB"))

        try:
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("#pad")
            page.mouse.move(95, 440)
            page.mouse.down()
            for x, y in ((195, 135), (295, 440), (35, 250), (355, 250), (112, 430)):
                page.mouse.move(x, y)
            page.mouse.up()
            shoot()
            page.click("#make")
            page.wait_for_selector("#board")
            for turn in page.evaluate("player.game.solution.slice(0, 45)"):
                page.keyboard.press(f"Arrow{('Right', 'Down', 'Left', 'Up')[int(turn)]}")
            page.click("#hint")
            page.wait_for_timeout(1000)
            shoot()
            page.click("#solve")
            page.wait_for_selector(".solved")
            page.wait_for_timeout(3000)
            shoot()
        finally:
            server.terminate()
    return shots


def sample_book(folder: Path) -> None:
    """The cover, and pages side by side: how to play, a divider, puzzles and keys."""
    book, cover = folder / "sample.pdf", folder / "cover.pdf"
    picmaze.sheets(SAMPLES / "book.toml", book, cover=cover)

    def opened(path: Path, *numbers: int) -> Image.Image:
        pages = pypdfium2.PdfDocument(path.read_bytes())
        images = [pages[number - 1].render(3).to_pil() for number in numbers]
        width, height = images[0].size
        spread = Image.new("RGB", (len(images) * (width + 6) - 6, height), "#999999")
        for at, image in enumerate(images):
            spread.paste(image, (at * (width + 6), 0))
        return ImageOps.fit(spread, (800, 518), Image.Resampling.BOX)

    rows = [[opened(cover, 1), opened(book, 2, 3)], [opened(book, 13, 15), opened(book, 27, 28)]]
    table("book.png", rows, on_grey=True)


def padded(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return ImageOps.pad(image.convert("RGB"), size, Image.Resampling.LANCZOS, "white")


def childrens_book(folder: Path) -> None:
    book, cover, sheet = (folder / f"{name}.pdf" for name in ("animals", "front", "worksheet"))
    trim = {"paper": "8.5x11", "kdp": True, "seed": 1}
    picmaze.sheets(
        (),
        book,
        subject="animals",
        puzzles=30,
        age="5-8",
        title="Animal mazes",
        cover=cover,
        **trim,
    )
    picmaze.sheets((), sheet, subject="whale", trail="whale", age=7, picture_in="walls", **trim)
    front, *inside = (
        pypdfium2.PdfDocument(path.read_bytes())[at].render(2).to_pil().convert("RGB").reduce(3)
        for path, at in ((cover, 0), (book, 4), (book, 22), (sheet, 0))
    )
    (width, height), bleed = inside[0].size, 6
    front = front.crop((front.width - bleed - width, bleed, front.width - bleed, bleed + height))
    table("children.png", [[front, *inside]], on_grey=True)


def overviews(folder: Path) -> None:
    size = 400, 350
    square, curved = (picmaze.make(CAT, size=40, grid=g, seed=4) for g in ("square", "curved"))
    panels = Image.open(CAT), square.image(True), curved.image(), curved.image(True)
    captions = "a drawing", "square, solved", "curved", "curved, solved"
    table("cat.png", [[padded(each, size) for each in panels]], captions)

    words = picmaze.make(
        text="Ana",
        shape="heart",
        grid="curved",
        size=56,
        theme="candy",
        paper_color="white",
        seed=1,
    )
    pet = picmaze.make(
        data.chelsea()[:, 60:400], size=150, path_color="#3b2a1e", wall_color="#d8d2c8", seed=1
    )
    rabbit = picmaze.make(plain=True, shape=RABBIT, grid="curved", size=44, seed=2)
    cover = pypdfium2.PdfDocument((folder / "cover.pdf").read_bytes())[0].render(2).to_pil()
    front = cover.crop((cover.width // 2, 0, *cover.size))
    panels = [*(each.image(each is not rabbit) for each in (words, pet, rabbit)), front]
    table(
        "gallery.png",
        [[padded(each, (380, 360)) for each in panels]],
        ("words", "a portrait", "a shape", "a book"),
    )

    face = data.astronaut()[:330, 80:400]
    light, dark = (
        picmaze.make(face, seed=1, **look) for look in ({}, {"theme": "oled", "color": True})
    )
    table(
        "portrait.png",
        [
            [
                padded(each, (520, 534))
                for each in (light.image(), light.image(True), dark.image(True))
            ]
        ],
    )

    shapes = [
        padded(
            picmaze.make(plain=True, shape=name, grid="curved", size=24, seed=1).image(), (260, 250)
        )
        for name in SHAPES
    ]
    table("shapes.png", [shapes[:5], shapes[5:]])
    grids()
    in_the_walls()


def in_the_walls() -> None:
    kinds = (
        (CAT, {"size": 28}),
        (SAMPLES / "balloon.svg", {"size": 34, "shape": "picture", "color": True}),
        (data.astronaut(), {"size": 64}),
    )
    mazes = [picmaze.make(each, picture_in="walls", seed=1, **more) for each, more in kinds]
    table("walls.png", [[padded(each.image(), (460, 460)) for each in mazes]])


def grids() -> None:
    kinds = {"grid": "hex"}, {"grid": "triangle", "size": 21}, {"grid": "round"}, {"weave": True}
    mazes = [picmaze.make(plain=True, seed=4, **{"size": 14} | kind) for kind in kinds]
    table("grids.png", [[padded(each.image(True), (330, 330)) for each in mazes]])


def linework(path: Path, width: int) -> Image.Image:
    svg = path.read_text().replace('stroke-width="0.025"', 'stroke-width="0.3"')
    png = resvg_py.svg_to_bytes(svg_string=svg, dpi=96, width=width, background="white")
    return Image.open(io.BytesIO(png)).convert("RGB")


def model(path: Path, colors: tuple[str, ...]) -> Image.Image:
    """Slices of the file's parts, stacked from the bed up, as seen from the front right."""
    parts, size = list(trimesh.load_scene(path).geometry.values()), (1560, 1300)
    image, (_, (width, depth, height)) = Image.new("RGB", size, "white"), parts[0].bounds
    zoom, levels = 1300 / max(width, depth), np.arange(0.1, height, 0.2)
    for level in levels:
        is_top = level == levels[-1] or np.isclose(level, 1.9)
        for part, color in zip(parts, colors, strict=True):
            if section := part.section(plane_origin=(0, 0, level), plane_normal=(0, 0, 1)):
                mask = Image.new("1", size)
                for ring in section.discrete:
                    seen = ring @ [[1, 0.06], [0.08, -0.85], [-0.1, -0.3]] * zoom + (60, 1170)
                    ImageDraw.Draw(one := Image.new("1", size)).polygon(seen.ravel().tolist(), 1)
                    mask = ImageChops.logical_xor(mask, one)
                light = "#ffffff" if level == levels[-1] else color
                image.paste(mix(color, light, 0.55) if is_top else mix(color, "#000000", 0.4), mask)
    return image.reduce(2)


def game_map(path: Path) -> Image.Image:
    tiled = pytiled_parser.parse_map(path)
    (tileset,), (floor, marks) = tiled.tilesets.values(), tiled.layers
    tiles = np.array(
        np.split(np.asarray(Image.open(path.parent / tileset.image)), tileset.columns, axis=1)
    )
    image = Image.fromarray(np.vstack([np.hstack(tiles[np.array(row) - 1]) for row in floor.data]))
    *ends, way = marks.tiled_objects
    pen = ImageDraw.Draw(image)
    pen.line(np.add(way.points, way.coordinates).ravel().tolist(), "#ef7a35", 5)
    for end, color in zip(ends, ("#12a150", "#c9402a"), strict=True):
        pen.circle(end.coordinates, 7, color)
    return image


def things(folder: Path) -> None:
    plot = picmaze.make(CAT, made_for="plotter", paper="200x200mm", size=40, seed=4)
    table("plot.png", [[linework(path, 760) for path in plot.save(folder / "p.svg")]], on_grey=True)
    heart = picmaze.make(plain=True, shape="heart", grid="curved", size=18, seed=1)
    table("laser.png", [[linework(heart.save(folder / "l.svg", made_for="laser")[0], 1400)]])
    marble = picmaze.make(SAMPLES / "fish.png", made_for="marble", seed=1)
    stl, _, answer = marble.save(folder / "m.stl", folder / "m.3mf")
    panels = [model(stl, ("#e8c9a0",)), model(answer, ("#e8c9a0", "#2f8fff"))]
    table("marble.png", [panels], ("fish.stl", "fish-solution.3mf"))
    level = picmaze.make(plain=True, size=(20, 8), theme="forest", seed=1)
    table("tiled.png", [[game_map(level.save(folder / "t.tmj")[1])]])


def main(folder: Path) -> None:
    whale = picmaze.make(WHALE, size=40, grid="curved", seed=3)
    whale.animate(PICTURES / "whale.gif", pixels=(680, 510), style="rounded", theme="ocean")
    compare("levels.png", "difficulty", ("easy", "medium", "hard"))
    compare("algorithms.png", "algorithm", ("walk", "kruskal", "dfs"), size=40)

    fish = picmaze.make(SAMPLES / "fish.png", size=30, seed=1)
    looks = {"lines": "light", "blocks": "forest", "rounded": "sunset", "relief": "candy"}
    panels = [fish.image(True, pixels=(420, 270), style=s, theme=t) for s, t in looks.items()]
    table("styles.png", [panels], tuple(f"{style}, {theme}" for style, theme in looks.items()))

    screens = []
    for picture, theme in (
        (RABBIT, "oled"),
        (SAMPLES / "flower.png", "dark"),
        (SAMPLES / "balloon.svg", "ocean"),
        (SAMPLES / "snail.png", "sunset"),
    ):
        puzzle = picmaze.make(picture, seed=1, size=54, color=picture.suffix == ".svg")
        (path,) = puzzle.wallpaper(folder / "w.png", theme=theme)
        screens.append(Image.open(path).convert("RGB").reduce(3))
    table("wallpapers.png", [screens])

    book = folder / "book.pdf"
    picmaze.sheets(
        [CAT, RABBIT, WHALE], book, words=["Mia"], title="Secret mazes", name_line=True, seed=1
    )
    pages = pypdfium2.PdfDocument(book.read_bytes())
    table(
        "sheets.png",
        [[pages[n].render(3).to_pil().convert("RGB").reduce(3) for n in (0, 4)]],
        on_grey=True,
    )
    sample_book(folder)
    childrens_book(folder)
    overviews(folder)
    things(folder)
    table("phone.png", [screenshots()], on_grey=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))

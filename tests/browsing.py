"""A phone's browser, and fingers on it."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import picmaze

PHONE = {"viewport": {"width": 390, "height": 720}, "screen": {"width": 390, "height": 844}}
PHONE |= {"device_scale_factor": 2, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
KEYS = {(0, 1): "ArrowRight", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (-1, 0): "ArrowUp"}
IN_THE_PAGE = """point => {
    const { x, y } = player.camera.onBoard(point);
    const board = document.getElementById("board").getBoundingClientRect();
    return [x + board.x, y + board.y];
}"""
SAVED = """async () => {
    const [{ mazeOrder }, { send }] = await Promise.all(
        ["orders", "server"].map(name => import(`./static/${name}.js`)));
    return send({ path: "save/json", ...mazeOrder(state.made.work) }, null, sent => sent.text());
}"""
#: The page leaves its seeds to chance. Here they are 1, 2, 3 and so on, and printing is counted.
PREDICTABLE = """let seed = 0.5;
    Math.random = () => ++seed / 1e6;
    window.print = () => { window.hasPrinted = true };
"""
expect.set_options(timeout=30_000)


class Fingers:
    """Real touch events, which go through Chromium's own gesture recogniser."""

    def __init__(self, page):
        self.page, self._session, self._down = page, page.context.new_cdp_session(page), {}

    def put(self, point, finger=0, radius=8):
        kind = "touchMove" if finger in self._down else "touchStart"
        place = {"x": float(point[0]), "y": float(point[1])}
        self._down[finger] = place | {"id": finger, "radiusX": radius, "radiusY": radius}
        self._send(kind, list(self._down.values()))

    def lift(self, finger=0):
        self._send("touchEnd", [self._down.pop(finger)])

    def stroke(self, points, finger=0):
        for point in points:
            self.put(point, finger)
        self.lift(finger)

    def two(self, first, last):
        """Each is a pair of points."""
        for pair in np.linspace(first, last, 5):
            for finger, point in enumerate(pair):
                self.put(point, finger)
        self.lift(0)
        self.lift(1)

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def within(page, selector, shares):
    """Points given as shares of an element's sides."""
    box = page.locator(selector).bounding_box()
    return np.multiply(shares, [box["width"], box["height"]]) + np.array([box["x"], box["y"]])


def heart(size=0.8):
    turn = np.linspace(0, 2 * np.pi, 24)
    x = 16 * np.sin(turn) ** 3
    y = 5 * np.cos(2 * turn) + 2 * np.cos(3 * turn) + np.cos(4 * turn) - 13 * np.cos(turn)
    return np.c_[x, y - 2] * size / 32 + 0.5


def draw(page, shares):
    Fingers(page).stroke(within(page, "#pad", shares))


def at_rest(page):
    page.wait_for_function("() => window.player?.game && player.stage.isAtRest")


def open_game(page, puzzle, **look):
    (path,) = puzzle.save("maze.html", **look)
    page.goto(path.resolve().as_uri())
    at_rest(page)


def settled(page):
    page.wait_for_function("() => window.state && !document.body.classList.contains('busy')")


def take_first_way(page):
    """Wait for the maze. If several ways to make it are offered, take the one that it has."""
    expect(page.locator("#maze-screen")).to_be_visible()
    if page.locator("#ways").is_visible():
        page.locator(".way").first.click()
    settled(page)


def shown(page):
    """The maze on the page, once every choice has been carried out."""
    take_first_way(page)
    return picmaze.load(page.evaluate(SAVED).encode())


def saved_by(page, action):
    with page.expect_download() as download:
        action()
    download.value.save_as(name := download.value.suggested_filename)
    return Path(name)


def file_from(page, name):
    """Of a class set or a book, once that is ready."""
    return saved_by(page, page.locator(f"[data-file='{name}']").click)


def save(page, kind):
    if page.locator("#saves").is_hidden():
        page.click("#save")
    page.evaluate("document.querySelector('#saves details').open = true")
    return saved_by(page, page.locator(f"[data-save={kind}]").click)


def visit(page, address):
    page.context.add_init_script(PREDICTABLE)
    page.goto(address)
    settled(page)
    return page


def begin(page, kind):
    if page.locator("#home-screen").is_hidden():
        page.click(".go-home:visible")
    if kind != "photo":
        page.click(f"[data-begin={kind}]")


def hide(page, words="Hi"):
    begin(page, "words")
    page.fill("#text", words)
    page.press("#text", "Enter")
    return shown(page)


def choose_photo(page, image):
    begin(page, "photo")
    image.save("photo.png")
    page.set_input_files("#file", "photo.png")
    expect(page.locator("#tip")).to_be_visible()
    settled(page)


def for_paper(page):
    begin(page, "photo")
    page.get_by_label("To print").check()


def choose(page, name, value):
    if page.locator("#options").is_hidden():
        page.click("#change")
    control = page.locator(f"#options [name={name}]")
    if control.count() > 1:
        page.check(f"#options [name={name}][value='{value}']")
    elif isinstance(value, bool):
        control.set_checked(value)
    else:
        control.select_option(value)


def hold(page, pattern):
    """Requests get no answer until they are let go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def trail(page):
    cells, columns = page.evaluate("[player.walk.trail, player.game.columns]")
    return [divmod(cell, columns) for cell in cells]


def scale(page):
    return page.evaluate("player.camera.scale")


def on_screen(page, cells):
    """The middle of each cell, as the view now is."""
    script = f"""cells => cells
        .map(([row, column]) => player.walk.grid.place(row * player.game.columns + column))
        .map({IN_THE_PAGE})"""
    return np.array(page.evaluate(script, [list(cell) for cell in cells]))


def places_on_screen(page, points):
    """Of points given as x and y, in cells."""
    script = f"points => points.map(([x, y]) => ({{ x, y }})).map({IN_THE_PAGE})"
    return np.array(page.evaluate(script, np.asarray(points).tolist()))


def is_on_board(page, cell):
    first, last = within(page, "#board", [(0, 0), (1, 1)])
    (spot,) = on_screen(page, [cell])
    return bool(((first < spot) & (spot < last)).all())


def press_along(page, cells):
    for here, there in pairwise(cells):
        page.keyboard.press(KEYS[there[0] - here[0], there[1] - here[1]])


def colors_at(page, points):
    page.screenshot(path="screen.png")
    pixels = np.asarray(Image.open("screen.png").convert("RGB"), int)
    x, y = (np.asarray(points) * page.evaluate("devicePixelRatio")).astype(int).T
    return pixels[y, x]

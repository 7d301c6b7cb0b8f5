"""Every kind of maze can be played in every way, and nothing passes through a wall."""

from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from browsing import Fingers, at_rest, colors_at, open_game, places_on_screen, scale
from helpers import CAT, pixels_near
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from scipy.spatial import KDTree
from skimage import data

import picmaze
from picmaze.api.puzzle import game_of
from picmaze.model.curves import cross, middles, pairs, points_on

FACE = Image.fromarray(data.astronaut()[:330, 80:400])
RED = (232, 33, 43)


def house_with_windows():
    """Its front becomes one large cell, with the windows standing in it."""
    image = Image.new("L", (600, 760), 255)
    pen = ImageDraw.Draw(image)
    pen.line([(60, 720), (60, 280), (300, 30), (540, 280), (540, 720), (60, 720)], 0, 7)
    pen.line([(60, 280), (540, 280)], 0, 7)
    for left in (160, 350):
        pen.rectangle((left, 370, left + 80, 450), outline=0, width=7)
    return image


KINDS = {
    **{
        grid: {"plain": True, "grid": grid, "size": 11}
        for grid in ("square", "curved", "hex", "triangle", "round")
    },
    "weave": {"plain": True, "weave": True, "size": 9},
    "curved weave": {"plain": True, "grid": "curved", "weave": True, "size": 9},
    "shape": {"plain": True, "grid": "curved", "shape": "heart", "size": 13},
    "hidden": {"picture": CAT, "size": 18, "stones": True},
    "hidden, curved": {"picture": CAT, "size": 18, "grid": "curved"},
    "house": {"picture": house_with_windows(), "picture_in": "walls", "age": 5},
    "face": {"subject": "lion", "picture_in": "walls", "age": 7},
    "walls, hexagons": {"subject": "fish", "picture_in": "walls", "grid": "hex", "size": 20},
    "words": {"text": "Mia", "picture_in": "walls", "size": 22},
    "engraving": {"picture": FACE, "picture_in": "walls", "size": 20},
    "roads": {"plain": True, "grid": "roads", "age": 5},
    "bridges": {"plain": True, "grid": "roads", "weave": True, "age": 6},
    "scene": {"subject": "rabbit", "picture_in": "scene", "age": 5},
    "scene with bridges": {"subject": "car", "picture_in": "scene", "weave": True, "age": 7},
}


def made(kind, seed=1):
    return picmaze.make(seed=seed, **KINDS[kind])


def segments_of(lines):
    """Two rows of complex points: the start and the end of each straight piece."""
    lines = [np.asarray(line) @ [1, 1j] for line in lines]
    return np.hstack([[line[:-1], line[1:]] for line in lines])


def crossings(lines, puzzle):
    """The places at which these polylines pass through a wall."""
    ours, walls = segments_of(lines), segments_of(puzzle.walls)
    reach = (np.abs(ours[1] - ours[0]).max() + np.abs(walls[1] - walls[0])) / 2
    nearby = KDTree(pairs(ours.mean(0))).query_ball_point(pairs(walls.mean(0)), reach)
    a, b = ours[:, np.concatenate(nearby).astype(int)]
    c, d = np.repeat(walls, list(map(len, nearby)), axis=1)
    parts_our_ends = cross(d - c, a - c) * cross(d - c, b - c) < 0
    parts_its_ends = cross(b - a, c - a) * cross(b - a, d - a) < 0
    return a[parts_our_ends & parts_its_ends].round(1).tolist()


def pencil_line(puzzle):
    """Where a finger goes: through each cell of the solution, and each door between."""
    maze = puzzle._made.maze
    cells = maze.route.cells
    points = np.repeat(maze.mesh.centres[cells], 2)[:-1]
    points[1::2] = middles(maze.mesh.curves[maze.mesh.edges_along(cells)])
    return pairs(points).tolist()


@pytest.fixture(scope="module")
def table(browser, tmp_path_factory):
    """One page, on which game after game is played."""
    (path,) = made("square").save(tmp_path_factory.mktemp("game") / "maze.html")
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        page.add_script_tag(path=Path(__file__).with_name("playing.js"))
        yield page


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=2)
@given(seed=st.integers(0, 9999))
def test_every_solution_can_be_played_by_taps_by_keys_and_by_a_drag(table, kind, seed):
    puzzle = made(kind, seed)
    table.evaluate("game => { window.game = game }", game_of(puzzle))

    def play(how, given=None):
        return table.evaluate(f"it => {{ playing.load(game); return playing.{how}(it) }}", given)

    table.emulate_media(reduced_motion="reduce")
    assert play("byTaps")
    assert play("byKeys")
    assert play("byDrag", pencil_line(puzzle))
    assert play("cellsWithAFaultyWay") == []
    table.emulate_media(reduced_motion="no-preference")
    assert crossings(play("linesOfTheBall"), puzzle) == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("square", "hidden")])
@settings(max_examples=5)
@given(seed=st.integers(0, 9999))
def test_no_trail_crosses_a_wall_wherever_it_goes(kind, seed):
    puzzle = made(kind, seed)
    game = game_of(puzzle)
    # A hidden picture's trail fills whole cells, so there it is the ball's ways that count.
    packed = game["track"]["ways"] if game["subject"] else game["answer"]["curves"]
    curves = np.frombuffer(b64decode(packed), "<c8").reshape(-1, 4)
    assert crossings(pairs(points_on(curves, 8)), puzzle) == []


def test_a_straight_line_from_start_to_goal_would_cross_the_walls_of_a_face():
    """So the tests above can fail."""
    puzzle = made("face", seed=3)
    assert crossings([[puzzle.center(puzzle.start), puzzle.center(puzzle.goal)]], puzzle)


@pytest.mark.parametrize("kind", ["round", "house"])
def test_the_arrows_are_painted_where_they_are_tapped(page, kind):
    open_game(page, made(kind))
    page.evaluate("player.closeIn(80)")
    for _ in range(3):
        at_rest(page)
        arrows = page.evaluate("player.stage.arrows.filter(({ cell }) => !player.walk.has(cell))")
        spots = places_on_screen(page, [(each["spot"]["x"], each["spot"]["y"]) for each in arrows])
        assert pixels_near(colors_at(page, spots), RED).all()
        onward = page.evaluate("player.guide.solution[player.walk.trail.length]")
        Fingers(page).stroke([spots[[each["cell"] for each in arrows].index(onward)]])
        page.wait_for_function("cell => player.walk.has(cell)", arg=onward)


def test_a_game_in_the_walls_opens_on_its_picture_which_the_map_keeps(page):
    open_game(page, made("face"))
    assert page.evaluate("player.camera.showsWhole")
    whole = scale(page)
    page.keyboard.press(page.evaluate("player.stage.arrows[0].key"))
    at_rest(page)
    assert scale(page) > 2 * whole
    page.locator("#minimap").screenshot(path="map.png")
    middle = np.asarray(Image.open("map.png").convert("L"))[35:-35, 35:-35]
    assert (middle < 110).mean() > 0.03


def test_the_hero_leaves_its_corner_faces_its_way_and_is_cheered(page):
    def look_of_corner():
        square = np.random.default_rng(0).uniform(-0.3, 0.3, (200, 2)) * hero["height"]
        home = hero["home"]["x"], hero["home"]["y"]
        return colors_at(page, places_on_screen(page, square + home))

    def go(steps):
        for _ in range(steps):
            page.evaluate("player.walk.enter(player.guide.solution[player.walk.trail.length])")
        page.evaluate("player.moved('')")
        at_rest(page)

    open_game(page, made("scene", seed=3))
    hero = page.evaluate("player.game.hero")
    assert hero["isMirroredTo"]["left"] != hero["isMirroredTo"]["right"]
    at_home = look_of_corner()
    Fingers(page).stroke(
        places_on_screen(page, page.evaluate(FROM_THE_CORNER_TO_THE_FOURTH_CELL)),
    )
    at_rest(page)
    assert page.evaluate("player.walk.trail.length") == 4
    assert (np.abs(look_of_corner() - at_home).max(1) > 30).mean() > 0.4

    facings = set()
    while len(facings) < 2:
        before = page.evaluate("player.stage.ball.place.x")
        go(1)
        ball = page.evaluate(
            "(({ place, facing, height }) => ({ ...place, facing, height }))(player.stage.ball)"
        )
        assert ball["height"] * max(1, hero["aspect"]) < 2  # so it is clear of the next step
        if abs(ball["x"] - before) > 0.8:
            assert ball["facing"] == ("right" if ball["x"] > before else "left")
            facings.add(ball["facing"])
        else:
            go(2)

    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("() => { player.walk.turns = player.game.solution; player.moved('') }")
    expect(page.locator("#status")).to_have_text("You made it! Well done.")
    assert page.locator(".confetti").count()


FROM_THE_CORNER_TO_THE_FOURTH_CELL = """() => {
    const places = player.guide.solution.slice(0, 4).map(cell => player.walk.grid.place(cell));
    return [player.game.hero.home, ...places].map(({ x, y }) => [x, y]);
}"""

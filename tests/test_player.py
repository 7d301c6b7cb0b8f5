"""Playing, in the game file. The drawing page has the same player."""

from itertools import pairwise

import numpy as np
import pytest
from browsing import (
    Fingers,
    at_rest,
    colors_at,
    is_on_board,
    on_screen,
    open_game,
    places_on_screen,
    press_along,
    scale,
    trail,
    within,
)
from coloraide import Color
from helpers import CAT, WHALE, pixels_near
from PIL import Image, ImageColor
from playwright.sync_api import expect

import picmaze
from picmaze.options.look import QUIET_WALLS, THEMES

TRAIL, WALL = (ImageColor.getrgb(c) for c in (THEMES["light"].path[0], THEMES["light"].wall))
RED = (232, 33, 43)


@pytest.fixture(scope="module")
def large():
    return picmaze.make(WHALE, size=120, seed=1)


@pytest.fixture(scope="module")
def small():
    return picmaze.make(plain=True, size=9, seed=2)


def first_choice(puzzle):
    """How far along the solution the first junction is."""
    return next(
        at for at, cell in enumerate(puzzle.solution) if at and len(puzzle.neighbors(cell)) > 2
    )


def astray(puzzle):
    """A trail that ends one step into a false branch."""
    right = puzzle.solution[: first_choice(puzzle) + 1]
    return [*right, next(c for c in puzzle.neighbors(right[-1]) if c not in puzzle.solution)]


def swipe_along(page, cells):
    ball, onward = on_screen(page, cells[:2])
    far = max(within(page, "#board", [(0.3, 0.2), (0.7, 0.8)]), key=lambda p: np.hypot(*p - ball))
    way = (onward - ball) / np.hypot(*onward - ball)
    Fingers(page).stroke([far + 25 * step * way for step in range(4)])


def is_like(colors, color):
    return np.abs(np.subtract(colors, color)).max(-1) < 40


def test_the_file_plays_alone_by_keys_and_keeps_the_progress(page, small):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_game(page, small)
    for key in ("ArrowUp", "ArrowLeft"):  # the outer wall
        page.keyboard.press(key)
    assert trail(page) == [small.start]
    press_along(page, small.solution[:5])
    page.reload()
    at_rest(page)
    press_along(page, small.solution[4:])
    expect(page.locator("#status")).to_contain_text("Solved")
    expect(page.locator("#rule")).to_be_hidden()
    assert {url for url in requests if not url.startswith("data:")} == {page.url}


@pytest.mark.parametrize("screen", [(390, 720), (720, 340)])
def test_the_view_starts_close_follows_the_ball_and_opens_for_the_reveal(page, large, screen):
    page.emulate_media(reduced_motion="no-preference")
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    open_game(page, large)
    board = page.locator("#board").bounding_box()
    assert board["width"] * board["height"] > screen[0] * screen[1] / 2
    assert scale(page) >= 24
    press_along(page, large.solution[:70])
    at_rest(page)
    assert is_on_board(page, large.solution[69])
    assert not is_on_board(page, large.start)

    page.evaluate("() => { player.walk.turns = player.game.solution.slice(0, -1) }")
    press_along(page, large.solution[-2:])
    at_rest(page)
    assert is_on_board(page, (0, 0))
    assert is_on_board(page, (large.size[1] - 1, large.size[0] - 1))


def test_two_fingers_and_the_wheel_move_the_view_and_never_the_ball(page, large):
    open_game(page, large)
    fingers, before, (ball, onward) = (
        Fingers(page),
        scale(page),
        on_screen(page, large.solution[:2]),
    )
    (middle,) = within(page, "#board", [(0.5, 0.5)])
    fingers.stroke([ball])
    fingers.put(ball)
    fingers.put(onward)  # the first finger slips before the second lands
    fingers.two([onward, middle], [onward, (onward + middle) / 2])
    assert scale(page) == pytest.approx(before / 2, rel=0.05)

    before, pair = on_screen(page, [large.start]), np.add(middle, [(-40, 0), (40, 0)])
    shift = np.sign(ball - middle) * 60
    fingers.two(pair, pair + shift)
    assert np.abs(on_screen(page, [large.start]) - before).max() > 50

    before = scale(page)
    page.mouse.move(*middle)
    page.mouse.wheel(0, -600)
    page.wait_for_function("before => player.camera.scale > 1.5 * before", arg=before)
    assert trail(page) == [large.start]

    page.tap("#overview")
    assert scale(page) < 4
    page.tap("#overview")
    assert scale(page) >= 24
    assert is_on_board(page, large.start)


def test_the_ball_leaves_the_walls_in_sight_and_shows_the_ways_on(page, large):
    open_game(page, large)
    press_along(page, way := large.solution[: first_choice(large) + 1])
    at_rest(page)
    sides = [(way[-1][0] + y, way[-1][1] + x) for y, x in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    ball, *beside = on_screen(page, [way[-1], *sides])
    walls, arrows = (colors_at(page, ball + share * (beside - ball)) for share in (0.5, 0.68))
    exits = large.neighbors(way[-1])
    assert is_like(walls, WALL).tolist() == [side not in exits for side in sides]
    assert is_like(arrows, RED).tolist() == [side in exits and side != way[-2] for side in sides]


@pytest.mark.parametrize("grid", ["square", "curved"])
def test_a_sloppy_finger_drags_the_ball_to_the_goal(page, grid):
    puzzle = picmaze.make(plain=True, size=9, seed=4, grid=grid)
    open_game(page, puzzle)
    page.evaluate("player.showWhole()")
    wobble = np.random.default_rng(1).uniform(-6, 6, (puzzle.solution_length, 2))
    Fingers(page).stroke((on_screen(page, puzzle.solution) + wobble + (8, -8))[:-1])
    assert set(puzzle.solution[:-3]) <= set(trail(page))
    at_rest(page)
    Fingers(page).stroke(on_screen(page, [trail(page)[-1], *puzzle.solution[-3:]]))
    expect(page.locator("#status")).to_contain_text("Solved")


def test_a_finger_that_is_more_than_a_cell_off_does_not_lose_the_ball(page, large):
    open_game(page, large)
    page.tap("#overview")
    Fingers(page).stroke(on_screen(page, large.solution[:200:2]) + np.array([3, 3]))
    assert trail(page)[:170] == large.solution[:170]


def test_the_view_scrolls_on_under_a_long_drag(page, large):
    open_game(page, large)
    fingers = Fingers(page)
    for cell in large.solution[:60]:
        fingers.put(on_screen(page, [cell])[0])
    fingers.lift()
    assert trail(page)[:55] == large.solution[:55]
    assert not is_on_board(page, large.start)


def test_a_scribble_passes_no_wall(page, small):
    open_game(page, small)
    scribble = within(page, "#board", np.random.default_rng(0).uniform(0.1, 0.9, (20, 2)))
    Fingers(page).stroke([*on_screen(page, [small.start]), *scribble])
    assert len(cells := trail(page)) > 1
    assert all(there in small.neighbors(here) for here, there in pairwise(cells))


def test_a_swipe_or_a_tap_rolls_to_the_next_choice_and_the_next_tap_counts(page, large):
    open_game(page, large)
    corridor = large.solution[: first_choice(large) + 1]
    swipe_along(page, corridor)
    page.tap("#hint")
    expect(page.locator("#status")).to_contain_text("Follow the arrows")
    assert trail(page) == corridor
    page.tap("#take-back")
    Fingers(page).stroke(on_screen(page, corridor[1:2]))
    at_rest(page)
    assert trail(page) == corridor


def test_a_hint_leads_back_and_a_few_steps_on(page, large):
    open_game(page, large)
    press_along(page, wrong := astray(large))
    page.tap("#hint")
    expect(page.locator("#status")).to_contain_text("Go back 1 step")
    hinted = [divmod(cell, large.size[0]) for cell in page.evaluate("player.stage.hint")]
    assert hinted == large.solution[len(wrong) - 2 :][:9]
    assert trail(page) == wrong


def test_the_solver_can_be_stopped_and_undone(page, large):
    open_game(page, large)
    press_along(page, own := astray(large))
    page.tap("#solve")
    page.wait_for_function("own => player.walk.trail.length > own + 20", arg=len(own))
    page.get_by_role("button", name="Stop").tap()
    at_rest(page)
    assert len(own) < len(trail(page)) < large.solution_length
    assert scale(page) >= 24
    assert is_on_board(page, trail(page)[-1])
    page.tap("#take-back")
    assert trail(page) == own
    page.tap("#restart")
    assert trail(page) == [large.start]
    page.tap("#take-back")
    assert trail(page) == own
    assert scale(page) >= 24


def test_a_screen_reader_hears_little_while_the_solver_finishes(page, small):
    open_game(page, small)
    page.evaluate("""() => {
        window.heard = [];
        const status = document.getElementById("status");
        const listener = new MutationObserver(() => heard.push(status.textContent));
        listener.observe(status, { childList: true });
    }""")
    press_along(page, own := astray(small))
    page.tap("#solve")
    expect(page.locator("#status")).to_contain_text("Solved")
    assert (trail(page), len(page.evaluate("heard"))) == (small.solution, 2)
    page.tap("#take-back")
    assert trail(page) == own


def test_a_finger_that_rests_near_the_edge_leaves_the_ball_waiting(page):
    puzzle = picmaze.make(plain=True, size=(2, 90), seed=1)
    open_game(page, puzzle)
    fingers, (ball,) = Fingers(page), on_screen(page, [puzzle.start])
    (edge,) = within(page, "#board", [(0.5, 0.97)])
    for point in np.linspace(ball, edge, 12):
        fingers.put(point)
    waiting = trail(page)
    for tremble in np.random.default_rng(0).uniform(-2, 2, (15, 2)):
        fingers.put(edge + tremble)
    assert trail(page) == waiting
    assert 10 < len(waiting) < puzzle.solution_length


def test_a_hint_goes_once_the_ball_has_left_it(page, large):
    open_game(page, large)
    page.tap("#hint")
    fingers = Fingers(page)
    for cell in large.solution[:14]:
        fingers.put(on_screen(page, [cell])[0])
    fingers.lift()
    assert len(trail(page)) > 10
    assert page.evaluate("player.stage.hint") == []


def test_a_click_on_an_arrow_moves_the_ball_however_large_the_cells(desktop):
    open_game(desktop, puzzle := picmaze.make(plain=True, size=4, seed=1))
    assert scale(desktop) > 100
    ball, onward = on_screen(desktop, puzzle.solution[:2])
    desktop.mouse.click(*ball + 0.62 * (onward - ball))
    at_rest(desktop)
    assert trail(desktop)[:2] == puzzle.solution[:2]
    expect(desktop.locator("#how")).to_contain_text("Arrow keys", use_inner_text=True)


def test_the_small_map_shows_the_goal_and_the_controls_are_explained(page, large):
    open_game(page, large)
    page.locator("#minimap").screenshot(path="map.png")
    gold = np.argwhere(pixels_near(Image.open("map.png"), ImageColor.getrgb(THEMES["light"].goal)))
    on_map = gold.mean(0) - np.divide(Image.open("map.png").size, 2)
    in_maze = np.subtract(large.goal, np.divide(large.size[::-1], 2))
    assert on_map / np.hypot(*on_map) == pytest.approx(in_maze / np.hypot(*in_maze), abs=0.1)
    expect(page.locator("#how")).to_contain_text("pinch to zoom", use_inner_text=True)


def test_a_restart_can_be_undone_after_a_reload(page, small):
    open_game(page, small)
    press_along(page, way := small.solution[:6])
    page.tap("#restart")
    page.reload()
    page.tap("#take-back")
    assert trail(page) == way


def test_a_trail_that_grew_in_another_tab_is_carried_on(page, small):
    open_game(page, small)
    press_along(page, (way := small.solution)[:3])
    other = page.context.new_page()
    other.goto(page.url)
    at_rest(other)
    press_along(other, way[2:8])
    page.wait_for_function("() => player.walk.trail.length === 8")
    press_along(page, way[7:9])
    page.reload()
    at_rest(page)
    assert trail(page) == way[:9]


def test_only_a_maze_that_hides_something_speaks_of_a_secret(page, small):
    for puzzle, title, ending in (
        (small, "A maze", "Solved! Well done."),
        (picmaze.make(text="I", size=12, seed=1), "A maze with a secret", "what the path drew"),
        (picmaze.make(plain=True, size=4, seed=1, language="de"), "Ein Labyrinth", "Gut gemacht"),
    ):
        open_game(page, puzzle)
        press_along(page, puzzle.solution)
        assert page.title() == page.inner_text("h1") == title
        expect(page.locator("#status")).to_contain_text(ending)


def test_the_browsers_shortcuts_are_left_alone(page, small):
    open_game(page, small)
    is_left = """keys => document.getElementById("board").dispatchEvent(
        new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }))"""
    for key in ("ArrowLeft", "ArrowRight", "ArrowDown", "+"):
        for held in ("altKey", "ctrlKey", "metaKey"):
            assert page.evaluate(is_left, {"key": key, held: True})
    assert trail(page) == [small.start]
    assert not page.evaluate(is_left, {"key": "ArrowLeft"})


@pytest.mark.parametrize(
    ("grid", "style"), [("square", "blocks"), ("square", "rounded"), ("curved", "lines")]
)
def test_the_player_paints_what_the_answer_does_and_no_stone(page, grid, style):
    puzzle = picmaze.make(CAT, size=20, seed=1, stones=True, grid=grid, style=style)
    assert set(puzzle.stones) & set(puzzle.solution)
    page.set_viewport_size({"width": 700, "height": 860})
    open_game(page, puzzle)
    expect(page.locator("#rule")).to_contain_text("Colour the path, but not the stones")
    page.evaluate("() => { player.walk.turns = player.game.solution.slice(0, -1) }")
    page.evaluate("player.showWhole()")
    at_rest(page)

    answer = np.asarray(puzzle.image(solved=True), int)
    left, top, width, _ = page.evaluate("player.game.poster.box")
    points = np.random.default_rng(0).uniform((0, 0), puzzle.size, (8000, 2))
    x, y = ((points - (left, top)) * answer.shape[1] / width).astype(int).T
    painted = colors_at(page, places_on_screen(page, points))
    for color, least in ((TRAIL, 0.92), (WALL, 0.7)):  # thin walls are mostly edge
        ours, theirs = is_like(painted, color), is_like(answer[y, x], color)
        assert (ours & theirs).sum() > least * (ours | theirs).sum()


def test_a_thousand_cells_can_be_played(page):
    puzzle = picmaze.make(plain=True, size=1000, seed=1, algorithm="kruskal")
    open_game(page, puzzle)
    press_along(page, puzzle.solution[:10])
    page.tap("#overview")
    at_rest(page)
    assert trail(page) == puzzle.solution[:10]
    assert (colors_at(page, on_screen(page, [(500, 500)])) < 250).all()


def test_with_scripts_off_the_file_shows_the_puzzle(browser, small):
    (path,) = small.save("maze.html")
    with browser.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto(path.resolve().as_uri())
        page.locator("#board").screenshot(path="board.png")
        expect(page.locator("#solve")).to_be_hidden()
    assert pixels_near(Image.open("board.png"), WALL).mean() > 0.03
    assert not pixels_near(Image.open("board.png"), TRAIL).any()


@pytest.mark.parametrize("name", THEMES)
def test_walls_stand_out_in_every_theme(name):
    assert Color(THEMES[name].wall).contrast(THEMES[name].paper) >= 3


@pytest.mark.parametrize("hidden", [False, True])
def test_only_a_wallpaper_that_is_solved_already_has_quiet_walls(small, hidden):
    (path,) = small.wallpaper("w.svg", theme="oled", hidden=hidden)
    assert (QUIET_WALLS["oled"] in path.read_text()) != hidden

"""What stands in a scene: its setting's things, and a child's own drawing."""

from collections import Counter

import numpy as np
import pytest
from helpers import house
from PIL import Image
from skimage import data
from test_walls import fields_of

import picmaze
from picmaze.model.grids.road_rims import HALF_WIDTH
from picmaze.model.scenery import Cast
from picmaze.options.look import Look
from picmaze.roads.gaps import hull_at
from picmaze.roads.landscaping import landscaped
from picmaze.roads.props import without_lookalikes
from picmaze.scene.landscape_art import LandscapeArt
from picmaze.scene.scene_colors import in_color
from picmaze.scene.settings import copies_of, settings
from picmaze.scene.textures import TEXTURES
from picmaze.subjects.painting import is_drawn
from picmaze.subjects.shapes import are_within


def scenery_of(picture=None, seed=1, **choices):
    fields = fields_of(picmaze.make(picture, age=5, seed=seed, **choices))
    return fields["scenery"] | {"title": fields["story"]["title"]}


def test_all_that_a_setting_names_has_a_drawing():
    for name, setting in settings().items():
        things = [row.piece for row in setting.rows]
        things += setting.overhead + setting.on_horizon + setting.at_dead_ends
        things += setting.large + setting.small + setting.undergrowth
        missing = [each for each in things if not (is_drawn(each) or is_drawn(f"{each}-whole"))]
        assert missing == [], name
        assert setting.is_tiled or setting.texture in TEXTURES


@pytest.mark.parametrize("subject", ["rabbit", "teddy-bear"])
def test_on_the_ground_only_what_is_commonplace_comes_twice(subject):
    scenery = scenery_of(subject=subject)
    counts = Counter(name for name, _, y, *_ in scenery["props"] if y > scenery["horizon"])
    assert len(counts) >= 8
    assert [name for name, count in counts.items() if count > copies_of(name)] == []


def test_a_drawing_is_the_hero_of_its_title():
    assert "my drawing" in scenery_of(house())["title"]


def test_the_drawings_of_a_class_have_different_goals_and_settings():
    sceneries = [scenery_of(house(), seed=seed) for seed in range(4)]
    assert len({scenery["goal"][0] for scenery in sceneries}) == 4
    assert len({scenery["setting"] for scenery in sceneries}) >= 3


def test_a_photo_is_not_called_a_drawing():
    scenery = scenery_of(Image.fromarray(data.chelsea()), cut_out=False)
    assert "drawing" not in scenery["title"]


def test_a_tree_is_far_taller_than_a_flower():
    scenery = scenery_of(subject="bear", seed=2)
    on_the_ground = [prop for prop in scenery["props"] if prop[2] > scenery["horizon"]]
    trees = [height for name, _, _, height, _ in on_the_ground if "pine" in name]
    small = [height for name, _, _, height, _ in on_the_ground if name.endswith("mushroom")]
    assert min(trees) > 2 * max(small)


@pytest.mark.parametrize(("subject", "age"), [("rabbit", 3), ("fish", 6), ("rocket", 9)])
def test_the_landscape_keeps_within_its_frame_and_off_the_roads(subject, age):
    puzzle = picmaze.make(subject=subject, age=age, picture_in="scene", seed=4)
    maze = puzzle._made.maze
    scenery, roads = maze.scenery, maze.mesh
    assert len(scenery.undergrowth) > 5
    for prop in (*scenery.props, *scenery.undergrowth):
        assert np.abs(hull_at(prop)[:, None] - roads.centres).min() > HALF_WIDTH

    colors = in_color(settings()[scenery.setting], Look())
    art = LandscapeArt(scenery, roads.size, colors, is_colored=True, hairline=0, phase=0)
    patches = art.ground() + art.scenery()
    points = np.concatenate([outline for _, outlines in patches for outline in outlines])
    slack = art.usual_line  # the horizon's line has round ends, which the frame's line covers
    assert -slack < points.real.min() < points.real.max() < roads.size.real + slack
    assert -slack < points.imag.min() < points.imag.max() < roads.size.imag + slack


def test_a_landscape_needs_no_roads_and_leaves_what_is_taken_clear():
    box = np.array([4 + 8j, 16 + 8j, 16 + 20j, 4 + 20j])
    landscape = landscaped(settings()["meadow"], 20 + 24j, 4, [box], np.random.default_rng(1))
    points = np.concatenate([hull_at(prop) for prop in (*landscape.props, *landscape.undergrowth)])
    assert len(landscape.props) > 10
    assert not are_within(points, box).any()


def test_nothing_that_could_be_taken_for_the_goal_stands_in_the_scene():
    cast = Cast("rabbit", "carrot", "garden")
    garden = settings()["garden"]
    assert set(garden.large) - set(without_lookalikes(garden, cast, ()).large) == {"vegetable-bed"}

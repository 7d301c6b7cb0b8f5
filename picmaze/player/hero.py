"""A scene's hero, who takes the place of the ball. Lengths are those of the scene's mesh."""

import io
from dataclasses import replace
from typing import Any

from picmaze.colors import WHITE
from picmaze.output.vector.svg import write_svg
from picmaze.scene.characters import aspect_of, needs_mirroring
from picmaze.scene.scene_pen import ScenePen
from picmaze.scene.shapes import Polygon, Scene
from picmaze.scene.view import View
from picmaze.system.data_urls import data_url

#: In its own picture the hero is this many points tall, so that it is sharp at any size.
HEIGHT = 400
#: It has a margin of this share of that height, for the hero's white edge.
MARGIN = 0.06


def all_but_the_hero(view: View) -> tuple[Polygon, ...]:
    """Return what is drawn over a scene's roads, and stays still."""
    return _pen_of(view).pictures_but_the_hero()


def hero_of(view: View) -> dict[str, Any]:
    """Return the hero's picture, and where it sets out from."""
    hero = _pen_of(view).scenery.hero
    return {
        "address": _picture_of_hero(view),
        "aspect": aspect_of(hero.picture),
        "margin": MARGIN,
        "home": {"x": hero.centre.real, "y": hero.centre.imag},
        "height": hero.height,
        "isMirroredAtHome": hero.is_mirrored,
        "isMirroredTo": {
            "left": needs_mirroring(hero.picture, "left"),
            "right": needs_mirroring(hero.picture, "right"),
        },
    }


def _picture_of_hero(view: View) -> str:
    """Return a data URL of the hero alone and unmirrored, as an SVG with no background."""
    hero = _pen_of(view).scenery.hero
    # In heights of the hero.
    size = complex(aspect_of(hero.picture) + 2 * MARGIN, 1 + 2 * MARGIN)
    in_the_middle = hero._replace(centre=hero.height * size / 2, is_mirrored=False)
    # A view's pitch is its scale: the points to one length of the mesh.
    pen = _pen_of(replace(view, corner=(0, 0), pitch=HEIGHT / hero.height))
    polygons = tuple(pen.drawn(in_the_middle))
    scene = Scene((HEIGHT * size.real, HEIGHT * size.imag), WHITE, (), polygons)
    svg = io.BytesIO()
    write_svg(scene, svg, on_paper=True)  # white paper is left undrawn
    return data_url("image/svg+xml", svg.getvalue())


def _pen_of(view: View) -> ScenePen:
    assert isinstance(view.pen, ScenePen)
    return view.pen

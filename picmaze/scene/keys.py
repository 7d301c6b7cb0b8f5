"""A *key* is a maze's answer for paper, where it may be small and printed in black ink alone.

One rule makes the way plain on every kind of maze: it is the strongest thing in the picture. It is
drawn in full ink, and all else (walls, stones, a picture in the walls) is faded towards the paper.
A colour that the user chose for the path or the walls is left as it is.

Contrasts are ratios with the paper's colour: from 1, for none, to 21, for black on white.
"""

from collections.abc import Sequence
from dataclasses import replace

from picmaze.colors import WHITE, contrast, mix, with_contrast
from picmaze.scene.shapes import Layer, Scene
from picmaze.scene.view import View

#: The least contrast of the way: in the print theme, where it is black; and in a theme of colours,
#: which more would turn to mud.
WAY_CONTRAST_IN_PRINT = 21
WAY_CONTRAST_IN_COLOR = 5.5
#: The most contrast that anything else has. On white, that is a grey of about 37% black.
BACKGROUND_CONTRAST = 2.6

#: The way through a scene in colour.
WAY_IN_COLOR = "#d81e2c"
#: A scene in black ink fades by this share. Any more, and its grey roads would be lost.
FADE_IN_BLACK = 0.42
#: One in colour fades little if its roads are this many points wide, as the way then stands out.
WIDE_ROAD = 10.5
FADE_ROUND_WIDE_ROADS = 0.15
FADE_ROUND_NARROW_ROADS = 0.6

#: The width of the way, as a share of that between two walls, in a maze that hides no picture.
LINE_WIDTH = 0.5
#: The same for the *thread*, which shows the way where it is not coloured in. A bolder one would
#: be taken for a part of the picture.
THREAD_WIDTH = 0.26
#: Their greatest widths, as shares of the margin round the maze. The start's arrow is in proportion
#: to that margin, and a wider line would swallow its point.
MOST_LINE_WIDTH = 0.3
MOST_THREAD_WIDTH = 0.08
#: In a scene the arrow is as large as the road, and the way has this share of its usual width.
ON_A_ROAD = 0.62
#: Points. But on a narrow road it is this wide, or else fills the road.
LEAST_ON_A_ROAD = 2.4
#: A black thread would scribble over a face. In a photo it is this share of the way to the paper.
THREAD_FADE_IN_A_PHOTO = 0.6
#: Cells. If the thinnest line that may be printed is wider than this, walls would blot the way out.
#: It is then drawn over them.
THICKEST_OVER_THE_WAY = 0.4


def key_of(view: View) -> Scene:
    """Return the key. A hidden picture is coloured in, and any other maze gets a line."""
    route = view.maze.route
    if route.hides:
        way = _shading(view)
    else:
        line = view.pen.line(route.cells, view.paint, _width(view, LINE_WIDTH, MOST_LINE_WIDTH))
        way = [_in_full_ink(line, view)]
    return _standing_out(view, [_thread(view), *way])


def shaded_in(view: View) -> Scene:
    """Return a hidden picture as a solver leaves it, in a key's colours."""
    return _standing_out(view, _shading(view))


def _shading(view: View) -> list[Layer]:
    """Return the layers that colour the solution in, and so show the hidden picture."""
    return [_in_full_ink(layer, view) for layer in view.trail(view.maze.route.cells)]


def _is_a_scene_in_color(view: View) -> bool:
    scenery = view.maze.scenery
    return scenery is not None and (scenery.is_colored or view.look.theme != "print")


def _way_color(view: View) -> str:
    if view.look.path_color:
        return view.look.path_color
    if _is_a_scene_in_color(view):
        return WAY_IN_COLOR
    theme = view.pen.floor_theme
    paper = theme.paper
    least = WAY_CONTRAST_IN_PRINT if view.look.theme == "print" else WAY_CONTRAST_IN_COLOR
    return with_contrast(_strongest(theme.path, paper), paper, least)


def _in_full_ink(layer: Layer, view: View) -> Layer:
    """Return a layer of the solution in the key's one strong colour."""
    if view.maze.route.colors:
        return layer  # they are the hidden picture's own
    faint, *others = layer.colors  # the first is for cells that are no part of the picture
    return replace(layer, colors=(faint, *[_way_color(view)] * len(others)))


def _thread(view: View) -> Layer:
    """Draw the way across stepping stones, between a picture's parts, and under bridges."""
    route = view.maze.route
    # A cell with a tone of 0 is walked but is no part of the picture. A `hidden` one is a tunnel.
    is_gap = (route.tones == 0) | route.mesh.hidden[route.cells]
    touches_a_gap = is_gap[:-1] | is_gap[1:]  # for each move
    color = _way_color(view)
    if route.hides and route.is_photo:
        color = mix(color, view.theme.paper, THREAD_FADE_IN_A_PHOTO)
    width = _width(view, THREAD_WIDTH, MOST_THREAD_WIDTH)
    return view.pen.thread(route.cells, touches_a_gap, color, width)


def _width(view: View, share: float, most: float) -> float:
    """Return this share of the width between two walls, but at `most` that share of the margin."""
    width = share * (view.pitch - view.wall_width)
    if view.maze.scenery:
        width = max(ON_A_ROAD * width, min(LEAST_ON_A_ROAD, view.pitch))
    else:
        width = min(width, most * view.margin)
    return max(width, view.hairline or 0)


def _standing_out(view: View, way: Sequence[Layer]) -> Scene:
    """Return the maze with these layers for its way, and all its other layers faded."""
    would_walls_blot_it = (view.hairline or 0) > THICKEST_OVER_THE_WAY * view.pitch
    if would_walls_blot_it:
        puzzle = view.puzzle()
        scene = replace(puzzle, layers=(*puzzle.layers, *way))
    else:
        scene = view.scene(view.finished_walls, trails=way, is_solved=True)
    if view.look.wall_color:
        return scene
    paper = WHITE if view.maze.scenery else view.theme.paper  # a scene's roads are always pale
    # All fade alike, so that a picture in the walls still stands out from the other walls.
    fade = _fade_for([layer for layer in scene.layers if layer not in way], paper)
    if _is_a_scene_in_color(view):
        fade = FADE_ROUND_WIDE_ROADS if view.pitch > WIDE_ROAD else FADE_ROUND_NARROW_ROADS
    elif view.maze.scenery:
        fade = FADE_IN_BLACK
    layers = [layer if layer in way else _faded(layer, paper, fade) for layer in scene.layers]
    # Of a scene's pictures, those that are mere scenery fade too. The hero and the goal do not.
    surroundings = set(view.pen.surroundings)
    polygons = [
        replace(polygon, color=mix(polygon.color, paper, fade))
        if polygon in surroundings
        else polygon
        for polygon in scene.polygons
    ]
    return replace(scene, layers=tuple(layers), polygons=tuple(polygons))


def _fade_for(layers: Sequence[Layer], paper: str) -> float:
    """Return the least share of the way to the paper that leaves none of these too strong."""
    opaque = [color for layer in layers if layer.opacity == 1 for color in layer.colors]
    strongest = _strongest(opaque, paper)
    for percent in range(100):
        if contrast(mix(strongest, paper, percent / 100), paper) <= BACKGROUND_CONTRAST:
            return percent / 100
    return 1


def _faded(layer: Layer, paper: str, fade: float) -> Layer:
    return replace(layer, colors=tuple(mix(color, paper, fade) for color in layer.colors))


def _strongest(colors: Sequence[str], paper: str) -> str:
    return max(colors, key=lambda color: contrast(color, paper))

"""A maze's shape on its grid, and the largest place in it for a drawing."""

from dataclasses import replace
from math import sqrt

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, spatial

from picmaze.errors import no_room
from picmaze.imaging import masks
from picmaze.model.arrays import Box, Mask, Shape
from picmaze.model.curves import sampled
from picmaze.model.fitting import scale_to_fit, sizes_to_try
from picmaze.model.grids.square import Squares
from picmaze.model.grids.table import GRIDS
from picmaze.model.maze import Drawing, Edges, Ink, Lettering, Outline
from picmaze.model.mesh import Mesh
from picmaze.model.recipe import Recipe
from picmaze.model.search import largest_part
from picmaze.options.maze import MIN_SIDE, Size
from picmaze.options.paper import Room
from picmaze.route.bridges import bridged
from picmaze.route.on_grid import CAPTION_SHARE, PlacedDrawing, place_picture, place_words
from picmaze.route.placement import centred_box, margin
from picmaze.route.target import Target, find_target, in_blocks

#: A shape with less than this share, or number, of its cells in 2x2 blocks is just a corridor.
LEAST_ROOMY, FEWEST_CELLS = 0.4, 9
RECOGNISABLE = 24  # cells on the longer side
MOST_GROWTH = 2.5  # of a plain maze's side, to give a slender shape as many cells as a square
SEARCH_SIDE, SEARCH_STEPS = 180, 9  # pixels; halvings of the range of scales
LEAST_SHARE = 0.3
WORDS_ASPECTS = (0.18, 0.3, 0.45, 0.7, 1, 1.6)  # heights, of a box that is 1 wide


def outline_on(form: Mask, size: Size) -> Outline:
    """As large as the size allows. Thin parts stay, and separate ones are joined."""
    columns, rows = (size, size) if isinstance(size, int) else size
    scale = min(rows / form.shape[0], columns / form.shape[1])
    rows, columns = (max(MIN_SIDE, round(scale * side)) for side in form.shape)
    target = find_target(Ink(form, Edges.none()), (rows, columns), (0, 0, columns, rows))
    bridges = bridged(target.cells) & ~target.cells
    bridges |= ndimage.binary_dilation(bridges, np.ones((2, 2)))  # one way in, and one way out
    cells = _without_pinches(target.cells | bridges)
    if in_blocks(cells).sum() < max(FEWEST_CELLS, LEAST_ROOMY * cells.sum()):
        raise no_room()
    pen = target.pen()
    samples = len(pen) // rows
    added = masks.magnified(cells & ~target.cells, samples)
    return Outline(cells, pen | added)


def _without_pinches(cells: Mask) -> Mask:
    """Add a cell where two meet only at a corner, and fill holes of one cell."""
    outside = np.pad(~cells, 1, constant_values=True)
    cells = ~masks.parts_of_at_least(outside, 2)[1:-1, 1:-1]
    while True:
        before = np.count_nonzero(cells)
        for view in (cells, cells[::-1]):
            view[1:, :-1] |= view[:-1, :-1] & view[1:, 1:] & ~view[:-1, 1:]
        if np.count_nonzero(cells) == before:
            return cells


def plain_outline(form: Mask, recipe: Recipe, room: Room | None) -> Outline:
    """The outline of a maze with no picture. A slender shape gets more cells along its length."""
    height, width = form.shape
    growth = min(MOST_GROWTH, max(height, width) / sqrt(form.sum()))
    recognisable = min(RECOGNISABLE, recipe.level.grids.hidden[0])
    usual = max(round(growth * recipe.sizing.usual[0]), recognisable)
    sizing = replace(recipe.sizing, usual=(usual,))
    sizes = sizes_to_try(sizing, room, scale_to_fit(height, width), has_shape=True)
    return outline_on(form, sizes[0])


def mesh_in(outline: Outline, recipe: Recipe) -> Mesh:
    """The cells of any grid that lie in an outline on squares."""
    grid = GRIDS[recipe.grid]
    if issubclass(grid.kind, Squares):
        return Squares(outline.cells)
    counts = np.subtract(outline.cells.shape, grid.kind.overhang) / grid.kind.spacing
    counts *= max(outline.cells.shape) / counts.max() if recipe.sizing.asked else 1
    mesh = grid.build(tuple((counts + 1e-6).clip(MIN_SIDE).astype(int).tolist()))
    inside = largest_part(
        mesh, sampled(outline.fine, mesh.centres, mesh.extent).reshape(mesh.shape)
    )
    if inside.sum() < FEWEST_CELLS:
        raise no_room()
    return mesh.within(inside)


def drawing_share(drawing: Drawing) -> float:
    """About how much of the maze's longer side the drawing will span."""
    if drawing.form is None:
        return 1
    if drawing.readings:
        hull = _hull(drawing.readings[0].mask)
    else:
        hull = _box(np.divide(*drawing.words.at(5).cells.shape) if drawing.words else 1)
    cells = _for_search(drawing.form)
    return max(LEAST_SHARE, max(_largest_box(hull, cells)[0]) / SEARCH_SIDE)


def place_in_shape(frame: Outline, ink: Ink | None, words: Lettering | None) -> PlacedDrawing:
    """Place the drawing on a rectangular grid, whose empty corners may lie outside the shape."""
    if ink:
        height, width = ink.mask.shape
        hull = _box(height / (1 - CAPTION_SHARE) / width) if words else _hull(ink.mask)
        shape, corner = _largest_box(hull, frame.cells)
        return _moved(place_picture(ink, words, shape[::-1]), corner, frame)
    assert words
    places = [_largest_box(_box(aspect), frame.cells) for aspect in WORDS_ASPECTS]
    tried = [(place_words(words, shape[::-1]), corner) for shape, corner in places]
    largest = max(tried, key=lambda each: each[0].setting.size if each[0].setting else 0)
    return _moved(*largest, frame)


def largest_place(ink: Mask, form: Mask, shape: Shape) -> Box:
    """The box of the largest copy of the ink that fits in a form with so many rows and columns."""
    (rows, columns), (top, left) = _largest_box(_hull(ink), masks.resized(form, shape) > 0.5)
    box = centred_box(ink.shape, (rows, columns))
    return box[0] + left, box[1] + top, box[2] + left, box[3] + top


def _box(aspect: float) -> np.ndarray:
    return np.array([0, 1, 1 + 1j * aspect, 1j * aspect])


def _hull(ink: Mask) -> np.ndarray:
    """The convex hull, as x + yj. It also holds every bridge between the drawing's parts."""
    rows = np.flatnonzero(ink.any(1))
    first, last = ink[rows].argmax(1), ink.shape[1] - ink[rows, ::-1].argmax(1)
    spots = np.concatenate([x + 1j * y for x in (first, last) for y in (rows, rows + 1)])
    return np.asarray(spots[spatial.ConvexHull(spots.view(float).reshape(-1, 2)).vertices])


def _for_search(shape: Mask) -> Mask:
    return masks.resized(shape, masks.shape_at(shape.shape, SEARCH_SIDE)) > 0.5


def _largest_box(hull: np.ndarray, inside: Mask) -> tuple[Shape, tuple[int, int]]:
    """The size and top left cell of the box round the largest copy of the hull that fits.

    The scale is found by bisection, and the free places at each scale by FFT correlation.
    """
    side = max(inside.shape)
    zoom, gap = SEARCH_SIDE / side, margin(side)
    depth = ndimage.distance_transform_edt(np.pad(_for_search(inside), 1))
    shape = len(depth) - 2, depth.shape[1] - 2
    barred = depth < min(zoom * gap + 1, 0.4 * depth.max())
    spectrum = np.fft.rfft2(barred.astype(np.float32))
    hull = hull / max(hull.real.max(), hull.imag.max())
    low, high = 0.0, float(SEARCH_SIDE)
    corners = np.argwhere(depth == depth.max())
    for _ in range(SEARCH_STEPS):
        scale, stamp = (low + high) / 2, Image.new("F", barred.shape[::-1])
        ImageDraw.Draw(stamp).polygon((scale * hull).view(float).tolist(), 1)
        clashes = np.fft.irfft2(spectrum * np.fft.rfft2(np.asarray(stamp)).conj(), barred.shape)
        extent = int(scale * hull.imag.max()), int(scale * hull.real.max())
        down, across = np.subtract(shape, extent).clip(0)
        if len(clear := np.argwhere(clashes[:down, :across] < 0.5)):
            low, corners = scale, clear
        else:
            high = scale
    top, left = (corners[np.abs(corners - corners.mean(0)).sum(1).argmin()] - 0.5) / zoom
    height, width = (low / zoom * along.max() for along in (hull.imag, hull.real))
    free = margin(round(max(height, width) + 2 * gap))
    rows, columns = (
        int(np.clip(each + 2 * free, MIN_SIDE, most))
        for each, most in zip((height, width), inside.shape, strict=True)
    )
    corner = np.rint([top + (height - rows) / 2, left + (width - columns) / 2]).astype(int)
    top, left = corner.clip(0, np.subtract(inside.shape, (rows, columns))).tolist()
    return (rows, columns), (top, left)


def _moved(placed: PlacedDrawing, corner: tuple[int, int], frame: Outline) -> PlacedDrawing:
    inside, target, (top, left) = frame.cells, placed.target, corner
    padding = np.transpose([corner, np.subtract(inside.shape, placed.shape) - corner])

    def cells(values: np.ndarray) -> np.ndarray:
        return np.asarray(np.pad(values, padding) * inside)

    def box(edges: Box) -> Box:
        return edges[0] + left, edges[1] + top, edges[2] + left, edges[3] + top

    wanted = cells(target.cells)
    if not wanted.any():  # there was next to no room
        wanted.flat[ndimage.distance_transform_cdt(np.pad(inside, 1))[1:-1, 1:-1].argmax()] = True
    density = None if target.density is None else cells(target.density)
    target = Target(wanted, np.pad(target.ink, padding * target.samples), density)
    if setting := placed.setting:
        setting = replace(setting, cells=np.pad(setting.cells, padding), joins=cells(setting.joins))
    return PlacedDrawing(target, box(placed.box), placed.ink, box(placed.ink_box), setting, frame)

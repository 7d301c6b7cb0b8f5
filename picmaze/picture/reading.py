"""Read a source: the ways to ink its picture, and its words, which are still to be set."""

from dataclasses import replace

import numpy as np
from skimage.morphology import skeletonize

from picmaze import masks
from picmaze.errors import Kind, PicmazeError
from picmaze.grid import Mask
from picmaze.maze import Drawing, Edges, Ink, on_paper
from picmaze.options import LEVELS, Options
from picmaze.picture.art import Art
from picmaze.picture.clutter import drawing_among
from picmaze.picture.colors import ink_colors
from picmaze.picture.cutout import cut_out
from picmaze.picture.decode import decode
from picmaze.picture.edges import edges_in
from picmaze.picture.forms import read_form
from picmaze.picture.photo import read_photo
from picmaze.picture.scenes import is_scene
from picmaze.picture.simplify import solid_shape
from picmaze.picture.surface import Surface, as_drawn, find_surface, innermost_panel
from picmaze.picture.text import Words
from picmaze.sources import Source

TRACED_LETTERS = 50  # pixels across an n, for words that are read like a picture
SEALED_GAP = 0.01  # of a drawing's size: an outline with no wider gap counts as closed
WIDE = 0.011  # of a drawing's size: the reach of a part that has an outline, and is not a line


def read(source: Source, options: Options, on_dark: bool = False) -> Drawing:
    """`on_dark`: the solution will be lighter than the paper."""
    drawing = _drawing(source, options, on_dark)
    if options.shape is None:
        return drawing
    return replace(
        drawing, form=read_form(options.shape, options.cut_out and source.picture is None)
    )


def _drawing(source: Source, options: Options, on_dark: bool) -> Drawing:
    words = None if source.text is None else Words(source.text, options)
    if source.picture is not None:
        picture = decode(source.picture, source.name, options.crop)
        picture = cut_out(picture, source.name) if options.cut_out else picture
    elif words and (options.trace not in ("auto", "tones") or options.invert):
        picture, words = on_paper(words.at(TRACED_LETTERS).cells), None
    else:
        return Drawing(words=words)
    if source.is_ink:
        return Drawing(picture, readings_of(as_drawn(picture), options, source.name), words)
    panel, ground = innermost_panel(picture, options.invert)
    if options.trace == "tones" or (
        _may_guess(options) and (options.cut_out or is_scene(panel, ground))
    ):
        photo = read_photo(picture, source.name, on_dark != bool(options.invert), options.color)
        return Drawing(picture, (photo,), words)
    surface = find_surface(panel, ground, options.invert)
    return Drawing(picture, readings_of(surface, options, source.name), words)


def _may_guess(options: Options) -> bool:
    """Whether a photo may be shaded: options about ink say that it is a drawing."""
    told = options.trace != "auto" or options.threshold is not None or options.invert is not None
    return not told and not LEVELS[options.difficulty].gentle


def readings_of(surface: Surface, options: Options, name: str) -> tuple[Ink, ...]:
    marks = surface.marks
    if options.threshold is not None:
        dark = 255 * masks.lightness(surface.pixels) < options.threshold
        marks = drawing_among(dark, surface.contrast(), surface.is_photo)
    if not marks.any():
        remedy = "use a darker drawing, or try `threshold` or `invert`"
        raise PicmazeError(f"{name} looks blank", remedy, Kind.BLANK)
    art = Art(surface, marks)
    readings: list[tuple[Mask, Mask | None]] = [(marks, None)]
    if options.threshold is None and art.has_paint():
        readings = [(art.silhouette(), None), *art.outlined()]
    edges = art.edges()
    if options.trace != "auto" or LEVELS[options.difficulty].gentle:
        # The user, or the level, has said which edges count.
        traced = _traced(readings[-1 if options.trace == "lines" else 0][0], options.trace)
        readings, edges = (
            [(traced, None)],
            edges_in(traced[None].astype(np.float32), masks.dilated(masks.rim(traced), 1)),
        )
    return tuple(
        _ink(surface, mask, borders, edges, options.color)
        for mask, borders in readings
        if mask.any()
    )


def _traced(ink: Mask, trace: str) -> Mask:
    size = masks.span(ink)
    if trace == "auto":
        return solid_shape(ink)
    if trace == "fill":
        return masks.sealed(ink, round(SEALED_GAP * size))
    if trace == "lines":
        skeleton: Mask = skeletonize(ink)
        return masks.dilated(skeleton, 1)
    wide = masks.opened(np.pad(ink, 1), max(2, round(WIDE * size)))[1:-1, 1:-1]
    return masks.rim(ink, 2) | ink & ~masks.dilated(wide, 2)


def _ink(surface: Surface, mask: Mask, borders: Mask | None, edges: Edges, color: bool) -> Ink:
    rows, columns = box = masks.bounds(mask)
    (height, width), spots = mask[box].shape, edges.spots - complex(columns.start, rows.start)
    spots = spots.real / width + 1j * spots.imag / height
    edges = Edges(spots, edges.normals, edges.lengths / max(height, width))
    colors = ink_colors(surface, mask)[box] if color else None
    return Ink(mask[box], edges, None if borders is None else borders[box], colors)

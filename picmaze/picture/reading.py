"""Read a source: the ways to turn its picture into ink, and its words."""

from dataclasses import replace

import numpy as np
from skimage.morphology import skeletonize

from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.maze import Drawing, Edges, Ink, on_paper
from picmaze.options.maze import LEVELS, Options
from picmaze.picture.decode.files import decode
from picmaze.picture.drawing.art import Art
from picmaze.picture.drawing.cleanup import cleaned
from picmaze.picture.drawing.colors import ink_colors, painted
from picmaze.picture.drawing.edges import edges_in
from picmaze.picture.drawing.marks import Marks, find_marks, marks_on, working_copy
from picmaze.picture.drawing.panel import innermost_panel
from picmaze.picture.drawing.scenes import is_scene
from picmaze.picture.drawing.simplify import solid_shape
from picmaze.picture.forms import read_form
from picmaze.picture.photo.cutout import cut_out
from picmaze.picture.photo.tones import read_photo
from picmaze.system.memory import recalled
from picmaze.system.sources import Source

TRACED_LETTERS = 50  # pixels across an n, for words that are read like a picture
SEALED_GAP = 0.01  # of a drawing's size: an outline with no wider gap counts as closed
WIDE = 0.011  # of a drawing's size: half the least width of a part that is not just a line


def read(source: Source, options: Options, on_dark: bool = False) -> Drawing:
    """`on_dark`: the solution will be lighter than the paper."""
    drawing = recalled(_drawing, source, replace(options, seed=None), on_dark)
    if options.shape in (None, "picture"):
        return drawing
    cutting = options.cut_out and source.picture is None
    return replace(drawing, form=read_form(options.shape, cutting))


def _drawing(source: Source, options: Options, on_dark: bool) -> Drawing:
    words = None
    if source.text is not None:
        from picmaze.words.text import Words  # with fonts, which are slow to import

        words = Words(source.text, options)
    if source.picture is not None:
        picture = decode(source.picture, source.name, options.crop)
        picture = cut_out(picture, source.name) if options.cut_out else picture
    elif words and (options.trace not in ("auto", "tones") or options.invert):
        picture, words = on_paper(words.at(TRACED_LETTERS).cells), None
    else:
        return Drawing(words=words)
    if source.is_ink:
        marks = marks_on(masks.planes(working_copy(picture.convert("RGB"))))
        return Drawing(picture, readings_of(marks, options, source.name), words)
    if options.trace != "tones" and not (_may_guess(options) and options.cut_out):
        marks = find_marks(*innermost_panel(picture, options.invert), options.invert)
        if not (_may_guess(options) and is_scene(marks)):
            return Drawing(picture, readings_of(cleaned(marks), options, source.name), words)
    photo = read_photo(picture, source.name, on_dark != bool(options.invert), options.color)
    return Drawing(picture, (photo,), words)


def _may_guess(options: Options) -> bool:
    """Whether a photo may be shaded: options about ink say that it is a drawing."""
    told = options.trace != "auto" or options.threshold is not None or options.invert is not None
    return not told and (
        options.picture_in == "walls"
        or options.age is not None
        or not LEVELS[options.difficulty].gentle
    )


def readings_of(marks: Marks, options: Options, name: str) -> tuple[Ink, ...]:
    dark = marks.mask
    if options.threshold is not None:
        dark = 255 * masks.lightness(marks.pixels) < options.threshold
    if not (marks.mask & dark).any():
        remedy = "use a darker drawing, or try `threshold` or `invert`"
        raise PicmazeError(f"{name} looks blank", remedy, Kind.BLANK)
    art = Art(marks)
    readings, edges = art.readings() if options.threshold is None else [(dark, None)], art.edges
    if options.trace != "auto":  # the user has said which edges count
        traced = _traced(readings[-1 if options.trace == "lines" else 0][0], options.trace)
        readings = [(traced, None)]
        edges = edges_in(traced[None].astype(np.float32), masks.dilated(masks.rim(traced), 1))
    elif LEVELS[options.difficulty].gentle and options.picture_in != "walls":
        readings.insert(0, (solid_shape(readings[0][0]), None))
    return tuple(
        _ink(marks, mask, borders, edges, options) for mask, borders in readings if mask.any()
    )


def _traced(ink: Mask, trace: str) -> Mask:
    size = masks.span(ink)
    if trace == "fill":
        return masks.sealed(ink, round(SEALED_GAP * size))
    if trace == "lines":
        skeleton: Mask = skeletonize(ink)
        return masks.dilated(skeleton, 1)
    wide = masks.opened(np.pad(ink, 1), max(2, round(WIDE * size)))[1:-1, 1:-1]
    return masks.rim(ink, 2) | ink & ~masks.dilated(wide, 2)


def _ink(marks: Marks, mask: Mask, borders: Mask | None, edges: Edges, options: Options) -> Ink:
    rows, columns = box = masks.bounds(mask)
    (height, width), spots = mask[box].shape, edges.spots - complex(columns.start, rows.start)
    spots = spots.real / width + 1j * spots.imag / height
    edges = Edges(spots, edges.normals, edges.lengths / max(height, width))
    colors = None
    if options.color:
        colors = (painted(marks) if options.picture_in == "walls" else ink_colors(marks, mask))[box]
    return Ink(mask[box], edges, None if borders is None else borders[box], colors)

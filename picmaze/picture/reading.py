"""Read a source: the ways to turn its picture into ink, and its words."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image
from skimage.morphology import skeletonize

from picmaze.colors import is_dark
from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.model.arrays import Mask
from picmaze.model.drawing import Drawing, Edges, Ink, on_paper
from picmaze.model.recipe import Recipe
from picmaze.options.look import Look
from picmaze.options.maze import Options, Reading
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


class Purpose(NamedTuple):
    """What the ink is wanted for, as far as that changes how a picture is read."""

    #: Whether the paper is dark, so that a photo's light parts are its ink.
    on_dark: bool = False
    #: Whether colours are wanted for whole areas, as in the walls, and not just for the lines.
    paints_areas: bool = False
    #: Whether the picture is to be one solid shape, which is all that a very few cells can show.
    is_solid: bool = False
    may_be_photo: bool = True
    #: Whether letters need strokes two cells wide, as they do without stepping stones.
    has_wide_letters: bool = False

    @classmethod
    def of(cls, options: Options, look: Look) -> "Purpose":
        in_walls = options.picture_in == "walls"
        is_solid = options.level.is_gentle and not in_walls
        return cls(
            on_dark=is_dark(look.colors().paper),
            paints_areas=in_walls and options.color,
            is_solid=is_solid,
            may_be_photo=not is_solid or options.age is not None,
            has_wide_letters=options.stones is False and not in_walls,
        )


def read(source: Source, reading: Reading, purpose: Purpose) -> Drawing:
    """In a batch, each picture is read just once."""
    return recalled(_drawing, source, reading, purpose)


def with_form(drawing: Drawing, recipe: Recipe) -> Drawing:
    """With the outline of the maze that it is to be in, if that has a shape."""
    if recipe.shape in (None, "picture"):
        return drawing
    return replace(drawing, form=read_form(recipe.shape, recipe.cuts_out_shape))


def _drawing(source: Source, reading: Reading, purpose: Purpose) -> Drawing:
    words = None
    if source.text is not None:
        from picmaze.words.text import Words  # with fonts, which are slow to import

        words = Words(source.text, reading, purpose.has_wide_letters)
    if source.picture is not None:
        try:
            picture = decode(source.picture, source.name, reading.crop)
            picture = cut_out(picture, source.name) if reading.cut_out else picture
            return Drawing(picture, _inks(picture, source, reading, purpose), words)
        except PicmazeError as error:  # all of these name the picture
            raise PicmazeError.of(error.problem, source=source.name) from error
    if words and (reading.trace not in ("auto", "tones") or reading.invert):
        picture = on_paper(words.at(TRACED_LETTERS).cells)
        return Drawing(picture, _inks(picture, source, reading, purpose))
    return Drawing(words=words)


def _inks(
    picture: Image.Image, source: Source, reading: Reading, purpose: Purpose
) -> tuple[Ink, ...]:
    """A photo has one reading, its tones. A drawing may have several."""

    def as_photo() -> tuple[Ink]:
        on_dark = purpose.on_dark != bool(reading.invert)
        return (read_photo(picture, source.name, on_dark, reading.color),)

    if source.is_ink and reading.trace != "tones" and not reading.invert:
        marks = marks_on(masks.planes(working_copy(picture.convert("RGB"))))
        return readings_of(marks, reading, purpose, source.name)
    # Any option about ink says that it is a drawing.
    is_about_ink = reading.given().keys() & {"trace", "threshold", "invert"}
    may_be_photo = purpose.may_be_photo and not is_about_ink
    if reading.trace == "tones" or (may_be_photo and reading.cut_out):
        return as_photo()
    marks = find_marks(*innermost_panel(picture, reading.invert), reading.invert)
    if may_be_photo and is_scene(marks):
        return as_photo()
    return readings_of(cleaned(marks), reading, purpose, source.name)


def readings_of(marks: Marks, reading: Reading, purpose: Purpose, name: str) -> tuple[Ink, ...]:
    dark = marks.mask
    if reading.threshold is not None:
        dark = 255 * masks.lightness(marks.pixels) < reading.threshold
    if not (marks.mask & dark).any():
        remedy = "use a darker drawing, or try `threshold` or `invert`"
        raise PicmazeError(f"{name} looks blank", remedy, Kind.BLANK)
    art = Art(marks)
    readings, edges = art.readings() if reading.threshold is None else [(dark, None)], art.edges
    if reading.trace != "auto":  # the user has said which edges count
        traced = _traced(readings[-1 if reading.trace == "lines" else 0][0], reading.trace)
        readings = [(traced, None)]
        edges = edges_in(traced[None].astype(np.float32), masks.dilated(masks.rim(traced), 1))
    elif purpose.is_solid:
        readings = [(solid_shape(readings[0][0]), None)]
    return tuple(
        _ink(marks, mask, borders, edges, reading, purpose)
        for mask, borders in readings
        if mask.any()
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


def _ink(
    marks: Marks, mask: Mask, borders: Mask | None, edges: Edges, reading: Reading, purpose: Purpose
) -> Ink:
    rows, columns = box = masks.bounds(mask)
    (height, width), spots = mask[box].shape, edges.spots - complex(columns.start, rows.start)
    spots = spots.real / width + 1j * spots.imag / height
    edges = Edges(spots, edges.normals, edges.lengths / max(height, width))
    colors = None
    if reading.color:
        colors = (painted(marks) if purpose.paints_areas else ink_colors(marks, mask))[box]
    return Ink(mask[box], edges, None if borders is None else borders[box], colors)

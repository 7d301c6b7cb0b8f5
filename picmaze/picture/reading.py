"""Read a source into a `Drawing`: its words, and the ways to turn its picture into ink.

A picture is decoded, and then is either a photo or a drawing. A photo has its subject cut out, and
is read for its tones (`photo/`). A drawing has its marks found and cleaned (`drawing/`), and gives
one or more *readings*, each a mask of ink. The maze's grid later decides which of them is used.

The class `Reading` is another thing: the user's options for all this. Its `trace` is "auto" unless
they say how to trace the picture, and its `invert` and `cut_out` are None unless they say.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image
from skimage.morphology import skeletonize

from picmaze.colors import is_dark
from picmaze.errors import Kind, PicmazeError
from picmaze.imaging import masks
from picmaze.model.arrays import Bytes, Mask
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
from picmaze.picture.drawing.simplify import (
    as_silhouette,
    silhouette_of,
    with_holes_for_eyes,
    without_eyes,
)
from picmaze.picture.forms import read_form
from picmaze.picture.photo.cutout import cut_out, subject_or_whole
from picmaze.picture.photo.tones import read_photo
from picmaze.subjects.catalogue import silhouettes
from picmaze.subjects.heads import faces_of
from picmaze.system.memory import recalled
from picmaze.system.sources import Source

#: Pixels across an n, for words that are traced like a picture.
TRACED_LETTERS = 50
#: An outline counts as closed if its gaps are within twice this share of the drawing's size.
SEALED_GAP = 0.01
#: Half the least width of a part that is not just a line, as a share of the drawing's size.
WIDE = 0.011
#: Pixels. The width of the outline that is traced round such a part.
OUTLINE_WIDTH = 2
#: How much of a ready picture its own drawn silhouette tells, from 0 to 1 (see `Ink.worth`). It is
#: less than 1, so that clear lines are still preferred.
DRAWN_WORTH = 0.95


class Purpose(NamedTuple):
    """What the ink is wanted for, as far as that changes how a picture is read."""

    #: Whether the paper is dark, so that a photo's light parts are its ink.
    on_dark: bool = False
    #: Whether colours are wanted for whole areas, as in the walls, and not just for the lines.
    paints_areas: bool = False
    #: Whether the picture is to be one solid shape, which is all that a very few cells can show.
    is_solid: bool = False
    #: Whether the maze may draw just the picture's outline, as one with few cells may have to.
    may_outline: bool = False
    #: Whether its eyes are printed ready-made even if the maze draws all its other lines.
    prints_eyes: bool = False
    #: Whether it may be taken for a photo, and shaded. If not, it is always traced.
    may_be_photo: bool = True
    #: Whether letters need strokes two cells wide, as they do without stepping stones.
    has_wide_letters: bool = False

    @classmethod
    def of(cls, options: Options, look: Look, is_printed: bool = False) -> "Purpose":
        in_walls = options.picture_in == "walls"
        # The gentle levels are those for small children.
        is_solid = options.level.is_gentle and not in_walls
        has_few_cells = bool(options.age) or is_printed  # on a screen, the grid can grow instead
        return cls(
            on_dark=is_dark(look.colors().paper),
            paints_areas=in_walls and options.color,
            is_solid=is_solid,
            may_outline=options.level.may_outline and has_few_cells and not in_walls,
            prints_eyes=bool(options.age) and not in_walls and options.grid != "curved",
            may_be_photo=not is_solid or options.age is not None,
            has_wide_letters=options.stones is False and not in_walls,
        )


def read(source: Source, reading: Reading, purpose: Purpose) -> Drawing:
    """Return the source's picture and words. In a batch, each picture is read just once."""
    return recalled(_drawing, source, reading, purpose)


def with_form(drawing: Drawing, recipe: Recipe) -> Drawing:
    """Return the drawing with the silhouette of the maze that it is to be in, if it has one."""
    if recipe.shape in (None, "picture"):
        return drawing
    return replace(drawing, form=read_form(recipe.shape, recipe.cuts_out_shape))


def _drawing(source: Source, reading: Reading, purpose: Purpose) -> Drawing:
    words = None
    if source.text is not None:
        from picmaze.words.text import Words  # with fonts, which are slow to import

        words = Words(source.text, reading, purpose.has_wide_letters)
    try:
        if source.picture is not None:
            picture = decode(source.picture, source.name, reading.crop)
            drawing = _read_picture(picture, source, reading, purpose)
            # A ready picture's faces are at known places, which a crop would move.
            faces = None if reading.crop else faces_of(source.subject)
            return _simplified(replace(drawing, words=words, faces=faces), source, reading, purpose)
    except PicmazeError as error:  # all of these name the picture
        raise PicmazeError.of(error.problem, source=source.name) from error
    # Words are usually set straight on the cells. To be traced or inverted, they become a picture.
    if words and (reading.trace not in ("auto", "tones") or reading.invert):
        picture = on_paper(words.at(TRACED_LETTERS).cells)
        return _read_picture(picture, source, replace(reading, cut_out=False), purpose)
    return Drawing(words=words)


def _simplified(drawing: Drawing, source: Source, reading: Reading, purpose: Purpose) -> Drawing:
    """Return the drawing with the simpler readings that a child's few cells call for."""
    is_for_few_cells = purpose.is_solid or purpose.may_outline
    if not is_for_few_cells or drawing.is_photo or reading.trace != "auto":
        return drawing
    from picmaze.subjects.silhouettes import drawn_silhouette  # slow to import

    eyeless = tuple(map(without_eyes, drawing.readings))
    is_as_drawn = not (reading.crop or reading.invert)
    if source.subject and is_as_drawn and source.subject in silhouettes():
        silhouette = as_silhouette(*drawn_silhouette(source.subject), worth=DRAWN_WORTH)
    else:
        # The first reading is the plainest, and the last has the most detail.
        silhouette = silhouette_of(replace(eyeless[0], dots=eyeless[-1].dots))
    if purpose.is_solid:
        return replace(drawing, readings=(with_holes_for_eyes(silhouette),))
    readings = eyeless if purpose.prints_eyes else drawing.readings
    return replace(drawing, readings=readings, silhouette=silhouette)


def _read_picture(
    picture: Image.Image, source: Source, reading: Reading, purpose: Purpose
) -> Drawing:
    """Read a picture as a photo, if the options or the picture say so, or else as a drawing."""
    if reading.cut_out:
        picture = cut_out(picture, source.name)
    # `is_ink` says that every dark mark is meant, as in a ready picture: there is nothing to clean.
    if source.is_ink and reading.trace != "tones" and not reading.invert:
        marks = marks_on(masks.planes(working_copy(picture.convert("RGB"))))
        return Drawing(picture, readings_of(marks, reading, purpose, source.name))

    # Any option about ink says that it is a drawing.
    is_about_ink = reading.given().keys() & {"trace", "threshold", "invert"}
    may_be_photo = purpose.may_be_photo and not is_about_ink
    if reading.trace == "tones" or (may_be_photo and reading.cut_out):
        return _read_as_photo(picture, source, reading, purpose)
    panel, ground = innermost_panel(picture, reading.invert)
    marks = find_marks(panel, ground, reading.invert)
    if may_be_photo and is_scene(picture, marks):
        return _read_as_photo(picture, source, reading, purpose)
    return Drawing(picture, readings_of(cleaned(marks), reading, purpose, source.name))


def _read_as_photo(
    photo: Image.Image, source: Source, reading: Reading, purpose: Purpose
) -> Drawing:
    """A photo has one reading: the tones of its subject, unless the user keeps the background."""
    warning = None
    if reading.cut_out is None and not source.is_ink:
        photo, warning = subject_or_whole(photo, source.name)
    # Inverting a photo shades it as if for the other kind of paper.
    on_dark = not purpose.on_dark if reading.invert else purpose.on_dark
    tones = read_photo(photo, source.name, on_dark, reading.color)
    return Drawing(photo, (tones,), warning=warning)


def readings_of(marks: Marks, reading: Reading, purpose: Purpose, name: str) -> tuple[Ink, ...]:
    """Return the ways to ink a drawing's marks, the plainest first. `name` is for messages."""
    dark = marks.mask
    if reading.threshold is not None:
        dark = 255 * masks.lightness(marks.pixels) < reading.threshold
    if not (marks.mask & dark).any():
        remedy = "use a darker drawing, or try `threshold` or `invert`"
        raise PicmazeError(f"{name} looks blank", remedy, Kind.BLANK)

    # Each reading is a mask of ink, and any of its lines that only mark a border between colours.
    art = Art(marks)
    readings = art.readings() if reading.threshold is None else [(dark, None)]
    edges = art.edges
    # The first reading is all the marks, and the last is the one with most of its areas outlined.
    silhouette, _ = readings[0]
    if reading.trace != "auto":
        most_outlined, _ = readings[-1]
        traced = _traced(most_outlined if reading.trace == "lines" else silhouette, reading.trace)
        readings = [(traced, None)]
        # The user has said which edges count, so the result is scored against just those.
        as_one_plane = traced[np.newaxis].astype(np.float32)
        edges = edges_in(as_one_plane, masks.dilated(masks.rim(traced), 1))

    return tuple(
        _cropped_ink(mask, borders, edges, _colors(marks, mask, purpose) if reading.color else None)
        for mask, borders in readings
        if mask.any()
    )


def _traced(ink: Mask, trace: str) -> Mask:
    """Return the ink filled in, thinned to its centre lines, or with its wide parts outlined."""
    size = masks.span(ink)
    if trace == "fill":
        return masks.sealed(ink, round(SEALED_GAP * size))
    if trace == "lines":
        skeleton: Mask = skeletonize(ink)
        return masks.dilated(skeleton, 1)
    reach = max(OUTLINE_WIDTH, round(WIDE * size))
    wide_parts = masks.opened(np.pad(ink, 1), reach)[1:-1, 1:-1]
    thin_lines = ink & ~masks.dilated(wide_parts, OUTLINE_WIDTH)
    return masks.rim(ink, OUTLINE_WIDTH) | thin_lines


def _colors(marks: Marks, ink: Mask, purpose: Purpose) -> Bytes:
    return painted(marks) if purpose.paints_areas else ink_colors(marks, ink)


def _cropped_ink(mask: Mask, borders: Mask | None, edges: Edges, colors: Bytes | None) -> Ink:
    """Return a reading cropped to its own bounds, with its edges measured from 0 to 1 in those."""
    box = masks.bounds(mask)
    rows, columns = box
    height, width = mask[box].shape
    spots = edges.spots - complex(columns.start, rows.start)
    spots = spots.real / width + 1j * spots.imag / height
    return Ink(
        mask[box],
        Edges(spots, edges.normals, edges.lengths / max(height, width)),
        borders=None if borders is None else borders[box],
        colors=None if colors is None else colors[box],
    )

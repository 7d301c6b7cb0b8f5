r"""Find the heads in a drawing, so that a maze can leave them whole.

It takes two steps. First each *face* is found, as a disc; a ready picture comes with its own. Then
the *head* is what the drawing encloses within that disc, and the small parts that hang from it:

        /\  /\
       /  \/  \          The ears are small, and touch the disc, so they belong to the head.
      ( o   o  )____     The body is large, so the head ends at the disc's edge (:).
       \  -   :     \
        '-----:      )

Points are complex numbers, x + yj.
"""

import numpy as np
from scipy import ndimage

from picmaze.imaging import masks
from picmaze.model.arrays import Floats, Ints, Mask
from picmaze.model.drawing import Face
from picmaze.picture.drawing.simplify import enclosed

#: Pixels. The longer side of the copy in which faces are looked for.
SIDE = 320
#: A pixel of the copy is ink if this share of it is covered. It is low, to keep thin lines whole.
LEAST_COVER = 0.25
#: Pixels. A mark that is shorter than this is dirt.
SMALLEST_MARK = 3
#: Pixels. An outline that is shorter than this holds no face that a maze could harm.
SMALLEST_HEAD = 36
#: Pixels. A filled area that is this deep is taken as an outline, in which a hole may be an eye.
DEEPEST_FILL = 20
#: Pixels. The width of that outline.
RIM = 3
#: A hole is a disc if it fills this share of the circle across its longer side.
FULL_DISC = 0.9

# These are shares of the longer side of the paper that a mark lies on, out to the lines round it.
#: An eye is no longer than this.
LARGEST_EYE = 0.3
#: And a mouth no longer than this.
LARGEST_FEATURE = 0.8
#: A face has at least this radius, which is what one eye in a large body gets.
LEAST_RADIUS = 0.22

#: An eye that has no other feature beside it is less than this many times as long as it is wide.
ROUND = 2
#: More marks than this within one outline are a pattern, such as spots or seeds.
MOST_FEATURES = 7
#: A face's radius is this many times the distance from its middle to its furthest feature.
PAST_THE_FEATURES = 1.5
#: If that takes in this share of what the outline holds, there is no body, and all of it is face.
ALL_HEAD = 0.36

#: The head takes a bite out of a large part only if that holds this share of the face. So it does
#: not take one from a chest that just meets the chin.
LEAST_BITE = 0.2
#: A part that hangs from the face belongs to the head if it has less than this share of its area.
LARGEST_EAR = 0.6
#: Half the width of a sliver, as a share of the width of the face.
SLIVER = 0.06


def faces_in(ink: Mask) -> tuple[Face, ...]:
    """Return a face for each outline that has a few small marks within it, one of them an eye."""
    lines = _as_lines(ink)
    marks = masks.numbered(lines)
    sizes = masks.box_sizes(masks.boxes(marks))
    lengths = sizes.max(axis=1)
    is_round = lengths < ROUND * sizes.min(axis=1)
    # A *paper* is one blank region that the lines enclose. A face's features are marks on one
    # paper.
    papers, _ = ndimage.label(masks.core(enclosed(lines), 1) & ~lines)
    paper_of_mark = _papers_round(marks, papers)

    faces = []
    for number in np.unique(paper_of_mark[paper_of_mark > 0]):
        paper = papers == number
        span = masks.span(paper)
        is_small = (lengths >= SMALLEST_MARK) & (lengths < LARGEST_FEATURE * span)
        is_feature = (paper_of_mark == number) & is_small
        is_eye = is_feature & (lengths < LARGEST_EYE * span)
        if is_feature.sum() == 1:
            is_eye &= is_round
        if span >= SMALLEST_HEAD and is_eye.any() and is_feature.sum() <= MOST_FEATURES:
            faces.append(_face_round(is_feature[marks], paper))
    return tuple(faces)


def _as_lines(ink: Mask) -> Mask:
    """Return a small copy, with large filled areas as outlines and their eyes as dots."""
    cover = masks.resized(ink, masks.shape_at(ink.shape, SIDE))
    ink = cover > min(LEAST_COVER, cover.max() / 2)
    areas = masks.parts_touching(masks.core(ink, RIM), masks.core(ink, DEEPEST_FILL))
    areas = masks.with_holes_filled(areas)
    # A hole is more often a spot that the crayon missed, so only a true disc counts.
    holes = masks.numbered(areas & ~ink)
    diameters = masks.box_sizes(masks.boxes(holes)).max(axis=1)
    is_disc = masks.count_in(holes, areas) > FULL_DISC * np.pi * diameters**2 / 4
    return np.asarray((ink & ~areas) | is_disc[holes])


def _papers_round(marks: Ints, papers: Ints) -> Ints:
    """Return, for each mark, the number of the paper just above its top; or 0 for the outside."""
    _, topmost_pixels = np.unique(marks, return_index=True)
    above_each_pixel = np.pad(papers, ((1, 0), (0, 0))).ravel()
    numbers = np.zeros(marks.max() + 1, int)
    numbers[marks.flat[topmost_pixels]] = above_each_pixel[topmost_pixels]
    return numbers


def _face_round(features: Mask, paper: Mask) -> Face:
    rows, columns = masks.bounds(features)
    middle = complex(columns.start + columns.stop, rows.start + rows.stop) / 2

    def distances_to(pixels: Mask) -> Floats:
        return np.asarray(np.abs(np.argwhere(pixels) @ [1j, 1] - middle))

    radius = max(PAST_THE_FEATURES * distances_to(features).max(), LEAST_RADIUS * masks.span(paper))
    to_paper = distances_to(paper)
    if np.mean(to_paper < radius) > ALL_HEAD:
        radius = max(radius, to_paper.max())
    return Face(middle / SIDE, radius / SIDE)


def within_faces(faces: tuple[Face, ...], shape: tuple[int, ...]) -> Mask:
    """Return the pixels within the faces' discs, in an array that the drawing just fills."""
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    side = max(shape)
    within = np.zeros(shape, bool)
    for middle, radius in faces:
        squared = (columns - side * middle.real) ** 2 + (rows - side * middle.imag) ** 2
        within |= squared < (side * radius) ** 2
    return within


def heads_in(lines: Mask, silhouette: Mask, faces: tuple[Face, ...]) -> Mask:
    """Return the paper that belongs to a head, in arrays that the drawing just fills."""
    # The opening takes off any fringe by which the silhouette overlaps its outline.
    paper = masks.opened(silhouette & ~lines, 1)
    parts, _ = ndimage.label(paper)
    heads = np.zeros_like(paper)
    for face in faces:
        disc = within_faces((face,), paper.shape)
        area = np.count_nonzero(disc & silhouette)
        is_bitten = masks.count_in(parts, disc) > LEAST_BITE * area
        bite = masks.with_holes_filled(disc & is_bitten[parts])
        # Where the disc reaches just past a line, such as a chin, the head ends at that line.
        sliver = round(SLIVER * np.sqrt(area))
        bite = masks.opened(bite, sliver) & paper
        rest, _ = ndimage.label(paper & ~bite)
        is_small = masks.count_in(rest, paper) < LARGEST_EAR * area
        touches_face = masks.count_in(rest, masks.dilated(disc, 1)) > 0
        heads |= bite | (is_small & touches_face)[rest]
    return heads

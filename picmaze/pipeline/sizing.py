"""Work out the part of a recipe that says how fine its grid is to be.

A *pitch* is the distance between neighbouring cells' centres on paper, in points.
"""

from picmaze.model.drawing import Drawing
from picmaze.model.grids.freeform import FreeformMesh
from picmaze.model.grids.table import GRIDS
from picmaze.model.grids.weave import PASSAGE
from picmaze.model.recipe import MazeKind, Sizing
from picmaze.options.levels import Level
from picmaze.options.maze import MAX_ROADS_SIDE, MAX_WALLS_SIDE, Grid, Options
from picmaze.options.paper import MM, PEN_PASSAGE, Room
from picmaze.route.placement import grid_for, sizes_from

#: For a drawing that needs more cells, they may shrink to these shares of their usual width.
SHRUNK = 0.9, 0.8
#: For a child, a hidden picture's cells may grow by these factors, to shorten its solution.
COARSER = 1.12, 1.25, 1.4
#: A trail's letters need cells this wide on paper.
LETTER_PITCH = 8 * MM

#: The fewest cells on a hidden portrait's longer side that show a face.
LEAST_PORTRAIT = 150
#: The number that it has if there is room.
USUAL_PORTRAIT = 200
#: Where a hidden portrait would have narrower cells than this, the photo is engraved instead.
FINEST_PORTRAIT = 2.5 * MM
#: An engraving's cells across, and their pitch on paper.
ENGRAVING = 76, 2.6 * MM
#: The same, if its cells must hold a trail's letters.
LETTERED_ENGRAVING = 36, 6 * MM


def sizing_for(
    kind: MazeKind,
    grid: Grid,
    options: Options,
    level: Level,
    has_tokens: bool,
    photo: Drawing | None,
    room: Room | None,
) -> Sizing:
    """Return the sizes and pitches to try. `photo` is the picture, if that is a photo."""
    passage = _narrowest_passage(kind, grid, options.weave)
    pitches = _pitches(level, passage, has_tokens)
    match kind:
        case MazeKind.PLAIN | MazeKind.SCENE | MazeKind.NAME:
            usual: tuple[int, ...] = (level.grids.plain,)
        case MazeKind.WALLS:
            usual = (level.grids.in_walls,)
        case MazeKind.HIDDEN:
            usual = tuple(sizes_from(level.grids.hidden.least, level.grids.hidden.most))
        case MazeKind.PORTRAIT if photo and photo.is_cut_out and room:
            # A subject with no background is clear from its outline, even among few cells. So it
            # gets only as many as a pen can follow, where a whole photo needs `LEAST_PORTRAIT`.
            usual = (_usual_portrait(level),)
            longer_side = max(room.sides[0])
            pitches = (max(PEN_PASSAGE / passage, longer_side / usual[0]),)
        case MazeKind.PORTRAIT:
            usual = (_portrait_size(level, passage, photo, room),)
            pitches = ()
        case MazeKind.ENGRAVING:
            size, pitch = LETTERED_ENGRAVING if has_tokens else ENGRAVING
            usual = (size,)
            pitches = (max(pitch, PEN_PASSAGE / passage),)
    # A level has a `passage_mm` only if an age or a task sets the width, and that then wins.
    if level.passage_mm and kind == MazeKind.HIDDEN:
        # An age has a usual width of passage, and a narrower one that is the least it promises.
        # A hidden picture needs every cell that it can get, unless tokens must fit in them.
        usual_mm, least_mm = level.passage_mm, level.effort.promise.passage_mm
        finest = usual_mm if has_tokens else least_mm
        pitches = tuple(factor * finest * MM / passage for factor in (1, *COARSER))
    elif level.passage_mm:
        pitches = (level.passage_mm * MM / passage,)
    largest = MAX_WALLS_SIDE if kind.in_walls else options.largest
    if grid == "roads":
        largest = MAX_ROADS_SIDE
    return Sizing(options.size, usual, pitches, passage, largest)


def is_too_fine_for_a_pen(photo: Drawing, room: Room) -> bool:
    """Whether the room is too small for this photo's hidden portrait.

    It never is for a photo whose background was removed, which then just gets fewer cells.
    """
    return not photo.is_cut_out and _pitch_of(photo, LEAST_PORTRAIT, room) < FINEST_PORTRAIT


def _pitch_of(photo: Drawing, size: int, room: Room) -> float:
    """Return the pitch in this room of a portrait with `size` cells on its longer side."""
    return room.cell_of(grid_for(photo.readings[0].mask.shape, size))


def _narrowest_passage(kind: MazeKind, grid: Grid, weave: bool) -> float:
    """Return the width of this kind of maze's narrowest passage, as a share of the pitch."""
    if kind == MazeKind.WALLS or (kind == MazeKind.ENGRAVING and grid == "round"):
        return FreeformMesh.passage
    passage = GRIDS[grid].kind.passage
    is_narrowed = weave and grid != "roads"  # a road has ground beside it already
    return PASSAGE * passage if is_narrowed else passage


def _pitches(level: Level, passage: float, has_tokens: bool) -> tuple[float, ...]:
    """Return the level's usual pitch, and then smaller ones, down to the least that it allows."""
    least = max(level.grids.least_cell_mm * MM / passage, LETTER_PITCH if has_tokens else 0)
    pitches = (max(least, share * level.grids.cell_mm * MM) for share in (1, *SHRUNK))
    return tuple(dict.fromkeys(pitches))


def _usual_portrait(level: Level) -> int:
    return LEAST_PORTRAIT if level.name == "easy" else USUAL_PORTRAIT


def _portrait_size(level: Level, passage: float, photo: Drawing | None, room: Room | None) -> int:
    """A whole photo gets the least size on any paper, and more if a pen would still fit."""
    if not (room and photo):
        return _usual_portrait(level)
    # The portrait's longer side in points, and the cells along it that a pen could just follow.
    longer_side = USUAL_PORTRAIT * _pitch_of(photo, USUAL_PORTRAIT, room)
    for_a_pen = int(longer_side * passage / PEN_PASSAGE) - 1
    return min(_usual_portrait(level), max(LEAST_PORTRAIT, for_a_pen))

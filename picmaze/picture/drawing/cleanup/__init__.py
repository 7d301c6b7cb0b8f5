"""Drop the marks that are not the drawing. When in doubt, the ink stays.

Each clean-up is a module that looks for evidence of one kind of stray mark, and returns a mask of
the pixels that it can explain.
"""

from picmaze.picture.drawing.cleanup.fingers import find_fingers
from picmaze.picture.drawing.cleanup.glare import find_window_bars
from picmaze.picture.drawing.cleanup.intruders import find_intruders
from picmaze.picture.drawing.cleanup.ruling import find_ruling
from picmaze.picture.drawing.cleanup.show_through import find_show_through
from picmaze.picture.drawing.cleanup.specks import find_specks
from picmaze.picture.drawing.cleanup.strips import find_strips
from picmaze.picture.drawing.marks import Marks

FOR_PHOTOS = (
    find_ruling,
    find_window_bars,
    find_show_through,
    find_strips,
    find_fingers,
    find_intruders,
    find_specks,
)
FOR_CLEAN_ART = (find_ruling, find_strips, find_specks)


def cleaned(marks: Marks) -> Marks:
    """Return the marks after each clean-up in turn has taken out what it can explain."""
    for find_stray in FOR_PHOTOS if marks.is_photo else FOR_CLEAN_ART:
        if marks.mask.any():
            marks = marks.without(find_stray(marks))
    return marks

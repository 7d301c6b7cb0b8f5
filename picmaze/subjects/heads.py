"""Where the ready pictures (*subjects*) have their faces, as heads.toml lists them.

A maze with its picture in the walls leaves a face whole. A `Face` is a disc, measured from the
picture's top left in shares of its longer side.
"""

import tomllib
from functools import cache
from importlib.resources import files

from picmaze.model.drawing import Face
from picmaze.subjects.catalogue import catalogue

#: A disc that takes in the whole of any picture.
ALL_FACE = Face(0.5 + 0.5j, radius=1)
#: The picture's longer side, in the units of heads.toml.
SIDE = 100


def faces_of(subject_id: str | None) -> tuple[Face, ...] | None:
    """Return a subject's faces, which may be none; or None if it is not in the catalogue."""
    if subject_id is None or subject_id not in catalogue():
        return None
    if catalogue()[subject_id].is_all_face:
        return (ALL_FACE,)
    if subject_id not in _discs():
        return ()
    x, y, radius = _discs()[subject_id]
    return (Face(complex(x, y) / SIDE, radius / SIDE),)


@cache
def _discs() -> dict[str, list[int]]:
    return tomllib.loads((files("picmaze.subjects") / "heads.toml").read_text("utf-8"))

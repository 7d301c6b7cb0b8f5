"""Format a great many whole numbers at once."""

import numpy as np

from picmaze.model.lattice import Floats, Ints
from picmaze.model.mesh import Points

CURVE_UNITS = 100  # to a cell


def in_units(curves: Points) -> Ints:
    """Rows of x and y for each point of each curve."""
    pairs: Floats = (CURVE_UNITS * curves.astype(complex, order="C")).view(float)
    return pairs.round().astype(int)


def fill_in(template: str, rows: Ints) -> str:
    """The template once for each row, with the row's numbers in place of its `{}`s."""
    if not len(rows):
        return ""
    least = int(rows.min())
    numerals = np.array([str(n) for n in range(least, int(rows.max()) + 1)], bytes)
    *before, last = template.encode().split(b"{}")
    columns = [np.char.add(text, numerals)[rows[:, at] - least] for at, text in enumerate(before)]
    columns.append(np.full(len(rows), last))
    padded = np.hstack([column.view(np.uint8).reshape(len(rows), -1) for column in columns])
    return padded.tobytes().replace(b"\0", b"").decode()

"""Format a great many whole numbers at once."""

import numpy as np

from picmaze.model.arrays import Bytes, Ints


def fill_in(template: str, rows: Ints) -> str:
    """The template once for each row, with the row's numbers in place of its `{}`s."""
    if not len(rows):
        return ""
    (least, most), columns = (int(rows.min()), int(rows.max())), []
    numerals = _numerals(np.arange(least, most + 1))
    for at, text in enumerate(template.encode().split(b"{}")):
        columns.append(np.broadcast_to(np.frombuffer(text, np.uint8), (len(rows), len(text))))
        if at < rows.shape[1]:
            columns.append(numerals.take(rows[:, at] - least, axis=0))
    return np.hstack(columns).tobytes().translate(None, b"\0").decode()


def _numerals(numbers: Ints) -> Bytes:
    """A row of characters for each, padded with zero bytes."""
    sizes = np.abs(numbers)[:, None]
    powers = 10 ** np.arange(len(str(sizes.max())))[::-1]
    digits = (sizes // powers % 10 + ord("0")) * ((sizes >= powers) | (powers == 1))
    return np.asarray(np.c_[(numbers < 0) * ord("-"), digits], np.uint8)


def runs_filled_in(move: str, onward: str, rows: Ints, firsts: Ints) -> str:
    """Curves that join up: only the first of each run begins with a `move` to its first point."""
    pieces = fill_in(f"{onward}\n", rows[:, 2:]).split("\n")
    for first, start in zip(firsts.tolist(), rows[firsts, :2].tolist(), strict=True):
        pieces[first] = move.format(*start) + pieces[first]
    return "".join(pieces)

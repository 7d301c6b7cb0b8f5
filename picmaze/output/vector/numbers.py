"""Format a great many whole numbers at once, as a large maze's SVG or PDF has millions.

The text is built as an array of bytes, with a row for each use of a template. Every number gets
the same room, and the zero bytes that pad it are taken out at the end:

    "M{} {}"      M . . 7   - 1 2          M7 -12       . a zero byte
                  M . 4 0   . . 3    ->    M40 3
"""

from functools import lru_cache

import numpy as np

from picmaze.model.arrays import Bytes, Ints

PADDING = 0


def fill_in(template: str, rows: Ints) -> str:
    """The template once for each row, with the row's numbers in place of its `{}`s."""
    return text_of(letters_of(template, rows)) if len(rows) else ""


def text_of(letters: Bytes) -> str:
    return letters.tobytes().translate(None, delete=bytes([PADDING])).decode()


def letters_of(template: str, rows: Ints) -> Bytes:
    """Return the array of bytes for `fill_in`, with its padding. There must be a row at least."""
    # The limit is a power of two, so that a few tables serve every call.
    limit = 2 ** int(max(rows.max(), -rows.min())).bit_length()
    numerals = _numerals_within(limit)
    columns = []
    for at, text in enumerate(template.encode().split(b"{}")):
        columns.append(np.broadcast_to(np.frombuffer(text, np.uint8), (len(rows), len(text))))
        if at < rows.shape[1]:
            columns.append(numerals.take(rows[:, at] + limit, axis=0))
    return np.hstack(columns)


@lru_cache(maxsize=16)
def _numerals_within(limit: int) -> Bytes:
    """Return a row for each number from -limit up to limit: its sign and digits, padded alike."""
    numbers = np.arange(-limit, limit)
    sizes = np.abs(numbers)[:, None]
    powers_of_ten = 10 ** np.arange(len(str(sizes.max())))[::-1]
    digits = sizes // powers_of_ten % 10 + ord("0")
    is_leading_zero = (sizes < powers_of_ten) & (powers_of_ten > 1)
    digits[is_leading_zero] = PADDING
    signs = np.where(numbers < 0, ord("-"), PADDING)
    return np.asarray(np.c_[signs, digits], np.uint8)


def runs_filled_in(move: str, onward: str, rows: Ints, firsts: Ints) -> str:
    """Return the text for curves that join up in runs. A row has the x and y of a curve's points.

    Each curve gets the `onward` template, for all its points but the first. Those that begin a run,
    the `firsts`, also get a `move` to that point.
    """
    pieces = fill_in(f"{onward}\n", rows[:, 2:]).split("\n")
    for first, start in zip(firsts.tolist(), rows[firsts, :2].tolist(), strict=True):
        pieces[first] = move.format(*start) + pieces[first]
    return "".join(pieces)

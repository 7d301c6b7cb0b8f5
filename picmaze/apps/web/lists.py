"""Read a class list that was pasted or picked, and say how it was read."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from picmaze import PicmazeError
from picmaze.api.book import WordList, read_list
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, MEGABYTE, Order, checked_text

#: Only this many of a table's columns are offered.
MOST_COLUMNS = 12


def readings_of(order: Order) -> list[dict[str, Any]]:
    """Return the one way to read the order's list; or, for a table, one for each column."""
    if not order.files:
        refuse("not_a_list")
    suffix, data = order.files[0]
    if len(data) > LIMITS["list_megabytes"] * MEGABYTE:
        refuse("file_over", most=LIMITS["list_megabytes"])
    with TemporaryDirectory() as folder:
        path = Path(folder, f"list{suffix}")
        path.write_bytes(data)
        lists = _columns_of(path)
    return [
        {"heading": each.heading, "names": each.words, "leftOut": each.left_out} for each in lists
    ]


def _columns_of(path: Path) -> list[WordList]:
    """Return the file's only list. If picmaze cannot pick one, return each column that reads."""
    with suppress(PicmazeError):
        return [read_list(path, column=None)]
    lists = []
    for number in range(1, MOST_COLUMNS + 1):
        with suppress(PicmazeError):
            lists.append(read_list(path, str(number)))
    return lists or refuse("not_a_list")


def names_in(order: Order) -> list[str]:
    """Return the names that the user settled on for a class set, or refuse them."""
    names = order.listed("names", str)
    if len(names) > LIMITS["names"]:
        refuse("too_many_names", most=LIMITS["names"])
    return list(map(checked_text, names))

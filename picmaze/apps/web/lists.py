"""Read a class list that was pasted or picked, and say how it was read."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from picmaze import PicmazeError
from picmaze.api.book import WordList, read_list
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, Order, checked_text

MOST_COLUMNS = 12


def readings_of(order: Order) -> list[dict[str, Any]]:
    """The one way to read the list; or, for a table, one for each column."""
    suffix, data = order.files[0] if order.files else refuse("not_a_list")
    if len(data) > LIMITS["list_megabytes"] * 10**6:
        refuse("file_over", most=LIMITS["list_megabytes"])
    with TemporaryDirectory() as folder:
        path = Path(folder, f"list{suffix}")
        path.write_bytes(data)
        lists = _columns_of(path)
    return [
        {"heading": each.heading, "names": each.words, "leftOut": each.left_out} for each in lists
    ]


def _columns_of(path: Path) -> list[WordList]:
    with suppress(PicmazeError):
        return [read_list(path, None)]
    lists = []
    for number in range(1, MOST_COLUMNS + 1):
        with suppress(PicmazeError):
            lists.append(read_list(path, str(number)))
    return lists or refuse("not_a_list")


def names_in(order: Order) -> list[str]:
    names = order.listed("names", str)
    if len(names) > LIMITS["names"]:
        refuse("too_many_names", most=LIMITS["names"])
    return list(map(checked_text, names))

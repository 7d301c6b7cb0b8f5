"""Read a class list that was pasted or picked, and say how it was read."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from picmaze import PicmazeError
from picmaze.api.book import WordList, every_column
from picmaze.apps.web.checks import fault_in_words
from picmaze.apps.web.messages import refuse
from picmaze.apps.web.orders import LIMITS, MEGABYTE, Order, Upload, checked_text

#: Only this many of a table's columns are offered.
MOST_COLUMNS = 12
#: What parts names that are typed on a single line.
SEPARATOR = re.compile("[,;\N{IDEOGRAPHIC COMMA}]")
#: A column with one of these in most cells holds numbers, codes or addresses.
NOT_IN_A_NAME = re.compile(r"[\d@]")


def readings_of(order: Order) -> list[dict[str, Any]]:
    """Return the one way to read the order's list; or, for a table, one for each column."""
    suffix, data = order.files[0] if order.files else _as_a_file(order.fields.get("text", ""))
    if len(data) > LIMITS["list_megabytes"] * MEGABYTE:
        refuse("file_over", most=LIMITS["list_megabytes"])
    with TemporaryDirectory() as folder:
        path = Path(folder, f"list{suffix}")
        path.write_bytes(data)
        try:
            columns = every_column(path, MOST_COLUMNS)
        except PicmazeError:
            columns = []
    return [_reading(sheet, column) for sheet, column in columns] or refuse("not_a_list")


def _as_a_file(pasted: str) -> Upload:
    is_one_line = not re.search(r"[\n\t]", pasted.strip())
    text = SEPARATOR.sub("\n", pasted) if is_one_line else pasted
    return Upload(".txt", text.encode(errors="replace"))


def _reading(sheet: str, column: WordList) -> dict[str, Any]:
    names = column.words
    faults = {name: fault_in_words(name) for name in names[: LIMITS["names"]]}
    unlike_names = [name for name in names if NOT_IN_A_NAME.search(name)]
    return {
        "sheet": sheet,
        "heading": column.heading,
        "names": names,
        "leftOut": column.left_out,
        "faults": [{"name": name, "words": words} for name, words in faults.items() if words],
        "holdsNames": len(unlike_names) < len(names) / 2,
    }


def names_in(order: Order) -> list[str]:
    """Return the names that the user settled on for a class set, or refuse them."""
    names = order.listed("names", str)
    if len(names) > LIMITS["names"]:
        refuse("too_many_names", most=LIMITS["names"])
    return list(map(checked_text, names))

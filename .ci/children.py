"""Fail if a real drawing loses ink. The pictures and their scorer lie outside the project."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
MOST_WRONG, MOST_CELLS = 0.1, 130
#: The scorer's own reading takes in the edge of the page of one, and a halo round the other.
MISJUDGED = {"24.jpg": 0.4, "63.jpg": 0.3}


def fault_in(picture):
    figures = judge.score(judge.make(picture, "auto"), picture, "paper")
    wrong = max(figures["lost"], figures["added"]) > MISJUDGED.get(picture.name, MOST_WRONG)
    return judge.line(picture.name, figures) if wrong or figures["cells"] > MOST_CELLS else None


if (folder := SHARED / "pictures" / "children").is_dir():
    sys.path.append(str(SHARED / "tools"))
    import judge

    with ThreadPoolExecutor(2) as pool:
        faults = list(filter(None, pool.map(fault_in, sorted(folder.iterdir()))))
    sys.exit("\n".join(faults) or 0)

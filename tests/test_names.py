"""A class's name should be enough to find it."""

import ast
from collections import defaultdict
from pathlib import Path

import picmaze


def test_no_two_public_classes_share_a_name():
    package = Path(picmaze.__file__).parent
    homes = defaultdict(list)
    for path in package.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(package).as_posix())

    assert homes["Puzzle"] == ["api/puzzle.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}

"""A class's name says which class it is."""

import ast
from collections import defaultdict
from pathlib import Path

import game


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(str(path))
    assert homes["Battle"]
    assert not (twice := {name: paths for name, paths in homes.items() if len(paths) > 1}), twice

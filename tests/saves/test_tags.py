import ast
from pathlib import Path
from typing import get_args

import game.model
from game.model.events import Event
from game.model.frames import Frame
from game.model.orders import Order
from game.model.record import Change, FighterChange
from game.model.state import Fighter, State


def test_every_stored_class_spells_out_its_tag():
    """A tag that followed the class's name would change with it."""
    written = {
        keyword.value.value
        for path in Path(game.model.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ClassDef)
        for keyword in node.keywords
        if keyword.arg == "tag"
    }
    stored = [kind.__struct_config__.tag for union in (Event, Frame, Order) for kind in get_args(union)]
    assert set(stored) <= written
    assert all(isinstance(tag, str) for tag in written)
    assert len(set(stored)) == len(stored)


def test_a_change_can_hold_every_component():
    assert FighterChange.__struct_fields__ == Fighter.__struct_fields__
    assert set(State.__struct_fields__) - set(Change.__struct_fields__) == {"scenario"}

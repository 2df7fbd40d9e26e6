"""Selecting, moving and pasting; resizing at any edge; and the ruler."""

import pytest

from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from tests.editor.test_editor import Author

YARD = """format = 2
map = '''
,#......
........
........
........
'''
props = [{ kind = "well", at = "b2" }]
zones = { gate = "a1:a4", both = ["gate", "h1"] }
units = [
  { id = "ann", type = "town_guard", side = "us", at = "a2" },
  { id = "bob", type = "goblin", side = "them", at = "h4" },
]
goals = [{ side = "them", kind = "reach", zone = "a3" }]
triggers = [
  { on = "fall", terrain = { at = "c1:d1", to = "mud" }, move = { side = "them", to = "e2" } },
]
"""


def field(game):
    grid = game.scenario.grid
    return (
        grid.rows[:3],
        [prop.at for prop in grid.props],
        {it.profile.id: it.at for it in game.scenario.units},
    )


def test_a_box_is_moved_copied_and_undone():
    game = Author(Document(YARD))
    game.press("v")
    game.drag(game.at(0, 0), game.at(1, 1))
    game.drag(game.at(1, 0), game.at(3, 1))
    assert field(game) == (("........", "..,#....", "........"), [(3, 2)], {"ann": (2, 2), "bob": (7, 3)})
    game.press("ctrl+c", "1", "ctrl+v")
    game.click(game.at(5, 0))
    fighters = {"ann": (2, 2), "bob": (7, 3), "town_guard": (5, 1)}
    assert field(game) == ((".....,#.", "..,#....", "........"), [(3, 2), (6, 1)], fighters)
    game.press("delete")
    assert len(game.scenario.units) == 2 and game.scenario.grid.rows[0] == "........"
    game.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert game.editor.document.text == YARD


def test_a_move_onto_a_fighter_changes_nothing():
    game = Author(Document(YARD))
    game.clicks("Select", game.at(0, 1))
    game.drag(game.at(0, 1), game.at(7, 3))
    assert game.shows("Bob is in the way") and game.editor.document.text == YARD


def test_every_square_that_is_named_stays_on_its_ground():
    game = Author(Document(YARD))
    game.clicks("Resize…", "Left: more", "Left: more", "Top: more", "Resize")
    scenario = game.editor.document.report.scenario
    assert field(game) == (("." * 10, "..,#......", "." * 10), [(3, 2)], {"ann": (2, 2), "bob": (9, 4)})
    assert scenario.zones["both"] == ((2, 1), (2, 2), (2, 3), (2, 4), (9, 1))
    (trigger,) = scenario.triggers
    assert (scenario.goals[0].zone, trigger.fates[0].zone) == ("c4", "g3")
    assert trigger.terrain[0].squares == ((4, 1), (5, 1))
    edits.resize(game.editor.document, 8, 4, -2, -1)
    assert game.editor.document.text == YARD


@pytest.mark.parametrize(("size", "why"), [((7, 4, -1, 0), "Ann, at a2"), ((8, 3, 0, -1), "names c1:d1")])
def test_nothing_is_cut_off_unasked(size, why):
    document = Document(YARD)
    with pytest.raises(EditError, match=why), document.step():
        edits.resize(document, *size)
    assert document.text == YARD


def test_the_ruler_gives_distance_reach_and_cover():
    game = Author(Document(YARD))
    game.press("r")
    for start, end, words in (
        ((0, 1), (2, 3), ("15 ft", "In reach, and it can ward.", "No cover.")),
        ((0, 1), (7, 3), ("40 ft", "Not in reach.")),
        ((0, 2), (0, 0), ("10 ft", "The target has cover: +4 AC.")),
    ):
        game.drag(game.at(*start), game.at(*end))
        assert all(map(game.shows, words)), game.texts()
    edits.paint(game.editor.document, edits.rectangle((3, 0), (3, 3)), "#")
    game.step()
    game.drag(game.at(2, 2), game.at(4, 2))
    assert game.shows("Walls allow no attack.")

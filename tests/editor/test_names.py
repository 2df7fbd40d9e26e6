"""No edit makes a goal, a trigger, a guard or a line mean someone or somewhere else."""

import pytest

from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.writer import to_toml
from tests.editor.test_editor import Author

INLINE = """format = 1
map = '''
........
........
........
'''
units = [
  { type = "militia", side = "us", at = "a1" },
  { type = "goblin", side = "them", at = "h1" },
  { type = "goblin", side = "them", at = "h2" },  # the chief
  { type = "goblin", side = "them", at = "h3", behaviour = { guard = "goblin_2" } },
  { type = "militia", side = "us", at = "a2" },
  { type = "wolf", side = "them", at = "g1" },
]
goals = [{ side = "us", kind = "slay", unit = "Goblin 2" }]
triggers = [
  { on = "fall", unit = "goblin_4", say = "goblin: Ha!", dice = "militia_2 attack 20" },
  { on = "round", reinforce = [{ type = "goblin", side = "them", at = "g3" }] },
]
"""
LAYOUTS = {"inline": INLINE, "sections": to_toml(Document(INLINE).tables)}
each_layout = pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)


def edited(text, place, value=None):
    document = Document(text)
    with document.step():
        document.put(place, value)
    return document


def who(document):
    return {unit.profile.id: unit.at for unit in document.reading.cast.units.values()}


def seats(document):
    return {side.id: (side.seat, side.colour) for side in document.reading.scenario.sides}


@each_layout
@pytest.mark.parametrize("index", range(6))
def test_removing_a_fighter_leaves_the_others_their_ids_and_the_sides_their_seats(text, index):
    before, after = Document(text), edited(text, ("units", index))
    assert who(after) == {id: at for number, (id, at) in enumerate(who(before).items()) if number != index}
    assert seats(after) == seats(before)
    after.undo()
    assert after.text == text


@each_layout
@pytest.mark.parametrize(
    ("index", "key", "value"),
    [
        (1, "type", "wolf"),
        (2, "type", "archer"),
        (1, "name", "Snag"),
        (5, "type", "goblin"),
        (0, "side", "them"),
    ],
)
def test_changing_a_fighter_moves_no_name_that_is_in_use(text, index, key, value):
    before, after = Document(text), edited(text, ("units", index, key), value)
    assert (who(after), seats(after)) == (who(before), seats(before))
    assert after.report.sound


def test_what_nothing_depends_on_is_not_written_down():
    assert edited(INLINE, ("units", 5, "type"), "archer").text == INLINE.replace("wolf", "archer")
    assert "# the chief" in edited(INLINE, ("units", 1)).text


def test_an_edit_that_would_move_a_name_at_another_difficulty_is_refused():
    text = INLINE.replace('at = "h1"', 'at = "h1", difficulty = "hard"')
    with pytest.raises(EditError, match="would change who"):
        edited(text, ("units", 2))


def test_the_author_is_told_and_no_newcomer_takes_over_the_goal():
    game = Author(Document(INLINE))
    game.click("Fighters")
    game.click(game.at(7, 1), button=3)
    assert game.shows("still names goblin_2")
    document = game.editor.document
    edits.add_fighter(document, {"type": "goblin", "side": "them"}, (4, 1))
    assert who(document)["goblin_5"] == (4, 1)
    assert "unknown fighter `Goblin 2`" in [
        fault.message.partition(".")[0][:26] for fault in document.report.faults
    ]


def test_a_new_zone_or_side_does_not_take_a_name_that_is_still_in_use():
    document = Document(INLINE.replace('on = "round"', 'on = "enter", zone = "Mark", win = "green"'))
    assert edits.new_name(document, "zone", "mark", []) == "mark_2"
    assert edits.add_side(document) == "green_2"


@each_layout
def test_a_renamed_zone_is_renamed_wherever_it_is_used(text):
    tables = Document(text).tables | {
        "zones": {"wolf": "c1", "both": ["Wolf, d1"], "more": "both"},
        "highlight": "e1, wolf",
        "allow": {"us": ["militia move wolf,e2 wolf", "attack wolf"]},
    }
    tables["triggers"].append({"on": "round", "terrain": {"at": "wolf", "to": "mud"}, "allow": "step wolf"})
    document = Document(to_toml(tables))
    before = document.report.scenario
    with document.step():
        edits.rename_zone(document, "wolf", "den")
    after = document.report.scenario
    assert after.zones == {"den": ((2, 0),), "both": before.zones["both"], "more": before.zones["both"]}
    assert (after.triggers, after.limits, after.highlight) == (
        before.triggers,
        before.limits,
        before.highlight,
    )

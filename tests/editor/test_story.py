"""Triggers, types and ids, through the editor's forms."""

import re

import pytest

from game.model.triggers import Convert, Injure
from game.storage.scenario import to_toml
from game.storage.scenario.edit import edits, in_place, renaming
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.mentions import names_in
from game.storage.scenario.edit.slots import Slot
from tests.editor.test_editor import Author

FORD = """format = 2
map = '''
......
......
......
'''
zones.ford = "c1:c3"
allow.us = ["town_guard move ford", "end"]

[types.chief]  # the big one
type = "goblin"
weapons = "cleaver"

[types.king]
type = "chief"

[weapons.cleaver]
base = "battleaxe"

[[units]]
id = "town_guard"
type = "town_guard"
side = "us"
at = "a1"

[[units]]
type = "chief"
side = "them"
at = "f3"

# The trap.
[[triggers]]
on = "enter"
zone = "d2"
harm = "1d6"  # a plank
say = [
  "town_guard: Ow!",  # he always says that
  "{if town_guard is here, not wet}He swears.{end}",
]
set = "wet"

# The end.
[[triggers]]
on = "fall"
unit = "chief"
if = "wet or gold >= 2"
add = { gold = 1, wet = 1 }
"""


def test_a_question_with_answers_is_made_by_mouse():
    game = Author(Document(FORD))
    game.clicks("Triggers", "Add: Triggers", "A fighter is hurt", "Fighter", "Chief", "Add: Say")
    game.type("Mercy!")
    game.clicks("Speaker", "Chief", "Ask the player…", "Answers")
    game.type("Join us.")
    game.clicks(
        "Add an effect…", "Change sides", "To", "Us", "Go up", "Go up", "Add an effect…", "Reinforcements"
    )
    game.clicks("Wolf", game.at(5, 0))
    _trap, _end, asks, answer = game.editor.document.report.scenario.triggers
    assert (asks.on, asks.unit, asks.hp_percent) == ("hurt", "chief", 50)
    assert [(line.speaker, line.text) for line in asks.say] == [("chief", "Mercy!")]
    assert [(unit.profile.id, unit.profile.side, unit.at) for unit in asks.arrivals] == [
        ("wolf", "them", (5, 0))
    ]
    assert (answer.label, [(type(it), it.side) for it in answer.fates]) == ("Join us.", [(Convert, "us")])
    assert all(comment in game.editor.document.text for comment in ("# The trap.", "# a plank", "# The end."))


def test_a_fault_is_shown_in_its_form_and_leads_there():
    game = Author(Document(FORD.replace('"1d6"', '"lots"')))
    (fault,) = game.editor.document.faults
    game.click(fault.message)
    assert game.editor.tab.outline.slot.place == ("triggers", 0, "harm", 0)
    assert "".join(game.texts()).count("lots") == 2  # under its field, and under the map
    game.tab_to("Damage")
    game.type("4")
    assert game.editor.document.text == FORD.replace('"1d6"', "4")


def test_a_short_form_is_spelt_out_only_when_it_must_be():
    document = Document(FORD)
    Slot.of(document, ("triggers", 0, "harm", 0, "side")).put("us")
    (harm,) = document.report.scenario.triggers[0].fates
    assert (type(harm), harm.whom.side, harm.amount.sides) == (Injure, "us", 6)
    assert 'harm = { damage = "1d6", side = "us" }  # a plank' in document.text


def test_a_fighters_id_follows_its_name():
    game = Author(Document(FORD))
    game.clicks("Fighters", game.at(0, 0), "Name")
    for letters in ("Old", " ", "Tom"):
        game.type(letters)
    named = FORD.replace('type = "town_guard"', "TYPE").replace("town_guard", "old_tom")
    named = named.replace("TYPE", 'type = "town_guard"').replace('"a1"', '"a1"\nname = "Old Tom"')
    assert game.editor.document.text == named
    game.press("escape", "ctrl+z")
    assert game.editor.document.text == FORD


def test_an_id_that_the_author_chose_stays():
    document = Document(FORD.replace('id = "town_guard"', 'id = "hero"'))
    renaming.name_fighter(document, ("units", 0), "Tom")
    assert document.spec.units[0].id == "hero"


@pytest.mark.parametrize(
    ("kind", "place", "old"),
    [("weapon", ("weapons", "cleaver"), "cleaver"), ("side", ("sides", "us"), "us"), ("flag", None, "wet")],
)
def test_a_new_id_is_followed_everywhere_and_nothing_else_changes(kind, place, old):
    document = Document(FORD)
    renaming.rename(document, kind, place, old, "new") if place else edits.reword(document, kind, old, "new")
    assert document.text == re.sub(rf"\b{old}\b", "new", FORD)


def test_a_renamed_type_keeps_its_place_and_its_fighters_their_ids():
    document = Document(FORD)
    renaming.rename(document, "type", ("types", "chief"), "chief", "boss")
    assert "[types.boss]  # the big one" in document.text
    assert (
        document.report.scenario.triggers[1].unit == document.report.scenario.units[1].profile.id == "chief"
    )


def test_flags_are_found_in_every_phrase():
    tests = {"if": ["not gate open and tom is here", "gold is at least 3, a or b"], "add": "kills -2"}
    tables = {"triggers": [tests | {"say": "{if x}{count y}{end} and so on", "set": "z = 3"}]}
    assert sorted(names_in(tables, "flag")) == ["a", "b", "gate open", "gold", "kills", "x", "y", "z"]


@pytest.mark.parametrize(
    "text", [FORD, "triggers = [{ on = 'round', id = 'a' }, { on = 'turn' }]\nmap = '.'\n"]
)
def test_triggers_change_places_with_their_comments(text):
    swapped = in_place.swap(text, ("triggers", 0), 1)
    assert Document(swapped).tables["triggers"] == Document(text).tables["triggers"][::-1]
    assert '# The end.\n[[triggers]]\non = "fall"' in swapped or text is not FORD
    assert Document(in_place.swap(swapped, ("triggers", 1), 0)).tables == Document(text).tables


def test_answers_are_added_moved_and_removed_in_either_layout():
    tables = Document(FORD).tables
    tables["triggers"][0]["choices"] = [{"text": "a"}]
    sections = FORD.replace("# The end.", '[[triggers.choices]]\ntext = "a"\n\n# The end.')
    for document in (Document(to_toml(tables)), Document(sections)):
        place = ("triggers", 0, "choices")
        Slot.of(document, place).add({"text": "b"})
        Slot.of(document, (*place, 1, "say")).add("c")
        Slot.of(document, (*place, 1)).swap(0)
        assert document.tables["triggers"][0]["choices"] == [{"text": "b", "say": ["c"]}, {"text": "a"}]
        for _answer in range(2):
            Slot.of(document, (*place, 0)).remove()
        assert document.tables == Document(FORD).tables
    assert "# The end.\n[[triggers]]" in document.text

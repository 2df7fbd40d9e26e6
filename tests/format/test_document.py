import re

import pytest

from game import ASSETS, SCENARIOS
from game.storage.scenario import scenario_files
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.starter import starter
from tests.format.texts import DUEL, SAMPLES, WHOLE, changed

LAYOUTS = {
    "sections": starter("Test"),
    "inline": (SAMPLES / "campaign" / "road.toml").read_text() + "# the end\n",
    "whole": WHOLE,
    "spelt oddly": "# top\n"
    + DUEL.replace("[[units]]", "# a fighter\n[[Units]]").replace("at =", "AT =").rstrip(),
    "dotted": "rules.warding = false # off\nsides.red.name = 'R'\nzones.a = 'a1'\n"
    + "goals = { side = 'red', kind = 'survive', rounds = 2 }\n"
    + changed('[zones]\ngate = "f1:f3"\n', "")
    + "[units.behaviour]\nwait_until = 2\n",
}


def comments(text):
    return re.findall(r"(?:^|  | )(# \w.*)", text, re.MULTILINE)


def test_every_shipped_file_survives_open_and_save_and_a_key_added_and_removed(tmp_path):
    for path in [*scenario_files(SCENARIOS), ASSETS / "starter.toml"]:
        document = Document.open(path)
        document.save(tmp_path / "copy.toml")
        assert (tmp_path / "copy.toml").read_bytes() == path.read_bytes()
        before = document.text
        for value in (-7, None):
            document.put(("units", 0, "note"), value)
        assert document.text == before, path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_edits_work_in_any_layout_and_keep_every_comment(layout):
    document = Document(LAYOUTS[layout])
    side, count = edits.side_ids(document)[0], len(document.spec.units)
    with document.step():
        edits.paint(document, [(0, 2)], ",")
        edits.add_fighter(document, {"type": "wolf", "side": side}, (0, 2))
        edits.move_fighter(document, 0, (1, 0))
        edits.set_zone(document, "hill", [(0, 0), (1, 0)])
        edits.add_prop(document, "wheat", [(3, 0)])
        document.put(("units", 1, "behaviour", "hold"), "hill")
        edits.rename_zone(document, "hill", "High Hill")
        document.put(("rules", "engagement"), False)
        document.put(("sides", side, "ending"), 'Done.\n\n"Home", she said.')
        document.put(("briefing",), "it's '''\n")
        document.append("goals", {"side": side, "kind": "survive", "rounds": 3})
        document.put(("goals", 0, "text"), "Mine")
    scenario = document.report.scenario
    assert scenario.grid.rows[2][0] == ","
    assert (scenario.units[0].at, scenario.units[-1].at, len(document.spec.units)) == (
        (1, 0),
        (0, 2),
        count + 1,
    )
    assert scenario.zones[scenario.units[1].profile.behaviour.hold] == ((0, 0), (1, 0))
    assert (scenario.rules.engagement, scenario.goals[-1].rounds, scenario.goals[0].text) == (
        False,
        3,
        "Mine",
    )
    assert (scenario.side(side).ending, scenario.briefing) == ('Done.\n\n"Home", she said.', "it's '''")
    with document.step():
        document.put(("units", count), None)
        for _ in scenario.goals:
            document.put(("goals", 0), None)
        edits.add_side(document)
    assert (len(document.spec.units), document.spec.goals) == (count, [])
    assert comments(document.text) == comments(LAYOUTS[layout])
    document.undo()
    document.undo()
    assert (document.text, document.dirty, document.can_undo) == (LAYOUTS[layout], False, False)
    document.redo()
    assert document.report.scenario == scenario


def test_line_ends_the_mark_and_unknown_keys_are_kept(tmp_path):
    text = "\ufeff" + (DUEL + "mood = 'grim'\n").replace("\n", "\r\n")
    document = Document(text)
    document.put(("units", 0, "hp"), 21)
    document.save(tmp_path / "a.toml")
    assert (tmp_path / "a.toml").read_bytes() == text.replace("hp = 20", "hp = 21").encode()


def test_typing_is_one_step_and_a_refused_step_is_none():
    document = Document(DUEL)
    for name in ("a", "ab", "abc"):
        with document.step("name"):
            document.put(("name",), name)
    with pytest.raises(EditError, match="in the way"), document.step():
        edits.add_fighter(document, {"type": "wolf", "side": "red"}, (3, 2))
    assert document.text == changed("Duel", "abc")
    document.undo()
    assert document.text == DUEL


def test_resizing_trims_zones_but_never_drops_a_fighter():
    document = Document(changed("f1:f3", "d1:f3"))
    with pytest.raises(EditError, match="Bob, at d3"):
        edits.resize(document, 3, 3)
    edits.resize(document, 5, 4)
    assert document.report.scenario.grid.rows == ("..#..", "..#.~", ".....", ".....")
    assert document.spec.zones == {"gate": ["d1:e3"]}


def test_a_fill_stops_at_other_terrain_and_at_corners():
    grid = (
        Document(changed("......\n", "...#..\n").replace("d3", "f3")).report.readings["normal"].scenario.grid
    )
    assert edits.flood(grid, (0, 0)) == {(x, y) for x in (0, 1) for y in (0, 1, 2)} | {(2, 2)}

import unicodedata

import pytest

from game import SCENARIOS
from game.model.components import Behaviour
from game.model.scenario import FixedDice, Limit, Line, Paint, Permit, Rules
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.scenario import (
    find_scenario,
    list_scenarios,
    load_scenario,
    make_unit,
    name_squares,
    parse_scenario,
    stock,
    to_toml,
)
from game.storage.scenario.check.report import check_scenario
from game.storage.scenario.read.source import Source
from tests.format.texts import DUEL, SAMPLES, WHOLE, changed


def test_the_sample_of_format_1_reads_as_written():
    scenario = load_scenario(SAMPLES / "scenario.toml")
    marta, miller, snag = scenario.units
    horn, flood, wound = scenario.triggers
    assert (
        scenario.briefing
        == "The miller has the town's seed corn, and the goblins know it.\n\nBring him home."
    )
    assert scenario.rules == Rules(12, True, False, True, True, 2, 3, 2)
    assert [(s.id, s.team, s.colour, s.seat) for s in scenario.sides] == [
        ("watch", "watch", "green", "human"),
        ("millers", "watch", "blue", "recruit"),
        ("goblins", "goblins", "orange", "veteran"),
    ]
    assert scenario.grid.ground((1, 5)) == "gap"
    pike = marta.weapons[0]
    assert (pike.name, pike.reach, pike.look, pike.dice("medium")) == (
        "Town pike",
        True,
        "longspear",
        (1, 10),
    )
    assert (miller.profile.armour.bonus, miller.profile.strength, miller.weapons[0].dice("small")) == (
        2,
        14,
        (2, 6),
    )
    assert (snag.profile.title, snag.profile.size, snag.profile.max_hp) == ("Goblin chief", "small", 24)
    assert snag.profile.behaviour == Behaviour("i1:n5", None, 2)
    assert len(scenario.zones["i1:n5"]) == 30
    assert scenario.dice == (FixedDice("marta", "ward", (18, 4)),)
    assert scenario.highlight == ((6, 2), (7, 2), (5, 2), (0, 0))
    assert scenario.limits[0].permits[1:4] == (
        Permit("ward", "marta"),
        Permit("attack", target="snag"),
        Permit("draw", target="dagger"),
    )
    assert len(scenario.limits[0].permits[0].squares) == 7
    assert horn.say == (Line("A horn: twice."), Line("More of them!", "marta"), Line("Run!", "A voice"))
    assert [(u.profile.id, u.profile.name) for u in horn.reinforce] == [
        ("wolf", "Wolf"),
        ("wolf_2", "Wolf 2"),
    ]
    assert (horn.highlight, horn.limits) == ((), (Limit("watch"), Limit("millers"), Limit("goblins")))
    assert flood.terrain == (Paint(((6, 3), (7, 3)), "~"),)
    assert (flood.after, flood.goals[0].count, wound.repeat, wound.highlight) == ("horn", 2, True, None)
    assert [part.side for part in scenario.goals[0].parts] == ["watch", "watch"]


def test_a_difficulty_adds_its_own_fighters_and_triggers():
    report = check_scenario(WHOLE)
    assert report.faults == ()
    counts = {
        level: (len(r.scenario.units), len(r.scenario.triggers)) for level, r in report.readings.items()
    }
    assert counts == {"easy": (3, 4), "normal": (3, 3), "hard": (4, 3)}


SPELLINGS = {
    "windows": DUEL.replace("\n", "\r\n"),
    "old mac": DUEL.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + DUEL,
    "trailing spaces": DUEL.replace("\n", " \t\n"),
    "no-break spaces": DUEL.replace(" ", "\xa0"),
    "indented": "\n".join("    " + line for line in DUEL.split("\n")),
    "map as a list": changed("'''\n..#...\n..#.~.\n......\n'''", '["..#...", "..#.~.", "......"]'),
    "square in capitals": changed('"d3"', '" D3 "'),
    "range backwards": changed("f1:f3", "F3 : f1"),
    "words for an id": changed("short_sword", "Short Sword"),
    "one word for an id": changed("town_guard", "TownGuard"),
    "american": changed("armour", "armor"),
    "key in capitals": changed("hp =", "HP =").replace("[zones]", "[Zones]"),
    "number in quotes": changed("20", '"20"'),
    "number with a point": changed("20", "20.0"),
    "no list": changed('["short_sword"]', '"short_sword"'),
    "no format": changed("format = 1\n", ""),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_as_people_type_it_reads_the_same(spelling):
    assert parse_scenario(SPELLINGS[spelling]) == parse_scenario(DUEL)


def test_names_in_any_script_match_in_any_case_or_normal_form():
    goal = '[[goals]]\nside = "СТРАЖА"\nkind = "slay"\nunit = "{}"'.format(
        unicodedata.normalize("NFD", "old élo")
    )
    scenario = parse_scenario(changed('"bob"', '"Old Élo"').replace('"red"', '"стража"') + goal)
    assert (scenario.goals[0].side, scenario.goals[0].unit) == ("стража", "Old_Élo")
    assert scenario.units[1].profile.name == "Old Élo"


def test_text_cannot_command_a_terminal():
    assert parse_scenario(changed('"Duel"', r'"a\u001b[2Jb\u202ec"')).name == "a [2Jb c"


def test_a_list_of_allowed_orders_binds_each_fighters_side_or_else_the_player():
    scenario = parse_scenario('allow = ["step a2, b2", "bob end"]\n' + DUEL)
    assert scenario.limits == (
        Limit("red", (Permit("step", squares=((0, 1), (1, 1))),)),
        Limit("blue", (Permit("end", "bob"),)),
    )


def test_cost_follows_a_change_of_gear():
    armoury, guard = stock(), stock().types["town_guard"]
    plated = parse_scenario(DUEL + 'armour = "full_plate"').units[1]
    assert (
        plated.profile.cost - guard.profile.cost
        == armoury.armour["full_plate"].cost - guard.profile.armour.cost
        > 0
    )


def test_changing_stock_gear_reaches_the_types_that_carry_it_and_no_other_file():
    scenario = parse_scenario(DUEL + '[weapons.longspear]\ndamage = "3d4"')
    assert (scenario.units[1].weapons[0].dice("medium"), scenario.units[1].weapons[0].reach) == ((3, 4), True)
    assert parse_scenario(DUEL).units[1].weapons[0].dice("medium") == (1, 8)


def test_the_stock():
    armoury = stock()
    assert "cannot ward" in armoury.weapons["spear"].description
    assert "longspear" in armoury.weapons["spear"].description
    assert all(weapon.description for weapon in armoury.weapons.values())
    assert len(armoury.types) >= 16
    assert all(
        kind.description and kind.profile.cost and kind.profile.look for kind in armoury.types.values()
    )
    assert not make_unit("wolf", "pack", (1, 2)).profile.has_arms


def test_written_tables_read_back_the_same():
    tables = Source(WHOLE, "").tables() | {"name": "q\"'''\\ \x7f ж", "draw_ending": "it's '''\nhere\\"}
    assert Source(to_toml(tables), "").tables() == tables


def test_squares_are_written_as_few_ranges():
    assert name_squares([(0, 0), (1, 0), (0, 1), (1, 1), (3, 1)]) == ["a1:b2", "d2"]


def test_one_bad_file_never_hides_the_others(tmp_path):
    for name, content in {
        "a.toml": b"\xff\xfe",
        "b.TOML": DUEL.encode(),
        ".#b.toml": b"",
        "c.toml": b"[[",
    }.items():
        (tmp_path / name).write_bytes(content)
    listed = [(entry.name, bool(entry.faults)) for entry in list_scenarios(tmp_path)]
    assert listed == [("a.toml", True), ("Duel", False), ("c.toml", True)]
    assert list_scenarios(tmp_path / "nowhere") == []


def test_a_scenario_is_found_by_its_name():
    path = scenario_folder() / "mine" / "03_quiet_duel.toml"
    path.parent.mkdir(parents=True)
    path.write_text(DUEL)
    assert find_scenario("Quiet Duel") == find_scenario("03_quiet_duel.toml") == find_scenario(path) == path
    (path.parent / "09_quiet_duel.toml").write_text(DUEL)
    assert find_scenario("quiet_duel") == path
    with pytest.raises(FileError, match=r"did you mean `0._quiet_duel`"):
        find_scenario("quiet_dual")
    with pytest.raises(FileError, match="no such file"):
        find_scenario("x" * 5000)


def test_every_shipped_scenario_is_found_by_its_own_name():
    paths = [entry.path for entry in list_scenarios(SCENARIOS)]
    assert [find_scenario(path.stem) for path in paths] == paths


def test_an_allys_ally_is_on_the_same_team():
    sides = {"a": {"team": "b"}, "b": {"team": "c"}, "c": {"team": "league"}}
    units = [{"type": "wolf", "side": side, "at": f"{side}1"} for side in "abcd"]
    scenario = parse_scenario(to_toml({"map": "....", "sides": sides, "units": units}))
    assert [side.team for side in scenario.sides] == ["league", "league", "league", "d"]

from itertools import permutations

import pytest

from game import ASSETS, SCENARIOS
from game.model.events import Rolled
from game.play.referee import Referee
from game.storage.campaign import load_campaign
from game.storage.scenario import list_scenarios, load_scenario, stock
from tools.simulate.roster_costs import fit, with_costs


def test_there_are_ten_battles_and_most_have_a_prize():
    battles = [entry.scenario for entry in list_scenarios(SCENARIOS / "battles")]
    assert len(battles) == 10
    assert sum(not battle.goals for battle in battles) <= 2
    assert sum(battle.description.startswith("Fair for two") for battle in battles) == 4
    assert all(battle.briefing and all(side.ending for side in battle.sides) for battle in battles)


def test_all_that_ships_is_format_2_and_every_new_type_and_ground_is_met():
    chapters = load_campaign(SCENARIOS / "campaign" / "campaign.toml").chapters
    battles = [entry.scenario for entry in list_scenarios(SCENARIOS / "battles")]
    battles += [chapter.scenarios["normal"] for chapter in chapters]
    assert {entry.scenario.format for entry in list_scenarios(SCENARIOS)} == {2}
    assert {battle.format for battle in battles} == {2}
    new_looks = {kind.profile.look for id, kind in stock(2).types.items() if id not in stock(1).types}
    assert new_looks <= {unit.profile.look for battle in battles for unit in battle.everyone}
    assert set("+|^D*x") <= {symbol for battle in battles for row in battle.grid.rows for symbol in row}


def test_the_fit_finds_costs_that_it_was_not_told():
    true, bouts = {"a": 14, "b": 20, "c": 28}, []
    for one, other in permutations(["aaa", "bb", "cc", "aab", "bc", "aaaa"], 2):
        odds = (sum(map(true.get, one)) / sum(map(true.get, other))) ** 4
        bouts += [(list(one), list(other))] * round(20 * odds / (1 + odds))
    costs, _ = fit(bouts, dict.fromkeys(true, 20))
    assert costs["b"] / costs["a"] == pytest.approx(1.42, rel=0.05)
    assert costs["c"] / costs["b"] == pytest.approx(1.42, rel=0.05)


def test_writing_a_cost_changes_one_line():
    before = (ASSETS / "roster.toml").read_text(encoding="utf-8")
    after = with_costs(before, {"ogre": 999})
    changed = [old for old, new in zip(before.splitlines(), after.splitlines(), strict=True) if old != new]
    assert changed == [f"cost = {stock().types['ogre'].profile.cost}"]


def last_contest(battle, script, kind):
    reports = Referee(load_scenario(SCENARIOS / "battles" / battle), {}, even=True).play(script)
    return [r.check for r in reports if isinstance(r, Rolled) and r.check.rolls[0].kind == kind][-1]


def test_marcus_charges_as_in_the_rules():
    ward = last_contest("01_dragon.toml", ["dragon ward", "dragon end", "marcus charge dragon"], "ward")
    assert (ward.first.bonus, ward.second.bonus) == (16, 14)


def test_xenith_meets_xellus_as_in_the_rules():
    meeting = last_contest("02_duel.toml", ["xellus move f5"], "engagement")
    assert {roll.unit: roll.bonus for roll in meeting.rolls} == {"xenith": 8, "xellus": 7}

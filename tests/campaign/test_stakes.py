"""Injuries, death, gear and crowns along a journey, down to the last one standing."""

import pytest
from msgspec.structs import replace

from game.model.people.company import Deal
from game.play.campaign import trail
from game.rules.people.market import dealt
from tests.campaign.journeys import set_out
from tests.campaign.tales import COMPANY, FIELD, LOSE, choose, fight, opened, place

THREE = "flags.doom = 1\nbattles = [{ battle(one) }, { battle(two) }, { battle(three) }]\n"
TRADE = """
stakes = { purse = true, shop = true, recruits = true, injuries = true }
crowns = 200
battles = [{ battle(one), pay = 100, loot = "chainmail", next = "town" }, { battle(two), must = "ann" }]
[[pages]]
id = "town"
wares = ["pike"]
next = "two"
choices = [{ text = "Rest", pay = -300, heal = true }, { text = "On" }]
"""


@pytest.fixture
def deadly(monkeypatch):
    """Whoever falls dies."""
    monkeypatch.setattr("game.rules.people.aftermath.percent", lambda odds: 100 * bool(odds))
    return "stakes.death = true\n"


def deal(journey, *what):
    progress = journey.progress
    journey.trade(*dealt(progress.company, progress.market, journey.campaign.stakes, Deal(*what)))


def test_an_injury_is_carried_into_the_next_battle_and_weapons_stay_a_choice():
    journey = opened("stakes.injuries = true\n" + THREE)
    fight(journey)
    journey.arm("ann", 0, "glaive")
    journey.promote("ann", journey.campaign.promotions["hardy"])
    journey.save()
    [injury] = opened().progress.company.person("bob").injuries
    fighters = set_out(opened()).state.fighters
    assert injury.mark.trait.id in fighters["bob"].profile.feats
    assert fighters["ann"].weapon.id == "glaive"
    assert fighters["ann"].profile.max_hp == journey.campaign.company["ann"].profile.max_hp + 6


def test_the_dead_stay_dead_and_the_last_one_fights_alone(deadly):
    journey = opened(deadly + THREE.replace("(three)", '(three), must = "bob"'))
    fight(journey)
    assert (list(journey.company), journey.usual_party()) == (["ann", "cat"], ["ann", "cat"])
    fight(journey)
    journey.save()
    journey = opened()
    session = fight(journey)
    assert (list(session.state.fighters), session.scenario.dead) == (["ann", "foe"], ("bob", "cat"))
    assert journey.at_the_end and not journey.wiped_out


def test_one_who_is_essential_survives(deadly):
    journey = opened(deadly + THREE, company=COMPANY.replace('"militia"', '"militia", essential = true'))
    fight(journey)
    assert (journey.progress.won["one"].fell, "bob" in journey.company) == (("bob",), True)


def test_a_goal_that_wants_more_than_are_left_can_still_be_met():
    field = FIELD.replace('zone = "c1:c3"', 'zone = "c1:c3", count = 2')
    start = 'start = "plague"\npages = [{ id = "plague", die = ["bob", "cat"], next = "one" }]\n'
    journey = opened(start + "battles = [{ battle(one) }]", field=field)
    choose(journey)
    fight(journey)
    assert journey.at_the_end


def test_if_all_who_may_go_are_gone_the_others_go():
    journey = opened(
        'battles = [{ battle(one), die = ["cat", "bob"] }, { battle(two), may = ["cat", "bob"] }]'
    )
    fight(journey)
    assert journey.usual_party() == ["ann"]


@pytest.mark.parametrize("ending", ["", 'wiped_out = "dust"\npages = [{ id = "dust", ending = true }]\n'])
def test_with_nobody_left_the_journey_ends(ending):
    journey = opened(ending + 'battles = [{ battle(one), die = ["ann", "bob", "cat"] }, { battle(two) }]')
    fight(journey)
    journey.save()
    journey = opened()
    assert (journey.at_the_end, journey.promotions_owed, journey.battle_in_hand()) == (True, 0, None)
    assert journey.page.id == "dust" if ending else journey.wiped_out


def test_a_battle_that_is_tried_again_costs_nothing():
    journey = opened(TRADE)
    before = journey.progress.company
    fight(journey, LOSE)
    assert journey.progress.company == before


def test_pay_loot_a_shop_and_a_hireling_reach_the_field():
    journey = opened(TRADE)
    fight(journey)
    assert [afforded for _choice, afforded in journey.choices] == [True, True]
    assert journey.memory().flags["purse"] == 300
    deal(journey, "buy", 0)
    deal(journey, "hire", 0)
    journey.save()
    journey = opened()
    [hired] = trail.hired(journey.campaign, journey.progress)
    baggage = [(item.weapon or item.armour).id for item in journey.progress.company.baggage]
    assert (baggage, journey.progress.market.wares) == (["glaive", "chainmail", "pike"], ())
    assert [afforded for _choice, afforded in journey.choices] == [False, True]
    deal(journey, "equip", 2, "ann")
    journey.promote(hired, journey.campaign.promotions["hardy"])
    choose(journey, "On")
    fighters = journey.set_out(journey.scenario(["ann", hired])).state.fighters
    assert (fighters["ann"].weapon.id, journey.promotions_owed) == ("pike", 0)
    assert fighters[hired].profile.max_hp == journey.company[hired].profile.max_hp


def test_a_page_whose_every_choice_is_too_dear_is_no_trap():
    journey = opened(TRADE.replace(', { text = "On" }', "").replace("-300", "-900"))
    fight(journey)
    choose(journey, "Rest")
    assert (place(journey), journey.progress.company.purse) == ("two", 0)


def test_a_promotions_gear_is_given_once():
    journey = opened('promotions.smith = { armour = "breastplate", choices = "pike" }\n' + TRADE)
    fight(journey)
    journey.promote("ann", journey.campaign.promotions["smith"])
    journey.progress = replace(journey.progress, difficulty="hard")
    assert journey.company["ann"].profile.armour.id == "breastplate"
    assert sum(bool(it.weapon and it.weapon.id == "pike") for it in journey.progress.company.baggage) == 1


def test_two_copies_cannot_spend_the_same_crowns():
    journey = opened(TRADE)
    fight(journey)
    journey.save()
    other, idle = opened(), opened()
    deal(journey, "buy", 0)
    assert journey.save() == ""
    idle.set_difficulty("hard")
    assert idle.save() == ""
    deal(other, "hire", 0)
    assert "undone" in other.save()
    assert opened().progress.company == journey.progress.company == other.progress.company


def test_a_renamed_member_keeps_its_grave_and_a_removed_one_leaves_its_gear(deadly):
    named = COMPANY.replace('id = "bob"', 'id = "bob", name = "Bob"')
    journey = opened(deadly + "stakes.shop = true\n" + THREE, company=named)
    fight(journey)
    journey.save()
    changed = named.replace('id = "bob"', 'id = "rob"').replace('  { id = "cat", type = "archer" },\n', "")
    journey = opened(deadly + "stakes.shop = true\n" + THREE, company=changed)
    assert list(journey.company) == ["ann"]
    assert any(item.weapon and item.weapon.range for item in journey.progress.company.baggage)

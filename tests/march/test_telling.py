"""What the player is told: before a choice, and in the chronicle after it."""

import pytest
from msgspec.structs import replace

from game.model.events import Ended
from game.model.march.run import ChronicleEntry, RoadWay
from game.model.people.company import Deal
from game.model.state import Contention
from game.play.march.chronicle import entry_text
from game.play.march.foes import larger_ahead
from game.play.march.pages import offer_on, page
from game.rules.people.market import dealt
from tests.march.marches import ATLAS, at_battle, at_event, begun, changed, on_the_road, taking
from tests.march.test_run import walked


def test_the_chronicle_says_who_brought_down_the_quarry_and_who_fell():
    march = begun(at_battle("beast", "ogres_household", rank=0))
    session, (hero, fallen, *_others) = march.session(), march.run.party
    ogre = session.state.fighters[session.scenario.goals[0].unit]
    ogre = replace(ogre, health=replace(ogre.health, hp=0, felled_by=hero))
    session.battle.restore(session.state.imagine(ogre))
    after = march.settle(changed(session, [fallen], contention=Contention(ended=Ended(march.side))))
    hero, fallen = (march.company.person(id).name for id in (hero, fallen))
    assert entry_text(after.run.chronicle[-1]) == (
        "Here: Met an Ogre's Household. Won in round 1. "
        f"{hero} brought down Mudlark. {fallen} fell, and lived."
    )


@pytest.mark.parametrize(
    ("name", "met"), [("The Rannochs", "the Rannochs"), ("A 2", "A 2"), ("Anvil", "Anvil")]
)
def test_an_article_loses_its_capital_within_a_sentence(name, met):
    assert f"Met {met}." in entry_text(ChronicleEntry("", "battle", "Here", name, result="won"))


def test_the_chronicle_says_who_was_hired():
    rich = replace(on_the_road().company, purse=500)
    march = on_the_road(company=rich, ways=(RoadWay("market", "", "Here", "1"),)).choose()
    name = march.run.market.recruits[0].name
    after = march.with_company(*dealt(rich, march.run.market, march.stakes, Deal("hire"))).choose()
    assert entry_text(after.run.chronicle[-1]) == f"Here: Went to market. {name} joined."
    assert not after.run.hired


def test_a_choice_warns_of_a_sequel_that_cannot_be_walked_round():
    sign, decline = page(at_event("moneylender")).options
    assert sign.facts == ("+100 crowns", "A reckoning in the Carrow Hills, with no way round")
    assert decline.facts == ("+10 crowns",)


def test_a_choice_describes_the_gear_that_it_offers():
    buy, _steal, leave = page(at_event("scarecrow")).options
    assert "+5 AC" in buy.tip and not leave.tip


def test_the_offer_of_a_hill_says_that_the_enemy_can_win_by_holding_it():
    for kind in ("hill", "den"):
        march = at_battle(kind)
        assert ("the enemy holds it" in offer_on(march, march.way).goal) == (kind == "hill")


@pytest.mark.parametrize("id", ATLAS.set_pieces)
def test_a_great_battle_numbers_its_foes_from_one_and_tells_of_the_latecomers(id):
    scenario = taking(RoadWay("set_piece", id, "Here", "1")).scenario()
    names = [unit.profile.name for unit in scenario.everyone]
    for title, _space, number in (name.rpartition(" ") for name in names):
        if number.isdigit():
            assert title not in names and {f"{title} 1", f"{title} 2"} <= set(names)
    assert ("more enem" in scenario.briefing) == (len(scenario.everyone) > len(scenario.units))


def test_no_camp_is_offered_again_before_the_others_have_been():
    camps = [
        way.id
        for march in walked(1, 0)
        if march.stage == "road"
        for way in march.run.ways
        if way.kind == "camp"
    ]
    kinds = sum(event.camp for event in ATLAS.events.values())
    assert len(camps) > kinds + 1
    assert all(len(set(camps[at : at + kinds])) == kinds for at in range(len(camps) - kinds + 1))


def test_the_larger_foes_ahead_leave_out_the_regions_behind():
    def titles(leg, size="medium"):
        return {foe.title for foe in larger_ahead(ATLAS, on_the_road(leg=leg).run, size)}

    assert {"Mudlark", "Little Brother"} <= titles(1)
    assert "Mudlark" not in titles(2) and not titles(0, "huge")

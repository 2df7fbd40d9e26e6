"""What a battle does to a company, and what its purse can do about it."""

from functools import cache
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from game.model.campaign import Pick
from game.model.checks import total
from game.model.gear import Opening
from game.model.people.company import ALL_STAKES, Company, CompanyStakes, Deal, DealKind, Item
from game.model.scenario import Unit
from game.rules.attacks import usual_attack, usual_damage
from game.rules.people import market
from game.rules.people.aftermath import aftermath, death_odds, odds_of_the_fallen, percent
from game.rules.people.faces import LONG_HAIRED, WHISKERED
from game.rules.people.growth import (
    enlisted,
    injured,
    member_of,
    promote,
    promotions_offered,
    recruit,
    rested,
    with_person,
)
from game.rules.setup.company import in_place
from game.rules.setup.muster import muster
from game.rules.traits import standing_bonuses
from game.storage.company import read_lore, stock_lore
from game.storage.scenario import stock
from game.storage.scenario.faults import Findings
from game.storage.scenario.read.source import Source
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec.company import LoreSpec
from tests.boards import fighter, played, scenario
from tests.format.test_docs import blocks

LORE = stock_lore()


def person(id, type="town_guard"):
    kind = LORE.recruits[type]
    return enlisted(replace(kind, profile=replace(kind.profile, id=id, name=id.title())))


COMPANY = Company((person("ann"), person("bo")), purse=100)


@cache
def battle(part="legs", damage=40, friend="j5"):
    """A foe strikes Ann once."""
    start = scenario(
        fighter("foe", "red", "a1", more='hp = 5, armour = "scale"'),
        fighter("ann", "blue", "b1"),
        fighter("bo", "blue", friend),
        more=f'rules.engagement = false\nweapons.longsword.damage = "1d{max(damage, 2)}"',
        format=2,
    )
    placed = zip(COMPANY.people, start.units[1:], strict=False)
    units = (start.units[0], *(in_place(member_of(one), Pick(one.id), unit) for one, unit in placed))
    units = (replace(units[0], profile=replace(units[0].profile, initiative=50)), *units[1:])
    script = (
        f"say foe aim {part}; dice foe attack 18; dice foe damage {damage}; dice ann will 1; foe attack ann"
    )
    return played(replace(start, units=units), script)


def after(session, seed=0, company=COMPANY, stakes=ALL_STAKES, won=True, **more):
    return aftermath(company, session.state, session.events, LORE, stakes, seed, won=won, **more)


@pytest.mark.parametrize(("aim", "part"), [("legs", "legs"), ("head", "head"), ("off_arm", "arms")])
def test_whoever_falls_and_lives_has_a_grave_injury_where_the_blow_landed(aim, part):
    fate = after(battle(aim), stakes=replace(ALL_STAKES, death=False)).fates[0]
    assert (fate.fell, fate.died, fate.by, fate.injury.part, fate.injury.grave) == (
        True,
        False,
        "Foe",
        part,
        True,
    )
    assert [item.kind for item in fate.damaged] == ["armour"]


@pytest.mark.parametrize(("damage", "kept"), [(5, False), (20, True)])
def test_a_wound_lasts_only_for_one_who_lost_half_its_hit_points(damage, kept):
    fate = after(battle("head", damage)).fates[0]
    assert not fate.fell
    assert (fate.injury and (fate.injury.part, fate.injury.grave)) == (("head", False) if kept else None)


@pytest.mark.parametrize(
    ("won", "friend", "bandages", "odds"),
    [
        (True, "j5", 0, 20),
        (True, "j5", 1, 5),
        (False, "j5", 1, 50),
        (False, "c1", 0, 20),
        (False, "c1", 1, 5),
    ],
)
def test_the_fallen_die_as_often_as_the_player_was_told(won, friend, bandages, odds):
    session, company = battle(friend=friend), replace(COMPANY, bandages=bandages)
    assert percent(odds_of_the_fallen(company, ALL_STAKES, session.state, won)["ann"]) == odds
    results = [after(session, seed, company, won=won) for seed in range(400)]
    assert sum(len(each.company.dead) for each in results) / 4 == pytest.approx(odds, abs=6)
    assert {each.company.bandages for each in results} == {bandages if odds > 5 else 0}
    assert results[7] == after(session, 7, company, won=won)


def test_the_dead_leave_the_company_and_their_gear_unless_they_are_left_on_the_field():
    sure = replace(ALL_STAKES, death_odds=100)
    carried, left = (after(battle(), stakes=sure, won=won).company for won in (True, False))
    assert ([p.id for p in carried.people], carried.dead[0].person.id) == (["bo"], "ann")
    assert (len(carried.baggage), left.baggage) == (len(COMPANY.people[0].gear), ())
    assert not after(battle(), stakes=sure, spared=["ann"]).company.dead


def test_with_no_stakes_a_battle_changes_only_the_record():
    company = after(battle(), stakes=CompanyStakes(), pay=50).company
    ann = company.person("ann")
    assert (ann.deeds.battles, ann.deeds.falls) == (1, 1)
    assert replace(company, people=()) == replace(COMPANY, people=())
    assert member_of(ann) == member_of(COMPANY.person("ann"))


def test_deeds_and_loot_come_from_the_field():
    start = scenario(
        fighter("ann", "blue", "b1", "longspear"),
        fighter("foe", "red", "d1", "mace", 'hp = 5, armour = "scale", name = "Thug"'),
    )
    script = "ann ward; ann end; say ann opportunity no; dice ann ward 20; foe move c1; foe end; "
    result = after(played(start, script + "dice ann attack 18; dice ann damage 8; ann attack foe"), pay=30)
    deeds = result.company.person("ann").deeds
    assert (deeds.battles, deeds.felled, deeds.wards, deeds.greatest) == (1, 1, 1, "Thug")
    assert {(item.weapon or item.armour).id for item in result.loot} == {"mace", "scale"}
    assert (result.company.purse, result.company.person("bo").deeds.battles) == (130, 0)


def test_injuries_act_in_battle_add_to_the_odds_and_heal_unless_they_are_for_good():
    ann = injured(injured(person("ann"), LORE.injuries["ringing_ears"]), LORE.injuries["limp"])
    profile = member_of(ann).profile
    assert (profile.speed, standing_bonuses(profile, "initiative")) == (
        ann.profile.speed - 5,
        (("Ringing ears", -4),),
    )
    assert percent(death_odds(ann, ALL_STAKES)) == 40
    assert [len(rested(Company((ann,)), n).people[0].injuries) for n in (1, 2, 50)] == [2, 1, 1]


def test_the_card_shows_what_an_injury_takes_from_every_blow():
    whole, hurt = (
        muster(Unit(member.profile, (0, 0), member.weapons))
        for member in map(member_of, (person("ann"), injured(person("ann"), LORE.injuries["broken_arm"])))
    )
    assert total(usual_attack(hurt)) == total(usual_attack(whole)) - 2
    assert total(usual_damage(hurt).roll.modifiers) == total(usual_damage(whole).roll.modifiers) - 2


def test_every_part_has_light_and_grave_injuries():
    assert {(each.part, each.grave) for each in LORE.injuries.values()} == {
        (part, grave) for part in get_args(Opening) for grave in (False, True)
    }


def test_damaged_gear_is_worse_until_it_is_mended():
    ann = person("ann")
    company = Company((replace(ann, gear=tuple(replace(item, damaged=True) for item in ann.gear)),), 100)
    worn, whole = member_of(company.people[0]), member_of(ann)
    assert (worn.weapons[0].dice("medium"), worn.profile.armour.bonus) == (
        (1, 6),
        whole.profile.armour.bonus - 2,
    )
    for index in range(len(ann.gear)):
        company, _shop = market.dealt(company, market.Market(), ALL_STAKES, Deal("mend", index, "ann"))
    assert (company.people, company.purse < 100) == ((ann,), True)


@pytest.mark.parametrize(
    ("name", "unfit"), [("Maud", WHISKERED), ("Greta", WHISKERED), ("Piers", LONG_HAIRED)]
)
def test_a_recruits_face_suits_the_name(name, unfit):
    lore = replace(LORE, names=(name,))
    assert not {recruit(lore, kind, 1).profile.look for kind in LORE.recruits.values()} & set(unfit)


def test_recruits_never_share_a_name_and_an_archer_is_offered_no_spear_drill():
    people = []
    for seed in range(len(LORE.names) + 5):
        people.append(recruit(LORE, LORE.recruits["archer"], seed, people))
    assert len({each.id for each in people}) == len(people)
    offered = {offer.id for each in people for offer in promotions_offered(each, LORE, 1)}
    assert "marksman" in offered and not offered & {"spear_drill", "hook_drill", "onset"}


def test_nobody_is_offered_a_drill_that_its_type_already_has():
    offered = {offer.id for seed in range(40) for offer in promotions_offered(person("ann"), LORE, seed)}
    assert "second_rank" in offered and not offered & {"spear_drill", "steady_point"}


def test_a_promotion_shows_in_the_fighter_and_is_not_offered_again():
    ann = promote(COMPANY, "ann", LORE.promotions["stop_thrust"]).person("ann")
    assert "stop_thrust" in member_of(ann).profile.feats
    assert all(
        offer.id != "stop_thrust" for seed in range(20) for offer in promotions_offered(ann, LORE, seed)
    )


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_deals_makes_money_or_gear_from_nothing(seed):
    luck, company = Random(seed), with_person(COMPANY, injured(person("cy"), LORE.injuries["deep_wound"]))
    company = replace(company, purse=400, baggage=(Item(shield="light"),))
    shop, done = market.stocked(company, LORE, ALL_STAKES, seed, rare=1), set()

    def wealth():
        items = (*company.baggage, *(item for each in company.people for item in each.gear))
        return 3 * company.purse + sum(map(market.worth, items))

    for _ in range(300):
        who = luck.choice(["", *(each.id for each in company.people)])
        deal, before = Deal(luck.choice(get_args(DealKind)), luck.randrange(3), who), wealth()
        if not who and deal.kind in ("heal", "equip", "stow", "wield", "dismiss"):
            continue
        try:
            company, shop = market.dealt(company, shop, ALL_STAKES, deal)
        except (ValueError, IndexError):
            continue
        done.add(deal.kind)
        assert company.purse >= 0 and wealth() <= before
        assert wealth() == before or deal.kind not in ("equip", "stow", "wield")
        assert all(len(member_of(each).weapons) <= each.hands for each in company.people)
    assert len(done) > 5
    assert msgspec.json.decode(msgspec.json.encode(company), type=Company) == company


def _read(text):
    findings = Findings()
    spec = shaped(LoreSpec, Source(text, "lore.toml").tables(), findings)
    return read_lore(spec, stock(2).extended(spec, findings), findings), [f.cause for f in findings.found]


def test_the_manuals_example_adds_to_the_tables_and_replaces_the_lists():
    lore, faults = _read(blocks("company")[0])
    assert (faults, list(lore.recruits), len(lore.wares)) == ([], ["levy", "archer"], 3)
    assert lore.injuries.keys() == {*LORE.injuries, "frostbite"} and lore.rare["icicle"].weapon.reach


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[injuries.itch]", "has no `part`"),
        ("[rare.thing]", "needs either"),
        ('wares = ["pyke"]', "unknown gear"),
    ],
)
def test_a_fault_names_its_cause(text, cause):
    assert cause in _read(text)[1][0]

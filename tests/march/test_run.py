"""A run, step by step."""

import json

import msgspec
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.cli.app import app
from game.model.components import Ward
from game.model.events import Ended, Stepped, WardHeld
from game.model.march.run import MarchRun, RoadWay
from game.model.people.company import Company, Item, Market
from game.model.state import Contention
from game.play.march import captain, extras
from game.play.march.chronicle import as_text
from game.play.march.events import outcome_of
from game.play.march.facts import prospects
from game.play.march.pages import page
from game.play.march.quartermaster import provisioned
from game.play.march.run import March
from game.play.march.withdrawal import escape, fled
from tests.march.marches import ATLAS, at_battle, at_event, begun, changed, on_the_road, taking, to_our_turn


def ended(march, winner, down=()):
    return march.settle(changed(march.session(), down, contention=Contention(ended=Ended(winner))))


def walked(seed, pick):
    """Every step of a march whose battles are all won without a blow."""
    march = March.begin(ATLAS, "hedgers", seed)
    while march.stage != "ended":
        yield march
        if march.stage == "road":
            march = march.choose(pick % len(march.run.ways))
        else:
            march = ended(march, march.side) if march.stage == "battle" else captain.decided(march, "recruit")
    yield march


@pytest.mark.parametrize("pick", [0, -1])
def test_a_march_crosses_three_regions_by_choices_and_every_step_can_be_stored(pick):
    steps = list(walked(7, pick))
    last = steps[-1]
    assert last.run.won
    assert 10 <= last.run.battles <= 13
    assert [e.region for e in last.run.chronicle if e.kind == "set_piece"] == [
        r.name for r in ATLAS.regions.values()
    ]
    for march in steps:
        assert msgspec.json.decode(msgspec.json.encode(march.run), type=MarchRun) == march.run
        if march.stage == "road" and march.run.ways[0].id != "associates":
            assert len(march.run.ways) in (2, 3)
    met = [entry.place for entry in last.run.chronicle if entry.kind == "event" and not entry.result]
    assert len(met) == len(set(met))
    assert "Every name is there to sign" in page(last).text
    assert as_text(last).startswith("The Hedgers, The Road to Carrow, seed 7\n")


def test_a_seed_gives_the_same_battles_to_any_company_and_another_seed_does_not():
    assert on_the_road(5).run.ways == on_the_road(5, "foresters").run.ways != on_the_road(6).run.ways


@pytest.mark.parametrize(
    ("winner", "down", "heart", "paid"), [("company", 0, 3, 1), ("foes", 1, 2, 0), ("foes", 5, 1, 0)]
)
def test_what_a_battle_costs_and_pays(winner, down, heart, paid):
    march = begun(at_battle())
    after = ended(march, winner, list(march.run.party)[:down]).run
    assert (after.heart, after.step, len(after.owed)) == (heart, 1, paid)
    assert after.company.purse == march.company.purse + march.way.pay * paid


def test_a_lost_set_piece_sends_the_company_back_a_step_and_the_last_heart_ends_the_march():
    way = RoadWay("set_piece", "hatchet_bridge", seed="1")
    back = ended(begun(taking(way, step=6)), "foes").choose()
    assert (back.run.leg, back.run.heart, [way.kind for way in back.run.ways]) == (0, 1, ["market", "camp"])
    assert ended(begun(taking(way, step=6)), "company").run.leg == 1
    over = ended(begun(taking(way, step=6, heart=1)), "foes").choose()
    assert (over.stage, over.run.won) == ("ended", False)
    with pytest.raises(ValueError, match="ended"):
        over.choose()


def test_a_second_goal_is_paid_only_if_it_is_met():
    march = begun(at_battle(extra="unhurt"))
    whole, hurt = (ended(march, "company", list(march.run.party)[:n]).company.purse for n in (0, 1))
    assert whole - hurt == 20


def test_how_each_second_goal_stands():
    march = begun(at_battle(extra="chest"))
    state, ours = march.session().state, next(iter(march.run.party))
    foe, (chest,) = state.foes(state.fighters[ours])[0].id, state.scenario.zones["strongbox"]
    for extra, unmet, met in (
        (
            "chest",
            [Stepped(foe, (0, 0), chest), Stepped(ours, chest, (0, 0))],
            [Stepped(ours, (0, 0), chest)],
        ),
        ("wards", [WardHeld(ours, foe), WardHeld(foe, ours)], [WardHeld(ours, foe)] * 2),
    ):
        assert [extras.standing(extra, state, events) for events in (unmet, met)] == ["open", "met"]
    swept = changed(march.session(), [fighter.id for fighter in state.foes(state.fighters[ours])]).state
    assert extras.standing("chest", swept, ()) == "met"
    rounds = (replace(state, round=replace(state.round, number=n)) for n in (3, 4))
    assert [extras.standing("swift", each, ()) for each in rounds] == ["met", "failed"]
    hunt = begun(at_battle(extra="bounty"))
    assert hunt.extra(hunt.session()) == ("Bring down Long Meg", "open")
    assert hunt.extra(changed(hunt.session(), ["long_meg_1"]))[1] == "met"


def test_getting_away_is_a_matter_of_distance_and_of_wards():
    session = begun(at_battle(band="camp_wolves", kind="ambush")).session()
    state = session.state
    ours, wolf = state.actor, state.fighters["wolf_1"]

    def caught(apart, **changes):
        fighter = replace(ours.placed((0, 5)), **changes)
        alone = replace(state, fighters={ours.id: fighter, wolf.id: wolf.placed((apart, 5))})
        alone = replace(alone, round=replace(state.round, order=(ours.id, wolf.id)))
        falls = sum(fled(alone, [ours.id], str(seed)).fighters[ours.id].down for seed in range(200))
        assert abs(falls / 2 - escape(alone, fighter).caught) < 8
        return escape(alone, fighter).caught

    assert [caught(1), caught(11), caught(12), caught(1, ward=Ward())] == [40, 15, 0, 20]


def test_withdrawing_costs_a_heart_and_the_pay_and_needs_a_turn_of_the_company():
    march = begun(at_battle())
    session = to_our_turn(march.session())
    after = march.withdraw(session)
    assert (after.run.heart, after.run.chronicle[-1].result) == (2, "withdrew")
    assert after.company.purse == march.company.purse
    foe = session.state.foes(session.state.actor)[0]
    with pytest.raises(ValueError, match="turn of its own"):
        march.withdraw(changed(session, turn=replace(session.state.turn, unit=foe.id)))


def test_one_injury_for_good_does_not_keep_a_veteran_from_the_usual_party_but_two_do():
    march = begun(at_battle())
    first, *rest = march.company.people
    lasting = [hurt for hurt in ATLAS.lore.injuries.values() if not hurt.battles]
    hire = replace(first, profile=replace(first.profile, id="new"))

    def goes(count):
        people = (replace(first, injuries=tuple(lasting[:count])), *rest, hire)
        company = replace(march.company, people=people)
        return first.id in March(ATLAS, replace(march.run, company=company)).usual_party()

    assert [goes(1), goes(2)] == [True, False]


def test_no_gear_changes_hands_in_a_battle():
    march = begun(at_battle())
    with pytest.raises(ValueError, match="battle"):
        march.with_company(Company())


@pytest.mark.parametrize("event", ATLAS.events)
def test_every_choice_does_what_it_says(event):
    march = at_event(event, company=replace(on_the_road().company, purse=200), heart=2, leg=2)
    for number, (choice, option) in enumerate(zip(march.choices, page(march).options, strict=True)):
        after = march.choose(number)
        assert "{" not in option.title + "".join(told.text for told in after.run.told)
        assert after.company.purse - 200 in (choice.outcome.crowns, choice.otherwise.crowns)
        if choice.chance == 100:
            outcome = choice.outcome
            assert after.run.heart == min(3, 2 + outcome.heart)
            assert len(after.company.people) == 5 + bool(outcome.recruit) - outcome.leave
            assert len(after.company.baggage) == len(outcome.gear) + outcome.rare
            assert sum(len(person.injuries) for person in after.company.people) == bool(outcome.injure)
            assert after.run.owed == (march.subject.id,) * outcome.promote
            assert (after.run.way.id if after.run.way else "") == outcome.battle


def test_a_gamble_shows_its_odds_and_keeps_them():
    name = at_event("scarecrow").subject.name
    assert page(at_event("scarecrow")).options[1].facts == ("55%: Gear: Chainmail", f"45%: {name} is injured")
    gamble = ATLAS.events["scarecrow"].choices[1]
    assert 500 <= sum(outcome_of(gamble, str(seed)) is gamble.outcome for seed in range(1000)) <= 600


def test_a_heart_that_is_full_is_not_promised_more():
    told = [page(at_event("harvest", heart=heart)).options[2].facts for heart in (2, 3)]
    assert told == [("+1 heart",), ("No heart to regain",)]


def test_what_cannot_be_paid_for_is_refused():
    march = at_event("scarecrow", company=replace(on_the_road().company, purse=29))
    assert page(march).options[0].refusal == "You do not have enough crowns."
    with pytest.raises(ValueError, match="enough"):
        march.choose(0)


def test_a_debt_comes_back_and_cannot_be_walked_round():
    def offered(**flags):
        march = at_event("battlefield", leg=2, step=1, flags=flags).choose(1)
        return [way.id for way in march.run.ways]

    assert offered(debt=1) == ["associates"]
    assert "associates" not in offered()


def test_the_computer_fills_an_empty_place_first_and_gives_no_bow_to_a_spearman():
    march = on_the_road()
    *four, archer = march.company.people
    bow, mail = ATLAS.lore.wares["longbow"], ATLAS.lore.wares["chainmail"]
    company = Company(tuple(four), 80, (bow,))
    after, market = provisioned(company, Market((mail,), (archer,)), march.stakes)
    assert (after.people, market.wares) == ((*four, archer), (mail,))
    dressed = provisioned(
        Company((archer,), 0, (Item(armour=ATLAS.lore.wares["chainmail"].armour),)), None, march.stakes
    )[0]
    assert [item.armour.id for item in dressed.baggage] == ["leather"]


def test_the_command_plays_whole_marches_and_names_what_it_does_not_know():
    result = CliRunner().invoke(app, "march --runs 1 --seed 3 --ai recruit --rank 4 --workers 1 --json")
    figures = json.loads(result.stdout)
    assert (list(figures), figures["runs"], figures["won"]) == (["runs", "won", "battles", "deaths"], 1, 0)
    assert figures["battles"] >= 2
    for option, said in (("--ai vetran", "veteran"), ("--company hedge", "hedgers"), ("--rank 9", "0 to 5")):
        result = CliRunner().invoke(app, f"march {option}")
        assert (result.exit_code, said in result.stderr) == (2, True)


def test_the_chronicle_praises_nobody_for_a_battle_without_deeds():
    march = begun(at_battle())
    after = ended(march, march.side)
    assert after.run.owed and "did most" not in as_text(after)


def test_a_camp_says_whom_it_would_heal_and_what_it_would_repair():
    def facts(march):
        return {fact for each in march.event.choices for fact in prospects(ATLAS, march.run, each, "")}

    march = at_event(next(id for id, event in ATLAS.events.items() if event.name == "Camp"))
    assert {"Nobody can be healed", "Nothing to repair"} <= facts(march)
    first, *others = march.company.people
    hurt = next(each for each in ATLAS.lore.injuries.values() if each.battles)
    first = replace(first, injuries=(hurt,), gear=(replace(first.gear[0], damaged=True),))
    march = march.with_company(replace(march.company, people=(first, *others)))
    assert {f"Heals {first.name}", "Repairs 1 piece of gear"} <= facts(march)


def test_the_chronicle_remembers_an_injury_that_will_not_heal():
    march = on_the_road()
    first, *others = march.company.people
    first = replace(first, injuries=(ATLAS.lore.injuries["lost_eye"],))
    assert "Lost eye." in as_text(march.with_company(replace(march.company, people=(first, *others))))


@pytest.mark.parametrize("seed", range(4))
def test_no_three_of_a_starting_company_share_a_look(seed):
    for start in ("gate_guard", "foresters"):
        looks = [person.profile.look for person in on_the_road(seed, start).company.people]
        assert max(map(looks.count, looks)) < 3

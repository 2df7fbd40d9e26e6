"""The battles that the road makes."""

import pytest
from msgspec.structs import replace

from game.model.gear import SIZES
from game.model.grid import space
from game.model.march.run import RoadWay
from game.play.march.battles import TERMS
from game.play.march.foes import band_on
from game.play.march.pages import way_option
from game.play.saves import open_save, save_to
from game.rules.ground import has_room, joined_to
from game.rules.setup.deployment import deployable
from tests.march.marches import ATLAS, at_battle, begun, on_the_road, taking

PAIRS = [(band.id, kind) for band in ATLAS.bands.values() for kind in band.battles]


def leg_of(band):
    return ATLAS.regions[ATLAS.bands[band].regions[0]].leg - 1


@pytest.mark.parametrize(("band", "kind"), PAIRS)
def test_everyone_has_room_and_can_walk_to_the_company_and_to_the_goal(band, kind):
    march = at_battle(kind, band, f"{band} {kind}", "chest", leg=leg_of(band), step=2)
    scenario = march.scenario()
    grid, spans = scenario.grid, {u.profile.id: SIZES[u.profile.size].span for u in scenario.everyone}
    squares = [square for unit in scenario.everyone for square in space(unit.at, spans[unit.profile.id])]
    assert len(squares) == len(set(squares))
    ours = joined_to(grid, 1, [scenario.units[0].at])
    assert all(zone and ours.issuperset(zone) for zone in scenario.zones.values())
    for unit in scenario.everyone:
        span = spans[unit.profile.id]
        assert has_room(grid, unit.at, span)
        assert joined_to(grid, span, [unit.at]) & set(scenario.zones["camp"])
    assert len(deployable(scenario)) == (0 if kind == "ambush" else 5)
    cost = sum(foe.profile.cost for foe in band_on(ATLAS, march.way))
    assert 0.85 <= cost / march.way.points <= 1.06


def test_every_region_has_every_kind_of_battle_and_three_set_pieces():
    for region in ATLAS.regions:
        assert {kind for band, kind in PAIRS if region in ATLAS.bands[band].regions} == set(TERMS)
        assert sum(piece.region == region for piece in ATLAS.set_pieces.values()) == 3


def test_the_ground_and_the_foes_do_not_depend_on_who_goes():
    march = at_battle("ford", "deserters")
    whole, one = march.scenario(), march.scenario([march.company.people[0].id])
    assert whole.grid == one.grid
    assert whole.units[5:] == one.units[1:]
    assert (whole.goals[0].count, one.goals[0].count) == (3, 1)


@pytest.mark.parametrize("kind", ["ambush", "retreat"])
def test_a_company_with_someone_to_protect_moves_first(kind):
    state = begun(at_battle(kind, "camp_wolves")).session().state
    sides = [state.fighters[id].profile.side for id in state.round.order]
    assert sides == sorted(sides)


@pytest.mark.parametrize("piece", ATLAS.set_pieces)
def test_a_set_piece_takes_a_short_party_with_its_shooter_behind_and_can_be_saved(piece, tmp_path):
    march = taking(RoadWay("set_piece", piece, seed="1"))
    guard, *_others, archer = (person.id for person in march.company.people)
    scenario = march.scenario([archer, guard])
    places = {unit.profile.id: unit.at for unit in ATLAS.set_pieces[piece].scenario.units}
    first, *_middle, last = (places[id] for id in ATLAS.set_pieces[piece].places)
    session = march.set_out(scenario).session()
    assert {id: session.scenario.units[at].at for at, id in enumerate((guard, archer))} == {
        guard: first,
        archer: last,
    }
    assert open_save(save_to(session, tmp_path / "save.json")).scenario == session.scenario


def test_a_rank_hardens_the_foes_and_those_who_come_late_but_not_the_company():
    usual, gentle = (at_battle("gate", rank=rank).scenario() for rank in (1, 0))
    assert usual.triggers[0].reinforce
    for hard, soft in zip(usual.everyone, gentle.everyone, strict=True):
        share = 1 if hard.profile.side == "company" else 0.8
        assert soft.profile.max_hp == round(hard.profile.max_hp * share)


def test_a_later_region_s_bands_hit_more_often():
    units = at_battle("den", "hill_clan", leg=2).scenario().units
    assert {(unit.profile.side, unit.profile.attack_bonus) for unit in units} == {("company", 0), ("foes", 4)}


def test_an_offer_tells_the_foes_the_goal_the_risk_and_the_pay():
    march = on_the_road()
    way = replace(at_battle("line", "deserters", extra="swift").way, pay=55, risk="high")
    offer = way_option(march, way).offer
    assert offer.goal.endswith("Corporal, or defeat every enemy. You have 6 rounds.")
    assert offer.extra == "Win by the end of round 3: 20 crowns more"

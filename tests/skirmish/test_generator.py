from itertools import product
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from game.model.grid import TERRAIN, space
from game.model.scenario import Rules
from game.play.simulate import play_out
from game.play.skirmish.contests import TERMS
from game.play.skirmish.draft import Draft
from game.play.skirmish.land import footing, make_land, walks_from
from game.play.skirmish.plan import MAX_BAND, Band, SkirmishError, SkirmishPlan
from game.play.skirmish.scenery import SCENERY
from game.play.skirmish.warbands import cost, is_second_rank, roll_band, rolled, shoots, with_band
from game.play.skirmish.writing import make_scenario, save_scenario, tables
from game.rules.setup.muster import opening_state
from game.storage.scenario import load_scenario, stock, to_toml, usual_rules
from game.storage.scenario.check.report import check_scenario

CASES = list(product(SCENERY, (2, 3, 4)))


def lands(terrain, camps):
    random = Random(f"{terrain} {camps}")
    for size in [(14, 10), *((random.randint(14, 34), random.randint(10, 24)) for _ in range(3))]:
        yield make_land(terrain, *size, camps, random.randrange(10**5))


def plan_of(teams, fighters=("town_guard", "archer"), **choices):
    return SkirmishPlan(tuple(Band("recruit", team, fighters) for team in teams), **choices)


@pytest.mark.parametrize(("terrain", "camps"), CASES)
def test_every_map_is_connected_and_even(terrain, camps):
    for land in lands(terrain, camps):
        grid, first = land.grid, land.camps[0]
        assert walks_from(grid, first).keys() == grid.walkable
        for span in (2, 3):
            walks = walks_from(grid, footing(first, span), span)
            assert all(footing(camp, span) in walks for camp in land.camps)
            assert any(set(space(at, span)) & set(land.prize) for at in walks)
        for camp, (across, down) in zip(land.camps, land.flips, strict=True):
            for x, y in product(range(grid.width), range(grid.height)):
                image = (grid.width - 1 - x if across else x, grid.height - 1 - y if down else y)
                assert grid.ground((x, y)) == grid.ground(image)
                assert grid.rows[y][x] == grid.rows[image[1]][image[0]]
                assert (x, y) != first or camps == 3 or image == camp
        assert camps != 3 or land.unevenness() <= 0.25


def test_the_usual_maps_use_every_terrain():
    maps = [make_land(terrain, 22, 14, 2, seed).grid for terrain in SCENERY for seed in range(6)]
    assert {symbol for grid in maps for row in grid.rows for symbol in row} == set(TERRAIN)


@pytest.mark.parametrize(("terrain", "camps"), list(product(("village", "ruin"), (2, 3, 4))))
def test_every_door_is_in_a_wall_and_leads_somewhere(terrain, camps):
    for grid in (land.grid for land in lands(terrain, camps)):
        for x, y in product(range(grid.width), range(grid.height)):
            if grid.rows[y][x] in "D/":
                across, down = {(x - 1, y), (x + 1, y)}, {(x, y - 1), (x, y + 1)}
                assert any(
                    a <= grid.walls and b <= grid.walkable for a, b in ((across, down), (down, across))
                )


@pytest.mark.parametrize("terrain", SCENERY)
def test_no_one_starts_in_a_fire_or_astride_a_fence(terrain):
    for seed in range(3):
        state = opening_state(make_scenario(plan_of((0, 1), ("bandit",) * 40, terrain=terrain, seed=seed)))
        assert {state.grid.rows[f.at[1]][f.at[0]] for f in state.standing}.isdisjoint("*+|D")


def test_the_largest_map_is_connected():
    land = make_land("village", 128, 128, 2, 1)
    assert walks_from(land.grid, land.camps[0]).keys() == land.grid.walkable


@pytest.mark.parametrize("contest", TERMS)
def test_every_goal_gives_a_file_with_no_warning(contest):
    random = Random(contest)
    for terrain, teams in zip(SCENERY, [(0, 1), (0, 1, 2), (0, 1, 0, 1), (3, 2, 1, 0)], strict=True):
        plan = plan_of(teams, terrain=terrain, contest=contest, seed=random.randrange(10**5), points=200)
        report = check_scenario(to_toml(tables(rolled(plan.with_room(), random))), "skirmish.toml", None)
        assert list(report.faults) == []
        assert [side.colour for side in report.scenario.sides] == [side.id for side in report.scenario.sides]
        assert len({side.team for side in report.scenario.sides}) == len(plan.teams)


@pytest.mark.parametrize("contest", TERMS)
def test_every_goal_plays_to_a_win(contest):
    scenario = make_scenario(
        with_band(plan_of((0, 1), ("bandit",), contest=contest, width=14, height=10), 0, ["knight"] * 2)
    )
    assert play_out(scenario, {}, 1).winner


@pytest.mark.parametrize(("terrain", "teams"), list(product(SCENERY, [(0, 1), (0, 1, 2, 3)])))
def test_like_warbands_stand_alike(terrain, teams):
    band = ("dragon", "ogre", "knight", "wolf", "wolf", "archer")
    plan = plan_of(teams, band, terrain=terrain, contest="slay", width=27, height=20)
    state, land = opening_state(make_scenario(plan)), make_land(terrain, 27, 20, len(teams), plan.seed)
    ranks = [
        {
            (fighter.profile.type, 26 - x if across else x, 19 - y if down else y)
            for fighter in state.standing
            for x, y in space(fighter.at, fighter.position.span)
            if fighter.profile.side == side.id
        }
        for side, (across, down) in zip(state.scenario.sides, land.flips, strict=True)
    ]
    assert all(rank == ranks[0] for rank in ranks)


def test_a_seed_repeats_and_another_differs():
    first = tables(plan_of((0, 1), seed=5))
    make_land.cache_clear()
    assert tables(plan_of((0, 1), seed=5)) == first
    assert tables(plan_of((0, 1), seed=6))["map"] != first["map"]


def test_house_rules_and_seats_reach_the_scenario():
    scenario = make_scenario(plan_of((0, 1), rules=Rules(warding=False, called_shots=False)))
    assert scenario.rules == Rules(warding=False, called_shots=False)
    assert {side.seat for side in scenario.sides} == {"recruit"}


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        (plan_of((0, 0)), "same team"),
        (plan_of((0, 1), ()), "Buy or roll"),
        (plan_of((0, 1), width=129), "128"),
        (plan_of((0, 1), ("dragon",) * 9, width=14, height=10), "no room"),
    ],
)
def test_a_plan_that_makes_no_battle_says_why(plan, words):
    with pytest.raises(SkirmishError, match=words):
        tables(plan)


@pytest.mark.parametrize("points", [30, 120, 300, 1000, 3000])
def test_a_rolled_band_spends_its_points(points):
    random = Random(points)
    for band in (roll_band(points, random) for _ in range(10)):
        assert points * 0.85 <= cost(band) <= points
        assert len(band) <= MAX_BAND
        assert 2 * sum(map(shoots, band)) < len(band)


def test_rolled_bands_use_the_whole_roster_and_keep_a_front_rank():
    random = Random(1)
    bands = [roll_band(points, random) for points in (120, 300, 1000) for _ in range(60)]
    assert {kind for band in bands for kind in band} == set(stock(2).types)
    assert all(2 * sum(map(is_second_rank, band)) <= len(band) for band in bands)
    assert shoots("skirmisher") and not shoots("reaver")


def test_a_skirmish_has_the_newest_rules_and_pikes_stand_behind():
    scenario = make_scenario(plan_of((0, 1), ("town_guard", "pikeman"), terrain="field"))
    assert (scenario.format, scenario.rules) == (2, usual_rules(2))
    guard, pike, foe = (unit.at for unit in scenario.units[:3])
    assert dist(guard, foe) < dist(pike, foe)


def test_every_team_has_the_same_points():
    assert [plan_of((0, 1, 1, 1), points=100).budget(side) for side in range(4)] == [300, 100, 100, 100]


def test_a_bought_band_outlives_a_change_of_points():
    draft = Draft(SkirmishPlan())
    draft.buy(0, ["knight", "knight"])
    draft.change(points=60)
    assert draft.plan.bands[0].fighters == ("knight", "knight")
    assert draft.points_left(1) >= 0
    assert "The Herons" in draft.overspent


def test_saving_never_overwrites():
    plan = plan_of((0, 1))
    other = replace(plan, contest="raid")
    paths = [save_scenario(plan), save_scenario(other)]
    assert [load_scenario(path) for path in paths] == [make_scenario(plan), make_scenario(other)]

"""The computer's quick accounts of the rules give what the rules do, and its scores point the right way."""

from random import Random

import pytest
from msgspec.structs import replace

from game.ai.evaluation.aftermath import harm_done
from game.ai.evaluation.aims import Aims
from game.ai.evaluation.odds import duel, expect, hit_odds, open_ground, planned_odds
from game.ai.evaluation.weights import MASTER
from game.ai.evaluation.worth import Stakes
from game.ai.evaluation.wounds import wounds_of
from game.ai.search.playout import Playouts
from game.ai.space.bitboard import DIRECTIONS, bitboard, each
from game.ai.space.mobility import Mobility, strike_squares, threatened, warded_steps
from game.ai.space.stand_ins import stand_in
from game.model.checks import chance
from game.model.components import Guard, Health, Position, Stance, Ward
from game.model.grid import TERRAIN, Grid
from game.model.orders import END, Strike, Walk
from game.model.questions import Attack
from game.model.state import Round
from game.play.session import Session
from game.rules.attacks import damage_check, dealt, options, will_check
from game.rules.contests import engagement_check
from game.rules.fire import burns_on_staying
from game.rules.ground import feet_to_halves, path_halves
from game.rules.legality import legal_orders
from game.rules.reach import can_strike, wards_step
from game.rules.routes import Cheapest
from game.rules.setup.muster import opening_state
from game.storage.scenario.read.scenario import usual_rules
from tests.ai.positions import RACE, position, unit
from tests.boards import squares
from tools.stress.random_battles import random_scenario

seeds = pytest.mark.parametrize("seed", range(8))


def field(seed):
    """A random battle's first position, with every kind of ground round the fighters."""
    state, rng = Session(random_scenario(seed), seed=seed).state, Random(seed)
    stood_on = {square for fighter in state.standing for square in fighter.squares}
    rows = tuple(
        "".join(
            symbol if (x, y) in stood_on or rng.random() < 0.6 else rng.choice(sorted(TERRAIN))
            for x, symbol in enumerate(row)
        )
        for y, row in enumerate(state.grid.rows)
    )
    return replace(state, grid=Grid(rows))


@seeds
def test_a_flood_costs_what_the_rules_say(seed):
    state = field(seed)
    for fighter in state.standing:
        board = bitboard(state.grid, fighter.position.span)
        rings = board.flood(board.bit(fighter.at), feet_to_halves(60), board.bodies(state.foes(fighter)))
        found = {board.square(one): cost for cost, ring in enumerate(rings) for one in each(ring)}
        assert found == Cheapest(state, fighter, 60).halves
        for square, cost in found.items():
            path = board.path(rings, board.bit(square))
            assert path_halves(state.grid, board.span, (fighter.at, *path)) == cost


@seeds
def test_its_steps_are_the_legal_ones(seed):
    state = field(seed)
    mobility = Mobility(state)
    steps = {mobility.step_to(one) for one in each(mobility.sidesteps())}
    assert steps == {
        order
        for order in legal_orders(state)
        if order.kind == "step" and not burns_on_staying(state.grid, state.actor.placed(order.path[0]))
    }


@seeds
def test_its_sets_of_squares_strike_and_ward_as_the_rules_do(seed):
    state = field(seed)
    grid, mover = state.grid, state.actor
    board = bitboard(grid, span := mover.position.span)
    room = [Position(board.square(one), span) for one in each(board.room)]
    for foe in state.foes(mover):
        striking = (it.at for it in room if can_strike(grid, mover.placed(it.at), foe.position))
        assert strike_squares(grid, span, mover.reach, foe.position) == board.of(striking)
        struck = (it.at for it in room if can_strike(grid, foe, it))
        assert threatened(grid, span, foe.reach, foe.position) == board.of(struck)
        for (dx, dy), warded in zip(DIRECTIONS, warded_steps(grid, span, foe), strict=True):
            steps = [(it, Position((it.at[0] + dx, it.at[1] + dy), span)) for it in room]
            steps = [(a, b) for a, b in steps if not board.bit(a.at) & board.bodies([foe])]
            assert warded & ~board.bodies([foe]) == board.of(
                a.at for a, b in steps if wards_step(grid, foe, a, b)
            )


@seeds
def test_the_chances_of_a_kill_and_a_wound_are_the_checks_own(seed):
    state = field(seed)
    for attacker, target in zip(state.standing, state.standing[1:], strict=False):
        for part in options("aim", target)[1:]:
            attack = Attack(attacker.id, target.id, opening="torso", aim=part)
            odds, kill, wound = hit_odds(state, attacker, target, attack), 0, 0
            for lands, critical in ((odds.hit, False), (odds.critical, True)):
                for rolled, share in damage_check(state, attacker, target, attack, critical).odds():
                    if dealt(rolled) >= target.health.hp:
                        kill += lands * share
                    else:
                        wound += lands * share * (1 - chance(will_check(target, attacker.id, dealt(rolled))))
            assert expect(odds, target)[1:3] == pytest.approx((kill, wound))


@seeds
def test_the_search_for_an_opening_skips_nothing_that_matters(seed):
    state = field(seed)
    for target in state.foes(state.actor):
        aims = Aims(state, Stakes(state, target.profile.team), Attack(state.actor.id, target.id))
        openings = options("open", target)
        assert aims.opening(openings) == min(openings, key=lambda it: aims.cost_of(it))


def test_what_a_wound_does_is_found_from_the_engine():
    cast = (
        unit("a", "town_guard", "a1"),
        unit("x", "man_at_arms", "c1", "foe"),
        unit("y", "wolf", "e1", "foe"),
    )
    state = position(*cast).state
    spear, sword, wolf = (
        {part: wound.setbacks for part, wound in wounds_of(state.rules, fighter).items()}
        for fighter in state.fighters.values()
    )
    assert wolf == {"head": ("dazed",), "torso": ("winded",), "legs": ("prone",)}
    assert spear == wolf | {"main_arm": ("disarmed",), "off_arm": ("disarmed",)}
    assert sword == spear | {"off_arm": ("numb",)}


def test_foresight_heeds_a_trait_that_turns_on_a_wound():
    trait = '[traits.rage]\nname = "Rage"\nbonuses = [{ on = "attack", add = 4, when = ["wounded"] }]'
    cast = unit("a", "bandit", "a1", more='feats = ["rage"]'), unit("x", "knight", "c1", "foe")
    state = position(*cast, more=trait).state
    whole, foe = state.fighters.values()
    calm, raging = (
        duel(state.rules, it, foe).plain.lands
        for it in (whole, replace(whole, health=Health(whole.health.hp, 1)))
    )
    assert raging == pytest.approx(calm + (4 - 1) / 20)


@seeds
def test_a_duel_is_the_odds_of_the_whole_fighters_whatever_their_poses(seed):
    rng, rules = Random(seed), usual_rules(2)
    roster = [f for n in range(3) for f in opening_state(random_scenario(3 * seed + n, format=2)).standing]

    def posed(role):
        fighter, guard = rng.choice(roster), Guard(rng.choice(("torso", "head", "arms", "legs")), 3)
        flags = {flag: rng.random() < 0.4 for flag in ("prone", "defending", "charging", "overreached")}
        health, ward = Health(fighter.health.hp, rng.randrange(2)), rng.choice((None, Ward()))
        return stand_in(replace(fighter, stance=Stance(guard=guard, **flags), health=health, ward=ward), role)

    for _ in range(60):
        attacker, target = posed("attacker"), posed("target")
        state = replace(open_ground(rules), round=Round(1, ("attacker", "target"))).imagine(attacker, target)
        blows = duel(rules, attacker, target)
        for blow, charge in ((blows.plain, False), (blows.charging, True)):
            attack = Attack("attacker", "target", charge=charge)
            assert blow == expect(planned_odds(state, attacker, target, attack), target)
        assert blows.engages == chance(engagement_check(state, attacker, target))


def _score(session, *orders):
    return Playouts(session.state, MASTER).score(orders, "dice")


def test_a_playout_scores_blows_struck_up_and_blows_suffered_down():
    dummy = 'hp = 200, speed = 0, weapons = ["dagger"]'
    striking = position(unit("a", "halberdier", "c4"), unit("x", "militia", "e4", "foe", dummy))
    assert _score(striking, Strike("attack", "x")) > _score(striking, END) >= 0
    shot_at = position(unit("a", "militia", "a4", more=dummy), unit("x", "archer", "m4", "foe"))
    assert _score(shot_at, END) < 0


def test_a_playout_scores_a_goal_for_the_side_that_meets_it():
    runner, watcher = unit("x", "wolf", "m1", "foe"), unit("a", "militia", "a7")
    race = RACE.format(rounds=9)
    assert _score(position(runner, watcher, more=race), Walk("move", squares("n1 o1 p1"))) > 0
    assert _score(position(watcher, runner, more=race), END) < 0


def test_harm_counts_for_the_team_that_deals_it():
    state = position(unit("a", "bandit", "a1"), unit("x", "bandit", "c1", "foe")).state
    hurt = state.imagine(replace(state.fighters["x"], health=Health(1)))
    ours, theirs = (harm_done(Stakes(state, team), team, state, hurt) for team in ("own", "foe"))
    assert ours == -theirs > 0

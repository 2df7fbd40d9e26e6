"""For each of format 2's rules, a position in which it changes the best move."""

import pytest
from msgspec.structs import replace

from game.ai.evaluation.odds import duel
from game.ai.evaluation.threats import bearable_blow
from game.ai.levels import choose, likely_answer
from game.model.components import Advantage, Engagement, Ward
from game.model.orders import END, Strike, Walk
from tests.ai.positions import after, kinds, turn_of, unit
from tests.ai.positions import position as any_position

planners = pytest.mark.parametrize("level", ["veteran", "master"])
thinkers = pytest.mark.parametrize("level", ["recruit", "veteran", "master"])


def position(*units, **more):
    return any_position(*units, format=2, **more)


def without(state, **rules):
    return replace(state, scenario=replace(state.scenario, rules=replace(state.rules, **rules)))


@planners
@pytest.mark.parametrize(
    ("opening", "attacker", "target"),
    [
        ("legs", unit("a", "militia", "g4"), unit("x", "knight", "h4", "foe")),
        ("head", unit("a", "cutthroat", "g4"), unit("x", "greatswordsman", "h4", "foe")),
        ("arms", unit("a", "archer", "a4"), unit("x", "town_guard", "h4", "foe")),
    ],
)
def test_an_opening_is_chosen_for_its_guard(level, opening, attacker, target):
    session = after(position(attacker, target, unit("b", "axeman", "d5")), Strike("attack", "x"))
    others = {f"guard_{it}": 0 for it in ("torso", "head", "arms", "legs")}
    assert likely_answer(without(session.state, **others | {f"guard_{opening}": 12}), level) == opening
    assert likely_answer(without(session.state, **others | {f"guard_{opening}": -12}), level) != opening


@planners
def test_a_spearman_steps_back_strikes_and_wards(level):
    session = position(unit("a", "town_guard", "g4"), unit("x", "axeman", "h4", "foe"))
    assert kinds(turn_of(session, level)) == ["step", "attack", "ward", "end"]


def test_a_runner_is_not_expected_to_take_the_blow():
    state = position(unit("a", "knight", "c4"), unit("x", "town_guard", "h4", "foe")).state
    knight, guard = state.fighters.values()
    assert bearable_blow(state, knight, guard) == 0
    assert bearable_blow(without(state, blow_only_to_close=False), knight, guard) > 0


@thinkers
def test_it_goes_round_a_fire_and_does_not_stay_in_one(level):
    board = "\n".join(["...**.....", "...**.....", ".........."])
    for start in ("a1", "d1"):
        session = position(unit("a", "bandit", start), unit("x", "levy", "j1", "foe"), board=board)
        walked = [at for order in turn_of(session, level) if isinstance(order, Walk) for at in order.path]
        fighter = session.state.fighters["a"]
        assert session.state.grid.fires.isdisjoint([*walked, fighter.at])
        assert fighter.at[0] > 3 or start == "d1"


@thinkers
def test_it_crosses_a_fire_that_it_cannot_go_round(level):
    session = position(unit("a", "knight", "c1"), unit("x", "bandit", "j1", "foe"), board="...*......\n" * 2)
    for _ in range(3):
        turn_of(session, level)
        if not session.state.ended:
            session.answer(END)
    assert session.state.fighters["a"].at[0] > 3


@thinkers
def test_it_gets_out_of_a_breath(level):
    session = position(unit("x", "dragon", "a3", "foe"), unit("a", "man_at_arms", "h4"))
    turn_of(after(session, Strike("breathe", "a"), END), level)
    assert session.state.fighters["a"].health.hp == session.state.fighters["a"].profile.max_hp


@planners
def test_the_dragon_breathes_on_a_huddle(level):
    huddle = [unit(f"x{at}", "town_guard", at, "foe") for at in ("g3", "g4", "g5", "h4")]
    assert "breathe" in kinds(turn_of(position(unit("a", "dragon", "a3"), *huddle), level))


@thinkers
def test_the_dragon_strikes_with_its_tail_what_only_that_reaches(level):
    dragon = unit("a", "dragon", "a3", more='speed = 0, behaviour = { hold = "a3" }')
    board = "\n".join(["...~~~...."] * 7)
    assert "attack" in kinds(turn_of(position(dragon, unit("x", "bandit", "g4", "foe"), board=board), level))


@thinkers
def test_a_crowded_archer_steps_away_to_shoot_or_draws(level):
    orders = kinds(turn_of(position(unit("a", "archer", "g4"), unit("x", "bandit", "h4", "foe")), level))
    assert orders[0] in ("step", "draw", "move")
    assert "attack" in orders


@planners
def test_it_keeps_its_back_from_a_drop(level):
    board = "\n".join(["x" * 10, *["." * 10] * 4])
    session = position(unit("a", "man_at_arms", "d2"), unit("x", "axeman", "e3", "foe"), board=board)
    turn_of(session, level)
    assert session.state.fighters["a"].at[1] > 1


@planners
def test_a_bill_hooks_a_foe_into_the_water(level):
    session = position(unit("a", "billman", "c2"), unit("x", "knight", "e2", "foe"), board="...~....\n" * 3)
    assert Strike("hook", "x") in turn_of(session, level)


@planners
def test_it_feints_to_take_the_advantage_before_it_strikes(level):
    state = position(unit("a", "cutthroat", "g4"), unit("x", "greatswordsman", "h4", "foe")).state
    holder = replace(state.fighters["x"], engagement=Engagement((Advantage("a", 1),)))
    state = state.imagine(holder, replace(state.actor, engagement=Engagement()))
    assert choose(state, level, 0) == Strike("feint", "x")


def test_a_braced_spear_is_expected_to_punish_a_charge():
    state = position(unit("a", "town_guard", "c4"), unit("x", "knight", "h4", "foe")).state
    guard, knight = state.fighters.values()
    idle, ready = (duel(state.rules, it, knight) for it in (guard, replace(guard, ward=Ward())))
    assert ready.against_charge.harm > idle.against_charge.harm == idle.plain.harm

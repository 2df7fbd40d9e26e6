"""The master's judgement: the round that it foresees, the signs of a plan, and its weights."""

import pytest

from game.ai.evaluation.outlook import Situation
from game.ai.evaluation.weights import MASTER
from game.ai.judgement.decision import Decision, fitted, weights_in
from game.ai.judgement.exchange import Exchange
from game.ai.judgement.foresight import learned
from game.ai.players.master import plan_decision
from game.ai.players.veteran import veteran_order
from game.ai.space.mobility import Mobility
from game.model.orders import END, Act, Strike, Walk
from game.rules.legality import refusal
from tests.ai.positions import GATE, RACE, after, position, unit
from tests.boards import squares

FRAIL = "hp = 1"


def _losses(*units):
    state = position(*units, format=2).state
    exchange = Exchange(Situation(Mobility(state), MASTER))
    exchange.place(state.actor)
    return {fighter.id: lost for fighter, lost in zip(exchange.cast, exchange.toll(None).lost, strict=True)}


def test_a_foe_who_may_fall_before_its_turn_does_less_harm():
    actor, friend = unit("a", "axeman", "g4"), unit("b", "knight", "i4")
    foe = unit("x", "axeman", "h4", "foe", FRAIL)
    friend_first, foe_first = (_losses(actor, *order) for order in ((friend, foe), (foe, friend)))
    assert 0 < friend_first["a"] + friend_first["b"] < (foe_first["a"] + foe_first["b"]) / 2


def test_a_foe_who_comes_to_strike_is_within_reach_of_its_targets_friends():
    actor, foe = unit("a", "militia", "g4"), unit("x", "axeman", "k4", "foe")
    near, far = (_losses(actor, foe, unit("b", "knight", at, more="speed = 5")) for at in ("e4", "a4"))
    assert near["x"] > far["x"] > 0


def test_nobody_is_hurt_across_a_wide_field():
    slow = "speed = 10"
    assert _losses(unit("a", "axeman", "a4", more=slow), unit("x", "axeman", "p4", "foe", slow)) == {
        "a": 0,
        "x": 0,
    }


def _decision(state, table):
    return plan_decision(state, {"plan": table}, None)[0]


@pytest.fixture
def melee():
    foes = unit("x", "bandit", "i3", "foe"), unit("y", "archer", "i5", "foe")
    return position(unit("a", "axeman", "f4"), unit("b", "town_guard", "e3"), *foes, format=2).state


def test_with_no_weights_it_plays_as_the_veteran_from_among_legal_rivals(melee):
    decision = _decision(melee, {})
    assert decision.best()[0] == veteran_order(melee)
    assert len(set(decision.options)) == len(decision.options) > 8
    assert not any(refusal(melee, orders[0]) for orders in decision.options)


@pytest.mark.parametrize(("weight", "target"), [(9, "y"), (-9, "x")])
def test_a_weight_moves_the_plan_only_in_its_circumstance(melee, weight, target):
    signs = {"blow_at_shooter": weight, "blow": 4}
    assert _decision(melee, {"shoots": signs}).best()[0] == veteran_order(melee)
    orders = _decision(melee, {"always": signs}).best()
    assert [order.target for order in orders if isinstance(order, Strike)] == [target]


def test_a_plan_is_judged_where_it_ends(melee):
    decision = _decision(melee, {})
    beside = [orders for orders, signs in zip(*decision[:2], strict=True) if signs.get("beside_shooter")]
    walks = [orders[0] for orders in beside if isinstance(orders[0], Walk)]
    assert walks
    assert all(max(abs(walk.path[-1][0] - 8), abs(walk.path[-1][1] - 4)) == 1 for walk in walks)


def test_a_slight_gain_does_not_overrule_the_veteran():
    signs = [{"worth": 1.0}, {"worth": 0.99, "lands": 1.0}]
    for weight, chosen in ((0.05, "usual"), (0.5, "other")):
        weights = weights_in({"always": {"lands": weight}}, {"always": 1})
        assert Decision(["usual", "other"], signs, weights, {}).best() == chosen


def test_the_shipped_weights_know_what_a_plan_is_judged_by(melee):
    decision, table = plan_decision(melee, fitted(), learned())[0], fitted()["plan"]
    assert set(decision.circumstances) == set(table)
    seen = {name for signs in decision.signs for name, size in signs.items() if size}
    assert seen <= {name for signs in table.values() for name in signs}


def test_it_does_not_give_up_the_ward_that_it_has_just_readied():
    session = position(unit("a", "town_guard", "c4"), unit("x", "axeman", "k4", "foe"), format=2)
    state = after(session, Act("ward")).state
    assert _decision(state, {"always": {"order_step": 9}}).best() == (END,)


def test_no_weight_draws_it_off_a_gate_that_it_could_bar():
    guards = [unit(name, "town_guard", at) for name, at in (("a", "l2"), ("b", "l6"), ("c", "m4"))]
    foes = unit("x", "knight", "b4", "foe"), unit("y", "axeman", "a3", "foe")
    state = position(*guards, *foes, board=GATE, more=RACE.format(rounds=4)).state
    walk, *_ = _decision(state, {"always": {"blockade": -9}}).best()
    assert walk.path[-1] in squares("k3 k4 k5")


def test_no_weight_makes_it_throw_a_turn_away_in_a_duel():
    duel = unit("a", "axeman", "f4"), unit("x", "bandit", "g4", "foe")
    shy = {"always": {"order_attack": -9}}
    alone, in_company = (
        _decision(position(*duel, *others, format=2).state, shy).best()
        for others in ((), (unit("b", "levy", "a1"),))
    )
    assert Strike("attack", "x") in alone
    assert Strike("attack", "x") not in in_company

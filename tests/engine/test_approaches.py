"""What a click may reach, and how near it goes when the foe is too far."""

import pytest

from game.engine.plans import Plan
from game.model.grid import square_name
from game.model.orders import Strike, Walk
from game.rules.routes import route_through
from tests.boards import fighter, squares
from tests.engine.test_plans import planner

SLOW = fighter("a", "red", "a1", more="hp = 30, speed = 10")
ATTACK = Strike("attack", "b")


@pytest.mark.parametrize(
    ("script", "actions"),
    [("", {"b1": 1, "d1": 2, "e1": 2}), ("a defend", {"b1": 1}), ("a step b1", {})],
)
def test_a_destination_is_free_and_takes_one_action_or_two(script, actions):
    cast = SLOW, fighter("f", "red", "c1"), fighter("b", "blue", "j1")
    found = planner(*cast, board="." * 10, script=script).destinations
    assert {square_name(to): count for to, count in found.items()} == actions


@pytest.mark.parametrize(
    ("board", "foe", "end"),
    [
        ("..........", "j1", "e1"),
        (".,........", "e1", "d1"),
        (".#........\n.#.#......\n...#......", "j3", "c3"),
    ],
)
def test_a_foe_out_of_reach_is_approached_as_far_as_the_ground_allows(board, foe, end):
    plan = planner(SLOW, fighter("b", "blue", foe), board=board).strike("attack", "b")
    assert (square_name(plan.orders[-1].path[-1]), plan.refusal) == (end, "out_of_reach")


def test_nobody_walks_who_cannot_get_nearer():
    assert planner(SLOW, fighter("b", "blue", "c1"), board=".~.\n.~.").strike("attack", "b") == Plan(
        refusal="out_of_reach"
    )


@pytest.mark.parametrize(("through", "refused"), [("b2 c2", None), ("b2", "out_of_reach")])
def test_a_strike_by_waypoints_is_judged_where_they_end(through, refused):
    plan = planner(SLOW, fighter("b", "blue", "d3")).strike("attack", "b", squares(through))
    assert (plan.orders[0].path, plan.orders[1:], plan.refusal) == (
        squares(through),
        () if refused else (ATTACK,),
        refused,
    )


def test_a_walk_that_takes_both_actions_leaves_none_for_the_strike():
    plans = planner(SLOW, fighter("b", "blue", "e1"))
    assert plans.strike("attack", "b", squares("d1")) == Plan(
        (Walk("move", squares("b1 c1 d1")),), "no_action"
    )
    assert plans.strike("attack", "b", squares("j5")).orders == ()


def test_a_charge_and_a_foe_that_is_too_close_get_no_approach():
    cornered = planner(fighter("a", "red", "a1", "glaive"), fighter("b", "blue", "b1"), board="..")
    assert cornered.strike("attack", "b") == Plan(refusal="too_close")
    assert planner(SLOW, fighter("b", "blue", "j1")).strike("charge", "b") == Plan(refusal="too_far")


@pytest.mark.parametrize(
    ("waypoints", "path"),
    [
        ("b1 e1", "b1 c1 d1 e1"),
        ("d1 e1", "b1 c1 d1 e1"),
        ("c1 d1 g1", "b1 c1 d1 e1 f1 g1"),
        ("c1 c1 e1", "c1 c1 e1"),
    ],
)
def test_the_gaps_between_waypoints_are_filled_unless_one_makes_no_sense(waypoints, path):
    state = planner(fighter("a", "red", "a1"), fighter("b", "blue", "j1"), board="." * 10).state
    assert route_through(state, state.actor, squares(waypoints), "move") == squares(path)


@pytest.mark.parametrize(("foe", "script"), [("longsword", ""), ("longspear", "b ward")])
def test_a_route_with_room_to_spare_keeps_clear_of_threats_and_wards(foe, script):
    cast = fighter("b", "blue", "e5", foe), fighter("a", "red", "b4", more="hp = 30, speed = 60")
    plans = planner(*cast, script=f"{script}; b end")
    reach = plans.state.fighters["b"].reach.outer // 5
    assert all(max(abs(x - 4), abs(y - 4)) > reach for x, y in plans.walk((7, 3)).orders[0].path)

"""What a route is reckoned to cost, and who may strike at it."""

import pytest
from pytest import approx

from game.model.events import Attacked
from game.model.grid import square_name
from game.model.orders import Swap, Walk
from game.model.questions import Attack
from game.rules.attacks import expected_damage
from game.rules.fire import FIRE
from game.rules.legality import legal_orders
from game.rules.routes import Safest, route_through
from tests.boards import fighter, played, scenario, squares

LANE = "........\n~~.~~.~~"
A, B, C = fighter("a", "red", "a1"), fighter("b", "blue", "c2"), fighter("c", "blue", "f2")


def danger(state, to, kind="move"):
    return Safest(state, state.actor, 60, kind).best(squares(to)[0], 99).danger


@pytest.mark.parametrize(
    ("at", "script", "to", "kind", "blows"),
    [
        ("a1", "", "b1", "move", 0),
        ("a1", "", "e1", "move", 1),
        ("a1", "", "h1", "move", 2),
        ("d1", "", "e1", "move", 1),
        ("d1", "", "e1", "withdraw", 0),
        ("c1", "", "e1", "withdraw", 1),
        ("b1", "say b opportunity no; a move c1", "e1", "move", 0),
        ("a1", "a end; b defend; b end; c end", "h1", "move", 1),
    ],
)
def test_each_foe_who_could_strike_counts_once(at, script, to, kind, blows):
    start = scenario(fighter("a", "red", at), B, C, board=LANE, more="rules.engagement = false")
    state = played(start, script).state
    blow = expected_damage(state, state.fighters["b"], state.actor.placed((2, 0)), Attack("b", "a"))
    assert danger(state, to, kind) == approx(blows * blow)


def test_each_fire_counts_for_its_mean_burn():
    state = played(scenario(A, fighter("b", "blue", "j1"), board=".*.*......")).state
    assert danger(state, "e1") == 2 * FIRE[0] * (FIRE[1] + 1) / 2


def test_a_ward_is_a_danger_only_once_and_only_inside_its_line():
    spear = fighter("b", "blue", "e1", "longspear", 'hp = 9, size = "large"')
    state = played(scenario(spear, A, board="......\n~~~~.."), "b ward; b end").state
    assert danger(state, "a1") == 0 < danger(state, "c1") == danger(state, "d1")


def test_a_route_runs_to_the_very_end_of_its_movement():
    state = played(scenario(A, fighter("b", "blue", "j5"))).state
    search = Safest(state, state.actor, 15)
    assert search.best((3, 1), 7).halves == 7
    assert (4, 0) not in search.routes


def test_a_path_may_be_left_to_be_found_over_both_actions():
    state = played(scenario(A, fighter("b", "blue", "j5"))).state
    assert route_through(state, state.actor, squares("i1"), "move") == squares("b1 c1 d1 e1 f1 g1 h1 i1")


def test_the_legal_orders_hold_a_move_to_each_square_and_a_draw_of_each_weapon():
    walker = fighter("a", "red", "a1", 'mace", "dagger', "hp = 9, speed = 5")
    orders = legal_orders(played(scenario(walker, fighter("b", "blue", "e1"), board=".....")).state)
    assert [order for order in orders if order.kind in ("move", "draw")] == [
        Swap("draw", "dagger"),
        Swap("draw", "unarmed"),
        Walk("move", squares("b1")),
        Walk("move", squares("b1 c1")),
    ]


@pytest.mark.parametrize(("at", "path", "blows"), [("d1", "e1", 0), ("c1", "d1 e1", 1)])
def test_a_withdrawal_is_safe_only_from_its_first_square(at, path, blows):
    events = played(scenario(fighter("a", "red", at), B, board=LANE), f"a withdraw {path}").events
    assert sum(isinstance(event, Attacked) for event in events) == blows


def test_a_mover_held_on_a_friends_square_goes_back_to_the_last_free_one():
    cast = fighter("s", "blue", "e1", "longspear"), A, fighter("f", "red", "c1")
    script = "s ward; s end; say s opportunity no; dice a ward 1; a move b1 c1 d1"
    assert square_name(played(scenario(*cast), script).state.actor.at) == "b1"

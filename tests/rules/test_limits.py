"""Each limit from both sides, and each refusal for its own reason."""

import pytest

from game.model.events import Ended, RoundBegan
from game.rules.actions import attacks_a_turn, movement_left
from game.rules.legality import kind_refusal
from tests.boards import fighter, played, refusals, scenario

ROAD = "." * 26
A, B = fighter("a", "red", "a1"), fighter("b", "blue", "b1")
HOLD = "say b opportunity no; dice a touch 20; dice a grapple 20; a grapple b"


def sized(size):
    return fighter("b", "blue", "b1", more=f'hp = 30, size = "{size}"')


@pytest.mark.parametrize(
    ("own", "foe", "script", "refused"),
    [
        (A, fighter("b", "blue", "c1"), "a charge b", "charge_short"),
        (A, fighter("b", "blue", "d1"), "a charge b", None),
        (A, fighter("b", "blue", "n1"), "a charge b", None),
        (A, fighter("b", "blue", "o1"), "a charge b", "too_far"),
        (fighter("a", "red", "a1", "glaive"), fighter("b", "blue", "o1"), "a charge b", None),
        (fighter("a", "red", "a1", "sling"), fighter("b", "blue", "u1"), "a attack b", None),
        (fighter("a", "red", "a1", "sling"), fighter("b", "blue", "v1"), "a attack b", "out_of_range"),
        (fighter("a", "red", "a1", "glaive"), B, "a attack b", "too_close"),
        (A, sized("large"), "a grapple b", None),
        (A, sized("huge"), "a grapple b", "too_big"),
        (A, fighter("b", "blue", "b1", "unarmed"), "a disarm b", "nothing_held"),
        (fighter("a", "red", "a1", "spear"), B, "a sunder b", "piercing"),
        (A, B, f"{HOLD}; a release", None),
        (A, B, f"{HOLD}; a end; b release", "not_holder"),
        (A, B, "a step a2 a3", "one_square"),
        (A, B, "a step a3", "one_square"),
        (A, B, "a move a1", "no_path"),
        (A, B, "a move a2; a step a3", "moved"),
        (A, B, "a defend; a delay b", "already_acted"),
    ],
)
def test_an_order_at_its_limit(own, foe, script, refused):
    sling = 'weapons.sling = { damage = "1d4", length = 1, grip = "one", range = 10 }'
    start = scenario(own, foe, board="\n".join([ROAD] * 4), more=sling)
    assert refusals(start, script) == [refused] * bool(refused)


@pytest.mark.parametrize(
    ("size", "path", "refused"),
    [("medium", "b2 c1", "corner"), ("medium", "b2 c2", "blocked"), ("large", "b1", "blocked")],
)
def test_a_wall_stops_a_walk(size, path, refused):
    walker = fighter("a", "red", "a1", more=f'hp = 9, size = "{size}"')
    assert refusals(scenario(walker, fighter("b", "blue", "e1"), board=".....\n..#.."), f"a move {path}") == [
        refused
    ]


def test_the_fallen_are_not_struck_again():
    start = scenario(A, fighter("b", "blue", "b1", more="hp = 1"), fighter("c", "blue", "j5"))
    assert refusals(start, "a attack b; a end; c end; a attack b") == ["target_down"]


@pytest.mark.parametrize(("bab", "attacks"), [(0, 1), (5, 1), (6, 2), (10, 2), (11, 3), (16, 4), (30, 4)])
def test_every_five_points_of_skill_give_another_attack_up_to_four(bab, attacks):
    state = played(scenario(fighter("a", "red", "a1", more=f"hp = 9, bab = {bab}"), B)).state
    assert attacks_a_turn(state.actor) == attacks


@pytest.mark.parametrize(
    ("script", "feet"), [("", 60), ("a attack b", 30), ("a step a2", 0), (f"{HOLD}; a end", 0)]
)
def test_the_movement_that_is_left(script, feet):
    state = played(scenario(A, B), script).state
    assert movement_left(state.turn, state.actor) == feet


def test_the_last_round_is_played_out_and_then_it_is_a_draw():
    start = scenario(A, B, more="rules.round_limit = 2")
    assert played(start, "a end; b end; a end").state.ended is None
    drawn = played(start, "a end; b end;" * 2)
    assert drawn.state.ended == Ended(None)
    assert [event for event in drawn.events if isinstance(event, RoundBegan)] == [
        RoundBegan(1),
        RoundBegan(2),
    ]


def test_a_lesson_allows_only_the_orders_and_targets_that_it_names():
    lesson = 'triggers = [{ on = "round", round = 1, allow = { red = ["attack b", "defend"] } }]'
    start = scenario(A, B, fighter("c", "blue", "a2"), more=lesson)
    state = played(start).state
    assert [kind for kind in ("attack", "defend", "move", "end") if not kind_refusal(state, kind)] == [
        "attack",
        "defend",
    ]
    assert (refusals(start, "a attack c"), refusals(start, "a attack b")) == (["not_permitted"], [])

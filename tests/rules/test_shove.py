import pytest

from game.model.events import Attacked, Engaged, Rolled
from game.model.orders import Strike
from game.rules.legality import legal_orders
from game.rules.orders import manoeuvre_check
from tests.boards import fighter, played, refusals, scenario, squares

ON = 'rules.orders = ["shove"]'
A, B = fighter("a", "red", "b2", more="hp = 30, str = 24"), fighter("b", "blue", "c2")


def shoved(*others, board=".....\n.....\n.....", more="", dice=""):
    return played(scenario(A, B, *others, board=board, more=f"{ON}\n{more}"), f"{dice}; a shove b")


def test_it_is_off_in_format_1():
    assert refusals(scenario(A, B), "a shove b") == ["no_such_order"]
    assert Strike("shove", "b") not in legal_orders(played(scenario(A, B)).state)
    assert Strike("shove", "b") in legal_orders(played(scenario(A, B, more=ON)).state)


def test_a_win_pushes_the_foe_straight_back_and_ends_the_engagement():
    state = shoved().state
    assert (state.fighters["b"].at, state.turn.standard) == (squares("d2")[0], False)
    assert not any(each.engagement.held for each in state.standing)


def test_a_tie_goes_to_the_foe():
    assert shoved(dice="dice b shove 17").state.fighters["b"].at == squares("c2")[0]


@pytest.mark.parametrize(
    ("others", "board", "more"),
    [
        ((), ".....\n...#.\n.....", ""),
        ((fighter("c", "blue", "d2"),), ".....\n.....\n.....", ""),
        ((), ".....\n.....\n.....", 'props = [{ kind = "barrels", at = "d2" }]'),
    ],
)
def test_a_foe_with_no_room_falls_prone(others, board, more):
    foe = shoved(*others, board=board, more=more).state.fighters["b"]
    assert (foe.at, foe.stance.prone, foe.health.hp) == (squares("c2")[0], True, 30)


def test_a_foe_at_the_brink_resists_harder_and_is_lost_if_it_goes():
    session = shoved(board=".....\n...~.\n.....")
    [check] = [e.check for e in session.events if isinstance(e, Rolled) and e.check.rolls[0].kind == "shove"]
    assert (check.first.bonus, check.second.bonus, session.state.ended.winner) == (7, 4, "red")


def test_it_provokes_from_friends_where_it_lands_and_engages_them():
    events = list(shoved(fighter("c", "red", "e2")).events)
    assert [e.attack.attacker for e in events if isinstance(e, Attacked)] == ["c"]
    assert any(isinstance(e, Engaged) and {e.unit, e.other} == {"b", "c"} for e in events)


@pytest.mark.parametrize(
    ("foe", "reason"),
    [
        (fighter("b", "blue", "d2"), "not_adjacent"),
        (fighter("b", "blue", "c2", more='hp = 9, size = "huge"'), "too_big"),
    ],
)
def test_it_needs_a_foe_at_hand_and_not_too_big(foe, reason):
    assert refusals(scenario(A, foe, more=ON), "a shove b") == [reason]


def test_a_further_attack_shoves_at_its_penalty():
    state = played(scenario(A, B, more=ON)).state
    assert manoeuvre_check(state, "shove", *state.standing, -5).first.bonus == 2

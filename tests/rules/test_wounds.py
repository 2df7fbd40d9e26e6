"""Where a fighter falls, and how long each wound lasts, a delay included."""

import pytest

from game.model.events import Fell, Wounded
from game.rules.bonuses import is_numb
from game.rules.conditions import conditions
from game.words.ahead.prospects import wound_gist
from game.words.fighters import wound_text
from game.words.log import Log
from tests.boards import fighter, played, refusals, scenario

PLAIN = "rules.engagement = false"
SQUAT = 'traits.squat = { description = "Squat.", immune = ["prone"] }'
A, C = fighter("a", "red", "a1"), fighter("c", "red", "j5")
B = fighter("b", "blue", "b1", more='hp = 30, shield = "heavy"')
TRIO = scenario(A, B, C, more=PLAIN)


def wound(part):
    return f"say a aim {part}; dice a attack 18; dice b will 1; a attack b; a end"


@pytest.mark.parametrize(("hp", "left"), [(4, 0), (5, 0), (6, 1)])
def test_a_blow_fells_when_it_takes_the_last_hit_point(hp, left):
    start = scenario(A, fighter("b", "blue", "b1", more=f"hp = {hp}"), more=PLAIN)
    session = played(start, "dice a damage 5; dice b will 1; a attack b")
    assert session.state.fighters["b"].health.hp == left
    assert (Fell("b") in session.events, Wounded("b", "torso") in session.events) == (not left, bool(left))
    assert session.state.has_won("red") == (not left)


@pytest.mark.parametrize(("hp", "reached"), [(8, 3), (9, 2)])
def test_a_mover_who_takes_the_blow_goes_on_only_with_a_hit_point_left(hp, reached):
    spear, runner = fighter("s", "red", "b1", "longspear"), fighter("r", "blue", "d1", more=f"hp = {hp}")
    script = "s ward; s end; say s opportunity no; say r blow yes; r move c1"
    assert played(scenario(spear, runner), script).state.fighters["r"].at == (reached, 0)


@pytest.mark.parametrize("delay", ["", "b delay c; c end"])
def test_a_head_wound_costs_the_next_turns_move_however_late_it_is_taken(delay):
    turn = played(TRIO, f"{wound('head')}; {delay}").state.turn
    assert (turn.unit, turn.move, turn.standard) == ("b", False, True)
    assert refusals(TRIO, f"{wound('head')}; {delay}; b attack a; b move c1") == ["no_action"]


def test_a_head_wound_costs_one_move_and_a_delay_by_itself_none():
    assert played(TRIO, f"{wound('head')}; b delay c; c end; b end; a end; c end").state.turn.move
    assert played(TRIO, "a end; b delay c; c end").state.turn.move


@pytest.mark.parametrize(("part", "condition"), [("head", "dazed"), ("legs", "prone"), ("off_arm", "numb")])
def test_a_wound_still_shows_while_its_bearer_delays(part, condition):
    state = played(TRIO, f"{wound(part)}; b delay c").state
    assert conditions(state, state.fighters["b"]) == [condition]


def test_torso_wounds_outlast_a_delay_and_end_with_a_recovery():
    delayed = f"{wound('torso')}; b delay c; c end"
    hurt, mended = (played(TRIO, delayed + then).state.fighters["b"].health for then in ("", "; b recover"))
    assert (hurt.torso, mended.torso, mended.hp) == (1, 0, hurt.hp)


def test_a_numb_arm_lasts_to_the_end_of_the_next_round():
    def numb(rounds):
        state = played(TRIO, wound("off_arm") + "; b end; c end; a end" * rounds).state
        return "numb" in conditions(state, state.fighters["b"])

    assert [numb(rounds) for rounds in range(3)] == [True, True, False]


def test_a_head_wound_during_a_move_that_is_paid_for_costs_the_next_one():
    state = played(TRIO, "a end; say a aim head; dice a attack 18; dice b will 1; b move c1").state
    assert state.fighters["b"].stance.dazed


def test_a_head_wound_on_its_own_turn_takes_the_move_that_it_still_has():
    state = played(TRIO, "a end; say a aim head; dice a attack 18; dice b will 1; b sunder a").state
    assert (state.turn.move, state.fighters["b"].stance.dazed) == (False, False)


@pytest.mark.parametrize("part", ["legs", "main_arm", "off_arm"])
@pytest.mark.parametrize("weapon", ["longsword", "longspear"])
@pytest.mark.parametrize("own", ["bab = 0", 'shield = "heavy"', 'traits = ["squat"]'])
def test_a_card_says_what_a_wound_would_do_to_this_fighter(part, weapon, own):
    start = scenario(A, fighter("b", "blue", "b1", weapon, f"hp = 30, {own}"), more=f"{PLAIN}\n{SQUAT}")
    before, state = played(start).state.fighters["b"], played(start, wound(part)).state
    after = state.fighters["b"]
    came = {
        "drops weapon": after.weapon.bare,
        "numbs shield": is_numb(state, after),
        "falls prone": after.stance.prone,
        "no effect": True,
    }
    assert wound_gist(before, part) == next(words for words, so in came.items() if so)


@pytest.mark.parametrize(("own", "falls"), [("bab = 0", True), ('traits = ["squat"]', False)])
def test_only_one_who_can_fall_is_said_to(own, falls):
    start = scenario(A, fighter("b", "blue", "b1", more=f"hp = 30, {own}"), more=f"{PLAIN}\n{SQUAT}")
    session = played(start, wound("legs"))
    [line] = Log(start).lines(event for event in session.events if isinstance(event, Wounded))
    tip = wound_text(session.state.fighters["b"], "legs")
    assert ("falls prone" in line, "falls prone" in tip) == (falls, falls)

"""What every level promises: legal answers, the same each time, goals, behaviours and limits."""

import os
import pickle
import subprocess
import sys

import pytest

from game.ai.hint import hint
from game.ai.levels import choose
from game.model.orders import END, Act, Strike, Swap
from game.model.questions import AskOrder
from game.play.session import Session
from game.play.simulate import play_out
from game.rules.distance import distance, separation
from game.rules.goals import in_zone
from game.rules.legality import refusal
from tests.ai.positions import RACE, after, kinds, position, turn_of, unit
from tests.boards import squares
from tools.simulate.levels import does_better
from tools.stress.random_battles import random_scenario

THINKERS = ["recruit", "veteran", "master"]


def moments(seed, level, most):
    """Each state of a random battle with the level's answer, which the session must accept."""
    scenario = random_scenario(seed)
    session = Session(scenario, {side.id: "human" for side in scenario.sides}, seed)
    for _ in range(most):
        if session.state.ended:
            return
        state, answer = session.state, choose(session.state, level, seed)
        session.answer(answer)
        yield state, answer


@pytest.mark.parametrize(
    ("level", "battles"), [("random", 4), ("recruit", 12), ("veteran", 8), ("master", 2)]
)
def test_every_answer_on_random_boards_is_legal(level, battles):
    given = [moment for seed in range(battles) for moment in moments(seed, level, 50)]
    assert len(given) > 10 * battles
    assert not any(refusal(state, answer) for state, answer in given if isinstance(state.question, AskOrder))


def test_another_process_with_cold_caches_gives_the_same_answers():
    asked = [(s, level, a) for level in ("random", *THINKERS) for s, a in moments(3, level, 12)][::-1]
    program = (
        "import pickle, sys; from game.ai.levels import choose;"
        "print([choose(state, level, 3) for state, level, _ in pickle.load(sys.stdin.buffer)])"
    )
    other = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(asked),
        env=os.environ | {"PYTHONHASHSEED": "77"},
        capture_output=True,
        check=True,
    )
    assert other.stdout.decode().strip() == str([answer for _, _, answer in asked])


@pytest.mark.parametrize("level", THINKERS)
def test_it_walks_round_a_wall_to_its_foe(level):
    board = "\n".join(["....#.....", "....#.....", "....#.....", "....#.....", ".........."])
    session = position(unit("a", "knight", "d1"), unit("x", "goblin", "f1", "foe"), board=board)
    turn_of(session, level)
    blows = {Strike("attack", "x"), Strike("charge", "x")}
    assert any(blows & set(turn_of(after(session, END), level)) for _ in range(2))


@pytest.mark.parametrize("level", THINKERS)
def test_a_runner_makes_for_its_zone(level):
    session = position(unit("x", "wolf", "a1", "foe"), unit("a", "archer", "c7"), more=RACE.format(rounds=9))
    turn_of(session, level)
    assert session.state.has_won("foe")


@pytest.mark.parametrize("level", THINKERS)
def test_ground_to_be_held_is_taken_and_kept(level):
    hold = '[zones]\nhill = "e1:f2"\n[[goals]]\nside = "own"\nkind = "hold"\nzone = "hill"\nrounds = 3'
    session = position(unit("a", "bandit", "a5"), unit("x", "bandit", "p7", "foe", "speed = 5"), more=hold)
    for _ in range(3):
        turn_of(session, level)
        assert in_zone(session.state, session.state.fighters["a"], "hill")
        session.answer(END)
    assert session.state.has_won("own")


@pytest.mark.parametrize("level", THINKERS)
def test_the_foe_to_be_slain_comes_first(level):
    slay = '[[goals]]\nside = "own"\nkind = "slay"\nunit = "y"'
    cast = unit("a", "archer", "a4"), unit("x", "goblin", "p1", "foe"), unit("y", "bandit", "p7", "foe")
    assert Strike("attack", "y") in turn_of(position(*cast, more=slay), level)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("behaviour", "allowed"),
    [("wait_until = 3", "b4"), ('hold = "b4:c4"', "b4 c4"), ('hold = "b1"', "b1")],
)
def test_a_behaviour_keeps_a_fighter_at_its_post(level, behaviour, allowed):
    session = position(
        unit("a", "axeman", "b4", more=f"behaviour = {{ {behaviour} }}"), unit("x", "archer", "i4", "foe")
    )
    turn_of(session, level)
    assert session.state.fighters["a"].at in squares(allowed)


@pytest.mark.parametrize("level", THINKERS)
def test_a_bodyguard_goes_to_its_charge(level):
    guard = unit("a", "axeman", "h4", more='behaviour = { guard = "b" }')
    session = position(guard, unit("b", "archer", "a1"), unit("x", "archer", "p4", "foe"))
    turn_of(session, level)
    assert max(separation(session.state.fighters["a"].position, session.state.fighters["b"].position)) <= 2


@pytest.mark.parametrize("level", ["random", *THINKERS])
def test_under_a_limit_it_does_what_is_permitted(level):
    limit = '[[triggers]]\non = "round"\nallow = { own = ["defend"] }'
    session = position(unit("a", "axeman", "g4"), unit("x", "goblin", "h4", "foe"), more=limit)
    assert hint(session.state).orders[0] == Act("defend")
    assert turn_of(session, level) == [Act("defend"), END]


def test_the_recruit_wards_when_it_cannot_strike_and_rearms():
    session = position(unit("a", "town_guard", "a4"), unit("x", "bandit", "p4", "foe"))
    assert kinds(turn_of(session, "recruit")) == ["move", "ward", "end"]
    after(session, END, Swap("draw", "unarmed"), END, END)
    assert turn_of(session, "recruit")[0] == Swap("draw", "longspear")


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("weapon", ["shortbow", "crossbow"])
def test_the_recruit_walks_nearer_rather_than_keep_up_a_hopeless_long_shot(weapon, format):
    archer = unit("a", "militia", "a2", more=f'weapons = ["{weapon}"]')
    foe = unit("x", "man_at_arms", "bh2", "foe", "hp = 200")
    session, orders = position(archer, foe, board="\n".join(["." * 60] * 3), format=format), []
    for _ in range(10):
        orders += turn_of(session, "recruit")
        session.answer(END)
    archer, foe = session.state.fighters.values()
    assert archer.weapon.range / 2 < distance(archer.position, foe.position) <= 2 * archer.weapon.range
    assert Strike("attack", "x") in orders


def test_the_recruit_keeps_its_place_for_a_fair_long_shot():
    session = position(
        unit("a", "archer", "a2"), unit("x", "militia", "z2", "foe"), board="\n".join(["." * 26] * 3)
    )
    assert kinds(turn_of(session, "recruit")) == ["attack", "end"]


def test_two_cautious_spears_do_not_stand_off_for_ever():
    wary = 'temper = "cautious"'
    start = position(unit("a", "pikeman", "a4", more=wary), unit("x", "pikeman", "p4", "foe", wary))
    for seed in range(3):
        outcome = play_out(start.state.scenario, {"own": "veteran", "foe": "veteran"}, seed)
        assert outcome.winner
        assert outcome.rounds < 25


def test_a_hint_is_the_masters_plan_with_a_reason():
    state = position(unit("a", "cutthroat", "c4"), unit("x", "archer", "l4", "foe", 'name = "{Wren}"')).state
    advice = hint(state)
    assert advice.orders == (choose(state, "master", 0), END)
    assert "{Wren}" in advice.why
    assert "+12" in advice.why


@pytest.mark.parametrize("level", THINKERS)
def test_it_does_not_wait_out_a_clock_that_is_against_it(level):
    clock = '[[goals]]\nside = "foe"\nkind = "survive"\nrounds = 4'
    session = position(unit("a", "bandit", "g3"), unit("x", "town_guard", "c3", "foe", "hp = 60"), more=clock)
    blows = 0
    while question := session.state.question:
        if question.unit == "a":
            answer = choose(session.state, level, 0)
            blows += isinstance(answer, Strike)
        else:
            answer = question.options[-1] if question.options else END
        session.answer(answer)
    assert blows


def test_a_lower_level_does_better_only_beyond_noise():
    won, lost = [True] * 8, [False] * 8
    assert does_better(won + won, lost + won)
    assert not does_better(lost + won, won + won)
    assert not does_better(won + lost[:4], lost + won[:4])

"""The way in to the rules: what it refuses, and what it keeps."""

import pytest
from msgspec.structs import replace

from game.ai.levels import choose
from game.engine.battle import Battle, Refused
from game.model.events import Ordered
from game.model.orders import END, Strike
from game.model.record import DiceState
from game.play.dice import Dice
from game.rules.legality import refusal
from tests.boards import fighter, played, scenario

DUEL = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "b1", more="hp = 1"))
ATTACK = Strike("attack", "b")


def after(*answers):
    battle = Battle(played(DUEL).state)
    for answer in answers:
        battle.answer(answer)
    return battle


@pytest.mark.parametrize(
    ("before", "answer"),
    [((), "yes"), ((ATTACK,), END), ((ATTACK,), "yes"), ((ATTACK, "torso", "open"), END)],
)
def test_an_answer_to_another_question_is_refused_and_changes_nothing(before, answer):
    battle = after(*before)
    state = battle.state
    with pytest.raises(Refused, match="not_asked"):
        battle.answer(answer)
    assert battle.state == state


def test_dice_are_refused_at_a_question_and_orders_after_the_end():
    with pytest.raises(Refused, match="not_asked"):
        after().roll(((20,),))
    with pytest.raises(Refused, match="over"):
        Battle(played(DUEL, "a attack b").state).answer(END)


def test_orders_are_listed_only_while_one_is_asked_for():
    assert ATTACK in after().legal_orders()
    assert after(ATTACK).legal_orders() == []


def test_events_are_collected_once_and_forgotten_on_a_restore():
    battle = after(ATTACK)
    assert (battle.collect(), battle.collect()) == ((Ordered("a", ATTACK),), ())
    battle.answer("torso")
    battle.restore(after().state)
    assert (battle.collect(), battle.state) == ((), after().state)


@pytest.mark.parametrize("seed", range(4))
def test_a_run_of_checks_met_at_once_ends_as_one_met_roll_by_roll(seed):
    cast = fighter("a", "red", "a1"), fighter("b", "blue", "b1"), fighter("c", "blue", "b2")
    at_once, singly = (Battle(scenario(*cast)) for _ in range(2))
    dice, same_dice = (Dice(DiceState(seed)) for _ in range(2))
    while not singly.state.ended:
        at_once.roll_on(dice.faces)
        while check := singly.state.check:
            singly.roll(same_dice.faces(check))
        assert (at_once.state, at_once.collect()) == (singly.state, singly.collect())
        for battle in (at_once, singly) if singly.state.question else ():
            battle.answer(choose(battle.state, "recruit", 0))
    assert dice.cast > 10


def test_an_order_that_was_allowed_is_judged_afresh_once_things_have_changed():
    battle = after()
    assert refusal(battle.state, ATTACK) is None
    assert refusal(replace(battle.state, turn=replace(battle.state.turn, standard=False)), ATTACK)
    assert refusal(battle.state, Strike("attack", "a")) == "not_a_foe"

"""Which questions have nothing to decide."""

import pytest

from game.engine.foregone import foregone_answer
from game.model.orders import Strike, Walk
from tests.boards import fighter, played, scenario, squares


def asked(session, order, *answers):
    """The kind of question that these lead to, and its foregone answer."""
    for answer in (order, *answers):
        session.answer(answer)
    return session.state.question.kind, foregone_answer(session.state)


def closing(bab, *answers, more=""):
    spear = fighter("s", "red", "a1", "longspear")
    start = scenario(spear, fighter("m", "blue", "c1", more=f"hp = 30, bab = {bab}"), more=more)
    return asked(played(start, "s ward; s end"), Walk("step", squares("b1")), *answers)


@pytest.mark.parametrize(("bab", "answer"), [(19, None), (20, "no")])
def test_nobody_takes_the_blow_to_pass_a_ward_that_cannot_hold(bab, answer):
    assert closing(bab, "yes") == ("blow", answer)


@pytest.mark.parametrize(("bab", "answer"), [(19, None), (20, "no")])
def test_a_ward_that_cannot_hold_is_kept(bab, answer):
    assert closing(bab, more="rules.take_the_blow = false") == ("ward", answer)


def test_a_hopeless_ward_is_still_asked_if_the_mover_has_a_say_or_a_trigger_listens():
    assert closing(20) == ("ward", None)
    listening = 'rules.take_the_blow = false\ntriggers = [{ on = "ward_passed", say = ["Past it."] }]'
    assert closing(20, more=listening) == ("ward", None)


def striking(own, hp, *answers):
    pair = fighter("a", "red", "a1", more=f"hp = 9, {own}"), fighter("b", "blue", "b1", more=f"hp = {hp}")
    return asked(played(scenario(*pair)), Strike("attack", "b"), *answers)


@pytest.mark.parametrize(("bab", "answer"), [(9, None), (10, "torso")])
def test_an_opening_is_foregone_when_every_part_is_hit_alike(bab, answer):
    assert striking(f"bab = {bab}", 30) == ("open", answer)


@pytest.mark.parametrize(("bab", "hp", "answer"), [(20, 4, "open"), (20, 5, None), (0, 4, None)])
def test_an_aim_is_foregone_when_every_part_is_hit_alike_and_any_hit_fells(bab, hp, answer):
    assert striking(f"bab = {bab}, str = 16", hp, "torso") == ("aim", answer)


def test_an_order_and_an_opportunity_are_always_asked():
    session = played(scenario(fighter("a", "red", "b1"), fighter("b", "blue", "a1")))
    assert foregone_answer(session.state) is None
    assert asked(session, Walk("move", squares("c1"))) == ("opportunity", None)

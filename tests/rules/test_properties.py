"""Random orders, legal and not, on random boards."""

from random import Random

import pytest

from game.engine.battle import Battle, Refused
from game.model.questions import AskOrder
from game.play.dice import Dice
from game.play.session import Session
from game.rules.distance import distance
from game.rules.ground import fits
from game.rules.reach import engagement_lasts, reach_of
from game.words.log import Log
from tools.stress.random_battles import legal_answer, random_scenario, wild_order


def assert_sound(state):
    """Between orders, that is: a mover may be on an ally while a question is open."""
    for place, fighter in enumerate(state.standing):
        assert fits(state.grid, fighter.at, fighter.position.span)
        assert all(distance(fighter.position, other.position) > 0 for other in state.standing[:place])
        assert fighter.reach == reach_of(fighter.profile, fighter.weapon)
        assert fighter.length.length == fighter.weapon.length
        assert not (fighter.ward and (fighter.stance.prone or fighter.grapple or fighter.reach.outer < 10))
        if fighter.grapple:
            assert state.fighters[fighter.grapple.other].grapple.other == fighter.id
    for fighter in state.fighters.values():
        for held in fighter.engagement.held:
            other = state.fighters[held.over]
            assert engagement_lasts(state.grid, fighter, other)
            assert all(theirs.over != fighter.id for theirs in other.engagement.held)


def play(seed):
    """Yields the session before each answer that is accepted, with that answer."""
    rng, session = Random(seed), Session(random_scenario(seed, format=1 + seed % 2), seed=seed)
    while not session.state.ended:
        before, dice, length = session.state, session.dice.state, len(session.history)
        answer = wild_order(rng, before) if rng.random() < 0.6 else legal_answer(rng, before)
        try:
            beat = session.answer(answer)
        except Refused:
            assert (session.state, session.dice.state, len(session.history)) == (before, dice, length)
            assert session.battle.collect() == ()
        else:
            yield before, dice, answer, beat


@pytest.mark.parametrize("seed", range(40))
def test_no_order_breaks_the_board_and_a_refusal_changes_nothing(seed):
    for _, _, _, beat in play(seed):
        Log(beat.state.scenario).lines(beat.events)
        if isinstance(beat.state.question, AskOrder):
            assert_sound(beat.state)
    assert beat.state.ended


@pytest.mark.parametrize("seed", range(100, 104))
def test_the_same_seed_gives_the_same_battle(seed):
    assert list(play(seed)) == list(play(seed))


@pytest.mark.parametrize("seed", range(200, 208))
def test_a_snapshot_restored_at_any_question_goes_on_identically(seed):
    moments = list(play(seed))
    Random(seed).shuffle(moments)
    twin = Battle(moments[0][0])
    for before, dice_state, answer, beat in moments:
        dice = Dice(dice_state)
        twin.restore(before)
        twin.answer(answer)
        while check := twin.state.check:
            twin.roll(dice.faces(check))
        assert (twin.collect(), twin.state) == (beat.events, beat.state)


def test_the_dice_are_fair():
    from collections import Counter

    from game.model.checks import Amount, Roll
    from game.model.record import DiceState

    faces = Counter(Dice(DiceState(7)).faces(Amount(Roll("a", "damage", (), 20_000, 20)))[0])
    assert sorted(faces) == list(range(1, 21))
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 43.8  # chi-squared, 19 df, p = 0.001

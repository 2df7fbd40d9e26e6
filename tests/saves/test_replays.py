from random import Random

import pytest
from msgspec.structs import replace

from game.model.questions import AskOrder
from game.model.scenario import FixedDice
from game.play.luck import luck
from game.play.referee import Referee
from game.play.replay import Replay
from game.play.saves import capture
from game.play.session import Session
from game.rules import bonuses
from tests.boards import fighter, played, scenario
from tools.stress.random_battles import legal_answer, random_scenario


def fought(seed):
    start = replace(random_scenario(seed, rounds=3), dice=(FixedDice("f0", "attack", (20, 1)),))
    rng, session = Random(seed), Session(start, seed=seed)
    answers, beats = [], []
    while not session.state.ended:
        answers.append(legal_answer(rng, session.state))
        beats.append(session.answer(answers[-1]))
    return Replay(capture(session, "replay")), answers, beats


def test_a_replay_shows_what_happened_whatever_the_rules_now_say(monkeypatch):
    replay, _, beats = fought(1)
    monkeypatch.setattr(bonuses, "nonzero", None)
    assert list(iter(replay.forward, None)) == beats
    replay.seek(replay.rounds[2])
    assert replay.state.round.number == 2


def test_stepping_back_goes_an_order_at_a_time_to_the_start():
    replay, answers, _ = fought(2)
    replay.seek(replay.length)
    steps = 0
    while replay.position:
        replay.back()
        steps += 1
        assert isinstance(replay.state.question, AskOrder)
    assert steps == sum(not isinstance(answer, str) for answer in answers)


def test_taking_over_meets_the_same_dice():
    replay, answers, beats = fought(3)
    replay.seek(10)
    session = replay.take_over()
    assert [session.answer(answer) for answer in answers[10:]] == beats[10:]


@pytest.mark.parametrize("seed", range(8))
def test_the_exported_script_plays_the_same_battle_with_any_seed(seed):
    replay, _, beats = fought(seed)
    script = replay.export_script().read_text(encoding="utf-8").splitlines()
    *events, state = Referee(replay.save.scenario, {}, seed=999).play(script)
    replay.seek(replay.length)
    assert (events, state) == (replay.events, beats[-1].state)


def test_luck_counts_a_feeble_blow_as_the_one_point_that_it_deals():
    weak = fighter("a", "red", "a1", more="hp = 20, str = 1, attack_bonus = 20")
    start = scenario(weak, fighter("b", "blue", "b1"), more="rules.engagement = false")
    session = played(start, "dice a damage 1; a attack b")
    red = luck(session.events, session.state)["red"]
    assert (red.damage, red.expected_damage) == (1, pytest.approx((6 + 2 + 3) / 8))


def test_luck_is_what_happened_against_what_was_likely():
    start = scenario(fighter("a", "red", "a1"), fighter("b", "blue", "b1"), more="rules.called_shots = false")
    session = played(start, "dice a damage 8; a attack b")
    red, blue = luck(session.events, session.state).values()
    assert (red.checks, red.won, red.expected) == (2, 2, pytest.approx(210 / 400 + 11 / 20))
    assert (blue.checks, blue.won, blue.expected) == (1, 0, pytest.approx(190 / 400))
    assert (red.damage, red.expected_damage) == (8, pytest.approx(4.5))
    assert blue.percentile < 0.5 < red.percentile

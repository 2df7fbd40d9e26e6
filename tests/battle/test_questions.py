"""The questions that interrupt an order, the policies that spare them, and the forecast before the click."""

import pytest

from game.model.events import Answered, Attacked
from game.model.orders import Strike, Walk
from game.play.session import Session
from game.storage.settings import POLICIES
from tests.battle.table import Table
from tests.boards import fighter, played, scenario

STURDY = "hp = 90, will = 30"
ASK = dict.fromkeys(POLICIES, "ask")
ANN, FOE = fighter("ann", "a", "b3", more=STURDY), fighter("foe", "b", "c3", more=STURDY)
PIKE = fighter("pike", "b", "f3", "longspear", STURDY)


def answers(table):
    return [(event.question, event.answer) for event in table.events(Answered)]


def spear_point(**options):
    return Table(played(scenario(PIKE, ANN, fighter("next", "a", "b1")), "pike ward; pike end"), **options)


def test_every_question_is_put_to_its_side_with_its_odds():
    table = spear_point(policies=ASK)
    table.play("pike")
    for side, label, odds in [
        ("pike", "Strike", "55% to hit"),
        ("ann", "Legs", "55% to be hit"),
        ("pike", "Head", "45% to hit"),
        ("pike", "Ward", "43% to hold"),
        ("ann", "Take the blow", "57% to pass"),
    ]:
        assert table.shows(f"answer for {side.capitalize()}")
        assert table.shows(odds)
        assert table.faults() == []
        table.play(label)
    assert answers(table) == [
        ("opportunity", "yes"), ("open", "legs"), ("aim", "head"), ("ward", "yes"), ("blow", "yes")
    ]  # fmt: skip
    assert table.asked == ("pike", "open")
    table.play("Arms")
    assert table.shows("of hits wound")
    table.play("Off arm")
    assert table.events(Attacked)[-1].attack.aim == "off_arm"


def test_by_default_only_the_ward_and_the_blow_are_asked():
    table = spear_point()
    table.play("pike")
    assert table.asked == ("pike", "ward")
    table.press("return")
    table.settle()
    assert table.asked == ("ann", "blow")
    table.press("1")
    table.settle()
    assert table.asked == ("ann", "order")
    assert answers(table)[3:5] == [("ward", "yes"), ("blow", "no")]


@pytest.mark.parametrize(("policy", "answer"), [("always", "yes"), ("never", "no")])
def test_a_policy_answers_unasked(policy, answer):
    table = spear_point(policies=dict.fromkeys(("opportunity", "ward", "blow"), policy))
    table.play("pike")
    assert table.asked == ("ann", "order")
    assert {("opportunity", answer), ("ward", answer)} <= set(answers(table))


def test_a_battle_resumed_at_a_question_asks_it():
    table = spear_point()
    table.play("pike")
    resumed = Table(Session(table.session.scenario, table.session.seats, history=table.session.history))
    resumed.play("Let pass")
    assert answers(resumed)[-1] == ("ward", "no")


def test_the_standing_opening_is_kept_and_aimed_at():
    table = Table(played(scenario(ANN, FOE)))
    table.play("Open the legs", "End turn")
    table.move(table.at("ann"))
    assert table.shows("Ann leaves the legs open")
    table.play("ann")
    attack = table.events(Attacked)[-1].attack
    assert (attack.opening, attack.aim) == ("legs", "legs")
    assert table.session.notes["opening ann"] == "legs"


@pytest.mark.parametrize(("opening", "asked_again"), [("Torso", False), ("Legs", True)])
def test_a_picked_aim_is_asked_again_only_if_the_opening_surprises(opening, asked_again):
    table = Table(played(scenario(ANN, FOE)), policies={"open": "ask"})
    table.hover(table.at("foe"))
    table.play("Aim at the head")
    assert table.shows("Hit the head")
    table.play("Go", opening)
    assert (table.asked == ("ann", "aim")) == asked_again
    if not asked_again:
        assert table.events(Attacked)[-1].attack.aim == "head"


def test_the_forecast_opens_into_its_modifiers():
    """The example in the rules: Marcus passes the ward 229 times in 400."""
    marcus = fighter("marcus", "a", "a2", more="hp = 200, bab = 12, speed = 20")
    dragon = fighter("dragon", "b", "e1", more='hp = 200, bab = 16, size = "huge"')
    start = scenario(dragon, marcus, more="[rules]\ncalled_shots = false")
    table = Table(played(start, "dragon ward; dragon end"))
    table.play("Charge")
    assert table.shows("Assumes Dragon takes the opportunity and wards")
    assert table.shows("Auto critical")
    tip = table.hover("You get past the ward of Dragon: 57%")
    assert "+12 base attack, +2 momentum, +2 charge" in tip
    assert "Ties go to Dragon" in tip
    pins = table.screen.hud.overlays().route.pins
    assert [(pin.kind, pin.at) for pin in pins] == [("provoke", (1, 1)), ("ward", (1, 1))]


BOY = fighter("boy", "a", "a1", "longspear", "hp = 10, attack_bonus = -5")


@pytest.mark.parametrize(
    ("bonus", "blow", "policies", "asked"),
    [
        (25, "false", {}, "champion order"),
        (5, "false", {}, "boy ward"),
        (25, "false", {"ward": "always_ask"}, "boy ward"),
        (25, "true", {"ward": "always"}, "champion order"),
        (5, "true", {"ward": "always"}, "champion blow"),
        (25, "true", {"ward": "always", "blow": "always_ask"}, "champion blow"),
    ],
)
def test_nobody_is_asked_about_a_ward_that_cannot_hold(bonus, blow, policies, asked):
    champion = fighter("champion", "b", "c1", more=f"hp = 60, attack_bonus = {bonus}")
    start = scenario(BOY, champion, fighter("next", "b", "d2"), more=f"rules.take_the_blow = {blow}")
    table = Table(played(start, "boy ward; boy end"), policies=policies)
    table.screen.command.give(Walk("step", ((1, 0),)))
    assert " ".join(table.asked) == asked
    if asked == "champion order":
        assert (table.state.actor.at, table.state.actor.health.hp) == ((1, 0), 60)


@pytest.mark.parametrize(
    ("penalty", "hp", "asked"),
    [(4, 90, ["open", "aim"]), (4, 1, ["open", "aim"]), (0, 90, ["aim"]), (0, 1, [])],
)
def test_openings_and_aims_that_are_all_alike_are_not_asked(penalty, hp, asked):
    start = scenario(
        ANN, fighter("foe", "b", "c3", more=f"hp = {hp}"), more=f"rules.guarded_penalty = {penalty}"
    )
    table, seen = Table(played(start), policies=ASK), []
    table.screen.command.give(Strike("attack", "foe"))
    while (question := table.state.question) and question.options:
        seen.append(question.kind)
        table.screen.flow.answer(question.options[0])
    assert seen == asked


@pytest.mark.parametrize(
    ("more", "bab", "lit"),
    [("", 0, True), ('allow.a = ["move", "attack"]', 0, False), ("even = true", 9, False)],
    ids=["usual", "in a lesson", "hopeless"],
)
def test_enter_gives_no_answer_that_a_lesson_may_contradict_or_that_cannot_succeed(more, bab, lit):
    pike = fighter("pike", "b", "f3", "longspear", f"{STURDY}, bab = {bab}")
    start = scenario(pike, ANN, more=f"{more}\n[rules]\ncalled_shots = false")
    table = Table(played(start, "pike ward; pike end"), policies={"ward": "always"})
    table.play("pike")
    assert table.asked == ("ann", "blow")
    assert table.shows("or Enter") == lit
    table.press("return")
    assert (("blow", "no") in answers(table)) == lit

from collections import Counter
from random import Random

import pytest
from pytest import approx

from game.engine.battle import Battle
from game.engine.forecast import forecast
from game.engine.plans import Planner
from game.model.checks import FAIL
from game.model.events import Attacked, Exposed, Fell, Manoeuvred, Wounded
from game.model.orders import Strike, Walk
from game.model.questions import AskOrder
from game.play.session import Session
from game.rules.legality import refusal
from game.words.terms import percent
from tests.boards import fighter, played, scenario, squares
from tools.stress.random_battles import legal_answer, random_scenario


def dragon(marcus_at):
    return played(
        scenario(
            fighter("dragon", "monsters", "e1", "bite", 'hp = 150, size = "huge", bab = 10, str = 22'),
            fighter(
                "marcus",
                "heroes",
                marcus_at,
                more='hp = 80, bab = 8, str = 18, speed = 20, armour = "full_plate"',
            ),
            more="rules.called_shots = false",
        ),
        "dragon ward; dragon end",
    ).state


@pytest.mark.parametrize(
    ("at", "order", "in_400"),
    [
        ("a2", Strike("charge", "dragon"), 229),
        ("b2", Walk("step", squares("c2")), 153),
        ("c2", Walk("move", squares("d2 d3")), 190),
    ],
)
def test_marcus_gets_past_the_ward_as_the_rules_say(at, order, in_400):
    (ward,) = [link for link in forecast(dragon(at), [order]).links if link.kind == "ward"]
    assert ward.chance == approx(in_400 / 400, abs=1e-12)
    assert dict(ward.cases[0].check.second.modifiers) == {"bab": 10, "strength": 6, "size": -2}


def enumerate_plan(start, orders, assumed):
    """Every outcome of every check, damage included, with nothing merged but states that are equal."""
    actor, battle, totals = start.turn.unit, Battle(start), Counter()
    target = getattr(orders[-1], "target", None)
    frontier = {None: (start, 0, frozenset(), 1.0)}
    while frontier:
        following = {}
        for state, given, marks, mass in frontier.values():
            question, over = state.question, state.ended or "falls" in marks
            if isinstance(question, AskOrder) and (given == len(orders) or refusal(state, orders[given])):
                over = True
            if over:
                totals.update(dict.fromkeys(marks, mass))
                for key, unit in (("damage_taken", actor), ("damage_dealt", target)):
                    if unit:
                        totals[key] += mass * (
                            start.fighters[unit].health.hp - state.fighters[unit].health.hp
                        )
                continue
            for outcome, share in state.check.odds() if state.check else [(None, 1.0)]:
                battle.restore(state)
                if state.check:
                    battle.settle(outcome)
                    roll = state.check.rolls[0]
                    if roll.kind == "ward":
                        totals["ward", state.check.second.unit] += mass * share * (outcome != FAIL)
                    elif roll.kind == "engagement":
                        totals["engagement", state.check.second.unit] += mass * share * (outcome != FAIL)
                elif isinstance(question, AskOrder):
                    battle.answer(orders[given])
                else:
                    battle.answer(assumed[question.unit, question.kind, question.other])
                events, now = battle.collect(), battle.state
                for event in events:
                    if isinstance(event, Attacked) and event.result != "miss":
                        attack = event.attack
                        link = (
                            ("hit", target) if attack.attacker == actor else ("opportunity", attack.attacker)
                        )
                        totals[link] += mass * share
                marked = marks | {mark for event in events if (mark := mark_of(event, actor))}
                step = given + isinstance(question, AskOrder)
                key = (step, marked, now.agenda, now.turn, now.litter, *now.fighters.values())
                following[key] = (now, step, marked, mass * share + following.get(key, (0,) * 4)[3])
        frontier = following
    return totals


def mark_of(event, actor):
    match event:
        case Attacked(attack, _, result) if attack.attacker == actor and result != "miss":
            return "lands"
        case Manoeuvred(won=True):
            return "lands"
        case Wounded(unit) if unit != actor:
            return "wounds"
        case Fell(unit):
            return "falls" if unit == actor else "kills"
        case Exposed():
            return "exposed"


def assert_exact(state, orders, answerer):
    told = forecast(state, orders, answerer)
    assumed = {(each.unit, each.question, each.other): each.answer for each in told.assumptions}
    counted = enumerate_plan(state, orders, assumed)
    for figure in ("lands", "wounds", "kills", "exposed", "falls", "damage_dealt", "damage_taken"):
        assert getattr(told, figure) == approx(counted[figure], abs=1e-9), figure
    links = Counter()
    for link in told.links:
        links[link.kind, link.other] += link.reached * link.chance
    for key, expected in links.items():
        name = {"wound": "wounds", "kill": "kills"}.get(key[0], key)
        if key[0] in ("opportunity", "ward", "engagement", "hit", "wound", "kill"):
            assert expected == approx(counted[name], abs=1e-9), key
    return told


@pytest.mark.parametrize("blow", ["no", "yes"])
@pytest.mark.parametrize("aim", ["torso", "legs", "main_arm", "head"])
def test_a_charge_into_a_ward_matches_an_enumeration(aim, blow):
    state = played(
        scenario(
            fighter("guard", "watch", "f3", "longspear", "hp = 7, bab = 2"),
            fighter("thief", "gang", "a3", "dagger", "hp = 11, bab = 3"),
        ),
        "guard ward; guard end",
    ).state
    answers = {"aim": aim, "blow": blow}
    told = assert_exact(
        state, [Strike("charge", "guard")], lambda s: answers.get(s.question.kind, s.question.options[0])
    )
    middle = "blow" if blow == "yes" else "ward"
    assert [link.kind for link in told.links][:3] == ["opportunity", middle, "engagement"]
    assert 0 < told.exposed < told.completes < 1


def test_random_plans_match_an_enumeration():
    kinds, checked = set(), 0
    for seed in range(120):
        rng, session = Random(seed), Session(random_scenario(seed, 7, 5, fighters=4), seed=seed)
        for _ in range(rng.randint(0, 25)):
            if not session.state.ended:
                session.answer(legal_answer(rng, session.state))
        state = session.state
        if not isinstance(state.question, AskOrder):
            continue
        kind = rng.choice(("attack", "attack", "charge", "grapple", "disarm", "sunder"))
        plan = Planner(state).strike(kind, rng.choice(state.foes(state.actor)).id)
        if plan.orders and len(forecast(state, plan.orders).links) <= 5:
            told = assert_exact(state, plan.orders, lambda s, rng=rng: rng.choice(s.question.options))
            kinds.update(link.kind for link in told.links)
            checked += 1
    assert checked >= 20
    assert kinds >= {"opportunity", "engagement", "hit", "wound", "kill", "touch", "grapple"}


def test_an_automatic_critical_is_certain():
    state = played(
        scenario(fighter("a", "red", "a1", "dagger"), fighter("b", "blue", "d1")), "a charge b; a end"
    ).state
    told = forecast(state, [Strike("attack", "a")])
    assert (told.lands, told.links[0].kind, told.links[0].chance, told.links[0].cases) == (1, "hit", 1, ())


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-9, "<1%"), (0.005, "<1%"), (0.385, "39%"), (0.996, ">99%"), (1, "100%")],
)
def test_nothing_uncertain_rounds_to_nothing_or_everything(chance, text):
    assert percent(chance) == text

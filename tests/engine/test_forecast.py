from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx

from game.engine.battle import Battle
from game.engine.branches import Branches
from game.engine.forecast import default_answer, forecast
from game.engine.plans import Planner
from game.model.checks import FAIL, Amount, Contest, Roll
from game.model.events import Attacked, Burned, Exposed, Fell, Floored, Manoeuvred, Wounded
from game.model.frames import CallShot, Harm
from game.model.orders import Strike, Walk
from game.model.questions import AskOrder, Attack
from game.model.state import Agenda
from game.play.session import Session
from game.rules.legality import refusal
from game.words.terms import percent
from tests.boards import fighter, played, scenario, squares
from tools.bench.forecast import CASES, answerer, lane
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


def enumerate_plan(start, orders, assumed, target=None):
    """Every outcome of every check, damage included, with nothing merged but states that are equal."""
    actor, battle, totals = start.turn.unit, Battle(start), Counter()
    target = target or getattr(orders[-1], "target", None)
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
                    if isinstance(state.check, Contest):
                        second, won = state.check.second.unit, outcome != FAIL
                        if actor in (roll.unit, second):
                            other, won = (second, won) if roll.unit == actor else (roll.unit, not won)
                            totals[roll.kind, other] += mass * share * won
                elif isinstance(question, AskOrder):
                    battle.answer(orders[given])
                else:
                    battle.answer(assumed[question.unit, question.kind, question.other])
                events, now = battle.collect(), battle.state
                for event in events:
                    if isinstance(event, Burned):
                        totals["burns", event.unit] += mass * share
                    if isinstance(event, Attacked) and event.result != "miss":
                        attack = event.attack
                        kind = "opportunity" if attack.target == actor else "assist"
                        link = ("hit", target) if attack.attacker == actor else (kind, attack.attacker)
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
        case Floored():
            return "floors"


def assert_exact(state, orders, answerer):
    told = forecast(state, orders, answerer)
    assumed = {(each.unit, each.question, each.other): each.answer for each in told.assumptions}
    counted = enumerate_plan(state, orders, assumed)
    for figure in ("lands", "wounds", "kills", "exposed", "falls", "floors", "damage_dealt", "damage_taken"):
        assert getattr(told, figure) == approx(counted[figure], abs=1e-9), figure
    links = Counter()
    for link in told.links:
        if link.kind == "fire":
            links["burns", link.other] += link.reached
        else:
            links[link.kind, link.other] += link.reached * link.chance
    for key, expected in links.items():
        name = {"wound": "wounds", "kill": "kills"}.get(key[0], key)
        if key[0] not in ("blow", "touch"):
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


@pytest.mark.parametrize("case", CASES)
def test_a_run_through_a_crowd_matches_an_enumeration(case):
    gear = f'{CASES[case].gear}, weapons = ["pin"]'.replace('weapons = ["longspear"]', "").lstrip(", ")
    base = "longspear" if "longspear" in CASES[case].gear else "dagger"
    crowd = CASES[case]._replace(
        gear=f"{gear}, str = 10", hp=4, more=f'[weapons.pin]\nbase = "{base}"\ndamage = "1d2"\n'
    )
    state, orders = lane(3 - crowd.charge - (crowd.charge and crowd.ward), crowd)
    assert assert_exact(state, orders, answerer(crowd)).falls > 0


@pytest.mark.parametrize("case", ["a run", "aims at the main_arm", "a charge at warders"])
def test_twice_the_crowd_makes_about_twice_the_forks(case):
    def forks(foes):
        branches = Branches(*lane(foes, CASES[case]), answerer(CASES[case]))
        list(branches.grow())
        return len(branches.forks)

    assert forks(12) < 2.5 * forks(6)


def test_a_shove_onto_two_allies_spears_matches_an_enumeration():
    state = played(
        scenario(
            fighter("ann", "a", "b3", "dagger", "hp = 4"),
            fighter("foe", "b", "c3", "dagger", "hp = 6"),
            fighter("left", "a", "e2", "dagger"),
            fighter("right", "a", "e4", "dagger"),
            more='rules.orders = ["shove"]',
        )
    ).state
    told = assert_exact(state, [Strike("shove", "foe")], default_answer)
    assert {("shove", "foe"), ("assist", "left"), ("assist", "right")} <= {
        (link.kind, link.other) for link in told.links
    }
    assert 0 < told.kills < told.lands


@pytest.mark.parametrize(("hp", "faces"), [(1, 8), (2, 7), (8, 1), (9, 0)])
def test_a_blow_kills_when_it_deals_all_the_hit_points(hp, faces):
    pair = (
        fighter("a", "red", "a1", "stick", "hp = 9, str = 10"),
        fighter("b", "blue", "b1", "stick", f"hp = {hp}"),
    )
    stick = '[weapons.stick]\nbase = "longsword"\ndamage = "1d8"\nmultiplier = 2\ncritical_from = 20'
    told = forecast(played(scenario(*pair, more=stick)).state, [Strike("attack", "b")])
    critical = told.lands / 20
    doubled = sum(a + b >= hp for a, b in product(range(1, 9), repeat=2)) / 64
    assert told.kills == approx((told.lands - critical) * faces / 8 + critical * doubled)
    assert told.links[-1].chance == approx(told.kills / told.lands)


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (3, 1), (1, 6), (4, 2), (3, 7)])
def test_the_odds_of_a_sum_are_those_of_its_faces(count, sides):
    sums = Counter(sum(faces) + 2 for faces in product(range(1, sides + 1), repeat=count))
    odds = Amount(Roll("a", "damage", (("strength", 2),), count, sides)).odds()
    assert dict(odds) == {total: ways / sides**count for total, ways in sums.items()}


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


def test_blows_traded_back_and_forth_match_an_enumeration():
    """Whether a blow is struck depends on the other's hit points, so the two are not independent."""
    pair = fighter("a", "red", "a1", "dagger", "hp = 6"), fighter("b", "blue", "b1", "dagger", "hp = 5")
    state = played(scenario(*pair, more="rules.called_shots = false")).state
    there, back = CallShot(Attack("a", "b")), CallShot(Attack("b", "a"))
    frames = (there, Harm("b", "b", 1), back, there, back, *state.agenda.frames)
    state = Battle(replace(state, agenda=Agenda(frames))).state
    told, counted = forecast(state, []), enumerate_plan(state, [], {}, "b")
    for figure in ("kills", "falls", "damage_dealt", "damage_taken"):
        assert getattr(told, figure) == approx(counted[figure], abs=1e-9), figure

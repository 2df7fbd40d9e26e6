"""The forecast against a plain enumeration, for all that format 2 adds."""

from random import Random

import pytest

from game.engine.forecast import default_answer, forecast
from game.engine.foregone import foregone_answer
from game.engine.plans import Planner
from game.model.orders import END, Strike, Walk
from game.model.questions import AskOrder
from game.play.session import Session
from game.rules.orders import kinds_shaped
from tests.boards import FIELD, fighter, played, squares
from tests.engine.test_forecast import assert_exact
from tests.rules.test_format_2 import scenario, typed
from tools.stress.random_battles import legal_answer, random_scenario

PINS = """
[weapons.pin]
base = "longspear"
damage = "1d2"
[weapons.dart]
base = "javelin"
damage = "1d3"
"""


def position(*fighters, row=None, script=""):
    """`row` is the third of the field."""
    rows = FIELD.split()
    rows[2] = row or rows[2]
    return played(scenario(*fighters, board="\n".join(rows), more=PINS), script).state


def kinds(told):
    return [link.kind for link in told.links]


def random_plans(seeds):
    for seed in seeds:
        rng, session = Random(seed), Session(random_scenario(seed, 7, 5, fighters=4, format=2), seed=seed)
        for _ in range(rng.randint(0, 25)):
            if not session.state.ended:
                session.answer(legal_answer(rng, session.state))
        state = session.state
        if not isinstance(state.question, AskOrder):
            continue
        planner, foe = Planner(state), rng.choice(state.foes(state.actor)).id
        plans = [planner.strike(kind, foe) for kind in kinds_shaped(Strike)]
        plans += [planner.walk(rng.choice(sorted(planner.destinations)))] if planner.destinations else []
        if plans := [plan for plan in plans if plan.orders and not plan.refusal]:
            yield state, rng.choice(plans).orders, lambda s, rng=rng: rng.choice(s.question.options)


def test_random_plans_match_an_enumeration():
    seen = set()
    for state, orders, answerer in random_plans(range(70)):
        if len(forecast(state, orders).links) <= 3:
            seen.update(kinds(assert_exact(state, orders, answerer)))
    assert seen >= {"shove", "feint", "fire", "opportunity", "hit"}


@pytest.mark.parametrize("kind", ["shove", "hook"])
@pytest.mark.parametrize("ground", [".", "*", "x", "~", "+"])
def test_a_foe_is_forced_onto_a_point_and_whatever_lies_there(kind, ground):
    at = "c3" if kind == "shove" else "f3"
    state = position(
        fighter("ann", "a", at, "bill", "hp = 4"),
        fighter("foe", "b", "d3", "dagger", "hp = 9"),
        fighter("pal", "a", "e1", "pin", "hp = 4"),
        fighter("far", "b", "j5"),
        row=f"....{ground}.....",
    )
    told = assert_exact(state, [Strike(kind, "foe")], default_answer)
    assert ("fire" in kinds(told), "assist" in kinds(told)) == (ground == "*", ground not in "x~")
    assert (told.kills == pytest.approx(told.lands)) == (ground in "x~")


def test_a_foe_with_no_room_is_floored():
    state = position(fighter("ann", "a", "c3"), fighter("foe", "b", "d3"), row="....#.....")
    told = assert_exact(state, [Strike("shove", "foe")], default_answer)
    assert 0 < told.floors == told.lands


@pytest.mark.parametrize("opening", ["torso", "head", "arms", "legs"])
def test_a_guard_taken_up_on_the_way_counts_for_the_rest_of_the_plan(opening):
    state = position(
        fighter("s", "red", "e3", "pin", "hp = 5"),
        fighter("f", "blue", "a3", "dagger", "hp = 12"),
        script="s ward; s end",
    )

    def answerer(asking):
        return opening if asking.question.kind == "open" else default_answer(asking)

    told = assert_exact(state, [Strike("charge", "s")], answerer)
    last = {link.kind: link.cases[0].check.rolls[0].modifiers for link in told.links if link.cases}
    assert ("guard_head" in dict(last["engagement"])) == (opening == "head")
    assert ("guard_legs" in dict(last["kill"])) == (opening == "legs")


def test_each_fire_on_a_path_is_a_link_and_the_blow_at_its_end_is_counted():
    state = position(
        fighter("f", "blue", "a3", "dagger", "hp = 14"),
        fighter("s", "red", "e3", more="hp = 4"),
        row=".**.......",
    )
    told = assert_exact(state, [Walk("move", squares("b3 c3 d3")), Strike("attack", "s")], default_answer)
    first, second = told.links[:2]
    assert (first.kind, first.at, first.chance) == ("fire", *squares("b3"), 0)
    assert (second.kind, second.chance) == ("fire", pytest.approx(told.falls))


def test_a_feint_after_an_approach_depends_on_who_won_the_engagement():
    state = position(fighter("f", "blue", "a3", "dagger"), fighter("s", "red", "d3"))
    told = assert_exact(state, [Walk("move", squares("b3 c3")), Strike("feint", "s")], default_answer)
    engagement, feint = told.links
    assert feint.reached == pytest.approx(1 - engagement.chance)


@pytest.mark.parametrize(
    ("actor", "at", "row"),
    [
        (fighter("f", "blue", "a3", "dart"), "e3", None),
        (typed("f", "dragon", "blue", "a2"), "d3", None),
        (typed("f", "dragon", "blue", "a2"), "g3", None),
        (fighter("f", "blue", "a3", "dagger"), "d3", ".D........"),
    ],
    ids=["thrown", "near the dragon", "far from the dragon", "a door"],
)
def test_an_attack_matches_an_enumeration(actor, at, row):
    state = position(actor, fighter("s", "red", at, "dagger", "hp = 14, initiative = 0"), row=row)
    walk = [Walk("move", squares("b3 c3"))] if row else []
    assert assert_exact(state, [*walk, Strike("attack", "s")], default_answer).lands > 0


@pytest.mark.parametrize(("path", "kind"), [("c3 d3", "blow"), ("c3 d3 d2 d1", "ward")])
def test_the_blow_is_counted_only_where_it_may_be_taken(path, kind):
    state = position(
        fighter("s", "red", "e3", "pin"), fighter("f", "blue", "b3", more="hp = 9"), script="s ward; s end"
    )

    def eager(asking):
        return "yes" if asking.question.kind == "blow" else default_answer(asking)

    assert kinds(assert_exact(state, [Walk("move", squares(path))], eager))[1] == kind


def test_a_swarm_that_fouls_a_ward_on_its_way_is_not_warded():
    state = position(
        typed("s", "levy", "red", "e3"), typed("f", "swarm", "blue", "b3", 1), script="s ward; s end"
    )

    def patient(asking):
        return "no" if asking.question.kind in ("ward", "opportunity") else default_answer(asking)

    told = assert_exact(state, [Walk("move", squares("c3 d3")), Strike("attack", "s")], patient)
    assert "ward" not in kinds(told)


def test_an_opening_is_never_foregone_while_it_is_a_guard():
    state = position(fighter("f", "blue", "a3", more="hp = 9, bab = 30"), fighter("s", "red", "b3", "dagger"))
    session = Session(state.scenario, seed=1)
    for side in session.seats:
        session.seat(side, "human")
    while session.state.question.kind != "open":
        session.answer(Strike("attack", "s") if session.state.turn.unit == "f" else END)
    assert foregone_answer(session.state) is None

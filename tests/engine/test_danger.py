from random import Random

import pytest
from msgspec.structs import replace

from game.engine.battle import Battle
from game.engine.danger import Menace, lifted
from game.model.components import Health
from game.model.frames import BeginTurn
from game.model.grid import space, square_name
from game.model.orders import Strike, Walk
from game.model.questions import AskOrder
from game.model.state import Agenda, Contention
from game.play.referee import Endangered, Referee
from game.play.script import Unreadable
from game.play.session import Session
from game.rules.ground import feet_to_halves, has_room, links, overlapping
from game.rules.legality import legal_orders, refusal
from game.rules.setup.muster import muster
from game.storage.scenario import make_unit
from game.words.referee.report import danger_object
from tests.boards import fighter, played, scenario, squares
from tools.stress.random_battles import legal_answer, random_scenario


def walks(state):
    """A path for every end, and every set of doors opened on the way."""
    actor, span = state.actor, state.actor.position.span
    steps, foes = links(state.grid, span), overlapping(state.foes(actor), span)
    best, edge = {}, [(0, (actor.at,), frozenset())]
    for spent, path, doors in edge:
        for to, cost in steps[path[-1]].items():
            key = to, doors | state.grid.doors.intersection(space(to, span))
            if to not in foes and spent + cost < best.get(key, (feet_to_halves(actor.profile.speed) + 1,))[0]:
                best[key] = spent + cost, (*path, to)
                edge.append((*best[key], key[1]))
    return [Walk("move", path[1:]) for _cost, path in best.values()]


def strikes_in_play(state, unit, target):
    """Plays the fighter's next turn every way, through the engine, with nobody reacting."""
    battle = Battle(replace(state, agenda=Agenda((BeginTurn(state.round.order.index(unit)),))))
    unexplored, seen = [battle.state], set()
    while unexplored:
        state = unexplored.pop()
        if any(not refusal(state, Strike(kind, target)) for kind in ("attack", "charge")):
            return True
        others = [o for o in legal_orders(state) if not isinstance(o, Strike)] if state.turn.move else []
        steps = [Walk("step", (to,)) for to in links(state.grid, state.actor.position.span)[state.actor.at]]
        for order in [
            *(o for o in others if not isinstance(o, Walk)),
            *steps,
            *walks(state) * state.turn.move,
        ]:
            if order.kind in ("end", "delay") or refusal(state, order):
                continue
            battle.restore(state)
            battle.answer(order)
            while not isinstance(battle.state.question, AskOrder):
                if battle.state.check:
                    battle.settle(battle.state.check.odds()[0][0])
                else:
                    battle.answer("no")
            after = battle.state
            key = after.actor.position, after.actor.arms, after.actor.stance, after.actor.grapple
            key += after.turn.move, after.turn.stepped, after.turn.moved, after.grid
            if after.turn.standard and key not in seen:
                seen.add(key)
                unexplored.append(after)
        if not state.turn.move and state.actor.grapple and state.actor.grapple.began:
            battle.restore(state)
            battle.answer(next(order for order in legal_orders(state) if order.kind == "release"))
            unexplored.append(battle.state)
    return False


def position(seed, format):
    """Some way into a random battle, with a fighter who may be floored, dazed or unloaded."""
    rng = Random(seed)
    start = replace(random_scenario(seed, 9, 6, 5, format=format), triggers=(), goals=())
    session = Session(start, seed=seed)
    state = session.state
    for _ in range(rng.randrange(30)):
        if session.answer(legal_answer(rng, session.state)).state.ended:
            break
        state = session.state if isinstance(session.state.question, AskOrder) else state
    one = rng.choice([f for f in state.standing if f.grapple] or state.standing)
    one = replace(
        one,
        profile=replace(one.profile, speed=rng.choice((10, 15, 20))),
        health=Health(999),
        stance=replace(one.stance, prone=rng.random() < 0.2, dazed=rng.random() < 0.2, breath=()),
        arms=replace(one.arms, held=replace(one.weapon, loaded=not one.weapon.reloads or rng.random() < 0.5)),
    )
    return rng, replace(state.imagine(one), contention=Contention()), one


def disagreements(seed, format, samples):
    rng, state, one = position(seed, format)
    found, foe_side = Menace(state, one.id).squares, state.foes(one)[0].profile.side
    free = [at for at in sorted(state.grid.walkable - state.grid.doors) if not state.fighter_at(at)]
    # Mistakes lie along the edge of the area.
    rng.shuffle(free)
    free.sort(key=lambda at: all((to in found) == (at in found) for to in links(state.grid, 1)[at]))
    wrong = [f.id for f in state.foes(one)[:1] if strikes_in_play(state, one.id, f.id) != (f.at in found)]
    for at in free[:samples]:
        mark = muster(make_unit("bandit", foe_side, at, "mark", format))
        field = replace(state.imagine(mark), round=replace(state.round, order=(*state.round.order, "mark")))
        if strikes_in_play(field, one.id, "mark") != (at in found):
            wrong.append(square_name(at))
    assert all(has_room(state.grid, at, 1) for at in found)
    return wrong


@pytest.mark.parametrize("format", [1, 2])
def test_danger_is_what_playing_every_turn_through_the_engine_finds(format):
    assert {seed: wrong for seed in range(14) if (wrong := disagreements(seed, format, 4))} == {}


def danger(start, script="", unit="a"):
    *_, found, _state = Referee(start, {}, even=True).play([*script.split(";"), f"danger {unit}"])
    assert isinstance(found, Endangered)
    return " ".join(danger_object(*found)["squares"])


LANE = "." * 12
SLOW = "hp = 30, speed = 15"


def lane(weapon="longsword", board=LANE, **more):
    return scenario(fighter("a", "x", "a1", weapon, SLOW), fighter("b", "y", "l1"), board=board, **more)


def test_a_charge_reaches_twice_as_far_but_not_over_mud():
    assert danger(lane()) == "b1 c1 d1 e1 f1 g1 h1"
    assert danger(lane("longspear")) == "b1 c1 d1 e1 f1 g1 h1 i1", "b1 by stowing the spear for a punch"
    assert danger(lane(board=".," + "." * 10)) == "b1 c1 d1"


def test_a_bow_reaches_all_that_it_can_see():
    assert danger(lane("shortbow", "......#.....")) == "b1 c1 d1 e1 f1"


def test_a_spear_can_open_a_door_and_strike_through_it():
    assert "c1" in danger(lane("longspear", ".D..........", format=2))


def test_a_drawn_breath_counts_although_the_breather_cannot_come():
    state = played(lane(board="..~.........", format=2)).state
    breather = replace(state.actor, stance=replace(state.actor.stance, breath=squares("d1 e1")))
    assert Menace(state.imagine(breather), "a").squares == set(squares("b1 d1 e1"))


def test_a_fighter_who_moves_away_no_longer_blocks_the_way():
    state = played(scenario(fighter("a", "x", "a1"), fighter("b", "y", "c1"), board=LANE)).state
    assert squares("e1")[0] not in Menace(state, "a").squares
    assert next(Menace(lifted(state, "b"), "a").ways(state.fighters["b"].placed((4, 0)))).kind == "move"


def test_a_fighter_may_be_called_danger():
    start = scenario(fighter("danger", "x", "a1", more=SLOW), fighter("b", "y", "l1"), board=LANE)
    assert danger(start, "danger move b1", "DANGER") == "a1 c1 d1 e1 f1 g1 h1 i1"


@pytest.mark.parametrize(("line", "cause"), [("danger", "danger FIGHTER"), ("danger zed", "unknown fighter")])
def test_danger_needs_a_fighter(line, cause):
    with pytest.raises(Unreadable, match=cause):
        list(Referee(lane(), {}).play([line]))

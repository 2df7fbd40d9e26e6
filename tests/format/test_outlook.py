"""The checker's proofs, held to the rules and to battles that are really played."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from game.model.components import Position
from game.model.grid import TERRAIN, Grid, space
from game.model.scenario import Cue, Goal, Line, Paint, Trigger
from game.model.triggers import Convert, Dismiss, Equip, Heal, Injure, PutChoice, Quantity, Transport, Whom
from game.play.session import Session
from game.rules.ground import feet_to_halves, fits, links
from game.rules.orders import ORDERS
from game.rules.reach import can_strike, in_range
from game.rules.sight import barred
from game.storage.scenario import stock
from game.storage.scenario.check.goals import Prospects
from game.storage.scenario.check.outlook import Possibilities
from game.storage.scenario.check.reachable import Access
from game.storage.scenario.check.striking import armed, could_strike
from game.storage.scenario.read.scenario import with_story_orders
from tools.stress.random_battles import legal_answer, random_scenario


def rough_grid(rng, symbols, grass):
    return Grid(tuple("".join(rng.choices([*symbols, *"." * grass], k=8)) for _ in range(7)))


def opened(grid):
    return grid.painted(tuple(grid.doors), "/")


def within(grid, span, starts, feet):
    spent, queue = dict.fromkeys(starts, 0), list(starts)
    for at in queue:
        for to, cost in links(grid, span)[at].items():
            if spent[at] + cost < spent.get(to, feet_to_halves(feet) + 1):
                spent[to] = spent[at] + cost
                queue.append(to)
    return set(spent)


def test_a_turns_walk_is_the_rules_own_on_plain_ground_and_never_less_on_any():
    for seed in range(300):
        rng, span, plain = Random(seed), 1 + seed % 3, seed % 2
        grid = rough_grid(rng, ",#~" if plain else TERRAIN, 3 * span**2 * (1 if plain else 3))
        access, best, speed = Access(grid), opened(grid), rng.choice((5, 10, 15, 20))
        for start in rng.sample(sorted(grid.walkable), 3):
            if fits(grid, start, span):
                twice = within(best, span, within(best, span, [start], speed), speed)
                real = twice | within(best, span, [start], 2 * speed)
                found = set(access.squares(access.walk(access.bits([start]), span, speed)))
                assert found == real if plain else found >= real


def test_a_blow_that_the_rules_allow_is_found_and_no_other():
    for seed in range(150):
        rng, unit = Random(seed), random_scenario(seed, format=1 + seed % 2).units[0]
        grid = rough_grid(rng, "###" + "".join(TERRAIN), 12)
        access, grid = Access(grid), opened(grid)
        for fighter in armed(unit, unit.weapons):
            span = fighter.position.span
            for at in [at for at in sorted(grid.walkable) if fits(grid, at, span)][::9]:
                for to in sorted(grid.walkable - set(space(at, span)))[::3]:
                    placed, target = fighter.placed(at), Position(to)
                    shot = in_range(placed, target) and not barred(grid, placed.position, target)
                    found = could_strike(access, fighter, access.bits([at]), access.bits([to]), 1)
                    assert found == (shot or can_strike(grid, placed, target))


def plotted(seed, format):
    """A cramped, slow battle full of goals and triggers, of which many are impossible."""
    rng, base = Random(seed), random_scenario(seed, width=9, height=5, fighters=6, rounds=4, format=format)
    everyone = [
        replace(u, profile=replace(u.profile, speed=rng.choice((0, 5, 10, 30)), max_hp=3)) for u in base.units
    ]
    units, spare = everyone[:4], everyone[4:]
    ids, sides = [unit.profile.id for unit in everyone], [side.id for side in base.sides]
    squares = [(x, y) for x in range(9) for y in range(5)]
    zones = {name: space((rng.randrange(8), rng.randrange(4)), rng.choice((1, 2))) for name in "abcd"}

    def maybe(choices, chance=0.3):
        return rng.choice(list(choices)) if rng.random() < chance else None

    def goal(side, whole=True):
        zone, rounds = rng.choice("abcd"), rng.randint(2, 5)
        return rng.choice([
            Goal(side, "reach", zone, count=rng.randint(1, 2)),
            Goal(side, "escort", zone, rng.choice(ids)),
            Goal(side, "slay", unit=rng.choice(ids)),
            Goal(side, "hold", zone, rounds=rounds - 1),
            Goal(side, "survive", rounds=rounds),
            *([Goal(side, "all", parts=(goal(side, False), goal(side, False)))] if whole else []),
        ])  # fmt: skip

    def paint():
        column = [(x, y) for x in [rng.randrange(9)] for y in range(5)]
        return Paint(
            tuple(maybe([column], 0.6) or rng.sample(squares, 5)), maybe(TERRAIN) or rng.choice("#~.")
        )

    triggers = [Trigger("round", terrain=(paint(), paint()))]
    for number in range(8):
        on = maybe(("round", "turn", "enter"), 0.5) or rng.choice(get_args(Cue))
        trigger = Trigger(
            on,
            id=f"t{number}",
            after=maybe([f"t{n}" for n in range(number)]) if number else None,
            round=maybe(range(1, 5), 0.6 if on == "round" else 0.2),
            order=maybe(ORDERS, 0.8) if on == "order" else None,
            say=(Line("Now."),),
            terrain=(paint(),) * (rng.random() < 0.3),
            reinforce=(spare.pop(),) if spare and (rng.random() < 0.3 or number > 5) else (),
            goals=(goal(rng.choice(sides)),) * (rng.random() < 0.2),
            replace_goals=rng.random() < 0.03,
            win=maybe(sides, 0.03),
        )
        if on != "round":
            zone = maybe(zones, 1 if on == "enter" else 0.2)
            trigger = replace(trigger, unit=maybe(ids), side=maybe(sides), zone=zone)
        triggers.append(trigger)
    goals = tuple(goal(side) for side in sides if rng.random() < 0.6)
    return replace(base, units=tuple(units), zones=zones, goals=goals, triggers=tuple(triggers))


def fated(seed):
    """The same, with triggers that ask questions and act on fighters."""
    rng, base = Random(f"{seed} fates"), plotted(seed, 2)
    ids, sides = [unit.profile.id for unit in base.everyone], [side.id for side in base.sides]

    def fate():
        whom = rng.choice([Whom(), Whom(rng.choice(ids)), Whom(side=rng.choice(sides)), Whom(zone="a")])
        plain = [
            Injure(whom, Quantity(0, 1, 4)),
            Heal(whom, Quantity(2)),
            Dismiss(whom),
            Transport(whom, "b"),
        ]
        gift = Equip(whom, (stock(2).weapons[rng.choice(("longbow", "pike", "claws"))],))
        return rng.choice([*plain * 2, Convert(whom, rng.choice(sides)), Heal(whom, Quantity(2), True), gift])

    triggers, answers = list(base.triggers), []
    for number in rng.sample(range(len(triggers)), 4):
        asks = rng.random() < 0.3
        effect = PutChoice(Line("Well?"), rng.choice(sides)) if asks else fate()
        again = rng.random() < 0.5 and not (triggers[number].reinforce or triggers[number].goals)
        triggers[number] = replace(triggers[number], then=(effect,), repeat=again)
        answers += [Trigger("picked", then=(fate(),), offered_by=number, label="So") for _ in "ab" * asks]
    return with_story_orders(replace(base, triggers=(*triggers, *answers)))


def play_against_the_outlook(seed, format):
    """Returns whether anyone won, and how many warnings there were."""
    scenario, rng = fated(seed) if format == "fated" else plotted(seed, format), Random(seed)
    outlooks, places = Possibilities.both(scenario), [("triggers", n) for n in range(len(scenario.triggers))]
    goals = {("goals", n): goal for n, goal in enumerate(scenario.goals)}
    for place, trigger in zip(places, scenario.triggers, strict=True):
        goals |= {(*place, "goals", n): goal for n, goal in enumerate(trigger.goals)}
    warnings = list(Prospects(outlooks, goals, places).warnings())
    battle = Session(scenario, seed=seed)
    while True:
        state, now = battle.state, battle.state.round.number
        if state.question and state.question.kind == "order":
            taken = [square for fighter in state.standing for square in fighter.squares]
            assert len(taken) == len(set(taken)), seed
        for outlook in outlooks:
            assert all(outlook.fires.get(number, now + 1) <= now for number in state.story.fired), seed
            for fighter in state.fighters.values() if now <= outlook.last else ():
                there = outlook.places(now)[fighter.id] & outlook.access.bits([fighter.at])
                assert there or fighter.down, seed
                assert not fighter.down or outlook.falls[fighter.id] <= now, seed
        if state.ended:
            break
        battle.answer(legal_answer(rng, state))
    winner, met = state.ended.winner, state.ended.goal
    if winner:
        assert not any(
            f"`{winner}` cannot win" in it.cause or "no one can win" in it.cause for it in warnings
        ), seed
    if met and met.side == winner:
        faulted = [it.place for it in warnings if "is past" not in it.cause]
        twins = [place for place, goal in goals.items() if goal == met]
        assert not twins or any(all(at[: len(place)] != place for at in faulted) for place in twins), seed
    return bool(winner), len(warnings)


@pytest.mark.parametrize(("format", "battles"), [(1, 90), (2, 90), ("fated", 30)])
def test_nothing_happens_in_play_that_the_checker_calls_impossible(format, battles):
    results = [play_against_the_outlook(seed, format) for seed in range(battles)]
    assert sum(won and warned > 0 for won, warned in results) > battles // 7

"""What a scenario's triggers and goals make sure of, whatever anyone does."""

from collections.abc import Callable
from functools import cache
from itertools import islice

from game.model.scenario import Goal, Paint, Scenario, Trigger, Unit
from game.model.triggers import Convert, Repaint, SetGoals, Whom, Win
from game.rules.setup.places import span as span_of
from game.storage.scenario.check.reachable import Access


def paints_of(*triggers: Trigger) -> list[Paint]:
    return [paint for each in triggers for it in each.effects if type(it) is Repaint for paint in it.paints]


def winner_by(trigger: Trigger) -> str | None:
    return next((effect.side for effect in trigger.effects if type(effect) is Win), None)


def replaces_goals(trigger: Trigger) -> bool:
    return any(type(effect) is SetGoals and effect.replacing for effect in trigger.effects)


def could_befall(scenario: Scenario, trigger: Trigger, whom: Whom) -> list[str]:
    """Everyone whom one of its effects could be for, wherever they stand."""
    cued = trigger if trigger.offered_by is None else scenario.triggers[trigger.offered_by]
    unit, side = (cued.unit, cued.side) if whom == Whom() else (whom.unit, whom.side)
    joined = any(type(it) is Convert and it.side == side for each in scenario.triggers for it in each.fates)
    profiles = (each.profile for each in scenario.everyone)
    return [it.id for it in profiles if unit in (None, it.id) and (joined or side in (None, it.side))]


def turncoats(scenario: Scenario) -> set[str]:
    """Those who could change sides."""
    turns = ((each, it) for each in scenario.triggers for it in each.fates if type(it) is Convert)
    if len(some := list(islice(turns, 21))) > 20:
        return {unit.profile.id for unit in scenario.everyone}
    return {id for trigger, fate in some for id in could_befall(scenario, trigger, fate.whom)}


def sure_rounds(scenario: Scenario) -> dict[int, int]:
    """By number, the triggers that nothing can stop, and the round at whose start each first fires."""
    named = {trigger.id: trigger for trigger in scenario.triggers}

    def sure_round(trigger: Trigger) -> int | None:
        if (
            trigger.on not in ("round", "turn")
            or trigger.unit
            or trigger.side
            or trigger.zone
            or trigger.when
        ):
            return None
        if trigger.after is None:
            return trigger.round or 1
        earlier = sure_round(named[trigger.after]) if trigger.on == "round" else None
        if earlier is None or (trigger.round or earlier + 1) <= earlier:
            return None
        return trigger.round or earlier + 1

    return {number: at for number, each in enumerate(scenario.triggers) if (at := sure_round(each))}


def lasting_goals(scenario: Scenario) -> tuple[Goal, ...]:
    """The goals that stand from the first order to the last."""
    return () if any(map(replaces_goals, scenario.triggers)) else scenario.goals


def _sure_of_room(scenario: Scenario) -> Callable[[Unit], bool]:
    """Whether a reinforcement has more places to arrive at than all the others could fill."""

    @cache
    def lasting() -> tuple[Access, int]:
        access = Access(scenario.grid)
        painted = access.bits(square for paint in paints_of(*scenario.triggers) for square in paint.squares)
        access.lay(access.ground.only(~painted))
        return access, access.ground.walkable & ~access.bits(scenario.grid.doors)

    def has_room(unit: Unit) -> bool:
        (access, free), span = lasting(), span_of(unit)
        room = access.room(free, span)
        filled = sum((span_of(other) + span - 1) ** 2 for other in scenario.everyone if other is not unit)
        return (access.flood(access.bits([unit.at]) & room, span) & room).bit_count() > filled

    return has_room


def shortest_clock(scenario: Scenario) -> Goal | None:
    """The first `survive` goal to run out, if even wiping its side out would not prolong the battle."""
    sure, teams = sure_rounds(scenario), {side.team for side in scenario.sides}

    has_room = _sure_of_room(scenario)

    def ends_it(goal: Goal) -> bool:
        team = scenario.side(goal.side).team
        coming = [
            (sure.get(number, goal.rounds + 1), unit)
            for number, trigger in enumerate(scenario.triggers)
            for unit in trigger.arrivals
            if unit.profile.team == team
        ]
        return len(teams) == 2 and all(due <= goal.rounds and has_room(unit) for due, unit in coming)

    clocks = [goal for goal in lasting_goals(scenario) if goal.kind == "survive" and ends_it(goal)]
    first = min(clocks, key=lambda goal: goal.rounds, default=None)
    return first if first and first.rounds <= scenario.rules.round_limit else None


def ends_battle(scenario: Scenario, trigger: Trigger) -> bool:
    """Whether the battle is over with the order that fires it."""
    if trigger.on != "fall" or winner_by(trigger):
        return bool(winner_by(trigger))
    if any(each.interrupts for each in scenario.triggers):
        return False  # the fallen may get up, and more may follow before the goals are judged
    # With a third team, the side that wanted it slain may be gone, and the others fight on.
    duel = len({side.team for side in scenario.sides}) == 2
    return any(
        part.unit == trigger.unit and (part.kind == "escort" or (duel and goal.kind == "slay"))
        for goal in lasting_goals(scenario)
        for part in goal.parts or (goal,)
    )

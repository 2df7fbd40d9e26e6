"""What a scenario's triggers and goals make sure of, whatever anyone does."""

from game.model.scenario import Goal, Paint, Repaint, Scenario, SetGoals, Trigger, Win


def paints_of(*triggers: Trigger) -> list[Paint]:
    return [paint for each in triggers for it in each.effects if type(it) is Repaint for paint in it.paints]


def winner_by(trigger: Trigger) -> str | None:
    return next((effect.side for effect in trigger.effects if type(effect) is Win), None)


def replaces_goals(trigger: Trigger) -> bool:
    return any(type(effect) is SetGoals and effect.replacing for effect in trigger.effects)


def sure_rounds(scenario: Scenario) -> dict[int, int]:
    """By number, the triggers that nothing can stop, and the round at whose start each first fires."""
    named = {trigger.id: trigger for trigger in scenario.triggers}

    def sure_round(trigger: Trigger) -> int | None:
        if trigger.on not in ("round", "turn") or trigger.unit or trigger.side or trigger.zone:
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


def shortest_clock(scenario: Scenario) -> Goal | None:
    """The first `survive` goal to run out, if even wiping its side out would not prolong the battle."""
    sure, teams = sure_rounds(scenario), {side.team for side in scenario.sides}

    def ends_it(goal: Goal) -> bool:
        team = scenario.side(goal.side).team
        return len(teams) == 2 and all(
            sure.get(number, goal.rounds + 1) <= goal.rounds
            for number, trigger in enumerate(scenario.triggers)
            if any(unit.profile.team == team for unit in trigger.arrivals)
        )

    clocks = [goal for goal in lasting_goals(scenario) if goal.kind == "survive" and ends_it(goal)]
    first = min(clocks, key=lambda goal: goal.rounds, default=None)
    return first if first and first.rounds <= scenario.rules.round_limit else None


def ends_battle(scenario: Scenario, trigger: Trigger) -> bool:
    """Whether the battle is over with the order that fires it."""
    if trigger.on != "fall" or winner_by(trigger):
        return bool(winner_by(trigger))
    # With a third team, the side that wanted it slain may be gone, and the others fight on.
    duel = len({side.team for side in scenario.sides}) == 2
    return any(
        part.unit == trigger.unit and (part.kind == "escort" or (duel and goal.kind == "slay"))
        for goal in lasting_goals(scenario)
        for part in goal.parts or (goal,)
    )

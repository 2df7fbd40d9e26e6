"""Goals, their clocks and a battle's end, in words."""

from functools import reduce
from typing import assert_never

from game.model.events import Ended
from game.model.grid import parse_square
from game.model.scenario import Goal, Scenario, Side
from game.model.state import Progress, State
from game.rules.goals import in_zone, runners
from game.words.terms import listed, mid_sentence, uncapitalised
from game.words.translation import _, ngettext, pgettext, stock


def unit_name(scenario: Scenario, unit: str | None) -> str:
    names = (each.profile.name for each in scenario.everyone if each.profile.id == unit)
    return mid_sentence(next(names, unit or ""))


def zone_word(zone: str | None) -> str:
    """Untranslated. A zone written in place has its squares for an id, and so no word."""
    return zone.replace("_", " ") if zone and not parse_square(zone.partition(":")[0]) else ""


def zone_name(zone: str | None) -> str:
    return stock(zone_word(zone)) or _("marked ground")


def goal_text(scenario: Scenario, goal: Goal) -> str:
    if goal.text:
        return goal.text
    match goal.kind:
        case "reach" if goal.unit:
            text = _("Get {unit} to the {zone}")
        case "reach" if goal.count > 1:
            text = ngettext(
                "Get {count} fighter to the {zone}", "Get {count} fighters to the {zone}", goal.count
            )
        case "reach":
            text = _("Reach the {zone}")
        case "escort":
            text = _("Bring {unit} alive to the {zone}")
        case "slay":
            text = _("Bring down {unit}")
        case "survive":
            text = _("Survive to the end of round {rounds}")
        case "hold":
            text = ngettext(
                "Hold the {zone} for {rounds} round", "Hold the {zone} for {rounds} rounds", goal.rounds
            )
        case "all":
            text, *rest = (goal_text(scenario, part) for part in goal.parts)
            for another in rest:
                text = _("{goal}, and {another}").format(goal=text, another=uncapitalised(another))
            return text
        case _:
            assert_never(goal.kind)
    zone, unit = zone_name(goal.zone), unit_name(scenario, goal.unit)
    return text.format(zone=zone, unit=unit, count=goal.count, rounds=goal.rounds)


def _leaves(goal: Goal) -> tuple[Goal, ...]:
    return goal.parts or (goal,)


def charges(scenario: Scenario, side: Side) -> list[str]:
    """The names of those on a side's team whose fall would lose it the battle, or help to."""
    own = {
        unit.profile.id for unit in scenario.everyone if scenario.side(unit.profile.side).team == side.team
    }
    goals = (leaf for goal in scenario.goals for leaf in _leaves(goal) if leaf.kind == "slay")
    return [unit_name(scenario, unit) for unit in dict.fromkeys(goal.unit for goal in goals) if unit in own]


def either(ways: list[str]) -> str:
    """Goals of which any one wins, with no full stop."""
    first, *rest = (way.rstrip(".") for way in dict.fromkeys(ways))
    joined = _("{first}, or {second}")
    return reduce(lambda first, second: joined.format(first=first, second=uncapitalised(second)), rest, first)


def aims(scenario: Scenario, side: Side) -> str:
    """The ways a side can win, its allies' goals included, and whom it must keep alive."""
    allied = [goal for goal in scenario.goals if scenario.side(goal.side).team == side.team]
    ways = [goal_text(scenario, goal) for goal in sorted(allied, key=lambda goal: goal.side != side.id)]
    ways += [
        goal_text(scenario, Goal(side.id, "slay", unit=leaf.unit))
        for goal in scenario.goals
        for leaf in _leaves(goal)
        if leaf.kind == "escort" and goal not in allied
    ]
    text = either([*ways, _("Defeat every enemy")]) + "."
    if kept := [name for name in charges(scenario, side) if name not in text]:
        return _("{aims} Keep {units} alive.").format(aims=text, units=listed(kept))
    return text


def clock_text(state: State, progress: Progress) -> str:
    """How a goal's clock stands; empty if it has none."""
    goal = progress.goal
    if progress.met:
        return pgettext("a goal", "done")
    if goal.kind == "survive":
        left = goal.rounds - max(1, state.round.number) + 1
        if left <= 1:
            return _("last round")
        return ngettext("{count} round left", "{count} rounds left", left).format(count=left)
    if goal.kind == "hold":
        return _("{count} of {rounds} held").format(count=progress.rounds, rounds=goal.rounds)
    if goal.kind == "reach" and goal.count > 1:
        there = sum(in_zone(state, fighter, goal.zone) for fighter in runners(state, goal))
        return _("{count} of {needed}").format(count=there, needed=goal.count)
    if goal.kind == "all":
        met = sum(part.met for part in progress.parts)
        return _("{count} of {goals} done").format(count=met, goals=len(progress.parts))
    return ""


def ending_text(scenario: Scenario, ended: Ended) -> str:
    if ended.winner is None:
        return _("The battle is a draw.")
    side, goal = mid_sentence(scenario.side(ended.winner).name), ended.goal
    if goal is None:
        return _("Victory to {side}.").format(side=side)
    if goal.side != ended.winner:
        return _("Victory to {side}: {unit} has fallen.").format(
            side=side, unit=unit_name(scenario, goal.unit)
        )
    met = uncapitalised(goal_text(scenario, goal)).rstrip(".")
    return _("Victory to {side}: {goal}.").format(side=side, goal=met)

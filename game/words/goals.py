"""Goals, their clocks and a battle's end, in words."""

from typing import assert_never

from game.model.events import Ended
from game.model.grid import parse_square
from game.model.scenario import Goal, Scenario
from game.model.state import Progress, State
from game.words.terms import mid_sentence, uncapitalised
from game.words.translation import _, ngettext, pgettext, stock


def unit_name(scenario: Scenario, unit: str | None) -> str:
    names = (each.profile.name for each in scenario.everyone if each.profile.id == unit)
    return mid_sentence(next(names, unit or ""))


def zone_name(zone: str | None) -> str:
    """A zone written in place has its squares for an id, which would say nothing to a player."""
    named = zone and not parse_square(zone.partition(":")[0])
    return stock(zone.replace("_", " ")) if zone and named else _("marked ground")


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
            text = _("Hold out to the end of round {rounds}")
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
    if goal.kind == "all":
        met = sum(part.met for part in progress.parts)
        return _("{count} of {goals} done").format(count=met, goals=len(progress.parts))
    return ""


def ending_text(scenario: Scenario, ended: Ended) -> str:
    if ended.winner is None:
        return _("The battle is drawn.")
    side, goal = mid_sentence(scenario.side(ended.winner).name), ended.goal
    if goal is None:
        return _("Victory to {side}.").format(side=side)
    if goal.side != ended.winner:
        return _("Victory to {side}: {unit} has fallen.").format(
            side=side, unit=unit_name(scenario, goal.unit)
        )
    met = uncapitalised(goal_text(scenario, goal)).rstrip(".")
    return _("Victory to {side}: {goal}.").format(side=side, goal=met)

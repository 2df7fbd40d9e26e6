"""Goals, their clocks and a battle's end, in words."""

from game.model.events import Ended
from game.model.grid import parse_square
from game.model.scenario import Goal, Scenario
from game.model.state import Progress, State
from game.words.terms import mid_sentence


def unit_name(scenario: Scenario, unit: str | None) -> str:
    names = (each.profile.name for each in scenario.everyone if each.profile.id == unit)
    return mid_sentence(next(names, unit or ""))


def zone_name(zone: str | None) -> str:
    """A zone written in place has its squares for an id, which would say nothing to a player."""
    return zone.replace("_", " ") if zone and not parse_square(zone.partition(":")[0]) else "marked ground"


def goal_text(scenario: Scenario, goal: Goal) -> str:
    if goal.text:
        return goal.text
    zone, unit = zone_name(goal.zone), unit_name(scenario, goal.unit)
    match goal.kind:
        case "reach" if goal.unit:
            return f"Get {unit} to the {zone}"
        case "reach":
            return f"Get {goal.count} fighters to the {zone}" if goal.count > 1 else f"Reach the {zone}"
        case "escort":
            return f"Bring {unit} alive to the {zone}"
        case "slay":
            return f"Bring down {unit}"
        case "survive":
            return f"Hold out to the end of round {goal.rounds}"
        case "hold":
            return f"Hold the {zone} for {_rounds(goal.rounds)}"
        case "all":
            first, *rest = (goal_text(scenario, part) for part in goal.parts)
            return ", and ".join([first, *(text[:1].lower() + text[1:] for text in rest)])


def _rounds(count: int) -> str:
    return f"{count} round{'' if count == 1 else 's'}"


def clock_text(state: State, progress: Progress) -> str:
    """How a goal's clock stands; empty if it has none."""
    goal = progress.goal
    if progress.met:
        return "done"
    if goal.kind == "survive":
        left = goal.rounds - max(1, state.round.number) + 1
        return "last round" if left <= 1 else f"{_rounds(left)} left"
    if goal.kind == "hold":
        return f"{progress.rounds} of {goal.rounds} held"
    if goal.kind == "all":
        return f"{sum(part.met for part in progress.parts)} of {len(progress.parts)} done"
    return ""


def ending_text(scenario: Scenario, ended: Ended) -> str:
    if ended.winner is None:
        return "The battle is drawn."
    winner, goal = scenario.side(ended.winner), ended.goal
    victory = f"Victory to {mid_sentence(winner.name)}"
    if goal is None:
        return f"{victory}."
    if goal.side != winner.id:
        return f"{victory}: {unit_name(scenario, goal.unit)} has fallen."
    text = goal_text(scenario, goal)
    return f"{victory}: {text[:1].lower()}{text[1:].rstrip('.')}."

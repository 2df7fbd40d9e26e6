"""When a goal is met, and who has won."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.model.events import Ended
from game.model.scenario import Goal
from game.model.state import Fighter, Progress, State


def in_zone(state: State, fighter: Fighter, zone: str | None) -> bool:
    squares = state.scenario.zones.get(zone or "", ())
    return any(square in squares for square in fighter.squares)


def runners(state: State, goal: Goal) -> list[Fighter]:
    """The standing fighters who can meet a goal by being in its zone."""
    if goal.unit:
        return [fighter for fighter in state.standing if fighter.profile.id == goal.unit]
    return [fighter for fighter in state.standing if fighter.profile.side == goal.side]


def unmet(goals: Iterable[Progress]) -> Iterator[Progress]:
    """Every goal still to be met, with an `all` opened into its parts."""
    for progress in goals:
        if progress.parts:
            yield from unmet(progress.parts)
        elif not progress.met:
            yield progress


def _is_down(state: State, unit: str | None) -> bool:
    return unit in state.fighters and state.fighters[unit].down


def advance(state: State, progress: Progress, acted: str | None, round_over: bool) -> Progress:
    """A goal's progress once `acted` has ended an order, or the round is over. What is met stays met."""
    goal, met = progress.goal, progress.met
    if met:
        return progress
    match goal.kind:
        case "all":
            parts = tuple(advance(state, part, acted, round_over) for part in progress.parts)
            return Progress(goal, all(part.met for part in parts), parts=parts)
        case "slay":
            met = _is_down(state, goal.unit)
        case "reach" | "escort" if acted and in_zone(state, state.fighters[acted], goal.zone):
            there = [f.id for f in runners(state, goal) if in_zone(state, f, goal.zone)]
            met = acted in there and len(there) >= goal.count
        case "survive" if round_over:
            team = state.scenario.side(goal.side).team
            met = state.round.number >= goal.rounds and team in teams_left(state)
        case "hold" if round_over:
            teams = {f.profile.team for f in state.standing if in_zone(state, f, goal.zone)}
            rounds = progress.rounds + 1 if teams == {state.scenario.side(goal.side).team} else 0
            return Progress(goal, rounds >= goal.rounds, rounds)
    return replace(progress, met=True) if met else progress


def teams_left(state: State) -> set[str]:
    """The teams with a fighter standing, with reinforcements due in a later round, or yet to appear."""
    teams = {fighter.profile.team for fighter in state.standing}
    if not state.scenario.triggers:
        return teams
    appeared = {fighter.profile.team for fighter in state.fighters.values()}
    teams.update(side.team for side in state.scenario.sides if side.team not in appeared)
    for number, trigger in enumerate(state.scenario.triggers):
        due = trigger.on == "round" and state.round.number < (trigger.round or 0) <= state.rules.round_limit
        if due and number not in state.story.fired:
            teams.update(unit.profile.team for unit in trigger.reinforce)
    return teams


def verdict(state: State, goals: tuple[Progress, ...], round_over: bool) -> Ended | None:
    for progress in goals:
        if progress.met:
            return Ended(progress.goal.side, progress.goal)
    teams, sides = teams_left(state), state.scenario.sides
    for progress in unmet(goals):
        goal = progress.goal
        if goal.kind == "escort" and _is_down(state, goal.unit):
            return Ended(_first_side(state, teams - {state.scenario.side(goal.side).team}), goal)
    if len(teams) < 2 <= len(sides):
        return Ended(_first_side(state, teams))
    return Ended(None) if round_over and state.round.number >= state.rules.round_limit else None


def _first_side(state: State, teams: set[str]) -> str | None:
    return next((side.id for side in state.scenario.sides if side.team in teams), None)

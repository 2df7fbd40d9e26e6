"""When a goal is met, and who has won."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec.structs import replace

from game.model.events import Ended
from game.model.scenario import Goal
from game.model.state import Fighter, Progress, State
from game.rules.setup.muster import could_find_room, muster
from game.rules.story import in_zone as in_zone
from game.rules.story import still_to_fire


def runners(state: State, goal: Goal) -> list[Fighter]:
    """The standing fighters who can meet a goal by being in its zone."""
    if goal.unit and has_lapsed(state, goal):
        return []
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


def has_lapsed(state: State, goal: Goal) -> bool:
    """Whether its fighter has left the field, or changed sides: a foe to slay to ours, or a runner away."""
    fighter = state.fighters.get(goal.unit or "")
    if fighter is None or not (fighter.health.left_with or fighter.profile.first_side):
        return False
    return fighter.gone or (fighter.profile.team == _team(state, goal)) == (goal.kind == "slay")


def _has_fallen(state: State, goal: Goal) -> bool:
    return goal.unit in state.fighters and state.fighters[goal.unit].down and not has_lapsed(state, goal)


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
            met = _has_fallen(state, goal)
        case "reach" | "escort" if acted and in_zone(state, state.fighters[acted], goal.zone):
            there = [f.id for f in runners(state, goal) if in_zone(state, f, goal.zone)]
            met = acted in there and len(there) >= goal.count
        case "survive" if round_over:
            met = state.round.number >= goal.rounds and _team(state, goal) in teams_standing(state)
        case "hold" if round_over:
            teams = {f.profile.team for f in state.standing if in_zone(state, f, goal.zone)}
            rounds = progress.rounds + 1 if teams == {_team(state, goal)} else 0
            return Progress(goal, rounds >= goal.rounds, rounds)
        case "reach" | "escort" | "survive" | "hold":
            pass  # not the moment at which it is judged
        case _:
            assert_never(goal.kind)
    return replace(progress, met=True) if met else progress


def teams_standing(state: State) -> set[str]:
    return set(state.crowd.teams)


def teams_left(state: State) -> set[str]:
    """The teams with a fighter standing, with reinforcements due in a later round, or yet to appear."""
    teams, scenario = teams_standing(state), state.scenario
    if not scenario.triggers or all(side.team in teams for side in scenario.sides):
        return teams
    appeared = {unit.profile.team for unit in scenario.everyone if unit.profile.id in state.fighters}
    for trigger in still_to_fire(state):
        due = trigger.on == "round" and trigger.round
        teams.update(u.profile.team for u in trigger.arrivals if due or u.profile.team not in appeared)
    for unit in scenario.everyone:
        if unit.profile.id in state.story.waiting and could_find_room(state, muster(unit)):
            teams.add(unit.profile.team)
    return teams


def verdict(state: State, goals: tuple[Progress, ...], round_over: bool) -> Ended | None:
    if goals and (ended := _by_goals(state, goals)):
        return ended
    if len(state.crowd.teams) < 2 <= len(state.scenario.sides) and len(teams := teams_left(state)) < 2:
        return Ended(_victor(state, teams))
    return Ended(None) if round_over and state.round.number >= state.rules.round_limit else None


def _by_goals(state: State, goals: tuple[Progress, ...]) -> Ended | None:
    lost = next((goal for goal in _escorts(goals) if _has_fallen(state, goal)), None)
    if met := [progress.goal for progress in goals if progress.met]:
        able = teams_standing(state) - {lost and _team(state, lost)}
        met = [goal for goal in met if _team(state, goal) in able]
        if state.rules.striker_wins:
            met.sort(key=lambda goal: not _struck_for(state, goal))
        if met:
            return Ended(met[0].side, met[0])
    return Ended(_beats_escort(state, lost), lost) if lost else None


def _team(state: State, goal: Goal) -> str:
    return state.scenario.side(goal.side).team


def _escorts(goals: tuple[Progress, ...]) -> list[Goal]:
    """Those that have arrived too: an escort must live until the battle is won."""
    return [part for each in goals for part in (each.goal, *each.goal.parts) if part.kind == "escort"]


def _slayer(state: State, unit: str | None) -> Fighter | None:
    fallen = state.fighters.get(unit or "")
    return state.fighters.get(fallen.health.felled_by or "") if fallen else None


def _struck_for(state: State, goal: Goal) -> bool:
    slayers = (_slayer(state, part.unit) for part in (goal, *goal.parts) if part.kind == "slay")
    return any(slayer and slayer.profile.team == _team(state, goal) for slayer in slayers)


def _beats_escort(state: State, goal: Goal) -> str | None:
    """The side that felled it, or else the one foe that is left. Of several bystanders, none wins."""
    foes, slayer = teams_left(state) - {_team(state, goal)}, _slayer(state, goal.unit)
    if slayer and slayer.profile.team in foes:
        return slayer.profile.side
    return _victor(state, foes) if len(foes) == 1 else None


def _victor(state: State, teams: set[str]) -> str | None:
    """The first side of the team that has anyone left standing."""
    standing = {fighter.profile.side for fighter in state.standing}
    sides = [side.id for side in state.scenario.sides if side.team in teams]
    return min(sides, key=lambda side: side not in standing, default=None)

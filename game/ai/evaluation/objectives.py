"""What the goals in play ask of a team."""

from functools import lru_cache
from typing import NamedTuple

from game.ai.evaluation.odds import usual_damage
from game.ai.evaluation.weights import GOAL
from game.model.scenario import Goal, Trigger
from game.model.state import Fighter, Progress, State
from game.model.triggers import Win
from game.rules.distance import distance
from game.rules.goals import in_zone, runners, unmet

FEW_ROUNDS = 6


class Objectives(NamedTuple):
    """The unmet goals as one team sees them."""

    races: list[Goal]
    """Zones for it to reach."""
    raids: list[Goal]
    """Zones to keep foes from reaching."""
    grounds: list[Progress]
    """Zones that anyone is trying to hold."""
    quarry: list[str]
    """Foes whose fall would win."""
    charges: list[str]
    """Friends whose fall would lose."""
    deadline: int
    """The round at whose end a foe wins by the clock, or the battle is drawn."""
    outlasting: bool
    """Whether the clock wins it for this team first."""
    on_the_clock: bool
    """Whether a foe need only survive, and nothing but a fight can stop it."""
    pressed: bool
    """Whether the clock is against this team, and has only a few rounds left."""


def objectives_of(state: State, team: str) -> Objectives:
    limit = state.scenario.rules.round_limit
    if not (state.contention.goals or state.scenario.triggers):
        return _to_the_death(limit, limit - state.round.number < FEW_ROUNDS)
    races: list[Goal] = []
    raids: list[Goal] = []
    grounds, quarry, precious = [], [], []
    ours = theirs = limit + 1
    for progress in unmet(state.contention.goals):
        goal = progress.goal
        own = state.scenario.side(goal.side).team == team
        if goal.kind in ("reach", "escort"):
            (races if own else raids).append(goal)
        elif goal.kind == "hold":
            grounds.append(progress)
        elif goal.kind == "survive" and own:
            ours = min(ours, goal.rounds)
        elif goal.kind == "survive":
            theirs = min(theirs, goal.rounds)
        prize = state.fighters.get(goal.unit or "")
        if prize and not prize.down:
            if prize.profile.team == team:
                precious.append(prize.id)
            elif own or goal.kind != "slay":
                quarry.append(prize.id)
    for number, trigger in enumerate(state.scenario.triggers):
        prize = state.fighters.get(trigger.unit or "") if trigger.on == "fall" else None
        if (
            prize
            and not prize.down
            and number not in state.story.fired
            and (winner := wins_for(state, trigger))
        ):
            if prize.profile.team == team != winner:
                precious.append(prize.id)
            elif prize.profile.team != team == winner:
                quarry.append(prize.id)
    outlasting = ours < theirs and any(
        p.goal.kind == "survive" and p.goal.rounds == ours for p in state.contention.goals
    )
    deadline = min(theirs, limit)
    on_the_clock = not (outlasting or races or grounds) and theirs <= limit
    pressed = not outlasting and deadline - state.round.number < FEW_ROUNDS
    return Objectives(races, raids, grounds, quarry, precious, deadline, outlasting, on_the_clock, pressed)


@lru_cache(maxsize=8)
def _to_the_death(limit: int, pressed: bool) -> Objectives:
    return Objectives([], [], [], [], [], limit, False, False, pressed)


def wins_for(state: State, trigger: Trigger) -> str | None:
    """The team that it gives the battle to."""
    return next((state.scenario.side(it.side).team for it in trigger.effects if type(it) is Win), None)


def is_spared(state: State, objectives: Objectives, fighter: Fighter) -> bool:
    """Whether its fall would lose the battle, which its friends, the clock or a race could win without it."""
    return fighter.id in objectives.charges and bool(
        objectives.outlasting or objectives.races or state.allies(fighter)
    )


def is_outmatched(state: State, objectives: Objectives, fighter: Fighter) -> bool:
    """Whether its fall would lose the battle, and it might well fall if it joined the nearest fight."""
    if objectives.pressed or not is_spared(state, objectives, fighter) or not (foes := state.foes(fighter)):
        return False
    allies = state.allies(fighter)
    target = min(foes, key=lambda foe: distance(foe.position, fighter.position))
    foes, allies = (
        [f for f in side if distance(f.position, target.position) <= f.profile.speed]
        for side in (foes, allies)
    )
    suffers = sum(usual_damage(state.rules, foe, fighter) for foe in foes)
    deals = sum(usual_damage(state.rules, friend, target) for friend in (fighter, *allies))
    return fighter.health.hp < suffers * min(GOAL.safe_rounds, GOAL.safety * target.health.hp / deals)


def quarry_among(objectives: Objectives, foes: list[Fighter]) -> list[Fighter]:
    return [foe for foe in foes if foe.id in objectives.quarry] if objectives.quarry else []


def rounds_to_go(progress: Progress) -> int:
    return progress.goal.rounds - progress.rounds


def ground_worth(progress: Progress) -> float:
    """What it is worth to have, or to deny, a zone that is to be held."""
    return GOAL.ground + GOAL.ground_won / rounds_to_go(progress) ** 2


def races_of(state: State, goals: list[Goal], fighter: Fighter) -> list[Goal]:
    """Those of `goals` that this fighter can help to meet, and that enough are left standing for."""
    return [
        goal
        for goal in goals
        if (goal.unit == fighter.profile.id if goal.unit else goal.side == fighter.profile.side)
        and len(runners(state, goal)) >= goal.count
    ]


def still_wanted(state: State, goal: Goal, fighter: Fighter) -> int:
    """How many must yet stand in the goal's zone, not counting on `fighter` being there."""
    return goal.count - sum(f.id != fighter.id and in_zone(state, f, goal.zone) for f in runners(state, goal))

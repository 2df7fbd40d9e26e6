"""Putting a scenario's fighters on the field."""

from collections.abc import Iterable

from game.model.components import Arms, Engagement, Health, Position, Stance, WeaponLength
from game.model.frames import RollInitiative
from game.model.gear import SIZES, UNARMED
from game.model.grid import Square
from game.model.scenario import Goal, Scenario, Unit
from game.model.state import Agenda, Contention, Fighter, Litter, Progress, Round, State, Story, Turn
from game.rules.bonuses import opportunities
from game.rules.distance import distance
from game.rules.ground import fits
from game.rules.reach import reach_of
from game.rules.routes import taken


def muster(unit: Unit) -> Fighter:
    profile, held = unit.profile, unit.weapons[0] if unit.weapons else UNARMED
    return Fighter(
        profile,
        Position(unit.at, SIZES[profile.size].span),
        Health(profile.max_hp),
        Arms(held, tuple(weapon for weapon in unit.weapons[1:] if not weapon.bare)),
        reach_of(profile, held),
        WeaponLength(held.length),
        Stance(opportunities(profile)),
        Engagement(),
    )


def untouched(goals: Iterable[Goal]) -> tuple[Progress, ...]:
    return tuple(Progress(goal, parts=untouched(goal.parts)) for goal in goals)


def opening_state(scenario: Scenario) -> State:
    """The field before initiative is rolled."""
    return State(
        scenario,
        scenario.grid,
        Round(),
        Turn(),
        Litter(),
        Contention(untouched(scenario.goals)),
        Story(highlight=scenario.highlight, limits=scenario.limits),
        Agenda((RollInitiative(),)),
        {unit.profile.id: muster(unit) for unit in scenario.units},
    )


def nearest_room(state: State, fighter: Fighter) -> Square | None:
    """Its own square if that is free, or else the nearest at which it fits."""
    span, bodies = fighter.position.span, taken(state, fighter)
    if fighter.at not in bodies and fits(state.grid, fighter.at, span):
        return fighter.at
    free = (at for at in state.grid.walkable - bodies if fits(state.grid, at, span))
    return min(
        free, key=lambda at: (distance(Position(at), Position(fighter.at)), at[1], at[0]), default=None
    )

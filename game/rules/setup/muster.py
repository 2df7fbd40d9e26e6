"""Putting a scenario's fighters on the field."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.model.components import Arms, Engagement, Health, Position, Stance, Ward, WeaponLength
from game.model.frames import RollInitiative
from game.model.gear import SIZES, UNARMED
from game.model.grid import Square
from game.model.scenario import Goal, Scenario, Unit
from game.model.state import Agenda, Contention, Fighter, Litter, Progress, Round, State, Story, Turn
from game.rules.bonuses import opportunities
from game.rules.distance import distance
from game.rules.ground import has_room, joined_to
from game.rules.reach import has_ward_reach, reach_of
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


def _deployed(scenario: Scenario, fighter: Fighter) -> Fighter:
    ready = any(side.wards_ready and side.id == fighter.profile.side for side in scenario.sides)
    return (
        replace(fighter, ward=Ward())
        if ready and scenario.rules.warding and has_ward_reach(fighter)
        else fighter
    )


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
        {unit.profile.id: _deployed(scenario, muster(unit)) for unit in scenario.units},
    )


def _joined(state: State, fighter: Fighter) -> set[Square]:
    """The ground joined to its own square; where it could not stand there, that joined to the fighters'."""
    grid, span = state.grid, fighter.position.span
    if has_room(grid, fighter.at, span):
        ground = joined_to(grid, span, [fighter.at])
    else:
        ground = joined_to(grid, 1, [other.at for other in state.standing]) or set(grid.walkable)
    return {at for at in ground if has_room(grid, at, span)}


def nearest_room(state: State, fighter: Fighter) -> Square | None:
    """Its own square if that is free, or else the nearest from which it could join the battle."""
    span, bodies = fighter.position.span, taken(state, fighter)
    if fighter.at not in bodies and has_room(state.grid, fighter.at, span):
        return fighter.at
    return min(
        _joined(state, fighter) - bodies,
        key=lambda at: (distance(Position(at), Position(fighter.at)), at[1], at[0]),
        default=None,
    )


def could_find_room(state: State, fighter: Fighter) -> bool:
    """Whether it would have room if others made way."""
    return bool(_joined(state, fighter))


def room_in(state: State, fighter: Fighter, squares: Sequence[Square]) -> Square | None:
    """The first of `squares` that is free for it, or else the nearest to the first."""
    if fighter.at in squares or not squares:
        return fighter.at
    bodies, span = taken(state, fighter), fighter.position.span
    free = (at for at in squares if at not in bodies and has_room(state.grid, at, span))
    return next(free, None) or nearest_room(state, fighter.placed(squares[0]))

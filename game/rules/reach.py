"""What a fighter can strike, threaten, flank and ward."""

from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from game.model.components import Arms, Position, Profile, Reach
from game.model.gear import SIZES, Weapon
from game.model.grid import Grid, Square, space
from game.model.numbers import THROWN_INCREMENTS, WARD_FEET
from game.model.questions import Move
from game.model.state import Crowd, Fighter, State
from game.rules.distance import adjacent, distance, feet, separation
from game.rules.sight import barred, has_cover
from game.rules.traits import is_immune

RANGE_INCREMENTS = 10


def reach_of(profile: Profile, weapon: Weapon) -> Reach:
    natural = profile.natural_reach or SIZES[profile.size].reach
    if weapon.range:
        return Reach(0, 0)
    outer = weapon.farthest or (2 * natural if weapon.reach else natural)
    inner = weapon.nearest - 5 if weapon.nearest else natural if weapon.reach else 0
    return Reach(min(inner, max(0, outer - 5)), outer)


def is_shortened(fighter: Fighter, target: Position) -> bool:
    """Whether it must shorten its grip on a reach weapon to strike so near."""
    natural = Reach(0, fighter.profile.natural_reach or SIZES[fighter.profile.size].reach)
    return fighter.arms.held.reach and in_reach(natural, fighter.position, target)


def secondaries(fighter: Fighter) -> list[Weapon]:
    """The natural weapons that it strikes with besides the one in hand."""
    return _secondaries(fighter.arms)


@lru_cache(maxsize=1 << 9)
def _secondaries(arms: Arms) -> list[Weapon]:
    return [weapon for weapon in arms.stowed if weapon.secondary and not weapon.cone]


def striking_with(fighter: Fighter, weapon: str | None) -> Fighter:
    """The fighter as it strikes with one of its `secondaries`."""
    found = next((each for each in secondaries(fighter) if each.id == weapon), None)
    if found is None:
        return fighter
    return replace(fighter, arms=replace(fighter.arms, held=found), reach=reach_of(fighter.profile, found))


def _measure(reach: Reach, a: Position, b: Position) -> int:
    dx, dy = separation(a, b)
    # Without this, a 10-ft reach would have a hole at each diagonal.
    return 10 if dx == dy == 2 and reach.outer == 10 else feet(dx, dy)


def in_reach(reach: Reach, attacker: Position, target: Position) -> bool:
    if 5 * abs(attacker.at[0] - target.at[0]) > reach.outer + 10:
        return False  # most pairs are far apart, and this is asked very often
    return reach.inner < _measure(reach, attacker, target) <= reach.outer


@lru_cache(maxsize=256)
def reach_offsets(reach: Reach, span: int, target_span: int) -> tuple[Square, ...]:
    """Where a target's top-left square may lie, from the attacker's, to be in reach."""
    origin, far = Position((0, 0), span), reach.outer // 5
    line = range(-far - target_span + 1, far + span)
    return tuple((x, y) for y in line for x in line if in_reach(reach, origin, Position((x, y), target_span)))


def can_strike(grid: Grid, fighter: Fighter, target: Position) -> bool:
    """Whether the melee weapon in hand, or a bare hand, gets to `target`."""
    here, reach = fighter.position, fighter.reach
    # Most of a crowd is plainly too far off to need measuring.
    (x, y), (across, down), far = here.at, target.at, reach.outer // 5
    if not (
        -far - here.span < x - across < far + target.span and -far - here.span < y - down < far + target.span
    ):
        return False
    return _strikes(grid, reach, here, target)


@lru_cache(maxsize=1 << 12)
def _strikes(grid: Grid, reach: Reach, here: Position, target: Position) -> bool:
    return in_reach(reach, here, target) and not barred(grid, here, target)


def in_range(fighter: Fighter, target: Position) -> bool:
    weapon = fighter.arms.held
    return distance(fighter.position, target) <= weapon.range * (
        THROWN_INCREMENTS if weapon.thrown else RANGE_INCREMENTS
    )


def is_crowded(state: State, fighter: Fighter) -> bool:
    """Whether a foe beside it keeps it from shooting."""
    here, team = fighter.position, fighter.profile.team
    return not state.scenario.rules.point_blank and any(
        other.profile.team != team and not barred(state.grid, here, other.position)
        for other in beside(state.crowd, here)
    )


@lru_cache(maxsize=64)
def beside(crowd: Crowd, position: Position) -> list[Fighter]:
    (left, top), size = position.at, position.span
    return [
        fighter
        for x, y, span, fighter in crowd.inside(left - 1, top - 1, left + size + 1, top + size + 1)
        if -span <= y - top <= size and -span <= x - left <= size and adjacent(position, fighter.position)
    ]


def is_threat(fighter: Fighter) -> bool:
    """Whether it threatens the squares that it can strike."""
    return (
        fighter.reach.outer > 0
        and fighter.grapple is None
        and fighter.health.hp > 0
        and fighter.arms.held.id != "unarmed"
    )


def threatens(grid: Grid, fighter: Fighter, target: Position) -> bool:
    return can_strike(grid, fighter, target) and is_threat(fighter)


def threatened_squares(grid: Grid, fighter: Fighter) -> list[Square]:
    x, y = fighter.at
    squares = [(x + dx, y + dy) for dx, dy in reach_offsets(fighter.reach, fighter.position.span, 1)]
    return [s for s in squares if grid.ground(s) != "wall" and threatens(grid, fighter, Position(s))]


def has_opportunity(fighter: Fighter) -> bool:
    return fighter.stance.opportunities > 0 and not fighter.stance.defending and is_threat(fighter)


def can_take_opportunity(state: State, fighter: Fighter, target: Fighter) -> bool:
    return (
        can_strike(state.grid, fighter, target.position)
        and has_opportunity(fighter)
        and not has_cover(state, fighter, target)
    )


def engagement_lasts(grid: Grid, a: Fighter, b: Fighter) -> bool:
    if a.down or b.down or a.profile.team == b.profile.team:
        return False
    return (
        adjacent(a.position, b.position) or threatens(grid, a, b.position) or threatens(grid, b, a.position)
    )


def has_ward_reach(fighter: Fighter) -> bool:
    return fighter.reach.outer >= WARD_FEET and is_threat(fighter)


def wards_step(grid: Grid, warder: Fighter, start: Position, to: Position) -> bool:
    """Whether a step from `start` to `to` is one that this fighter, if ready, could ward."""
    reach, here = warder.reach, warder.position
    after = _measure(reach, here, to)
    return after < reach.outer and after < _measure(reach, here, start) and not barred(grid, here, start)


def may_take_blow(state: State, mover: Fighter, warder: Fighter, move: Move) -> bool:
    """Where it is only for closing, each step left must come nearer, to end in striking distance."""
    rules = state.scenario.rules
    if not (rules.take_the_blow and rules.blow_only_to_close):
        return rules.take_the_blow
    gaps = [
        distance(Position(at, mover.position.span), warder.position) for at in move.squares[move.walked :]
    ]
    closing = all(later < sooner for sooner, later in pairwise(gaps))
    return closing and can_strike(state.grid, mover.placed(move.squares[-1]), warder.position)


def inside_ward(state: State, fighter: Fighter) -> set[Square]:
    """The squares nearer than the outer edge, its own included. The ward line runs round them."""
    reach, (x, y), far = fighter.reach, fighter.at, fighter.reach.outer // 5
    line = range(-far, far + fighter.position.span)
    around = ((x + dx, y + dy) for dx in line for dy in line)
    return {
        s for s in around if s in state.grid and _measure(reach, fighter.position, Position(s)) < reach.outer
    }


def is_flanking(state: State, attacker: Fighter, target: Fighter) -> bool:
    unit, there = attacker.profile.id, target.position
    for ally in _threats_to(state.grid, state.crowd, there, attacker.profile.team):
        if ally.profile.id != unit and _across(attacker.position, ally.position, there):
            return not is_immune(target, "flanking")
    return False


@lru_cache(maxsize=32)
def _threats_to(grid: Grid, crowd: Crowd, target: Position, team: str) -> list[Fighter]:
    return [f for f in crowd.near(target) if f.profile.team == team and threatens(grid, f, target)]


@lru_cache(maxsize=1 << 12)
def _across(one: Position, other: Position, target: Position) -> bool:
    if one.span == other.span == 1:
        return _opposite(one.at, other.at, target)
    return any(_opposite(a, b, target) for a in space(one.at, one.span) for b in space(other.at, other.span))


def _opposite(a: Square, b: Square, target: Position) -> bool:
    """Whether the line between two squares' centres crosses opposite borders of a space."""
    # Doubled, so that centres are whole numbers.
    (x, y), size = target.at, 2 * target.span
    ax, ay, bx, by = 2 * (a[0] - x) + 1, 2 * (a[1] - y) + 1, 2 * (b[0] - x) + 1, 2 * (b[1] - y) + 1
    if ax * bx > 0 and ay * by > 0:
        return False
    for (u0, v0), (u1, v1) in (sorted(((ax, ay), (bx, by))), sorted(((ay, ax), (by, bx)))):
        run = u1 - u0
        if (
            u0 < 0
            and u1 > size
            and all(0 <= v0 * run + (v1 - v0) * (u - u0) <= size * run for u in (0, size))
        ):
            return True
    return False

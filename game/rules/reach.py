"""What a fighter can strike, threaten, flank and ward."""

from functools import lru_cache

from game.model.components import Position, Profile, Reach
from game.model.gear import SIZES, Weapon
from game.model.grid import Grid, Square
from game.model.numbers import WARD_FEET
from game.model.state import Fighter, State
from game.rules.distance import adjacent, distance, feet, separation
from game.rules.sight import barred, has_cover
from game.rules.traits import is_immune

RANGE_INCREMENTS = 10


def reach_of(profile: Profile, weapon: Weapon) -> Reach:
    natural = profile.natural_reach or SIZES[profile.size].reach
    if weapon.range:
        return Reach(0, 0)
    return Reach(natural, 2 * natural) if weapon.reach else Reach(0, natural)


def _measure(reach: Reach, a: Position, b: Position) -> int:
    dx, dy = separation(a, b)
    # Without this, a 10-ft reach would have a hole at each diagonal.
    return 10 if dx == dy == 2 and reach.outer == 10 else feet(dx, dy)


def in_reach(reach: Reach, attacker: Position, target: Position) -> bool:
    return reach.inner < _measure(reach, attacker, target) <= reach.outer


@lru_cache(maxsize=256)
def reach_offsets(reach: Reach, span: int, target_span: int) -> tuple[Square, ...]:
    """Where a target's top-left square may lie, from the attacker's, to be in reach."""
    origin, far = Position((0, 0), span), reach.outer // 5
    line = range(-far - target_span + 1, far + span)
    return tuple((x, y) for y in line for x in line if in_reach(reach, origin, Position((x, y), target_span)))


def can_strike(grid: Grid, fighter: Fighter, target: Position) -> bool:
    """Whether the melee weapon in hand, or a bare hand, gets to `target`."""
    here = fighter.position
    # Most of a crowd is plainly too far off to need measuring.
    far = fighter.reach.outer // 5 + here.span + target.span
    if not (-far < here.at[1] - target.at[1] < far and -far < here.at[0] - target.at[0] < far):
        return False
    return in_reach(fighter.reach, here, target) and not barred(grid, here, target)


def in_range(fighter: Fighter, target: Position) -> bool:
    return distance(fighter.position, target) <= fighter.arms.held.range * RANGE_INCREMENTS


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
    if a.down or b.down:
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


def inside_ward(state: State, fighter: Fighter) -> set[Square]:
    """The squares nearer than the outer edge, its own included. The ward line runs round them."""
    reach, (x, y), far = fighter.reach, fighter.at, fighter.reach.outer // 5
    line = range(-far, far + fighter.position.span)
    around = ((x + dx, y + dy) for dx in line for dy in line)
    return {
        s for s in around if s in state.grid and _measure(reach, fighter.position, Position(s)) < reach.outer
    }


def is_flanking(state: State, attacker: Fighter, target: Fighter) -> bool:
    unit, team = attacker.profile.id, attacker.profile.team
    for ally in state.standing:
        if (
            ally.profile.team == team
            and ally.profile.id != unit
            and threatens(state.grid, ally, target.position)
            and any(_opposite(a, b, target.position) for a in attacker.squares for b in ally.squares)
        ):
            return not is_immune(target, "flanking")
    return False


def _opposite(a: Square, b: Square, target: Position) -> bool:
    """Whether the line between two squares' centres crosses opposite borders of a space."""
    # Doubled, so that centres are whole numbers.
    (x, y), size = target.at, 2 * target.span
    ax, ay, bx, by = 2 * (a[0] - x) + 1, 2 * (a[1] - y) + 1, 2 * (b[0] - x) + 1, 2 * (b[1] - y) + 1
    for (u0, v0), (u1, v1) in (sorted(((ax, ay), (bx, by))), sorted(((ay, ax), (by, bx)))):
        run = u1 - u0
        if (
            u0 < 0
            and u1 > size
            and all(0 <= v0 * run + (v1 - v0) * (u - u0) <= size * run for u in (0, size))
        ):
            return True
    return False

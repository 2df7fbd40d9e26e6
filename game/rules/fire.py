"""Burning ground, and a breath."""

from math import cos, hypot, radians

from game.model.components import Position
from game.model.frames import Burn
from game.model.gear import DamageDice, Weapon
from game.model.grid import Grid, Square, space
from game.model.numbers import FIRE_DICE, FIRE_SIDES
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.sight import barred
from game.rules.traits import is_immune

FIRE: DamageDice = (FIRE_DICE, FIRE_SIDES)
_WITHIN_CONE = cos(radians(30)) - 1e-9


def _burn(fighter: Fighter, by: str, dice: DamageDice) -> tuple[Burn, ...]:
    return () if is_immune(fighter, "fire") else (Burn(fighter.id, by, *dice),)


def burns_on_entering(grid: Grid, fighter: Fighter, to: Square, by: str | None = None) -> tuple[Burn, ...]:
    """Once a step, if the step puts any of it on a fire that it was not on."""
    if not grid.fires:
        return ()
    entered = set(space(to, fighter.position.span)).difference(fighter.squares)
    return () if grid.fires.isdisjoint(entered) else _burn(fighter, by or fighter.id, FIRE)


def burns_on_staying(grid: Grid, fighter: Fighter) -> tuple[Burn, ...]:
    """As its turn ends."""
    return _burn(fighter, fighter.id, FIRE) if grid.fires and grid.fires.intersection(fighter.squares) else ()


def breath_of(fighter: Fighter) -> Weapon | None:
    return next((weapon for weapon in fighter.arms.stowed if weapon.cone), None)


def cone(grid: Grid, fighter: Fighter, toward: Position, feet: int) -> tuple[Square, ...]:
    """The squares in sight and within `feet` that lie 30 degrees or less off the line to `toward`."""
    own, far = fighter.position, feet // 5
    x, y = (own.at[axis] + own.span / 2 for axis in (0, 1))
    ahead_x, ahead_y = toward.at[0] + toward.span / 2 - x, toward.at[1] + toward.span / 2 - y

    def covers(square: Square) -> bool:
        dx, dy = square[0] + 0.5 - x, square[1] + 0.5 - y
        return (
            grid.ground(square) != "wall"
            and 0 < distance(own, Position(square)) <= feet
            and dx * ahead_x + dy * ahead_y >= _WITHIN_CONE * hypot(dx, dy) * hypot(ahead_x, ahead_y)
            and not barred(grid, own, Position(square))
        )

    return tuple(filter(covers, space((own.at[0] - far, own.at[1] - far), own.span + 2 * far)))


def burns_of_breath(state: State, fighter: Fighter) -> tuple[Burn, ...]:
    """For friend and foe alike, in turn order."""
    breath, squares = breath_of(fighter), set(fighter.stance.breath)
    if breath is None:
        return ()
    caught = (other for other in state.standing if not squares.isdisjoint(other.squares))
    return tuple(
        burn for other in caught for burn in _burn(other, fighter.id, breath.dice(fighter.profile.size))
    )

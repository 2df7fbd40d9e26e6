"""Whether one fighter could strike another, from anywhere that each could be."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from game.model.components import Position
from game.model.gear import SIZES, UNARMED, Weapon
from game.model.numbers import SQUARE_FEET
from game.model.scenario import Unit
from game.model.state import Fighter
from game.rules.reach import RANGE_INCREMENTS, can_strike, in_range
from game.rules.setup.muster import muster
from game.rules.sight import barred
from game.storage.scenario.check.reachable import Access

_MOST_PAIRS = 3000
"""With more pairs of places than this to try, one of them is taken to do."""


def armed(unit: Unit, weapons: Iterable[Weapon]) -> Iterator[Fighter]:
    """The fighter with each weapon in hand, and with none."""
    return (muster(replace(unit, weapons=(weapon,))) for weapon in dict.fromkeys((*weapons, UNARMED)))


def farthest(fighter: Fighter) -> int:
    """In squares."""
    return max(fighter.reach.outer, fighter.weapon.range * RANGE_INCREMENTS) // SQUARE_FEET


def farthest_of_all(units: Collection[Unit]) -> int:
    """With anyone's weapon in anyone's hand."""
    longest_arm = max(
        units, key=lambda it: it.profile.natural_reach or SIZES[it.profile.size].reach, default=None
    )
    weapons = (weapon for unit in units for weapon in unit.weapons)
    return max(map(farthest, armed(longest_arm, weapons))) if longest_arm else 0


def could_strike(access: Access, fighter: Fighter, places: int, targets: int, target_span: int) -> bool:
    span, far = fighter.position.span, farthest(fighter)
    here, there = access.covered(places, span), access.covered(targets, target_span)
    if here & there:
        return True

    def toward(squares: int) -> int:
        # A line of sight joins corners, so it may be a square longer at each end.
        return access.near(squares, far) & access.around(squares, far + 2)

    if not (targets := targets & access.touching(toward(here), target_span)):
        return False
    places &= access.touching(toward(there), span)
    if places.bit_count() * targets.bit_count() > _MOST_PAIRS:
        return True
    for at, to in product(access.squares(places), access.squares(targets)):
        access.spend()
        placed, target, grid = fighter.placed(at), Position(to, target_span), access.walls_only()
        if can_strike(grid, placed, target) or (
            in_range(placed, target) and not barred(grid, placed.position, target)
        ):
            return True
    return False

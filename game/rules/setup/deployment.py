"""Rearranging a side within its `deploy` zone before the battle."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.model.components import Player, level_of
from game.model.gear import SIZES
from game.model.grid import Square, space
from game.model.scenario import Scenario, Unit
from game.rules.ground import has_room


def _space(unit: Unit) -> set[Square]:
    return set(space(unit.at, SIZES[unit.profile.size].span))


def deploy_zone(scenario: Scenario, side: str) -> frozenset[Square]:
    return frozenset(scenario.zones.get(scenario.side(side).deploy or "", ()))


def deployable(scenario: Scenario, seats: Mapping[str, Player] | None = None) -> list[str]:
    """The fighters that a human may rearrange: those who start in their side's zone."""
    humans = [side.id for side in scenario.sides if not level_of((seats or {}).get(side.id, side.seat))]
    zones = {side: deploy_zone(scenario, side) for side in humans}
    return [u.profile.id for u in scenario.units if _space(u) <= zones.get(u.profile.side, frozenset())]


def deployed(scenario: Scenario, id: str, to: Square) -> Scenario | None:
    """With a fighter on `to`, changing places with one of its side who is there. None if it may not be."""
    unit = next((each for each in scenario.units if each.profile.id == id), None)
    if unit is None or not _space(unit) <= (zone := deploy_zone(scenario, unit.profile.side)):
        return None
    side = unit.profile.side
    moved = {id: replace(unit, at=to)}
    for other in scenario.units:
        if other is not unit and other.profile.side == side and other.at == to and _space(other) <= zone:
            moved[other.profile.id] = replace(other, at=unit.at)
    return _with_moved(scenario, moved, zone)


def arranged(scenario: Scenario, side: str, squares: Sequence[Square]) -> Scenario | None:
    """With a side's fighters on these squares, in the file's order. None if they may not be."""
    units, zone = [unit for unit in scenario.units if unit.profile.side == side], deploy_zone(scenario, side)
    if len(units) != len(squares):
        return None
    going = [(unit, at) for unit, at in zip(units, squares, strict=True) if unit.at != at]
    if not all(_space(unit) <= zone for unit, _ in going):
        return None
    return _with_moved(scenario, {unit.profile.id: replace(unit, at=at) for unit, at in going}, zone)


def _with_moved(scenario: Scenario, moved: Mapping[str, Unit], zone: frozenset[Square]) -> Scenario | None:
    taken = set().union(*(_space(each) for each in scenario.units if each.profile.id not in moved))
    for each in moved.values():
        squares = _space(each)
        if not (squares <= zone - taken and has_room(scenario.grid, each.at, SIZES[each.profile.size].span)):
            return None
        taken |= squares
    return replace(scenario, units=tuple(moved.get(each.profile.id, each) for each in scenario.units))

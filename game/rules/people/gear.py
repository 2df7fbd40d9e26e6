"""Gear as a company owns it: what damage does to a piece, and who carries which."""

from msgspec.structs import replace

from game.model.components import Profile
from game.model.gear import Armour, Weapon
from game.model.people.company import Item, Person

DAMAGED_FACES = 2
"""How many sides each die of a damaged weapon loses."""
DAMAGED_ARMOUR = 2


def items_of(profile: Profile, weapons: tuple[Weapon, ...]) -> tuple[Item, ...]:
    worn = (Item(armour=profile.armour), Item(shield=profile.shield))
    return (*(Item(weapon) for weapon in weapons), *(item for item in worn if item != Item()))


def is_loose(item: Item) -> bool:
    """Whether it can change hands, as fangs cannot."""
    return item.weapon is None or item.weapon.droppable


def can_be_damaged(item: Item) -> bool:
    return is_loose(item) and not item.shield and not item.damaged


def weapon_of(item: Item) -> Weapon | None:
    """As it fights now."""
    if not (item.weapon and item.damaged):
        return item.weapon
    small, medium, large = ((n, max(min(2, faces), faces - DAMAGED_FACES)) for n, faces in item.weapon.damage)
    return replace(item.weapon, damage=(small, medium, large))


def armour_of(item: Item) -> Armour | None:
    if not (item.armour and item.damaged):
        return item.armour
    return replace(item.armour, bonus=max(0, item.armour.bonus - DAMAGED_ARMOUR))


def displaced(person: Person, item: Item) -> int | None:
    """Which piece of its gear has to go if it takes up `item`. A weapon takes the place of its like."""
    same = [at for at, held in enumerate(person.gear) if held.kind == item.kind]
    if not same or (item.weapon and len(same) < person.hands):
        return None
    loose = [at for at in same if is_loose(person.gear[at])]
    return min(loose, key=lambda at: _is_sidearm(person.gear[at]) != _is_sidearm(item), default=None)


def equipped(person: Person, item: Item) -> tuple[Person, tuple[Item, ...]]:
    """`person` with `item`, and whatever it put down."""
    gear = list(person.gear)
    if (at := displaced(person, item)) is not None:
        gear[at] = item
        return replace(person, gear=tuple(gear)), (person.gear[at],)
    gear.insert(len(gear) if _is_sidearm(item) else 0, item)
    return replace(person, gear=tuple(sorted(gear, key=lambda held: not held.weapon))), ()


def _is_sidearm(item: Item) -> bool:
    return item.weapon is None or item.weapon.grip == "light"

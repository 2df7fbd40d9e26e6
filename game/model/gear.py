"""Sizes, bodies, weapons and armour."""

from typing import Literal, NamedTuple

from msgspec import Struct

Size = Literal["small", "medium", "large", "huge"]
Grip = Literal["light", "one", "two", "natural"]
Opening = Literal["torso", "head", "arms", "legs"]
DamageDice = tuple[int, int]
"""How many dice, and of how many sides."""


class SizeRow(NamedTuple):
    step: int
    span: int
    attack_and_ac: int
    grapple: int
    reach: int


SIZES: dict[Size, SizeRow] = {
    "small": SizeRow(0, 1, 1, -4, 5),
    "medium": SizeRow(1, 1, 0, 0, 5),
    "large": SizeRow(2, 2, -1, 4, 10),
    "huge": SizeRow(3, 3, -2, 8, 15),
}


class Weapon(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """One weapon, with the wear and load it has now."""

    id: str
    name: str
    damage: tuple[DamageDice, DamageDice, DamageDice]
    """In small, medium and larger hands."""
    length: int
    grip: Grip
    critical_from: int = 20
    multiplier: int = 2
    reach: bool = False
    piercing: bool = False
    range: int = 0
    """The range increment in feet; 0 for a melee weapon."""
    reloads: bool = False
    hardness: int = 5
    hp: int = 5
    loaded: bool = True
    look: str = ""
    """The stock weapon it is drawn as; empty lets its id, length and grip decide."""
    description: str = ""
    cost: int = 0
    farthest: int = 0
    nearest: int = 0
    """The distances at which it strikes, in feet. 0 leaves each to `reach` and the wielder's own."""
    braces: bool = False
    hooks: bool = False
    thrown: bool = False
    secondary: bool = False
    """A natural weapon that is never in hand, and strikes once a turn besides the one that is."""
    cone: int = 0
    """For a breath: how far it burns, in feet."""
    plus: int | None = None
    """All that is added to its dice, in place of its wielder's Strength."""

    @property
    def bare(self) -> bool:
        return self.id == "unarmed"

    @property
    def droppable(self) -> bool:
        return self.grip != "natural" and self.id != "unarmed"

    def dice(self, size: Size) -> DamageDice:
        step = SIZES[size].step
        return self.damage[step if step < 2 else 2]


UNARMED = Weapon("unarmed", "Bare hands", ((1, 2), (1, 3), (1, 4)), 1, "light")


class Armour(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    bonus: int
    dex_cap: int
    cost: int = 0
    bare: tuple[Opening, ...] = ()
    """The parts that it does not cover."""


class Body(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """What there is to aim at."""

    id: str
    parts: tuple[tuple[Opening, str], ...]
    """Each with its own name, or "" for the usual one."""
    bare: tuple[Opening, ...] = ()
    """The parts that no armour of its kind covers."""
    high: tuple[Opening, ...] = ()
    """The parts that are hard to strike in melee while it stands."""


SHIELDS = {"light": 1, "heavy": 2}

"""Traits: what sets a fighter apart, as data. The game's own are in assets/traits.toml."""

from typing import Any, Literal

from msgspec import Struct, convert

from game.model.orders import Cost

Figure = Literal[
    "attack", "melee", "damage", "damage_taken", "ac", "will", "initiative", "opportunities",
    "ward", "pass_ward", "engagement",
]  # fmt: skip
"""What a bonus can add to, besides the opposed roll of any order."""
Condition = Literal[
    "acting", "resisting", "charging", "opportunity", "warding", "prone", "wounded",
    "light_weapon", "reach_weapon", "shooting",
    "foe_charging", "foe_prone", "foe_larger", "foe_smaller",
    "foe_shooting", "foe_piercing", "foe_reach_weapon",
]  # fmt: skip
HARMS = ("prone", "flanking", "fire")
"""What a fighter can be immune to, besides orders."""


class Bonus(Struct, frozen=True, omit_defaults=True):
    """It counts when every condition holds."""

    on: str
    """A `Figure`, or a kind of order."""
    add: int = 0
    ability: Literal["strength", "dexterity"] | None = None
    """An ability whose modifier it adds too, if that helps."""
    instead_of: Literal["strength", "dexterity"] | None = None
    """An ability whose place it takes, if it is better."""
    when: tuple[Condition, ...] = ()
    label: str = ""
    """What the log and the forecast call it, if not by its trait's name."""


class Trait(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    id: str
    name: str
    description: str = ""
    bonuses: tuple[Bonus, ...] = ()
    costs: tuple[tuple[str, Cost], ...] = ()
    """Kinds of order, and what each costs instead."""
    unprovoking: tuple[str, ...] = ()
    """Kinds of order with which it provokes no attack."""
    immune: tuple[str, ...] = ()
    """Kinds of order that cannot be given against it, and any of `HARMS`."""
    fouls_wards: bool = False
    """Whether a foe that it comes beside loses its ward."""
    regenerates: int = 0
    """The hit points that it heals as each of its turns begins."""
    stopped_by: tuple[str, ...] = ()
    """`fire`, and weapons' ids: what keeps it from regenerating on its next turn."""


def trait_from(id: str, table: dict[str, Any]) -> Trait:
    """From its table in a file. Costs become pairs, so that a profile can be hashed."""
    return convert(table | {"id": id, "costs": list(table.get("costs", {}).items())}, Trait)

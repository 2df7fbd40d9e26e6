"""The keys of weapons, armour, bodies and traits."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated, Literal

from msgspec import Meta

from game.model.gear import Grip
from game.model.traits import Condition
from game.storage.scenario.spec.values import (
    Ability,
    Bonus,
    Feet,
    Id,
    Ids,
    Name,
    Openings,
    Points,
    Sentence,
    Small,
    Spec,
)


class WeaponSpec(Spec):
    """A weapon of the scenario's own."""

    base: Annotated[Id, Meta(description="A weapon to start from.")] | None = None
    name: Name | None = None
    description: Sentence | None = None
    damage: (
        Annotated[
            list[Id],
            Meta(max_length=3, description='"2d8", "1d8+3", or three: small, medium and larger hands.'),
        ]
        | None
    ) = None
    length: Annotated[int, Meta(ge=1, le=10, description="1 dagger, 3 sword, 4 spear, 5 bow.")] | None = None
    grip: Grip | None = None
    critical_from: Annotated[int, Meta(ge=2, le=20)] | None = None
    multiplier: Annotated[int, Meta(ge=1, le=5)] | None = None
    reach: Annotated[bool | Feet, Meta(description="Feet; or true, for double natural reach.")] | None = None
    nearest: Annotated[Feet, Meta(description="The least distance at which it strikes.")] | None = None
    braces: Annotated[bool, Meta(description="Ready to ward, it punishes a charge.")] | None = None
    hooks: bool | None = None
    thrown: bool | None = None
    secondary: (
        Annotated[bool, Meta(description="A natural weapon that strikes besides the first.")] | None
    ) = None
    cone: Annotated[Feet, Meta(description="Makes it a breath that burns this far.")] | None = None
    piercing: bool | None = None
    range: Annotated[int, Meta(ge=0, le=1000, description="Feet to each range increment.")] | None = None
    reloads: bool | None = None
    hardness: Annotated[int, Meta(ge=0, le=100)] | None = None
    hp: Annotated[int, Meta(ge=1, le=1000)] | None = None
    look: Annotated[Id, Meta(description="The stock weapon it is drawn as.")] | None = None
    cost: Points | None = None


class ArmourSpec(Spec):
    """Armour of the scenario's own."""

    name: Name | None = None
    bonus: Small | None = None
    dex_cap: Small | None = None
    bare: Annotated[Openings, Meta(description="The parts that it does not cover.")] | None = None
    cost: Points | None = None


class BodySpec(Spec):
    """What there is to aim at."""

    parts: Annotated[Openings, Meta(description="The torso, and any of the rest.")] | None = None
    names: Annotated[dict[str, Name], Meta(max_length=4, description="Your own names for parts.")] = {}
    bare: Openings | None = None
    high: Annotated[Openings, Meta(description="Hard to strike in melee while it stands.")] | None = None


class BonusSpec(Spec):
    """What a trait adds to one figure."""

    on: (
        Annotated[Id, Meta(description="A figure, such as attack or ac, or an order's opposed roll.")] | None
    ) = None
    add: Bonus | None = None
    ability: Annotated[Ability, Meta(description="Adds this ability's bonus too.")] | None = None
    instead_of: Annotated[Ability, Meta(description="Takes this ability's place, if better.")] | None = None
    when: Annotated[list[Condition], Meta(max_length=6, description="All of these must hold.")] | None = None
    label: Name | None = None


class TraitSpec(Spec):
    """A trait of the scenario's own."""

    name: Name | None = None
    description: Sentence | None = None
    bonuses: Annotated[list[BonusSpec], Meta(max_length=12)] = []
    costs: Annotated[dict[str, Literal["move", "standard", "full"]], Meta(max_length=12)] = {}
    unprovoking: Annotated[Ids, Meta(description="Orders with which it provokes nothing.")] = []
    immune: Annotated[Ids, Meta(description="Orders and harms that cannot touch it.")] = []
    fouls_wards: bool = False
    regenerates: Annotated[int, Meta(ge=0, le=1000, description="Hit points healed each turn.")] = 0
    stopped_by: Annotated[Ids, Meta(description="`fire` or weapons, which stop that for a turn.")] = []

"""What a fighter's traits add to a roll, and what they change about its orders."""

import tomllib
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import NamedTuple

from game import ASSETS
from game.model.checks import Modifiers
from game.model.components import Profile
from game.model.gear import SIZES
from game.model.orders import Cost
from game.model.state import Fighter
from game.model.traits import Bonus, Condition, Trait, trait_from

_OF_FIGHTER: dict[Condition, Callable[[Fighter], object]] = {
    "warding": lambda fighter: fighter.ward,
    "prone": lambda fighter: fighter.stance.prone,
    "wounded": lambda fighter: fighter.health.torso,
    "light_weapon": lambda fighter: fighter.arms.held.grip in ("light", "natural"),
    "reach_weapon": lambda fighter: fighter.arms.held.reach,
    "shooting": lambda fighter: fighter.arms.held.range,
}
_OF_FOE: dict[Condition, Callable[[Fighter, Fighter], object]] = {
    "foe_charging": lambda _, foe: foe.stance.charging,
    "foe_prone": lambda _, foe: foe.stance.prone,
    "foe_larger": lambda fighter, foe: SIZES[foe.profile.size].step > SIZES[fighter.profile.size].step,
    "foe_smaller": lambda fighter, foe: SIZES[foe.profile.size].step < SIZES[fighter.profile.size].step,
    "foe_shooting": lambda _, foe: foe.arms.held.range,
    "foe_piercing": lambda _, foe: foe.arms.held.piercing,
    "foe_reach_weapon": lambda _, foe: foe.arms.held.reach,
}
"""Any other condition is a fact about the roll, which whoever asks for it supplies.

None may read hit points, which a forecast counts apart from the rolls.
"""


@cache
def stock_traits() -> dict[str, Trait]:
    # Not with `toml_rs`, which the computer's worker would load for this small file alone.
    tables = tomllib.loads((ASSETS / "traits.toml").read_text(encoding="utf-8"))["traits"]
    return {id: trait_from(id, table) for id, table in tables.items()}


def traits_of(profile: Profile) -> list[Trait]:
    known = stock_traits() | {trait.id: trait for trait in profile.own_traits}
    return [known[id] for id in profile.feats if id in known]


class Knacks(NamedTuple):
    """All of one fighter's traits together."""

    bonuses: dict[str, list[tuple[str, Bonus]]]
    costs: dict[str, Cost]
    unprovoking: frozenset[str]
    immune: frozenset[str]
    fouls_wards: bool
    regenerating: tuple[Trait, ...] = ()


@lru_cache(maxsize=1 << 10)
def knacks(profile: Profile) -> Knacks:
    traits, bonuses = traits_of(profile), dict[str, list[tuple[str, Bonus]]]()
    for trait in traits:
        for bonus in trait.bonuses:
            bonuses.setdefault(bonus.on, []).append((bonus.label or trait.name, bonus))
    return Knacks(
        bonuses,
        {kind: cost for trait in traits for kind, cost in trait.costs},
        frozenset(kind for trait in traits for kind in trait.unprovoking),
        frozenset(harm for trait in traits for harm in trait.immune),
        any(trait.fouls_wards for trait in traits),
        tuple(trait for trait in traits if trait.regenerates),
    )


def is_immune(fighter: Fighter, harm: str) -> bool:
    return bool(fighter.profile.feats) and harm in knacks(fighter.profile).immune


def regeneration(fighter: Fighter) -> int:
    """The hit points that it heals as its turn begins."""
    if not fighter.profile.feats:
        return 0
    return sum(
        trait.regenerates
        for trait in knacks(fighter.profile).regenerating
        if not (fighter.stance.seared and trait.stopped_by)
    )


def is_seared_by(fighter: Fighter, harm: str) -> bool:
    """`harm` is `fire`, or a weapon's id."""
    traits = knacks(fighter.profile).regenerating if fighter.profile.feats else ()
    return any(harm in trait.stopped_by for trait in traits)


def _holds(condition: Condition, fighter: Fighter, foe: Fighter | None) -> object:
    if condition in _OF_FOE:
        return foe and _OF_FOE[condition](fighter, foe)
    return condition in _OF_FIGHTER and _OF_FIGHTER[condition](fighter)


def with_traits(
    modifiers: Modifiers,
    figure: str,
    fighter: Fighter,
    foe: Fighter | None = None,
    facts: Collection[str] = (),
) -> Modifiers:
    """`modifiers`, and what the fighter's traits add to this figure."""
    profile = fighter.profile
    for label, bonus in knacks(profile).bonuses.get(figure, ()) if profile.feats else ():
        for condition in bonus.when:
            if not (condition in facts or _holds(condition, fighter, foe)):
                break
        else:
            modifiers = _added(modifiers, label, bonus, profile)
    return modifiers


def standing_bonuses(profile: Profile, figure: str) -> Modifiers:
    """For the figures that are counted outside any roll against a foe, and so take no conditions."""
    modifiers: Modifiers = ()
    for label, bonus in knacks(profile).bonuses.get(figure, ()) if profile.feats else ():
        modifiers = _added(modifiers, label, bonus, profile)
    return modifiers


def _added(modifiers: Modifiers, label: str, bonus: Bonus, profile: Profile) -> Modifiers:
    ability = {"strength": profile.str_modifier, "dexterity": profile.dex_modifier, None: 0}[bonus.ability]
    if bonus.instead_of is None:
        value = bonus.add + max(0, ability)
        return (*modifiers, (label, value)) if value else modifiers
    value = bonus.add + ability
    if value <= (known := dict(modifiers)).get(bonus.instead_of, 0) or "printed" in known:
        return modifiers
    others = tuple(modifier for modifier in modifiers if modifier[0] != bonus.instead_of)
    return (*others, (label, value)) if value else others

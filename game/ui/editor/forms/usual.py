"""What a key comes to when the file leaves it out: its type's value, its base weapon's, or the game's."""

from typing import Any, get_args

from game.model.campaign import DIFFICULTIES
from game.model.components import Profile
from game.model.gear import Armour, Opening, Weapon
from game.model.people.company import CompanyStakes
from game.storage.scenario import spec as specs
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.names import match
from game.storage.scenario.read.arms.armoury import FighterType, stock
from game.storage.scenario.read.scenario import usual_rules
from game.storage.scenario.spec.company import StakesSpec
from game.words.terms import weapon_dice

_PLAIN = FighterType(Profile("", "", "", "", max_hp=0))
_WHEN_LEFT_OUT = {"difficulty": list(DIFFICULTIES), "count": 1, "wait_until": 1, "hp_percent": 100}


def usual(slot: Slot) -> Any:
    """None if it has no such value."""
    owner, draft = slot.parent, slot.draft
    if owner is None or not (spec := owner.spec):
        return None
    if slot.key in _WHEN_LEFT_OUT:
        return _WHEN_LEFT_OUT[slot.key]
    if issubclass(spec, specs.TypeSpec):
        return _of_type(slot, _base(owner, "types", "type") or _PLAIN)
    if spec is specs.WeaponSpec:
        return _of_weapon(slot, base) if (base := _base(owner, "weapons", "base")) else None
    if spec is specs.BodySpec and slot.key == "parts":
        return list(get_args(Opening))
    if spec is specs.ArmourSpec:
        return _plain(getattr(_base(owner, "armour", ""), slot.field, None))
    if spec is specs.RulesSpec:
        return _plain(getattr(usual_rules(draft.spec.format or 1), slot.field))
    if spec is specs.SideSpec and isinstance(draft, Document) and not slot.is_set:
        id = match(str(owner.place[1]), edits.side_ids(draft)) or ""
        side = draft.reading.cast.sides.get(id)
        return {"colour": side and side.colour, "seat": side and side.seat}.get(slot.key)
    return getattr(CompanyStakes(), slot.field) if spec is StakesSpec else None


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def _base(owner: Slot, kind: str, key: str) -> Any:
    """What it names as its start, or else the game's own of the same id."""
    own = str(owner.place[1]) if owner.place[0] == kind else ""
    named = (key and owner[key].value) or own
    armoury = stock(owner.draft.spec.format or 1) if match(named, [own]) else owner.draft.armoury
    return getattr(armoury, kind).get(match(named, getattr(armoury, kind)) or "")


def _of_type(slot: Slot, base: FighterType) -> Any:
    profile = base.profile
    match slot.key:
        case "hp":
            return profile.max_hp or None
        case "reach":
            return profile.natural_reach
        case "weapons":
            return [weapon.id for weapon in base.weapons[len(profile.printed) :]]
        case "armour":
            return profile.armour.id if isinstance(profile.armour, Armour) else "none"
        case "shield":
            return profile.shield or "none"
        case "look" | "feats" | "covered":
            return _plain(getattr(profile, slot.key)) if slot.key != "look" else profile.look or None
    value = getattr(profile, slot.field, None)
    return value if slot.key in ("size", "temper") or (type(value) is int and slot.key != "cost") else None


def _of_weapon(slot: Slot, base: Weapon) -> Any:
    if slot.key == "damage":
        return [weapon_dice(base, "medium")]
    if slot.key in ("name", "description", "cost", "base"):
        return None
    value = getattr(base, slot.field, None)
    return (value or None) if slot.key in ("cone", "nearest", "look") else value

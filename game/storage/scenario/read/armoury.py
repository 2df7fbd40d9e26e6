"""Weapons, armour and types of fighter: the game's stock, and what a file adds to it."""

import re
from functools import cache
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from game import ASSETS
from game.model.components import Profile
from game.model.gear import UNARMED, Armour, DamageDice, Weapon
from game.model.grid import Square
from game.model.looks import LOOKS, WEAPON_LOOKS
from game.model.scenario import Unit
from game.model.traits import Trait
from game.rules.traits import stock_traits
from game.storage.scenario.faults import Findings, Place, ScenarioError, shorten
from game.storage.scenario.names import as_id, as_name, match, normalise
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.read.traits import read_trait
from game.storage.scenario.spec import ArmourSpec, ArmourySpec, TypeSpec, WeaponSpec, given

MAX_DICE, MAX_FACES = 20, 100
_AS_WRITTEN = (
    "size", "speed", "bab", "strength", "dexterity", "will", "acrobatics", "bluff",
    "attack_bonus", "natural_armour", "initiative", "temper",
)  # fmt: skip


class FighterType(Struct, frozen=True):
    """A fighter with no side or square yet. Its title, cost and type's id are in its profile."""

    profile: Profile
    weapons: tuple[Weapon, ...] = ()
    description: str = ""

    @property
    def gear_cost(self) -> int:
        armour = self.profile.armour
        return sum(weapon.cost for weapon in self.weapons) + (armour.cost if armour else 0)


_NOBODY = FighterType(Profile("", "", "", "", max_hp=0))


class Armoury(Struct, frozen=True):
    weapons: dict[str, Weapon] = field(default_factory=lambda: {UNARMED.id: UNARMED})
    armour: dict[str, Armour] = field(default_factory=dict)
    types: dict[str, FighterType] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=stock_traits)

    def extended(self, spec: ArmourySpec, findings: Findings) -> "Armoury":
        """This armoury with a file's own. An id that is here already is changed, for that file only."""
        more = Armoury(dict(self.weapons), dict(self.armour), dict(self.types), dict(self.traits))
        for key, trait in spec.traits.items():
            id = match(key, more.traits) or as_id(key)
            more.traits[id] = read_trait(id, trait, ("traits", key), findings)
        for key, weapon in spec.weapons.items():
            id = match(key, more.weapons) or as_id(key)
            more.weapons[id] = more._weapon(id, weapon, ("weapons", key), findings)
        for key, armour in spec.armour.items():
            id = match(key, more.armour) or as_id(key)
            more.armour[id] = more._armour(id, armour, ("armour", key), findings)
        for key, kind in spec.types.items():
            id = match(key, more.types) or as_id(key)
            known = id in more.types
            base = replace(kind, type=id) if known and kind.type is None else kind
            made = more.fighter(base, ("types", key), findings)
            title = made.profile.title if known or kind.title else as_name(id)
            more.types[id] = replace(made, profile=replace(made.profile, type=id, title=title))
        return more

    def fighter(self, spec: TypeSpec, place: Place, findings: Findings) -> FighterType:
        """The type that `spec` names, with all that it overrides. Its cost follows any change of gear."""
        base = _NOBODY
        if spec.type is not None and (id := findings.choose((*place, "type"), "type", spec.type, self.types)):
            base = self.types[id]
        if spec.type is None and spec.hp is None:
            findings.fault((*place, "hp"), "this fighter has no `hp`", 'add hp = 20, or type = "town_guard"')
        changes = {name: value for name, value in given(spec).items() if name in _AS_WRITTEN}
        changes |= self._outfit(spec, base.profile, place, findings)
        names = [weapon.id for weapon in base.weapons] if spec.weapons is None else spec.weapons
        weapons = tuple(
            weapon for weapon in self.arms(names, (*place, "weapons"), findings) if not weapon.bare
        )
        if names and normalise(names[0]) == UNARMED.id and weapons:
            weapons = (UNARMED, *weapons)
        profile = replace(
            base.profile,
            **changes,
            max_hp=spec.hp or base.profile.max_hp or 1,
            has_arms=not (weapons and weapons[0].grip == "natural"),
        )
        made = FighterType(profile, weapons, one_line(spec.description) or base.description)
        cost = base.profile.cost and max(1, base.profile.cost + made.gear_cost - base.gear_cost)
        return replace(made, profile=replace(profile, cost=cost if spec.cost is None else spec.cost))

    def arms(self, names: list[str], place: Place, findings: Findings) -> tuple[Weapon, ...]:
        ids = (findings.choose((*place, at), "weapon", name, self.weapons) for at, name in enumerate(names))
        return tuple(self.weapons[id] for id in ids if id)

    def trait_ids(self, names: list[str], place: Place, findings: Findings) -> tuple[str, ...]:
        ids = (findings.choose((*place, at), "trait", name, self.traits) for at, name in enumerate(names))
        return tuple(id for id in ids if id)

    def own_traits(self, ids: tuple[str, ...]) -> tuple[Trait, ...]:
        """Those that the file wrote, which a profile carries so that a save stands alone."""
        return tuple(self.traits[id] for id in ids if self.traits[id] is not stock_traits().get(id))

    def suit(self, name: str, place: Place, findings: Findings) -> Armour | None:
        return self.armour.get(findings.choose(place, "armour", name or "none", [*self.armour, "none"]) or "")

    def _outfit(self, spec: TypeSpec, base: Profile, place: Place, findings: Findings) -> dict[str, Any]:
        changes: dict[str, Any] = {"armour": base.armour and self.armour[base.armour.id]}
        if spec.armour is not None:
            changes["armour"] = self.suit(spec.armour, (*place, "armour"), findings)
        if spec.shield is not None:
            changes["shield"] = None if spec.shield == "none" else spec.shield
        if spec.reach is not None:
            changes["natural_reach"] = spec.reach
        feats = base.feats if spec.feats is None else self.trait_ids(spec.feats, (*place, "feats"), findings)
        feats = tuple(dict.fromkeys(feats + self.trait_ids(spec.traits or [], (*place, "traits"), findings)))
        changes |= {"feats": feats, "own_traits": self.own_traits(feats)}
        if spec.title is not None:
            changes["title"] = one_line(spec.title)
        if spec.portrait is not None:
            changes["portrait"] = spec.portrait.strip()
        if spec.look is not None:
            changes["look"] = spec.look and (
                findings.choose((*place, "look"), "look", spec.look, LOOKS) or ""
            )
        return changes

    def _weapon(self, id: str, spec: WeaponSpec, place: Place, findings: Findings) -> Weapon:
        base = self.weapons.get(id)
        if spec.base is not None:
            kin = self.weapons[
                findings.choose((*place, "base"), "weapon", spec.base, self.weapons) or "unarmed"
            ]
            base = replace(
                kin,
                id=id,
                name=as_name(id),
                look=kin.look or match(kin.id, WEAPON_LOOKS) or "",
                description="",
            )
        elif base is None:
            base = replace(UNARMED, id=id, name=as_name(id), description="")
            for key, example in (("damage", '"1d8"'), ("length", "3"), ("grip", '"one"')):
                if getattr(spec, key) is None:
                    findings.fault(
                        (*place, key), f"the weapon `{id}` has no `{key}`", f"add {key} = {example}"
                    )
        changes = given(spec)
        changes.pop("base", None)
        changes |= {key: one_line(changes[key]) for key in ("name", "description") if key in changes}
        if spec.look is not None:
            changes["look"] = findings.choose((*place, "look"), "weapon", spec.look, WEAPON_LOOKS) or ""
        if spec.damage is not None:
            dice = [_dice(text, (*place, "damage", at), findings) for at, text in enumerate(spec.damage)]
            if len(dice) not in (1, 3):
                findings.fault(
                    (*place, "damage"), "`damage` needs one value or three", 'write damage = "1d8"'
                )
            changes["damage"] = tuple(dice * 3)[:3] or base.damage
        weapon = replace(base, **changes)
        if weapon.range and weapon.reach:
            findings.fault(
                (*place, "range"), f"`{id}` has both `range` and `reach`", "a bow needs only range"
            )
        if weapon.reloads and not weapon.range:
            findings.fault((*place, "reloads"), f"`{id}` reloads but does not shoot", "add range = 80")
        return weapon

    def _armour(self, id: str, spec: ArmourSpec, place: Place, findings: Findings) -> Armour:
        if id not in self.armour and spec.bonus is None:
            findings.fault((*place, "bonus"), f"the armour `{id}` has no `bonus`", "add bonus = 4")
        made = replace(self.armour.get(id) or Armour(id, as_name(id), 0, 50), **given(spec))
        return replace(made, name=one_line(made.name))


def _dice(text: str, place: Place, findings: Findings) -> DamageDice:
    found = re.fullmatch(r"([0-9]*)d([0-9]+)", "".join(text.lower().split()))
    if not found:
        hint = 'write dice such as "2d6"; Strength adds the flat bonus'
        findings.fault(place, f"`{shorten(text)}` is not dice", hint)
        return 1, 2
    count, faces = int(found[1] or 1), int(found[2])
    if not (1 <= count <= MAX_DICE and 1 <= faces <= MAX_FACES):
        findings.fault(
            place,
            f"`{text}` is past the limit on dice",
            f"use 1 to {MAX_DICE} dice of 1 to {MAX_FACES} sides",
        )
        return 1, 2
    return count, faces


def _stocked(base: Armoury, name: str) -> Armoury:
    source, findings = Source(read_text(ASSETS / name), str(ASSETS / name)), Findings()
    armoury = base.extended(shaped(ArmourySpec, source.tables(), findings), findings)
    if findings.found:
        raise ScenarioError(source.faults(findings.found))
    return armoury


@cache
def stock() -> Armoury:
    """The weapons, armour and roster that every file may use."""
    return _stocked(_stocked(Armoury(), "gear.toml"), "roster.toml")


def make_unit(type: str, side: str = "", at: Square = (0, 0), id: str = "") -> Unit:
    """A fighter of a roster type, named by its title, on a side that is its own team."""
    kind = stock().types[type]
    profile = replace(kind.profile, id=id or type, name=kind.profile.title, side=side, team=side)
    return Unit(profile, at, kind.weapons)

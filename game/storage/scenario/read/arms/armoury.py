"""Weapons, armour and types of fighter: the game's stock, and what a file adds to it."""

from functools import cache
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from game import ASSETS
from game.model.components import Printed, Profile
from game.model.gear import UNARMED, Armour, Body, Weapon
from game.model.grid import Square
from game.model.looks import LOOKS
from game.model.scenario import Unit
from game.model.traits import Trait
from game.rules.traits import stock_traits
from game.storage.scenario.faults import Findings, Place, ScenarioError
from game.storage.scenario.names import as_id, as_name, match, normalise
from game.storage.scenario.read.arms.gear import MAX_DICE as MAX_DICE
from game.storage.scenario.read.arms.gear import MAX_FACES as MAX_FACES
from game.storage.scenario.read.arms.gear import read_armour, read_body, read_weapon
from game.storage.scenario.read.arms.printed import AttackReader, with_whole_figures
from game.storage.scenario.read.arms.traits import read_trait
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.source import Source, read_text
from game.storage.scenario.read.tables import shaped
from game.storage.scenario.spec import FORMAT, ArmourySpec, TypeSpec, WeaponSpec, given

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
    bodies: dict[str, Body] = field(default_factory=dict)
    unreserved: frozenset[str] = frozenset()
    """The ids that format 1 left to authors. A file's whole definition of one owes nothing to the stock's."""

    def extended(self, spec: ArmourySpec, findings: Findings) -> "Armoury":
        """This armoury with a file's own. An id that is here already is changed, for that file only."""
        more = Armoury(
            dict(self.weapons),
            dict(self.armour),
            dict(self.types),
            dict(self.traits),
            dict(self.bodies),
            self.unreserved,
        )
        for key, body in spec.bodies.items():
            id = match(key, more.bodies) or as_id(key)
            more.bodies[id] = read_body(id, body, more.bodies.get(id), ("bodies", key), findings)
        for key, weapon in spec.weapons.items():
            id = match(key, more.weapons) or as_id(key)
            more.weapons[id] = read_weapon(id, weapon, more._known(weapon, id), ("weapons", key), findings)
        for key, trait in spec.traits.items():
            id = match(key, more.traits) or as_id(key)
            more.traits[id] = read_trait(id, trait, ("traits", key), findings, more.weapons)
        for key, armour in spec.armour.items():
            id = match(key, more.armour) or as_id(key)
            more.armour[id] = read_armour(id, armour, more.armour.get(id), ("armour", key), findings)
        for key, kind in spec.types.items():
            id = match(key, more.types) or as_id(key)
            known = id in more.types and not (
                id in self.unreserved and (kind.hp or kind.type) and not match(kind.type or "", [id])
            )
            base = replace(kind, type=id) if known and kind.type is None else kind
            made = more.fighter(base, ("types", key), findings)
            title = made.profile.title if known or kind.title else as_name(id)
            more.types[id] = replace(made, profile=replace(made.profile, type=id, title=title))
        return more

    def fighter(self, spec: TypeSpec, place: Place, findings: Findings) -> FighterType:
        """The type that `spec` names, with all that it overrides. Its cost follows any change of gear."""
        base = _NOBODY
        if spec.type is not None:
            advice = "it names a fighter to start from, so leave it out of a stat block" * bool(spec.hp)
            id = findings.choose((*place, "type"), "type", spec.type, self.types, advice)
            base = self.types[id] if id else base
        if spec.type is None and spec.hp is None:
            findings.fault((*place, "hp"), "this fighter has no `hp`", 'add hp = 20, or type = "town_guard"')
        changes = {name: value for name, value in given(spec).items() if name in _AS_WRITTEN}
        changes |= self._outfit(spec, base.profile, place, findings)
        attacks, changes["printed"] = self._attacks(spec, base, place, findings)
        kept = [] if spec.attacks or isinstance(spec.attack, str) else base.weapons[len(attacks) :]
        names = [weapon.id for weapon in kept] if spec.weapons is None else spec.weapons
        weapons = attacks + tuple(
            weapon for weapon in self.arms(names, (*place, "weapons"), findings) if not weapon.bare
        )
        if names and normalise(names[0]) == UNARMED.id and weapons and not attacks:
            weapons = (UNARMED, *weapons)
        if weapons and weapons[0].secondary:
            cause = f"`{weapons[0].id}` is secondary, so it cannot be in hand"
            findings.fault((*place, "weapons"), cause, "list another weapon first")
        has_arms = not (weapons and weapons[0].grip == "natural")
        body = self._body(spec, base.profile, has_arms, place, findings)
        profile = replace(
            base.profile,
            **changes,
            max_hp=spec.hp or base.profile.max_hp or 1,
            has_arms="arms" in dict(body.parts) if body else has_arms,
            body=body,
        )
        profile = with_whole_figures(
            profile, weapons, spec.ac, None if isinstance(spec.attack, str) else spec.attack
        )
        made = FighterType(profile, weapons, one_line(spec.description) or base.description)
        cost = base.profile.cost and max(1, base.profile.cost + made.gear_cost - base.gear_cost)
        return replace(made, profile=replace(profile, cost=cost if spec.cost is None else spec.cost))

    def _attacks(
        self, spec: TypeSpec, base: FighterType, place: Place, findings: Findings
    ) -> tuple[tuple[Weapon, ...], tuple[Printed, ...]]:
        """Those that it is printed with, which come before any other weapon; or else its type's."""
        texts: dict[Place, str] = {(*place, "attacks", at): it for at, it in enumerate(spec.attacks or ())}
        if not texts and isinstance(spec.attack, str):
            texts[(*place, "attack")] = spec.attack
        if not texts:
            printed = base.profile.printed if spec.weapons is None else ()
            return base.weapons[: len(printed)], printed
        # The stock's natural weapons are those of its own beasts, and a printed bite owes them nothing.
        beasts = {
            it
            for format in range(FORMAT)
            for it in stock(format + 1).weapons.values()
            if it.grip == "natural"
        }
        known = {id: it for id, it in self.weapons.items() if it not in beasts}
        reader = AttackReader(spec.size or base.profile.size, known, findings)
        for here, text in texts.items():
            reader.read(text, here)
        return tuple(reader.weapons), tuple(reader.printed)

    def arms(self, names: list[str], place: Place, findings: Findings) -> tuple[Weapon, ...]:
        ids = (findings.choose((*place, at), "weapon", name, self.weapons) for at, name in enumerate(names))
        return tuple(self.weapons[id] for id in ids if id)

    def _known(self, spec: WeaponSpec, id: str) -> dict[str, Weapon]:
        """The weapons that a file's own may build on."""
        whole = spec.damage and spec.length and spec.grip
        return (
            {k: w for k, w in self.weapons.items() if k != id}
            if whole and id in self.unreserved and not spec.base
            else self.weapons
        )

    def _body(
        self, spec: TypeSpec, base: Profile, has_arms: bool, place: Place, findings: Findings
    ) -> Body | None:
        if spec.body is not None:
            return self.bodies.get(findings.choose((*place, "body"), "body", spec.body, self.bodies) or "")
        rearmed = spec.weapons is not None or spec.attacks or isinstance(spec.attack, str)
        kept = base.body and (not rearmed or has_arms == base.has_arms)
        return self.bodies.get(base.body.id if base.body and kept else "human" if has_arms else "beast")

    def trait_ids(self, names: list[str], place: Place, findings: Findings) -> tuple[str, ...]:
        advice = "leave it out, write what it does in a [traits.NAME] table"
        ids = (findings.choose((*place, at), "trait", it, self.traits, advice) for at, it in enumerate(names))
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
        if spec.covered is not None:
            changes["covered"] = tuple(dict.fromkeys(spec.covered))
        if spec.title is not None:
            changes["title"] = one_line(spec.title)
        if spec.portrait is not None:
            changes["portrait"] = spec.portrait.strip()
        if spec.figure is not None:
            changes["figure"] = spec.figure.strip()
        if spec.look is not None:
            changes["look"] = spec.look and (
                findings.choose((*place, "look"), "look", spec.look, LOOKS) or ""
            )
        return changes


def _stocked(base: Armoury, name: str) -> Armoury:
    source, findings = Source(read_text(ASSETS / name), str(ASSETS / name)), Findings()
    armoury = base.extended(shaped(ArmourySpec, source.tables(), findings), findings)
    if findings.found:
        raise ScenarioError(source.faults(findings.found))
    return armoury


def stock(format: int = 1) -> Armoury:
    """The weapons, armour, bodies and roster that every file of a format may use."""
    return _stock(min(format, FORMAT))


@cache
def _stock(format: int) -> Armoury:
    """Each format's files say only what differs from the last's."""
    last, folder = (_stock(format - 1), f"format_{format}/") if format > 1 else (Armoury(), "")
    made = _stocked(_stocked(last, f"{folder}gear.toml"), f"{folder}roster.toml")
    added = (made.weapons.keys() - last.weapons.keys()) | (made.types.keys() - last.types.keys())
    return replace(made, unreserved=frozenset(added)) if format > 1 else made


def make_unit(type: str, side: str = "", at: Square = (0, 0), id: str = "", format: int = 1) -> Unit:
    """A fighter of a roster type, named by its title, on a side that is its own team."""
    kind = stock(format).types[type]
    profile = replace(kind.profile, id=id or type, name=kind.profile.title, side=side, team=side)
    return Unit(profile, at, kind.weapons)

"""Reading a weapon, a suit of armour or a body."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from game.model.gear import UNARMED, Armour, Body, Opening, Weapon
from game.model.looks import WEAPON_LOOKS
from game.model.triggers import Quantity
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import as_name, match
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.spec import MAX_HP, ArmourSpec, BodySpec, WeaponSpec, given

MAX_DICE, MAX_FACES, MAX_PLUS = 20, 100, 100
DASHES = str.maketrans("\u2212\u2013\u2014", "---")


def read_weapon(
    id: str, spec: WeaponSpec, known: dict[str, Weapon], place: Place, findings: Findings
) -> Weapon:
    base = known.get(id)
    if spec.base is not None:
        kin = known[findings.choose((*place, "base"), "weapon", spec.base, known) or "unarmed"]
        look = kin.look or match(kin.id, WEAPON_LOOKS) or ""
        base = replace(kin, id=id, name=as_name(id), look=look, description="")
    elif base is None:
        base = replace(UNARMED, id=id, name=as_name(id), description="")
        for key, example in (("damage", '"1d8"'), ("length", "3"), ("grip", '"one"')):
            if getattr(spec, key) is None:
                findings.fault((*place, key), f"the weapon `{id}` has no `{key}`", f"add {key} = {example}")
    changes = given(spec)
    changes.pop("base", None)
    changes |= {key: one_line(changes[key]) for key in ("name", "description") if key in changes}
    if spec.look is not None:
        changes["look"] = findings.choose((*place, "look"), "weapon", spec.look, WEAPON_LOOKS) or ""
    if spec.damage is not None:
        amounts = [
            read_quantity(text, (*place, "damage", at), findings) for at, text in enumerate(spec.damage)
        ]
        dice = [(each.count, each.sides) for each in amounts]
        if not all(each.count for each in amounts):
            findings.fault((*place, "damage"), "a weapon's `damage` is not dice", 'write "1d8" or "1d8+3"')
        if len({each.plus for each in amounts}) > 1:
            findings.fault(
                (*place, "damage"), "its three values add different numbers", "add the same to each"
            )
        # "1d8+0" is a whole figure too, and leaves Strength out.
        whole = amounts and re.search("[-+]", spec.damage[0].translate(DASHES))
        changes["plus"] = amounts[0].plus if whole else None
        if len(dice) not in (1, 3):
            findings.fault((*place, "damage"), "`damage` needs one value or three", 'write damage = "1d8"')
        changes["damage"] = tuple(dice * 3)[:3] or base.damage
    if isinstance(spec.reach, bool):
        changes["farthest"] = 0
    elif spec.reach:
        # As a stat block means it: a long pole has a gap at its foot, and a long neck has none.
        changes |= {"farthest": spec.reach, "reach": spec.reach > 5 and (spec.grip or base.grip) != "natural"}
    if spec.cone:
        changes["secondary"] = True
    weapon = replace(base, **changes)
    _check_sense(weapon, place, findings)
    return weapon


def _check_sense(weapon: Weapon, place: Place, findings: Findings) -> None:
    slips = (
        (
            weapon.range and (weapon.reach or weapon.farthest),
            "range",
            "has both `range` and `reach`",
            "a bow needs only range",
        ),
        (
            weapon.cone and weapon.plus,
            "damage",
            "is a breath, which rolls dice alone",
            "use more dice instead",
        ),
        (weapon.reloads and not weapon.range, "reloads", "reloads but does not shoot", "add range = 80"),
        (weapon.thrown and not weapon.range, "thrown", "is thrown but has no `range`", "add range = 20"),
        (
            weapon.thrown and weapon.grip == "natural",
            "thrown",
            "is natural, and cannot be thrown",
            "remove `thrown`",
        ),
        (
            weapon.secondary and (weapon.grip != "natural" or weapon.range),
            "grip",
            "is secondary, so it must be a natural melee weapon",
            'write grip = "natural"',
        ),
        (0 < weapon.farthest < weapon.nearest, "nearest", "has its `nearest` past its `reach`", "lower it"),
    )
    for wrong, key, cause, hint in slips:
        if wrong:
            findings.fault((*place, key), f"`{weapon.id}` {cause}", hint)


def read_armour(id: str, spec: ArmourSpec, base: Armour | None, place: Place, findings: Findings) -> Armour:
    if base is None and spec.bonus is None:
        findings.fault((*place, "bonus"), f"the armour `{id}` has no `bonus`", "add bonus = 4")
    made = replace(base or Armour(id, as_name(id), 0, 50), **given(spec))
    return replace(made, name=one_line(made.name), bare=tuple(made.bare))


def read_body(id: str, spec: BodySpec, base: Body | None, place: Place, findings: Findings) -> Body:
    base = base or Body(id, tuple((part, "") for part in get_args(Opening)))
    names: dict[Any, str] = dict(base.parts)
    parts = list(names) if spec.parts is None else list(dict.fromkeys(spec.parts))
    if "torso" not in parts:
        findings.fault((*place, "parts"), f"the body `{id}` has no torso", 'add "torso"')
    for part, name in spec.names.items():
        names[findings.choose((*place, "names", part), "part", part, parts)] = one_line(name)
    return Body(
        id,
        tuple((part, names.get(part, "")) for part in parts),
        base.bare if spec.bare is None else tuple(spec.bare),
        base.high if spec.high is None else tuple(spec.high),
    )


def read_quantity(text: str, place: Place, findings: Findings) -> Quantity:
    """A number or dice: "5", "2d6", "1d8+3", or as some books have it, "7 (1d8 + 3)"."""
    plain = "".join(text.lower().split()).translate(DASHES)
    plain = re.sub(r"^[0-9]*\((.*)\)$", r"\1", plain)
    found = re.fullmatch(r"([0-9]*)d([0-9]+)([-+][0-9]+)?|([0-9]+)", plain)
    if not found:
        findings.fault(place, f"`{shorten(text)}` is not dice", 'write dice such as "2d6" or "1d8+3"')
    elif found[4]:
        if 1 <= int(found[4]) <= MAX_HP:
            return Quantity(int(found[4]))
        findings.fault(place, f"`{shorten(text)}` is past the limit", f"use 1 to {MAX_HP:,}")
    else:
        count, faces, plus = int(found[1] or 1), int(found[2]), int(found[3] or 0)
        if 1 <= count <= MAX_DICE and 1 <= faces <= MAX_FACES and abs(plus) <= MAX_PLUS:
            return Quantity(plus, count, faces)
        hint = f"use 1 to {MAX_DICE} dice of 1 to {MAX_FACES} sides, and add at most {MAX_PLUS}"
        findings.fault(place, f"`{shorten(text)}` is past the limit on dice", hint)
    return Quantity(0, 1, 2)

"""A campaign's company between battles: its figures, its weapons and its promotions."""

from typing import NamedTuple

from game.model.campaign import Promotion
from game.model.checks import total
from game.model.gear import Size, Weapon
from game.model.state import Fighter, State
from game.rules.actions import attacks_a_turn
from game.rules.attacks import weapon_damage
from game.rules.bonuses import armour_class, attack_bonus
from game.words.glossary import term
from game.words.terms import dice_text, itemised, signed

_ADDED = {
    "max_hp": "hit points",
    "speed": "ft of speed",
    "bab": "base attack",
    "strength": "Strength",
    "dexterity": "Dexterity",
    "will": "Will",
    "acrobatics": "Acrobatics",
    "bluff": "Bluff",
    "attack_bonus": "to hit",
    "natural_armour": "AC",
}


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str


def figures(state: State, fighter: Fighter) -> list[Figure]:
    profile, attack, armour = fighter.profile, attack_bonus(fighter), armour_class(state, fighter)
    attacks = attacks_a_turn(fighter)
    return [
        Figure("Hit points", str(profile.max_hp), term("Hit points").meaning),
        Figure("Armour class", str(total(armour)), f"{itemised(armour)}.\n{term('Armour class').meaning}"),
        Figure(
            "To hit" + f", {attacks} attacks" * (attacks > 1),
            signed(total(attack)),
            itemised(attack) or "No bonus.",
        ),
        Figure("Damage", dice_text(weapon_damage(fighter).roll), f"With the {fighter.weapon.name.lower()}."),
        Figure("Will", signed(profile.will), term("Will save").meaning),
        Figure("Speed, ft", str(profile.speed), "How far one move goes. A square is 5 ft."),
    ]


def _feat(feat: str) -> str:
    return feat.replace("_", " ")


def gear_text(fighter: Fighter) -> str:
    profile = fighter.profile
    parts = [
        profile.armour.name if profile.armour else "No armour",
        f"{profile.shield} shield" * bool(profile.shield),
        *map(_feat, profile.feats),
    ]
    return " · ".join(filter(None, parts))


def weapon_summary(weapon: Weapon, size: Size) -> str:
    count, sides = weapon.dice(size)
    return f"{weapon.name}\n{count}d{sides} damage, length {weapon.length}. {weapon.description}"


def promotion_effects(promotion: Promotion) -> str:
    parts = [
        *(f"{signed(amount)} {_ADDED[field]}" for field, amount in promotion.adds),
        *(f"{_feat(feat)} feat" for feat in promotion.feats),
        promotion.armour.name.lower() if promotion.armour else "",
        f"{promotion.shield} shield" * bool(promotion.shield),
        *(weapon.name.lower() for weapon in promotion.choices),
    ]
    effects = ", ".join(filter(None, parts))
    return effects[:1].upper() + effects[1:]

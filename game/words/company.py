"""A campaign's company between battles: its figures, its weapons and its promotions."""

from functools import partial
from typing import NamedTuple

from game.model.campaign import Handicap, Promotion
from game.model.checks import total
from game.model.gear import Size, Weapon
from game.model.state import Fighter, State
from game.moved import renamed
from game.rules.actions import attacks_a_turn
from game.rules.attacks import usual_attack, usual_damage, will_check
from game.rules.bonuses import armour_class
from game.rules.traits import stock_traits, traits_of
from game.words.fighters import SHIELDS
from game.words.glossary import term
from game.words.phrases import quoting
from game.words.terms import capitalised, dice_text, itemised, noun, signed, weapon_dice
from game.words.translation import N_, _, ngettext, stock

_ADDED = {
    "speed": N_("{amount} ft of speed"),
    "bab": N_("{amount} base attack"),
    "strength": N_("{amount} Strength"),
    "dexterity": N_("{amount} Dexterity"),
    "will": N_("{amount} Will"),
    "acrobatics": N_("{amount} Acrobatics"),
    "bluff": N_("{amount} Bluff"),
    "attack_bonus": N_("{amount} to hit"),
    "natural_armour": N_("{amount} AC"),
}


class Statistic(NamedTuple):
    name: str
    value: str
    meaning: str


def figures(state: State, fighter: Fighter) -> list[Statistic]:
    profile, attack, armour = fighter.profile, usual_attack(fighter), armour_class(state, fighter)
    attacks = attacks_a_turn(fighter)
    hp, ac, will = (term(name, state.rules) for name in ("Hit points", "Armour class", "Will save"))
    several = ngettext("To hit, {count} attack", "To hit, {count} attacks", attacks).format(count=attacks)
    weapon = _("With the {weapon}.").format(weapon=noun(fighter.weapon.name))
    speed = quoting(_("How far one move goes. A square is {square_feet} ft."))
    return [
        Statistic(hp.name, str(profile.max_hp), hp.meaning),
        Statistic(ac.name, str(total(armour)), f"{itemised(armour)}.\n{ac.meaning}"),
        Statistic(
            several if attacks > 1 else _("To hit"), signed(total(attack)), itemised(attack) or _("No bonus.")
        ),
        Statistic(_("Damage"), dice_text(usual_damage(fighter).roll), weapon),
        Statistic(_("Will"), signed(total(will_check(fighter, "", 0).roll.modifiers)), will.meaning),
        Statistic(_("Speed, ft"), str(profile.speed), speed),
    ]


def gear_text(fighter: Fighter) -> str:
    profile = fighter.profile
    parts = [
        stock(profile.armour.name) if profile.armour else _("No armour"),
        SHIELDS[profile.shield] if profile.shield else "",
        *(noun(trait.name) for trait in traits_of(profile)),
    ]
    return " · ".join(filter(None, parts))


def weapon_summary(weapon: Weapon, size: Size) -> str:
    facts = _("{dice} damage, length {length}.").format(dice=weapon_dice(weapon, size), length=weapon.length)
    return f"{stock(weapon.name)}\n{facts} {stock(weapon.description)}"


def _added(field: str, amount: int) -> str:
    if field == "max_hp":
        return ngettext("{amount} hit point", "{amount} hit points", abs(amount)).format(
            amount=signed(amount)
        )
    return _(_ADDED[field]).format(amount=signed(amount))


def _feat(feat: str) -> str:
    trait = stock_traits().get(feat)
    return _("Trait: {trait}").format(trait=noun(trait.name) if trait else feat.replace("_", " "))


def added_text(change: Promotion | Handicap) -> str:
    return ", ".join(_added(field, amount) for field, amount in change.adds)


def promotion_effects(promotion: Promotion) -> str:
    parts = [
        added_text(promotion),
        *map(_feat, promotion.feats),
        noun(promotion.armour.name) if promotion.armour else "",
        SHIELDS[promotion.shield] if promotion.shield else "",
        *(noun(weapon.name) for weapon in promotion.choices),
    ]
    return capitalised(", ".join(filter(None, parts)))


__getattr__ = partial(renamed, __name__)

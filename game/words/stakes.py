"""A company with stakes: its gear, injuries and deeds, the odds of death, and why a deal is refused."""

from collections.abc import Iterable

from game.model.campaign import Promotion
from game.model.gear import SHIELDS as SHIELD_AC
from game.model.people.company import (
    CompanyStakes,
    Deeds,
    Fate,
    Grave,
    Injury,
    Item,
    Odds,
    Person,
    PersonalTrait,
)
from game.rules.people.aftermath import death_odds, percent
from game.rules.people.gear import DAMAGED_ARMOUR, armour_of, weapon_of
from game.rules.people.growth import taught
from game.words.fighters import SHIELDS
from game.words.phrases import signed
from game.words.terms import PARTS, capitalised, listed, weapon_dice
from game.words.translation import N_, _, ngettext, stock

REFUSALS = {
    "no_shop": N_("That needs a shop."),
    "sold_out": N_("There are none left."),
    "no_room": N_("The company has no room for more."),
    "last_one": N_("The last of the company cannot be sent away."),
    "for_good": N_("Nothing will heal that."),
    "whole": N_("It is not damaged."),
    "natural": N_("That cannot be given or sold."),
    "too_dear": N_("You do not have enough crowns."),
}
_CAUSES = {
    "fall": N_("{share} for falling"),
    "injuries": N_("{share} for injuries"),
    "left": N_("{share} for being left on the field"),
    "bandage": N_("{share} for a bandage"),
}


def crowns(count: int) -> str:
    return ngettext("{count} crown", "{count} crowns", count).format(count=count)


def mark_name(mark: PersonalTrait) -> str:
    return stock(mark.trait.name)


def mark_text(mark: PersonalTrait) -> str:
    return stock(mark.trait.description)


def item_name(item: Item) -> str:
    if item.gift:
        return mark_name(item.gift)
    piece = item.weapon or item.armour
    return stock(piece.name) if piece else capitalised(SHIELDS[item.shield or "light"])


def item_figure(item: Item) -> str:
    """Its one telling number, as it is now."""
    if weapon := weapon_of(item):
        return weapon_dice(weapon, "medium")
    armour = armour_of(item)
    return _("{amount} AC").format(
        amount=signed(armour.bonus if armour else SHIELD_AC[item.shield or "light"])
    )


def item_text(item: Item) -> str:
    """Its name, and under that all that a buyer should know."""
    lines = [item_name(item), mark_text(item.gift) if item.gift else ""]
    if weapon := item.weapon:
        whole = weapon_dice(weapon, "medium")
        facts = _("{dice} damage, length {length}.").format(dice=item_figure(item), length=weapon.length)
        lines += [f"{facts} {stock(weapon.description)}"]
        lines += [_("Damaged: it deals {dice} when repaired.").format(dice=whole)] * item.damaged
    elif armour := item.armour:
        facts = _("{armour}, and at most {cap} from Dexterity.")
        lines += [facts.format(armour=item_figure(item), cap=signed(armour.dex_cap))]
        bare = listed([PARTS[part] for part in armour.bare]) if armour.bare else ""
        lines += [_("It leaves bare: {parts}.").format(parts=bare)] * bool(bare)
        lines += [_("Damaged: repair gives back {amount} AC.").format(amount=DAMAGED_ARMOUR)] * item.damaged
    else:
        lines += [_("{armour}, unless the weapon in hand needs both hands.").format(armour=item_figure(item))]
    return "\n".join(filter(None, lines))


def damaged_text(gear: Iterable[Item]) -> str:
    names = ", ".join(item_name(item) for item in gear if item.damaged)
    return names and _("Damaged: {gear}").format(gear=names)


def injury_time(injury: Injury) -> str:
    if not injury.battles:
        return _("permanent")
    return ngettext("{count} more battle", "{count} more battles", injury.battles).format(
        count=injury.battles
    )


def promotion_text(promotion: Promotion) -> str:
    """What it does, in its own words or else in those of its traits."""
    return stock(promotion.description) or " ".join(stock(trait.description) for trait in taught(promotion))


def deeds_lines(deeds: Deeds, battles: bool = True) -> list[str]:
    lines = (
        (deeds.battles * battles, ngettext("{count} battle", "{count} battles", deeds.battles)),
        (deeds.felled, ngettext("{count} enemy defeated", "{count} enemies defeated", deeds.felled)),
        (deeds.wards, ngettext("{count} ward held", "{count} wards held", deeds.wards)),
        (deeds.falls * battles, ngettext("{count} fall", "{count} falls", deeds.falls)),
    )
    return [words.format(count=count) for count, words in lines if count]


def deeds_text(deeds: Deeds) -> str:
    best = _("strongest enemy: {title}").format(title=stock(deeds.greatest)) if deeds.greatest else ""
    return " · ".join(filter(None, [*deeds_lines(deeds), best])) or _("No battles yet")


def per_cent(share: int | str) -> str:
    return _("{share}%").format(share=share)


def odds_text(odds: Odds) -> str:
    """Each cause and its share."""
    return ", ".join(
        _(_CAUSES.get(cause, N_("{share} for {name}"))).format(
            share=per_cent(signed(share) if number else share), name=stock(cause)
        )
        for number, (cause, share) in enumerate(odds)
    )


def risk_text(person: Person, stakes: CompanyStakes, bandages: int) -> str:
    """Before it falls, when a bandage may yet go to another."""
    bare, bound = (percent(death_odds(person, stakes, bandaged=used)) for used in (False, bandages > 0))
    if bound < bare:
        return _("If down: {odds}% to die, or {less}% with a bandage").format(odds=bare, less=bound)
    return _("If down: {odds}% to die").format(odds=bare) if stakes.death else ""


def roll_text(fate: Fate) -> str:
    words = _("The chance of death was {odds}%, and the roll was {roll} out of 100.")
    return words.format(odds=percent(fate.odds), roll=fate.roll)


def death_text(fate: Fate, battle: str) -> str:
    facts = {
        "name": fate.person.name,
        "foe": fate.by,
        "part": PARTS[fate.part or "torso"],
        "battle": battle,
    }
    if "left" in dict(fate.odds):
        return _("{name} fell at {battle}, and nobody was near enough to carry them off.").format(**facts)
    if fate.by:
        return _("{name} fell at {battle}, to a blow to the {part} from {foe}, and did not rise.").format(
            **facts
        )
    return _("{name} fell at {battle}, and did not rise.").format(**facts)


def grave_text(grave: Grave) -> str:
    words = _("Killed by {foe} at {battle}.") if grave.by else _("Died at {battle}.")
    return words.format(foe=grave.by, battle=grave.battle)

"""A forecast in words: each link of its chain, the modifiers behind it, and what it assumes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.chances import Assumption, Forecast, Link
from game.model.checks import Amount, Check, Contest, Modifiers, Trial, chance, total
from game.model.orders import Order, Walk
from game.model.state import State
from game.moved import renamed
from game.rules.attacks import blow_damage, open_part
from game.rules.bonuses import armour_class, nonzero
from game.words.field.bodies import part_name, part_notes
from game.words.fighters import named, wound_text
from game.words.glossary import term
from game.words.order_words import words_of
from game.words.terms import (
    PARTS,
    bonuses_text,
    capitalised,
    dice_text,
    itemised,
    listed,
    modifier_name,
    percent,
    signed,
)
from game.words.translation import N_, _, ngettext, pgettext

MOST_CASES = 4


class ShownChance(NamedTuple):
    """One chance, as it is shown."""

    kind: str
    label: str
    chance: float
    note: str
    tip: str
    instead: str = ""
    """What stands in the place of the chance, where that is not the point."""


_LINKS = {
    "opportunity": (N_("Opportunity"), N_("{other} hits you with an attack of opportunity")),
    "ward": (N_("Pass the ward"), N_("You get past the ward of {other}")),
    "blow": (N_("Take the blow"), N_("You are still standing after the blow of {other}")),
    "engagement": (N_("Engagement"), N_("You win the engagement with {other}")),
    "touch": (N_("Grab"), N_("Your touch attack finds {other}")),
    "assist": (N_("Opportunity"), N_("{other} hits with an attack of opportunity")),
    "hit": (N_("Hit"), N_("You hit {other}")),
    "wound": (N_("Hit wounds"), N_("If you hit, {other} stays up but fails the Will save")),
    "kill": (N_("Hit kills"), N_("If you hit, {other} goes down")),
}


def _link_words(kind: str) -> tuple[str, str]:
    if kind in _LINKS:
        label, event = _LINKS[kind]
        return _(label), _(event)
    words = words_of(kind)
    return capitalised(_(words.name)), _(words.wins) or _("You win the roll against {other}")


def _name(state: State, unit: str) -> str:
    return state.fighters[unit].profile.name


def sums(check: Check, short: bool = False) -> str:
    """`+5 vs AC 15`, or if `short`, `+5 vs 15`."""
    if isinstance(check, Amount):
        return dice_text(check.roll)
    if isinstance(check, Contest):
        return _("{bonus} vs {mark}").format(bonus=signed(check.first.bonus), mark=signed(check.second.bonus))
    text = _("{bonus} vs {mark}") if short else _("{bonus} vs AC {mark}")
    return text.format(bonus=signed(check.roll.bonus), mark=total(check.against))


def modifiers(state: State, check: Check) -> str:
    """Each side of a check on a line of its own, item by item."""
    lines = [
        f"{_name(state, roll.unit)}: {dice_text(roll)} ({bonuses_text(roll.modifiers)})"
        for roll in check.rolls
    ]
    if isinstance(check, Trial):
        name, bonuses = _name(state, check.other), itemised(check.against)
        lines.append(
            _("{name}: AC {total} ({bonuses})").format(name=name, total=total(check.against), bonuses=bonuses)
        )
    elif isinstance(check, Contest):
        winner = check.first if check.first_wins_ties else check.second
        lines.append(_("Ties go to {name}.").format(name=_name(state, winner.unit)))
    return "\n".join(lines)


def _sides(check: Check) -> list[tuple[str, Modifiers]]:
    sides = [(roll.unit, roll.modifiers) for roll in check.rolls]
    return [*sides, (check.other, check.against)] if isinstance(check, Trial) else sides


def _difference(state: State, usual: Check, check: Check) -> str:
    """How a rarer form of a roll differs from the likeliest."""
    if isinstance(check, Amount):
        return f"{dice_text(check.roll)} ({bonuses_text(check.roll.modifiers)})"
    changes = []
    for (unit, was), (_same, now) in zip(_sides(usual), _sides(check), strict=True):
        whose = "{change}" if unit == check.rolls[0].unit else _("{change} for {name}")
        lost = [
            _("no {modifier}").format(modifier=modifier_name(cause))
            for cause, _value in was
            if cause not in dict(now)
        ]
        gained = itemised(tuple(modifier for modifier in now if modifier not in was))
        changes += [
            whose.format(change=change, name=_name(state, unit)) for change in (gained, *lost) if change
        ]
    difference = ", ".join(changes) or _("the same modifiers")
    return f"{difference}: {percent(chance(check))}"


def is_braced(link: Link) -> bool:
    return link.damage is not None and "braced" in dict(link.damage.roll.modifiers)


def cases_text(state: State, link: Link) -> str:
    """The modifiers of the likeliest form that the link's roll may take, and how the others differ."""
    if not link.cases:
        return _("An automatic critical: there is no roll.")
    usual, *rarer = link.cases
    lines = [modifiers(state, usual.check)]
    if rarer:
        odds = "" if isinstance(usual.check, Amount) else f": {percent(chance(usual.check))}"
        lines.append(_("• {share} of the time, as above").format(share=percent(usual.share)) + odds)
    for case in rarer[:MOST_CASES]:
        difference = _difference(state, usual.check, case.check)
        lines.append(
            _("• {share} of the time, {difference}").format(share=percent(case.share), difference=difference)
        )
    if more := len(rarer[MOST_CASES:]):
        lines.append(
            ngettext("• {count} rarer, all counted", "• {count} rarer, all counted", more).format(count=more)
        )
    if link.damage:
        dice, bonuses = dice_text(link.damage.roll), bonuses_text(link.damage.roll.modifiers)
        lines.append(_("A hit deals {dice} ({bonuses}).").format(dice=dice, bonuses=bonuses))
    return "\n".join(lines)


def armour_note(state: State, forecast: Forecast) -> str:
    """Why the AC that an attack meets is not the one on its target's card. Empty if it is."""
    check = next((link.cases[0].check for link in forecast.links if link.kind == "hit" and link.cases), None)
    if not isinstance(check, Trial):
        return ""
    card, met = armour_class(state, state.fighters[check.other]), check.against
    changes = Counter(dict(met))
    changes.subtract(dict(card))
    if total(card) == total(met):
        return ""
    return _("AC {card} on its card, {changes}: {total}.").format(
        total=total(met), card=total(card), changes=bonuses_text(nonzero(*changes.items()))
    )


def assumed(forecast: Forecast, unit: str, question: str) -> str | None:
    found = (each.answer for each in forecast.assumptions if (each.unit, each.question) == (unit, question))
    return next(found, None)


def part_struck(forecast: Forecast, attacker: str, target: str) -> str | None:
    aim, opening = assumed(forecast, attacker, "aim"), assumed(forecast, target, "open")
    return open_part(opening) if aim == "open" else aim  # type: ignore[arg-type]


def _fire(state: State, link: Link) -> ShownChance:
    own, dice, falls = link.other == state.turn.unit, sums(link.cases[0].check), percent(link.chance)
    note = _("you fall: {chance}") if own else _("it falls: {chance}")
    heading = _("The fire burns {name} for {dice}").format(name=named(state.fighters[link.other]), dice=dice)
    lines = [heading, term("Fire", state.rules).meaning, *_reached(link)]
    kind, note = "fire" if own else "burns", note.format(chance=falls) if link.chance else _("damage")
    return ShownChance(kind, _("Fire"), link.chance, note, "\n".join(lines), dice)


def _reached(link: Link) -> list[str]:
    text = _("The plan gets this far {share} of the time.").format(share=percent(link.reached))
    return [text] if link.reached < 1 and link.kind not in ("wound", "kill") else []


def _figure(state: State, forecast: Forecast, link: Link) -> ShownChance:
    if link.kind == "fire":
        return _fire(state, link)
    other, (label, event) = state.fighters[link.other], _link_words(link.kind)
    part = part_struck(forecast, state.turn.unit, link.other)
    note = sums(link.cases[0].check, short=link.kind == "opportunity") if link.cases else _("no roll")
    name, details = other.profile.name, [cases_text(state, link)]
    several = len({each.other for each in forecast.links if each.kind == link.kind}) > 1
    if link.damage and is_braced(link):
        label, note = _("Braced spear"), _("deals {dice}").format(dice=dice_text(link.damage.roll))
    elif link.kind == "assist" or (several and link.kind in ("opportunity", "ward", "engagement")):
        note = name
    elif link.kind == "opportunity":
        note = _("hits you: {sums}").format(sums=note)
    elif link.kind == "blow":
        cost, details = blow_damage(other), [term("Taking the blow", state.rules).meaning]
        note = ngettext("{damage} damage", "{damage} damage", cost).format(damage=cost)
    elif link.kind == "hit" and part:
        label = _("Hit the {part}").format(part=part_name(other.profile, part))
        details += part_notes(other, part)
    elif link.kind == "kill":
        details.append(_("{name} has {hp} hp.").format(name=name, hp=other.health.hp))
    elif link.kind == "wound" and part:
        will = link.cases[0].check.rolls[0].bonus if link.cases else other.profile.will
        save = _("{name} rolls d20 {bonus} Will against the damage dealt.")
        details = [save.format(name=name, bonus=signed(will)), wound_text(other, part)]
    details += _reached(link)
    heading = f"{capitalised(event.format(other=named(other)))}: {percent(link.chance)}"
    return ShownChance(link.kind, label, link.chance, note, "\n".join([heading, *details]))


def chain(state: State, forecast: Forecast) -> list[ShownChance]:
    figures = [_figure(state, forecast, link) for link in forecast.links]
    risks = {
        "exposed": (
            forecast.exposed,
            _("Auto critical"),
            _("against you"),
            term("Automatic critical", state.rules).meaning,
        ),
        "breaks": (
            forecast.breaks,
            _("Break it"),
            _("in all"),
            _("The damage gets past its hardness and hit points."),
        ),
        "floors": (forecast.floors, _("Falls prone"), _("in all"), term("Prone", state.rules).meaning),
        "falls": (forecast.falls, _("You fall"), _("in all"), _("You go down before the plan is over.")),
    }
    if not any(link.kind == "kill" for link in forecast.links):
        risks["kill"] = (
            forecast.kills,
            _("Kills"),
            _("in all"),
            _("An enemy goes down before the plan is over."),
        )
    for kind, (odds, label, note, meaning) in risks.items():
        if odds:
            figures.append(ShownChance(kind, label, odds, note, f"{label}: {percent(odds)}\n{meaning}"))
    return figures


def damage(forecast: Forecast) -> ShownChance | None:
    """What the plan's own attack deals."""
    hit = next((link for link in forecast.links if link.kind == "hit"), None)
    if not hit or not hit.deals:
        return None
    span = "–".join(dict.fromkeys(map(str, hit.deals)))
    lines = [_("Damage of a hit: {amount}").format(amount=span)]
    lines.append(_("A critical hit deals more.") if hit.cases else _("An automatic critical"))
    return ShownChance("damage", _("Damage"), hit.chance, _("if it hits"), "\n".join(lines), span)


def headline(forecast: Forecast, orders: Sequence[Order]) -> ShownChance:
    """The one chance that sums a plan up."""
    last, lines = orders[-1], list[str]()
    if label := _(words_of(last.kind).odds):
        odds = forecast.lands
        if last.kind in ("attack", "charge") or forecast.damage_dealt:
            wounds, kills = percent(forecast.wounds), percent(forecast.kills)
            lines.append(_("Wounds {wounds}, kills {kills}.").format(wounds=wounds, kills=kills))
            lines.append(_("Deals {damage} damage on average.").format(damage=f"{forecast.damage_dealt:.1f}"))
    else:
        label, odds = (
            _("Chance to arrive") if isinstance(last, Walk) else _("Chance to finish"),
            forecast.completes,
        )
    lines.append(_("You take {damage} damage on average.").format(damage=f"{forecast.damage_taken:.1f}"))
    heading = _("The whole plan: {chance}").format(chance=percent(odds))
    return ShownChance("whole", label, odds, "", "\n".join([heading, *lines]))


def _own_deed(each: Assumption) -> str:
    return {
        "blow": pgettext("you", "take the blow")
        if each.answer == "yes"
        else pgettext("you", "roll against the ward"),
        "open": pgettext("you", "leave your {part} open"),
        "aim": pgettext("you", "aim at the opening")
        if each.answer == "open"
        else pgettext("you", "aim at the {part}"),
    }[each.question]


def _their_deed(state: State, each: Assumption) -> str:
    yes, at_opening = each.answer == "yes", each.answer == "open"
    if each.other == state.turn.unit:
        aims = _("aims at your opening") if at_opening else _("aims at your {part}")
    else:
        aims = _("aims at the opening") if at_opening else _("aims at the {part}")
    return {
        "opportunity": _("takes the opportunity") if yes else _("skips the opportunity"),
        "ward": _("wards") if yes else _("lets you pass"),
        "open": _("leaves the {part} open"),
        "aim": aims,
    }[each.question]


def _clauses(state: State, assumptions: Iterable[Assumption]) -> list[str]:
    """One for each fighter: `Warden wards and leaves the legs open`."""
    deeds: dict[str, dict[str, None]] = {}
    for each in assumptions:
        deed = _own_deed(each) if each.unit == state.turn.unit else _their_deed(state, each)
        body = state.fighters[each.other if each.question == "aim" else each.unit].profile
        part = part_name(body, each.answer) if each.answer in PARTS else ""
        deeds.setdefault(each.unit, {})[deed.format(part=part)] = None
    clauses = []
    for unit, done in deeds.items():
        # Translators: {deeds} is a list such as "wards and leaves the legs open".
        clause = _("you {deeds}") if unit == state.turn.unit else _("{name} {deeds}")
        clauses.append(clause.format(name=named(state.fighters[unit]), deeds=listed(list(done))))
    return clauses


def assumptions(state: State, forecast: Forecast) -> tuple[str, str]:
    """What is assumed of the opponents, as a line; and every assumption, as a tip."""
    theirs = [
        each for each in forecast.assumptions if each.unit != state.turn.unit and each.question != "aim"
    ]
    every = (f"• {clause}" for clause in _clauses(state, forecast.assumptions))
    line = _("Assumes {clauses}").format(clauses="; ".join(_clauses(state, theirs))) if theirs else ""
    return line, "\n".join([_("These chances assume that"), *every])


__getattr__ = partial(renamed, __name__)

"""A forecast in words: each link of its chain, the modifiers behind it, and what it assumes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.engine.chances import Assumption, Forecast, Link
from game.model.checks import Amount, Check, Contest, Modifiers, Trial, chance, total
from game.model.orders import Order, Walk
from game.model.state import State
from game.rules.attacks import blow_damage, open_part
from game.words.fighters import WOUNDS, named
from game.words.glossary import term
from game.words.order_words import ORDER_WORDS, words_of
from game.words.terms import PARTS, dice_text, itemised, modifier_name, percent, signed
from game.words.translation import _

MOST_CASES = 4


class Figure(NamedTuple):
    """One chance, as it is shown."""

    kind: str
    label: str
    chance: float
    note: str
    tip: str


_LINKS = {
    "opportunity": ("Opportunity", "{other} hits you with an attack of opportunity"),
    "ward": ("Pass the ward", "You get past the ward of {other}"),
    "blow": ("Take the blow", "You are still standing after the blow of {other}"),
    "engagement": ("Engagement", "You win the engagement with {other}"),
    "touch": ("Get a grip", "Your touch attack finds {other}"),
    "assist": ("Opportunity", "{other} hits with an attack of opportunity"),
    "hit": ("Hit", "You hit {other}"),
    "wound": ("Hit wounds", "If you hit, {other} stays up but fails the Will save"),
    "kill": ("Hit kills", "If you hit, {other} goes down"),
}


def _link_words(kind: str) -> tuple[str, str]:
    if kind in _LINKS:
        return _LINKS[kind]
    if words := ORDER_WORDS.get(kind):
        return _(words.name), _(words.wins)
    return kind.capitalize(), "You win the roll against {other}"


def _name(state: State, unit: str) -> str:
    return state.fighters[unit].profile.name


def sums(check: Check) -> str:
    """`+5 vs AC 15`."""
    if isinstance(check, Amount):
        return dice_text(check.roll)
    if isinstance(check, Contest):
        return f"{signed(check.first.bonus)} vs {signed(check.second.bonus)}"
    return f"{signed(check.roll.bonus)} vs AC {total(check.against)}"


def modifiers(state: State, check: Check) -> str:
    """Each side of a check on a line of its own, item by item."""
    lines = [
        f"{_name(state, roll.unit)}: {dice_text(roll)} ({itemised(roll.modifiers) or 'no bonus'})"
        for roll in check.rolls
    ]
    if isinstance(check, Trial):
        lines.append(f"{_name(state, check.other)}: AC {total(check.against)} ({itemised(check.against)})")
    elif isinstance(check, Contest):
        winner = check.first if check.first_wins_ties else check.second
        lines.append(f"Ties go to {_name(state, winner.unit)}.")
    return "\n".join(lines)


def _sides(check: Check) -> list[tuple[str, Modifiers]]:
    sides = [(roll.unit, roll.modifiers) for roll in check.rolls]
    return [*sides, (check.other, check.against)] if isinstance(check, Trial) else sides


def _difference(state: State, usual: Check, check: Check) -> str:
    """How a rarer form of a roll differs from the likeliest."""
    if isinstance(check, Amount):
        return f"{dice_text(check.roll)} ({itemised(check.roll.modifiers) or 'no bonus'})"
    changes = []
    for (unit, was), (_same, now) in zip(_sides(usual), _sides(check), strict=True):
        whose = "" if unit == check.rolls[0].unit else f" for {_name(state, unit)}"
        lost = [f"no {modifier_name(cause)}" for cause, _value in was if cause not in dict(now)]
        gained = itemised(tuple(modifier for modifier in now if modifier not in was))
        changes += [change + whose for change in (gained, *lost) if change]
    return f"{', '.join(changes) or 'the same modifiers'}: {percent(chance(check))}"


def cases_text(state: State, link: Link) -> str:
    """The modifiers of the likeliest form that the link's roll may take, and how the others differ."""
    if not link.cases:
        return "An automatic critical: there is no roll."
    usual, *rarer = link.cases
    lines = [modifiers(state, usual.check)]
    if rarer:
        odds = "" if isinstance(usual.check, Amount) else f": {percent(chance(usual.check))}"
        lines.append(f"• {percent(usual.share)} of the time, as above{odds}")
    for case in rarer[:MOST_CASES]:
        lines.append(f"• {percent(case.share)} of the time, {_difference(state, usual.check, case.check)}")
    if rarer[MOST_CASES:]:
        lines.append(f"• {len(rarer[MOST_CASES:])} rarer, all counted")
    return "\n".join(lines)


def assumed(forecast: Forecast, unit: str, question: str) -> str | None:
    found = (each.answer for each in forecast.assumptions if (each.unit, each.question) == (unit, question))
    return next(found, None)


def part_struck(forecast: Forecast, attacker: str, target: str) -> str | None:
    aim, opening = assumed(forecast, attacker, "aim"), assumed(forecast, target, "open")
    return open_part(opening) if aim == "open" else aim  # type: ignore[arg-type]


def _figure(state: State, forecast: Forecast, link: Link) -> Figure:
    other, (label, event) = state.fighters[link.other], _link_words(link.kind)
    part = part_struck(forecast, state.turn.unit, link.other)
    note, detail = sums(link.cases[0].check) if link.cases else "no roll", cases_text(state, link)
    several = len({each.other for each in forecast.links if each.kind == link.kind}) > 1
    if link.kind == "assist" or (several and link.kind in ("opportunity", "ward", "engagement")):
        note = other.profile.name
    elif link.kind == "opportunity":
        note = f"hits you: {note.replace('AC ', '')}"
    elif link.kind == "blow":
        note, detail = f"{blow_damage(other)} damage", term("Taking the blow").meaning
    elif link.kind == "hit" and part:
        label = f"Hit the {PARTS[part]}"
    elif link.kind == "kill":
        detail += f"\n{other.profile.name} has {other.health.hp} hp."
    elif link.kind == "wound" and part:
        will = link.cases[0].check.rolls[0].bonus if link.cases else other.profile.will
        detail = f"{other.profile.name} rolls d20 {signed(will)} Will against the damage dealt."
        detail += f"\nA wound to the {PARTS[part]}: {WOUNDS[part]}."
    if link.reached < 1 and link.kind not in ("wound", "kill"):
        detail += f"\nThe plan comes to this {percent(link.reached)} of the time."
    event = event.format(other=named(other))
    heading = f"{event[0].upper()}{event[1:]}: {percent(link.chance)}"
    return Figure(link.kind, label, link.chance, note, f"{heading}\n{detail}")


def chain(state: State, forecast: Forecast) -> list[Figure]:
    figures = [_figure(state, forecast, link) for link in forecast.links]
    risks = {
        "exposed": (forecast.exposed, "Auto critical", "against you", term("Automatic critical").meaning),
        "breaks": (
            forecast.breaks,
            "Break it",
            "in all",
            "The damage gets past its hardness and hit points.",
        ),
        "falls": (forecast.falls, "You fall", "in all", "You go down before the plan is over."),
    }
    if not any(link.kind == "kill" for link in forecast.links):
        risks["kill"] = forecast.kills, "Kills", "in all", "A foe goes down before the plan is over."
    for kind, (odds, label, note, meaning) in risks.items():
        if odds:
            figures.append(Figure(kind, label, odds, note, f"{label}: {percent(odds)}\n{meaning}"))
    return figures


def headline(forecast: Forecast, orders: Sequence[Order]) -> Figure:
    """The one chance that sums a plan up."""
    last, lines = orders[-1], list[str]()
    if label := words_of(last.kind).odds:
        label = _(label)
        odds = forecast.lands
        if last.kind in ("attack", "charge") or forecast.damage_dealt:
            lines.append(f"Wounds {percent(forecast.wounds)}, kills {percent(forecast.kills)}.")
            lines.append(f"Deals {forecast.damage_dealt:.1f} damage on average.")
    else:
        label, odds = "Chance to arrive" if isinstance(last, Walk) else "Chance to finish", forecast.completes
    lines.append(f"You take {forecast.damage_taken:.1f} damage on average.")
    return Figure("whole", label, odds, "", "\n".join([f"The whole plan: {percent(odds)}", *lines]))


def _deed(state: State, each: Assumption) -> str:
    yes, part = each.answer == "yes", PARTS.get(each.answer)
    if each.unit == state.turn.unit:
        return {
            "blow": "take the blow" if yes else "roll against the ward",
            "open": f"leave your {part} open",
            "aim": "aim at the opening" if each.answer == "open" else f"aim at the {part}",
        }[each.question]
    whose = "your" if each.other == state.turn.unit else "the"
    return {
        "opportunity": "takes the opportunity" if yes else "passes up the opportunity",
        "ward": "wards" if yes else "lets you pass",
        "open": f"leaves the {part} open",
        "aim": f"aims at {whose} opening" if each.answer == "open" else f"aims at {whose} {part}",
    }[each.question]


def _clauses(state: State, assumptions: Iterable[Assumption]) -> list[str]:
    """One for each fighter: `Warden wards and leaves the legs open`."""
    deeds: dict[str, dict[str, None]] = {}
    for each in assumptions:
        deeds.setdefault(each.unit, {})[_deed(state, each)] = None
    clauses = []
    for unit, (*first, last) in deeds.items():
        who = "you" if unit == state.turn.unit else named(state.fighters[unit])
        clauses.append(f"{who} {', '.join(first)}{' and ' * bool(first)}{last}")
    return clauses


def assumptions(state: State, forecast: Forecast) -> tuple[str, str]:
    """What is assumed of the opponents, as a line; and every assumption, as a tip."""
    theirs = [
        each for each in forecast.assumptions if each.unit != state.turn.unit and each.question != "aim"
    ]
    every = (f"• {clause}" for clause in _clauses(state, forecast.assumptions))
    line = f"Assumes {'; '.join(_clauses(state, theirs))}" if theirs else ""
    return line, "\n".join(["These chances assume that", *every])

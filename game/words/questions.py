"""The questions that interrupt an order, and each answer with its odds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, assert_never, cast

from game.engine.chances import Forecast, Link
from game.engine.even import chance_in
from game.engine.exposure import Comer
from game.model.questions import (
    AskAim,
    AskBlow,
    AskChoice,
    AskOpen,
    AskOpportunity,
    AskWard,
    Attack,
    Part,
    Reaction,
)
from game.model.state import State
from game.rules.attacks import blow_damage, hp_left
from game.rules.bodies import is_bare
from game.rules.contests import ward_check
from game.rules.reach import may_take_blow
from game.rules.traits import knacks
from game.words.ahead.exposure import kept_for
from game.words.field.bodies import guard_of_opening, part_name, part_notes
from game.words.fighters import wound_effect, wound_text
from game.words.forecasts import cases_text, is_braced, modifiers, part_struck, sums
from game.words.glossary import term
from game.words.order_words import words_of
from game.words.terms import capitalised, dice_text, percent
from game.words.translation import N_, _, ngettext, pgettext

_PROVOKED = {
    "shot": N_("{other} is shooting within your reach."),
    "punch": N_("{other} is throwing a punch."),
    "forced": N_("{other} is forced onto your weapon."),
}
"""What provokes besides orders, which have words of their own."""
_WAIT = "…"


class Choice(NamedTuple):
    label: str
    odds: str
    note: str
    tip: str
    icon: str = ""
    aside: str = ""
    """A word or two for the corner, beside the icon."""


def question_text(state: State, question: Reaction) -> str:
    other = state.fighters[question.other].profile.name
    match question:
        case AskOpportunity(_, attack):
            cause = attack.provoked_by or "move"
            why = _(_PROVOKED.get(cause) or words_of(cause).provoking).format(other=other)
            return f"{why} {_('Make an attack of opportunity?')}"
        case AskWard(_, move) if move.kind == "charge":
            return _("{other} is charging in. Spend your ward?").format(other=other)
        case AskWard():
            return _("{other} is closing in. Spend your ward?").format(other=other)
        case AskBlow():
            return _("{other} wards you off. Roll to get past, or take the blow?").format(other=other)
        case AskOpen():
            return _("{other} attacks. Which part do you leave open?").format(other=other)
        case AskAim(_, attack):
            part = part_name(state.fighters[attack.target].profile, attack.opening or "torso")
            return _("{other} leaves the {part} open. Where do you aim?").format(other=other, part=part)
        case AskChoice():
            return question.text or _("What do you do?")
        case _:
            assert_never(question)


def needs_forecast(question: Reaction, answer: str) -> bool:
    return isinstance(question, AskOpen | AskAim) or (
        isinstance(question, AskOpportunity) and answer == "yes"
    )


def choice(
    state: State,
    question: Reaction,
    answer: str,
    forecast: Forecast | None,
    others: Sequence[Comer] | None = None,
) -> Choice:
    """`forecast` is for the rest of the order, once this answer is given; None while it is worked out.

    `others` are those for whom a ward might be kept.
    """
    me, other = state.fighters[question.unit], state.fighters[question.other]
    match question:
        case AskOpportunity(_, attack) if answer == "yes":
            if not forecast:
                return Choice(_("Strike"), _WAIT, "", "")
            link = _attack_link(state, attack, forecast)
            odds = _("{chance} to hit").format(chance=percent(link.chance))
            if link.damage and is_braced(link):
                note = _("{sums}; braced, it deals {dice}")
                note = note.format(sums=_sums(link), dice=dice_text(link.damage.roll))
                return Choice(_("Strike"), odds, note, _tip(state, link), "brace")
            return Choice(_("Strike"), odds, _sums(link), _tip(state, link))
        case AskOpportunity():
            return Choice(_("Do not attack"), _("No attack"), _("Keep the opportunity for another"), "")
        case AskWard(_, move) if answer == "yes":
            check, damage = ward_check(other, me, move), blow_damage(me)
            note = _("They roll {sums}")
            if may_take_blow(state, other, me, move):
                note = ngettext(
                    "They roll {sums}, or take the blow: {damage} damage",
                    "They roll {sums}, or take the blow: {damage} damage",
                    damage,
                )
            odds = _("{chance} to hold").format(chance=percent(1 - chance_in(state, check)))
            note = note.format(sums=sums(check), damage=damage)
            return Choice(pgettext("an answer", "Ward"), odds, note, f"{odds}\n{modifiers(state, check)}")
        case AskWard() if knacks(other.profile).fouls_wards:
            return Choice(_("Let pass"), _("No roll"), _("You lose the ward if it comes beside you"), "")
        case AskWard():
            return Choice(
                _("Let pass"),
                _("No roll"),
                _("Keep the ward for another") if others is None else kept_for(others),
                "",
            )
        case AskBlow(damage=damage) if answer == "yes":
            if left := hp_left(me.health.hp, damage):
                odds = _("{chance} to pass").format(chance=percent(1))
                note = ngettext("{damage} damage: {hp} hp left", "{damage} damage: {hp} hp left", damage)
            else:
                odds = _("Fatal")
                note = ngettext("{damage} damage: you go down", "{damage} damage: you go down", damage)
            tip = term("Taking the blow", state.rules).tip
            return Choice(_("Take the blow"), odds, note.format(damage=damage, hp=left), tip)
        case AskBlow(move=move):
            check = ward_check(me, other, move)
            odds = _("{chance} to pass").format(chance=percent(chance_in(state, check)))
            note = _("{sums}; if held, the move ends").format(sums=sums(check))
            return Choice(pgettext("an answer", "Roll"), odds, note, f"{odds}\n{modifiers(state, check)}")
        case AskOpen() | AskAim():
            if not forecast:
                return Choice(_part_label(state, question.attack, answer), _WAIT, "", "")
            return _called_shot(state, question, answer, forecast)
        case AskChoice():
            return Choice(question.labels[question.options.index(answer)], "", "", "")
        case _:
            assert_never(question)


def _attack_link(state: State, attack: Attack, forecast: Forecast) -> Link:
    if attack.attacker == state.turn.unit:
        return _links(forecast)["hit", attack.target]
    return _links(forecast)["opportunity" if attack.target == state.turn.unit else "assist", attack.attacker]


def _part_label(state: State, attack: Attack, part: str) -> str:
    return capitalised(part_name(state.fighters[attack.target].profile, part))


def _called_shot(state: State, question: AskOpen | AskAim, answer: str, forecast: Forecast) -> Choice:
    attack, links = question.attack, _links(forecast)
    link = _attack_link(state, attack, forecast)
    part = answer if isinstance(question, AskAim) else part_struck(forecast, attack.attacker, attack.target)
    target = state.fighters[attack.target]
    tip = "\n".join(
        [_tip(state, link), wound_text(target, part or answer), *part_notes(target, part or answer)]
    )
    wound = link.kind == "hit" and links.get(("wound", attack.target))
    note = (
        _("{chance} of hits wound").format(chance=percent(wound.chance))
        if wound
        else wound_effect(target.profile, part or answer)
    )
    odds = _("{chance} to hit") if isinstance(question, AskAim) else _("{chance} to be hit")
    label, odds = _part_label(state, attack, answer), odds.format(chance=percent(link.chance))
    if isinstance(question, AskOpen) and (guard := guard_of_opening(state.rules, answer)):
        tip = "\n".join([guard.line, f"{odds}; {note}", tip.partition("\n")[2]])
        return Choice(label, odds, guard.gives, tip, guard.icon, guard.name)
    if isinstance(question, AskAim) and is_bare(target, cast(Part, answer)):
        return Choice(label, odds, note, tip, "bare", _("Bare"))
    return Choice(label, odds, note, tip)


def _links(forecast: Forecast) -> Mapping[tuple[str, str], Link]:
    return {(link.kind, link.other): link for link in reversed(forecast.links)}


def _sums(link: Link) -> str:
    return sums(link.cases[0].check) if link.cases else _("An automatic critical")


def _tip(state: State, link: Link) -> str:
    return f"{percent(link.chance)}\n{cases_text(state, link)}"

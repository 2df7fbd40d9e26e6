"""The questions that interrupt an order, and each answer with its odds."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.chances import Forecast, Link
from game.model.checks import chance
from game.model.questions import AskAim, AskBlow, AskOpen, AskOpportunity, AskWard, Attack, Reaction
from game.model.state import State
from game.rules.attacks import blow_damage
from game.rules.contests import ward_check
from game.words.fighters import WOUNDS
from game.words.forecasts import cases_text, modifiers, part_struck, sums
from game.words.order_words import words_of
from game.words.terms import PARTS, percent
from game.words.translation import N_, _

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


def question_text(state: State, question: Reaction) -> str:
    other = state.fighters[question.other].profile.name
    match question:
        case AskOpportunity(_, attack):
            cause = attack.provoked_by or "move"
            why = _(_PROVOKED.get(cause) or words_of(cause).provoking).format(other=other)
            return f"{why} {_('Make an attack of opportunity?')}"
        case AskWard(_, move):
            return f"{other} is {'charging' if move.kind == 'charge' else 'closing'} in. Spend your ward?"
        case AskBlow():
            return f"{other} wards you off. Roll to get past, or take the blow?"
        case AskOpen():
            return f"{other} attacks. Which part do you leave open?"
        case AskAim(_, attack):
            return f"{other} leaves the {PARTS[attack.opening or 'torso']} open. Where do you aim?"


def needs_forecast(question: Reaction, answer: str) -> bool:
    return isinstance(question, AskOpen | AskAim) or (
        isinstance(question, AskOpportunity) and answer == "yes"
    )


def choice(state: State, question: Reaction, answer: str, forecast: Forecast | None) -> Choice:
    """`forecast` is for the rest of the order, once this answer is given; None while it is worked out."""
    me, other = state.fighters[question.unit], state.fighters[question.other]
    match question:
        case AskOpportunity(_, attack) if answer == "yes":
            if not forecast:
                return Choice("Strike", _WAIT, "", "")
            link = _attack_link(state, attack, forecast)
            return Choice("Strike", f"{percent(link.chance)} to hit", _sums(link), _tip(state, link))
        case AskOpportunity():
            return Choice("Hold back", "No attack", "Keep the opportunity for another", "")
        case AskWard(_, move) if answer == "yes":
            check = ward_check(other, me, move)
            note = f"They roll {sums(check)}"
            note += f", or take the blow: {blow_damage(me)} damage" * state.rules.take_the_blow
            odds = f"{percent(1 - chance(check))} to hold"
            return Choice("Ward", odds, note, f"{odds}\n{modifiers(state, check)}")
        case AskWard():
            return Choice("Let pass", "No roll", "Keep the ward for another", "")
        case AskBlow(damage=damage) if answer == "yes":
            left = me.health.hp - damage
            note = f"{damage} damage: {left} hp left" if left > 0 else f"{damage} damage: you go down"
            return Choice("Take the blow", "100% to pass" if left > 0 else "Fatal", note, "")
        case AskBlow(move=move):
            check = ward_check(me, other, move)
            odds = f"{percent(chance(check))} to pass"
            return Choice(
                "Roll", odds, f"{sums(check)}; if held, the move ends", f"{odds}\n{modifiers(state, check)}"
            )
    if not forecast:
        return Choice(PARTS[answer].capitalize(), _WAIT, "", "")
    return _called_shot(state, question, answer, forecast)


def _attack_link(state: State, attack: Attack, forecast: Forecast) -> Link:
    if attack.attacker == state.turn.unit:
        return _links(forecast)["hit", attack.target]
    return _links(forecast)["opportunity" if attack.target == state.turn.unit else "assist", attack.attacker]


def _called_shot(state: State, question: AskOpen | AskAim, answer: str, forecast: Forecast) -> Choice:
    attack, links = question.attack, _links(forecast)
    link = _attack_link(state, attack, forecast)
    part = answer if isinstance(question, AskAim) else part_struck(forecast, attack.attacker, attack.target)
    tip = f"{_tip(state, link)}\nA wound to the {PARTS[part or answer]}: {WOUNDS[part or answer]}."
    wound = link.kind == "hit" and links.get(("wound", attack.target))
    note = f"{percent(wound.chance)} of hits wound" if wound else WOUNDS[part or answer]
    hit = "to hit" if isinstance(question, AskAim) else "to be hit"
    return Choice(PARTS[answer].capitalize(), f"{percent(link.chance)} {hit}", note, tip)


def _links(forecast: Forecast) -> Mapping[tuple[str, str], Link]:
    return {(link.kind, link.other): link for link in reversed(forecast.links)}


def _sums(link: Link) -> str:
    return sums(link.cases[0].check) if link.cases else "An automatic critical"


def _tip(state: State, link: Link) -> str:
    return f"{percent(link.chance)}\n{cases_text(state, link)}"

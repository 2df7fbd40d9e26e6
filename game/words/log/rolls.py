"""A roll as a line of the log, with every die and modifier."""

from collections.abc import Mapping
from typing import assert_never

from game.model import events as e
from game.model.checks import FAIL, Amount, Contest, Roll, Trial, total
from game.words.log.pieces import Die, LogLine, Name, Piece, phrase
from game.words.order_words import words_of
from game.words.terms import (
    bonuses_text,
    capitalised,
    itemised,
    signed,
    uncapitalised,
)
from game.words.translation import N_, _

_TRIALS = {
    "attack": (
        N_("{unit} attacks: {roll} against AC {mark}: misses"),
        N_("{unit} attacks: {roll} against AC {mark}: hits"),
        N_("{unit} attacks: {roll} against AC {mark}: threatens a critical"),
    ),
    "confirm": (
        N_("{unit} rolls to confirm: {roll} against AC {mark}: an ordinary hit"),
        N_("{unit} rolls to confirm: {roll} against AC {mark}: critical"),
    ),
    "touch": (
        N_("{unit} grabs: {roll} against touch AC {mark}: misses"),
        N_("{unit} grabs: {roll} against touch AC {mark}: succeeds"),
    ),
    "will": (
        N_("{unit} rolls Will: {roll} against DC {mark}: fails"),
        N_("{unit} rolls Will: {roll} against DC {mark}: saves"),
    ),
}
"""For each kind of roll, a line for each outcome."""
_ANY_TRIAL = (
    N_("{unit} rolls: {roll} against DC {mark}: fails"),
    N_("{unit} rolls: {roll} against DC {mark}: succeeds"),
)
_AMOUNTS = {
    "fire": N_("Fire on {unit}: {roll}"),
    "damage": N_("{unit} rolls damage: {roll}"),
    "harm": N_("Harm to {unit}: {roll}"),
    "heal": N_("Healing for {unit}: {roll}"),
    "initiative": N_("{unit} rolls initiative: {roll}"),
}


def roll_line(event: e.Rolled, names: Mapping[str, Name]) -> LogLine:
    check, first = event.check, event.check.rolls[0]
    roll, kind = _sum(first, event.faces[0]), _roll_name(first.kind)
    unit = names[first.unit]
    match check:
        case Amount():
            sentence = _(_AMOUNTS.get(first.kind, "")) or _("{unit} rolls {kind}: {roll}")
            pieces = phrase(sentence, unit=unit, roll=roll, kind=uncapitalised(kind))
            return LogLine(pieces, itemised(first.modifiers), True)
        case Contest(_, second):
            sentence = _("{kind}: {unit} {roll} beats {target} {other_roll}")
            if event.outcome == FAIL:
                sentence = _("{kind}: {unit} {roll} loses to {target} {other_roll}")
            other_roll, against = _sum(second, event.faces[1]), second.modifiers
            pieces = phrase(
                sentence, unit=unit, target=names[second.unit], kind=kind, roll=roll, other_roll=other_roll
            )
        case Trial(against=against):
            lines = _TRIALS.get(first.kind, _ANY_TRIAL)
            sentence = _(lines[min(event.outcome, len(lines) - 1)])
            pieces = phrase(sentence, unit=unit, roll=roll, mark=total(against))
        case _:
            assert_never(check)
    detail = _("{bonuses}; against: {others}").format(
        bonuses=bonuses_text(first.modifiers), others=bonuses_text(against)
    )
    return LogLine(pieces, detail, True)


def _roll_name(kind: str) -> str:
    return _("Engagement") if kind == "engagement" else capitalised(_(words_of(kind).name))


def _sum(roll: Roll, faces: tuple[int, ...]) -> list[Piece]:
    bonus = f" {signed(roll.bonus)}" if roll.bonus else ""
    return [*(Die(face, roll.sides) for face in faces), f"{bonus} = {sum(faces) + roll.bonus}"]

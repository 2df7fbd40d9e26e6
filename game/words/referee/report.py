"""A battle as the referee reports it: JSON objects for programs, and a table of the state for people."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from game.model.checks import Trial, total
from game.model.events import Answered, Event, Ordered, Rolled
from game.model.grid import Square, square_name
from game.model.questions import AskChoice, AskOrder
from game.model.state import Fighter, State
from game.rules.bonuses import advantage
from game.rules.conditions import conditions
from game.rules.legality import legal_orders
from game.rules.reach import threatened_squares
from game.words.goals import ending_text
from game.words.log import Log, plain
from game.words.referee.script import order_line
from game.words.terms import printable, signed
from game.words.translation import _

Json = dict[str, Any]


def event_objects(event: Event, log: Log) -> list[Json]:
    match event:
        case Rolled(check, faces):
            against = {"against": total(check.against)} if isinstance(check, Trial) else {}
            return [
                {"event": "roll", "unit": roll.unit, "kind": roll.kind, "dice": shown, "bonus": roll.bonus}
                | {"total": sum(shown) + roll.bonus, **against, "modifiers": roll.modifiers}
                for roll, shown in zip(check.rolls, faces, strict=True)
            ]
        case Ordered(unit, order):
            return [{"event": "order", "text": order_line(unit, order)}]
        case Answered(unit, question, answer):
            return [{"event": "answer", "unit": unit, "question": question, "answer": answer}]
    # Any other event is reported by its fields, if the log has words for it.
    if entry := log.entry(event):
        name = re.sub(r"(?<=.)([A-Z])", r"_\1", str(event.__struct_config__.tag)).lower()
        facts = {
            key: value
            for key in event.__struct_fields__
            if isinstance(value := getattr(event, key), str | int)
        }
        return [{"event": name, **facts, "text": plain(entry.pieces)}]
    return []


def _unit_object(state: State, fighter: Fighter) -> Json:
    return {
        "at": square_name(fighter.at),
        "side": fighter.profile.side,
        "gone": fighter.gone,
        "hp": fighter.health.hp,
        "weapon": fighter.weapon.id,
        "torso": fighter.health.torso,
        "threatens": [square_name(square) for square in threatened_squares(state.grid, fighter)],
        "exposed_to": fighter.stance.exposed_to,
        "conditions": conditions(state, fighter),
    }


def state_object(state: State) -> Json:
    ended = state.ended
    return {
        "event": "state",
        "round": state.round.number,
        "turn": state.turn.unit,
        "winner": ended and ended.winner,
        "drawn": ended is not None and ended.winner is None,
        "flags": state.flags,
        "units": {unit: _unit_object(state, fighter) for unit, fighter in state.fighters.items()},
        "engagements": [
            {
                "holder": holder.id,
                "other": held.over,
                "bonus": advantage(state, holder, state.fighters[held.over]),
            }
            for holder in state.standing
            for held in holder.engagement.held
        ],
    }


def danger_object(unit: str, squares: Sequence[Square]) -> Json:
    return {"event": "danger", "unit": unit, "squares": [square_name(square) for square in squares]}


def danger_line(unit: str, squares: Sequence[Square]) -> str:
    line = _("{unit} could strike next turn: {squares}") if squares else _("{unit} could strike nowhere.")
    return printable(line.format(unit=unit, squares=" ".join(map(square_name, squares))))


def question_object(state: State) -> Json:
    """Each of its `answers` is a whole line of script."""
    question = state.question
    assert question
    unit, asked = question.unit, {"event": "question", "unit": question.unit, "question": question.kind}
    if isinstance(question, AskOrder):
        facts: Json = {"answers": [order_line(unit, order) for order in legal_orders(state)]}
    else:
        answers = [f"say {unit} {question.kind} {answer}" for answer in question.options]
        facts = {"other": question.other, "answers": answers}
        if isinstance(question, AskChoice):
            facts |= {"text": question.text, "labels": question.labels}
    return asked | {"side": state.fighters[unit].profile.side} | facts | {"state": state_object(state)}


def question_line(state: State) -> str:
    asked = question_object(state)
    labels = [f"  # {label}" for label in asked.get("labels", ())]
    return printable(f"? {' | '.join(map(''.join, zip_longest(asked['answers'], labels, fillvalue='')))}")


def state_lines(state: State) -> list[str]:
    status = (
        ending_text(state.scenario, state.ended)
        if state.ended
        else _("{unit} to act.").format(unit=state.turn.unit)
    )
    heading = _("Round {number}: {status}").format(number=state.round.number, status=status)
    lines, width = [heading], max(map(len, state.fighters))
    for unit in state.round.order:
        fighter = state.fighters[unit]
        notes = [fighter.weapon.id, *([_("left the field")] if fighter.gone else conditions(state, fighter))]
        notes += [_("torso wounds {count}").format(count=fighter.health.torso)] * (fighter.health.torso > 0)
        notes += [_("exposed to {foe}").format(foe=foe) for foe in fighter.stance.exposed_to]
        notes += [
            _("{bonus} over {foe}").format(
                bonus=signed(advantage(state, fighter, state.fighters[held.over])), foe=held.over
            )
            for held in fighter.engagement.held
        ]
        health = _("{hp}/{most} hp").format(hp=fighter.health.hp, most=fighter.profile.max_hp)
        lines.append(f"  {unit:<{width}}  {square_name(fighter.at):<5} {health:>10}  {', '.join(notes)}")
    if flags := ", ".join(f"{flag} = {value}" for flag, value in state.flags.items()):
        lines.append("  " + _("Flags: {flags}").format(flags=flags))
    return [printable(line) for line in lines]

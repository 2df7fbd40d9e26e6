"""Questions with nothing to decide. The rules ask them all the same; a window need not."""

from typing import assert_never, cast

from msgspec.structs import replace

from game.engine.battle import Battle
from game.model.checks import FAIL, PASS, Contest
from game.model.events import Answered, WardPassed
from game.model.questions import (
    AskAim,
    AskBlow,
    AskChoice,
    AskOpen,
    AskOpportunity,
    AskOrder,
    AskWard,
    Attack,
    Opening,
)
from game.model.state import State
from game.rules.attacks import attack_check, damage_check, dealt, is_automatic, options
from game.rules.bodies import guard_for


def foregone_answer(state: State) -> str | None:
    """What to say if every answer comes to the same, or differs only in what it wastes; otherwise None."""
    question = state.question
    match question:
        case AskWard():
            # A lesson may be waiting to remark on the ward that fails.
            watched = any(trigger.on == "ward_passed" for trigger in state.scenario.triggers)
            return "no" if not watched and _surely_passes(state, "yes") else None
        case AskBlow():
            return "no" if _surely_passes(state, "no") else None
        case AskOpen(_, attack):
            if len({guard_for(state.rules, cast(Opening, part)) for part in question.options}) > 1:
                return None
            parts = options("aim", state.fighters[attack.target])[1:]
            alike = {
                tuple(_prospect(state, replace(attack, opening=opening, aim=part)) for part in parts)
                for opening in question.options
            }
            return question.options[0] if len(alike) == 1 else None
        case AskAim(_, attack):
            aims = [replace(attack, aim=part) for part in question.options[1:]]
            if len(aims) == 1:
                return question.options[0]
            same = len({_prospect(state, aimed) for aimed in aims}) == 1
            return question.options[0] if same and all(_fells(state, aimed) for aimed in aims) else None
        case AskOrder() | AskOpportunity() | AskChoice() | None:
            return None
        case _:
            assert_never(question)


def _surely_passes(state: State, answer: str) -> bool:
    """Whether this answer leads straight to a ward roll that the mover cannot lose, and to nothing else."""
    battle = Battle(state)
    battle.answer(answer)
    check = battle.state.check
    if not isinstance(check, Contest) or FAIL in dict(check.odds()):
        return False
    battle.settle(PASS)
    return [type(event) for event in battle.collect()[:2]] == [Answered, WardPassed]


def _prospect(state: State, attack: Attack) -> object:
    """The odds of a miss, a hit and a threat; None if there is no roll."""
    attacker, target = state.fighters[attack.attacker], state.fighters[attack.target]
    return None if is_automatic(attacker, target) else attack_check(state, attacker, target, attack).odds()


def _fells(state: State, attack: Attack) -> bool:
    """Whether any hit is fatal, so that no wound can follow."""
    attacker, target = state.fighters[attack.attacker], state.fighters[attack.target]
    roll = damage_check(state, attacker, target, attack, is_automatic(attacker, target)).roll
    return dealt(roll.count + roll.bonus) >= target.health.hp

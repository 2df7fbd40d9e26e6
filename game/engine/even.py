"""Odds in a battle with even dice, such as a puzzle, where every roll is known before it is made."""

from game.model.checks import FAIL, Check, Contest, Odds, Trial
from game.model.scenario import Scenario
from game.model.state import State


def even_face(sides: int) -> int:
    return max(1, sides // 2)


def is_foretold(scenario: Scenario) -> bool:
    """A lesson also fixes some faces, to tell its story, and is shown with the odds of a real battle."""
    staged = scenario.dice or any(trigger.dice for trigger in scenario.triggers)
    return scenario.even and not staged


def odds_of(check: Check, even: bool) -> Odds:
    if not even:
        return check.odds()
    return ((check.outcome(tuple((even_face(roll.sides),) * roll.count for roll in check.rolls)), 1.0),)


def passing(check: Trial | Contest, even: bool) -> float:
    return 1 - dict(odds_of(check, even)).get(FAIL, 0.0)


def chance_in(state: State, check: Trial | Contest) -> float:
    """The chance to show a player in this battle."""
    return passing(check, is_foretold(state.scenario))

"""Every answer that a scenario can call for, numbered once for the whole battle."""

from typing import assert_never

from game.model.grid import Square
from game.model.orders import Act, Delay, Strike, Swap, Walk
from game.model.questions import ANSWERS, Answer
from game.model.scenario import Scenario
from game.model.state import State
from game.play.script import ScriptReader
from game.rules.legality import legal_answers
from game.rules.orders import ORDERS

Action = tuple[str, Square | str]
"""An order's or a question's kind, and its square, weapon or word. A fighter goes by its square."""


def every_action(scenario: Scenario) -> list[Action]:
    """First a whole map, row by row, for each order that names a square or a fighter."""
    squares = [(x, y) for y in range(scenario.grid.height) for x in range(scenario.grid.width)]
    shapes = {kind: rule.shape for kind, rule in ORDERS.items() if rule.in_play(scenario.rules)}
    weapons = ScriptReader(scenario).weapons
    return [
        *((kind, at) for kind, shape in shapes.items() if shape in (Walk, Strike, Delay) for at in squares),
        *((kind, weapon) for kind, shape in shapes.items() if shape is Swap for weapon in weapons),
        *((kind, "") for kind, shape in shapes.items() if shape is Act),
        *((kind, word) for kind, words in ANSWERS.items() for word in words),
    ]


def action_of(state: State, answer: Answer) -> Action:
    match answer:
        case str():
            assert state.question
            return state.question.kind, answer
        case Walk(kind, path):
            return kind, path[-1]
        case Strike(kind, unit) | Delay(unit, kind):
            return kind, state.fighters[unit].at
        case Swap(kind, weapon):
            return kind, weapon
        case Act(kind):
            return kind, ""
        case _:
            assert_never(answer)


def legal_actions(state: State) -> dict[Action, Answer]:
    return {action_of(state, answer): answer for answer in legal_answers(state)}

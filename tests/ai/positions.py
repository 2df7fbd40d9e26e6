"""Small positions from the roster. Dice are even, and fighters act in the order given."""

from itertools import count

from game.ai.levels import choose
from game.model.questions import AskOrder
from tests.boards import played, scenario

OPEN = "\n".join(["." * 16] * 7)
GATE = "\n".join("." * 10 + wall + "." * 5 for wall in "##...##")
DOOR = "\n".join("." * 4 + wall + "." * 11 for wall in "###.###")
LANE = "\n".join(["." * 16] * 2)
RACE = """
[[goals]]
side = "foe"
kind = "reach"
zone = "far"
[[goals]]
side = "own"
kind = "survive"
rounds = {rounds}
[zones]
far = "p1:p2"
"""


def unit(name, kind, at, side="own", more=""):
    return f'id = "{name}", type = "{kind}", at = "{at}", side = "{side}"' + (f", {more}" if more else "")


def position(*units, board=OPEN, more="", format=1):
    ranked = (f"{{ {text}, initiative = {rank} }}" for text, rank in zip(units, count(30, -1), strict=False))
    return played(scenario(*ranked, board=board, more=more, format=format))


def after(session, *answers):
    for answer in answers:
        session.answer(answer)
    return session


def turn_of(session, level):
    """Let the computer play this turn, with every reaction at its default. The orders that it gave."""
    orders, state = [], session.state
    turn = state.round.number, state.turn.unit
    while not state.ended and (state.round.number, state.turn.unit) == turn:
        if isinstance(state.question, AskOrder):
            orders.append(choose(state, level, 0))
            state = session.answer(orders[-1]).state
        else:
            state = session.answer(state.question.options[0]).state
    return orders


def kinds(orders):
    return [order.kind for order in orders]

"""The master's plan for a player, with a line on why."""

from typing import NamedTuple

from game.ai.veteran import VETERAN, legal_plans
from game.model.orders import Order
from game.model.state import State


class Hint(NamedTuple):
    orders: tuple[Order, ...]
    why: str


def hint(state: State) -> Hint:
    return Hint(next(legal_plans(state, VETERAN))[1], "This plan promises the most.")

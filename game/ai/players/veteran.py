"""The veteran: the whole-turn plan that is worth most."""

from game.ai.evaluation.weights import VETERAN, Weights
from game.ai.search.turns import is_spent, legal_plans
from game.model.orders import END, Order
from game.model.state import State


def veteran_order(state: State, weights: Weights = VETERAN) -> Order:
    return END if is_spent(state) else next(legal_plans(state, weights))[1][0]

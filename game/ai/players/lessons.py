"""Choosing under a lesson's limits, where only a few orders are allowed."""

from game.model.orders import END, Order, Strike, Walk
from game.model.questions import Attack
from game.model.state import State
from game.rules.attacks import expected_damage
from game.rules.distance import distance
from game.rules.legality import is_led, legal_orders, refusal


def is_limited(state: State) -> bool:
    return bool(state.story.limits) and is_led(state, state.actor)


def permitted_order(state: State, wish: Order) -> Order:
    """`wish` if the lesson allows it; else a blow, an act, a walk toward a foe, and only then the end."""
    if wish != END and not refusal(state, wish):
        return wish
    fighter = state.actor

    def rank(order: Order) -> tuple[int, float]:
        if isinstance(order, Strike):
            attack = Attack(fighter.id, order.target)
            return 0, -expected_damage(state, fighter, state.fighters[order.target], attack)
        if isinstance(order, Walk):
            there = fighter.placed(order.path[-1]).position
            gaps = (abs(distance(there, foe.position) - fighter.reach.outer) for foe in state.foes(fighter))
            return 2, min(gaps, default=0)
        return (3 if order == END else 1), 0

    return min(legal_orders(state), key=rank)

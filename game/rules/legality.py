"""Whether an order may be given now, and if not, why."""

from collections.abc import Iterator
from typing import Literal, assert_never

from game.model.orders import END, Act, Delay, Order, Strike, Swap, Walk
from game.model.questions import Answer
from game.model.scenario import Permit
from game.model.state import Fighter, State
from game.rules.actions import pay
from game.rules.orders import ORDERS, OrderRule
from game.rules.orders.arming import within_grasp as within_grasp
from game.rules.orders.yielding import yet_to_act as yet_to_act

Reason = Literal[
    "over", "not_asked", "not_your_turn", "not_permitted", "no_action", "no_full_action", "no_attack",
    "grappling", "prone", "stepped", "moved", "no_path", "no_route", "blocked", "corner", "foe_in_way",
    "occupied", "too_far", "one_square", "difficult", "held",
    "not_a_foe", "target_down", "out_of_reach", "too_close", "out_of_range", "no_sight", "unloaded",
    "prone_bow", "grapple_other", "grapple_weapon", "needs_melee", "charge_short", "charge_blocked",
    "not_adjacent", "too_big", "target_grappling", "nothing_held", "piercing", "bare_hands",
    "warding_off", "short_reach", "already_warding", "not_prone", "loaded", "not_grappling", "not_holder",
    "not_carried", "in_hand", "not_lying", "already_acted", "already_delayed", "bad_delay",
    "no_such_order", "immune", "crowded", "impaled",
]  # fmt: skip
"""An order may have reasons of its own besides."""
_allowed: tuple[State | None, Order | None] = None, None
"""The last order that was. Whoever chooses one asks about it, and then the battle asks again."""


def refusal(state: State, order: Order) -> Reason | None:
    """Why the fighter whose turn it is may not be given this order; None if it may."""
    global _allowed
    last = _allowed
    if last[0] is state and last[1] is order:
        return None
    if state.contention.ended:
        return "over"
    rule = ORDERS.get(order.kind)
    if rule is None or rule.shape is not type(order):
        return "no_such_order"
    if state.story.limits and not _permitted(state, order):
        return "not_permitted"
    fighter = state.actor
    if not (reason := _turn_refusal(state, fighter, rule) or rule.refusal(state, fighter, order)):
        _allowed = state, order
    return reason  # type: ignore[return-value]


def kind_refusal(state: State, kind: str) -> Reason | None:
    """Why no order of this kind may be given now, whatever its path or target."""
    if state.contention.ended:
        return "over"
    permits, rule = _permits(state) if state.story.limits else (), ORDERS[kind]
    if permits and kind != "end" and all(permit.order != kind for permit in permits):
        return "not_permitted"
    if rule.shape is Act:
        return refusal(state, Act(kind))
    return _turn_refusal(state, state.actor, rule)  # type: ignore[return-value]


def _turn_refusal(state: State, fighter: Fighter, rule: OrderRule) -> str | None:
    if not rule.in_play(state.scenario.rules):
        return "no_such_order"
    if fighter.grapple and not rule.in_grapple:
        return "grappling"
    if reason := rule.turn_refusal(state, fighter):
        return reason
    cost = rule.cost_for(fighter)
    if pay(state.turn, fighter, cost) is None:
        if cost == "attack" and state.turn.attacks:
            return "no_attack"
        return "no_full_action" if cost == "full" else "no_action"
    return None


def strike_refusal(state: State, fighter: Fighter, order: Strike) -> Reason | None:
    """Leaves out whose turn it is and what is left of it, so `fighter` may be an imagined one."""
    return ORDERS[order.kind].refusal(state, fighter, order)  # type: ignore[return-value]


def is_led(state: State, fighter: Fighter) -> bool:
    """Whether the story says which orders this fighter's side may give, as a lesson does."""
    return any(limit.side == fighter.profile.side and limit.permits for limit in state.story.limits)


def _permits(state: State) -> tuple[Permit, ...]:
    side = state.actor.profile.side
    return next((limit.permits for limit in state.story.limits if limit.side == side), ())


def _fits_permit(permit: Permit, unit: str, order: Order) -> bool:
    if permit.order != order.kind or permit.unit not in (None, unit):
        return False
    match order:
        case Walk(path=path):
            return not permit.squares or (bool(path) and path[-1] in permit.squares)
        case Strike(target=named) | Swap(weapon=named) | Delay(after=named):
            return permit.target in (None, named)
        case Act():
            return True
        case _:
            assert_never(order)


def _permitted(state: State, order: Order) -> bool:
    permits, unit = _permits(state), state.turn.unit
    if not permits or any(_fits_permit(permit, unit, order) for permit in permits):
        return True
    # A limit must never leave a fighter with nothing it may do.
    return order == END and not any(
        other != END and not refusal(state, other) for other in candidate_orders(state)
    )


def candidate_orders(state: State) -> Iterator[Order]:
    fighter = state.actor
    for rule in ORDERS.values():
        if not _turn_refusal(state, fighter, rule):
            yield from rule.candidates(state, fighter)


def legal_orders(state: State) -> list[Order]:
    """Every order that may be given now, with the cheapest path standing for each destination."""
    return [order for order in candidate_orders(state) if not refusal(state, order)]


def legal_answers(state: State) -> list[Answer]:
    """Orders, with the cheapest path to each square, or a reaction's words. Empty once the battle is over."""
    question = state.question
    return list(question.options or legal_orders(state)) if question else []

"""The one table of orders. Each module here describes some, and is found by being here."""

from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

from game.model.checks import Contest, RollKind
from game.model.orders import ORDER_KINDS, Act, Cost, Delay, Order, Strike, Swap, Walk
from game.model.state import Fighter, State
from game.rules.orders.rule import DESCRIBED
from game.rules.orders.rule import Manoeuvre as Manoeuvre
from game.rules.orders.rule import OrderRule as OrderRule
from game.rules.orders.rule import StrikeRule as StrikeRule

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

STORY_KINDS = tuple(kind for kind, rule in DESCRIBED.items() if rule.by_story)
ADDED_KINDS = tuple(sorted(DESCRIBED.keys() - {*ORDER_KINDS, *STORY_KINDS}))
"""The kinds that are in play only where `Rules.orders` names them."""
ORDERS: dict[str, OrderRule] = {
    kind: DESCRIBED[kind]
    for shape in (Act, Strike, Swap, Delay, Walk)
    for kind in (*ORDER_KINDS, *ADDED_KINDS, *STORY_KINDS)
    if DESCRIBED[kind].shape is shape
}
MANOEUVRES = {kind: rule for kind, rule in ORDERS.items() if isinstance(rule, Manoeuvre)}
"""The orders that an opposed roll settles."""
ROLL_KINDS = tuple(
    dict.fromkeys(
        [*get_args(RollKind), "fire", "harm", "heal", *(kind for kind in ADDED_KINDS if kind in MANOEUVRES)]
    )
)


def kinds_shaped(shape: type[Order]) -> tuple[str, ...]:
    return tuple(kind for kind, rule in ORDERS.items() if rule.shape is shape)


def cost_of_kind(fighter: Fighter, kind: str) -> Cost:
    """The least that an order of this kind costs."""
    return ORDERS[kind].cost_for(fighter)


def cost_of(state: State, fighter: Fighter, order: Order) -> Cost:
    return ORDERS[order.kind].cost_of(state, fighter, order)


def manoeuvre_check(state: State, kind: str, attacker: Fighter, target: Fighter, penalty: int = 0) -> Contest:
    return MANOEUVRES[kind].check(state, attacker, target, penalty)


def is_improved(fighter: Fighter, kind: str) -> bool:
    """Whether it can begin this order without provoking."""
    return not ORDERS[kind].provocation(fighter)

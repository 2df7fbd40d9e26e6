"""Orders as the lines of a referee's script."""

from typing import assert_never

from game.model.grid import square_name
from game.model.orders import Act, Delay, Order, Strike, Swap, Walk


def order_line(unit: str, order: Order) -> str:
    match order:
        case Walk(kind, path):
            return " ".join([unit, kind, *map(square_name, path)])
        case Strike(kind, named) | Swap(kind, named) | Delay(named, kind):
            return f"{unit} {kind} {named}"
        case Act(kind):
            return f"{unit} {kind}"
        case _:
            assert_never(order)

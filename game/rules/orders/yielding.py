"""The orders that give the turn up: delay and end."""

from collections.abc import Iterable

from game.model.frames import EndTurn, FireTriggers, Frames, Judge
from game.model.orders import Act, Delay, Order
from game.model.state import Fighter, State
from game.rules.fire import burns_on_staying
from game.rules.orders.rule import OrderRule


def yet_to_act(state: State) -> list[str]:
    order = state.round.order
    return [unit for unit in order[order.index(state.turn.unit) + 1 :] if not state.fighters[unit].down]


class EndRule(OrderRule):
    kind = "end"
    cost = "none"
    in_grapple = True
    last = True

    def start(self, state: State, fighter: Fighter, order: Act) -> Frames:
        burns = burns_on_staying(state.grid, fighter)
        return (*burns, FireTriggers(), Judge(), EndTurn()) if burns else (EndTurn(),)


class DelayRule(OrderRule):
    kind = "delay"
    shape = Delay
    cost = "none"
    last = True

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        return map(Delay, yet_to_act(state))

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        if state.turn.ordered:
            return "already_acted"
        return "already_delayed" if fighter.id in state.round.delayed else None

    def refusal(self, state: State, fighter: Fighter, order: Delay) -> str | None:
        return None if order.after in yet_to_act(state) else "bad_delay"

    def start(self, state: State, fighter: Fighter, order: Delay) -> Frames:
        return (EndTurn(order.after),)

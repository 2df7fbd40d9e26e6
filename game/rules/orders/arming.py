"""Draw, pick up and reload."""

from collections.abc import Iterable

from game.model.components import Position
from game.model.frames import Frames, Load, Needs, TakeInHand
from game.model.orders import Act, Order, Swap
from game.model.state import Fighter, Lying, State
from game.rules.distance import distance
from game.rules.orders.rule import (
    OrderRule,
)


def within_grasp(state: State, fighter: Fighter) -> list[Lying]:
    """The dropped weapons on or next to its space, in the order they fell."""
    return [lying for lying in state.litter.weapons if distance(fighter.position, Position(lying.at)) <= 5]


class SwapRule(OrderRule):
    shape = Swap
    cost = "move"

    def effect(self, state: State, fighter: Fighter, order: Swap) -> Frames:
        return (TakeInHand(fighter.id, order),)


class DrawRule(SwapRule):
    kind = "draw"
    in_grapple = True

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        return [
            Swap("draw", id)
            for id in dict.fromkeys([*(w.id for w in fighter.arms.stowed if not w.secondary), "unarmed"])
        ]

    def refusal(self, state: State, fighter: Fighter, order: Swap) -> str | None:
        if any(weapon.id == order.weapon and not weapon.secondary for weapon in fighter.arms.stowed):
            return None
        if fighter.weapon.id == order.weapon:
            return "in_hand"
        return None if order.weapon == "unarmed" else "not_carried"


class PickupRule(SwapRule):
    kind = "pickup"
    provokes = "everyone"

    def candidates(self, state: State, fighter: Fighter) -> Iterable[Order]:
        return [
            Swap("pickup", id) for id in dict.fromkeys(it.weapon.id for it in within_grasp(state, fighter))
        ]

    def refusal(self, state: State, fighter: Fighter, order: Swap) -> str | None:
        return None if order in self.candidates(state, fighter) else "not_lying"


class ReloadRule(OrderRule):
    kind = "reload"
    cost = "move"
    provokes = "everyone"

    def refusal(self, state: State, fighter: Fighter, order: Act) -> str | None:
        return "loaded" if fighter.weapon.loaded else None

    def needs(self, fighter: Fighter) -> Needs:
        return Needs(fighter.weapon.id)

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return (Load(fighter.id),)

"""Use: work a lever, or whatever else a trigger has put within arm's length."""

from game.model.frames import Frames
from game.model.orders import Act
from game.model.state import Fighter, State
from game.rules.orders.rule import OrderRule
from game.rules.story import usable


class UseRule(OrderRule):
    kind = "use"
    cost = "move"
    by_story = True

    def turn_refusal(self, state: State, fighter: Fighter) -> str | None:
        return None if usable(state, fighter) else "nothing_to_use"

    def effect(self, state: State, fighter: Fighter, order: Act) -> Frames:
        return ()

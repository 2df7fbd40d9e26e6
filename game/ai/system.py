"""The computer as an esper processor. Remove it from a battle, and the computer's turns stop."""

from collections.abc import Callable
from functools import cache

import esper

from game.ai.mind import Mind
from game.model.components import ComputerLevel, Level
from game.model.questions import Answer, AskOrder
from game.model.state import State
from game.systems.world import World


@cache
def _chooser() -> Callable[[State, Level, int], Answer]:
    from game.ai.levels import choose  # a board opens without the players

    return choose


class ComputerSystem(esper.Processor):
    """Finds a question for one of its fighters, and leaves an answer to be handed in as a human's is."""

    def __init__(self, mind: Mind, seed: Callable[[], int]) -> None:
        self._mind, self._seed = mind, seed
        self._answer: Answer | None = None

    def process(self, world: World) -> None:
        state = world.state
        question = state.question
        if question is None or (seat := world.find(question.unit, ComputerLevel)) is None:
            return
        choose = _chooser()
        if isinstance(question, AskOrder):
            self._answer = world.aside(self._mind.think, choose, state, seat.level, self._seed())
        else:
            self._answer = world.aside(choose, state, seat.level, self._seed())

    def take_answer(self) -> Answer | None:
        answer, self._answer = self._answer, None
        return answer

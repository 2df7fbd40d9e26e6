"""Who answers a side's questions. Files and flags hold a seat's name; a session holds the seat."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import get_args

import msgspec

from game.engine.battle import Refused
from game.model.components import Level, Player, level_of
from game.model.events import Event
from game.model.orders import Order
from game.model.questions import Answer, AskOrder
from game.model.scenario import Scenario
from game.model.state import State
from game.rules.legality import Reason, refusal
from game.storage.scenario import did_you_mean, match
from game.words.refusals import REFUSALS


class Seat:
    name: Player = "human"
    """As a save records it. A seat that cannot be saved passes to a person."""
    at_screen = False
    """Whether it is a person here, who may undo, and to whom the window puts its questions."""

    @property
    def level(self) -> Level | None:
        """The computer answers at this level whatever `answer` does not."""
        return level_of(self.name)

    def answer(self, state: State) -> Answer | None:
        """Its answer to `state.question`, or None while it has none."""
        return None

    def hear(self, events: Sequence[Event], state: State) -> None:
        """In a simulation: what has just happened, and how things then stand."""


class _Person(Seat):
    """Answers by way of the window, which calls `Session.answer`."""

    at_screen = True


class Computer(Seat):
    """Answers by way of `ComputerSystem`."""

    def __init__(self, level: Level) -> None:
        self.name = level


class Script(Seat):
    """Gives the reactions that a script has queued, by fighter and question, before any other answer."""

    def __init__(
        self, says: Mapping[tuple[str, str], deque[str]], level: Level | None, *, waits: bool = False
    ) -> None:
        """With none queued and no `level`, it gives the default, unless it `waits` to be told."""
        self._says, self._waits, self.name = says, waits, level or self.name

    def answer(self, state: State) -> Answer | None:
        question = state.question
        if question is None or isinstance(question, AskOrder):
            return None
        if said := self._says.get((question.unit, question.kind)):
            word = said.popleft()
            return word if word in question.options else question.options[0]
        return None if self._waits or self.level else question.options[0]


class IllegalAnswer(Refused, ValueError):
    """A bot's answer was refused. The message names the bot, its fighter, the answer and the cause."""

    def __init__(self, reason: Reason, message: str = "") -> None:
        super().__init__(reason)
        self.message = message

    def __str__(self) -> str:
        return self.message


class Bot(Seat):
    """Any callable from a `State` to its answer."""

    def __init__(self, function: Callable[[State], Answer]) -> None:
        self._function = function

    def answer(self, state: State) -> Answer:
        question, given = state.question, self._function(state)
        assert question
        reason: Reason | None = "not_asked"
        if not isinstance(question, AskOrder):
            if given in question.options:
                return given
            cause = f"Answer `{question.kind}` with one of {', '.join(question.options)}."
        elif (order := _well_formed(given)) is None:
            cause = "That is not an order."
        elif reason := refusal(state, order):
            cause = REFUSALS[reason]
        else:
            return order
        name = getattr(self._function, "__name__", type(self._function).__name__)
        side = state.fighters[question.unit].profile.side
        raise IllegalAnswer(
            reason or "not_asked", f"the bot `{name}` of `{side}` gave `{question.unit}` {given!r}. {cause}"
        )


def _well_formed(given: object) -> Order | None:
    """An order's class checks nothing as it is built, and a malformed one must not reach the rules."""
    try:
        order: Order = msgspec.convert(msgspec.to_builtins(given), Order)
    except (TypeError, msgspec.ValidationError):
        return None
    return order


Seating = Seat | str | Callable[[State], Answer]
"""A seat, or what stands for one: its name, or a bot."""


def as_seat(given: Seating) -> Seat:
    if isinstance(given, Seat):
        return given
    if callable(given):
        return Bot(given)
    levels = get_args(Level)
    if level := next((level for level in levels if level == given), None):
        return Computer(level)
    return _Person() if given == _Person.name else as_seat(_known("level", given, (*levels, _Person.name)))


def as_seats(scenario: Scenario, given: Mapping[str, Seating]) -> dict[str, Seat]:
    """Raises a `ValueError` that names an unknown side or level."""
    sides = [side.id for side in scenario.sides]
    return {
        side if side in sides else _known("side", side, sides): as_seat(seat) for side, seat in given.items()
    }


def _known(what: str, word: object, known: Iterable[str]) -> str:
    if isinstance(word, str) and (found := match(word, known)):
        return found
    raise ValueError(f"unknown {what} `{word}`: {did_you_mean(str(word), known)}")

"""A battle that is fought at the host, as a `Session`: it sends answers, and plays back changes."""

from collections import deque
from collections.abc import Callable, Sequence

from game.model.questions import Answer
from game.model.record import Change, fold
from game.model.scenario import Scenario
from game.model.state import Beat, State
from game.net.protocol import Reply
from game.play.seats import Seat
from game.play.session import Session


class Mirror(Session):
    """Nothing can be undone, since every order is seen by all as soon as it is given."""

    shared = True

    def __init__(
        self, scenario: Scenario, history: Sequence[Change], send: Callable[[Reply], object]
    ) -> None:
        self._state, self._send = fold(scenario, history), send
        self.coming: deque[Change] = deque()
        """What has happened at the host, and is still to be shown here."""
        self.may_answer = False
        """Not while an answer is on its way, nor while the host is."""
        super().__init__(scenario, {side.id: Seat() for side in scenario.sides}, history=history)

    @property
    def state(self) -> State:
        return self._state

    @property
    def awaits_computer(self) -> bool:
        """Or anyone else who is not at this screen."""
        question = self._state.question
        return bool(question and (self.coming or not self.may_answer or not self.is_human(question.unit)))

    def answer(self, answer: Answer) -> Beat:
        """What comes of it comes later, from `poll`."""
        if (question := self._state.question) and not self.awaits_computer:
            self.may_answer = False
            self._send(Reply(len(self.history), question.unit, answer))
        return Beat((), self._state)

    def poll(self, *, background: bool = False) -> Beat | None:
        if not self.coming:
            return None
        self.history.append(change := self.coming.popleft())
        self._state = fold(self._state, [change])
        return Beat(change.events, self._state)

    @property
    def can_undo(self) -> bool:
        return False

    def can_return_to(self, length: int) -> bool:
        return False

    def _last_human_turn(self) -> None:
        return None

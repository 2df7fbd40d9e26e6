"""Playing a script with no window."""

from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import NamedTuple, assert_never

from game.engine.battle import Refused
from game.engine.danger import Menace
from game.model.checks import Roll
from game.model.components import Level
from game.model.events import Event
from game.model.grid import Square
from game.model.orders import Order, Walk
from game.model.questions import ANSWERS, AskOrder
from game.model.record import DiceState, Queued
from game.model.scenario import FixedDice, Scenario
from game.model.state import State
from game.play.dice import Dice
from game.play.script import Command, Say, ScriptReader, Show, ShowDanger, Unreadable
from game.play.seats import Script
from game.play.session import Session, first_dice
from game.rules.legality import Reason
from game.rules.routes import route_through
from game.storage.saves import Save


class Refusal(NamedTuple):
    line: int
    reason: Reason


class Asking(NamedTuple):
    """The referee waits for the script's answer to `state.question`."""

    state: State


class Endangered(NamedTuple):
    """Where a fighter could strike on its next turn, row by row."""

    unit: str
    squares: tuple[Square, ...]


Report = Event | Refusal | State | Asking | Endangered


def endangered(state: State, unit: str) -> Endangered:
    squares = Menace(state, unit).squares if unit in state.fighters else ()
    return Endangered(unit, tuple(sorted(squares, key=lambda square: square[::-1])))


def order_in(state: State, command: Command) -> Order:
    """With the gaps in its path filled. Raises `Refused` if that fighter is not being asked for one."""
    order = command.order
    if state.ended:
        return order
    if not isinstance(state.question, AskOrder):
        raise Refused("not_asked")
    if state.turn.unit != command.unit:
        raise Refused("not_your_turn")
    if isinstance(order, Walk):
        return Walk(order.kind, route_through(state, state.actor, order.path, order.kind))
    return order


class _ScriptedDice(Dice):
    """A script that names a face which is not on the die is at fault, and is told on which line."""

    def __init__(self, state: DiceState) -> None:
        super().__init__(state)
        self.lines: dict[int, tuple[Queued, int]] = {}

    def script(self, fixed: FixedDice, line: int) -> None:
        self.queue(fixed)
        self.lines |= {id(queued): (queued, line) for queued in self.queued[-len(fixed.faces) :]}

    def fixed_face(self, queued: Queued, roll: Roll) -> int:
        _, line = self.lines.pop(id(queued), (queued, None))
        if line and queued.face > roll.sides:
            raise Unreadable(
                f"`{queued.face}` is not a face of the d{roll.sides} that {roll.unit} rolls", line
            )
        return super().fixed_face(queued, roll)


class Referee:
    """Every side is the script's, but for those in `computer`."""

    def __init__(
        self,
        start: Scenario | Save,
        computer: Mapping[str, Level],
        seed: int | None = None,
        even: bool = False,
        *,
        ask: bool = False,
    ) -> None:
        """With `ask` it begins at once, is `Asking` before it reads each line, and stops at the end."""
        self._ask = ask
        self._save = start if isinstance(start, Save) else None
        self.scenario = start.scenario if isinstance(start, Save) else start
        self._computer, self._reader = computer, ScriptReader(self.scenario)
        self._dice = _ScriptedDice(
            self._save.state.dice if self._save else first_dice(self.scenario, seed, even=even)
        )
        self._says: dict[tuple[str, str], deque[str]] = defaultdict(deque)
        self._session: Session | None = None
        for line in self._save.notes.get("says", "").splitlines() if self._save else ():
            words = line.split()
            if len(words) == 3 and words[2] in ANSWERS.get(words[1], ()):
                self._says[words[0], words[1]].append(words[2])

    def play(self, lines: Iterable[str]) -> Iterator[Report]:
        """What comes of each line, as it is read, and last the state. Raises `Unreadable`, with its line."""
        numbered = enumerate(lines, 1)
        while True:
            if self._ask:
                state = (yield from self._begin()).state
                if state.ended:
                    break
                yield Asking(state)
            number, text = next(numbered, (0, ""))
            if not number:
                break
            try:
                yield from self._line(number, text)
            except Unreadable as fault:
                raise Unreadable(str(fault), fault.line or number) from None
        session = yield from self._begin()
        yield session.state

    def _line(self, number: int, text: str) -> Iterator[Report]:
        match self._reader.read(text):
            case FixedDice() as fixed:
                self._dice.script(fixed, number)
            case Say(unit, question, answer):
                asked = self._session and self._session.state.question
                if asked and (asked.unit, asked.kind) == (unit, question) and answer not in asked.options:
                    yield Refusal(number, "not_asked")
                    return
                self._says[unit, question].append(answer)
                if self._session:
                    yield from self._answer_for_all(self._session)
            case Show():
                session = yield from self._begin()
                yield session.state
            case ShowDanger(unit):
                state = (yield from self._begin()).state
                yield endangered(state, unit)
            case Command() as command:
                session = yield from self._begin()
                try:
                    yield from session.answer(order_in(session.state, command)).events
                except Refused as refused:
                    yield Refusal(number, refused.reason)
                else:
                    yield from self._answer_for_all(session)
            case None:
                pass  # a blank line or a comment
            case _ as unknown:
                assert_never(unknown)

    def _begin(self) -> Generator[Report, None, Session]:
        if self._session is None:
            seats = {
                side.id: Script(self._says, self._computer.get(side.id), waits=self._ask)
                for side in self.scenario.sides
            }
            history = self._save.history if self._save else ()
            self._session = Session(self.scenario, seats, dice=self._dice, history=history)
            yield from self._session.opening.events
            yield from self._answer_for_all(self._session)
        return self._session

    def _answer_for_all(self, session: Session) -> Iterator[Event]:
        """Play on until the script must say more."""
        while beat := session.poll():
            yield from beat.events

    def finished(self) -> Session:
        """The battle at the script's end, seated as the window would play it on, and ready to save."""
        session, save = self._session, self._save
        assert session, "the script has been played"
        seats = save.seats if save else {side.id: side.seat for side in self.scenario.sides}
        for side, name in (seats | dict(self._computer)).items():
            session.seat(side, name)
        says = [f"{unit} {kind} {answer}" for (unit, kind), said in self._says.items() for answer in said]
        session.notes = (save.notes if save else {}) | {"says": "\n".join(says)}
        return session

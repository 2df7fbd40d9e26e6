"""A battle being played: its seats, its dice and its history."""

import secrets
import zlib
from collections.abc import Iterator, Mapping, Sequence

from game.ai.mind import Mind
from game.ai.system import ComputerSystem
from game.engine.battle import Battle
from game.model.components import Player
from game.model.events import Answered, Arrived, Converted, DiceFixed, Event, Ordered, Rolled, TurnBegan
from game.model.questions import Answer, AskOrder
from game.model.record import Change, DiceState, change_between, fold
from game.model.scenario import Scenario
from game.model.state import Beat, State
from game.play.dice import Dice
from game.play.seats import Seat, Seating, as_seat
from game.storage.saves import Writer


def _seed_or_new(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed % 2**63


def first_dice(scenario: Scenario, seed: int | None = None, *, even: bool = False) -> DiceState:
    """With no seed, the scenario's own, or else a new one."""
    dice = Dice(DiceState(_seed_or_new(scenario.seed if seed is None else seed), even=even or scenario.even))
    for fixed in scenario.dice:
        dice.queue(fixed)
    return dice.state


class Session:
    """Between calls it waits on `state.question`, or is over.

    `answer` gives the answer. `poll` asks the side's seat for it: the computer's comes at once, or, when
    `background` is set, as soon as a worker process has thought, without ever blocking.
    """

    shared = False
    """Whether people at other screens are following it."""

    def __init__(
        self,
        scenario: Scenario | State,
        seats: Mapping[str, Seating] | None = None,
        seed: int | None = None,
        *,
        dice: Dice | None = None,
        history: Sequence[Change] = (),
        keep_history: bool = True,
    ) -> None:
        """With a `history`, the battle goes on from its end, with the dice that it had.

        From a `State` it goes on with new dice, and its history begins there.
        """
        start = scenario
        if isinstance(scenario, State):
            scenario = scenario.scenario
            dice = dice or Dice(DiceState(_seed_or_new(seed)))
        self.scenario = scenario
        seating = {side.id: side.seat for side in scenario.sides} | dict(seats or {})
        self._seated = {side: as_seat(seat) for side, seat in seating.items()}
        self.seats: dict[str, Player] = {side: seat.name for side, seat in self._seated.items()}
        """The name of each side's seat, as a save records it."""
        self.history = list(history)
        self.notes: dict[str, str] = {}
        """Whatever else a save should carry, such as standing openings or the campaign it belongs to."""
        self.mind, self.writer = Mind(), Writer()
        self._keep_history, self._answers = keep_history, len(history)
        self._computer = ComputerSystem(self.mind, self.thinking_seed)
        self.battle = Battle(fold(scenario, history) if history else start)
        self.battle.add_computer(self._computer)
        self.dice = dice or Dice(history[-1].dice if history else first_dice(scenario, seed))
        self.opening = Beat((), self.state) if history else self._roll_on(None)
        """What happened before the first question: initiative, and the first round's checks."""
        self._seat_everyone()

    @property
    def state(self) -> State:
        return self.battle.state

    @property
    def events(self) -> Iterator[Event]:
        """Everything that has happened."""
        return (event for change in self.history for event in change.events)

    def seat_of(self, side: str) -> Seat:
        seat, name = self._seated.get(side), self.seats[side]
        return seat if seat and seat.name == name else as_seat(name)  # a program may write into `seats`

    def seat_for(self, unit: str) -> Seat:
        return self.seat_of(self.state.fighters[unit].profile.side)

    @property
    def people(self) -> list[str]:
        """The sides played by someone at this screen."""
        return [side.id for side in self.scenario.sides if self.seat_of(side.id).at_screen]

    def is_human(self, unit: str) -> bool:
        return self.seat_for(unit).at_screen

    @property
    def awaits_computer(self) -> bool:
        question = self.state.question
        return question is not None and not self.is_human(question.unit)

    def seat(self, side: str, player: Seating) -> None:
        seat = as_seat(player)
        self._seated[side], self.seats[side] = seat, seat.name
        self._seat_everyone()

    def _seat_everyone(self) -> None:
        for fighter in self.state.fighters.values():
            self.battle.seat(fighter.id, self.seat_of(fighter.profile.side).level)

    def thinking_seed(self) -> int:
        # Hashed, so that the computer's choices repeat but tell it nothing about the dice.
        return zlib.crc32(b"%d %d" % (self.dice.seed, self._answers))

    def answer(self, answer: Answer) -> Beat:
        """Answer the question being asked, and play on to the next. Raises `Refused`."""
        before = self.battle.state
        self.battle.answer(answer)
        return self._roll_on(before)

    def poll(self, *, background: bool = False) -> Beat | None:
        """The answer of the seat that is asked, played out, or None if it has none yet."""
        state = self.battle.state
        question = state.question
        answer = self.seat_of(state.fighters[question.unit].profile.side).answer(state) if question else None
        if answer is None:
            self.mind.background = background
            self.battle.tick()
            answer = self._computer.take_answer()
        return None if answer is None else self.answer(answer)

    def _heed(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """A trigger may fix the next dice, or change who is on a side."""
        for event in events:
            if type(event) is DiceFixed:
                self.dice.queue(event.dice, first=True)
            elif type(event) is Arrived or type(event) is Converted:
                self._seat_everyone()
        return events

    def _roll_on(self, before: State | None) -> Beat:
        battle = self.battle
        if self.scenario.triggers:
            events = self._heed(battle.collect())
            while check := battle.state.check:
                battle.roll(self.dice.faces(check))
                events += self._heed(battle.collect())
        else:
            if battle.state.check:
                battle.roll_on(self.dice.faces)
            events = battle.collect()
        beat = Beat(events, state := battle.state)
        self._answers += 1
        if self._keep_history:
            self.history.append(change_between(before, state, beat.events, self.dice.state))
        return beat

    @property
    def can_undo(self) -> bool:
        """Whether the last thing done was a human's order that rolled no die and asked nobody else."""
        if len(self.history) < 2:
            return False
        state, events = self.state, self.history[-1].events
        order, question = events[0], state.question
        return (
            isinstance(order, Ordered)
            and isinstance(question, AskOrder)
            and self.is_human(order.unit)
            and state.fighters[order.unit].profile.side == state.fighters[question.unit].profile.side
            and not any(isinstance(event, Rolled) for event in events)
        )

    def undo(self) -> bool:
        if possible := self.can_undo:
            self._go_back(len(self.history) - 1)
        return possible

    def can_return_to(self, length: int) -> bool:
        """Whether, since the history was this long, no die was rolled and only the computer has replied."""
        events = [event for change in self.history[length:] for event in change.events]
        question, fighters = self.state.question, self.state.fighters
        if question is None or not events or any(isinstance(event, Rolled) for event in events):
            return False
        units = [question.unit, *(event.unit for event in events if isinstance(event, Ordered | Answered))]
        people = {fighters[unit].profile.side for unit in units if not self.seat_for(unit).level}
        return len(people) == 1 and people <= set(self.people)

    def return_to(self, length: int) -> bool:
        if possible := self.can_return_to(length):
            self._go_back(length)
        return possible

    def _last_human_turn(self) -> int | None:
        """How long the history was when a human's turn last began, before now."""
        for length in range(len(self.history) - 1, 0, -1):
            began = [event for event in self.history[length - 1].events if isinstance(event, TurnBegan)]
            if began and self.is_human(began[-1].unit):
                return length
        return None

    @property
    def can_rewind(self) -> bool:
        return self._last_human_turn() is not None

    def rewind(self) -> bool:
        """Go back to the start of a human's turn, dice and all: this one, or if it is untouched, the last."""
        if (length := self._last_human_turn()) is not None:
            self._go_back(length)
        return length is not None

    def _go_back(self, length: int) -> None:
        # A new list, since a save in progress may be reading the old one.
        self.history = self.history[:length]
        self._answers = length
        self.battle.restore(fold(self.scenario, self.history))
        self.dice = Dice(self.history[-1].dice)
        self._seat_everyone()

    def close(self) -> None:
        """Stop the worker process, if there is one."""
        self.mind.close()

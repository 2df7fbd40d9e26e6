"""`Battle`: the way in to the rules. It asks, and is answered; it never rolls a die itself."""

from collections.abc import Callable
from typing import cast

import esper

from game.model.checks import Check, Faces
from game.model.components import ComputerLevel, Level
from game.model.events import Answered, Event, Rolled
from game.model.frames import Obey
from game.model.orders import Order
from game.model.questions import Answer, AskOrder
from game.model.scenario import Scenario
from game.model.state import CHECKS, Agenda, State
from game.rules.legality import Reason, legal_orders, refusal
from game.rules.setup.muster import opening_state
from game.systems.table import COMPUTER_PRIORITY, PRIORITIES, SYSTEMS, TAKERS
from game.systems.world import World


class Refused(Exception):
    """An order or answer was not legal, and nothing changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Battle:
    """Between calls a battle is over, or waits on `state.question`, or waits on `state.check`.

    Each battle may be played in a thread of its own.
    """

    def __init__(self, start: Scenario | State) -> None:
        self._world = World(opening_state(start) if isinstance(start, Scenario) else start)
        self._computers: list[type[esper.Processor]] = []
        with self._world as world:
            for system in SYSTEMS:
                world.add_processor(system, PRIORITIES[type(system)])
            self._run()

    @property
    def state(self) -> State:
        """Everything about the battle now. It is frozen, so it is also the snapshot."""
        return self._state

    def restore(self, state: State) -> None:
        with self._world as world:
            world.events.clear()
            world.restore(state)
            self._run()

    def collect(self) -> tuple[Event, ...]:
        """The events since the last call."""
        events, self._world.events = self._world.events, []
        return tuple(events)

    def legal_orders(self) -> list[Order]:
        return legal_orders(self.state) if isinstance(self.state.question, AskOrder) else []

    def answer(self, answer: Answer) -> None:
        """Answer the question being asked, or raise `Refused`."""
        state = self._state
        question, rest = state.question, state.agenda.frames[1:]
        if question is None:
            raise Refused("over" if state.ended else "not_asked")
        if isinstance(answer, str):
            if answer not in question.options:
                raise Refused("not_asked")
            self._world.events.append(Answered(question.unit, question.kind, answer))
            agenda = Agenda(rest, answer=answer)
        else:
            if reason := refusal(state, answer) if isinstance(question, AskOrder) else "not_asked":
                raise Refused(reason)
            agenda = Agenda((Obey(answer), *rest))
        with self._world as world:
            world.go_on(agenda)
            self._run()

    def roll(self, faces: Faces) -> None:
        """Meet the check being asked for with these faces."""
        check = self._state.check
        if check is None:
            raise Refused("not_asked")
        outcome = check.outcome(faces)
        self._world.events.append(Rolled(check, faces, outcome))
        self.settle(outcome)

    def roll_on(self, dice: Callable[[Check], Faces]) -> None:
        """Meet every check from here to the next question. It is quicker than a `roll` for each."""
        with self._world as world:
            while world.top in CHECKS:
                check = cast(Check, world.frames[0])
                outcome = check.outcome(faces := dice(check))
                world.events.append(Rolled(check, faces, outcome))
                world.go_on(Agenda(world.frames[1:], outcome=outcome))
                while world.top in TAKERS:
                    TAKERS[world.top].process(world)
            self._state = world.snapshot()

    def settle(self, outcome: int) -> None:
        """Meet the check with one of the outcomes in its `odds()`, as forecasts and searches do."""
        with self._world as world:
            world.go_on(Agenda(world.frames[1:], outcome=outcome))
            self._run()

    def _run(self) -> None:
        world = self._world
        while world.top in TAKERS:
            TAKERS[world.top].process(world)
        self._state = world.snapshot()

    # The computer is a processor too, which `play` adds to the live battle and never to a scratch one.

    def add_computer(self, processor: esper.Processor) -> None:
        with self._world as world:
            world.add_processor(processor, COMPUTER_PRIORITY)
        if type(processor) not in self._computers:
            self._computers.append(type(processor))

    def remove_computer(self, kind: type[esper.Processor]) -> None:
        with self._world as world:
            world.remove_processor(kind)

    def seat(self, unit: str, level: Level | None) -> None:
        """Give a fighter to the computer, or with None to a human."""
        with self._world as world:
            seated = world.find(unit, ComputerLevel)
            if level and seated != ComputerLevel(level):
                world.put(unit, ComputerLevel(level))
            elif seated and not level:
                world.remove(unit, ComputerLevel)

    def tick(self) -> None:
        """The computer's chance to answer the question that waits. No rule system has work until then."""
        with self._world as world:
            for kind in self._computers:
                world.process(kind)

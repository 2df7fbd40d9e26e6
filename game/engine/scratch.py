"""A battle to try things out on. It runs the real systems, a frame at a time."""

from game.engine.battle import Battle
from game.model.frames import FireTriggers, Harm, Judge
from game.model.state import CHECKS, QUESTIONS, Agenda, State
from game.systems.table import PRIORITIES

_HANDLERS = {frame: (system(), take) for system in PRIORITIES for frame, take in system.handlers.items()}
_STOPS = CHECKS | QUESTIONS | {Harm, FireTriggers, Judge, None}


class Scratch(Battle):
    """Besides questions and checks, it waits before any `Harm` and at the end of an order, for `proceed`."""

    before: State | None = None
    """How things stood one frame ago: restoring that, with a change, asks the same check afresh."""
    _proceeding = False

    def proceed(self, state: State) -> None:
        """Go on from a state that waits on neither a question nor a check."""
        self._proceeding = True
        self.restore(state)

    def _run(self) -> None:
        world, self.before = self._world, None
        while self._proceeding or world.top not in _STOPS:
            assert world.top
            self._proceeding, self.before = False, world.state
            system, take = _HANDLERS[world.top]
            following = take(system, world, self.before.agenda.frames[0])
            world.write(Agenda(following + world.get(Agenda).frames[1:]))

"""A battle to try things out on. It runs the real systems, a frame at a time."""

from game.engine.battle import Battle
from game.model.frames import FireTriggers, Harm, Judge, Provoke
from game.model.state import CHECKS, QUESTIONS, Agenda, State
from game.systems.table import TAKERS

_STOPS = CHECKS | QUESTIONS | {Harm, FireTriggers, Judge, Provoke, None}


class Scratch(Battle):
    """It also waits, for `proceed`, before any `Harm` or `Provoke` and at the end of an order."""

    before: State | None = None
    """How things stood one frame ago: restoring that, with a change, asks the same check afresh."""
    _proceeding = False

    def proceed(self, state: State) -> None:
        """Go on from a state that waits on neither a question nor a check."""
        self._proceeding = True
        if state is not self.state:
            self.restore(state)
            return
        with self._world:
            self._run()

    def _run(self) -> None:
        world, self.before = self._world, None
        while self._proceeding or world.top not in _STOPS:
            assert world.top
            self._proceeding, self.before = False, world.snapshot()
            system = TAKERS[world.top]
            following = system.handlers[world.top](system, world, self.before.agenda.frames[0])
            world.go_on(Agenda(following + world.frames[1:]))
        self._state = world.snapshot()

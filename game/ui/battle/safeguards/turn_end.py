"""A turn's end: by itself when nothing is left, and never by a key that was meant for the turn before."""

from game.model.orders import END, Order
from game.play.session import Session
from game.ui.battle.planning.intent import Intent

PAUSE = 0.4
SECOND_THOUGHTS = 1.2
"""Seconds before a spent turn ends: as a rule, and after an order that can be undone."""
STRAY = 1.0
"""Seconds after a turn comes unasked for, in which the key that ends it is taken for a slip."""


class TurnEnd:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._spent_for = 0.0
        self._stayed = False
        """After going back, a spent turn waits to be ended."""
        self._before: int | None = None
        """How long the history was before the order that used a turn up."""
        self._passed_on: int | None = None
        """How long it was once the player had last ended a turn by hand."""
        self._guarded_for = 0.0

    def will_end(self, intent: Intent | None) -> bool:
        """A lesson's turns are ended by hand, since that is what it asks for."""
        return intent is not None and not (self._stayed or intent.state.story.limits or intent.kinds_left)

    def is_due(self, intent: Intent | None, seconds: float) -> bool:
        self._guarded_for -= seconds
        self._spent_for = self._spent_for + seconds if self.will_end(intent) else 0
        return self._spent_for > (SECOND_THOUGHTS if self._session.can_undo else PAUSE)

    def note_order(self, intent: Intent, order: Order, by_hand: bool = True) -> None:
        """Just before it is given."""
        session, length = self._session, len(self._session.history)
        used_up = order == END and not intent.kinds_left and session.can_undo and intent.state.turn.ordered
        self._before = length - 1 if used_up else None
        self._passed_on = length + 1 if by_hand else None
        self._stayed, self._spent_for = False, 0

    def note_turn(self) -> None:
        """A player's turn has just come."""
        history = self._session.history
        expected = self._passed_on == len(history) or len(history) == 1
        self._guarded_for = 0 if expected else STRAY

    def is_stray(self) -> bool:
        """Whether the key that ends a turn has come too soon. Pressed again, it is meant."""
        stray, self._guarded_for = self._guarded_for > 0, 0
        return stray

    @property
    def can_reopen(self) -> bool:
        """Whether the order that used up the last turn can still be undone, though that turn is over."""
        return self._before is not None and self._session.can_return_to(self._before)

    def go_back(self, whole_turn: bool) -> bool:
        session = self._session
        if whole_turn:
            went = session.rewind()
        elif self._before is not None and self.can_reopen:
            went = session.return_to(self._before)
        else:
            went = session.undo()
        if went:
            self._before, self._stayed, self._passed_on = None, True, len(session.history)
        return went

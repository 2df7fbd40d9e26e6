"""Keeping a battle moving: the rest of a plan, answers that need no asking, and the computer's turns."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from game.model import events as ev
from game.model.orders import Order
from game.model.questions import Answer, AskOrder
from game.model.state import Beat
from game.play.answers import Aim, Answers
from game.play.session import Session
from game.rules.legality import refusal
from game.ui.board import BoardView

SKIP_SLICE = 0.012
"""Seconds of a frame that skipping may take."""
CROWD = 24
"""Up to this many fighters a recruit decides within a frame, and needs no worker."""
_SURPRISES = ev.Chose | ev.Stricken | ev.Healed | ev.Transported | ev.Departed | ev.Converted | ev.Equipped
"""What no forecast has counted, and so calls off the rest of a plan."""


class Flow:
    def __init__(
        self, session: Session, answers: Answers, board: BoardView, on_beat: Callable[[], None]
    ) -> None:
        self._session, self._answers, self._board, self._on_beat = session, answers, board, on_beat
        self._orders: deque[Order] = deque()
        self._aim: Aim | None = None
        self._playing_from = session.state
        self.skipping = False
        """Whether everything is skipped until a player is next asked."""

    @property
    def waiting(self) -> bool:
        """Whether the board has caught up, and it is a player's move."""
        session = self._session
        return not self._board.busy and session.state.question is not None and not session.awaits_computer

    def give(self, orders: Sequence[Order], aim: Aim | None = None) -> None:
        """Each order after the first is given only if it is still legal, in the same turn."""
        self._orders, self._aim = deque(orders), aim
        self.advance()

    def restart(self) -> None:
        """The session has gone back to an earlier moment."""
        self._orders.clear()
        self._aim, self._playing_from, self.skipping = None, self._session.state, False
        self._on_beat()

    def answer(self, answer: Answer) -> None:
        self._playing_from = self._session.state
        self._show(self._session.answer(answer))
        self.advance()

    def _show(self, beat: Beat) -> None:
        turn, before = beat.state.turn, self._playing_from.turn
        if turn.unit != before.unit or beat.state.round.number != self._playing_from.round.number:
            self._orders.clear()
        if any(isinstance(event, _SURPRISES) for event in beat.events):
            self._orders.clear()
        self._board.play(beat)
        self._on_beat()

    def advance(self) -> bool:
        """Play on as far as can be done now. Says whether anything happened."""
        began, moved = time.perf_counter(), False
        while time.perf_counter() - began < SKIP_SLICE or not self._session.awaits_computer:
            if self.skipping:
                self._board.skip()
            before = self._session.state
            if (beat := self._next()) is None:
                break
            self._playing_from, moved = before, True
            self._show(beat)
        if self.waiting or (self._session.state.ended and not self._board.busy):
            self.skipping = False
        return moved

    def _next(self) -> Beat | None:
        session, state = self._session, self._session.state
        question = state.question
        if question is None:
            return None
        if session.awaits_computer:
            return self._think(isinstance(question, AskOrder))
        if not isinstance(question, AskOrder):
            own = question.unit == state.turn.unit
            answer = self._answers.unasked(state, self._aim if own else None)
            return None if answer is None else session.answer(answer)
        if self._orders and not refusal(state, self._orders[0]):
            return session.answer(self._orders.popleft())
        self._orders.clear()
        self._aim = None
        return None

    def _think(self, is_order: bool) -> Beat | None:
        session, state, board = self._session, self._session.state, self._board
        quick = session.seat_for(state.turn.unit).level in ("random", "recruit")
        apart = is_order and not (quick and len(state.fighters) <= CROWD)
        # The worker thinks while one beat plays, but the battle never runs further ahead of the board.
        if is_order and board.busy and not (apart and board.state is self._playing_from):
            return None
        return session.poll(background=apart)

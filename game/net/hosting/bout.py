"""A hosted battle while it is fought: whose answers count, which need no asking, and the clock."""

import math
import time
from collections.abc import Mapping

from game.ai.levels import choose
from game.engine.battle import Refused
from game.model.components import Level
from game.model.events import Ordered
from game.model.questions import Answer, AskAim, AskOrder, Question
from game.model.state import State
from game.net.protocol import LONGEST_CLOCK, Reply, Standing
from game.net.refusals import Denial
from game.play.answers import Answers, noted_openings
from game.play.session import Session
from game.storage.settings import Settings

STAND_IN: Level = "veteran"
SLICE = 0.02
"""Seconds for which the computer may play on before the guests are told and heard."""
_QUICK, _CROWD = ("random", "recruit"), 24
"""These levels, among so few, need no worker."""
_TO_WATCH, _MOST_TO_WATCH = 1.5, 30.0
"""Seconds that the clock adds for each order of the others, which a screen has still to show; and at most."""


class Bout:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.thinking = False
        """Whether the computer has more to do, so that `play_on` should soon be called again."""
        self._standing: dict[str, Answers] = {}
        self.due: tuple[int, float] | None = None
        """The question that the clock is running for, and when it runs out."""
        self._overdue: tuple[str, int, str] | None = None
        """A side that let it run out, and in which turn. The computer answers for the rest of that turn."""

    def _side_of(self, unit: str) -> str | None:
        fighter = self.session.state.fighters.get(unit)
        return fighter.profile.side if fighter else None

    def openings(self, side: str | None) -> dict[str, str]:
        noted = noted_openings(self.session.notes)
        own = (unit for unit in self.session.state.fighters if self._side_of(unit) == side)
        return {unit: part[:200] for unit in own if (part := noted.get(unit))}

    def stand(self, side: str, standing: Standing) -> None:
        self._standing[side] = answers = Answers(self.session, Settings(policies=standing.policies))
        for unit, part in standing.openings.items():
            if self._side_of(unit) == side:
                answers.set_opening(unit, part)

    def forget(self, side: str) -> None:
        """Someone else has taken the seat."""
        self._standing.pop(side, None)

    def reply(self, side: str, reply: Reply) -> None:
        session, question = self.session, self.session.state.question
        if reply.step < len(session.history):
            raise Denial("too_late")
        if self._side_of(reply.unit) != side:
            raise Denial("not_yours")
        if not question or question.unit != reply.unit or reply.step > len(session.history):
            raise Denial("out_of_turn")
        try:
            session.answer(reply.answer)
        except Refused as refused:
            raise Denial(refused.reason) from None
        if self._overdue and self._overdue[0] == side:
            self._overdue = None

    def play_on(self, levels: Mapping[str, Level | None], clock: int, now: float) -> None:
        """Until a person must be asked. No question that a standing choice answers is ever left open."""
        session, until = self.session, time.perf_counter() + SLICE
        self.thinking = False
        while question := (state := session.state).question:
            side = state.fighters[question.unit].profile.side
            level = levels[side]
            answer: Answer | None = None if level else self._unasked(state, question, side)
            if answer is None and (level or self._is_late(state, side, clock, now)):
                if time.perf_counter() < until:
                    answer = self._think(state, level or STAND_IN)
                self.thinking = answer is None
            if answer is None:
                return
            session.answer(answer)

    def _unasked(self, state: State, question: Question, side: str) -> str | None:
        # In its own turn a player may have picked an aim with the attack, which only its screen knows.
        picked = isinstance(question, AskAim) and question.unit == state.turn.unit
        if isinstance(question, AskOrder) or picked or side not in self._standing:
            return None
        return self._standing[side].unasked(state, None)

    def _think(self, state: State, level: Level) -> Answer | None:
        session = self.session
        quick = level in _QUICK and len(state.fighters) <= _CROWD
        session.mind.background = isinstance(state.question, AskOrder) and not quick
        return session.mind.think(choose, state, level, session.thinking_seed())

    def _is_late(self, state: State, side: str, clock: int, now: float) -> bool:
        step, turn = len(self.session.history), (side, state.round.number, state.turn.unit)
        if not clock:
            self.due = None
            return False
        if self._overdue != turn:
            if not self.due or self.due[0] != step:
                self.due = step, now + clock + self._to_watch(side)
            if now >= self.due[1]:
                self._overdue = turn
        return self._overdue == turn

    def _to_watch(self, side: str) -> float:
        seconds = 0.0
        for change in reversed(self.session.history):
            for event in change.events:
                if isinstance(event, Ordered):
                    if self._side_of(event.unit) == side or seconds >= _MOST_TO_WATCH:
                        return seconds
                    seconds += _TO_WATCH
        return seconds

    def restart_clock(self) -> None:
        self.due = None

    def seconds_left(self, now: float) -> int:
        if not self.due or self.due[0] != len(self.session.history):
            return 0
        return max(0, min(LONGEST_CLOCK, math.ceil(self.due[1] - now)))

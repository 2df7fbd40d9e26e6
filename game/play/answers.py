"""Answering the rules' questions for a player who has said how: policies, standing openings and the aim."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.branches import Answerer
from game.engine.exposure import Exposure
from game.engine.foregone import foregone_answer
from game.model.questions import AskAim, AskChoice, AskOpen, AskOrder, AskWard, Reaction
from game.model.state import State
from game.play.session import Session
from game.rules.attacks import options
from game.storage.settings import Settings

_OPENING = "opening "
"""With a fighter's id, the key of its standing opening in a session's notes."""


def as_notes(openings: Mapping[str, str]) -> dict[str, str]:
    return {_OPENING + unit: part for unit, part in openings.items()}


def noted_openings(notes: Mapping[str, str]) -> dict[str, str]:
    return {key.removeprefix(_OPENING): part for key, part in notes.items() if key.startswith(_OPENING)}


class Aim(NamedTuple):
    """A part picked before the attack, and the opening that the forecast assumed, if one was shown."""

    target: str
    part: str
    opening: str | None


def reaction(state: State) -> Reaction | None:
    question = state.question
    return None if isinstance(question, AskOrder) else question


def _only_comer(state: State) -> str | None:
    """Yes, to a ward that nobody else could come to before it lapses."""
    question = state.question
    if not isinstance(question, AskWard) or any(Exposure(state).crossers(state.fighters[question.unit])):
        return None
    return "yes"


class Answers:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self._judged: tuple[State | None, str | None] = None, None

    def opening(self, state: State, unit: str) -> str:
        allowed, noted = options("open", state.fighters[unit]), self._session.notes.get(_OPENING + unit)
        return noted if noted in allowed else allowed[0]

    def set_opening(self, unit: str, part: str) -> None:
        self._session.notes[_OPENING + unit] = part

    def expected(self, state: State) -> str:
        """What whoever is being asked will most likely say."""
        from game.ai.levels import likely_answer  # a board opens without the players

        question = reaction(state)
        assert question
        seat = self._session.seat_of(state.fighters[question.unit].profile.side)
        if isinstance(question, AskChoice):
            return question.options[0]
        if not seat.at_screen:
            return likely_answer(state, seat.level or "veteran")
        policy = self._settings.policy(question.kind)
        if policy == "best":
            return likely_answer(state, "master")
        if question.kind == "open":
            return self.opening(state, question.unit)
        return {"always": "yes", "never": "no"}.get(policy, question.options[0])

    def unasked(self, state: State, aim: Aim | None) -> str | None:
        """The answer to a human's question, or None if the player must be asked."""
        question = reaction(state)
        assert question
        if isinstance(question, AskChoice):
            return None
        policy = self._settings.policy(question.kind)
        if aim and isinstance(question, AskAim) and question.other == aim.target:
            if aim.opening in (None, question.attack.opening):
                return aim.part
        elif policy not in ("ask", "always_ask"):
            return self.expected(state)
        return None if policy == "always_ask" else self._foregone(state)

    def _foregone(self, state: State) -> str | None:
        # A question that is put to the player comes here on every frame.
        if self._judged[0] is not state:
            self._judged = state, foregone_answer(state) or _only_comer(state)
        question, answer = state.question, self._judged[1]
        # Any opening will do, so it may as well be the one that the player chose.
        return self.opening(state, question.unit) if answer and isinstance(question, AskOpen) else answer

    def answerer(self, given: Mapping[tuple[str, str], str]) -> Answerer:
        """For forecasts: the expected answers, but for those `given` by fighter and kind of question."""

        def answer(asking: State) -> str:
            question = asking.question
            assert question
            fixed = given.get((question.unit, question.kind))
            return fixed if fixed in question.options else self.expected(asking)

        return answer

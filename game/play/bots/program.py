"""A seat for another program, which hears and says what it would with `atbay referee --json --ask`."""

import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self, TypeVar

from game.engine.battle import Refused
from game.model.events import Event
from game.model.questions import Answer
from game.model.scenario import Scenario
from game.model.state import State
from game.play.referee import Asking, Refusal, Report, endangered, order_in
from game.play.reports import json_lines
from game.play.script import LONGEST_LINE, Command, Say, ScriptReader, Show, ShowDanger, Unreadable
from game.play.seats import Seat
from game.rules.legality import refusal

T = TypeVar("T")

PATIENCE = 60.0
"""Seconds for each line."""
MOST_LINES = 1000
"""For one question, before it is taken to be stuck."""
_PARTING = 2.0


class BotFailed(Exception):
    """A user's bot cannot be started or cannot go on. The message names it, and the cause."""


class Program(Seat):
    """One process for one battle. Use it in a `with`."""

    def __init__(self, command: str, scenario: Scenario) -> None:
        self._command, self._reader, self._word = command, ScriptReader(scenario), json_lines(scenario)
        self._unsent: list[str] = []
        self._number = 0
        try:
            self._process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            raise self._failed(f"cannot be started: {error}") from None
        # A pipe has no timeout of its own on every system.
        self._talker = ThreadPoolExecutor(1)

    def hear(self, events: Sequence[Event], state: State) -> None:
        self._tell(*events, *([state] if state.ended else []))

    def answer(self, state: State) -> Answer:
        line = ""
        for _ in range(MOST_LINES):
            self._tell(Asking(state))
            self._number += 1
            try:
                line = self._within(PATIENCE, self._exchange)
                if not line:
                    raise self._failed("stopped before the battle was over")
                if (answer := self._read(line, state)) is not None:
                    return answer
            except Refused as refused:
                self._tell(Refusal(self._number, refused.reason))
            except Unreadable as fault:
                raise self._failed(f"sent a line that cannot be read: {fault}") from None
            except TimeoutError:
                raise self._failed(
                    f"gave no answer in {PATIENCE:g} seconds. Does it flush each line?"
                ) from None
        raise self._failed(
            f"sent {MOST_LINES:,} lines and no legal answer. The last was `{line.strip()[:80]}`"
        )

    def _read(self, line: str, state: State) -> Answer | None:
        question = state.question
        assert question
        match self._reader.read(line):
            case Command() as command:
                if reason := refusal(state, order := order_in(state, command)):
                    raise Refused(reason)
                return order
            case Say(question.unit, question.kind, word) if word in question.options:
                return word
            case Show():
                self._tell(state)
            case ShowDanger(unit):
                self._tell(endangered(state, unit))
            case None:
                pass
            case _:
                raise Refused("not_asked")  # the dice are not its own, nor are others' answers
        return None

    def _tell(self, *reports: Report) -> None:
        self._unsent += [f"{line}\n" for report in reports for line in self._word(report)]

    def _send(self, *, last: bool = False) -> None:
        assert self._process.stdin
        lines, self._unsent = self._unsent, []
        with suppress(OSError):  # reading finds that it has stopped
            self._process.stdin.writelines(lines)
            self._process.stdin.close() if last else self._process.stdin.flush()

    def _exchange(self) -> str:
        assert self._process.stdout
        self._send()
        return self._process.stdout.readline(LONGEST_LINE + 1)

    def _within(self, seconds: float, work: Callable[[], T]) -> T:
        return self._talker.submit(work).result(seconds)

    def _failed(self, cause: str) -> BotFailed:
        return BotFailed(f"the program `{self._command}` {cause}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if not failure:
            with suppress(TimeoutError, subprocess.TimeoutExpired):
                self._within(_PARTING, lambda: self._send(last=True))
                self._process.wait(_PARTING)
        self._process.kill()
        self._process.wait()
        self._talker.shutdown(wait=False)

"""What stands for a bot on the command line, and its seat for one battle."""

import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from runpy import run_path
from typing import Literal, NamedTuple

from game.model.questions import Answer
from game.model.scenario import Scenario
from game.model.state import State
from game.play.bots.program import BotFailed, Program
from game.play.seats import Bot, IllegalAnswer, Seat


class OwnBot(NamedTuple):
    """Only text, so that each worker can make its own. It comes from the command line, never from a file."""

    kind: Literal["function", "program"]
    text: str

    def __str__(self) -> str:
        return self.text

    @contextmanager
    def seated(self, scenario: Scenario, seed: int) -> Iterator[Seat]:
        """Raises `BotFailed` for whatever the bot does wrong."""
        if self.kind == "program":
            with Program(self.text, scenario) as program:
                yield program
        else:
            seat = _Function(self.text)
            random.seed(seed)  # so that a bot which uses `random` repeats too
            yield seat


class _Function(Bot):
    def __init__(self, text: str) -> None:
        self._text = text
        with self._blamed():
            super().__init__(_function(text))

    def answer(self, state: State) -> Answer:
        with self._blamed():
            return super().answer(state)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):  # the tally may be JSON
                yield
        except BotFailed:
            raise
        except IllegalAnswer as illegal:
            raise BotFailed(str(illegal)) from None
        except (Exception, SystemExit) as error:
            source = self._text.rpartition(":")[0]
            lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == source]
            where = f"{source}:{lines[-1]}: " if lines else ""
            raise BotFailed(
                f"{where}the bot `{self._text}` failed: {type(error).__name__}: {error}"
            ) from None


@lru_cache
def _function(text: str) -> Callable[[State], Answer]:
    source, _, name = text.rpartition(":")
    if not source or not name.isidentifier():
        raise BotFailed(f"write a bot as FILE.py:FUNCTION or MODULE:FUNCTION, not `{text}`")
    is_file = source.lower().endswith(".py")
    sys.path.append(str(Path(source).resolve().parent if is_file else Path.cwd()))
    found: Callable[[State], Answer] | None = run_path(source).get(name) if is_file else resolve_name(text)
    if not callable(found):
        raise BotFailed(f"`{source}` has no function `{name}`")
    return found

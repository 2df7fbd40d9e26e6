"""Forecasts that are worked out a slice to a frame, so that none holds up the window."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.chances import Forecast
from game.engine.even import is_foretold
from game.engine.forecast import forecasting
from game.model.orders import Order
from game.model.state import State
from game.play.answers import Answers


class Supposing(NamedTuple):
    """What a forecast is of: these orders, or with none the rest of this one; and some answers."""

    orders: tuple[Order, ...]
    answers: tuple[tuple[tuple[str, str], str], ...] = ()
    """Each for a fighter and a kind of question."""


class Reckoner:
    def __init__(self, state: State, answers: Answers) -> None:
        self._state, self._answers = state, answers
        self._even = is_foretold(state.scenario)
        self.found: dict[Supposing, Forecast] = {}
        self._working: tuple[Supposing, Iterator[Forecast | None]] | None = None

    def work(self, wanted: Iterable[Supposing], seconds: float) -> bool:
        """Go on with these forecasts in turn, for about this long. False if all were done already."""
        until, left = time.perf_counter() + seconds, [each for each in wanted if each not in self.found]
        for each in dict.fromkeys(left):
            if self._working is None or self._working[0] != each:
                answerer = self._answers.answerer(dict(each.answers))
                self._working = each, forecasting(self._state, each.orders, answerer, self._even)
            for found in self._working[1]:
                if found:
                    self.found[each], self._working = found, None
                if time.perf_counter() >= until:
                    return True
        return bool(left)

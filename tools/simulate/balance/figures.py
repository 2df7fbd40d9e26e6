"""Playing the trials, and the arithmetic on what they give."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from game.model.scenario import Scenario
from game.play.simulate import computer_seats, interval, simulate
from game.workers import Workers

SEED = 2026


class Score(NamedTuple):
    """Our side's, with a draw as half a win."""

    wins: float
    battles: int
    wards: float
    """Wards readied in a battle."""

    @property
    def rate(self) -> float:
        return self.wins / self.battles

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.wins, self.battles)


class Gain(NamedTuple):
    """What the rule adds to the win rate, with Newcombe's 95% interval."""

    size: float
    low: float
    high: float


def gain(on: Score, off: Score) -> Gain:
    size, (on_low, on_high), (off_low, off_high) = on.rate - off.rate, on.interval, off.interval
    return Gain(
        size,
        size - hypot(on.rate - on_low, off_high - off.rate),
        size + hypot(on_high - on.rate, off.rate - off_low),
    )


def _score(scenario: Scenario, battles: int) -> Score:
    tally = simulate(scenario, computer_seats(scenario), battles, SEED)
    return Score(tally.wins["ours"] + tally.draws / 2, battles, tally.orders["ours"]["ward"] / battles)


def scores(jobs: Sequence[tuple[Scenario, int]]) -> list[Score]:
    with Workers() as workers:
        return [score.result() for score in [workers.submit(_score, *job) for job in jobs]]

"""Many battles of the computer against itself. A seed gives the same tally with any number of workers."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from math import sqrt
from typing import NamedTuple

from game.model.components import Level
from game.model.events import Fell, Ordered
from game.model.grid import Square
from game.model.scenario import Scenario
from game.play.session import Session


class Outcome(NamedTuple):
    winner: str | None
    rounds: int
    orders: Counter[tuple[str, str]]
    """How often each side gave each order."""
    falls: list[tuple[str, Square]]
    """The side and the square of each fighter who fell."""


def computer_seats(scenario: Scenario, chosen: Mapping[str, Level] | None = None) -> dict[str, Level]:
    """Each side at the level chosen, or else its own; a human's seat goes to `veteran`."""
    own: dict[str, Level] = {s.id: "veteran" if s.seat == "human" else s.seat for s in scenario.sides}
    return own | dict(chosen or {})


def battle_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no battle."""
    return int.from_bytes(blake2b(f"{seed} {number}".encode(), digest_size=7).digest())


def play_out(scenario: Scenario, seats: Mapping[str, Level], seed: int) -> Outcome:
    session = Session(scenario, seats, seed, keep_history=False)
    orders, falls = Counter[tuple[str, str]](), list[tuple[str, Square]]()
    while beat := session.poll():
        for event in beat.events:
            if isinstance(event, Ordered):
                orders[beat.state.fighters[event.unit].profile.side, event.order.kind] += 1
            elif isinstance(event, Fell):
                fallen = beat.state.fighters[event.unit]
                falls.append((fallen.profile.side, fallen.at))
    state = session.state
    assert state.ended
    return Outcome(state.ended.winner, state.round.number, orders, falls)


_job: list[tuple[Scenario, Mapping[str, Level]]] = []
"""In a worker, what it plays: sent once, so that what is worked out about the map is kept."""


def _start_worker(scenario: Scenario, seats: Mapping[str, Level]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _job.append((scenario, seats))


def _work(seed: int) -> Outcome:
    return play_out(*_job[0], seed)


class Simulation:
    """Battles played by worker processes. Close it, or use it in a `with`, to stop them."""

    def __init__(
        self,
        scenario: Scenario,
        seats: Mapping[str, Level],
        battles: int,
        seed: int = 0,
        workers: int | None = None,
    ) -> None:
        self.battles, self.tally = battles, Tally(scenario)
        count = max(1, min(workers or os.cpu_count() or 1, battles))
        # Workers are born deaf to Ctrl-C, or one that is still starting would print a traceback.
        listening = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._pool = multiprocessing.get_context("spawn").Pool(count, _start_worker, (scenario, seats))
        finally:
            signal.signal(signal.SIGINT, listening)
        self._outcomes = self._pool.imap(_work, (battle_seed(seed, number) for number in range(battles)))

    @property
    def done(self) -> bool:
        return self.tally.battles == self.battles

    def poll(self, wait: float = 0) -> bool:
        """Add finished battles to `tally`, waiting up to `wait` seconds for one. True if any."""
        before = self.tally.battles
        with suppress(multiprocessing.TimeoutError):
            while not self.done:
                self.tally.add(self._outcomes.next(wait if self.tally.battles == before else 0))
        return self.tally.battles > before

    def close(self) -> None:
        self._pool.terminate()
        self._pool.join()

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Tally:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.battles = self.draws = 0
        self.wins = {side.id: 0 for side in scenario.sides}
        self.rounds: list[int] = []
        self.orders = {side.id: Counter[str]() for side in scenario.sides}
        self.falls = {side.id: Counter[Square]() for side in scenario.sides}

    def add(self, outcome: Outcome) -> None:
        self.battles += 1
        if outcome.winner is None:
            self.draws += 1
        else:
            self.wins[outcome.winner] += 1
        self.rounds.append(outcome.rounds)
        for (side, order), count in outcome.orders.items():
            self.orders[side][order] += count
        for side, square in outcome.falls:
            self.falls[side][square] += 1

    def team_wins(self, side: str) -> int:
        """Its own wins and its allies'."""
        team = self.scenario.side(side).team
        return sum(self.wins[other.id] for other in self.scenario.sides if other.team == team)


def simulate(scenario: Scenario, seats: Mapping[str, Level], battles: int, seed: int = 0) -> Tally:
    """The same tally as a `Simulation`'s, played in this process."""
    tally = Tally(scenario)
    for number in range(battles):
        tally.add(play_out(scenario, seats, battle_seed(seed, number)))
    return tally


def interval(wins: float, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    if not battles:
        return 0.0, 1.0
    z, rate = 1.96, wins / battles
    centre, scale = rate + z * z / (2 * battles), 1 + z * z / battles
    margin = z * sqrt(rate * (1 - rate) / battles + z * z / (4 * battles**2))
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)

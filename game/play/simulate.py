"""Many battles of the computer against itself. A seed gives the same tally with any number of workers."""

import os
import pickle
from collections import Counter, deque
from collections.abc import Collection, Mapping
from concurrent import futures
from contextlib import ExitStack
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from game.model.components import Level, level_of
from game.model.events import Fell, Ordered
from game.model.grid import Square
from game.model.scenario import Scenario
from game.play.bots.own import OwnBot
from game.play.seats import Seat, as_seat, as_seats
from game.play.session import Session
from game.workers import Workers, seldom_collecting

_AHEAD = 16
"""Battles handed out for each worker, so that one long battle leaves none idle."""

Players = Mapping[str, Level | OwnBot]


class Outcome(NamedTuple):
    winner: str | None
    rounds: int
    orders: Counter[tuple[str, str]]
    """How often each side gave each order."""
    falls: list[tuple[str, Square]]
    """The side and the square of each fighter who fell."""


def computer_seats(scenario: Scenario, chosen: Mapping[str, Level] | None = None) -> dict[str, Level]:
    """Each side at the level chosen, or else its own; a human's seat goes to `veteran`."""
    own: dict[str, Level] = {s.id: level_of(s.seat) or "veteran" for s in scenario.sides}
    return own | dict(chosen or {})


def battle_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no battle."""
    return int.from_bytes(blake2b(f"{seed} {number}".encode(), digest_size=7).digest())


def play_out(scenario: Scenario, seats: Players, seed: int) -> Outcome:
    """Raises `BotFailed`."""
    with ExitStack() as leaving:
        seated = {
            side: leaving.enter_context(player.seated(scenario, seed))
            if isinstance(player, OwnBot)
            else as_seat(player)
            for side, player in seats.items()
        }
        bots = [seated[side] for side, player in seats.items() if not isinstance(player, str)]
        return _outcome(Session(scenario, seated, seed, keep_history=False), bots)


def _outcome(session: Session, listeners: Collection[Seat]) -> Outcome:
    orders, falls = Counter[tuple[str, str]](), list[tuple[str, Square]]()
    for beat in chain([session.opening], iter(session.poll, None)):
        for listener in listeners:
            listener.hear(beat.events, beat.state)
        for event in beat.events:
            if type(event) is Ordered:
                orders[beat.state.fighters[event.unit].profile.side, event.order.kind] += 1
            elif type(event) is Fell:
                fallen = beat.state.fighters[event.unit]
                falls.append((fallen.profile.side, fallen.at))
    state = session.state
    assert state.ended
    return Outcome(state.ended.winner, state.round.number, orders, falls)


_unpacked = lru_cache(maxsize=1)(pickle.loads)
"""A worker unpacks the scenario once, so that what is worked out about the map is kept."""


def _work(scenario: bytes, seats: Players, seed: int) -> Outcome:
    return play_out(_unpacked(scenario), seats, seed)


class Simulation:
    """Battles played by worker processes. Close it, or use it in a `with`, to stop them."""

    def __init__(
        self,
        scenario: Scenario,
        seats: Players,
        battles: int,
        seed: int = 0,
        workers: int | None = None,
    ) -> None:
        # A bad side or level is refused here, and not in a worker.
        as_seats(scenario, {side: "human" if isinstance(it, OwnBot) else it for side, it in seats.items()})
        self.battles, self.tally = battles, Tally(scenario)
        self._workers = crew = Workers(max(1, min(workers or os.cpu_count() or 1, battles)))
        packed = pickle.dumps(replace(scenario, portraits={}))
        self._to_come = (crew.submit(_work, packed, seats, battle_seed(seed, n)) for n in range(battles))
        self._playing = deque(islice(self._to_come, _AHEAD * crew.count))

    @property
    def done(self) -> bool:
        return self.tally.battles == self.battles

    def poll(self, wait: float = 0) -> bool:
        """Add finished battles to `tally`, waiting up to `wait` seconds for one. True if any.

        A dead worker's battle is played again. Raises `WorkersLost` if that keeps happening.
        """
        before, playing = self.tally.battles, self._playing
        futures.wait(list(islice(playing, 1)), wait)
        while playing and playing[0].done():
            self.tally.add(playing[0].result())
            playing.popleft()
            playing.extend(islice(self._to_come, 1))
        return self.tally.battles > before

    def close(self) -> None:
        self._playing.clear()
        self._workers.close()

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


def simulate(scenario: Scenario, seats: Players, battles: int, seed: int = 0) -> Tally:
    """The same tally as a `Simulation`'s, played in this process."""
    tally = Tally(scenario)
    with seldom_collecting():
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

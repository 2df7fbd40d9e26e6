"""What saving costs the window's thread, in a battle of 100 fighters that has run for 100 rounds.

Run: uv run python -m tools.bench.saves
"""

import os
import tempfile
import time
from statistics import median

from msgspec.structs import replace

from game.model.scenario import Rules
from game.play.autosave import Autosaver
from game.play.saves import load, save_named
from game.play.session import Session
from tools.stress.random_battles import random_scenario


def long_battle() -> Session:
    scenario = random_scenario(1, 40, 30, fighters=100)
    hardy = tuple(replace(unit, profile=replace(unit.profile, max_hp=5000)) for unit in scenario.units)
    scenario = replace(scenario, units=hardy, rules=Rules(round_limit=200), goals=(), triggers=())
    session = Session(scenario, {side.id: "recruit" for side in scenario.sides}, seed=1)
    while session.state.round.number <= 100:
        session.poll()
    return session


def longest_wait(saver: Autosaver, session: Session) -> float:
    """The longest that a thread which wants to run every millisecond is kept waiting by one autosave."""
    last = time.perf_counter()
    saver.note(session)
    longest = time.perf_counter() - last
    while saver.busy:
        last = time.perf_counter()
        time.sleep(0.001)
        longest = max(longest, time.perf_counter() - last)
    return longest


def main() -> None:
    session, waits = long_battle(), []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ATBAY_HOME"] = folder
        saver = Autosaver()
        for _ in range(21):
            turn = session.state.turn.unit
            while session.state.turn.unit == turn:
                session.poll()
            waits.append(longest_wait(saver, session) * 1000)
        saver.close()
        start = time.perf_counter()
        path = save_named(session, "bench")
        saved = time.perf_counter()
        load(path)
        loaded = time.perf_counter()
        print(f"{len(session.history)} answers, {path.stat().st_size / 2**20:.1f} MB")
    first, *rest = waits
    print(f"Longest wait in an autosave: {median(rest):.1f} ms median, {max(rest):.1f} ms worst")
    print(f"In the first, which encodes the whole history: {first:.1f} ms")
    print(f"A named save takes {(saved - start) * 1000:.0f} ms, and loading it {loaded - saved:.1f} s")


if __name__ == "__main__":
    main()

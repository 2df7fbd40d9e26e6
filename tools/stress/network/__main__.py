"""Does every guest end with the host's state? python -m tools.stress.network 200

Each battle is a small skirmish of recruits, over real sockets on 127.0.0.1. In one of every twenty, the host
and each guest is a real `atbay` process, and a kill is a real one.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from game.model.components import Level
from game.play.skirmish.plan import Band, SkirmishPlan
from game.play.skirmish.warbands import rolled, with_band
from game.play.skirmish.writing import COLOURS, tables
from game.storage.scenario import to_toml
from tools.stress.network.parties import GuestHere, GuestProcess, HostHere, HostProcess
from tools.stress.network.relay import LOOPBACK, Relay

PATIENCE, REAL_EVERY = 180, 20
TRAFFIC = 90
"""Mishaps come within so many pieces of traffic, which is about a battle's worth."""


def battle(number: int, real: bool, folder: Path) -> Counter[str]:
    random, tally = Random(number), Counter[str]()
    teams = random.choice([(0, 1)] * 4 + [(0, 1, 1), (0, 1, 0, 1)])
    bands = tuple(Band("human", team) for team in teams)
    plan = rolled(SkirmishPlan(bands, "field", 14, 10, number + 1, "rout", 40), random)
    for place, band in enumerate(plan.bands):
        plan = with_band(plan, place, band.fighters[: 2 if len(teams) == 2 else 1])
    (file := folder / "battle.toml").write_text(to_toml(tables(plan)), encoding="utf-8")
    computers: dict[str, Level] = {
        side: "recruit" for side in COLOURS[2 : len(teams)] if random.random() < 0.5
    }
    sides: list[str | None] = [side for side in COLOURS[: len(teams)] if side not in computers]
    sides += [None] * (random.random() < 0.3)
    kinds = ["drop"] * random.randint(1, 4) + ["guest"] * random.randint(1, 2) + ["host"]
    mishaps = sorted((random.randint(1, TRAFFIC), kind) for kind in kinds)
    with ExitStack() as stack:
        host: HostHere | HostProcess = (HostProcess if real else HostHere)(file, computers)
        stack.callback(host.close)
        relay = stack.enter_context(closing(Relay(number, lambda: host.port)))
        guests: list[GuestHere | GuestProcess] = []
        for side in sides:
            guests.append((GuestProcess if real else GuestHere)(relay.address, side))
            stack.callback(guests[-1].close)
        deadline = time.monotonic() + PATIENCE
        while not (all(guest.outcome for guest in guests) and host.outcome):
            assert time.monotonic() < deadline, f"battle {number} is stuck"
            for party in (host, *guests):
                party.tend()
            time.sleep(0.05 if real else 0.015)
            if mishaps and mishaps[0][0] <= relay.passed and not any(guest.outcome for guest in guests):
                if (kind := mishaps.pop(0)[1]) == "drop":
                    relay.drop_next = True
                else:
                    (host if kind == "host" else random.choice(guests)).kill(relay)
                    tally[f"{kind}s killed {'as processes' if real else 'in this process'}"] += 1
        agreed = sum(guest.outcome == host.outcome for guest in guests)
    tally.update({"battles": 1, "guests": len(guests), "guests with the host's state": agreed})
    tally.update({"drops": relay.drops, "joins tried again": sum(guest.retries for guest in guests)})
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first battle's number, to split a run")
    options, tally = parser.parse_args(), Counter[str]()
    os.environ["ATBAY_BIND"] = os.environ["ATBAY_DISCOVERY"] = f"{LOOPBACK}:0"
    for number in range(options.first, options.first + options.battles):
        with tempfile.TemporaryDirectory() as folder:
            (home := Path(folder) / "home").mkdir()
            os.environ["ATBAY_HOME"] = str(home)
            tally.update(battle(number, number % REAL_EVERY == REAL_EVERY - 1, Path(folder)))
    for what, count in sorted(tally.items()):
        print(f"{count:6}  {what}")
    sys.exit(tally["guests"] != tally["guests with the host's state"])


if __name__ == "__main__":
    main()

"""Fit the roster's costs to simulated skirmishes.

python -m tools.simulate.roster_costs RECORD [--battles N] [--write]

The model is that a warband's odds of winning are (its cost / its foe's cost) to some power. The costs that
best explain the results are found by gradient ascent, held loosely to the present ones.
Results add up in the file RECORD, so each run with a new --seed refines the last.
"""

import argparse
import json
import re
from collections import Counter
from math import exp, log
from pathlib import Path
from random import Random
from typing import get_args

from game import ASSETS
from game.model.components import Level
from game.play.skirmish.contests import TERMS
from game.play.skirmish.warbands import cost, roll_band, roster, with_band
from game.storage.files import write_whole
from game.storage.scenario.spec import FORMAT
from tools.simulate.skirmishes import fight, skirmish

Bout = tuple[list[str], list[str]]
"""The winners and the losers."""

DOUBT = 0.3
"""How far out, as a share, a present cost is thought likely to be."""
STEPS = 150
PURSES = (0.8, 1.2)
"""Budgets differ, or there would be no telling what a point is worth."""
GREAT_EVERY, GREAT_POINTS = 13, 300
"""Now and then the warbands are rich enough for the dearest types."""


def fit(bouts: list[Bout], present: dict[str, int]) -> tuple[dict[str, float], float]:
    """The costs, and the power."""
    costs, power = {kind: float(price) for kind, price in present.items()}, 3.0
    tallies = [(Counter(won), Counter(lost)) for won, lost in bouts]
    for _ in range(STEPS):
        slope = {kind: log(present[kind] / costs[kind]) / DOUBT**2 for kind in costs}
        bend = dict.fromkeys(costs, 1 / DOUBT**2)
        power_slope, power_bend = 3 - power, 1.0
        for won, lost in tallies:
            ours, theirs = (sum(costs[kind] * n for kind, n in band.items()) for band in (won, lost))
            lead = log(ours / theirs)
            surprise = 1 / (1 + exp(power * lead))
            spread = surprise * (1 - surprise)
            power_slope, power_bend = power_slope + surprise * lead, power_bend + spread * lead**2
            for kind in won.keys() | lost.keys():
                sway = power * costs[kind] * (won[kind] / ours - lost[kind] / theirs)
                slope[kind] += surprise * sway
                bend[kind] += spread * sway**2
        # Short steps, since every cost moves at once.
        costs = {kind: price * exp(0.2 * slope[kind] / bend[kind]) for kind, price in costs.items()}
        power += 0.2 * power_slope / power_bend
    return costs, power


def with_costs(roster: str, costs: dict[str, int]) -> str:
    for kind, price in costs.items():
        roster = re.sub(rf"(?s)(\[types\.{kind}\].*?\ncost = )\d+", rf"\g<1>{price}", roster, count=1)
    return roster


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("record", type=Path)
    parser.add_argument("--battles", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--level", choices=get_args(Level), default="veteran")
    parser.add_argument("--write", action="store_true", help="put the costs in the newest roster")
    options = parser.parse_args()
    contests = [contest for contest in TERMS if contest != "siege"]
    with options.record.open("a", encoding="utf-8") as record:
        for number in range(options.battles):
            points = 120 if number % GREAT_EVERY else GREAT_POINTS
            plan = skirmish(options.seed, number, options.level, contests)
            random = Random(plan.seed)
            for side in (0, 1):
                plan = with_band(plan, side, roll_band(round(points * random.uniform(*PURSES)), random))
            winner = fight(plan).winner
            if winner is not None:
                bout = [plan.bands[winner].fighters, plan.bands[1 - winner].fighters]
                print(json.dumps(bout), file=record, flush=True)
    bouts = [json.loads(line) for line in options.record.read_text(encoding="utf-8").splitlines()]
    present = {kind: cost([kind]) for kind in roster()}
    costs, power = fit(bouts, present)
    print(f"{len(bouts)} battles. A tenth more points wins {1 / (1 + 1.1**-power):.0%}.")
    for kind, price in costs.items():
        fought = sum(kind in won or kind in lost for won, lost in bouts)
        print(f"{kind:16} {present[kind]:4} -> {price:6.1f}   in {fought} battles")
    if options.write:
        path, whole = (
            ASSETS / f"format_{FORMAT}/roster.toml",
            {kind: round(price) for kind, price in costs.items()},
        )
        write_whole(path, with_costs(path.read_text(encoding="utf-8"), whole).encode())


if __name__ == "__main__":
    main()

"""The house rules' five claims, and weapon against weapon."""

from collections.abc import Sequence
from itertools import combinations
from statistics import mean
from typing import get_args

from tools.simulate.balance.fields import Table
from tools.simulate.balance.figures import Gain, gain, table
from tools.simulate.balance.run import Maker, Run
from tools.simulate.balance.trials import TRIALS, WEAPONS, Stakes, Trial, duel, trial_scenario

DUELS = 60
LARGE = 0.15


def verdict(trial: Trial, found: Gain) -> str:
    """By the criteria that the page states."""
    if trial.claim == 4:
        return "fails" if found.low > 0 else "**holds**"
    if found.low <= 0:
        return "reversed" if found.high < 0 else "not shown"
    if trial.claim == 1:
        return "understated" if found.size >= LARGE else "**holds**"
    return "**holds**" if found.size >= LARGE else "overstated"


def _always(tables: Table) -> Maker:
    return lambda _: tables


def claims(run: Run) -> str:
    rows: list[Sequence[object]] = [
        ("Claim", "Trial", "Stakes", "Battles each", "Off", "On", "Gain", "Verdict")
    ]
    for trial in TRIALS:
        for stakes in get_args(Stakes):
            make = _always(trial_scenario(trial, stakes))
            off, on = (run.score(trial.name, make, trial.battles, {trial.rule: on}) for on in (False, True))
            found, rates = gain(on, off), (f"{off.rate:.0%}", f"{on.rate:.0%}")
            rows.append((trial.claim, trial.name, stakes, on.battles, *rates, found, verdict(trial, found)))
    return table(*rows)


def weapons(run: Run) -> str:
    rates: dict[tuple[str, str], float] = {}
    for ours, theirs in combinations(WEAPONS, 2):
        rate = run.score(f"{ours} {theirs}", _always(duel(ours, theirs)), DUELS).rate
        rates[ours, theirs], rates[theirs, ours] = rate, 1 - rate

    def row(ours: str) -> list[str]:
        cells = [f"{rates[ours, theirs]:.0%}" if theirs != ours else "" for theirs in WEAPONS]
        return [ours, *cells, f"**{mean(rates[ours, theirs] for theirs in WEAPONS if theirs != ours):.0%}**"]

    return table(["", *WEAPONS, "Mean"], *map(row, WEAPONS))

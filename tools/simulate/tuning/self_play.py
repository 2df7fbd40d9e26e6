"""Battles on the tuning maps or the game's own, each written to a folder as it ends."""

from functools import cache
from pathlib import Path
from time import process_time
from typing import NamedTuple

from game import SCENARIOS
from game.ai.judgement.decision import Judgement, fitted
from game.ai.judgement.foresight import Foreseer, learned
from game.model.scenario import Scenario
from game.play.simulate import battle_seed
from game.play.skirmish.plan import Contest
from game.storage.campaign import load_campaign
from game.storage.scenario import load_scenario
from game.workers import Workers
from tools.simulate.campaign import fielded
from tools.simulate.grounds import ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import Chronicler

_CONTESTS: tuple[Contest, ...] = (*("rout",) * 4, *("hold", "siege") * 2, "raid", "slay", "escort")
"""More of those that are short, or in which the master gains least."""


@cache
def master_in(weights: Path, network: Path) -> tuple[Judgement, Foreseer | None]:
    """With neither file, it plays as the veteran."""
    judgement = fitted(weights) if weights.exists() else {kind: {} for kind in sheets.KINDS}
    return judgement, learned(network) if network.exists() else None


@cache
def _shipped() -> list[tuple[Scenario, int]]:
    """Each side of each single battle, and twice the player's in the campaign, where hints matter most."""
    singles = map(load_scenario, sorted((SCENARIOS / "battles").glob("*.toml")))
    found = [(scenario, seat) for scenario in singles for seat in range(len(scenario.sides))]
    campaign = load_campaign(SCENARIOS / "campaign" / "campaign.toml")
    for number, chapter in enumerate(campaign.chapters):
        scenario = fielded(campaign, number, "normal")
        found += [(scenario, scenario.sides.index(scenario.side(chapter.side)))] * 2
    return found


class Run(NamedTuple):
    weights: Path
    network: Path
    seed: int
    shipped: bool
    """Whether on the game's own battles, which have gates, stories and monsters that no skirmish has."""


def _battle(path: Path, run: Run, number: int) -> float:
    began = process_time()
    if run.shipped:
        scenario, seat = _shipped()[number % len(_shipped())]
    else:
        scenario = ground(_CONTESTS, run.seed, number, tuning=True, alike=number % 3 == 0)
        seat = number // len(_CONTESTS) % 2
    master, dice = master_in(run.weights, run.network), battle_seed(run.seed, number)
    sheets.write(path, Chronicler(scenario, *master, dice, seat).play())
    return process_time() - began


def play(folder: Path, battles: int, run: Run, workers: int | None) -> None:
    """What the folder holds already is not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {number: folder / f"{run.seed}-{number}.battle" for number in range(battles)}
    with Workers(workers) as crew:
        playing = [
            crew.submit(_battle, path, run, number) for number, path in paths.items() if not path.exists()
        ]
        seconds = 0.0
        for done, battle in enumerate(playing, 1):
            seconds += battle.result()
            if done % 50 == 0 or done == len(playing):
                print(f"{done} of {len(playing)} in {seconds:.0f} CPU s", flush=True)

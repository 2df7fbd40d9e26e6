"""Battles on the tuning maps, each written to a folder as it ends."""

from functools import cache
from pathlib import Path
from time import process_time

from game.ai.judgement.decision import Judgement, fitted
from game.ai.judgement.foresight import Foresight, learned
from game.play.simulate import battle_seed
from game.play.skirmish.plan import Contest
from game.workers import Workers
from tools.simulate.grounds import ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import Chronicler

_CONTESTS: tuple[Contest, ...] = (*("rout",) * 4, *("hold", "siege") * 2, "raid", "slay", "escort")
"""More of those that are short, or in which the master gains least."""


@cache
def master_in(weights: Path, network: Path) -> tuple[Judgement, Foresight | None]:
    """With neither file, it plays as the veteran."""
    judgement = fitted(weights) if weights.exists() else {kind: {} for kind in sheets.KINDS}
    return judgement, learned(network) if network.exists() else None


def _battle(path: Path, weights: Path, network: Path, seed: int, number: int) -> float:
    began, scenario = process_time(), ground(_CONTESTS, seed, number, tuning=True, alike=number % 3 == 0)
    dice, seat = battle_seed(seed, number), number // len(_CONTESTS) % 2
    sheets.write(path, Chronicler(scenario, *master_in(weights, network), dice, seat).play())
    return process_time() - began


def play(folder: Path, battles: int, seed: int, weights: Path, network: Path, workers: int | None) -> None:
    """What the folder holds already is not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {number: folder / f"{seed}-{number}.battle" for number in range(battles)}
    with Workers(workers) as crew:
        playing = [
            crew.submit(_battle, path, weights, network, seed, number)
            for number, path in paths.items()
            if not path.exists()
        ]
        seconds = 0.0
        for done, battle in enumerate(playing, 1):
            seconds += battle.result()
            if done % 50 == 0 or done == len(playing):
                print(f"{done} of {len(playing)} in {seconds:.0f} CPU s", flush=True)

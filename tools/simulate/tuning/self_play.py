"""Battles on the tuning maps, each written to a folder as it ends."""

from pathlib import Path
from time import process_time

from game.ai.judgement.decision import Judgement
from game.play.simulate import battle_seed
from game.play.skirmish.plan import Contest
from game.workers import Workers
from tools.simulate.grounds import STAKES, ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import chronicle

_CONTESTS: tuple[Contest, ...] = (*STAKES["death"] * 2, *STAKES["goals"])


def _play(path: Path, judgement: Judgement, seed: int, number: int) -> float:
    began, scenario = process_time(), ground(_CONTESTS, seed, number, tuning=True)
    sheets.write(path, chronicle(scenario, judgement, battle_seed(seed, number)))
    return process_time() - began


def play(folder: Path, battles: int, seed: int, judgement: Judgement, workers: int | None) -> None:
    """A battle that the folder holds already is not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {number: folder / f"{seed}-{number}.battle" for number in range(battles)}
    with Workers(workers) as crew:
        playing = [
            crew.submit(_play, path, judgement, seed, n) for n, path in paths.items() if not path.exists()
        ]
        seconds = 0.0
        for done, battle in enumerate(playing, 1):
            seconds += battle.result()
            if done % 50 == 0 or done == len(playing):
                print(f"{done} battles in {seconds:.0f} CPU s", flush=True)

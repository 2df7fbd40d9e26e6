"""Battles on the tuning maps, each written to a folder as it ends."""

from collections.abc import Callable
from pathlib import Path
from time import process_time

import msgspec

from game.ai.judgement.decision import Judgement
from game.model.scenario import Scenario
from game.play.simulate import battle_seed
from game.play.skirmish.plan import Contest
from game.workers import Workers
from tools.simulate.grounds import STAKES, ground
from tools.simulate.tuning import sheets
from tools.simulate.tuning.chronicle import chronicle
from tools.simulate.tuning.leanings import pair

_CONTESTS: tuple[Contest, ...] = (*STAKES["death"] * 2, *STAKES["goals"])
_Job = Callable[[Path, Scenario, Judgement, int, int], None]


def _battle(path: Path, scenario: Scenario, judgement: Judgement, dice: int, seat: int) -> None:
    sheets.write(path, chronicle(scenario, judgement, dice, seat))


def _pair(path: Path, scenario: Scenario, judgement: Judgement, dice: int, seat: int) -> None:
    path.write_bytes(msgspec.json.encode(pair(scenario, judgement, dice, seat)))


def _timed(job: _Job, path: Path, judgement: Judgement, seed: int, number: int) -> float:
    began, scenario = process_time(), ground(_CONTESTS, seed, number, tuning=True)
    job(path, scenario, judgement, battle_seed(seed, number), number // len(_CONTESTS) % 2)
    return process_time() - began


def _run(job: _Job, paths: list[Path], seed: int, judgement: Judgement, workers: int | None) -> None:
    """What the folder holds already is not played again."""
    with Workers(workers) as crew:
        playing = [
            crew.submit(_timed, job, path, judgement, seed, n)
            for n, path in enumerate(paths)
            if not path.exists()
        ]
        seconds = 0.0
        for done, battle in enumerate(playing, 1):
            seconds += battle.result()
            if done % 50 == 0 or done == len(playing):
                print(f"{done} of {len(playing)} in {seconds:.0f} CPU s", flush=True)


def play(folder: Path, battles: int, seed: int, judgement: Judgement, workers: int | None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _run(_battle, [folder / f"{seed}-{n}.battle" for n in range(battles)], seed, judgement, workers)


def spar(folder: Path, battles: int, seed: int, judgement: Judgement, workers: int | None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _run(_pair, [folder / f"{seed}-{n}.pair" for n in range(battles // 2)], seed, judgement, workers)

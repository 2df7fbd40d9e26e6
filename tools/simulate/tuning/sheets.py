"""Chronicles as matrices, a file to a battle."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.ai.judgement.decision import Signs
from game.ai.judgement.foresight import capped
from tools.simulate.tuning.chronicle import Chronicle

Matrix = NDArray[np.floating[Any]]
KINDS = ("plan", "aim", "open")
BLOWS = ("suffers", "deals", "suffers_later", "deals_later")
"""The worth of a fighter's blows in the round after a step, and in the one after that."""
_USUAL_BLOW, _MOST_BLOW = 3.0, 12.0
_MOST = 999.0
"""They are stored at half precision."""


class Sheet(NamedTuple):
    names: list[str]
    rows: NDArray[np.float16]

    def column(self, name: str) -> Matrix:
        """A measure that was never taken is 0 throughout."""
        if name not in self.names:
            return np.zeros(len(self.rows), np.float32)
        return self.rows[:, self.names.index(name)].astype(np.float32)


def _packed(rows: Sequence[Signs]) -> tuple[int, list[str], bytes]:
    names = sorted({name for row in rows for name in row})
    sizes = np.array([[row.get(name, 0.0) for name in names] for row in rows], np.float32)
    return len(rows), names, sizes.clip(-_MOST, _MOST).astype(np.float16).tobytes()


def _sequel(battle: Chronicle, number: int) -> tuple[list[Signs], list[Signs]]:
    """What followed a step, for each fighter of its scene and each pair."""
    step, worths = battle.steps[number], defaultdict[tuple[str, str], float](float)
    units, targets = step.scene.units, dict[str, str | None]()
    for blow in battle.blows:
        if blow.steps > number and (rounds := blow.when - step.when) < 2.001:
            later, worth = "_later" * (rounds > 1.001), min(_MOST_BLOW, blow.worth) / _USUAL_BLOW
            worths[blow.target, f"suffers{later}"] += worth
            worths[blow.attacker, f"deals{later}"] += worth
    for turn in [turn for turn in battle.turns if turn.steps > number][: len(units) + 2]:
        targets.setdefault(turn.unit, turn.target)
    return (
        [{name: worths[unit, name] for name in BLOWS} | {"acts": unit in targets} for unit in units],
        [
            {"by": by, "at": at, "struck": targets.get(units[by]) == units[at]}
            for by, at, _ in step.scene.pairs
        ],
    )


def write(path: Path, battle: Chronicle) -> None:
    steps = battle.steps
    scenes, sequels = [step.scene for step in steps], [_sequel(battle, n) for n in range(len(steps))]
    tables: dict[str, list[Signs]] = {
        "steps": [
            {"number": n, "result": battle.result, "foreseen": step.lead, "lead": scene.lead}
            | {"odds": scene.odds, "fighters": len(scene.fighters), "pairs": len(scene.pairs)}
            for n, (step, scene) in enumerate(zip(steps, scenes, strict=True))
        ],
        "field": [step.scene.field | capped(step.plan) for step in steps],
        "fighter": [a | b for scene in scenes for a, b in zip(scene.fighters, scene.fortunes, strict=True)],
        "pair": [signs for scene in scenes for _, _, signs in scene.pairs],
        "fighter sequel": [row for rows, _ in sequels for row in rows],
        "pair sequel": [row for _, rows in sequels for row in rows],
        "luck": [step.luck for step in steps],
    }
    for kind in KINDS:
        trials = [(n, trial) for n, step in enumerate(steps) for trial in step.trials if trial.kind == kind]
        tables[kind] = [{"number": n} for n, _ in trials]
        tables[f"{kind} circumstances"] = [trial.circumstances for _, trial in trials]
        tables[f"{kind} change"] = [trial.change for _, trial in trials]
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(msgspec.msgpack.encode({name: _packed(rows) for name, rows in tables.items()}))
    unfinished.replace(path)


class Sheets(NamedTuple):
    """All the battles, one below another."""

    tables: dict[str, Sheet]
    steps: dict[str, NDArray[np.intp]]
    """For each kind of trial, the step of each."""


def read(paths: Sequence[Path]) -> Sheets:
    battles = [
        msgspec.msgpack.decode(path.read_bytes(), type=dict[str, tuple[int, list[str], bytes]])
        for path in paths
    ]
    tables = {}
    for table in battles[0]:
        names = sorted({name for battle in battles for name in battle[table][1]})
        columns = {name: column for column, name in enumerate(names)}
        rows, top = np.zeros((sum(battle[table][0] for battle in battles), len(names)), np.float16), 0
        for count, own, data in (battle[table] for battle in battles):
            block = np.frombuffer(data, np.float16).reshape(count, len(own))
            rows[top : top + count, [columns[name] for name in own]] = block
            top += count
        tables[table] = Sheet(names, rows)
    firsts = np.cumsum([0, *(battle["steps"][0] for battle in battles[:-1])])
    steps = {
        kind: np.repeat(firsts, [battle[kind][0] for battle in battles])
        + tables[kind].column("number").astype(np.intp)
        for kind in KINDS
    }
    return Sheets(tables, steps)

"""Chronicles as matrices, a file to a battle."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.ai.judgement.decision import Signs
from tools.simulate.tuning.chronicle import Chronicle

Matrix = NDArray[np.float32]
KINDS = ("plan", "aim", "open")


class Sheet(NamedTuple):
    names: list[str]
    rows: Matrix

    def column(self, name: str) -> Matrix:
        """A measure that was never taken is 0 throughout."""
        return (
            self.rows[:, self.names.index(name)]
            if name in self.names
            else np.zeros(len(self.rows), np.float32)
        )


def sheet_of(rows: Sequence[Signs]) -> Sheet:
    names = sorted({name for row in rows for name in row})
    return Sheet(names, np.array([[row.get(name, 0.0) for name in names] for row in rows], np.float32))


def _packed(rows: Sequence[Signs]) -> tuple[list[str], bytes]:
    sheet = sheet_of(rows)
    return sheet.names, sheet.rows.tobytes()


def write(path: Path, battle: Chronicle) -> None:
    steps = battle.steps
    tables: dict[str, list[Signs]] = {
        "steps": [{"number": n, "result": battle.result} for n in range(len(steps))],
        "position": [step.position for step in steps],
        "luck": [step.luck for step in steps],
    }
    for kind in KINDS:
        trials = [(n, trial) for n, step in enumerate(steps) for trial in step.trials if trial.kind == kind]
        tables[kind] = [{"before_end": len(steps) - n} for n, _ in trials]
        tables[f"{kind} circumstances"] = [trial.circumstances for _, trial in trials]
        tables[f"{kind} change"] = [trial.change for _, trial in trials]
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(msgspec.msgpack.encode({k: (len(v), *_packed(v)) for k, v in tables.items()}))
    unfinished.replace(path)


def read(paths: Sequence[Path]) -> dict[str, Sheet]:
    """All the battles, one below another. Each kind of trial gains the column `step`, its row of `steps`."""
    battles = [
        msgspec.msgpack.decode(path.read_bytes(), type=dict[str, tuple[int, list[str], bytes]])
        for path in paths
    ]
    sheets = {}
    for table in battles[0]:
        names = sorted({name for battle in battles for name in battle[table][1]})
        columns = {name: column for column, name in enumerate(names)}
        rows, top = np.zeros((sum(battle[table][0] for battle in battles), len(names)), np.float32), 0
        for count, own, data in (battle[table] for battle in battles):
            block = np.frombuffer(data, np.float32).reshape(count, len(own))
            rows[top : top + count, [columns[name] for name in own]] = block
            top += count
        sheets[table] = Sheet(names, rows)
    ends = np.cumsum([battle["steps"][0] for battle in battles])
    for kind in KINDS:
        step = np.repeat(ends, [battle[kind][0] for battle in battles]) - sheets[kind].column("before_end")
        sheets[kind] = Sheet(["step"], step[:, None])
    return sheets

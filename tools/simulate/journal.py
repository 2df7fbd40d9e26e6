"""Playing many battles, and keeping each result so that a stopped run can go on."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from msgspec import convert

from game.workers import Workers

Job = TypeVar("Job")
Result = TypeVar("Result")


def results(
    workers: Workers, play: Callable[[Job], Result], kind: type[Result], jobs: Sequence[Job], log: Path | None
) -> list[Result]:
    """Each job's, played unless `log` has it. A log knows nothing of a change to the game."""
    lines = log.read_text(encoding="utf-8").splitlines() if log and log.exists() else []
    known = dict(map(json.loads, lines))
    keys = [sha256(repr(job).encode()).hexdigest()[:16] for job in jobs]
    playing = {
        key: workers.submit(play, job) for key, job in zip(keys, jobs, strict=True) if key not in known
    }
    for key, pending in playing.items():
        line = json.dumps([key, pending.result()])
        known[key] = json.loads(line)[1]
        if log:
            with log.open("a", encoding="utf-8") as file:
                print(line, file=file)
    return [convert(known[key], kind) for key in keys]

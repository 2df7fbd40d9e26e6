"""What every trial shares: the player's files, the title's menu, and ending turns."""

import json
import shutil
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.model.record import Change
from game.storage.packing import unpacked
from game.storage.saves import SIZE_LIMIT
from game.ui.screens.entries import ENTRIES
from tools.build.bundle.desk import Desk, expect

DRILL = Path(__file__).with_name("drill.toml")
BATTLE = "épée drill.toml"
# Every question is answered by a standing order, so ending turns is all that a battle takes.
SETTINGS = {
    "language": "en",
    "version": 1,
    "lessons_offered": True,
    "animation_speed": 4,
    "policies": {"opportunity": "never", "ward": "never", "blow": "never"},
}
Stored = dict[str, Any]


def start_afresh(desk: Desk, **settings: object) -> None:
    """With these settings, and no battle to continue."""
    for folder in ("saves", "replays", "march"):
        shutil.rmtree(desk.home / folder, ignore_errors=True)
    shutil.copyfile(DRILL, desk.work / BATTLE)
    (desk.home / "settings.json").write_text(json.dumps(SETTINGS | settings))


def stored(desk: Desk, pattern: str) -> list[Stored]:
    saves = []
    for path in desk.home.glob(pattern):
        with suppress(FileNotFoundError):
            saves.append(json.loads(path.read_bytes()))
    return saves


def history_of(save: Stored) -> tuple[Change, ...]:
    return unpacked(map(b64decode, save["history"]), SIZE_LIMIT)


def choose_on_the_title(desk: Desk, label: str) -> None:
    """Counting from the foot of the menu, since Continue comes and goes at its head."""
    labels = [entry.label for entry in reversed(ENTRIES)]
    desk.press(*["shift+Tab"] * (labels.index(label) + 1), "Return")


def finish_the_drill(desk: Desk) -> Stored:
    """Returns its replay."""
    (replay,) = desk.until("the battle's end", lambda: stored(desk, "replays/*.json"), pressing=("space",))
    expect(replay["label"]["round"] == 4, "the battle did not last its four rounds")
    return replay

"""The ways into the game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.moved import renamed
from game.storage.folders import data_folder
from game.ui.kit.screen import Shell
from game.ui.navigation import enter

__getattr__ = partial(renamed, __name__)


class Entry(NamedTuple):
    label: str
    opens: str
    """As `enter` takes it."""
    blurb: str = ""
    """The great entries have one; the rest share the foot of the menu."""
    icon: str = ""
    offered: Callable[[], bool] = lambda: True


def _has_saves() -> bool:
    return any(data_folder().glob("saves/*.json"))


ENTRIES = (
    Entry("Continue", "screens.saves:continue_latest", "Take up your last battle", "play", _has_saves),
    Entry("Lessons", "screens.lessons:LessonsScreen", "Learn the game in ten minutes", "book"),
    Entry("Campaign", "campaign.shelf:ShelfScreen", "A town watch learns to hold a line", "ward"),
    Entry("Battles", "screens.picker:PickerScreen", "Single fights and puzzles, for one or two", "attack"),
    Entry("Skirmish", "skirmish.screen:SkirmishScreen", "A new map every time, for two to four", "flag"),
    Entry("Load", "screens.saves:LoadScreen"),
    Entry("Replays", "screens.saves:ReplaysScreen"),
    Entry("Editor", "editor.screen:EditorScreen"),
    Entry("Rules", "screens.rules:open_rules"),
    Entry("Settings", "screens.settings:SettingsScreen"),
    Entry("Quit", "screens.entries:leave"),
)


def leave(app: Shell) -> None:
    app.quit()


def read_rules(app: Shell) -> None:
    enter(app, "screens.rules:open_rules")


def open_file(app: Shell, path: Path) -> None:
    enter(app, "screens.launch:open_file", path)

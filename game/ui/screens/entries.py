"""The ways into the game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.moved import renamed
from game.storage.folders import data_folder
from game.ui.kit.screen import Shell
from game.ui.navigation import enter
from game.words.translation import N_

__getattr__ = partial(renamed, __name__)


class MenuEntry(NamedTuple):
    label: str
    opens: str
    """As `enter` takes it."""
    blurb: str = ""
    """The great entries have one; the rest share the foot of the menu."""
    icon: str = ""
    offered: Callable[[], bool] = lambda: True


def _written(pattern: str) -> float:
    """When the newest such file was, or 0."""
    times = [0.0]
    for path in data_folder().glob(pattern):
        with suppress(OSError):
            times.append(path.stat().st_mtime)
    return max(times)


def _is_marching() -> bool:
    """Whether a march was played last. One that is over has gone into the honours since its last step."""
    marched = max(_written("march/march.json"), _written("march/battle.json"))
    return marched > max(_written("march/honours.json"), _written("saves/*.json"))


def _has_saves() -> bool:
    return bool(_written("saves/*.json")) and not _is_marching()


ENTRIES = (
    MenuEntry(
        N_("Continue"), "screens.saves:continue_latest", N_("Continue your last battle"), "play", _has_saves
    ),
    MenuEntry(N_("Continue"), "march.outset:take_up", N_("Continue your march"), "play", _is_marching),
    MenuEntry(N_("Lessons"), "screens.lessons:LessonsScreen", N_("Learn the game in ten minutes"), "book"),
    MenuEntry(N_("Campaign"), "campaign.shelf:ShelfScreen", N_("A town watch learns to hold a line"), "ward"),
    MenuEntry(
        N_("The March"), "march.outset:OutsetScreen", N_("One company, and something to lose"), "signpost"
    ),
    MenuEntry(
        N_("Battles"),
        "screens.picker:PickerScreen",
        N_("Single fights and puzzles, for one or two"),
        "attack",
    ),
    MenuEntry(
        N_("Skirmish"), "skirmish.screen:SkirmishScreen", N_("A new map, for one to four players"), "flag"
    ),
    MenuEntry(N_("Host a game"), "net.opening:HostScreen"),
    MenuEntry(N_("Join a game"), "net.joining:open_join"),
    MenuEntry(N_("Load"), "screens.saves:LoadScreen"),
    MenuEntry(N_("Replays"), "screens.saves:ReplaysScreen"),
    MenuEntry(N_("Editor"), "editor.screen:EditorScreen"),
    MenuEntry(N_("Rules"), "screens.rules:open_rules"),
    MenuEntry(N_("Settings"), "screens.settings:SettingsScreen"),
    MenuEntry(N_("Quit"), "screens.entries:leave"),
)


def leave(app: Shell) -> None:
    app.quit()


def read_rules(app: Shell) -> None:
    enter(app, "screens.rules:open_rules")


def open_file(app: Shell, path: Path) -> None:
    enter(app, "screens.launch:open_file", path)

"""The ways into the game. Each is imported only when taken, so that the title appears at once."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from game.storage.folders import data_folder
from game.ui.kit.screen import Screen

if TYPE_CHECKING:
    from game.ui.app import App


class Entry(NamedTuple):
    label: str
    opens: str
    """`module:name`, under `game.ui`, of what takes the app and returns a screen to show, or None."""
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
    Entry("Quit", "app:App.quit"),
)


def _load(name: str) -> Callable[..., Screen | None]:
    found: Callable[..., Screen | None] = resolve_name(f"game.ui.{name}")
    return found


def enter(app: "App", opens: str, *arguments: object) -> None:
    if screen := _load(opens)(app, *arguments):
        app.push(screen)


def title(app: "App") -> Screen:
    from game.ui.screens.title import TitleScreen

    return TitleScreen(app)


def read_rules(app: "App") -> None:
    enter(app, "screens.rules:open_rules")


def open_file(app: "App", path: Path) -> None:
    enter(app, "screens.launch:open_file", path)

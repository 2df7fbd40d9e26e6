"""The player's preferences, kept as versioned JSON."""

from copy import deepcopy
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from game.storage.files import FileError
from game.storage.folders import data_folder
from game.storage.records import merged, read_record, set_aside, update_record
from game.words.translation import _

VERSION = 1

Policy = Literal["ask", "always", "never", "best", "standing", "always_ask"]
"""How a kind of question is answered. `standing` is the standing opening, or aiming at whatever is open.

`ask` spares the player a question with nothing to decide, and `always_ask` does not.
"""
POLICIES: dict[str, tuple[Policy, ...]] = {
    "opportunity": ("always", "ask", "never", "best"),
    "ward": ("ask", "always", "never", "best", "always_ask"),
    "blow": ("ask", "always", "never", "best", "always_ask"),
    "open": ("standing", "ask", "best", "always_ask"),
    "aim": ("standing", "ask", "best", "always_ask"),
}
"""The policies for each kind of question, the default first."""

Volume = Annotated[float, Meta(ge=0, le=1)]
Pixels = Annotated[int, Meta(ge=1, le=16384)]


class Settings(Struct, dict=True):
    version: int = VERSION
    window: tuple[Pixels, Pixels] | None = None
    """None fits the window to the desktop."""
    full_screen: bool = False
    ui_scale: Annotated[float, Meta(ge=1, le=8)] | None = None
    """None follows the window."""
    master_volume: Volume = 0.8
    effects_volume: Volume = 0.8
    music_volume: Volume = 0.5
    animation_speed: Annotated[float, Meta(ge=0.25, le=8)] = 1.0
    reduced_motion: bool = False
    allow_rewind: bool = False
    lessons_offered: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    """The key for each action that the player has rebound; an empty key unbinds it."""
    policies: dict[str, Policy] = field(default_factory=dict)
    coordinates: bool = False
    auto_end_turn: bool = True
    player_name: str = ""
    last_address: str = ""
    last_code: str = ""
    """Of the network game that was last joined."""
    language: str = ""
    """Its code; empty follows the system."""

    def policy(self, kind: str) -> Policy:
        chosen = self.policies.get(kind)
        return chosen if chosen and chosen in POLICIES[kind] else POLICIES[kind][0]


def settings_path() -> Path:
    return data_folder() / "settings.json"


def _mark_unchanged(settings: Settings) -> Settings:
    """Keep a copy with them, outside their fields, by which to tell what the player changes next."""
    vars(settings)["unchanged"] = Settings(**deepcopy(asdict(settings)))
    return settings


def load_settings() -> tuple[Settings, str]:
    """The settings, and what to tell the player if their file could not be used."""
    try:
        return _mark_unchanged(read_record(settings_path(), Settings, VERSION) or Settings()), ""
    except FileError as fault:
        try:
            told = set_aside(settings_path(), fault)
        except FileError as stuck:
            told = str(stuck)
    return _mark_unchanged(Settings()), _("{told}. The default settings are in use.").format(told=told)


def save_settings(settings: Settings) -> str:
    """Write what has changed since they were loaded or saved, so that another copy's changes stay.

    Raises FileError. A file that has gone bad since it was loaded is set aside, and the result says so.
    """
    base = vars(settings).get("unchanged")

    def change(stored: Settings | None) -> Settings:
        return merged(base, settings, stored) if base and stored else settings

    told = update_record(settings_path(), Settings, VERSION, change)
    _mark_unchanged(settings)
    return told

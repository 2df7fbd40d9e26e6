"""The player's preferences, kept as versioned JSON."""

from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from game.storage.files import FileError, read_bounded, write_whole
from game.storage.folders import data_folder

VERSION = 1
SIZE_LIMIT = 2**20

Policy = Literal["ask", "always", "never", "best", "standing"]
"""How a kind of question is answered. `standing` is the standing opening, or aiming at whatever is open."""
POLICIES: dict[str, tuple[Policy, ...]] = {
    "opportunity": ("always", "ask", "never", "best"),
    "ward": ("ask", "always", "never", "best"),
    "blow": ("ask", "always", "never", "best"),
    "open": ("standing", "ask", "best"),
    "aim": ("standing", "ask", "best"),
}
"""The policies for each kind of question, the default first."""

Volume = Annotated[float, Meta(ge=0, le=1)]
Pixels = Annotated[int, Meta(ge=1, le=16384)]


class Settings(Struct):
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

    def policy(self, kind: str) -> Policy:
        chosen = self.policies.get(kind)
        return chosen if chosen and chosen in POLICIES[kind] else POLICIES[kind][0]


class _Header(Struct):
    version: int


def settings_path() -> Path:
    return data_folder() / "settings.json"


def _read(path: Path) -> Settings:
    content = read_bounded(path, SIZE_LIMIT)
    try:
        text = content.decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Header).version > VERSION:
            raise FileError(f"{path}: was written by a newer version of At Bay")
        return msgspec.json.decode(text, type=Settings)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise FileError(f"{path}: is damaged: {error}") from error


def _set_aside_if_bad(path: Path) -> Settings | str:
    """The settings in a file, or what became of a file that holds none."""
    try:
        return _read(path) if path.exists() else Settings()
    except (FileError, OSError) as fault:
        try:
            names = (path.with_name(f"settings-set-aside-{n}.json") for n in count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise FileError(f"{fault}. It cannot be set aside: {error.strerror}") from error
        return f"{fault}. It has been kept as {aside.name}"


def load_settings() -> tuple[Settings, str]:
    """The settings, and what to tell the player if their file could not be used."""
    try:
        found = _set_aside_if_bad(settings_path())
    except FileError as error:
        found = str(error)
    if isinstance(found, str):
        return Settings(), f"{found}. The default settings are in use."
    return found, ""


def save_settings(settings: Settings) -> None:
    """Raises FileError. A file that has gone bad since it was loaded is set aside first."""
    _set_aside_if_bad(settings_path())
    write_whole(settings_path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")

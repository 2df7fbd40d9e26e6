"""Where the player's own files live. `ATBAY_HOME` puts them all in one folder instead."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("atbay", appauthor=False)


def data_folder() -> Path:
    """Settings, saves, replays, progress, logs and the player's scenarios. It may not exist yet."""
    return Path(os.environ.get("ATBAY_HOME") or _PLATFORM.user_data_dir)


def cache_folder() -> Path:
    """Baked art, which is safe to delete."""
    home = os.environ.get("ATBAY_HOME")
    return Path(home, "cache") if home else _PLATFORM.user_cache_path


def scenario_folder() -> Path:
    return data_folder() / "scenarios"

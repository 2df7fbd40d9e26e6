"""The campaigns that the game lists, and where the progress of each is kept."""

import zlib
from pathlib import Path

from game import SCENARIOS
from game.play import saves
from game.storage.campaign import campaign_files
from game.storage.folders import data_folder, scenario_folder
from game.storage.installed import journey_keys


def shelved_campaigns() -> dict[str, Path]:
    """The game's campaigns and then the player's, each by a key that outlasts moving the game."""
    packed = journey_keys()
    return {
        packed.get(path, f"{shelf}/{path.parent.relative_to(folder).as_posix()}"): path
        for shelf, folder in (("game", SCENARIOS), ("own", scenario_folder()))
        for path in campaign_files(folder)
    }


def progress_path(key: str) -> Path:
    return (
        data_folder()
        / "progress"
        / f"{saves.file_stem(key)}-{zlib.crc32(key.encode(errors='replace')):08x}.json"
    )

"""The files of the one march in hand, and of those that are over."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.model.march.run import VERSION, Count, MarchRun
from game.storage.folders import data_folder
from game.storage.records import read_record

REMEMBERED = 30


class Kept(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    token: str
    """Tells this march from another with the same seed, in a battle's save and in the honours."""
    run: MarchRun


class Finished(Struct, frozen=True):
    token: str
    start: str
    rank: Count
    seed: int
    won: bool
    battles: Count
    deaths: Count
    chronicle: str
    """As it was worded at the time."""


class Honours(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    best: dict[str, Count] = {}
    """For each company that has won, the highest rank at which it has."""
    finished: Annotated[tuple[Finished, ...], Meta(max_length=REMEMBERED)] = ()
    """The latest first."""

    @property
    def highest_open(self) -> int:
        """It may be past the last rank that there is."""
        return max(self.best.values(), default=0) + 1


def run_path() -> Path:
    return data_folder() / "march" / "march.json"


def battle_path() -> Path:
    """Outside the folder of saves, so that it is in no list to be loaded from."""
    return data_folder() / "march" / "battle.json"


def honours_path() -> Path:
    return data_folder() / "march" / "honours.json"


def read_kept() -> Kept | None:
    """Raises FileError, and leaves the file as it is."""
    return read_record(run_path(), Kept, VERSION)


def read_honours() -> Honours:
    """Raises FileError, and leaves the file as it is."""
    return read_record(honours_path(), Honours, VERSION) or Honours()

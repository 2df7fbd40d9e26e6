"""The lessons, and which of them and of the puzzles the player has passed."""

from pathlib import Path

from msgspec import Struct

from game import SCENARIOS
from game.storage.folders import data_folder
from game.storage.records import read_record, update_record
from game.storage.scenario import scenario_files

VERSION = 1


class Passed(Struct, frozen=True):
    version: int = VERSION
    lessons: tuple[str, ...] = ()
    """By the stems of their files."""


def lesson_files() -> list[Path]:
    return scenario_files(SCENARIOS / "lessons")


def _path(shelf: str) -> Path:
    return data_folder() / f"{shelf}.json"


def passed_lessons(shelf: str = "lessons") -> set[str]:
    """Raises `FileError` if the record is damaged or newer."""
    return set((read_record(_path(shelf), Passed, VERSION) or Passed()).lessons)


def record_passed(lessons: set[str], shelf: str = "lessons") -> str:
    """Add to those passed. Raises `FileError`. A bad record is set aside, and the result says so."""

    def add(stored: Passed | None) -> Passed:
        return Passed(lessons=tuple(sorted(lessons.union((stored or Passed()).lessons))))

    return update_record(_path(shelf), Passed, VERSION, add)

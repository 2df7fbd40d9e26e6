"""Small versioned JSON files of the player's own, which are never overwritten once they have gone bad."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict

from game.storage.files import FileError, free_path, read_bounded, unreadable, unwritable, write_whole
from game.storage.folders import data_folder
from game.words.translation import _

SIZE_LIMIT = 2**20
PATIENCE = 3
"""Seconds to wait for another copy of the game to finish writing."""
Record = TypeVar("Record", bound=Struct)


class _Header(Struct):
    version: int


def read_record(path: Path, kind: type[Record], version: int) -> Record | None:
    """None if there is no such file. Raises FileError if it is damaged, or newer than `version`."""
    try:
        if not path.exists():
            return None
        text = read_bounded(path, SIZE_LIMIT).decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Header).version > version:
            raise FileError(_("{path}: was written by a newer version of At Bay").format(path=path))
        return msgspec.json.decode(text, type=kind)
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise FileError(_("{path}: is damaged: {cause}").format(path=path, cause=error)) from error


def aside_path(path: Path) -> Path:
    return free_path(path, "-set-aside-", always=True)


def set_aside(path: Path, fault: FileError) -> str:
    """Move a bad file out of the way, and say what became of it."""
    try:
        aside = path.rename(aside_path(path))
    except OSError as error:
        raise FileError(
            _("{fault}. It cannot be set aside: {cause}").format(fault=fault, cause=error.strerror)
        ) from error
    return _("{fault}. It has been kept as {name}").format(fault=fault, name=aside.name)


def write_record(path: Path, record: Struct, version: int) -> str:
    """Raises FileError. A bad file at `path` is set aside first, and then the result says so."""
    _stored, kept = _read_or_set_aside(path, type(record), version)
    _write(path, record)
    return kept


def update_record(
    path: Path, kind: type[Record], version: int, change: Callable[[Record | None], Record]
) -> str:
    """As `write_record`, with what `change` makes of the record as it is now. No other copy comes between."""
    with locked(data_folder() / "records.lock", path):
        stored, kept = _read_or_set_aside(path, kind, version)
        _write(path, change(stored))
    return kept


@contextmanager
def locked(lock: Path, path: Path) -> Iterator[None]:
    """While no other copy of the game holds `lock`. Any failure is a FileError that names `path`."""
    from filelock import FileLock, Timeout  # slow to import, and starting the game writes nothing

    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, PATIENCE):
            yield
    except Timeout as error:
        message = _("{path}: cannot be written: another copy of At Bay is holding it")
        raise FileError(message.format(path=path)) from error
    except OSError as error:
        raise unwritable(path, error) from error


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """What two copies have each made of `base`, key by key. Where both changed one value, `mine` stands."""
    if mine == base:
        return theirs
    if all(isinstance(each, Struct) for each in (base, mine, theirs)):
        return type(mine)(**merged(asdict(base), asdict(mine), asdict(theirs)))
    if all(isinstance(each, dict) for each in (base, mine, theirs)):
        keys = {
            key: merged(*(each.get(key, UNSET) for each in (base, mine, theirs))) for key in theirs | mine
        }
        return {key: value for key, value in keys.items() if value is not UNSET}
    return mine


def _read_or_set_aside(path: Path, kind: type[Record], version: int) -> tuple[Record | None, str]:
    try:
        return read_record(path, kind, version), ""
    except FileError as fault:
        return None, set_aside(path, fault)


def _write(path: Path, record: Struct) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n")

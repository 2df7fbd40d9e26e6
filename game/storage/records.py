"""Small versioned JSON files of the player's own, which are never overwritten once they have gone bad."""

from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from game.storage.files import FileError, read_bounded, write_whole

SIZE_LIMIT = 2**20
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
            raise FileError(f"{path}: was written by a newer version of At Bay")
        return msgspec.json.decode(text, type=kind)
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {error.strerror}") from error
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise FileError(f"{path}: is damaged: {error}") from error


def set_aside(path: Path, fault: FileError) -> str:
    """Move a bad file out of the way, and say what became of it."""
    try:
        names = (path.with_stem(f"{path.stem}-set-aside-{n}") for n in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise FileError(f"{fault}. It cannot be set aside: {error.strerror}") from error
    return f"{fault}. It has been kept as {aside.name}"


def write_record(path: Path, record: Struct, version: int) -> str:
    """Raises FileError. A bad file at `path` is set aside first, and then the result says so."""
    kept = ""
    try:
        read_record(path, type(record), version)
    except FileError as fault:
        kept = set_aside(path, fault)
    write_whole(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n")
    return kept

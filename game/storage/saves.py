"""The save file: a whole battle as versioned JSON. A replay is the save of a finished battle."""

import gc
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.model.components import Player
from game.model.record import Change, fold
from game.model.scenario import Scenario
from game.storage.files import FileError, read_bounded, write_whole
from game.storage.packing import Packer, unpacked
from game.storage.vetting import Unsound, vet
from game.words.translation import _

VERSION = 2
SIZE_LIMIT = 128 * 2**20
"""Of a file, and of its history once unpacked."""


class _Stamp(Struct, frozen=True):
    format: Literal["atbay-save"]
    version: int


class Label(Struct, frozen=True):
    """What a list of saves shows."""

    name: str
    scenario: str
    round: int
    saved: datetime
    result: str = ""
    """How the battle ended; empty if it has not."""
    thumbnail: bytes = b""
    """A PNG or JPEG."""
    orders: int | None = None
    """In an autosave, how many orders the player would have to give again without it."""


class _Labelled(Struct, frozen=True):
    label: Label


class Head(Struct, frozen=True):
    """A save without what is slow to read. It has not been vetted."""

    label: Label
    notes: dict[str, str]
    state: Change


class _Packed(Struct, frozen=True):
    history: tuple[bytes, ...]


class Save(Struct, frozen=True):
    label: Label
    seats: dict[str, Player]
    notes: dict[str, str]
    scenario: Scenario
    state: Change
    """Every component and the dice, as they stand."""
    history: tuple[Change, ...]


class Writer:
    """Writes the saves of one battle. It packs its past once, so a long history adds little work."""

    def __init__(self) -> None:
        self._packer = Packer()

    def write(self, path: Path, save: Save) -> None:
        head = msgspec.structs.asdict(_Stamp("atbay-save", VERSION)) | msgspec.structs.asdict(save)
        # The history comes last: cut its empty list open, and put the blocks in.
        start = msgspec.json.encode(head | {"history": []}).removesuffix(b"]}")
        history, size = self._packer.pack(save.history)
        if len(start) + max(size, len(history)) > SIZE_LIMIT - 64:
            raise FileError(
                _("{path}: would be larger than the limit of {limit} MB").format(
                    path=path, limit=SIZE_LIMIT >> 20
                )
            )
        check = zlib.crc32(b"]}", zlib.crc32(history, zlib.crc32(start)))
        write_whole(path, [start, history, b'],"check":%d}\n' % check])


@contextmanager
def _reading(path: Path) -> Iterator[str]:
    """The text of a save of a version that can be read. What then fails to decode is called damage."""
    try:
        text = read_bounded(path, SIZE_LIMIT).decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Stamp).version
        if version > VERSION:
            raise FileError(
                _("{path}: was saved by a newer version of At Bay (save format {version})").format(
                    path=path, version=version
                )
            )
        yield text
    except (ValueError, RecursionError, OverflowError, zlib.error, msgspec.MsgspecError, Unsound) as error:
        raise FileError(
            _("{path}: is damaged, or is not an At Bay save: {cause}").format(path=path, cause=error)
        ) from error


def read_label(path: Path) -> Label:
    with _reading(path) as text:
        label = msgspec.json.decode(text, type=_Labelled).label
        return replace(label, saved=label.saved.astimezone())


def read_head(path: Path) -> Head:
    with _reading(path) as text:
        return msgspec.json.decode(text, type=Head)


@contextmanager
def _uncollected() -> Iterator[None]:
    """A long battle is millions of objects and no cycles: looking for some took over half of its loading."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def read_save(path: Path) -> Save:
    with _uncollected(), _reading(path) as text:
        # Summed as it would be written, so that line ends and indentation do not count as damage.
        plain: dict[str, Any] = msgspec.json.decode(text)
        if plain.pop("check", None) != zlib.crc32(msgspec.json.encode(plain)):
            raise Unsound(_("its checksum does not match its content"))
        if plain["version"] == 1:
            del plain
            save = msgspec.json.decode(text, type=Save)
        else:
            history = unpacked(msgspec.convert(plain, _Packed).history, SIZE_LIMIT)
            rest = msgspec.json.encode(plain | {"history": ()})
            save = replace(msgspec.json.decode(rest, type=Save), history=history)
        vet(save.scenario, save.seats, [save.state], save.history)
        if fold(save.scenario, [save.state]) != fold(save.scenario, save.history):
            raise Unsound(_("its history does not lead to its state"))
        return save

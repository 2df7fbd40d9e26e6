"""Keeping baked art: in memory up to a number of bytes, and on disk between launches."""

import os
import struct
import sys
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

import pygame as pg
from pygame import Surface

from game import VERSION
from game.storage.files import FileError, write_whole
from game.storage.folders import cache_folder
from game.ui.art.parts import FILES

MIB = 2**20
_HEADER = struct.Struct("<HH?I")  # width, height, whether it has alpha, and the checksum of what follows
_LARGEST = 64 * MIB
_QUICK_TO_PACK = MIB // 8
"""About a millisecond's work."""
# One thread does all the writing, so that no frame waits for the disk.
_writer = ThreadPoolExecutor(1, "art-cache")


def weight(surface: Surface) -> int:
    return surface.width * surface.height * surface.get_bytesize()


class SurfaceCache:
    """Surfaces by key. Past `limit` bytes, those longest unused are forgotten."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.bytes = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._surfaces

    def get(self, key: Hashable) -> Surface | None:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
        return surface

    def put(self, key: Hashable, surface: Surface) -> Surface:
        self.discard(key)
        self._surfaces[key] = surface
        self.bytes += weight(surface)
        while self.bytes > self.limit and len(self._surfaces) > 1:
            self.discard(next(iter(self._surfaces)))
        return surface

    def fetch(self, key: Hashable, bake: Callable[[], Surface]) -> Surface:
        """The surface kept under `key`, baked now if there is none."""
        surface = self.get(key)
        return self.put(key, bake()) if surface is None else surface

    def discard(self, key: Hashable) -> None:
        if key in self._surfaces:
            self.bytes -= weight(self._surfaces.pop(key))

    def clear(self) -> None:
        self._surfaces.clear()
        self.bytes = 0


class _Packed(NamedTuple):
    pixels: bytes
    size: tuple[int, int]
    run_length: bool


class PackingCache(SurfaceCache):
    """For sprites, which are mostly clear or flat: those not used lately are packed to about a quarter."""

    def __init__(self, limit: int, at_hand: int) -> None:
        """Up to `at_hand` bytes are never packed."""
        super().__init__(limit)
        self.at_hand = at_hand
        self._packed: OrderedDict[Hashable, _Packed] = OrderedDict()
        self._packed_bytes = 0
        self._lately: set[Hashable] = set()

    def get(self, key: Hashable) -> Surface | None:
        surface = super().get(key)
        if surface is not None:
            self._lately.add(key)
        elif packed := self._packed.get(key):
            pixels = zlib.decompress(packed.pixels, bufsize=4 * packed.size[0] * packed.size[1] + 1)
            surface = self.put(key, pg.image.frombytes(pixels, packed.size, "BGRA"))
            if packed.run_length:
                surface.set_alpha(255, pg.RLEACCEL)
        return surface

    def put(self, key: Hashable, surface: Surface) -> Surface:
        self._lately.add(key)
        return super().put(key, surface)

    def pack_one(self) -> None:
        """The surface longest unused, unless it has been used since the last call."""
        lately, self._lately = self._lately, set()
        if self.bytes <= self.at_hand or (key := next(iter(self._surfaces))) in lately:
            return
        surface = self._surfaces[key]
        if not 0 < weight(surface) <= _QUICK_TO_PACK:
            self._surfaces.move_to_end(key)
            return
        self.discard(key)
        run_length = bool(surface.get_flags() & pg.RLEACCELOK)
        pixels = zlib.compress(pg.image.tobytes(surface, "BGRA"), 1)
        self._packed[key] = _Packed(pixels, surface.size, run_length)
        self._packed_bytes += len(pixels)
        while self._packed_bytes > self.limit // 4:
            self.discard(next(iter(self._packed)))

    def discard(self, key: Hashable) -> None:
        super().discard(key)
        if packed := self._packed.pop(key, None):
            self._packed_bytes -= len(packed.pixels)

    def clear(self) -> None:
        super().clear()
        self._packed.clear()
        self._packed_bytes = 0


@cache
def art_version() -> bytes:
    """A digest of whatever decides how art looks. A bundle has no sources, so its executable stands in."""
    if getattr(sys, "frozen", False):
        files: list[Path | str] = [sys.executable]
    else:
        files = [*Path(__file__).parent.rglob("*.py"), *FILES.values()]
    # Sizes and dates, since reading every file would take a thirtieth of a launch.
    marks = sorted((status.st_size, status.st_mtime_ns) for status in map(os.stat, files))
    return blake2b(repr((VERSION, pg.version.ver, marks)).encode()).digest()


class DiskCache:
    """Surfaces in a folder of the user's cache, up to `limit` bytes. A key is anything with a steady `repr`.

    A cache only saves time, so a file that cannot be written or is damaged is simply a miss.
    """

    def __init__(self, name: str, limit: int = 48 * MIB) -> None:
        self.name = name
        self.limit = limit
        self._unchecked = limit  # bytes written since the folder was last measured

    def _file(self, key: object) -> Path:
        digest = blake2b(art_version() + repr(key).encode(), digest_size=16)
        return cache_folder().joinpath(self.name, f"{digest.hexdigest()}.art")

    def load(self, key: object) -> Surface | None:
        path = self._file(key)
        try:
            with path.open("rb") as file:
                surface = _read(file)
        except (OSError, zlib.error, struct.error, ValueError):
            return None
        with suppress(OSError):
            os.utime(path)
        return surface

    def store(self, key: object, surface: Surface) -> None:
        pixels, has_alpha = pg.image.tobytes(surface, "BGRA"), bool(surface.get_masks()[3])
        _writer.submit(self._write, self._file(key), surface.size, has_alpha, pixels)

    def fetch(self, key: object, bake: Callable[[], Surface]) -> Surface:
        """The surface stored under `key`, baked and stored now if there is none."""
        surface = self.load(key)
        if surface is None:
            surface = bake()
            self.store(key, surface)
        return surface

    def _write(self, file: Path, size: tuple[int, int], has_alpha: bool, pixels: bytes) -> None:
        # Grainy, opaque art hardly packs and is slow to unpack.
        packed = zlib.compress(pixels, 1) if has_alpha else pixels
        with suppress(FileError, OSError):
            write_whole(file, (_HEADER.pack(*size, has_alpha, zlib.crc32(packed, size[0])), packed))
            self._unchecked += len(packed)
            if self._unchecked > self.limit // 8:
                self._unchecked = 0
                self._trim(file.parent)

    def _trim(self, folder: Path) -> None:
        """Delete the files longest unused, leaving room for what is written before the next look."""
        room = self.limit - self.limit // 8
        files = [(file.stat(), file) for file in folder.iterdir()]
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime_ns):
            room -= status.st_size
            if room < 0:
                file.unlink(missing_ok=True)


def _read(file: BufferedReader) -> Surface:
    width, height, has_alpha, checksum = _HEADER.unpack(file.read(_HEADER.size))
    length = os.fstat(file.fileno()).st_size - _HEADER.size
    if length > _LARGEST or not (has_alpha or length == 4 * width * height):
        raise ValueError("the wrong size")
    if has_alpha:
        content = memoryview(file.read(length))
        surface = pg.image.frombuffer(zlib.decompress(content), (width, height), "BGRA").copy()
    else:
        surface = Surface((width, height), 0, 32)
        content = memoryview(surface.get_view("0"))  # type: ignore[arg-type]
        file.readinto(content)
    with content:
        if zlib.crc32(content, width) != checksum:
            raise ValueError("damaged")
    return surface


def finish_writing() -> None:
    """Wait until everything stored so far is on disk."""
    _writer.submit(int).result()

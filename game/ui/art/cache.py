"""Keeping baked art: in memory up to a number of bytes, and on disk between launches."""

import hashlib
import os
import struct
import sys
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import pygame as pg
from pygame import Surface

from game.storage.files import FileError, read_bounded, write_whole
from game.storage.folders import cache_folder
from game.ui.art.parts import FILES

MIB = 2**20
_HEADER = struct.Struct("<HH?")  # width, height, whether it has alpha
_LARGEST = 64 * MIB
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


@cache
def art_version() -> bytes:
    """A digest of whatever decides how art looks. A bundle has no sources, so its executable stands in."""
    digest = hashlib.blake2b(pg.version.ver.encode())
    if getattr(sys, "frozen", False):
        built = Path(sys.executable).stat()
        digest.update(f"{built.st_size} {built.st_mtime_ns}".encode())
    for file in sorted([*Path(__file__).parent.rglob("*.py"), *FILES.values()], key=str):
        digest.update(file.read_bytes())
    return digest.digest()


class DiskCache:
    """Surfaces in a folder of the user's cache, up to `limit` bytes. A key is anything with a steady `repr`.

    A cache only saves time, so a file that cannot be written or is damaged is simply a miss.
    """

    def __init__(self, name: str, limit: int = 48 * MIB) -> None:
        self.name = name
        self.limit = limit
        self._unchecked = limit  # bytes written since the folder was last measured

    def _file(self, key: object) -> Path:
        digest = hashlib.blake2b(art_version() + repr(key).encode(), digest_size=16)
        return cache_folder() / self.name / f"{digest.hexdigest()}.art"

    def load(self, key: object) -> Surface | None:
        file = self._file(key)
        try:
            content = zlib.decompress(read_bounded(file, _LARGEST))
            width, height, has_alpha = _HEADER.unpack_from(content)
            surface = pg.image.frombuffer(memoryview(content)[_HEADER.size :], (width, height), "BGRA")
        except (FileError, zlib.error, struct.error, ValueError):
            return None
        with suppress(OSError):
            os.utime(file)
        if has_alpha:
            return surface.copy()
        opaque = Surface(surface.size, 0, 32)
        surface.set_alpha(None)
        opaque.blit(surface)
        return opaque

    def store(self, key: object, surface: Surface) -> None:
        header = _HEADER.pack(*surface.size, bool(surface.get_masks()[3]))
        _writer.submit(self._write, self._file(key), header + pg.image.tobytes(surface, "BGRA"))

    def fetch(self, key: object, bake: Callable[[], Surface]) -> Surface:
        """The surface stored under `key`, baked and stored now if there is none."""
        surface = self.load(key)
        if surface is None:
            surface = bake()
            self.store(key, surface)
        return surface

    def _write(self, file: Path, content: bytes) -> None:
        # Grainy, opaque art hardly packs and is slow to unpack, so it gets only zlib's checksum.
        packed = zlib.compress(content, int(_HEADER.unpack_from(content)[2]))
        with suppress(FileError, OSError):
            write_whole(file, packed)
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


def finish_writing() -> None:
    """Wait until everything stored so far is on disk."""
    _writer.submit(int).result()

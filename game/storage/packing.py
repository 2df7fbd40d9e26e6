"""A battle's history in a save: blocks of changes, each a JSON list compressed with zlib."""

import zlib
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

import msgspec

from game.model.record import Change
from game.storage.vetting import Unsound
from game.words.translation import _

BLOCK = 1024
"""Changes to a block. More would pack a little tighter, but each save packs the last block anew."""


class _Block(NamedTuple):
    last: Change
    text: bytes
    size: int


class Packer:
    """Packs one battle's history again and again, as it grows or is wound back."""

    def __init__(self) -> None:
        self._blocks: dict[int, _Block] = {}
        self._busy = Lock()

    def pack(self, history: tuple[Change, ...]) -> tuple[bytes, int]:
        """The blocks as the inside of a JSON list, and how many bytes they unpack to."""
        with self._busy:
            blocks = [self._block(at, history[at : at + BLOCK]) for at in range(0, len(history), BLOCK)]
        return b",".join(block.text for block in blocks), sum(block.size for block in blocks)

    def _block(self, at: int, changes: tuple[Change, ...]) -> _Block:
        # A change is made once, after all that came before it, so the last stands for its block.
        if at not in self._blocks or self._blocks[at].last is not changes[-1]:
            plain = msgspec.json.encode(changes)
            self._blocks[at] = _Block(changes[-1], msgspec.json.encode(zlib.compress(plain)), len(plain))
        return self._blocks[at]


def unpacked(blocks: Iterable[bytes], limit: int) -> tuple[Change, ...]:
    """Raises `Unsound` past `limit` bytes in all, before any of it is decoded."""
    texts, room = [], limit
    for block in blocks:
        stream = zlib.decompressobj()
        texts.append(stream.decompress(block, room + 1))
        room -= len(texts[-1])
        if room < 0:
            raise Unsound(
                _("its history unpacks to more than the limit of {limit} MB").format(limit=limit >> 20)
            )
        if not stream.eof:
            raise Unsound(_("its history is cut short"))
    return tuple(change for text in texts for change in msgspec.json.decode(text, type=list[Change]))

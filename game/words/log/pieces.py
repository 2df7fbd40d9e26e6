"""A line of the log as pieces, so that the window can colour a name and draw a die."""

from collections.abc import Iterable
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from game.words.phrases import FIXED
from game.words.terms import (
    printable,
)


class Name(NamedTuple):
    text: str
    side: str


class Die(NamedTuple):
    face: int
    sides: int


Piece = str | Name | Die


class LogLine(NamedTuple):
    pieces: tuple[Piece, ...]
    detail: str = ""
    """A roll's modifiers, item by item."""
    is_roll: bool = False


Field = Piece | int | list[Piece]


@lru_cache(maxsize=512)
def _parsed(sentence: str) -> list[tuple[str, str | None]]:
    return [(text, field) for text, field, _spec, _conversion in Formatter().parse(sentence)]


def phrase(sentence: str, **fields: Field) -> tuple[Piece, ...]:
    """A whole sentence as pieces, with its named fields filled. Words that meet are one piece."""
    pieces: list[Piece] = []
    for text, field in _parsed(sentence):
        value = "" if not field else fields[field] if field in fields else FIXED[field]
        filling = value if isinstance(value, list) else [str(value) if isinstance(value, int) else value]
        for piece in (text, *filling):
            if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
                pieces[-1] += piece
            elif piece:
                pieces.append(piece)
    return tuple(pieces)


def plain(pieces: Iterable[Piece]) -> str:
    return printable(
        "".join(p if isinstance(p, str) else p.text if isinstance(p, Name) else f"[{p.face}]" for p in pieces)
    )

"""Where the `[[tables]]` of a list lie in a TOML text.

tomlkit gathers a list's tables into one place, which would undo a file that alternates battles and pages.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.storage.scenario.faults import Place
from game.storage.scenario.names import normalise

_PIECE = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#[^\n]*'
    r"|^[ \t]*(?P<open>\[\[?)[ \t]*(?P<key>[\w-]+|\"[^\"\n]*\")(?=[ \t]*(?P<then>\.|\][\] \t]*(?:#|$)))",
    re.DOTALL | re.MULTILINE,
)
_MASK = "atbay_masked_"


class _Heading(NamedTuple):
    line: int
    key_at: int
    entry: Place
    """The list and the position that it belongs to; empty if it is in no list."""


def _headings(text: str) -> Iterator[_Heading]:
    last: dict[str, int] = {}
    for found in (piece for piece in _PIECE.finditer(text) if piece["key"]):
        key = normalise(found["key"].strip('"'))
        if found["open"] == "[[" and found["then"] != ".":
            last[key] = last.get(key, -1) + 1
        yield _Heading(found.start(), found.start("key"), (key, last[key]) if key in last else ())


def masked(text: str, place: Place) -> tuple[str, Place]:
    """With each entry but that of `place` in a list of its own; and where `place` now is."""
    headings, key = list(_headings(text)), normalise(str(place[0]))
    if len(place) == 1 and any(heading.entry[:1] == (key,) for heading in headings):
        return text, place
    kept, numbers = (key, *place[1:2]), {heading.entry: at for at, heading in enumerate(headings)}
    for heading in reversed(headings):
        if heading.entry and heading.entry != kept:
            text = f"{text[: heading.key_at]}{_MASK}{numbers[heading.entry]}.{text[heading.key_at :]}"
    return text, (place[0], 0, *place[2:]) if kept in numbers else place


def unmasked(text: str) -> str:
    return re.sub(rf"{_MASK}\d+\.", "", text)


def swapped(text: str, key: str, first: int, second: int) -> str:
    """Two entries of a top-level list change places, each with the comment that stands right above it."""
    (a, b), (c, d) = sorted(_span(text := text.rstrip("\n") + "\n", key, at) for at in (first, second))
    return text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]


def _span(text: str, key: str, index: int) -> tuple[int, int]:
    headings = list(_headings(text))
    own = [at for at, heading in enumerate(headings) if heading.entry == (normalise(key), index)]
    end = _with_comment(text, headings[own[-1] + 1].line) if own[-1] + 1 < len(headings) else len(text)
    return _with_comment(text, headings[own[0]].line), len(text[:end].rstrip("\n")) + 1


def _with_comment(text: str, line: int) -> int:
    while line and text[(above := text.rfind("\n", 0, line - 1) + 1) : line].lstrip().startswith("#"):
        line = above
    return line

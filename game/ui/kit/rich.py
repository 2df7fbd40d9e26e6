"""Text of mixed styles, broken into lines. There is no markup, so a stranger's text is only ever text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.model.scenario import Rules
from game.ui.kit import text
from game.ui.kit.text import Face
from game.words.glossary import terms_in
from game.words.phrases import STANDARD

MOST_LINES = 600


class Span(NamedTuple):
    text: str
    colour: str | None = None
    face: Face | None = None
    """None, for either, is the paragraph's own."""
    tip: str | None = None
    """Shown on hover. None lets rule terms in the span explain themselves; "" (for a name) does not."""


Rich = str | Sequence[Span]


class Run(NamedTuple):
    """Part of a span that lies on one line. Lengths are in pixels."""

    span: Span
    x: int
    width: int


def spans_of(rich: Rich) -> tuple[Span, ...]:
    return (Span(rich),) if isinstance(rich, str) else tuple(rich)


def _explained(span: Span, rules: Rules) -> Iterator[Span]:
    """A span, split so that each rule term carries its meaning."""
    done = 0
    if span.tip is None:
        for start, end, term in terms_in(span.text, rules):
            yield span._replace(text=span.text[done:start])
            yield span._replace(text=span.text[start:end], tip=term.tip)
            done = end
    yield span._replace(text=span.text[done:])


@lru_cache(maxsize=1024)
def flow(
    spans: tuple[Span, ...],
    size: int,
    room: int,
    face: Face,
    terms: bool,
    rules: Rules = STANDARD,
    language: object = None,
) -> list[list[Run]]:
    """The runs on each line. `language` keeps the cache apart, since the terms' tips are translated."""
    lines: list[list[Run]] = [[]]
    for whole in spans:
        bounded = whole._replace(text=whole.text[: MOST_LINES * 100], face=whole.face or face)
        for span in _explained(bounded, rules) if terms else [bounded]:
            for number, paragraph in enumerate(span.text.split("\n")):
                if number:
                    lines.append([])
                _pour(lines, span, paragraph, size, room)
                if len(lines) > MOST_LINES:
                    return lines[:MOST_LINES]
    return lines


def _pour(lines: list[list[Run]], span: Span, rest: str, size: int, room: int) -> None:
    face = span.face or "sans"
    # A span with a tip leaves room for the punctuation that may follow it.
    room -= size // 2 if span.tip else 0
    while rest and len(lines) <= MOST_LINES:
        x = lines[-1][-1].x + lines[-1][-1].width if lines[-1] else 0
        if x and text.width(rest[: rest.find(" ", 1) % (len(rest) + 1)], size, face) > room - x:
            lines.append([])
            rest = rest.lstrip(" ")
            continue
        end = text.line_end(rest, size, room - x, face)
        piece, rest = text.clean(rest[:end]), rest[end:].lstrip(" ")
        piece = piece.rstrip() if rest else piece
        # A space at the end of a span may hang over the edge.
        lines[-1].append(Run(span._replace(text=piece), x, min(room - x, text.width(piece, size, face))))
        if rest:
            lines.append([])

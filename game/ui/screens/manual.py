"""The little Markdown that the players' rules are written in, read into sections and drawn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span

SIZE = 17
INDENT = 26
_INLINE = re.compile(r"\*\*(.+?)\*\*|\*(.+?)\*|`(.+?)`|\[(.+?)\]\(.*?\)")
_ITEM = re.compile(r"\s*(?:[-*]|(\d+\.))\s+")

Words = tuple[Span, ...]


class Block(NamedTuple):
    kind: Literal["heading", "text", "item", "table"]
    rows: list[list[str]]
    """A table's cells; an item's marker and text; otherwise the one text."""


@dataclass
class Section:
    title: str
    blocks: list[Block] = field(default_factory=list)


def inline(text: str) -> Words:
    spans, done = [], 0
    for match in _INLINE.finditer(text):
        strong, stressed, code, link = match.groups()
        spans.append(Span(text[done : match.start()]))
        spans.append(
            Span(strong, face="bold", tip="")
            if strong
            else Span(stressed, face="italic")
            if stressed
            else Span(code or link, face="semi", tip="")
        )
        done = match.end()
    return (*spans, Span(text[done:]))


def read_sections(markdown: str) -> list[Section]:
    """A section starts at each heading of the first or second level, but the preamble joins the first."""
    sections, merged = [Section("")], False
    open_block: Block | None = None
    for line in markdown.splitlines():
        words, blocks = line.strip().removeprefix("> "), sections[-1].blocks
        if not words:
            open_block = None
        elif words.startswith("###") or (words.startswith("##") and len(sections) == 2 and not merged):
            merged = True
            blocks.append(Block("heading", [[words.lstrip("# ")]]))
            open_block = None
        elif words.startswith("#"):
            sections.append(Section(words.lstrip("# ")))
            open_block = None
        elif words.startswith("|"):
            if not open_block or open_block.kind != "table":
                blocks.append(open_block := Block("table", []))
            if words.strip("|-: "):
                open_block.rows.append([cell.strip() for cell in words[1:].removesuffix("|").split("|")])
        elif item := _ITEM.match(line):
            blocks.append(open_block := Block("item", [[item[1] or "•", line[item.end() :]]]))
        elif open_block:
            open_block.rows[-1][-1] += f" {words}"
        else:
            blocks.append(open_block := Block("text", [[words]]))
    return [section for section in sections if section.blocks]


class Piece(NamedTuple):
    """Words in their place; with none, a rule."""

    box: Box
    words: Words
    size: float = SIZE


def lay_out(gui: Gui, section: Section, width: float) -> list[Piece]:
    """Everything in a section, measured from its top left."""
    pieces: list[Piece] = []
    top = 0.0
    for block in section.blocks:
        text = block.rows[0][-1]
        if block.kind == "table":
            pieces += _table(gui, block.rows, top, width)
        elif block.kind == "heading":
            pieces.append(Piece(Box(0, top + 8, width, 28), (Span(text, face="title", tip=""),), 20))
        else:
            left = INDENT if block.kind == "item" else 0
            if left:
                pieces.append(Piece(Box(6, top, left - 6, SIZE * 1.4), (Span(block.rows[0][0], "quiet"),)))
            words = inline(text)
            pieces.append(Piece(Box(left, top, width - left, gui.height(words, width - left, SIZE)), words))
        top = pieces[-1].box.bottom + {"item": 7, "heading": 4, "text": 12, "table": 16}[block.kind]
    return pieces


def _table(gui: Gui, rows: list[list[str]], top: float, width: float) -> Iterator[Piece]:
    size, gap, count = SIZE - 1, 16, len(rows[0])
    cells = [(row + [""] * count)[:count] for row in rows]
    wanted = [max(gui.measure(row[n], size, "bold") for row in cells) + size for n in range(count)]
    # Narrow columns get all they want, and the wide ones share what is left.
    left, widths = width - gap * (count - 1), [0.0] * count
    for done, n in enumerate(sorted(range(count), key=wanted.__getitem__)):
        widths[n] = min(wanted[n], left / (count - done))
        left -= widths[n]
    for number, row in enumerate(cells):
        texts = [inline(cell) if number else (Span(cell, "quiet", "bold", ""),) for cell in row]
        height = max(gui.height(words, wide, size) for words, wide in zip(texts, widths, strict=True))
        strip = Box(0, top + 4, width, height)
        yield from (
            Piece(strip.cut_left(wide, gap), words, size) for words, wide in zip(texts, widths, strict=True)
        )
        top += height + 8
        yield Piece(Box(0, top, width - left, 1), ())

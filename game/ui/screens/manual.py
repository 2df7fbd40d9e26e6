"""The players' rules, read from Markdown into sections and laid out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.storage.languages.agreement import MANUAL
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.translation import pgettext

SIZE = 17
INDENT = 26
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_STYLES = {
    "strong": Span("", face="bold", tip=""),
    "em": Span("", face="italic"),
    "code_inline": Span("", face="semi", tip=""),
    "link": Span("", face="semi", tip=""),
}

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
    return tuple(_spans(SyntaxTreeNode(_MARKDOWN.parseInline(text)), Span("")))


def _spans(parent: SyntaxTreeNode, style: Span) -> Iterator[Span]:
    for node in parent.children:
        own = _STYLES.get(node.type, style)
        yield from _spans(node, own) if node.children else [own._replace(text=node.content)]


def _texts(node: SyntaxTreeNode) -> list[str]:
    """Each heading, paragraph and cell is translated on its own."""
    texts = (each.content.replace("\n", " ") for each in node.walk() if each.type == "inline")
    return [text and pgettext(MANUAL, text) for text in texts]


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    if node.type == "table":
        yield Block("table", [_texts(row) for row in node.walk() if row.type == "tr"])
    elif node.type in ("heading", "paragraph"):
        if node.parent and node.parent.type == "list_item" and not node.previous_sibling:
            marker = f"{node.parent.info}." if node.parent.info else "•"
            yield Block("item", [[marker, *_texts(node)]])
        else:
            yield Block("heading" if node.type == "heading" else "text", [_texts(node)])
    else:
        for child in node.children:
            yield from _blocks(child)


def read_sections(markdown: str) -> list[Section]:
    """A section starts at each heading of the first or second level, but the preamble joins the first."""
    sections, headings = [Section("")], 0
    for node in SyntaxTreeNode(_MARKDOWN.parse(markdown)).children:
        headings += node.type == "heading"
        if node.tag == "h1" or (node.tag == "h2" and headings != 2):
            sections.append(Section(_texts(node)[0]))
        else:
            sections[-1].blocks += _blocks(node)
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

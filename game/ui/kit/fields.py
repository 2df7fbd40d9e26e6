"""Editing text: what each key does to a field, and where its caret falls."""

from collections.abc import Callable

import pygame
from msgspec import Struct

from game.ui.kit import text
from game.ui.kit.focus import Focus


def line_starts(value: str, size: int, room: float) -> list[int]:
    """The index at which each wrapped line begins."""
    starts, index = [], 0
    for paragraph in value.split("\n"):
        starts.append(index)
        end = index + len(paragraph)
        while (index := index + text.line_end(value[index:end], size, room)) < end:
            starts.append(index)
        index = end + 1
    return starts


class Editing(Struct):
    value: str
    change: Callable[[str], object]
    focus: Focus
    limit: int
    starts: list[int]
    size: int
    multiline: bool

    @property
    def caret(self) -> int:
        return min(self.focus.caret, len(self.value))

    @property
    def row(self) -> int:
        return sum(start <= self.caret for start in self.starts) - 1

    @property
    def x(self) -> int:
        return text.width(self.value[self.starts[self.row] : self.caret], self.size)

    def line(self, row: int) -> str:
        end = self.starts[row + 1] - 1 if row + 1 < len(self.starts) else len(self.value)
        return self.value[self.starts[row] : end + 1].removesuffix("\n")

    def place(self, row: int, x: float) -> None:
        """Put the caret on a row, as near as it can be to a pixel."""
        row = max(0, min(len(self.starts) - 1, row))
        line = text.clean(self.line(row))
        column = min(range(len(line) + 1), key=lambda n: abs(text.width(line[:n], self.size) - x))
        last = self.starts[row + 1] - 1 if row + 1 < len(self.starts) else len(self.value)
        self._go(min(last, self.starts[row] + column))

    def _go(self, caret: int) -> None:
        self.focus.caret, self.focus.selected = max(0, caret), False

    def _replace(self, start: int, end: int, new: str) -> None:
        if self.focus.selected:
            start, end = 0, len(self.value)
        new = new[: max(0, self.limit - len(self.value) + end - start)]
        self._go(start + len(new))
        if (changed := self.value[:start] + new + self.value[end:]) != self.value:
            self.change(changed)

    def type(self, new: str) -> None:
        new = new[: self.limit].replace("\r\n", "\n")
        kept = "".join(c if c == "\n" and self.multiline else text.clean(c) for c in new)
        self._replace(self.caret, self.caret, kept)

    def key(self, key: str) -> bool:
        caret, word = self.caret, self.value.rfind(" ", 0, max(0, self.caret - 1)) + 1
        match key:
            case "left" | "ctrl+left":
                self._go(caret - 1 if key == "left" else word)
            case "right" | "ctrl+right":
                self._go(caret + 1 if key == "right" else self.value.find(" ", caret) + 1 or len(self.value))
            case "home" | "end":
                self.place(self.row, 0 if key == "home" else 10**6)
            case "up" if self.row > 0:
                self.place(self.row - 1, self.x)
            case "down" if self.row < len(self.starts) - 1:
                self.place(self.row + 1, self.x)
            case "backspace" | "shift+backspace" | "ctrl+backspace":
                self._replace(word if "ctrl" in key else max(0, caret - 1), caret, "")
            case "delete":
                self._replace(caret, min(len(self.value), caret + 1), "")
            case "return" if self.multiline:
                self.type("\n")
            case "ctrl+a":
                self.focus.selected = True
            case "ctrl+c" | "ctrl+x":
                pygame.scrap.put_text(self.value.replace("\0", ""))
                if key == "ctrl+x":
                    self._replace(0, len(self.value), "")
            case "ctrl+v":
                self.type(pygame.scrap.get_text())
            case _:
                return is_typing(key)
        return True


def is_typing(key: str) -> bool:
    """Whether a key makes a letter, and so must not be taken for a hotkey while a field has the focus."""
    bare = key.removeprefix("ctrl+alt+").removeprefix("alt+").removeprefix("shift+")
    return len(bare) == 1 or bare == "space"

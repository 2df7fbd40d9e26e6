"""Text in real pixels: drawn crisp, cached, measured, cut and wrapped. Any string is safe to pass."""

import re
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import Literal

import font_source_sans_pro
import font_source_serif_pro
import pygame

from game.ui.art.cache import MIB, SurfaceCache

Face = Literal["sans", "semi", "bold", "title", "serif", "italic"]

FONTS: dict[Face, tuple[str, str]] = {
    "sans": (font_source_sans_pro.font_directory, "SourceSansPro-Regular"),
    "semi": (font_source_sans_pro.font_directory, "SourceSansPro-Semibold"),
    "bold": (font_source_sans_pro.font_directory, "SourceSansPro-Bold"),
    "title": (font_source_serif_pro.font_directory, "SourceSerifPro-Bold"),
    "serif": (font_source_serif_pro.font_directory, "SourceSerifPro-Regular"),
    "italic": (font_source_serif_pro.font_directory, "SourceSerifPro-It"),
}
LEADING = 1.3
"""A line's height over its size. In every face the baseline lies one size below the line's top."""
LONGEST_LINE = 400

_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_NOT_IN_ITALIC = re.compile("[^\x00-\u017f\u2013-\u2026\u2212]")
_rendered = SurfaceCache(6 * MIB)


def clean(text: str) -> str:
    """One line of bounded length, with a space for each control character."""
    return _UNDRAWABLE.sub(" ", text[:LONGEST_LINE])


def _oversampling(size: int) -> int:
    """Small letters are spaced evenly only if they are drawn large and scaled down."""
    return 3 if size <= 24 else 2 if size <= 48 else 1


@lru_cache(maxsize=48)
def _opened(face: Face, points: int) -> pygame.Font:
    pygame.font.init()
    folder, name = FONTS[face]
    return pygame.Font(Path(folder, f"{name}.ttf"), points)


def _font(face: Face, size: int) -> pygame.Font:
    """Titles are few, of many sizes, and their font is large to open, so one is resized for them all."""
    points = max(1, size) * _oversampling(size)
    font = _opened(face, 1 if face == "title" else points)
    if font.point_size != points:
        font.point_size = points
    return font


def _font_for(text: str, face: Face, size: int) -> pygame.Font:
    return _font("sans" if face == "italic" and _NOT_IN_ITALIC.search(text) else face, size)


def line_height(size: int) -> int:
    return round(size * LEADING)


@lru_cache(maxsize=8192)
def width(text: str, size: int, face: Face = "sans") -> int:
    return -(-_font_for(text, face, size).size(clean(text))[0] // _oversampling(size))


def render(text: str, size: int, colour: str, face: Face = "sans") -> pygame.Surface:
    """One line, `line_height(size)` high. The surface is shared: copy it before changing it."""
    key = (text[:LONGEST_LINE], size, colour, face)
    return _rendered.get(key) or _rendered.put(key, _draw(clean(text), size, colour, face))


def _draw(text: str, size: int, colour: str, face: Face) -> pygame.Surface:
    font, times = _font_for(text, face, size), _oversampling(size)
    wide, high = width(text, size, face), line_height(size)
    large = pygame.Surface((wide * times, high * times), pygame.SRCALPHA)
    if wide:
        large.fill((*pygame.Color(colour)[:3], 0))
        top = size * times - font.get_ascent()
        large.blit(font.render(text, True, colour), (0, top), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(large, (wide, high))


def _fitting(text: str, size: int, room: float, face: Face, tail: str = "") -> int:
    """How many of the first letters fit, with `tail` after them."""
    lengths = range(1, min(len(text), LONGEST_LINE - 1) + 1)
    return bisect_right(lengths, room, key=lambda n: width(text[:n] + tail, size, face))


def ellipsis(text: str, size: int, room: float, face: Face = "sans") -> str:
    """`text`, cut short with an ellipsis if it is wider than `room`."""
    text = clean(text)
    if width(text, size, face) <= room:
        return text
    if width("…", size, face) > room:
        return ""
    return text[: _fitting(text, size, room, face, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def fit(text: str, size: int, room: float, face: Face = "sans", least: float = 0.8) -> tuple[str, int]:
    """The text and size that fit `room`: shrunk to `least` of its size at most, and only then cut."""
    text, smallest = clean(text), round(size * least)
    while size > smallest and width(text, size, face) > room:
        size -= 1
    return ellipsis(text, size, room, face), size


def wrap(text: str, size: int, room: float, face: Face = "sans", most: int = 400) -> list[str]:
    """At most `most` lines no wider than `room`, broken at line ends, at spaces, or inside a long word."""
    lines: list[str] = []
    for paragraph in text[: most * LONGEST_LINE].splitlines() or [""]:
        rest = paragraph
        while True:
            if len(lines) == most:
                lines[-1] = ellipsis(lines[-1] + "…", size, room, face)
                return lines
            end = line_end(rest, size, room, face)
            lines.append(clean(rest[:end]).rstrip())
            rest = rest[end:].lstrip(" ")
            if not rest:
                break
    return lines


def line_end(text: str, size: int, room: float, face: Face = "sans") -> int:
    """Where the first wrapped line of a paragraph ends."""
    if len(text) < LONGEST_LINE and width(text, size, face) <= room:
        return len(text)
    end = max(1, _fitting(text, size, room, face))
    return text.rfind(" ", 0, end + 1) + 1 or end

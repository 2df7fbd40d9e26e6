"""The small pictures that are laid over the board: chips, tags, and each fighter's name and health."""

from functools import lru_cache

import pygame as pg
from pygame import Rect, Surface

from game.model.scenario import Colour
from game.ui.art import icons
from game.ui.art.cache import MIB, SurfaceCache
from game.ui.art.paint import (
    BROWN,
    CREAM,
    INK,
    NIGHT,
    PALE_SIDES,
    PAPER,
    SIDE_COLOURS,
    blank,
    outlined,
    path,
    rect,
    render,
)
from game.ui.board.overlays import Tag
from game.ui.board.signs import CRIMSON, WHITE
from game.ui.kit import text
from game.words.names import split_number

_LONGEST = 290
_LOW = 1 / 3
_NARROWEST = 0.64
"""How far a name may be squeezed before it is cut."""
_SNUG = 0.8
"""How far before it takes the whole plate, and the hit points move up out of its way."""
_SHIELDS: dict[Colour, str] = {
    "blue": "M2 3H30V17Q30 26 16 31Q2 26 2 17Z",
    "orange": "M10 2H22L31 11V21L22 30H10L1 21V11Z",
    "green": "M1 16A15 15 0 1 1 31 16A15 15 0 1 1 1 16Z",
    "purple": "M16 1L30 10V30H2V10Z",
}
"""The shapes of the sides' portraits and badges, widened to hold a number."""
baked = SurfaceCache(4 * MIB)


def _panel(size: tuple[int, int], fill: str, rim: str, scale: float) -> Surface:
    line = max(1.0, 1.4 * scale)
    return render(
        rect((line, line, size[0] - 2 * line, size[1] - 2 * line), fill, rim, line, 1, 5 * scale), size
    )


def chip(words: str, icon: str, fill: str, rim: str, ink: str, size: int) -> Surface:
    """A line of text on a plate, after an icon if there is one."""

    def bake() -> Surface:
        line = text.render(text.ellipsis(words, size, _LONGEST * size / 14, "bold"), size, ink, "bold")
        pad, lead = size // 2, round(size * 1.4) if icon else 0
        plate = _panel((line.width + lead + 2 * pad, line.height + pad), fill, rim, size / 14)
        plate.blit(line, (pad + lead, pad // 2))
        if icon:
            mark = icons.icon(icon, round(size * 1.15), ink)
            plate.blit(mark, mark.get_rect(midleft=(pad, plate.height // 2)))
        return plate

    return baked.fetch((words, icon, fill, rim, ink, size), bake)


def tag_plate(tag: Tag, scale: float) -> Surface:
    pad, room = round(7 * scale), _LONGEST * scale
    large, small = round(15 * scale), round(13 * scale)
    lines = [text.render(text.ellipsis(tag.title, large, room, "title"), large, INK, "title")]
    if tag.note:
        lines.append(text.render(text.ellipsis(tag.note, small, room, "semi"), small, BROWN, "semi"))
    body = (
        icons.body_diagram(tag.open_part, round(44 * scale), body=tag.body, bare=tag.bare)
        if tag.open_part
        else blank((0, 0))
    )
    left, tall = pad + body.width + (pad // 2 if tag.open_part else 0), sum(line.height for line in lines)
    size = (left + max(line.width for line in lines) + pad, max(tall, body.height) + pad + 2)
    plate = _panel(size, PAPER, INK, scale)
    plate.blit(body, (pad - 2, (plate.height - body.height) // 2))
    top = (plate.height - tall) // 2
    for line in lines:
        top = plate.blit(line, (left, top)).bottom
    return plate


def sign(name: str, px: int) -> Surface:
    plate = _panel((px, px), NIGHT, CREAM, px / 26)
    mark = icons.icon(name, round(px * 0.7), "#ff9c84" if name in icons.HARMS else CREAM)
    plate.blit(mark, mark.get_rect(center=(px // 2, px // 2)))
    return plate


def floating(word: str, size: int, colour: str) -> Surface:
    line, edge = text.render(word, size, colour, "bold"), max(2, size // 14)
    padded = blank((line.width + 2 * edge, line.height + 2 * edge))
    padded.blit(line, (edge, edge))
    return outlined(padded, edge)


def _squeezed(name: str, size: int, room: int, ink: str, face: text.Face = "semi") -> Surface:
    """A name in `room` pixels. Its number is the last thing to go."""
    words, number = split_number(name)
    tail = f" {number}" * bool(number)
    words = text.ellipsis(words, size, room / _NARROWEST - text.width(tail, size, face), face)
    line = text.render(words + tail, size, ink, face)
    return pg.transform.smoothscale(line, (room, line.height)) if line.width > room else line


@lru_cache(maxsize=128)
def _hit_points(hp: int, colour: Colour, low: bool, px: int) -> Surface:
    """The number, on the shape of its side. It turns crimson when `low`."""
    livery, inked = SIDE_COLOURS[colour], colour in PALE_SIDES and not low
    fill = CRIMSON.main if low else livery.light if inked else livery.dark
    badge = render(path(_SHIELDS[colour], fill, INK if inked else CREAM, 2), (px, px), (0, 0, 32, 32))
    if hp > 99:
        badge = pg.transform.smoothscale(badge, (px * 7 // 5, px))
    number = _squeezed(str(hp), round(px * 0.72), badge.width - 3, INK if inked else WHITE, "bold")
    badge.blit(number, number.get_rect(center=(badge.width / 2, px * 0.45)))
    return badge


def health_bar(colour: Colour, hp: int, most: int, size: tuple[int, int]) -> Surface:
    livery, bar = SIDE_COLOURS[colour], blank(size)
    bar.fill(INK)
    if hp > 0:
        full = max(1, round((size[0] - 2) * min(1, hp / most)))
        bar.fill(livery.main if colour in PALE_SIDES else livery.light, (1, 1, full, size[1] - 2))
    return bar


def name_plate(name: str, colour: Colour, hp: int, most: int, width: int, size: int, acting: bool) -> Surface:
    """Hit points, then a name over a bar. Pale sides write dark on light, so as to differ in grey too."""
    livery, pale = SIDE_COLOURS[colour], colour in PALE_SIDES
    number = _hit_points(hp, colour, hp <= most * _LOW, round(size * 1.55))
    stacked = bool(name) and text.width(name, size, "semi") * _SNUG > width - number.width - 1
    left, lift = (0, size + 2) if stacked else (number.width - 2, 0)
    line = _squeezed(name, size, max(1, width - left - 3), INK if pale or acting else WHITE)
    wide = max(number.width, min(width, left + max(line.width + 7, 2 * size)))
    plate = blank((wide, number.height + lift))
    bar = health_bar(colour, hp, most, (plate.width - left, max(4, size // 3 + 1)))
    if name:
        face = Rect(left, plate.height - bar.height - size - 1, bar.width, size + 2)
        plate.fill(INK, face)
        plate.fill(WHITE if acting else livery.light if pale else livery.dark, face.inflate(-2, -2))
        plate.blit(line, (face.centerx - line.width // 2 + 1, face.top - round(size * 0.12)))
    plate.blit(bar, (left, plate.height - bar.height))
    plate.blit(number)
    return plate


def advantage_arrow(words: str, colour: Colour, angle: int, px: int) -> Surface:
    """An arrowhead in the holder's colour that points at the loser, with its words upright in it."""
    livery, pale = SIDE_COLOURS[colour], colour in PALE_SIDES
    shape = "M-13 -11H3L3 -16L21 0L3 16L3 11H-13Z" if words else "M-7 -9L11 0L-7 9Z"
    body = path(shape, "none", INK if pale else CREAM, 4) + path(shape, livery.light if pale else livery.dark)
    arrow = render(f'<g transform="rotate({angle})">{body}</g>', (px, px), (-23, -23, 46, 46))
    line = text.render(words, round(px * (0.42 if len(words) < 3 else 0.35)), INK if pale else WHITE, "bold")
    arrow.blit(line, line.get_rect(center=(px / 2, px * 0.47)))
    return arrow

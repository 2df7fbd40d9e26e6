"""The plain wash: one colour to a square, ready at once for a map of any size."""

import pygame as pg
from pygame import Rect, Surface

from game.model.grid import PROPS, Grid
from game.ui.art.terrain.drawings.bridges import TIMBER
from game.ui.art.terrain.patch import bounds
from game.ui.art.terrain.washes import TABLE, stretch

PLAIN = {
    ".": "#a5ad70", ":": "#d6c08f", "_": "#cdbd98", "=": "#b8966a", ",": "#80684a",
    ";": "#6f7d40",    "%": "#968e7c", "-": "#9fc0ac", "~": "#528b8e", "#": "#6f685c", "T": "#46643f",
    "+": "#96854f", "|": "#b9b69a", "^": "#cfcd8a", "D": "#a85c32", "/": "#c4ab80", "*": "#d9622a",
    "x": "#231c24",
    "house": "#8f8378", "tent": "#cfc3a4", "wheat": "#c9ac5c", "hoard": "#d9b04c",
}  # fmt: skip
"""The one colour of each kind of square, and of the props that are not plain timber."""


def plain_wash(grid: Grid) -> Surface:
    """The map at a pixel to a square, on a table that reaches a pixel above and left, and two beyond."""
    squares = pg.image.frombytes("".join(grid.rows).encode(), (grid.width, grid.height), "P")
    squares.set_palette([pg.Color(PLAIN.get(chr(code), TABLE)) for code in range(128)])
    plain = Surface((grid.width + 3, grid.height + 3), 0, 32)
    plain.fill(TABLE)
    board = plain.subsurface((1, 1), squares.size)
    board.blit(squares)
    for prop in grid.props:
        if PROPS[prop.kind] or prop.kind in PLAIN:
            board.fill(PLAIN.get(prop.kind, TIMBER), bounds(prop))
    return plain


def softened(plain: Surface, area: Rect, size: tuple[int, int]) -> Surface:
    """Some squares of a plain wash enlarged, each colour running a little into the next."""
    squares = plain.subsurface(area.left + 1, area.top + 1, area.width + 1, area.height + 1)
    return stretch(
        pg.transform.scale_by(squares, 4).subsurface(0, 0, area.width * 4 + 1, area.height * 4 + 1), size
    )

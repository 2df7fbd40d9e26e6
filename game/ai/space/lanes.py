"""The squares that a charge could come up to, all at once, by the shadows that bodies and ground cast."""

from functools import lru_cache

from game.ai.space.bitboard import MARGIN, Squares, bitboard
from game.model.grid import Grid, Square
from game.rules.distance import feet
from game.rules.routes import straight_lane


@lru_cache(maxsize=32)
def _shadows(width: int, far: int) -> tuple[int, Squares, dict[int, Squares]]:
    """Round a square's bit: the squares within `far` feet, and those that each one blocks the lane to."""
    radius, stride = min(far // 5, MARGIN, width - 1), width + MARGIN
    tall = min(far // 5, MARGIN)
    centre, disc, shadows = tall * stride + radius, 0, dict[int, Squares]()
    for dy in range(-tall, tall + 1):
        for dx in range(-radius, radius + 1):
            if feet(abs(dx), abs(dy)) <= far:
                end = 1 << centre + dy * stride + dx
                disc |= end
                for x, y in straight_lane((0, 0), (dx, dy))[:-1]:
                    length = centre + y * stride + x + 1
                    shadows[length] = shadows.get(length, 0) | end
    return centre, disc, shadows


def shaded(grid: Grid, at: Square, far: int, blocks: Squares) -> Squares:
    """The squares to which one of `blocks` bars the lane from `at`."""
    centre, disc, shadows = _shadows(grid.width, far)
    origin = at[1] * (grid.width + MARGIN) + at[0]
    near = blocks << centre >> origin & disc
    hidden = 0
    while near:
        length = near.bit_length()
        hidden |= shadows.get(length, 0)
        near ^= 1 << length - 1
    return hidden << origin >> centre


@lru_cache(maxsize=1 << 11)
def open_lanes(grid: Grid, span: int, at: Square, far: int) -> Squares:
    """The squares that a straight run from `at` comes up to, if nobody is in the way."""
    board = bitboard(grid, span)
    return within(grid, at, far) & ~shaded(grid, at, far, board.whole & ~board.plain)


@lru_cache(maxsize=1 << 11)
def within(grid: Grid, at: Square, far: int) -> Squares:
    board, (centre, disc, _) = bitboard(grid, 1), _shadows(grid.width, far)
    return disc << at[1] * board.stride + at[0] >> centre & board.whole

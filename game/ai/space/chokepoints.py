"""Gates, bridges and alleys: the short straight runs of ground that are a long way round if barred."""

from functools import lru_cache

from game.ai.space.bitboard import BitBoard, Squares, bitboard, spread
from game.model.grid import Grid

_WIDEST = 7
_LONG_WAY_ROUND = 12
"""In half squares."""


@lru_cache(maxsize=8)
def chokepoints(grid: Grid) -> list[Squares]:
    board = bitboard(grid, 1)
    found = []
    for (dx, dy), across in (((0, 1), 1), ((1, 0), board.stride)):
        for x, y in sorted(grid.walkable):
            if (x - dx, y - dy) not in grid.walkable:
                line = [(x + dx * i, y + dy * i) for i in range(_WIDEST + 1)]
                length = next((i for i, square in enumerate(line) if square not in grid.walkable), 0)
                if length and _divides(board, run := board.of(line[:length]), across):
                    found.append(run)
    return found


def _divides(board: BitBoard, run: Squares, across: int) -> bool:
    along = board.stride + 1 - across
    wide = spread(run, (-along, 0, along))
    before, behind = wide >> across & board.room, wide << across & board.room
    return (
        bool(before and behind) and not board.flood(before, _LONG_WAY_ROUND, run, until=behind)[-1] & behind
    )

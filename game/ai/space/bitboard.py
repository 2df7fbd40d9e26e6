"""Sets of squares as the bits of one number, so that a whole frontier takes a step at once.

Which steps exist, and what they cost, is read from the rules' own `links`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import attrgetter, or_

from game.model.components import Position, Reach
from game.model.grid import Grid, Square, space
from game.model.state import Crowd, Fighter
from game.rules.ground import PLAIN_STEP, Links, fits
from game.rules.reach import reach_offsets
from game.rules.routes import Path

Squares = int
"""A bit for each square. For a big fighter it is the square of its top left."""
Rings = list[Squares]
"""The squares first reached at each cost, in half squares."""
Steps = tuple[Squares, ...]
"""For each of `DIRECTIONS`, the squares from which that step may be taken."""

DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1))
_position = attrgetter("position")
_BODIES_KEPT = 1 << 11
BESIDE = Reach(0, 5)
MARGIN = 24
"""Spare columns, so that a reach or a charge does not wrap from one row into the next."""


class BitBoard:
    """One map, for fighters of one span."""

    def __init__(self, grid: Grid, span: int) -> None:
        self.span, self.stride = span, grid.width + MARGIN
        links, room = Links(grid, span), [at for at in grid.walkable if fits(grid, at, span)]
        leaving: dict[Square, list[Square]] = {direction: [] for direction in DIRECTIONS}
        entering: dict[tuple[bool, int], set[Square]] = {}
        for at in room:
            for to, cost in links[at].items():
                dx, dy = to[0] - at[0], to[1] - at[1]
                leaving[dx, dy].append(at)
                entering.setdefault((bool(dx and dy), cost), set()).add(to)
        self.whole = sum((1 << grid.width) - 1 << y * self.stride for y in range(grid.height))
        self.room, self.body = self.of(room), _Bodies(self)
        self.steps: Steps = tuple(self.of(leaving[direction]) for direction in DIRECTIONS)
        self._costs = [(diagonal, cost, self.of(ends)) for (diagonal, cost), ends in sorted(entering.items())]
        self._back = [(bool(dx and dy), dy * self.stride + dx) for dx, dy in DIRECTIONS]
        self._dearest = max([2 * PLAIN_STEP, *(cost for _, cost in entering)])
        self._rough = [(diagonal, cost, ends) for diagonal, cost, ends in self._costs if cost > PLAIN_STEP]
        self.plain = self.of(to for (_, cost), ends in entering.items() if cost <= PLAIN_STEP for to in ends)

    def bit(self, at: Square) -> Squares:
        return 1 << at[1] * self.stride + at[0]

    def of(self, squares: Iterable[Square]) -> Squares:
        found, stride = 0, self.stride
        for x, y in squares:
            if x >= 0 and y >= 0:
                found |= 1 << y * stride + x
        return found

    def square(self, squares: Squares) -> Square:
        """The last of them, reading the map as a page."""
        y, x = divmod(squares.bit_length() - 1, self.stride)
        return x, y

    def touching(self, squares: Iterable[Square]) -> Squares:
        """Where a fighter would stand on one of `squares`."""
        span = self.span
        if span > 1:
            squares = [at for x, y in squares for at in space((x - span + 1, y - span + 1), span)]
        return self.of(squares) & self.room

    def bodies(self, fighters: Iterable[Fighter]) -> Squares:
        return reduce(or_, map(self.body.__getitem__, map(_position, fighters)), 0)

    def teams(self, crowd: Crowd, but: str) -> dict[str, Squares]:
        """The `bodies` of each team, without one fighter's."""
        return _teams(self, crowd, but)

    def step_from(self, here: Squares, steps: Steps) -> Squares:
        """The squares that are one of `steps` away."""
        east, west, south, north, south_east, north_west, south_west, north_east = steps
        row = self.stride
        found = (here & east) << 1 | (here & west) >> 1
        found |= ((here & south_east) << 2 | (here & south) << 1 | here & south_west) << row - 1
        return found | ((here & north_west) >> 2 | (here & north) >> 1 | here & north_east) >> row - 1

    def struck_from(self, squares: Squares, reach: Reach, span: int) -> Squares:
        """Where a fighter is in the reach of one `span` across who stands on any of `squares`."""
        return spread(squares, _shifts(self.stride, reach, span, self.span, 1)) & self.room

    def striking(self, target: Fighter, reach: Reach) -> Squares:
        """Where a fighter has `target` in its reach, walls aside."""
        return _striking(self, target.position, reach)

    @lru_cache(maxsize=1 << 9)  # noqa: B019
    def flood(
        self,
        start: Squares,
        most: int,
        shut: Squares = 0,
        steps: Steps | None = None,
        until: Squares = 0,
        past: int = 0,
    ) -> Rings:
        """Walk out from `start`, round `shut`, to a cost of `most` or so far `past` meeting `until`."""
        east, west, south, north, south_east, north_west, south_west, north_east = steps or self.steps
        row, rough, plain, dearest = self.stride, self._rough, self.plain, self._dearest
        unseen = self.room & ~shut | start
        rings, last, spent = [start] + [0] * dearest, 0, 0
        while spent <= last and spent <= most:
            rings.append(0)
            if ring := rings[spent]:
                ring = rings[spent] = ring & unseen
            spent += 1
            if not ring:
                continue
            if until and ring & until:
                most, until = min(most, spent - 1 + past), 0
            unseen ^= ring
            last = spent - 1 + dearest
            if spent >= most:
                continue  # no step is cheap enough
            straight = (ring & east) << 1 | (ring & west) >> 1 | (ring & south) << row | (ring & north) >> row
            slant = ((ring & south_east) << 2 | ring & south_west) << row - 1
            slant |= ((ring & north_west) >> 2 | ring & north_east) >> row - 1
            level, across = straight & plain, slant & plain
            rings[spent + PLAIN_STEP - 2] |= level
            rings[spent + PLAIN_STEP - 1] |= across
            if level != straight or across != slant:
                for diagonal, cost, ends in rough:
                    rings[spent - 1 + cost] |= (slant if diagonal else straight) & ends
        return rings[:spent]

    def path(self, rings: Rings, to: Squares, steps: Steps | None = None) -> Path:
        """The way that `flood` came to the square `to`."""
        spent, squares = cost_in(rings, to), []
        ways = list(zip(self._back, steps or self.steps, strict=True))
        while spent:
            squares.append(self.square(to))
            costs = [spent + 1, spent + 1]
            for diagonal, cost, ends in self._costs:
                if ends & to:
                    costs[diagonal] = cost
            for (diagonal, shift), allowed in ways:
                if (before := spent - costs[diagonal]) >= 0 and (
                    came := (to >> shift if shift > 0 else to << -shift) & rings[before] & allowed
                ):
                    to, spent = came, before
                    break
        return tuple(reversed(squares))


@lru_cache(maxsize=12)
def bitboard(grid: Grid, span: int) -> BitBoard:
    return BitBoard(grid, span)


@lru_cache(maxsize=4)
def _teams(board: BitBoard, crowd: Crowd, but: str) -> dict[str, Squares]:
    found, absent, bodies = {}, crowd.fighters.get(but), board.body
    for team, members in crowd.teams.items():
        squares = 0
        for fighter in members:
            if fighter is not absent:
                squares |= bodies[fighter.position]
        found[team] = squares
    return found


class _Bodies(dict[Position, Squares]):
    """Where a fighter would overlap one who stands here."""

    def __init__(self, board: BitBoard) -> None:
        self._board = board

    def __missing__(self, position: Position) -> Squares:
        if len(self) >= _BODIES_KEPT:
            self.clear()
        self[position] = found = self._board.touching(space(position.at, position.span))
        return found


@lru_cache(maxsize=1 << 11)
def _striking(board: BitBoard, target: Position, reach: Reach) -> Squares:
    shifts = _shifts(board.stride, reach, board.span, target.span, -1)
    return spread(board.bit(target.at), shifts) & board.room


@lru_cache(maxsize=256)
def _shifts(stride: int, reach: Reach, span: int, target_span: int, sign: int) -> tuple[int, ...]:
    return tuple(sign * (y * stride + x) for x, y in reach_offsets(reach, span, target_span))


def spread(squares: Squares, shifts: Iterable[int]) -> Squares:
    found = 0
    for shift in shifts:
        found |= squares << shift if shift > 0 else squares >> -shift
    return found


def union(sets: Iterable[Squares]) -> Squares:
    found = 0
    for squares in sets:
        found |= squares
    return found


def each(squares: Squares) -> Iterator[Squares]:
    while squares:
        one = 1 << squares.bit_length() - 1
        yield one
        squares ^= one


def nearest_first(rings: Rings, squares: Squares) -> list[Squares]:
    """`each` of them, ring by ring, and last any that are in no ring."""
    found = []
    for ring in (*rings, squares):
        ring &= squares
        squares ^= ring
        while ring:
            found.append(one := 1 << ring.bit_length() - 1)
            ring ^= one
    return found


def cost_in(rings: Sequence[Squares], squares: Squares) -> int:
    """The first ring that meets `squares`, or one past the last."""
    for cost, ring in enumerate(rings):
        if ring & squares:
            return cost
    return len(rings)

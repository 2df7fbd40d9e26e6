"""Walls and bodies between an attacker and its target: cover, and no attack at all.

Lines join the corners of squares. Corner (x, y) is the top left of square (x, y).
"""

from functools import lru_cache
from math import gcd

from game.model.components import Position
from game.model.grid import Grid, Square, space
from game.model.state import Crowd, Fighter, State
from game.rules.distance import separation

Corner = tuple[int, int]
_Body = tuple[int, int, int]
"""A third fighter's column and row, from the attacker's, and its span."""
_OFFSETS: dict[Square, Square] = {}
"""One tuple for each, which the kept lines share. On the largest map their own would take 30 MiB."""
_NONE = frozenset[Square]()


def barred(grid: Grid, attacker: Position, target: Position) -> bool:
    """Whether walls allow no attack."""
    dx, dy = separation(attacker, target)
    if dx <= 1 and dy <= 1:
        return dx == dy == 1 and _corner_walls(grid, attacker, target) == 2
    return _walled_off(grid, attacker, target)


def in_sight(grid: Grid, start: Corner, end: Corner) -> bool:
    """Whether no wall stops a line. With no such line between them, fighters who are apart are `barred`."""
    return start == end or _clear(grid.walls, _seams(grid), start, end)


def has_cover(state: State, attacker: Fighter, target: Fighter) -> bool:
    a, b = attacker.position, target.position
    dx, dy = separation(a, b)
    if dx <= 1 and dy <= 1:
        return dx == dy == 1 and _corner_walls(state.grid, a, b) > 0
    profile = attacker.profile
    past = profile.team if state.scenario.rules.second_rank and attacker.arms.held.reach else None
    return _covered(state.grid, state.crowd, a, b, (profile.id, target.profile.id), past)


@lru_cache(maxsize=64)
def _covered(
    grid: Grid, crowd: Crowd, a: Position, b: Position, pair: tuple[str, str], past: str | None
) -> bool:
    """For a `pair` who are apart. The bodies of the team that it strikes `past` are not in the way."""
    (ax, ay), (bx, by), ours, theirs = a.at, b.at, a.span, b.span
    left, top = ax if ax < bx else bx, ay if ay < by else by
    right, bottom = max(ax + ours, bx + theirs), max(ay + ours, by + theirs)
    # From the middle of one to the middle of the other, doubled so that middles are whole numbers.
    x0, y0 = 2 * ax + ours, 2 * ay + ours
    run, rise = 2 * bx + theirs - x0, 2 * by + theirs - y0
    length, widest = abs(run) + abs(rise), ours if ours > theirs else theirs
    bodies = []
    for x, y, span, third in crowd.inside(left, top, right, bottom):
        if (
            top - span < y < bottom
            and left - span < x < right
            and third.profile.id not in pair
            # No line between the two strays far from that one.
            and abs(run * (2 * y + span - y0) - rise * (2 * x + span - x0)) < length * (widest + span)
            and third.profile.team != past
        ):
            bodies.append((x - ax, y - ay, span))
    if _walls_near(grid, a, b):
        return _screened(grid, a, b, tuple(bodies))
    return bool(bodies) and _screened(
        None, Position((0, 0), ours), Position((bx - ax, by - ay), theirs), tuple(bodies)
    )


def _corner_walls(grid: Grid, a: Position, b: Position) -> int:
    """How many walls flank the corner at which two spaces meet diagonally."""
    x, y = max(a.at[0], b.at[0]), max(a.at[1], b.at[1])
    walls = grid.walls
    if (a.at[0] < b.at[0]) == (a.at[1] < b.at[1]):
        return ((x - 1, y) in walls) + ((x, y - 1) in walls)
    return ((x - 1, y - 1) in walls) + ((x, y) in walls)


@lru_cache(maxsize=1 << 14)
def _screened(walled: Grid | None, a: Position, b: Position, bodies: tuple[_Body, ...]) -> bool:
    """Whether each of the attacker's corners has a line stopped to each of the target's squares.

    With no wall near there is no need of a grid, and the answer holds anywhere on any map.
    """
    x, y = a.at
    walls, seams = (walled.walls, _seams(walled)) if walled else (_NONE, _NONE)
    for start in space((0, 0), a.span + 1):
        for square in space((b.at[0] - x, b.at[1] - y), b.span):
            for end in space(square, 2):
                if _any_crossed(start, end, bodies) or (
                    walls and not _clear(walls, seams, (x + start[0], y + start[1]), (x + end[0], y + end[1]))
                ):
                    break
            else:
                return False
    return True


def _any_crossed(start: Corner, end: Corner, bodies: tuple[_Body, ...]) -> bool:
    """Whether a line passes through the inside of a space. Grazing it does not count."""
    (x0, y0), (x1, y1) = start, end
    run, rise = x1 - x0, y1 - y0
    length = abs(run) + abs(rise)
    for x, y, span in bodies:
        if (
            abs(run * (2 * (y - y0) + span) - rise * (2 * (x - x0) + span)) < length * span
            and (x0 > x or x1 > x)
            and (x0 < x + span or x1 < x + span)
            and (y0 > y or y1 > y)
            and (y0 < y + span or y1 < y + span)
        ):
            return True
    return False


@lru_cache(maxsize=1 << 14)
def _walled_off(grid: Grid, a: Position, b: Position) -> bool:
    if not _walls_near(grid, a, b):
        return False
    walls, seams, ends = grid.walls, _seams(grid), space(b.at, b.span + 1)
    for start in space(a.at, a.span + 1):
        for end in ends:
            if _clear(walls, seams, start, end):
                return False
    return True


@lru_cache(maxsize=1 << 12)
def _walls_near(grid: Grid, a: Position, b: Position) -> bool:
    """Whether a wall, other than the rim, lies in or beside the box round two spaces."""
    rows = _wall_rows(grid)
    left, right = max(0, min(a.at[0], b.at[0]) - 1), max(a.at[0] + a.span, b.at[0] + b.span)
    top, bottom = max(0, min(a.at[1], b.at[1]) - 1), max(a.at[1] + a.span, b.at[1] + b.span)
    columns = (2 << right) - (1 << left)
    return any(map(columns.__and__, rows[top : bottom + 1]))


@lru_cache(maxsize=16)
def _wall_rows(grid: Grid) -> list[int]:
    """Each row's walls, a bit to a column."""
    rows = [0] * grid.height
    for x, y in grid.walls:
        if (x, y) in grid:
            rows[y] |= 1 << x
    return rows


@lru_cache(maxsize=16)
def _seams(grid: Grid) -> frozenset[Corner]:
    """The corners at which two walls touch diagonally, with a way between them to seal."""
    walls = grid.walls
    found = set()
    for x, y in walls:
        for side in (-1, 1):
            if (x + side, y + 1) in walls and (x + side, y) not in walls and (x, y + 1) not in walls:
                found.add((x + (side > 0), y + 1))
    return frozenset(found)


def _clear(walls: frozenset[Square], seams: frozenset[Corner], start: Corner, end: Corner) -> bool:
    x, y = start
    squares, between, corners = _line(end[0] - x, end[1] - y)
    for i, j in squares:
        if (x + i, y + j) in walls:
            return False
    for i, j, k, m in between:
        if (x + i, y + j) in walls and (x + k, y + m) in walls:
            return False
    for i, j in corners if seams else ():  # noqa: SIM110
        if (x + i, y + j) in seams:
            return False
    return True


@lru_cache(maxsize=1 << 12)
def _line(dx: int, dy: int) -> tuple[list[Square], list[tuple[int, int, int, int]], list[Corner]]:
    """From corner (0, 0): the squares a line crosses, the pairs it runs between, and the corners it meets."""
    parts = gcd(dx, dy)
    corners = [(dx // parts * i, dy // parts * i) for i in range(parts + 1)]
    if dx == 0:
        return [], [(-1, y, 0, y) for y in range(min(0, dy), max(0, dy))], corners
    if dy == 0:
        return [], [(x, -1, x, 0) for x in range(min(0, dx), max(0, dx))], corners
    wide, tall = abs(dx), abs(dy)
    squares = [
        (x if dx > 0 else -1 - x, y if dy > 0 else -1 - y)
        for x in range(wide)
        for y in range(x * tall // wide, -(-(x + 1) * tall // wide))
    ]
    return list(map(_OFFSETS.setdefault, squares, squares)), [], corners

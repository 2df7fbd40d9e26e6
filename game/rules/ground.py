"""Where a fighter fits, and what each step costs.

Costs are counted in halves of a square: 2 straight, 3 diagonally, doubled on difficult ground. Rounding the
sum down gives the 5, 10, 5, 10 of diagonals with no count to carry.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from game.model.checks import Modifiers
from game.model.components import Position
from game.model.grid import Grid, Square, space
from game.model.numbers import ASTRIDE_PENALTY, CLIMB_TIMES, DIFFICULT_TIMES, HIGH_GROUND_BONUS, SQUARE_FEET
from game.model.state import Fighter

_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
PLAIN_STEP = 3
"""The most that a step onto open ground costs."""


def halves_to_feet(halves: int) -> int:
    return halves // 2 * SQUARE_FEET


def feet_to_halves(feet: int) -> int:
    """The dearest path that `feet` pays for."""
    return feet // SQUARE_FEET * 2 + 1


def touching(a: Square, b: Square) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def fits(grid: Grid, at: Square, span: int) -> bool:
    return at in grid.walkable if span == 1 else grid.walkable.issuperset(space(at, span))


def has_room(grid: Grid, at: Square, span: int) -> bool:
    """Whether a fighter can be put there. It can only walk into a shut door."""
    return fits(grid, at, span) and grid.doors.isdisjoint(space(at, span))


def lie_of_land(grid: Grid, attacker: Position, target: Position) -> Modifiers:
    """What the ground adds to an attack. A big fighter is on a hill if all of it is."""
    found: Modifiers = ()
    if grid.hills:
        above, level = (grid.hills.issuperset(space(each.at, each.span)) for each in (attacker, target))
        found += (("high_ground", HIGH_GROUND_BONUS),) * (above and not level)
    if grid.fences and not grid.fences.isdisjoint(space(attacker.at, attacker.span)):
        found += (("astride", ASTRIDE_PENALTY),)
    return found


def cuts_corner(grid: Grid, span: int, start: Square, to: Square) -> bool:
    """Whether a step is a diagonal past a wall."""
    if start[0] == to[0] or start[1] == to[1]:
        return False
    return not grid.walls.isdisjoint(space((to[0], start[1]), span) + space((start[0], to[1]), span))


class Links(dict[Square, dict[Square, int]]):
    """For each square, the squares one legal step away and their costs. Worked out as they are asked for."""

    def __init__(self, grid: Grid, span: int) -> None:
        self._grid, self._span = grid, span

    def __missing__(self, at: Square) -> dict[Square, int]:
        grid, span, (x, y) = self._grid, self._span, at
        found = {}
        for dx, dy in _DIRECTIONS:
            to = (x + dx, y + dy)
            if not fits(grid, to, span) or (dx and dy and cuts_corner(grid, span, at, to)):
                continue
            cost = 3 if dx and dy else 2
            if not grid.difficult.isdisjoint(squares := space(to, span)):
                cost *= DIFFICULT_TIMES if grid.fences.isdisjoint(squares) else CLIMB_TIMES
            found[to] = cost
        self[at] = found  # only when whole, since other threads read it
        return found


@lru_cache(maxsize=12)
def links(grid: Grid, span: int) -> Links:
    return Links(grid, span)


def joined_to(grid: Grid, span: int, starts: Iterable[Square]) -> set[Square]:
    """Every square that can be walked to from one of `starts`, whoever is in the way."""
    steps, found = links(grid, span), set(starts)
    edge = list(found)
    while edge:
        fresh = steps[edge.pop()].keys() - found
        found |= fresh
        edge += fresh
    return found


def path_halves(grid: Grid, span: int, squares: Sequence[Square]) -> int:
    """What a legal path costs, from its first square."""
    steps = links(grid, span)
    return sum([steps[start][to] for start, to in pairwise(squares)])


def path_length(squares: Sequence[Square]) -> int:
    """In feet, ignoring difficult ground."""
    return halves_to_feet(sum(2 + (a[0] != b[0] and a[1] != b[1]) for a, b in pairwise(squares)))


def overlapping(fighters: Iterable[Fighter], span: int) -> set[Square]:
    """The top-left squares at which a space `span` across would overlap one of `fighters`."""
    found: set[Square] = set()
    for fighter in fighters:
        position = fighter.position
        if span == position.span == 1:
            found.add(position.at)
        else:
            x, y = position.at
            found.update(space((x - span + 1, y - span + 1), position.span + span - 1))
    return found

"""A host by its rows and columns, so that those in one part of the field are found at once."""

from itertools import accumulate
from operator import or_

from msgspec import Struct

from game.model.components import Position, Reach


class Ranks(Struct, frozen=True):
    numbers: dict[str, int]
    """Each fighter's, by its id."""
    columns: list[int]
    rows: list[int]
    """For each, a bit for the number of everyone whose top left square comes before it."""
    span: int
    reach: int
    """In squares. Nobody's span or reach is more."""

    def moved(self, number: int, start: Position, to: Position, reach: Reach) -> "Ranks":
        columns = _crossed(self.columns, number, start.at[0], to.at[0])
        rows = _crossed(self.rows, number, start.at[1], to.at[1])
        return Ranks(self.numbers, columns, rows, max(self.span, to.span), max(self.reach, reach.outer // 5))

    def inside(self, left: int, top: int, right: int, bottom: int) -> list[int]:
        """The numbers, rising, of all who may have a square between these lines."""
        spare, found = self.span - 1, []
        both = _between(self.columns, left - spare, right) & _between(self.rows, top - spare, bottom)
        while both:
            found.append(number := both.bit_length() - 1)
            both ^= 1 << number
        return found[::-1]

    def near(self, position: Position) -> list[int]:
        """Of all who may be beside this space, or have it in reach."""
        (x, y), far = position.at, self.reach
        return self.inside(x - far, y - far, x + position.span + far, y + position.span + far)


def _between(lines: list[int], first: int, past: int) -> int:
    if first >= len(lines) or past <= 0:
        return 0
    return lines[past if past < len(lines) else -1] ^ lines[first if first > 0 else 0]


def _crossed(lines: list[int], number: int, start: int, to: int) -> list[int]:
    if start == to:
        return lines
    lines = lines + lines[-1:] * (to + 2 - len(lines))
    for line in range(min(start, to) + 1, max(start, to) + 1):
        lines[line] ^= 1 << number
    return lines


def _lines(places: list[int]) -> list[int]:
    found = [0] * (max(places) + 2)
    for number, place in enumerate(places):
        found[place + 1] |= 1 << number
    return list(accumulate(found, or_))


def ranked(host: list[tuple[str, Position, Reach]]) -> Ranks:
    return Ranks(
        {unit: number for number, (unit, _, _) in enumerate(host)},
        _lines([position.at[0] for _, position, _ in host]),
        _lines([position.at[1] for _, position, _ in host]),
        max([position.span for _, position, _ in host]),
        max(1, max([reach.outer for _, _, reach in host]) // 5),
    )

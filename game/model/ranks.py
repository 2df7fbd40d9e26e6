"""A host by its rows and columns, so that those in one part of the field are found at once."""

from typing import NamedTuple

from game.model.components import Position, Reach


class Ranks(NamedTuple):
    numbers: dict[str, int]
    """Each fighter's, by its id."""
    columns: dict[int, int]
    rows: dict[int, int]
    """For each, a bit for the number of everyone whose top left square is in it."""
    span: int
    reach: int
    """In squares. Nobody's span or reach is more."""

    def moved(self, number: int, start: Position, to: Position, reach: Reach) -> "Ranks":
        columns, rows = self.columns.copy(), self.rows.copy()
        for x, y in (start.at, to.at):
            columns[x], rows[y] = columns.get(x, 0) ^ 1 << number, rows.get(y, 0) ^ 1 << number
        return Ranks(self.numbers, columns, rows, max(self.span, to.span), max(self.reach, reach.outer // 5))

    def inside(self, left: int, top: int, right: int, bottom: int) -> list[int]:
        """The numbers, rising, of all who may have a square between these lines."""
        columns, rows, across, down, found = self.columns, self.rows, 0, 0, []
        for x in range(left - self.span + 1, right):
            across |= columns.get(x, 0)
        for y in range(top - self.span + 1, bottom):
            down |= rows.get(y, 0)
        both = across & down
        while both:
            found.append(number := both.bit_length() - 1)
            both ^= 1 << number
        return found[::-1]

    def near(self, position: Position) -> list[int]:
        """Of all who may be beside this space, or have it in reach."""
        (x, y), far = position.at, self.reach
        return self.inside(x - far, y - far, x + position.span + far, y + position.span + far)


def ranked(host: list[tuple[str, Position, Reach]]) -> Ranks:
    columns, rows = dict[int, int](), dict[int, int]()
    for number, (_, position, _) in enumerate(host):
        x, y = position.at
        columns[x], rows[y] = columns.get(x, 0) | 1 << number, rows.get(y, 0) | 1 << number
    return Ranks(
        {unit: number for number, (unit, _, _) in enumerate(host)},
        columns,
        rows,
        max([position.span for _, position, _ in host]),
        max(1, max([reach.outer for _, _, reach in host]) // 5),
    )

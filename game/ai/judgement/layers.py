"""A layer of weights. Each row is packed into one number, so one product weighs an input for every sum.

That keeps the inner loops out of Python, and whole numbers add up alike on every machine.
"""

from collections.abc import Iterable, Sequence
from operator import mul
from struct import Struct

BITS = 12
ONE = 1 << BITS
"""Weights and inputs are whole numbers of parts of this. So a sum is in parts of its square."""
Row = list[int]
"""One input's weight in each sum."""
Sums = int
"""Sixty-four bits for each. They may be added to others, or multiplied by a whole number."""


def _packed(row: Row) -> Sums:
    return sum([weight << 64 * place for place, weight in enumerate(row)])


class PackedLayer:
    def __init__(self, rows: Sequence[Row], names: Iterable[str] = ()) -> None:
        self._rows = [_packed(row) for row in rows]
        self._named = dict(zip(names, self._rows, strict=False))
        self._format = Struct(f"<{len(rows[0])}q")
        self._halves = _packed([1 << 63] * len(rows[0]))

    def weigh(self, inputs: Iterable[int]) -> Sums:
        found: Sums = sum(filter(None, map(mul, inputs, self._rows)))
        return found

    def weigh_named(self, measures: Iterable[tuple[str, float]]) -> Sums:
        """One that it has no row for counts for nothing."""
        rows = self._named
        return sum([round(size * ONE) * rows[name] for name, size in measures if size and name in rows])

    def read(self, sums: Sums) -> tuple[int, ...]:
        # With half its range added, no sum borrows from the next.
        return self._format.unpack((sums + self._halves ^ self._halves).to_bytes(self._format.size, "little"))


def rectified(sums: Iterable[int], bits: int = BITS) -> list[int]:
    """As the next layer's inputs."""
    return [each >> bits if each > 0 else 0 for each in sums]

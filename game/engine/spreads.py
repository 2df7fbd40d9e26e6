"""Hit points as distributions, for forecasts. Long sums are generators, which pause for the window's sake."""

from collections.abc import Generator, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import add, mul
from typing import TypeVar

from game.model.checks import Odds

T = TypeVar("T")
Slow = Generator[None, None, T]
"""Work that pauses now and then, and returns its result."""

_PRODUCTS_TO_A_PAUSE = 40_000


class Damage:
    """Some of the ways that a blow may go: `shares[n]` is the chance that it deals `least + n`."""

    def __init__(self, odds: Odds) -> None:
        self.least = odds[0][0]
        self.shares = [0.0] * (odds[-1][0] - self.least + 1)
        for damage, share in odds:
            self.shares[damage - self.least] += share
        self.total = sum(self.shares)


UNHURT = Damage(((0, 1.0),))


class Spread:
    """What a fighter who began with `hp` has lost: `shares[n]` is the chance that it is `least + n`."""

    def __init__(self, hp: int, least: int = 0, shares: list[float] | None = None) -> None:
        self.hp, self.least, self.shares = hp, least, shares or [1.0]

    @cached_property
    def mean(self) -> float:
        return sum(lost * share for lost, share in enumerate(self.shares, self.least))

    @cached_property
    def _outlives(self) -> list[float]:
        return list(accumulate(self.shares[:-1]))[::-1]

    @cached_property
    def _succumbs(self) -> list[float]:
        return list(accumulate(reversed(self.shares)))

    def _safe(self, damage: Damage) -> int:
        """How many of the smallest amounts could fell nobody. It is negative if even those could."""
        return self.hp - self.least - len(self.shares) - damage.least + 1

    def standing(self, damage: Damage) -> Iterator[float]:
        """For each amount, from the least, the chance that it is dealt and leaves the fighter up."""
        safe = self._safe(damage)
        sure = [1.0] * min(safe, len(damage.shares))
        return map(mul, damage.shares, sure + self._outlives[max(0, -safe) :])

    def surviving(self, damage: Damage) -> float:
        """The chance that the damage is dealt and leaves the fighter up."""
        return damage.total if self._safe(damage) >= len(damage.shares) else sum(self.standing(damage))

    def falling(self, damage: Damage) -> float:
        """The chance that the damage is dealt and fells the fighter."""
        safe = self._safe(damage)
        if safe >= len(damage.shares):
            return 0.0
        risky, fatal = damage.shares[max(0, safe) :], self._succumbs[max(0, -safe) :]
        return sum(map(mul, risky, fatal)) + sum(risky[len(fatal) :])


@lru_cache(maxsize=64)
def felled(hp: int) -> Spread:
    return Spread(hp, hp)


Mixture = dict[tuple[Spread, Damage], float]
"""Spreads with damage still to be added, each with its weight. Only those left standing are meant."""


def blend(mixture: Mixture, mass: float) -> Slow[Spread]:
    """The one spread that a mixture of this much chance comes to."""
    spread, damage = next(iter(mixture))
    if len(mixture) == 1 and damage is UNHURT:
        return spread
    blows: dict[Spread, list[tuple[Damage, float]]] = {}
    for (spread, damage), weight in mixture.items():
        blows.setdefault(spread, []).append((damage, weight / mass))
    parts = []
    for spread, weighed in blows.items():
        # Mixing the blows first leaves one long sum for each spread, however many ways it was hit.
        least, shares = _added([(d.least, [weight * share for share in d.shares]) for d, weight in weighed])
        least += spread.least
        room = max(spread.hp - least, spread.least == spread.hp)
        parts.append((least, (yield from _convolved(spread.shares, shares, room))))
    return Spread(spread.hp, *_added(parts))


def _added(parts: list[tuple[int, list[float]]]) -> tuple[int, list[float]]:
    if len(parts) == 1:
        return parts[0]
    least = min(first for first, _ in parts)
    whole = [0.0] * (max(first + len(shares) for first, shares in parts) - least)
    for first, shares in parts:
        span = slice(first - least, first - least + len(shares))
        whole[span] = map(add, whole[span], shares)
    return least, whole


def _convolved(a: list[float], b: list[float], most: int) -> Slow[list[float]]:
    """The first `most` chances of the sum of two amounts."""
    short, long = sorted((a, b), key=len)
    if len(short) == 1:
        weight = short[0]
        return [weight * share for share in long[:most]]
    width, length = len(short), min(most, len(a) + len(b) - 1)
    back, top, step = long[::-1], len(long) - 1, 1 + _PRODUCTS_TO_A_PAUSE // width
    sums: list[float] = []
    for first in range(0, length, step):
        if first:
            yield
        last = min(length, first + step)
        within, beyond = range(top - first, max(-1, top - last), -1), range(max(1, first - top), last - top)
        sums += [sum(map(mul, short, back[n : n + width])) for n in within]
        sums += [sum(map(mul, short[n:], back)) for n in beyond]
    return sums

"""The worth of standing on each square, kept as sets of squares that are worth the same."""

from collections.abc import Iterable

from game.ai.space.bitboard import Rings, Squares

Heatmap = list[tuple[float, Squares]]
"""Where sets overlap, the first counts. A square in none is worth nothing."""

_GRAIN = 100
"""Sets whose worth agrees to one part in this many are merged."""


def summed(squares: Squares, heatmaps: Iterable[Heatmap]) -> Heatmap:
    """The sum over `squares`, as sets that do not overlap, the best first."""
    parts = {0: squares}
    for heatmap in heatmaps:
        # First as sets that do not overlap, and without those that add nothing.
        tiers: dict[int, Squares] = {}
        rest = squares
        for value, tier in heatmap:
            if both := tier & rest:
                worth = round(value * _GRAIN)
                tiers[worth] = tiers.get(worth, 0) | both
                if not (rest := rest ^ both):
                    break
        changed = squares ^ rest ^ tiers.pop(0, 0)
        if not changed:
            continue
        split: dict[int, Squares] = {}
        for base, part in parts.items():
            rest = part & changed
            if rest != part:
                split[base] = split[base] | part ^ rest if base in split else part ^ rest
            for worth, tier in tiers.items() if rest else ():
                if both := rest & tier:
                    worth += base
                    split[worth] = split[worth] | both if worth in split else both
                    if both == rest:
                        break
                    rest ^= both
        parts = split
    return [(worth / _GRAIN, parts[worth]) for worth in sorted(parts, reverse=True)]


def worth_at(heatmap: Heatmap, square: Squares) -> float:
    for worth, tier in heatmap:
        if tier & square:
            return worth
    return 0.0


def peak(first: Heatmap, second: Heatmap, squares: Squares) -> tuple[float, Squares]:
    """The best that two `summed` heatmaps add up to on any of `squares`, and where."""
    best, where, most = -1e9, 0, second[0][0]
    for worth, tier in first:
        if worth + most <= best:
            break
        if tier := tier & squares:
            for more, other in second:
                if both := tier & other:
                    if worth + more > best:
                        best, where = worth + more, both
                    break
    return best, where


def slope(way: Rings, here: int, rate: float, most: int, flat: int = 0) -> Heatmap:
    """`rate` for each half square that a move gains along `way`, up to `flat` from its end."""
    now, rings = max(here, flat), range(max(0, here - most), len(way))
    heatmap = [(rate * (now - max(cost, flat)), way[cost]) for cost in rings if way[cost]]
    return [*heatmap, (rate * (now - max(len(way) + 2, flat)), -1)]

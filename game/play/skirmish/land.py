"""A finished map: every square of it can be walked to, and no camp is better placed than another."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations
from math import dist
from random import Random
from typing import NamedTuple

from game.model.gear import SIZES
from game.model.grid import Grid, Square, space
from game.play.skirmish.plan import Terrain
from game.play.skirmish.plot import Flip, Plot, Point, beside, disc
from game.play.skirmish.scenery import SCENERY
from game.play.skirmish.strongpoints import is_hung
from game.rules.ground import links

WIDEST = max(size.span for size in SIZES.values())
PRIZE_RADIUS = 2.3
_CLEARED = {"T": ".", "#": "%", "~": "-", "x": "=", "D": "/", "*": "."}
_TOLLS = {"T": 3, "*": 6, "#": 12, "D": 12}
"""How many squares of detour are better than clearing one away. Water, drops and props are dearer still."""
_TRIES = 12
_TOLERANCE = 0.12


class Land(NamedTuple):
    grid: Grid
    camps: tuple[Square, ...]
    flips: tuple[Flip, ...]
    """What turns the first camp into each of the others."""
    middle: Point

    @property
    def prize(self) -> list[Square]:
        """The ground in the middle."""
        return [square for square in disc(self.middle, PRIZE_RADIUS) if square in self.grid.walkable]

    def unevenness(self) -> float:
        """Of three camps: the share by which their walks differ, to each other or to the middle."""
        walks, prize = [walks_from(self.grid, camp) for camp in self.camps], self.prize
        apart = [walks[a][self.camps[b]] for a, b in combinations(range(len(walks)), 2)]
        inward = [min(walk[square] for square in prize) for walk in walks]
        return max(max(apart) - min(apart), max(inward) - min(inward)) / max(apart)


def walks_from(grid: Grid, start: Square, span: int = 1, most: int = 0) -> dict[Square, int]:
    """The cost in half squares of getting to each square that can be got to, or to the `most` nearest."""
    steps, costs, edge = links(grid, span), dict[Square, int](), [(0, start)]
    while edge and not 0 < most <= len(costs):
        cost, square = heappop(edge)
        if square not in costs:
            costs[square] = cost
            for to, step in steps[square].items():
                if to not in costs:
                    heappush(edge, (cost + step, to))
    return costs


def footing(camp: Square, span: int) -> Square:
    """Where a fighter of some span stands to be in the midst of a camp."""
    return camp[0] - span // 2, camp[1] - span // 2


@lru_cache(maxsize=4)
def make_land(terrain: Terrain, width: int, height: int, camps: int, seed: int) -> Land:
    """Two or four camps are exact reflections. Three cannot be, so it draws until they are near even."""
    drawn = []
    for attempt in range(_TRIES):
        plot = Plot(width, height, camps, Random(f"{terrain} {seed} {attempt}"))
        SCENERY[terrain](plot)
        for camp in plot.camps:
            _clear(plot, space(footing(camp, WIDEST), WIDEST))
        for camp in plot.camps:
            _open_way(plot, camp, plot.camps[0], 0)
            _open_way(plot, camp, plot.middle, PRIZE_RADIUS + 0.5)
        join_pockets(plot)
        _tidy(plot)
        flips = (*plot.flips, plot.flips[0])[:camps]
        land = Land(plot.grid(), tuple(plot.camps), flips, plot.middle)
        drawn.append((land.unevenness() if camps == 3 else 0, land))
        if drawn[-1][0] <= _TOLERANCE:
            break
    return min(drawn, key=lambda each: each[0])[1]


def _clear(plot: Plot, squares: tuple[Square, ...]) -> None:
    for square in squares:
        if plot.is_blocked(square):
            plot.paint([square], _CLEARED.get(plot.ground[square], plot.ground[square]))


def _open_way(plot: Plot, camp: Square, goal: Point, within: float) -> None:
    """Clear what lets the widest fighter walk from a camp until its centre is near enough to a goal."""
    aim = (goal[0] - WIDEST // 2, goal[1] - WIDEST // 2)
    came: dict[Square, Square] = {}
    start = footing(camp, WIDEST)
    edge = [(0.0, 0, start, start)]
    while True:
        _, cost, at, before = heappop(edge)
        if at in came:
            continue
        came[at] = before
        if dist(at, aim) <= within:
            break
        for to in beside(at):
            if to not in came and 0 <= to[0] <= plot.width - WIDEST and 0 <= to[1] <= plot.height - WIDEST:
                total = cost + 1 + sum(_toll(plot, square) for square in space(to, WIDEST))
                # Overrating the distance left finds a good way, if not the best, far sooner.
                heappush(edge, (total + 2 * dist(to, aim), total, to, at))
    while at != start:
        _clear(plot, space(at, WIDEST))
        at = came[at]


def _toll(plot: Plot, square: Square) -> int:
    return _TOLLS.get(plot.ground[square], 40) if plot.is_blocked(square) else 0


def join_pockets(plot: Plot) -> None:
    """Breach any one wall or tree that shuts ground off, and fill in whatever is shut off by more."""
    seen, edge, barriers = {plot.camps[0]}, [plot.camps[0]], list[Square]()

    def is_unseen(square: Square) -> bool:
        return square in plot.ground and square not in seen and not plot.is_blocked(square)

    while edge or barriers:
        if edge:
            for square in beside(edge.pop()):
                if is_unseen(square):
                    seen.add(square)
                    edge.append(square)
                elif plot.ground.get(square) in ("#", "T"):
                    barriers.append(square)
        elif any(map(is_unseen, beside(barrier := barriers.pop()))):
            _clear(plot, (barrier,))
            seen.add(barrier)
            edge.append(barrier)
    for square in plot.orbit(seen) ^ {square for square in plot.ground if not plot.is_blocked(square)}:
        plot.paint([square], "~" if plot.ground[square] in "-=~" else "T")


def _tidy(plot: Plot) -> None:
    """Clearing and filling may have left a door with no wall to hang in, or a fire that no one can get to."""
    for square, symbol in plot.ground.items():
        if symbol in "D/*":
            shut_in = all(near not in plot.ground or plot.is_blocked(near) for near in beside(square))
            if symbol == "*" and shut_in:
                plot.paint([square], "T")
            elif symbol != "*" and not is_hung(plot, square):
                plot.paint([square], "#" if shut_in else "%")

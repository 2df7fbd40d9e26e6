"""What makes a plot a field, a river, a village or a ruin."""

from collections.abc import Callable
from math import ceil, floor

from game.model.grid import Square
from game.play.skirmish.plan import Terrain
from game.play.skirmish.plot import Plot, Point, beside, block, disc, stroke
from game.play.skirmish.strongpoints import (
    barn,
    enclose,
    fence_line,
    hang_doors,
    hazard,
    hill,
    rim,
    stands_apart,
)

_ROAD = 0.95
"""The radius of a brush that leaves a road two squares wide."""


def _road(plot: Plot, points: list[Point]) -> None:
    squares = stroke(points, _ROAD)
    plot.paint(squares, ":", over=".")
    plot.kept |= plot.orbit(squares)


def _highway(plot: Plot, camp: Square, to: Point, sway: float = 1.4) -> None:
    """A road that comes onto the map behind a camp."""
    x, y = camp
    if camp == plot.camps[0]:
        _road(plot, [(-1, y + 0.5), *plot.wander((x, y + 0.5), to, sway)])
    else:
        _road(plot, [(to[0], plot.height), to])


def _own_camps(plot: Plot) -> list[Square]:
    """The camps that are no other's reflection."""
    return plot.camps[::2] if len(plot.camps) == 3 else plot.camps[:1]


def _roads(plot: Plot, sway: float = 1.4) -> None:
    for camp in _own_camps(plot):
        _highway(plot, camp, plot.middle, sway)


def _scatter(plot: Plot, kind: str, sites: list[Square], count: int, width: int = 1, over: str = ".") -> None:
    """Up to `count` of a prop, on any of `sites` that have room."""
    for site in plot.random.sample(sites, len(sites)):
        if count > 0:
            count -= plot.build(kind, site, width, width if kind == "tent" else 1, over)


def _verges(plot: Plot, of: str) -> list[Square]:
    return sorted({near for square, symbol in plot.ground.items() if symbol in of for near in beside(square)})


def _tents(plot: Plot) -> None:
    for camp in _own_camps(plot):
        behind = [s for s in disc(camp, 4.5) if abs(s[0] - plot.middle[0]) >= abs(camp[0] - plot.middle[0])]
        _scatter(plot, "tent", behind, 1, 2)
        _scatter(plot, "campfire", disc(camp, 3.2), 1)


def _wilds(plot: Plot, copse_each: int) -> None:
    """Woods in the corners and along the edge, and copses, brush and mud within."""
    random, bottom = plot.random, plot.height - 1
    edge = [(x, y) for x in range(0, plot.width, 7) for y in (0, bottom) if random.random() < 0.45]
    for site in [(0, 0), (0, bottom), *edge, *plot.spots(copse_each)]:
        trees = plot.blob(site, random.randint(2, 7 if len(plot.ground) < 900 else 16))
        plot.grow(trees, "T")
        plot.grow(plot.blob(random.choice(beside(trees[-1])), random.randint(1, 4)), ";")
    for site in plot.spots(110):
        plot.grow([site], "T")
    for site in plot.spots(130):
        plot.grow(plot.blob(site, random.randint(3, 6)), random.choice(",;"))


def _crops(plot: Plot, squares_each: int) -> None:
    for left, top in plot.spots(squares_each):
        width, height = plot.random.randint(3, 5), plot.random.randint(2, 3)
        pen = block(left - 1, top - 1, width + 2, height + 2)
        if plot.build("wheat", (left, top), width, height) and stands_apart(plot, pen):
            plot.kept |= plot.orbit(
                [(left + 1, top + height if top < plot.middle[1] else top - 1)]
            )  # its gate
            enclose(plot, pen, plot.random.choice("++|"))


def _knolls(plot: Plot, squares_each: int) -> None:
    """Hills off the road. Among three camps they would be nearer to some than to others."""
    (x, y), random = plot.middle, plot.random
    if len(plot.camps) != 3:
        flank = (x - random.uniform(0.1, 0.5) * x, random.choice((0.25, 1.75)) * y)
        for site in (flank, *plot.spots(squares_each)):
            if all(plot.ground.get(square, ".") == "." for square in disc(site, 1.9)):
                hill(plot, site, random.uniform(1.6, 2.1 if len(plot.ground) < 900 else 3.6))


def _fence_lines(plot: Plot) -> None:
    symbol = plot.random.choice("+|")
    for camp in _own_camps(plot):
        fence_line(plot, camp, symbol)


def _field(plot: Plot) -> None:
    """The middle is a hill, or else a walled fold with hills about it."""
    _roads(plot)
    if plot.random.random() < 0.6:
        hill(plot, plot.middle, plot.random.uniform(2.3, 2.9) + min(plot.width, plot.height) // 24)
        _fence_lines(plot)
    else:
        enclose(plot, _hall(plot, 3, 2 + (plot.height > 15)), "|")
        _knolls(plot, 700)
    _tents(plot)
    if plot.random.random() < 0.35:
        hazard(plot, "*", 3)
    _crops(plot, 45)
    for site in plot.spots(260):
        pond = disc((site[0] + 0.5, site[1] + 0.3), plot.random.uniform(1.2, 1.9))
        if all(map(plot.is_free, pond)):
            plot.grow(pond, "~")
            plot.grow(plot.blob(pond[0], 6), ",")
    _scatter(plot, "wagon", _verges(plot, ":"), 1, 2)
    _wilds(plot, 90)


def _river(plot: Plot) -> None:
    (x, y), camps, camp = plot.middle, len(plot.camps), plot.camps[0]
    girth = 1.25 + min(plot.width, plot.height) / 90
    if camps == 2:
        arms = [[(x, y), *plot.wander((x, y - 1.5), (x + plot.random.uniform(-0.4, 0.4) * y, -2), 1.5)]]
    else:
        arms = [plot.wander((x, y), (x, -2), 0.5)]
    if camps == 3:
        arms.append(plot.wander((x, y + 0.5), (-2, y + (x + 2) * 0.6), 0.5))
    for arm in arms:
        plot.paint(stroke(arm, girth), "~")
    if camps > 2:
        plot.paint(disc(plot.middle, 2.8), "-", over="~")
    for arm in arms:
        # Fords lie well away from the bridge, so that going round costs time.
        for point in arm[-3:5:-12] if camps == 2 else arm[-8:5:-12]:
            plot.paint(block(floor(point[0]) - 4, round(point[1]) - 1, 10, 3), "-", over="~")
    level = y if camps == 2 else camp[1] + 0.5
    rows = range(ceil(level - 1), floor(level + 1) + 1)
    plot.paint(block(floor(x) - 4, rows[0], 10, len(rows)), "=", over="~-")
    _highway(plot, camp, (x - girth - 2, level))
    _road(plot, [(x - girth - 2, level), (x, level)])
    for other in _own_camps(plot)[1:]:
        _highway(plot, other, plot.middle)
    plot.kept |= set(_verges(plot, "-="))
    if plot.random.random() < 0.5:
        _fence_lines(plot)
    _knolls(plot, 900)
    _tents(plot)
    for bank in _verges(plot, "~"):
        if plot.random.random() < 0.12 / len(plot.flips):
            plot.grow(plot.blob(bank, 4), plot.random.choice(",;"))
    _crops(plot, 90)
    _wilds(plot, 130)


def _village(plot: Plot) -> None:
    random, (x, y) = plot.random, plot.middle
    market = _hall(plot, 3, 2) if len(plot.camps) == 2 else _hall(plot, 2, 2)
    plot.paint(market, "_")
    if len(plot.camps) == 4:
        street = plot.camps[0][1] + 0.5
        _road(plot, [(-1, street), (x, street), (x, y)])
    else:
        _roads(plot, 0.7)
    if len(plot.camps) == 2:
        _road(plot, plot.wander((x, y), (x + random.uniform(-0.3, 0.3) * y, -1), 0.3))
    for left, top in plot.spots(900) if len(plot.ground) > 700 else ():
        _road(plot, plot.wander((left + 0.5, top), (left + 0.5, y), 0.5))
    if random.random() < 0.6:
        enclose(plot, market, "|", over="_")
    for site in (plot.middle, *(plot.spots(700) if len(plot.ground) > 700 else ())):
        barn(plot, site)
    if random.random() < 0.6:
        hazard(plot, "*", 2, over="._")
    fronts = sorted({near for verge in _verges(plot, ":_") for near in beside(verge)})
    for across, down in random.choices(fronts, k=2 * len(fronts)):
        width, height = random.choice(((3, 2), (3, 2), (4, 2), (4, 3), (2, 3), (3, 3)))
        at = (across - random.choice((0, width - 1)), down - random.choice((0, height - 1)))
        if plot.build("house", at, width, height) and random.random() < 0.5:
            _scatter(plot, "barrels", block(at[0] - 1, at[1], width + 2, height), 1)
    _scatter(plot, "well", market, 1, over="_")
    _scatter(plot, "wagon", fronts, 1 + len(fronts) // 400, 2)
    _crops(plot, 40)
    _wilds(plot, 220)


def _hall(plot: Plot, across: int, down: int) -> list[Square]:
    """A rectangle that reaches so far each way from the middle."""
    x, y = plot.middle
    left, top = floor(x - across), floor(y - down)
    return block(left, top, ceil(x + across) - left + 1, ceil(y + down) - top + 1)


def _room(plot: Plot, squares: list[Square]) -> None:
    """A floor within walls, of which some lengths have fallen, and some stand only to the waist."""
    plot.paint([square for square in squares if square not in plot.props], "_", over=".:")
    walls = rim(squares)
    plot.grow(walls, "#", over="_")
    for breach in plot.random.sample(walls, max(1, len(walls) // 6 // len(plot.flips))):
        plot.grow(plot.blob(breach, plot.random.randint(3, 5)), "%", over="#_.")
    enclose(plot, [s for s in disc(plot.random.choice(walls), 2.3) if s in walls], "|", over="#")
    hang_doors(plot, walls)


def _great_hall(plot: Plot) -> None:
    random, (x, y) = plot.random, plot.middle
    _roads(plot, 0.5)
    across = min(plot.width // 5, 10) + random.randint(0, 1)
    down = min(plot.height // 4, 7) + random.randint(0, 1)
    _room(plot, _hall(plot, across, down))
    for column in range(floor(x - across) + 2, floor(x), 3):
        plot.grow([(column, floor(y - down) + 2), (column, ceil(y + down) - 2)], "#", over="_")
    hazard(plot, random.choice("x*"), 2, over="_")


def _chasm(plot: Plot) -> None:
    """From edge to edge between two camps. Its bridges are wide enough for the widest fighter."""
    x, y = plot.middle
    girth = 1.5 + min(plot.width, plot.height) / 90
    arm = [(x, y), *plot.wander((x, y - 2.5), (x + plot.random.uniform(-0.4, 0.4) * y, -2), 1.5)]
    plot.paint(stroke(arm, girth), "x")
    for across, down in (plot.middle, *arm[10:-4:12]):
        way = block(floor(across) - 5, ceil(down - 1.5), 12, 3)
        spanned = {square[0] for square in way if plot.ground.get(square) in ("x", "=")}
        plot.paint([square for square in way if square[0] in spanned], "=")
    _highway(plot, plot.camps[0], (x - girth - 2, y))
    _road(plot, [(x - girth - 2, y), (x, y)])
    plot.kept |= set(_verges(plot, "=x"))
    barn(plot, plot.middle)


def _ruin(plot: Plot) -> None:
    """A great hall in the middle, or else a chasm that has swallowed it."""
    random = plot.random
    if len(plot.camps) == 2 and random.random() < 0.4:
        _chasm(plot)
    else:
        _great_hall(plot)
    for left, top in plot.spots(25):
        width, height = random.randint(4, 7), random.randint(4, 6)
        yard = block(left - 1, top - 1, width + 2, height + 2)
        if all(plot.ground.get(square, ".") == "." for square in yard) and random.random() < 0.6:
            _room(plot, block(left, top, width, height))
    for site in plot.spots(120):
        plot.grow(plot.blob(site, 3), "%")
    _wilds(plot, 150)


SCENERY: dict[Terrain, Callable[[Plot], None]] = {
    "field": _field,
    "river": _river,
    "village": _village,
    "ruin": _ruin,
}

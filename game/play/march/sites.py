"""The ground of each kind of battle, drawn in a region's own terrain. The company comes from the west."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.model.grid import Grid, Square
from game.model.march.atlas import BattleKind, Country
from game.play.skirmish.land import join_pockets
from game.play.skirmish.plot import Plot, Point, block, disc, stroke
from game.play.skirmish.strongpoints import rim

HEIGHT = 11
_MIDDLE = HEIGHT // 2
_EAST, _WEST, _NORTH, _SOUTH = (1, 0), (-1, 0), (0, -1), (0, 1)
_PROP_SIZES = {"house": (3, 2), "tent": (2, 2), "wagon": (2, 1), "wheat": (3, 2)}


class Post(NamedTuple):
    """Where some fighters draw up, and which way they face."""

    at: Point
    facing: Square


class Site(NamedTuple):
    """The fighters of a side take its posts in turn, so a post that is listed twice gets more of them."""

    home: tuple[Post, ...]
    away: tuple[Post, ...]
    camp: list[Square]
    """Where the company may stand as the battle begins."""
    prize: list[Square]
    """The ground that the goal names, or that a leader keeps to."""
    chest: Point
    """A place out of the way, for a second goal."""
    key: Post | None = None
    """Of the one whom the battle is about: the foes' leader, or the company's charge."""
    late: Post | None = None
    """Where more foes come on in the second round."""


class _Sketch(Plot):
    """A plot with no symmetry. `wide` is the span of the biggest foe, who must be able to get about."""

    def __init__(self, width: int, country: Country, wide: int, random: Random) -> None:
        super().__init__(width, HEIGHT, 1, random)
        self.country, self.wide, self.kept = country, wide, set()
        self.flank = random.choice((-1, 1))
        """North or south: whichever has the second way."""

    def keep(self, *points: Point, radius: float = 1.5) -> None:
        self.kept |= self.orbit(stroke(points * 2 if len(points) == 1 else points, radius))

    def road(self, *points: Point) -> None:
        self.paint(stroke(points, 0.95), ":", over=".")
        self.keep(*points, radius=max(1.1, self.wide / 2 + 0.1))

    def columns(self, left: int, right: int) -> list[Square]:
        return block(left, 0, right - left + 1, HEIGHT)

    def dress(self) -> None:
        """The region's own props and growth, wherever the battle leaves room."""
        random, country = self.random, self.country
        for kind in random.sample(country.props, min(3, len(country.props))):
            any(self.build(kind, site, *_PROP_SIZES.get(kind, (1, 1))) for site in self.spots(14))
        edges = [(x + random.randint(0, 2), y) for x in range(0, self.width, 5) for y in (0, HEIGHT - 1)]
        for site in (*edges, *self.spots(24)) if country.scatter else ():
            symbol = random.choice(country.scatter)
            patch = self.blob(site, random.randint(4, 7) if symbol in "~x^" else random.randint(2, 5))
            free = [square for square in patch if self.is_free(square)]
            # A pool, a pit or a hill of one square looks like a slip of the pen.
            if symbol not in "~x^" or len(free) > 3:
                self.paint(free, symbol)


def _gate(plot: _Sketch) -> Site:
    """A wall with a wide way through it and a poor one, too far apart for one spear to watch."""
    random, wall = plot.random, 5
    wide = max(plot.wide, random.choice((2, 2, 3)))
    top = _MIDDLE - plot.flank * random.randint(1, 2) - wide // 2
    main, side = top + (wide - 1) / 2, _MIDDLE + plot.flank * random.randint(3, 4)
    plot.road((-1, main), (wall + 3, main), (plot.width, _MIDDLE + random.uniform(-1, 2)))
    plot.paint(plot.columns(wall, wall), plot.country.wall)
    plot.paint(block(wall, top, 1, wide), ":")
    if random.random() < 0.5:
        plot.paint([(wall, side)], "%" if plot.country.wall == "#" else plot.country.rough)
    else:
        plot.paint([(wall, side), (wall, side - plot.flank)], plot.country.fence)
    plot.keep((1, main), (3, main), (3, side), (wall + 2, side), (13, _MIDDLE), (15, _MIDDLE), radius=1.6)
    gate, postern = Post((wall - 1, main), _EAST), Post((wall - 1, side), _EAST)
    return Site(
        home=(gate, gate, postern, gate, gate),
        away=(Post((13, _MIDDLE), _WEST),),
        camp=plot.columns(2, wall),
        prize=plot.columns(0, 1),
        chest=(wall + 3, side),
        late=Post((15, _MIDDLE), _WEST),
    )


def _ford(plot: _Sketch) -> Site:
    """A quick narrow crossing and a slow wide one, both held."""
    random, brink = plot.random, plot.country.brink
    bridge, ford = _MIDDLE - plot.flank * random.randint(1, 2), _MIDDLE + plot.flank * 3
    plot.road((-1, _MIDDLE + 0.5), (4, bridge + 0.5), (11, bridge + 0.5), (plot.width, _MIDDLE + 0.5))
    plot.paint(stroke(plot.wander((7.5, -1), (7.5, HEIGHT), 0.9), 1.15), brink)
    plot.paint(block(4, ford - 1, 8, 3), "-" if brink == "~" else "%", over=brink)
    plot.paint(block(4, bridge, 8, 2), "=", over=f"{brink}-%")
    plot.keep((3, bridge), (3, ford), (11, ford), (11, bridge), (15, _MIDDLE), radius=1.6)
    near, far = Post((10, bridge + 0.5), _WEST), Post((10, ford), _WEST)
    return Site(
        home=(Post((3, _MIDDLE), _EAST),),
        away=(near, far, near),
        camp=plot.columns(1, 4),
        prize=block(15, _MIDDLE - 1, 1, 4),
        chest=(12, ford + plot.flank),
    )


def _ambush(plot: _Sketch) -> Site:
    """The company is strung out along a road, with foes on both hands."""
    random, flank = plot.random, plot.flank
    plot.paint(stroke(plot.wander((-1, _MIDDLE + 0.5), (plot.width, _MIDDLE + 0.5), 0.5), 0.95), ":")
    plot.build("wagon", (7, _MIDDLE), 2, 1, over=".:")
    ahead = Post((random.randint(12, 14), _MIDDLE + flank * 4), _NORTH if flank > 0 else _SOUTH)
    behind = Post((random.randint(1, 3), _MIDDLE - flank * 4), _SOUTH if flank > 0 else _NORTH)
    plot.keep((0, _MIDDLE + 0.5), (plot.width, _MIDDLE + 0.5), radius=2.6)
    for post in (ahead, behind):
        plot.keep(post.at, (post.at[0], _MIDDLE), radius=1.6)
    plot.paint(block(random.randint(5, 7), _MIDDLE + flank * 3, 4, 1), plot.country.fence)
    return Site(
        home=tuple(Post((x, _MIDDLE + x % 2), _EAST) for x in (10, 5, 11, 4, 9)),
        away=(ahead, behind),
        camp=block(3, _MIDDLE - 1, 10, 4),
        prize=[],
        chest=(8, _MIDDLE - flank * 4),
        key=Post((7, _MIDDLE + 1), _EAST),
        late=Post((15, _MIDDLE), _WEST),
    )


def _retreat(plot: _Sketch) -> Site:
    """A long road with a neck in it, where a rearguard can turn and stand."""
    random, neck = plot.random, plot.random.randint(9, 11)
    wide = max(plot.wide, random.choice((3, 3, 4)))
    top = _MIDDLE - wide // 2
    level = top + (wide - 1) / 2
    plot.road((-1, _MIDDLE + 0.5), (plot.width, _MIDDLE + 0.5))
    plot.keep((0, _MIDDLE), (7, _MIDDLE), radius=2.5)
    plot.keep((neck, level), (plot.width, level), radius=1.6)
    for edge, y in ((-1, top - 2.6), (HEIGHT, top + wide + 1.6)):
        bank = stroke([(neck + random.uniform(-2, 2), edge), (neck + 0.5, y)], 2.1)
        plot.paint([s for s in bank if not top <= s[1] < top + wide], plot.country.brink)
    behind, ahead = Post((1, _MIDDLE), _EAST), Post((17, level), _WEST)
    rear, van = Post((5, _MIDDLE), _WEST), Post((8, _MIDDLE), _EAST)
    return Site(
        home=(rear, rear, van, rear, van),
        away=(behind, behind, ahead, behind, behind),
        camp=block(5, 2, 4, HEIGHT - 4),
        prize=block(plot.width - 1, top, 1, wide),
        chest=(14, _MIDDLE + plot.flank * 4),
        key=Post((7, _MIDDLE), _EAST),
        late=Post((0, _MIDDLE), _EAST),
    )


def _beast(plot: _Sketch) -> Site:
    """Open ground to be charged across, with something to stand behind and something to fall into."""
    random, flank = plot.random, plot.flank
    plot.paint(disc((random.uniform(7, 9), _MIDDLE + flank * 4), 1.9), plot.country.brink)
    plot.paint(block(random.randint(5, 6), _MIDDLE - flank * 3 - 1, 1, 3), plot.country.fence)
    plot.paint(plot.blob((13, _MIDDLE - flank * 2), 6), plot.country.rough)
    plot.keep((2, _MIDDLE), (13, _MIDDLE), radius=2.3)
    plot.keep((11, 2), (11, HEIGHT - 3))
    return Site(
        home=(Post((3, _MIDDLE), _EAST),),
        away=(Post((11, _MIDDLE - 3), _WEST), Post((11, _MIDDLE + 2), _WEST)),
        camp=plot.columns(1, 4),
        prize=[],
        chest=(14, _MIDDLE + flank * 3),
        key=Post((11.5, _MIDDLE), _WEST),
    )


def _line(plot: _Sketch) -> Site:
    """A rank of points before a leader. One flank is shut, and the other is slow."""
    random, flank = plot.random, plot.flank
    plot.road((-1, _MIDDLE + 0.5), (7, _MIDDLE + 0.5), (plot.width, _MIDDLE + 0.5 + flank * 3))
    plot.paint(disc((12.5, _MIDDLE - flank * 0.5), 1.7), "^")
    plot.paint(disc((random.uniform(8, 10), _MIDDLE - flank * 5), 2.3), plot.country.brink)
    plot.paint(block(8, _MIDDLE + flank * 4 - 1, 1, 3), plot.country.fence)
    plot.keep((2, _MIDDLE), (13, _MIDDLE), radius=2.5)
    plot.keep((6, _MIDDLE + flank * 4), (11, _MIDDLE + flank * 4))
    return Site(
        home=(Post((3, _MIDDLE), _EAST),),
        away=(Post((9, _MIDDLE), _WEST),),
        camp=plot.columns(1, 4),
        prize=disc((12.5, _MIDDLE - flank * 0.5), 1.7),
        chest=(13, _MIDDLE + flank * 4),
        key=Post((12, _MIDDLE), _WEST),
    )


def _hill(plot: _Sketch) -> Site:
    """High ground between the two sides. Whoever is there first can ward the other off it."""
    random, flank = plot.random, plot.flank
    top = (7.5, _MIDDLE + random.uniform(-0.6, 0.6))
    plot.paint(disc(top, 2.5), "^")
    plot.paint(disc((random.uniform(7, 9), top[1] + flank * 4.2), 1.8), plot.country.brink, over=".")
    plot.keep((2, _MIDDLE), (15, _MIDDLE), radius=2.2)
    plot.keep((13, _MIDDLE), (13, _MIDDLE - flank * 3), top)
    return Site(
        home=(Post((3, _MIDDLE), _EAST),),
        away=(Post((13, _MIDDLE), _WEST), Post((13, _MIDDLE - flank * 3), _WEST)),
        camp=plot.columns(1, 3),
        prize=disc(top, 1.7),
        chest=(10, _MIDDLE - flank * 4),
    )


def _den(plot: _Sketch) -> Site:
    """Indoors, where a long weapon has no room and a bow has no line."""
    random, flank = plot.random, plot.flank
    hall, wide = block(6, 0, 10, HEIGHT), max(2, plot.wide)
    front = _MIDDLE - flank * random.randint(0, 2) - wide // 2
    plot.road((-1, _MIDDLE + 0.5), (6, front + 0.5))
    plot.paint(hall, "_")
    plot.paint(rim(hall), "#")
    plot.paint(block(6, front, 1, wide), "_")
    plot.paint([(6, _MIDDLE + flank * 3)], "D")
    inner = random.randint(10, 11)
    plot.paint(block(inner, 1, 1, HEIGHT - 2), "#")
    plot.paint(block(inner, _MIDDLE - random.randint(0, 1) - (wide > 2), 1, wide), "_")
    plot.paint([(inner, _MIDDLE + random.choice((-3, 3)))], "/")
    plot.build("table", (7, _MIDDLE - flank * 4), 2, 1, over="_")
    plot.build("barrels", (14, _MIDDLE + flank * 4), over="_")
    hoard = (13, _MIDDLE + flank * random.randint(0, 2))
    plot.build("hoard", hoard, over="_")
    plot.keep((3, 2), (3, HEIGHT - 3), radius=2.2)
    return Site(
        home=(Post((3, _MIDDLE), _EAST),),
        away=(Post((8, _MIDDLE), _WEST), Post((8, _MIDDLE), _WEST), Post((inner + 1, _MIDDLE), _WEST)),
        camp=plot.columns(1, 4),
        prize=[hoard],
        chest=(14, _MIDDLE - flank * 4),
        key=Post(hoard, _WEST),
    )


_DRAWINGS: dict[BattleKind, Callable[[_Sketch], Site]] = {
    "gate": _gate,
    "ford": _ford,
    "ambush": _ambush,
    "retreat": _retreat,
    "beast": _beast,
    "line": _line,
    "hill": _hill,
    "den": _den,
}


def draw(kind: BattleKind, country: Country, wide: int, random: Random) -> tuple[Grid, Site]:
    plot = _Sketch(20 if kind == "retreat" else 16, country, wide, random)
    site = _DRAWINGS[kind](plot)
    plot.keep(site.chest, (site.chest[0], _MIDDLE), radius=0.8)
    plot.kept |= set(site.prize)
    plot.dress()
    x, y = site.home[0].at
    plot.camps = [(round(x), round(y))]
    join_pockets(plot)
    return plot.grid(), site

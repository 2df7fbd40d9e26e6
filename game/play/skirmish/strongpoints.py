"""Ground worth fighting for or keeping clear of: pens, fence lines, barns, hills and fires."""

from math import dist

from game.model.grid import Square
from game.play.skirmish.plot import Plot, Point, beside, block, disc, stroke

_CAMP_ROOM = 4.5
"""No hill, fire or pit is nearer than this to a camp."""


def rim(squares: list[Square]) -> list[Square]:
    inside = set(squares)
    return [square for square in squares if not inside.issuperset(beside(square))]


def stands_apart(plot: Plot, squares: list[Square]) -> bool:
    """Whether they neither overlap nor touch their own reflections."""
    near = {*squares, *(each for square in squares for each in beside(square))}
    return all(plot.flipped(square, flip) not in near for flip in plot.flips[1:] for square in squares)


def enclose(plot: Plot, squares: list[Square], symbol: str, over: str = ".") -> None:
    """A fence or low wall round the rim of `squares`. Roads keep their way through, and no stub is left."""
    ring = {square for square in rim(squares) if plot.is_free(square, over)}
    ring -= {s for s in ring if any(plot.ground.get(n, ".") in "+|" and n not in ring for n in beside(s))}
    plot.paint([square for square in ring if not ring.isdisjoint(beside(square))], symbol)


def fence_line(plot: Plot, camp: Square, symbol: str) -> None:
    """Across the way from a camp to the middle, far enough out to draw up behind."""
    (x, y), across, down = camp, plot.middle[0] - camp[0], plot.middle[1] - camp[1]
    if dist(camp, plot.middle) < 8:
        return
    half = plot.random.randint(3, 3 + min(plot.width, plot.height) // 10)
    out = max(3, round(max(abs(across), abs(down)) * 0.4))
    if abs(across) >= abs(down):
        line = block(x + out, y + round(down * out / across) - half, 1, 2 * half + 2)
    else:
        line = block(
            x + round(across * out / abs(down)) - half, y + (out if down > 0 else -out), 2 * half + 2, 1
        )
    enclose(plot, line, symbol)


def _is_afield(plot: Plot, square: Square) -> bool:
    return all(dist(square, camp) >= _CAMP_ROOM for camp in plot.camps)


def hill(plot: Plot, centre: Point, radius: float) -> None:
    """A round top with a shoulder. Nothing else is put on it."""
    shoulder = plot.random.choice(rim(disc(centre, radius - 0.6)))
    squares = [s for s in disc(centre, radius) + disc(shoulder, radius * 0.6) if _is_afield(plot, s)]
    plot.paint([square for square in squares if square not in plot.props], "^", over=".:")


def hazard(plot: Plot, symbol: str, size: int, over: str = ".") -> None:
    """A fire or a pit, as near the middle as there is room, where foes can be shoved into it."""
    sites = sorted(disc(plot.middle, 8), key=lambda site: dist(site, plot.middle) + plot.random.uniform(0, 2))
    for site in sites:
        squares = plot.blob(site, size)
        free = all(plot.is_free(square, over) and _is_afield(plot, square) for square in squares)
        if free and stands_apart(plot, squares):
            plot.paint(squares, symbol)
            return


def is_hung(plot: Plot, square: Square) -> bool:
    """Whether a door here would have a wall at each hand, and a clear way in and out."""
    east, south, west, north = around = beside(square)
    return all(near in plot.ground for near in around) and any(
        all(plot.ground[near] == "#" for near in jambs) and not any(map(plot.is_blocked, way))
        for jambs, way in (((east, west), (north, south)), ((north, south), (east, west)))
    )


def hang_doors(plot: Plot, walls: list[Square]) -> None:
    """A shut door towards the middle, and a doorway at the back."""
    for symbol, choose in (("D", min), ("/", max)):
        if sites := [wall for wall in walls if plot.ground.get(wall) == "#" and is_hung(plot, wall)]:
            site = choose(sites, key=lambda wall: dist(wall, plot.middle) + plot.random.uniform(0, 1.5))
            plot.paint([site], symbol)
            plot.kept |= plot.orbit(beside(site))


def barn(plot: Plot, site: Point) -> None:
    """A building that can be entered, as close to a point as there is room, with a clear yard round it."""
    # The widest fighter's way to the middle would be cleared through its walls.
    ways = {square for camp in plot.camps for square in stroke([camp, plot.middle], 1.5)}
    for at in sorted(disc(site, 9), key=lambda at: dist(at, site) + plot.random.uniform(0, 2)):
        for width, height in (*plot.random.sample(((5, 4), (4, 5), (6, 4)), 3), (4, 4)):
            squares = block(at[0] - width // 2, at[1] - height // 2, width, height)
            if all(map(plot.is_free, squares)) and ways.isdisjoint(squares) and stands_apart(plot, squares):
                plot.paint(squares, "_")
                plot.paint(rim(squares), "#")
                hang_doors(plot, rim(squares))
                plot.kept |= plot.orbit(near for square in squares for near in beside(square))
                return

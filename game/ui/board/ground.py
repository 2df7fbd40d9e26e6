"""Marks on the ground: ranges, threats, zones and ward lines, laid as cached tiles and straight strokes."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial, reduce
from itertools import product
from operator import or_

from pygame import RLEACCEL, Surface, Vector2, mask

from game.model.grid import Square
from game.model.state import Fighter, State
from game.rules.reach import inside_ward
from game.ui.art.paint import BROWN, CREAM, GOLD, INK, SIDE_COLOURS, circle, group, mix, rect, render
from game.ui.art.parts import part
from game.ui.art.poses import SQUARE
from game.ui.board import signs
from game.ui.board.camera import Camera
from game.ui.board.overlays import Danger, Overlays, Threat, WardLine, Zone
from game.ui.board.signs import FIERY, GOLDEN, WHITE
from game.ui.board.stage import Actor, Stage

Edge = tuple[int, int, int]
"""A square, and which of `_SIDES`."""
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SPARSE = 0.3
"""A mark that covers less of its box than this is run-length encoded."""
_wards: dict[object, frozenset[Square]] = {}


def tile(body: str, px: int) -> Surface:
    """One square's worth of SVG, drawn 80 units across."""
    return render(body, (px, px), (0, 0, SQUARE, SQUARE))


@lru_cache(maxsize=128)
def _trimmed(body: str, px: int) -> tuple[Surface, tuple[int, int]]:
    """What a tile shows, and where in the square it lies."""
    whole = tile(body, px)
    used = whole.get_bounding_rect()
    picture = whole.subsurface(used).copy()
    # Run-length encoding skips what is clear, but is slower over a wash.
    if mask.from_surface(picture, 0).count() < used.width * used.height * _SPARSE:
        picture.set_alpha(255, RLEACCEL)
    return picture, used.topleft


@lru_cache(maxsize=32)
def _within(squares: frozenset[Square], seen: tuple[int, int, int, int]) -> list[Square]:
    left, top, width, height = seen
    return list(squares.intersection(product(range(left, left + width), range(top, top + height))))


@lru_cache(maxsize=128)
def _dash(colour: str, width: int, height: int) -> Surface:
    dash = Surface((width, height), 0, 32)
    dash.fill(colour)
    return dash


@lru_cache(maxsize=256)
def border(squares: frozenset[Square]) -> tuple[Edge, ...]:
    sides = list(enumerate(_SIDES))
    return tuple(
        (x, y, side) for x, y in squares for side, (dx, dy) in sides if (x + dx, y + dy) not in squares
    )


@lru_cache(maxsize=2)
def _sorted_dangers(dangers: tuple[Danger, ...]) -> list[tuple[str, frozenset[Square]]]:
    """Each mark with its squares. A square has one, the gravest."""
    marks, marked = [], frozenset[Square]()
    for strong in (True, False):
        alike = [danger for danger in dangers if danger.strong == strong]
        for sign, areas in (
            (signs.strike, [danger.strikes for danger in alike]),
            (signs.charge, [danger.charges for danger in alike]),
            (signs.shot, [danger.shots for danger in alike]),
        ):
            squares = frozenset[Square]().union(*areas) - marked
            marks.append((sign(strong), squares))
            marked |= squares
    unknown = frozenset[Square]().union(*(danger.unknown for danger in dangers))
    return [*marks, (signs.UNKNOWN, unknown - marked)]


@lru_cache(maxsize=16)
def _merged(threats: tuple[Threat, ...]) -> list[Threat]:
    """One threat to a side and strength, so that no square is hatched twice over."""
    merged = []
    for colour in SIDE_COLOURS:
        faint, strong = (
            frozenset(s for t in threats if (t.colour, t.strong) == (colour, kind) for s in t.squares)
            for kind in (False, True)
        )
        merged += [Threat(faint - strong, colour), Threat(strong, colour, strong=True)]
    return [threat for threat in merged if threat.squares]


@lru_cache(maxsize=16)
def _closed(area: frozenset[Square], bodies: frozenset[Square]) -> frozenset[Square]:
    """`area` with the fighters who stand in it, each of whom would otherwise be a boxed-in hole."""

    def sides_in(square: Square, squares: frozenset[Square]) -> int:
        return sum((square[0] + dx, square[1] + dy) in squares for dx, dy in _SIDES)

    both = area | bodies
    return area | {square for square in bodies if sides_in(square, area) and sides_in(square, both) >= 3}


@lru_cache(maxsize=4)
def _ranges(
    moves: frozenset[Square],
    far_moves: frozenset[Square],
    bodies: frozenset[Square],
    route: tuple[Square, ...],
) -> tuple[frozenset[Square], ...]:
    """The area of one move, that of two if it is larger, and the squares to be dotted for each."""
    near, far = _closed(moves, bodies), far_moves - moves
    whole = far and _closed(far | moves, bodies)
    return near, whole, near.difference(route, bodies), far.difference(route, bodies)


def _inside_ward(state: State, fighter: Fighter) -> frozenset[Square]:
    key = (state.grid, fighter.position, fighter.reach)
    if key not in _wards:
        if len(_wards) > 256:
            _wards.clear()
        _wards[key] = frozenset(inside_ward(state, fighter))
    return _wards[key]


class Ground:
    """Draws on one surface through one camera, for one frame."""

    def __init__(self, surface: Surface, camera: Camera) -> None:
        self.surface, self.camera = surface, camera
        self._seen = camera.seen(1)

    def stamp(self, body: str, squares: Iterable[Square]) -> None:
        seen, px = self._seen, self.camera.square
        if isinstance(squares, frozenset) and len(squares) > seen.w * seen.h:
            shown = _within(squares, (seen.x, seen.y, seen.w, seen.h))
        else:
            shown = [square for square in squares if seen.collidepoint(square)]
        if shown:
            picture, (across, down) = _trimmed(body, px)
            left, top = self.camera.origin
            left, top = left + across, top + down
            self.surface.fblits([(picture, (left + x * px, top + y * px)) for x, y in shown])

    def stroke(self, edges: Iterable[Edge], *coats: tuple[str, float], dashed: bool = False) -> None:
        """Run a line along `edges`, in coats of a colour and a width."""
        (left, top), px = self.camera.origin, self.camera.square
        lines = [
            (left + (x + (side == 0)) * px, top + (y + (side == 1)) * px, side % 2)
            for x, y, side in edges
            if self._seen.collidepoint(x, y)
        ]
        if not lines:
            return
        starts, length = ((px // 8, px * 5 // 8), px // 4) if dashed else ((0,), px)
        for colour, width in coats:
            thick = max(1, round(width * (px / SQUARE) ** 0.75))
            back, long = thick // 2, length + thick
            upright, flat = _dash(colour, thick, long), _dash(colour, long, thick)
            self.surface.fblits(
                [
                    (flat, (x + start - back, y - back)) if level else (upright, (x - back, y + start - back))
                    for x, y, level in lines
                    for start in starts
                ]
            )

    def _wash(self, squares: frozenset[Square], colour: str, wash: str, strength: float) -> None:
        for sides, alike in _by_sides(squares).items():
            if sides or strength:
                self.stamp(signs.glow(sides, colour, wash, strength), alike)

    def zones(self, zones: Iterable[Zone]) -> None:
        for zone in zones:
            livery = SIDE_COLOURS[zone.colour] if zone.colour else GOLDEN
            self.stamp(signs.pennant(livery), zone.squares)
            self.stroke(border(zone.squares), (livery.dark, 6), (livery.light, 2.5), dashed=True)

    def heat(self, heat: Iterable[tuple[Square, float]]) -> None:
        for square, share in heat:
            level = round(max(0.0, min(1.0, share)) * 12) / 12
            spot = circle((40, 40), 9 + 28 * level**0.5, mix("#e8a03c", "#a0141c", level), INK, 1.5, 0.8)
            self.stamp(spot, [square])

    def threats(self, threats: tuple[Threat, ...]) -> None:
        for threat in _merged(threats):
            self.stamp(signs.threat(threat.colour, threat.strong, self.camera.square < 44), threat.squares)

    def dangers(self, dangers: tuple[Danger, ...], bodies: frozenset[Square]) -> None:
        for body, squares in _sorted_dangers(dangers):
            self.stamp(body, squares)
        if strong := [danger.moves for danger in dangers if danger.strong]:
            edges = border(_closed(reduce(or_, strong), bodies))
            for side in range(len(_SIDES)):
                self.stamp(signs.beads(side), [(x, y) for x, y, facing in edges if facing == side])

    def moves(self, overlays: Overlays, bodies: frozenset[Square]) -> None:
        """The range of one move and of two, with a dot wherever it can end. It closes round `bodies`."""
        route = overlays.route.squares if overlays.route else ()
        near, whole, near_dots, far_dots = _ranges(overlays.moves, overlays.far_moves, bodies, route)
        if whole:
            self.stroke(border(whole), (BROWN, 4), (WHITE, 2), dashed=True)
            self.stamp(signs.FAR_DOT, far_dots)
        self._wash(near, WHITE, WHITE, 0)
        self.stroke(border(near), (BROWN, 6), (WHITE, 3.5))
        self.stamp(signs.NEAR_DOT, near_dots)

    def highlights(self, squares: tuple[Square, ...]) -> None:
        self._wash(frozenset(squares), GOLD, GOLDEN.light, 0.45)
        self.stroke(border(frozenset(squares)), (INK, 7), (GOLD, 4))

    def breath(self, squares: frozenset[Square], drawn: bool = True) -> None:
        """A flame on every square that will burn. One that is only planned is fainter, in a broken line."""
        flame = group(part("i_fire").replace(INK, FIERY.main), (22, 21), scale=1.15)
        self._wash(squares, FIERY.main, "#ff6a4a", 0.3 if drawn else 0.14)
        self.stamp(circle((40, 40), 23, FIERY.light, opacity=0.55 if drawn else 0.25) + flame, squares)
        self.stroke(border(squares), (FIERY.dark, 9), (FIERY.main, 6), (FIERY.light, 2), dashed=not drawn)

    def pointers(self, overlays: Overlays) -> None:
        if overlays.hover:
            frame = rect((3, 3, 74, 74), CREAM, opacity=0.18, radius=5)
            self.stamp(frame + rect((3, 3, 74, 74), "none", CREAM, 2.4, 0.9, 5), [overlays.hover])
        if overlays.cursor:
            self.stroke(border(frozenset([overlays.cursor])), (INK, 8), ("#ffffff", 4))

    def _points(self, edges: Iterable[Edge], points: Callable[[int], str]) -> None:
        for side, (dx, dy) in enumerate(_SIDES):
            self.stamp(points(side), [(x + dx, y + dy) for x, y, facing in edges if facing == side])

    def planned_ward(self, ward: WardLine, stage: Stage) -> None:
        livery, grid = SIDE_COLOURS[stage.actors[ward.unit].outfit.colour], stage.state.grid
        edges = [(x, y, n) for x, y, n in border(ward.inside) if (x + _SIDES[n][0], y + _SIDES[n][1]) in grid]
        self._wash(ward.inside, livery.main, livery.light, 0.2)
        self._points(edges, partial(signs.ward_points, livery, growth=1, hostile=False, planned=True))
        self.stroke(edges, (INK, 8), (livery.light, 4.5), dashed=True)

    def wards(self, stage: Stage, actors: Iterable[Actor], viewer: str) -> None:
        """The ready wards, as the team `viewer` sees them.

        Inside an ally's, a line is thin and has no teeth, so a rank of spears reads as one front.
        """
        state = stage.state
        lines = [(actor, _inside_ward(state, actor.fighter)) for actor in actors if actor.ward]
        for actor, inside in lines:
            livery, weight = SIDE_COLOURS[actor.outfit.colour], min(1, 2 * actor.ward)
            allied = [
                squares for a, squares in lines if a.outfit.colour == actor.outfit.colour and a.ward == 1
            ]
            front, inner = [], []
            for x, y, side in border(inside):
                beyond = (x + _SIDES[side][0], y + _SIDES[side][1])
                midway = Vector2(x + beyond[0] + 1, y + beyond[1] + 1) / 2
                if beyond in state.grid and not (
                    actor.breach and actor.breach.distance_to(midway) < actor.gap
                ):
                    if any(beyond in squares for squares in allied):
                        inner.append((x, y, side))
                    else:
                        front.append((x, y, side))
            self.stroke(inner, (livery.dark, 1.5), dashed=True)
            growth, hostile = round(actor.ward * 4) / 4, actor.fighter.profile.team != viewer
            self._points(front, partial(signs.ward_points, livery, growth=growth, hostile=hostile))
            self.stroke(front, (INK, 8 * weight), (livery.main, 4.5 * weight), (livery.light, 1.2 * weight))


@lru_cache(maxsize=32)
def _by_sides(squares: frozenset[Square]) -> dict[tuple[int, ...], list[Square]]:
    """The squares of an area, grouped by which of their sides lie on its border."""
    groups: dict[tuple[int, ...], list[Square]] = {}
    for x, y in squares:
        sides = tuple(side for side, (dx, dy) in enumerate(_SIDES) if (x + dx, y + dy) not in squares)
        groups.setdefault(sides, []).append((x, y))
    return groups

"""Finding paths: the cheapest, the safest, and a charge's lane."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, NamedTuple

from game.model.components import Position, Reach
from game.model.grid import Grid, Square, space
from game.model.orders import WalkKind
from game.model.questions import Attack
from game.model.state import Crowd, Fighter, State
from game.rules.attacks import expected_damage
from game.rules.distance import distance, feet
from game.rules.fire import burns_on_entering
from game.rules.ground import (
    PLAIN_STEP,
    cuts_corner,
    feet_to_halves,
    fits,
    has_room,
    links,
    overlapping,
    touching,
)
from game.rules.provoking import leaving_provokes
from game.rules.reach import can_take_opportunity, has_opportunity, reach_offsets, wards_step
from game.rules.sight import barred

Path = tuple[Square, ...]
"""Every square entered, without the one it starts on."""

_WARD_DANGER = 10.0
"""A ward counts as this much damage when routes are compared: it may cost the whole order."""
_ROUTES_KEPT = 8
"""Rival routes kept for each square. It bounds the search in a crowd; beyond it the safest may be missed."""


def taken(state: State, fighter: Fighter) -> frozenset[Square]:
    """Where `fighter` may not stop."""
    return _taken(state.crowd, fighter.profile.id, fighter.position.span)


@lru_cache(maxsize=4)
def _taken(crowd: Crowd, unit: str, span: int) -> frozenset[Square]:
    return frozenset(overlapping([f for f in crowd.standing if f.profile.id != unit], span))


def landing(state: State, fighter: Fighter, to: Square) -> Literal["clear", "blocked", "brink"]:
    """What it meets if it is forced one square, to `to`. At the brink, half of it or more is over."""
    grid, span = state.grid, fighter.position.span
    if to in taken(state, fighter) or cuts_corner(grid, span, fighter.at, to):
        return "blocked"
    if has_room(grid, to, span):
        return "clear"
    squares = set(space(to, span))
    over = squares & grid.brinks
    return (
        "brink"
        if 2 * len(over) >= len(squares) and squares - over <= grid.walkable - grid.doors
        else "blocked"
    )


def holders(state: State, fighter: Fighter) -> list[Fighter]:
    """The warders who have held it this turn."""
    if not state.turn.held_by or state.turn.unit != fighter.id:
        return []
    return [warder for unit in state.turn.held_by if not (warder := state.fighters[unit]).down]


def is_warded(state: State, warders: Sequence[Fighter], span: int, start: Square, to: Square) -> bool:
    return any(wards_step(state.grid, w, Position(start, span), Position(to, span)) for w in warders)


class Cheapest:
    """The cheapest path to every square within `limit` feet, allies' squares included."""

    def __init__(self, state: State, fighter: Fighter, limit: int, start: Square | None = None) -> None:
        span, most = fighter.position.span, feet_to_halves(limit)
        steps, foes, held = (
            links(state.grid, span),
            overlapping(state.foes(fighter), span),
            holders(state, fighter),
        )
        self.start = start = start or fighter.position.at
        self.halves = halves = {start: 0}
        self._before = before = dict[Square, Square]()
        rings: list[list[Square]] = [[start], *([] for _ in range(most))]
        for spent, ring in enumerate(rings):
            for at in ring:
                if halves[at] != spent:
                    continue
                for to, cost in steps[at].items():
                    cost += spent
                    if cost < halves.get(to, most + 1) and to not in foes:
                        if held and is_warded(state, held, span, at, to):
                            continue
                        halves[to], before[to] = cost, at
                        rings[cost].append(to)

    def path(self, to: Square) -> Path:
        squares = []
        while to != self.start:
            squares.append(to)
            to = self._before[to]
        return tuple(reversed(squares))


class Route(NamedTuple):
    danger: float
    """The damage to expect from attacks of opportunity, with a sum for each ward."""
    halves: int
    path: Path
    met: int
    """A bit for each opportunity and each ward that it runs into."""


class Safest:
    """For every square within `limit` feet, the routes that no other beats for both cost and danger."""

    def __init__(
        self, state: State, fighter: Fighter, limit: int, kind: WalkKind = "move", after: Route | None = None
    ) -> None:
        self._hazards = _Hazards(state, fighter, kind)
        span, most = fighter.position.span, feet_to_halves(limit)
        steps, foes, held = (
            links(state.grid, span),
            overlapping(state.foes(fighter), span),
            holders(state, fighter),
        )
        self.routes: dict[Square, list[Route]] = {}
        first = after or Route(0.0, 0, (), 0)
        queue = [(first.halves, first.danger, 0, first.path, first.met)]
        while queue:
            spent, danger, turns, path, met = heappop(queue)
            at = path[-1] if path else fighter.at
            if self._beaten(at, met):
                continue
            self.routes.setdefault(at, []).append(Route(danger, spent, path, met))
            came = path[-2] if len(path) > 1 else fighter.at
            straight = (2 * at[0] - came[0], 2 * at[1] - came[1])
            for to, cost in steps[at].items():
                if spent + cost > most or to in foes or self._beaten(to, met):
                    continue
                if held and is_warded(state, held, span, at, to):
                    continue
                more, now = self._hazards.of_step(at, to, met, first=not path)
                heappush(queue, (spent + cost, danger + more, turns + (to != straight), (*path, to), now))

    def _beaten(self, at: Square, met: int) -> bool:
        rivals = self.routes.get(at, ())
        for rival in rivals:  # this is asked of every step, and `any` takes three times as long
            if not rival.met & ~met:
                return True
        return len(rivals) >= _ROUTES_KEPT

    def best(self, to: Square, most_halves: int) -> Route | None:
        """The safest route to `to` at this cost or less, and the cheapest of equals."""
        return min((r for r in self.routes.get(to, ()) if r.halves <= most_halves), default=None)


class _Hazards:
    """The opportunities, wards and fires that each step would meet."""

    def __init__(self, state: State, fighter: Fighter, kind: WalkKind) -> None:
        self._state, self._fighter, self._kind = state, fighter, kind
        self._near: dict[Square, list[tuple[int, Fighter]]] = {}
        self._strikes: dict[Square, list[tuple[int, float]]] = {}
        self._warders: list[tuple[int, Fighter]] = []
        self._fires: dict[Square, int] = {}
        offered = state.turn.offered if state.turn.unit == fighter.id else ()
        for number, foe in enumerate(state.foes(fighter)):
            if distance(foe.position, fighter.position) > 2 * fighter.profile.speed + foe.reach.outer + 5:
                continue
            if foe.ward:
                self._warders.append((2 << 2 * number, foe))
            if leaving_provokes(fighter, kind, 1) and has_opportunity(foe) and foe.id not in offered:
                x, y = foe.at
                for dx, dy in reach_offsets(foe.reach, foe.position.span, fighter.position.span):
                    self._near.setdefault((x + dx, y + dy), []).append((1 << 2 * number, foe))

    def _on_leaving(self, at: Square) -> list[tuple[int, float]]:
        if at not in self._strikes:
            state, there = self._state, self._fighter.placed(at)
            self._strikes[at] = [
                (
                    bit,
                    round(
                        expected_damage(state, foe, there, Attack(foe.id, there.id, provoked_by="move")), 6
                    ),
                )
                for bit, foe in self._near.get(at, ())
                if can_take_opportunity(state, foe, there)
            ]
        return self._strikes[at]

    def of_step(self, at: Square, to: Square, met: int, *, first: bool) -> tuple[float, int]:
        danger = 0.0
        if at in self._near and (not first or leaving_provokes(self._fighter, self._kind, 0)):
            for bit, damage in self._on_leaving(at):
                if not met & bit:
                    danger, met = danger + damage, met | bit
        if self._state.grid.fires:
            for burn in burns_on_entering(self._state.grid, self._fighter.placed(at), to):
                bit = self._fires.setdefault(to, 1 << 2 * len(self._state.fighters) + len(self._fires))
                danger, met = danger + burn.count * (burn.sides + 1) / 2, met | bit
        for bit, warder in self._warders:
            if not met & bit and is_warded(self._state, (warder,), self._fighter.position.span, at, to):
                danger, met = danger + _WARD_DANGER, met | bit
        return danger, met


def route_through(state: State, fighter: Fighter, waypoints: Sequence[Square], kind: WalkKind) -> Path:
    """Walk waypoints that touch as written, and fill each gap by the safest route for the fewest actions.

    If there is no such route the waypoints come back as they are, for the order to be refused.
    """
    speed, span = fighter.profile.speed, fighter.position.span
    legs = list(pairwise((fighter.at, *waypoints)))
    if kind == "step" or len(legs) > 2 * speed // 5 or all(touching(*leg) for leg in legs):
        return tuple(waypoints)
    least = []
    for start, to in legs:
        costs = links(state.grid, span)[start] if touching(start, to) else None
        if costs is None:
            costs = Cheapest(state, fighter, 2 * speed, start).halves
        if start == to or to not in costs:
            return tuple(waypoints)
        least.append(costs[to])
    limit = speed if kind == "move" and sum(least) <= feet_to_halves(speed) else 2 * speed
    route, hazards = Route(0.0, 0, (), 0), _Hazards(state, fighter, kind)
    for number, (start, to) in enumerate(legs):
        if touching(start, to):
            more, met = hazards.of_step(start, to, route.met, first=not route.path)
            route = Route(route.danger + more, route.halves + least[number], (*route.path, to), met)
            continue
        spare = feet_to_halves(limit) - sum(least[number + 1 :])
        found = Safest(state, fighter, limit, kind, route).best(to, spare)
        if found is None:
            return tuple(waypoints)
        route = found
    return route.path


def charge_lane(state: State, fighter: Fighter, target: Fighter) -> Path | None:
    """The lane to the closest square that strikes `target`; None if blocked, () if it is there already."""
    return _charge_lane(state.grid, taken(state, fighter), fighter.position, fighter.reach, target.position)


@lru_cache(maxsize=16)
def _charge_lane(
    grid: Grid, bodies: frozenset[Square], start: Position, reach: Reach, target: Position
) -> Path | None:
    span, (x, y), (tx, ty) = start.span, start.at, target.at
    steps, closest = links(grid, span), None
    for length, _, down, across in _lane_ends(reach, span, target.span, tx - x, ty - y):
        if closest is not None and length > closest:
            break
        end = x + across, y + down
        if not fits(grid, end, span) or barred(grid, Position(end, span), target):
            continue
        closest = length
        lane = straight_lane((x, y), end)
        if bodies.isdisjoint(lane) and all(
            steps[start].get(to, PLAIN_STEP + 1) <= PLAIN_STEP for start, to in pairwise(((x, y), *lane))
        ):
            return lane
    return None


@lru_cache(maxsize=1 << 11)
def _lane_ends(reach: Reach, span: int, target_span: int, x: int, y: int) -> list[tuple[int, int, int, int]]:
    """The feet, crow's flight, row and column from (0, 0) of each square that strikes (x, y)."""
    return sorted(
        (feet(abs(x - dx), abs(y - dy)), (x - dx) ** 2 + (y - dy) ** 2, y - dy, x - dx)
        for dx, dy in reach_offsets(reach, span, target_span)
    )


def straight_lane(start: Square, end: Square) -> Path:
    """One square for each step of the longer axis, halves rounded toward the start."""
    x, y = start
    return tuple([(x + across, y + down) for across, down in _lane(end[0] - x, end[1] - y)])


@lru_cache(maxsize=1 << 12)
def _lane(dx: int, dy: int) -> Path:
    count = max(abs(dx), abs(dy))

    def along(whole: int, step: int) -> int:
        gone = (2 * abs(whole) * step + count - 1) // (2 * count)
        return gone if whole > 0 else -gone

    return tuple((along(dx, i), along(dy, i)) for i in range(1, count + 1))

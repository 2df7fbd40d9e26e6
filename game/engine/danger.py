"""Where a fighter could strike on its next turn, if nothing stopped it and nobody else moved.

Only the turn is imagined here. Whether an order is legal is always asked of the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from game.model.components import Arms, Health, Position, WeaponLength
from game.model.gear import UNARMED, Weapon
from game.model.grid import Grid, Square, space
from game.model.orders import Order, Strike, Swap, Walk
from game.model.questions import Move
from game.model.state import Fighter, State, Turn
from game.rules.actions import movement_left, pay
from game.rules.distance import adjacent, distance
from game.rules.ground import feet_to_halves, has_room, links, overlapping
from game.rules.legality import kind_refusal, refusal, strike_refusal, within_grasp
from game.rules.orders import ORDERS, cost_of
from game.rules.reach import in_range, reach_of, reach_offsets, secondaries, striking_with
from game.rules.routes import Cheapest, Path, charge_lane, is_warded, taken
from game.rules.sight import Corner, in_sight

_PREPARATIONS = ("release", "stand", "reload", "draw", "pickup", "step")
_ANYONE = " "
"""The id and the team of the foe who is imagined on each square. No file can name it."""


class Way(NamedTuple):
    """One way to strike."""

    kind: str
    """`stay`, `step`, `move`, `charge`, or `breath` for one that is drawn already."""
    fighter: Fighter
    """As it strikes."""
    squares: Path
    """From the square that it is on."""
    grid: Grid
    """With the doors open that it has come through."""

    @property
    def move(self) -> Move:
        return Move(self.fighter.id, self.kind, self.squares, weapon=self.fighter.weapon.id)  # type: ignore[arg-type]


class Menace:
    """Keep one for each state and fighter, as it remembers its searches."""

    def __init__(self, state: State, unit: str, shunning: Sequence[str] = ()) -> None:
        """It takes no step that one of `shunning` could ward."""
        fighter = state.fighters[unit]
        turn = Turn(unit, move=not fighter.stance.dazed, held_by=tuple(shunning))
        # A lesson's limits may be lifted at any moment.
        self._state = replace(state, turn=turn, story=replace(state.story, limits=()))
        self.fighter, self._idle = fighter, bool(fighter.down or state.ended)
        self._in_reach: dict[int, dict[Square, list[Way]]] = {}

    def ways(self, target: Fighter) -> Iterator[Way]:
        """How it could strike a foe, who stands where it is in the state or else is `lifted` from it."""
        state, fighter = self._state, self.fighter
        if self._idle:
            return
        if not set(fighter.stance.breath).isdisjoint(target.squares):
            yield Way("breath", fighter, (fighter.at,), state.grid)
        field, attack = _joined(state, target), Strike("attack", target.id)
        body, blocked = overlapping([target], fighter.position.span), list[Way]()

        def legal(ways: Iterable[Way]) -> Iterator[Way]:
            return (way for way in ways if not strike_refusal(_on(field, way.grid), way.fighter, attack))

        def clear(ways: Iterable[Way]) -> Iterator[Way]:
            for way in legal(ways):
                if body.isdisjoint(way.squares):
                    yield way
                else:
                    blocked.append(way)

        yield from clear(self._blows(target.position.span).get(target.at, ()))
        for charger in self._chargers:
            if not strike_refusal(field, charger, Strike("charge", target.id)):
                lane = charge_lane(field, charger, target) or ()
                yield Way("charge", charger, (fighter.at, *lane), state.grid)
        yield from clear(self._shots(target))
        if blocked:
            # The foe stands on a cheapest path, but there may be a way round it.
            yield from legal(Menace(field, fighter.id, state.turn.held_by)._vantages)

    def survey(self) -> Iterator[tuple[Square, Way | None]]:
        """Each square that a medium foe could stand on, with the first way to strike it. Nearest first.

        A foe who is on a square already stands for itself.
        """
        state, fighter = self._state, self.fighter
        if self._idle:
            return
        for foe in state.foes(fighter):
            way = next(self.ways(foe), None)
            yield from ((square, way) for square in foe.squares)
        profile = replace(fighter.profile, id=_ANYONE, team=_ANYONE, size="medium", feats=())
        anyone, bodies = replace(fighter, profile=profile, grapple=None), overlapping(state.standing, 1)
        grid = state.grid
        far = max(grid.width, grid.height) if self._shooters else self._farthest // 5 + 2
        for at in chain(_rings(fighter.position, far), fighter.stance.breath):
            if at not in bodies and has_room(grid, at, 1):
                yield at, next(self.ways(replace(anyone, position=Position(at))), None)

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(at for at, way in self.survey() if way)

    @cached_property
    def footholds(self) -> frozenset[Square]:
        """The squares that it could stand on with an attack still to make."""
        return frozenset(square for way in self._vantages for square in way.fighter.squares)

    def may_threaten(self, target: Position) -> bool:
        """False only for what is surely too far off. It spares searching for most of a crowd."""
        shoots = any(weapon.range for weapon in self._weapons)
        return shoots or distance(self.fighter.position, target) <= self._farthest + 10

    def crossing(self, warder: Fighter) -> Way | None:
        """The shortest move with a step that `warder` may ward, whether or not a blow could follow."""
        fighter, span = self.fighter, self.fighter.position.span
        if distance(fighter.position, warder.position) > 2 * fighter.profile.speed + warder.reach.outer + 5:
            return None
        steps, foes = links(self._state.grid, span), overlapping(self._state.foes(fighter), span)
        for state, _path in self._prepared:
            if feet := movement_left(state.turn, state.actor):
                routes = Cheapest(state, state.actor, feet)
                for at, spent in sorted(routes.halves.items(), key=itemgetter(1)):
                    for to, cost in steps[at].items():
                        within = spent + cost <= feet_to_halves(feet) and to not in foes
                        if within and is_warded(state, (warder,), span, at, to):
                            return Way("move", state.actor, (fighter.at, *routes.path(at), to), state.grid)
                return None
        return None

    @cached_property
    def _weapons(self) -> list[Weapon]:
        fighter = self.fighter
        near = (it for it in self._state.litter.weapons if distance(fighter.position, Position(it.at)) <= 15)
        return [fighter.weapon, UNARMED, *fighter.arms.stowed, *(lying.weapon for lying in near)]

    @cached_property
    def _farthest(self) -> int:
        """In feet, for a blow or a breath."""
        profile = self.fighter.profile
        reach = max(max(reach_of(profile, weapon).outer, weapon.cone) for weapon in self._weapons)
        return 2 * profile.speed + reach + 5

    @cached_property
    def _prepared(self) -> list[tuple[State, Path]]:
        """All that it can make of itself without a move, and still attack; each with the step it took."""
        found: list[tuple[State, Path]] = [] if self._idle else [(self._state, (self.fighter.at,))]
        seen = set()
        for state, path in found:
            for kind in _PREPARATIONS:
                for order in () if kind_refusal(state, kind) else ORDERS[kind].candidates(state, state.actor):
                    turn = pay(state.turn, state.actor, ORDERS[kind].cost_for(state.actor))
                    if turn and turn.standard and not refusal(state, order):
                        after = _after(state, order)
                        if (key := (after.actor, after.turn)) not in seen:
                            seen.add(key)
                            found.append((after, path + (order.path if isinstance(order, Walk) else ())))
        return found

    @cached_property
    def _chargers(self) -> list[Fighter]:
        return [state.actor for state, _path in self._prepared if not kind_refusal(state, "charge")]

    @cached_property
    def _vantages(self) -> list[Way]:
        """Everywhere that it can attack from, the least effort first."""
        found = [Way("step" if path[1:] else "stay", s.actor, path, s.grid) for s, path in self._prepared]
        for state, _path in self._prepared:
            if state.turn.move and movement_left(state.turn, state.actor):
                found += _moves(state)
        return found

    def _blows(self, span: int) -> dict[Square, list[Way]]:
        """The ways in melee, by where a target `span` across would have to be."""
        if span not in self._in_reach:
            found = defaultdict(list)
            for way in self._vantages:
                fighter, (x, y) = way.fighter, way.fighter.at
                for each in (fighter, *(striking_with(fighter, it.id) for it in secondaries(fighter))):
                    for dx, dy in reach_offsets(each.reach, each.position.span, span):
                        found[x + dx, y + dy].append(way)
            self._in_reach[span] = found
        return self._in_reach[span]

    @cached_property
    def _shooters(self) -> list["_Shooters"]:
        """The ways to shoot, by the doors that they open."""
        by_grid = defaultdict(list)
        for way in self._vantages:
            if way.fighter.weapon.range and way.fighter.weapon.loaded:
                by_grid[way.grid].append(way)
        return [_Shooters(grid, ways) for grid, ways in by_grid.items()]

    def _shots(self, target: Fighter) -> Iterator[Way]:
        """Leaves out those that surely have no sight, which is slow to ask of each."""
        there = target.position
        for shooters in self._shooters:
            ways = shooters.sighted_first(there)
            if not ways and distance(self.fighter.position, there) <= self._farthest:
                ways = [way for way in shooters.ways if adjacent(way.fighter.position, there)]
            yield from (way for way in ways if in_range(way.fighter, there))


class _Shooters:
    """Ways to shoot on one grid, by the corners that they look from."""

    def __init__(self, grid: Grid, ways: list[Way]) -> None:
        self._grid, self.ways = grid, ways
        self._from: dict[Corner, list[int]] = defaultdict(list)
        for number, way in enumerate(ways):
            for corner in _corners(way.fighter.position):
                self._from[corner].append(number)
        self._lookouts = frozenset(corner for way in ways for corner in _corners(way.fighter.position))

    def sighted_first(self, target: Position) -> list[Way]:
        """All of them, led by some that see a corner of `target`. Empty if none does."""
        seen = {_lookout(self._grid, self._lookouts, end) for end in _corners(target)}
        first = {number for corner in seen if corner for number in self._from[corner]}
        if not first:
            return []
        rest = [way for number, way in enumerate(self.ways) if number not in first]
        return [self.ways[number] for number in sorted(first)] + rest


def _corners(position: Position) -> tuple[Corner, ...]:
    return space(position.at, position.span + 1)


@lru_cache(maxsize=1 << 15)
def _lookout(grid: Grid, lookouts: frozenset[Corner], end: Corner) -> Corner | None:
    return next((corner for corner in lookouts if in_sight(grid, corner, end)), None)


def lifted(state: State, unit: str) -> State:
    """With a fighter off the board, so that `Menace.ways` can be asked about it on any square."""
    return state.imagine(replace(state.fighters[unit], health=Health(0)))


def _joined(state: State, fighter: Fighter) -> State:
    order = state.round.order
    if order and fighter.id not in order:
        state = replace(state, round=replace(state.round, order=(*order, fighter.id)))
    return state.imagine(fighter)


def _on(state: State, grid: Grid) -> State:
    return state if grid is state.grid else replace(state, grid=grid)


def _opened(grid: Grid, span: int, path: Path) -> Grid:
    doors = grid.doors and grid.doors.intersection(square for at in path for square in space(at, span))
    return grid.painted(tuple(sorted(doors)), "/") if doors else grid


def _after(state: State, order: Order) -> State:
    """The state in which a preparation leaves things."""
    fighter, grid = state.actor, state.grid
    turn = pay(state.turn, fighter, cost_of(state, fighter, order))
    assert turn
    if isinstance(order, Walk):
        fighter, turn = fighter.placed(order.path[-1]), replace(turn, stepped=True)
        grid = _opened(grid, fighter.position.span, order.path)
    elif isinstance(order, Swap):
        lying = [each.weapon for each in within_grasp(state, fighter)]
        offered = lying if order.kind == "pickup" else (*fighter.arms.stowed, UNARMED)
        fighter = _holding(fighter, next(weapon for weapon in offered if weapon.id == order.weapon))
    elif order.kind == "reload":
        fighter = _holding(fighter, replace(fighter.weapon, loaded=True))
    elif order.kind == "stand":
        fighter = replace(fighter, stance=replace(fighter.stance, prone=False))
    else:
        fighter = replace(fighter, grapple=None)
    return replace(state.imagine(fighter), turn=turn, grid=grid)


def _holding(fighter: Fighter, weapon: Weapon) -> Fighter:
    arms, reach = Arms(weapon, fighter.arms.stowed), reach_of(fighter.profile, weapon)
    return replace(fighter, arms=arms, reach=reach, length=WeaponLength(weapon.length))


def _moves(state: State) -> Iterator[Way]:
    """Every move of one action by its cheapest path, and again by way of each door that it could open."""
    fighter, grid = state.actor, state.grid
    speed, span, bodies = fighter.profile.speed, fighter.position.span, taken(state, fighter)
    direct = Cheapest(state, fighter, speed)
    doors = [at for at in direct.halves if not has_room(grid, at, span)]
    grids: dict[Grid, Grid] = {}
    for onward in (direct, *(Cheapest(state, fighter, speed, door) for door in doors)):
        there, spent = (fighter.at, *direct.path(onward.start)), direct.halves[onward.start]
        for to, halves in onward.halves.items():
            if 0 < spent + halves <= feet_to_halves(speed) and to not in bodies:
                path = there + onward.path(to)
                opened = _opened(grid, span, path)
                yield Way("move", fighter.placed(to), path, grids.setdefault(opened, opened))


def _rings(position: Position, far: int) -> Iterator[Square]:
    """The squares round a space, out to `far` squares from it."""
    (x, y), span = position.at, position.span
    for out in range(1, far + 1):
        left, top, right, bottom = x - out, y - out, x + span - 1 + out, y + span - 1 + out
        yield from ((column, row) for column in range(left, right + 1) for row in (top, bottom))
        yield from ((column, row) for row in range(top + 1, bottom) for column in (left, right))

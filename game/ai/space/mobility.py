"""Where the fighter whose turn it is may go, and the way to its foes."""

from functools import cached_property, lru_cache
from itertools import islice

from game.ai.space.bitboard import BESIDE, DIRECTIONS, Rings, Squares, Steps, bitboard, cost_in, each, union
from game.ai.space.posts import post_of, reserved, zone_squares
from game.ai.space.stand_ins import stand_in
from game.model.components import Position, Reach
from game.model.grid import Grid, Square
from game.model.orders import Strike, Walk
from game.model.state import Crowd, Fighter, State
from game.rules.actions import movement_left
from game.rules.distance import distance
from game.rules.goals import unmet
from game.rules.ground import feet_to_halves
from game.rules.legality import kind_refusal, strike_refusal
from game.rules.reach import reach_of, reach_offsets, secondaries, wards_step
from game.rules.routes import holders
from game.rules.sight import barred
from game.rules.traits import is_immune

_HEEDED = 8
"""Only so many of the nearest foes, and of the nearest friends, are thought about."""
_HOST, _HEEDED_IN_A_HOST = 40, 3
"""With more fighters than this standing, each thinks less, or a round would take too long."""
_LOOKOUTS = 200
"""Squares from which an archer who cannot get to its foes looks for a shot."""
FAR = 1 << 20
"""No limit on a flood."""


class Mobility:
    def __init__(self, state: State) -> None:
        self.state, self.fighter = state, (fighter := state.actor)
        self.bitboard = board = bitboard(state.grid, fighter.position.span)
        self.foes = state.foes(fighter)
        self.here = board.bit(fighter.position.at)
        friends = self.shut = 0
        for team, bodies in board.teams(state.crowd, fighter.profile.id).items():
            if team == fighter.profile.team:
                friends = bodies
            else:
                self.shut |= bodies
        self.free = board.room & ~(self.shut | friends)
        self.burning = 0
        """Where it would be on a fire that burns it."""
        if state.grid.fires and not is_immune(fighter, "fire"):
            self._shun(board.touching(state.grid.fires))
        self.reserved = reserved(state, board, fighter) if state.contention.goals else 0
        post = post_of(state, board, fighter)
        self.post = (
            post & ~self.reserved & ~self.burning or post & ~self.burning or board.room & ~self.burning
        )
        self.steps = board.steps
        for warder in holders(state, fighter):
            self.steps = without(self.steps, warded_steps(state.grid, board.span, warder))
        self._flooded: tuple[int, Rings] = -1, []
        """The farthest that it has looked, of which any nearer look is a part."""
        rooted = bool(fighter.stance.breath)  # moving would spoil it
        left = 0 if rooted else movement_left(state.turn, fighter)
        self.stride = feet_to_halves(fighter.profile.speed) if left else 0
        """The dearest path that one action buys, in half squares."""
        self.most = feet_to_halves(left) if left else 0
        self.may_step = not rooted and not kind_refusal(state, "step")

    @cached_property
    def allies(self) -> list[Fighter]:
        return self.state.allies(self.fighter)

    @cached_property
    def heeded(self) -> list[Fighter]:
        """The foes that it thinks about."""
        return nearest_to(self.state, self.fighter, attention(self.state), friends=False)

    def _shun(self, fires: Squares) -> None:
        """It never stops in a fire, and crosses one only if that cuts it off from its foes or a goal."""
        board, state = self.bitboard, self.state
        self.burning, self.free = fires, self.free & ~fires
        through, around = (union(board.flood(self.here, FAR, shut)) for shut in (0, fires))
        zones = [zone_squares(state, board, it.goal.zone) for it in unmet(state.contention.goals)]
        if not any(ends & through and not ends & around for ends in (board.bodies(self.foes), *zones)):
            self.shut |= fires & ~self.here

    def strike_squares(self, foe: Fighter) -> Squares:
        """Where it could stand to strike this foe in melee, with any of its natural weapons."""
        fighter, grid = self.fighter, self.state.grid
        found = strike_squares(grid, fighter.position.span, fighter.reach, foe.position)
        for weapon in secondaries(fighter) if fighter.arms.held.grip == "natural" else ():
            found |= strike_squares(
                grid, fighter.position.span, reach_of(fighter.profile, weapon), foe.position
            )
        return found

    def flood(self, most: int) -> Rings:
        if most > self._flooded[0]:
            self._flooded = most, self.bitboard.flood(self.here, most, self.shut, self.steps)
        return self._flooded[1][: most + 1]

    def sidesteps(self) -> Squares:
        """The squares that a free step reaches."""
        if not self.may_step:
            return 0
        return self.bitboard.step_from(self.here, self.steps) & self.bitboard.plain & self.free

    def step_to(self, square: Squares) -> Walk:
        return Walk("step", (self.bitboard.square(square),))

    def way_to(self, ends: Squares, beyond: Squares = 0, past: int = 0) -> Rings:
        """Rings out from `ends` to this fighter and `past` it: round its foes if it can, else through them.

        With no way at all, the rings do not meet it.
        """
        board, here = self.bitboard, self.here
        rings = board.flood(ends & ~self.shut, FAR, self.shut, until=here, past=past)
        return rings if self._is_in(rings) else board.flood(ends | beyond, FAR, until=here, past=past)

    def _is_in(self, rings: Rings) -> bool:
        return cost_in(rings, self.here) < len(rings)

    def way_to_foes(self, foes: list[Fighter], past: int = 0) -> Rings:
        """Rings out from the squares that strike any of `foes`, or failing a way there, as the crow flies."""
        reach = self.fighter.reach if self.fighter.reach.outer else BESIDE
        grid, board = self.state.grid, self.bitboard
        ends = union([strike_squares(grid, board.span, reach, foe.position) for foe in foes])
        rings = self.way_to(ends & self.free, ends, past)
        if self._is_in(rings):
            return rings
        if self.fighter.weapon.range and (lookout := self.lookout(self.fighter)):
            return self.way_to(lookout, past=past)
        sky = bitboard(Grid(("." * grid.width,) * grid.height), 1)
        return sky.flood(sky.bodies(foes), FAR, until=self.here, past=past)

    def has_shot(self, archer: Fighter) -> bool:
        """Whether the fighter, so armed and placed, could shoot once it had loaded."""
        return any(
            strike_refusal(self.state, archer, Strike("attack", foe.id)) in (None, "unloaded")
            for foe in self.foes
        )

    def lookout(self, archer: Fighter) -> Squares:
        """The nearest square from which it could."""
        board = self.bitboard
        rings = board.flood(self.here, FAR, self.shut)
        squares = islice((one for ring in rings for one in each(ring & self.free & self.post)), _LOOKOUTS)
        return next((one for one in squares if self.has_shot(archer.placed(board.square(one)))), 0)


def is_host(state: State) -> bool:
    return len(state.standing) > _HOST


def attention(state: State) -> int:
    """How many foes, friends and squares to strike from are thought about."""
    return _HEEDED_IN_A_HOST if is_host(state) else _HEEDED


def nearest_to(state: State, fighter: Fighter, count: int, *, friends: bool) -> list[Fighter]:
    """The `nearest` of its friends or of its foes."""
    found = _nearest_around(state.crowd, fighter, count, friends) if is_host(state) else None
    return found or nearest(fighter, state.allies(fighter) if friends else state.foes(fighter), count)


@lru_cache(maxsize=4)
def _nearest_around(crowd: Crowd, fighter: Fighter, count: int, friends: bool) -> list[Fighter] | None:
    """The same, if they are so near that the rest of a host need not be looked at."""
    (x, y), span, own = fighter.position.at, fighter.position.span, fighter.profile
    for far in (2, 5, 12):
        around = [
            other
            for _, _, _, other in crowd.inside(x - far, y - far, x + span + far, y + span + far)
            if (other.profile.team == own.team) == friends and other.profile.id != own.id
        ]
        if len(around) > count:
            found = nearest(fighter, around, count)
            if distance(fighter.position, found[-1].position) <= 5 * far:
                return found
    return None


def nearest(fighter: Fighter, others: list[Fighter], count: int = _HEEDED) -> list[Fighter]:
    if len(others) <= count:
        return others
    gaps = _gaps_from(fighter.position)
    return sorted(others, key=lambda other: gaps[other.position])[:count]


class _Gaps(dict[Position, int]):
    def __init__(self, start: Position) -> None:
        self._start = start

    def __missing__(self, to: Position) -> int:
        self[to] = gap = distance(self._start, to)
        return gap


_gaps_from = lru_cache(maxsize=1 << 8)(_Gaps)


def without(steps: Steps, barred_steps: Steps) -> Steps:
    return tuple([may ^ may & not_from for may, not_from in zip(steps, barred_steps, strict=True)])


@lru_cache(maxsize=1 << 12)
def strike_squares(grid: Grid, span: int, reach: Reach, target: Position) -> Squares:
    """Where a fighter can stand to strike `target` in melee."""
    board, (x, y) = bitboard(grid, span), target.at
    near = board.of((x - dx, y - dy) for dx, dy in reach_offsets(reach, span, target.span)) & board.room
    return union(one for one in each(near) if not barred(grid, Position(board.square(one), span), target))


@lru_cache(maxsize=1 << 12)
def threatened(grid: Grid, span: int, reach: Reach, attacker: Position) -> Squares:
    """Where a fighter `span` across can be struck in melee from `attacker`."""
    board = bitboard(grid, span)
    near = board.struck_from(board.bit(attacker.at), reach, attacker.span)
    return union(one for one in each(near) if not barred(grid, attacker, Position(board.square(one), span)))


def warded_steps(grid: Grid, span: int, warder: Fighter) -> Steps:
    """The steps of a fighter `span` across that this one, if ready, could ward."""
    return _warded_steps(grid, span, stand_in(warder, "attacker"), warder.position.at)


@lru_cache(maxsize=1 << 10)
def _warded_steps(grid: Grid, span: int, warder: Fighter, at: Square) -> Steps:
    board, warder = bitboard(grid, span), warder.placed(at)
    near = board.struck_from(board.bit(at), Reach(0, warder.reach.outer + 5), warder.position.span)
    starts = [Position(board.square(one), span) for one in each(near)]
    return tuple(
        board.of(
            start.at
            for start in starts
            if wards_step(grid, warder, start, Position((start.at[0] + dx, start.at[1] + dy), span))
        )
        for dx, dy in DIRECTIONS
    )

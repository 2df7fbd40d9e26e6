"""Where each foe could strike on its next turn, and what that would cost."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.odds import duel
from game.ai.evaluation.weights import FIGHTER, Weights
from game.ai.evaluation.worth import Stakes, Worth, weapon_worth
from game.ai.space.bitboard import BESIDE, Squares, bitboard, spread, union
from game.ai.space.heatmap import Heatmap
from game.ai.space.lanes import open_lanes, shaded, within
from game.ai.space.mobility import attention, nearest_to
from game.ai.space.stand_ins import stand_in
from game.model.checks import chance
from game.model.components import Arms, Position, Reach, WeaponLength
from game.model.gear import Weapon
from game.model.grid import Grid, Square, space
from game.model.questions import Move
from game.model.scenario import Rules
from game.model.state import Fighter, State
from game.rules.attacks import blow_damage, hp_left
from game.rules.bonuses import held_over
from game.rules.contests import ward_check
from game.rules.distance import adjacent
from game.rules.ground import PLAIN_STEP, feet_to_halves
from game.rules.reach import can_strike, has_opportunity, may_take_blow, reach_of, secondaries, striking_with
from game.rules.routes import straight_lane
from game.rules.traits import knacks


class FoeReach(Struct, frozen=True):
    """The squares at which one foe could strike, by how it would get there."""

    foe: Fighter
    beside: Squares
    close: Squares
    """With a step at most."""
    walk: Squares
    charge: Squares
    others: tuple["FoeReach", ...] = ()
    """The same for the foe as it strikes with each of its further natural weapons."""

    @property
    def anywhere(self) -> Squares:
        found = self.beside | self.close | self.walk | self.charge
        for other in self.others:
            found |= other.close | other.walk
        return found


def is_charger(fighter: Fighter) -> bool:
    """Whether a trait makes its charge hit harder."""
    bonuses = knacks(fighter.profile).bonuses.get("damage", ())
    return any("charging" in bonus.when and bonus.add > 0 for _, bonus in bonuses)


def wielding(fighter: Fighter, weapon: Weapon) -> Fighter:
    """This fighter, imagined with another weapon in hand and the last one stowed."""
    stowed = list(fighter.arms.stowed)
    if weapon in stowed:
        stowed.remove(weapon)
    arms = Arms(weapon, (*stowed, *(() if fighter.weapon.bare else (fighter.weapon,))))
    reach = reach_of(fighter.profile, weapon)
    return replace(fighter, arms=arms, reach=reach, length=WeaponLength(weapon.length))


def passing(mover: Fighter, warder: Fighter, squares: int, target: str | None = None) -> float:
    """The chance of getting past a ward on a straight path so many squares long; a charge has a target."""
    return _passing(stand_in(mover, "target"), stand_in(warder, "target"), squares, target and "target")


@lru_cache(maxsize=1 << 12)
def _passing(mover: Fighter, warder: Fighter, squares: int, target: str | None) -> float:
    path = tuple((x, 0) for x in range(squares + 1))
    move = Move(mover.id, "charge" if target else "move", path, 0, target, mover.weapon.id)
    return chance(ward_check(mover, warder, move))


def bearable_blow(state: State, mover: Fighter, warder: Fighter, path: tuple[Square, ...] = ()) -> int:
    """The damage of taking this warder's blow, if the mover may and would stay up; otherwise 0.

    `path` is the rest of its way, from where it is warded. Without one, it is only passing by.
    """
    damage, move = blow_damage(warder), Move(mover.id, "move", path or (mover.at, mover.at))
    return damage if may_take_blow(state, mover, warder, move) and hp_left(mover.health.hp, damage) else 0


class Threats:
    """The foes' next turns, as the fighter whose turn it is must expect them."""

    def __init__(self, state: State, stakes: Stakes, weights: Weights) -> None:
        self._state, self._stakes, self._weights = state, stakes, weights
        fighter, heeded = state.actor, attention(state)
        self._board = board = bitboard(state.grid, 1)
        self._own = [-y * board.stride - x for x, y in space((0, 0), fighter.position.span)]
        self._later = state.round.order[state.round.order.index(fighter.profile.id) + 1 :]
        self._bodies: dict[tuple[int, str | None], Squares] = {}
        self.all = [
            self.reach_of(foe) for foe in nearest_to(state, fighter, heeded, friends=False) if not foe.grapple
        ]
        self.elsewhere: dict[str, float] = {}
        """The best that each foe could do to a friend instead."""
        self.friends_fight = False
        """Whether a foe is within a step of striking a friend."""
        self._pinned: dict[str, float] = {}
        """What each foe would suffer from friends if it walked off."""
        self.shields: list[Heatmap] = []
        """Squares that would block a foe's charge at a friend."""
        friends = [(f, board.of(f.squares)) for f in nearest_to(state, fighter, heeded, friends=True)]
        for threat in self.all:
            self._weigh_friends(threat, friends)

    def _in_the_way(self, span: int, team: str | None) -> Squares:
        if (span, team) not in self._bodies:
            state = self._state
            teams = bitboard(state.grid, span).teams(state.crowd, state.turn.unit)
            self._bodies[span, team] = union([bodies for other, bodies in teams.items() if other != team])
        return self._bodies[span, team]

    def reach_of(self, foe: Fighter) -> FoeReach:
        span = foe.position.span
        shut, bodies = self._in_the_way(span, foe.profile.team), self._in_the_way(span, None)
        grid = self._state.grid
        found = _foe_reach(grid, foe, shut, bodies)
        if foe.arms.held.grip != "natural" or not (weapons := secondaries(foe)):
            return found
        others = [_foe_reach(grid, striking_with(foe, weapon.id), shut, bodies) for weapon in weapons]
        return replace(found, others=tuple(others))

    def run_ups(self, fighter: Fighter, foe: Fighter) -> Squares:
        """Roughly where the actor, as `fighter`, has room to charge this foe from."""
        grid, outer = self._state.grid, fighter.reach.outer
        far = 2 * fighter.profile.speed + outer
        lanes = open_lanes(grid, 1, foe.at, far) & ~shaded(
            grid, foe.at, far, self._in_the_way(1, None) & ~self._board.of(foe.squares)
        )
        board = bitboard(grid, fighter.position.span)
        return lanes & ~board.striking(foe, Reach(0, outer + foe.profile.speed // 2))

    def _weigh_friends(self, threat: FoeReach, friends: list[tuple[Fighter, Squares]]) -> None:
        foe, reached = threat.foe, threat.anywhere
        best = second = pinned = 0.0
        charged = None
        for friend, squares in friends:
            if squares & reached:
                if squares & threat.close and not foe.arms.held.range:
                    self.friends_fight = True
                    if has_opportunity(friend) and can_strike(self._state.grid, friend, foe.position):
                        blow = self._stakes[foe.id].of(duel(self._state.rules, friend, foe).plain)
                        pinned += blow
                for worth, tier in self.menace(threat, friend):
                    if tier & squares:
                        if worth > best:
                            best, second, charged = worth, best, friend if tier is threat.charge else None
                        elif worth > second:
                            second = worth
        self.elsewhere[foe.id], self._pinned[foe.id] = best, pinned
        if charged:
            lane = self._for_actor(self._board.of(straight_lane(foe.at, charged.at)))
            self.shields.append([(self._weights.shielding * (best - second), lane)])

    def _for_actor(self, squares: Squares) -> Squares:
        return squares if len(self._own) == 1 else spread(squares, self._own)

    def covers(self, threat: FoeReach, squares: Squares) -> bool:
        return bool(squares & self._for_actor(threat.anywhere))

    def menace(self, threat: FoeReach, target: Fighter) -> Heatmap:
        """What a foe gains by going for `target` in each of its ways, less what it suffers on the way."""
        foe, rules = threat.foe, self._state.scenario.rules
        ours, theirs = self._stakes[target.profile.id], self._stakes[foe.profile.id]
        first = adjacent(foe.position, target.position) and foe.profile.id in self._later
        beside, close, walk, charge, flurry = _gains(rules, foe, target, ours, theirs, first)
        if foe.arms.held.range:
            return [(beside * flurry, threat.beside), (close * flurry, threat.close)]
        pinned = self._pinned.get(foe.profile.id, 0.0)
        farther = [(charge - pinned, threat.charge), (walk - pinned, threat.walk)]
        if threat.others:
            return self._mauling(threat, target, [(beside, threat.beside), (close, threat.close), *farther])
        return [
            (beside * flurry, threat.beside),
            (close * flurry, threat.close),
            *(farther if charge > walk else farther[::-1]),
        ]

    def _mauling(self, threat: FoeReach, target: Fighter, first: Heatmap) -> Heatmap:
        """For a foe with several natural weapons, each of which strikes once, and at its own distance."""
        rules, ours, found = self._state.scenario.rules, self._stakes[target.profile.id], first.copy()
        for other in threat.others:
            blow = ours.of(duel(rules, other.foe, target).plain)
            found += [(worth + FIGHTER.next_attack * blow, tier & other.close) for worth, tier in first[:2]]
            found.append((blow, other.close | other.walk))
        return sorted(found, reverse=True)

    def danger(self, threat: FoeReach, fighter: Fighter, caution: float) -> Heatmap:
        """What the actor, as `fighter`, loses by ending on each square, beyond what a friend would have."""
        share = self._weights.share
        other, found = self.elsewhere[threat.foe.profile.id] * (1 - share), []
        small = len(self._own) == 1
        for worth, tier in self.menace(threat, fighter):
            least, beyond = worth * share, worth - other
            loss = beyond if beyond > least else least
            found.append((-caution * loss if loss > 0 else 0.0, tier if small else self._for_actor(tier)))
        return found


@lru_cache(maxsize=1 << 10)
def _gains(
    rules: Rules, foe: Fighter, target: Fighter, ours: Worth, theirs: Worth, first: bool
) -> tuple[float, float, float, float, float]:
    """For a blow from beside, after a step, after a walk and at a charge; and a turn's blows against one.

    A foe is `first` if it acts before their engagement is rolled again.
    """
    blows, replies = duel(rules, foe, target), duel(rules, target, foe)
    plain, wins = ours.of(blows.plain), blows.engages
    edge, reply = ours.of(blows.with_advantage) - plain, theirs.of(replies.plain)
    if foe.profile.id in target.stance.exposed_to:
        plain, edge = ours.of(blows.automatic), 0.0
    holds, beside = held_over(foe, target) is not None, wins
    if first:
        beside = float(holds)
    opportunity = reply if has_opportunity(target) else 0.0
    if foe.arms.held.range:
        point_blank = max(plain, plain + beside * edge - opportunity) if rules.point_blank else plain
        return point_blank, plain, 0.0, 0.0, blows.flurry
    if foe.reach.outer > 5:
        close = walk = plain + edge * (beside if holds else 0.0 if foe.reach.inner else wins / 2)
    else:
        close = walk = plain + wins * edge
    charge = ours.of(blows.charging)
    if rules.engagement:
        charge -= (1 - wins) * (theirs.of(replies.automatic) - reply) * (1 - blows.charging.kill) / 2
    if target.reach.outer > foe.reach.outer:
        if target.ward:
            close *= passing(foe, target, 1)
            walk *= passing(foe, target, 2)
            charge *= passing(foe, target, 2, target.id)
        walk -= opportunity
        charge -= opportunity and theirs.of(replies.against_charge)
    return plain + beside * edge, close, walk, charge, blows.flurry


@lru_cache(maxsize=1 << 8)
def _foe_reach(grid: Grid, foe: Fighter, shut: Squares, bodies: Squares) -> FoeReach:
    """It cannot pass through `shut`, nor stop on `bodies`."""
    board, span = bitboard(grid, 1), foe.position.span
    hindered = foe.stance.prone or foe.stance.dazed
    if foe.weapon.bare and foe.arms.stowed:
        foe, hindered = (
            wielding(foe, max(foe.arms.stowed, key=lambda w: weapon_worth(foe.profile, w))),
            True,
        )
    if foe.weapon.range:
        # A throw from farther than twice its range is seldom worth the weapon.
        throw = 2 * foe.weapon.range + foe.profile.speed * (not hindered)
        shots = within(grid, foe.at, throw) if foe.weapon.thrown else board.room
        return FoeReach(foe, board.striking(foe, BESIDE), shots, 0, 0)
    # Only those who are near enough to hinder it are in each key, so that the answers last.
    speed = 0 if hindered else foe.profile.speed
    near = within(grid, foe.at, max(5, speed))
    beside, close, walk = _walking(
        grid, foe.position, foe.reach, None if hindered else speed, shut & near, bodies & near
    )
    if hindered:
        return FoeReach(foe, beside, close, 0, 0)
    far = 2 * speed + foe.reach.outer
    lanes = open_lanes(grid, span, foe.at, far) & ~shaded(grid, foe.at, far, bodies & ~board.bit(foe.at))
    if span > 1:
        lanes = spread(lanes, [y * board.stride + x for x, y in space((0, 0), span)])
    return FoeReach(foe, beside, close, walk, lanes & ~close & ~beside)


@lru_cache(maxsize=1 << 10)
def _walking(
    grid: Grid, start: Position, reach: Reach, speed: int | None, shut: Squares, bodies: Squares
) -> tuple[Squares, Squares, Squares]:
    """What is beside it, and what it strikes after a step and after a walk. With no speed it only steps."""
    board, span = bitboard(grid, 1), start.span
    here = board.bit(start.at)
    rings = bitboard(grid, span).flood(here, PLAIN_STEP if speed is None else feet_to_halves(speed), shut)
    free = ~bodies | here
    return (
        board.struck_from(here, BESIDE, span),
        board.struck_from(union(rings[: PLAIN_STEP + 1]) & free, reach, span),
        board.struck_from(union(rings) & free, reach, span),
    )

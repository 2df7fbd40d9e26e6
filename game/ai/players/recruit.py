"""The recruit: the most damage it can expect right now, with no thought for what comes after."""

from collections.abc import Iterable, Iterator

from game.ai.evaluation.armament import weapon_wanted
from game.ai.evaluation.levers import lever_squares
from game.ai.evaluation.objectives import Objectives, is_outmatched, objectives_of, quarry_among, races_of
from game.ai.players.veteran import veteran_order
from game.ai.space.bitboard import Rings, Squares, cost_in, each, nearest_first, union
from game.ai.space.mobility import Mobility, strike_squares
from game.ai.space.posts import zone_squares
from game.model.gear import Weapon
from game.model.orders import END, Act, Order, Strike, Swap, Walk
from game.model.questions import Attack
from game.model.state import Fighter, State
from game.rules.actions import attack_penalty, pay
from game.rules.attacks import expected_damage, hit_chances
from game.rules.distance import distance
from game.rules.ground import PLAIN_STEP
from game.rules.legality import refusal, strike_refusal, within_grasp
from game.rules.reach import has_ward_reach, is_flanking, secondaries
from game.rules.routes import charge_lane
from game.rules.sight import has_cover

_Blow = tuple[Squares, Fighter, Fighter]
"""Its square, the fighter as it stands there, and the foe."""
_SIGHTINGS = 24
"""Squares from which an archer with no shot will look for one."""
_POOR_SHOT = 1 / 3
"""With less chance than this of hitting, an archer looks for a better place."""


def recruit_order(state: State) -> Order:
    turn = state.turn
    if not (turn.standard or turn.move or turn.attacks > 1):
        return END
    fighter = state.actor
    objectives = objectives_of(state, fighter.profile.team)
    if objectives.charges and is_outmatched(state, objectives, fighter):
        # Even a recruit takes care when the battle turns on its life.
        return veteran_order(state)
    for order in _wishes(state, objectives):
        if order is END or not refusal(state, order):
            return order
    return END


def _wishes(state: State, objectives: Objectives) -> Iterator[Order]:
    """Orders, most wanted first. The first that is legal is given."""
    fighter, turn = state.actor, state.turn
    if fighter.stance.prone:
        yield Act("stand")
    if fighter.grapple:
        yield from _wrestle(fighter, fighter.grapple.other)
        yield END
    if fighter.arms.held.bare:
        yield from (Swap("pickup", it.weapon.id) for it in within_grasp(state, fighter))
        yield from _draws(fighter, fighter.arms.stowed)
    if not fighter.arms.held.loaded:
        yield Act("reload")
    may_strike = pay(turn, fighter, "attack") is not None
    if turn.attacks and not may_strike and not state.contention.goals:
        yield END

    mobility = Mobility(state)
    board = mobility.bitboard
    if breathing := [other for other in state.standing if other.stance.breath and other is not fighter]:
        clear = ~board.touching([at for other in breathing for at in other.stance.breath])
        mobility.post = mobility.post & clear or board.room & clear
    race = 0
    for goal in races_of(state, objectives.races, fighter) if objectives.races else ():
        race |= zone_squares(state, board, goal.zone)
    race = lever_squares(mobility, objectives) or race
    if race & mobility.here:
        mobility.post &= race
    elif race:
        if (
            turn.moved
            and may_strike
            and not turn.held_by
            and not union(mobility.flood(mobility.most)) & race & mobility.free
        ):
            # It has come as near as it could, or has turned aside for a blow. It does not turn back.
            yield from _best_blow(mobility, mobility.foes)
        yield from _advance(mobility, mobility.way_to(race & mobility.free, race), mobility.most)
    if not mobility.post & mobility.here:
        yield from _advance(
            mobility, mobility.way_to(mobility.post & mobility.free), mobility.most, stray=True
        )
    ground = 0
    for progress in objectives.grounds:
        ground |= zone_squares(state, board, progress.goal.zone)
    if ground & mobility.here:
        mobility.post &= ground

    quarry = quarry_among(objectives, mobility.foes)
    if may_strike:
        if quarry:
            yield from _best_blow(mobility, quarry)
        yield from _best_blow(mobility, mobility.foes)
    if ground & mobility.free and not ground & mobility.here:
        yield from _advance(mobility, mobility.way_to(ground & mobility.free), mobility.most)
    if not turn.attacks and mobility.foes:
        if weapon := weapon_wanted(mobility):
            yield Swap("draw", weapon.id)
        yield from _close_in(mobility, quarry or mobility.foes)
    yield Act("ward")


def _draws(fighter: Fighter, weapons: Iterable[Weapon]) -> Iterator[Order]:
    def most_damage(weapon: Weapon) -> int:
        count, sides = weapon.dice(fighter.profile.size)
        return count * (sides + 1)

    return (Swap("draw", weapon.id) for weapon in sorted(weapons, key=most_damage, reverse=True))


def _wrestle(fighter: Fighter, other: str) -> Iterator[Order]:
    if fighter.weapon.grip not in ("light", "natural") or fighter.weapon.bare:
        yield from _draws(fighter, (weapon for weapon in fighter.arms.stowed if weapon.grip == "light"))
    yield Strike("attack", other)
    yield Act("escape")


class _Blows:
    """The attacks that it could make. Of those on one foe that lie alike, the first found stands for all."""

    def __init__(self, mobility: Mobility) -> None:
        self._mobility = mobility
        self.found: list[_Blow] = []

    def look(self, squares: Squares, foe: Fighter, rings: Rings) -> None:
        """From each of `squares`, those in the nearest of `rings` first."""
        mobility = self._mobility
        state, fighter, unit = mobility.state, mobility.fighter, foe.profile.id
        may_be_refused = fighter.arms.held.range or (fighter.arms.stowed and secondaries(fighter))
        for one in nearest_first(rings, squares) if squares & squares - 1 else (squares,):
            there = fighter if one == mobility.here else fighter.placed(mobility.bitboard.square(one))
            if not (may_be_refused and strike_refusal(state, there, Strike("attack", unit))):
                self.found.append((one, there, foe))

    def best(self) -> _Blow:
        state, blows = self._mobility.state, self.found
        if len({foe.profile.id for _, _, foe in blows}) < len(blows):
            shoots, unlike = self._mobility.fighter.arms.held.range, {}
            for blow in blows:
                _, there, foe = blow
                flanks = not shoots and is_flanking(state, there, foe)
                if (lie := (foe.profile.id, has_cover(state, there, foe), flanks)) not in unlike:
                    unlike[lie] = blow
            blows = list(unlike.values())
        return max(blows, key=self.damage) if len(blows) > 1 else blows[0]

    def damage(self, blow: _Blow) -> float:
        state, (_, there, foe) = self._mobility.state, blow
        attack = Attack(there.profile.id, foe.profile.id, attack_penalty(state.turn))
        return expected_damage(state, there, foe, attack)


def _best_blow(mobility: Mobility, foes: list[Fighter]) -> Iterator[Order]:
    """The first order of whichever attack, from here or after moving, promises the most damage."""
    return _best_shot(mobility, foes) if mobility.fighter.arms.held.range else _best_melee(mobility, foes)


def _walk(mobility: Mobility, most: int) -> Rings:
    """It walks up to a blow only with an action for each."""
    turn = mobility.state.turn
    return mobility.flood(min(most, mobility.stride)) if turn.standard and turn.move else []


def _best_melee(mobility: Mobility, foes: list[Fighter]) -> Iterator[Order]:
    here, steps, turn = mobility.here, mobility.sidesteps() & mobility.post, mobility.state.turn
    ends, blows = [(foe, mobility.strike_squares(foe)) for foe in foes], _Blows(mobility)
    for squares in (here, steps):
        for foe, near in ends:
            if near := near & squares:
                blows.look(near, foe, _walk(mobility, PLAIN_STEP) if near.bit_count() > 1 else [])
    # It does not walk away from a foe that it can already strike.
    if blows.found:
        start, _, foe = blows.best()
        yield Strike("attack", foe.id) if start == here else mobility.step_to(start)
    elif turn.standard and turn.move:
        rings = mobility.flood(mobility.stride)
        walks = union(rings) & mobility.free & mobility.post & ~steps & ~here
        for foe, near in ends:
            if near & walks:
                blows.look(near & walks, foe, rings)
        blow = blows.best() if blows.found else None
        yield from _charges(mobility, foes, blows.damage(blow) if blow else 0.0)
        if blow:
            yield Walk("move", mobility.bitboard.path(rings, blow[0], mobility.steps))


def _best_shot(mobility: Mobility, foes: list[Fighter]) -> Iterator[Order]:
    state, board, here = mobility.state, mobility.bitboard, mobility.here
    steps, blows = mobility.sidesteps() & mobility.post, _Blows(mobility)
    pressed = union([strike_squares(state.grid, board.span, f.reach, f.position) for f in mobility.foes])

    def places() -> Iterator[Squares]:
        yield from (here & ~pressed, steps & ~pressed, here, steps)
        yield from _lookouts(_walk(mobility, mobility.stride), mobility.free & mobility.post & ~steps & ~here)

    for squares in places():
        rings = _walk(mobility, PLAIN_STEP) if squares.bit_count() > 1 else []
        for foe in foes if squares else ():
            blows.look(squares, foe, rings)
        if blows.found:
            break
    else:
        return
    start, there, foe = blows.best()
    if not start & (here | steps):
        yield Walk("move", board.path(mobility.flood(mobility.stride), start, mobility.steps))
        return
    if not (state.turn.moved or state.turn.attacks):
        yield from _better_shot(mobility, there, foe, pressed)
    yield Strike("attack", foe.id) if start == here else mobility.step_to(start)


def _better_shot(mobility: Mobility, archer: Fighter, foe: Fighter, pressed: Squares) -> Iterator[Order]:
    """If range or cover makes its shot poor, a move to where it is better, or no worse and nearer."""
    state, board, close = mobility.state, mobility.bitboard, archer.weapon.range

    def prospect(there: Fighter) -> tuple[float, int]:
        chance = sum(hit_chances(state, there, foe, Attack(there.id, foe.id)))
        return chance, -max(close, distance(there.position, foe.position))

    def is_hindered(there: Fighter) -> bool:
        return distance(there.position, foe.position) > close or has_cover(state, there, foe)

    if not is_hindered(archer):
        return
    best, to = prospect(archer), 0
    # One who has spent its move on loading gives up the shot only if it is a long one.
    if best[0] >= _POOR_SHOT or not (state.turn.move or -best[1] > close):
        return
    rings = mobility.flood(mobility.stride)
    for one in _lookouts(rings, mobility.free & mobility.post & ~mobility.here & ~pressed):
        there = archer.placed(board.square(one))
        if not strike_refusal(state, there, Strike("attack", foe.id)) and (found := prospect(there)) > best:
            best, to = found, one
            if not is_hindered(there):
                break
    if to:
        yield Walk("move", board.path(rings, to, mobility.steps))


def _lookouts(rings: Rings, squares: Squares) -> list[Squares]:
    """A fair sample of `squares`, the nearest first."""
    found = nearest_first(rings, union(rings) & squares)
    return found[:: len(found) // _SIGHTINGS + 1]


def _charges(mobility: Mobility, foes: list[Fighter], to_beat: float) -> Iterator[Order]:
    state, fighter, found = mobility.state, mobility.fighter, []
    for foe in foes:
        if distance(fighter.position, foe.position) > 2 * fighter.profile.speed + fighter.reach.outer:
            continue
        lane = charge_lane(state, fighter, foe)
        board = mobility.bitboard
        if lane and board.bit(lane[-1]) & mobility.post and not board.of(lane) & mobility.burning:
            attack = Attack(fighter.id, foe.id, charge=True)
            if (damage := expected_damage(state, fighter.placed(lane[-1]), foe, attack)) > to_beat:
                found.append((-damage, foe.id))
    return (Strike("charge", unit) for _, unit in sorted(found))


def _close_in(mobility: Mobility, foes: list[Fighter]) -> Iterator[Order]:
    """It cannot strike. It draws a weapon that can, or else walks up, keeping an action to ward with."""
    state, fighter = mobility.state, mobility.fighter
    nearest = min(distance(fighter.position, foe.position) for foe in mobility.foes)
    if nearest <= (5 if fighter.weapon.range else fighter.reach.inner) and state.turn.move:
        yield from _draws(fighter, (w for w in fighter.arms.stowed if not w.reach and not w.range))
    wary = (
        state.rules.warding
        and has_ward_reach(fighter)
        and any(
            distance(fighter.position, foe.position) <= 2 * foe.profile.speed + fighter.profile.speed
            for foe in mobility.foes
        )
    )
    if state.turn.move or not wary:
        yield from _advance(mobility, mobility.way_to_foes(foes), mobility.stride if wary else mobility.most)


def _advance(mobility: Mobility, way: Rings, most: int, *, stray: bool = False) -> Iterator[Order]:
    """The move that gets farthest along `way`, if any gets nearer."""
    if not most or mobility.fighter.ward:
        return
    rings = mobility.flood(most)
    ends = union(rings) & mobility.free & (mobility.bitboard.room if stray else mobility.post)
    nearest = cost_in(way, ends)
    if nearest < cost_in(way, mobility.here):
        ends &= way[nearest]
        to = next(each(rings[cost_in(rings, ends)] & ends))
        yield Walk("move", mobility.bitboard.path(rings, to, mobility.steps))

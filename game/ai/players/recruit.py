"""The recruit: the most damage it can expect right now, with no thought for what comes after."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.evaluation.armament import weapon_wanted
from game.ai.evaluation.levers import lever_squares
from game.ai.evaluation.objectives import Objectives, is_outmatched, objectives_of, races_of
from game.ai.players.veteran import veteran_order
from game.ai.space.bitboard import Rings, Squares, cost_in, each, union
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

_SIGHTINGS = 24
"""Squares from which an archer with no shot will look for one."""
_POOR_SHOT = 1 / 3
"""With less chance than this of hitting, an archer looks for a better place."""


def recruit_order(state: State) -> Order:
    turn = state.turn
    if not (turn.standard or turn.move or turn.attacks > 1):
        return END
    objectives = objectives_of(state, state.actor.profile.team)
    if is_outmatched(state, objectives, state.actor):
        # Even a recruit takes care when the battle turns on its life.
        return veteran_order(state)
    return next(order for order in _wishes(state, objectives) if order is END or not refusal(state, order))


def _wishes(state: State, objectives: Objectives) -> Iterator[Order]:
    """Orders, most wanted first. The first that is legal is given."""
    fighter, turn = state.actor, state.turn
    if fighter.stance.prone:
        yield Act("stand")
    if fighter.grapple:
        yield from _wrestle(fighter, fighter.grapple.other)
        yield END
    if fighter.weapon.bare:
        yield from (Swap("pickup", it.weapon.id) for it in within_grasp(state, fighter))
        yield from _draws(fighter, fighter.arms.stowed)
    if not fighter.weapon.loaded:
        yield Act("reload")
    may_strike = pay(turn, fighter, "attack") is not None
    if turn.attacks and not may_strike and not state.contention.goals:
        yield END

    mobility = Mobility(state)
    board = mobility.bitboard
    if cones := [at for other in state.standing if other is not fighter for at in other.stance.breath]:
        clear = ~board.touching(cones)
        mobility.post = mobility.post & clear or board.room & clear
    race = union(zone_squares(state, board, goal.zone) for goal in races_of(state, objectives.races, fighter))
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
    ground = union(zone_squares(state, board, progress.goal.zone) for progress in objectives.grounds)
    if ground & mobility.here:
        mobility.post &= ground

    quarry = [foe for foe in mobility.foes if foe.id in objectives.quarry]
    if may_strike:
        yield from _best_blow(mobility, quarry)
        yield from _best_blow(mobility, mobility.foes)
    if ground & mobility.free and not ground & mobility.here:
        yield from _advance(mobility, mobility.way_to(ground & mobility.free), mobility.most)
    if not turn.attacks and mobility.foes:
        if weapon := weapon_wanted(mobility):
            yield Swap("draw", weapon.id)
        yield from _close_in(mobility, quarry or mobility.foes)
    yield Act("ward")
    yield END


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


def _best_blow(mobility: Mobility, foes: list[Fighter]) -> Iterator[Order]:
    """The first order of whichever attack, from here or after moving, promises the most damage."""
    state, fighter, board = mobility.state, mobility.fighter, mobility.bitboard
    if not foes:
        return
    both = state.turn.standard and state.turn.move
    steps = mobility.sidesteps() & mobility.post
    ends = [] if fighter.weapon.range else [mobility.strike_squares(foe) for foe in foes]
    # With a foe a step away, it need not look for the way to any other.
    at_hand = not secondaries(fighter) and union(ends) & (mobility.here | steps)
    rings = mobility.flood(min(PLAIN_STEP, mobility.stride) if at_hand else mobility.stride) if both else []
    walks = union(rings) & mobility.free & mobility.post & ~steps & ~mobility.here
    penalty = attack_penalty(state.turn)
    best, start, target = 0.0, 0, foes[0]

    def weigh(squares: Squares, foe: Fighter, damages: dict[tuple[bool, bool], float]) -> None:
        nonlocal best, start, target
        for one in sorted(each(squares), key=partial(cost_in, rings)):
            there = fighter.placed(board.square(one))
            if (there.weapon.range or secondaries(there)) and strike_refusal(
                state, there, Strike("attack", foe.id)
            ):
                continue
            lie = has_cover(state, there, foe), not there.weapon.range and is_flanking(state, there, foe)
            if lie not in damages:
                damages[lie] = expected_damage(state, there, foe, Attack(fighter.id, foe.id, penalty))
                if damages[lie] > best:
                    best, start, target = damages[lie], one, foe

    tried: dict[str, dict[tuple[bool, bool], float]] = {foe.id: {} for foe in foes}
    if fighter.weapon.range:
        pressed = union(strike_squares(state.grid, board.span, f.reach, f.position) for f in mobility.foes)
        lookouts = _lookouts(rings, walks)
        for squares in (mobility.here & ~pressed, steps & ~pressed, mobility.here, steps, *lookouts):
            for foe in foes if not best else ():
                weigh(squares, foe, tried[foe.id])
        if start & (mobility.here | steps) and not (state.turn.moved or state.turn.attacks):
            yield from _better_shot(mobility, fighter.placed(board.square(start)), target, pressed)
    else:
        for squares in (mobility.here, steps, walks):
            # It does not walk away from a foe that it can already strike.
            for foe, near in zip(foes, ends, strict=True) if squares is not walks or not best else ():
                if near & squares:
                    weigh(near & squares, foe, tried[foe.id])
        if both and not start & (mobility.here | steps):
            yield from _charges(mobility, foes, best)
    if start == mobility.here:
        yield Strike("attack", target.id)
    elif start:
        yield (
            mobility.step_to(start)
            if start & steps
            else Walk("move", board.path(rings, start, mobility.steps))
        )


def _better_shot(mobility: Mobility, archer: Fighter, foe: Fighter, pressed: Squares) -> Iterator[Order]:
    """If its shot is poor, a move to where it is better, or no worse and nearer to being in close range."""
    state, board, close = mobility.state, mobility.bitboard, archer.weapon.range

    def prospect(there: Fighter) -> tuple[float, int]:
        chance = sum(hit_chances(state, there, foe, Attack(there.id, foe.id)))
        return chance, -max(close, distance(there.position, foe.position))

    best, to = prospect(archer), 0
    # One who has spent its move on loading gives up the shot only if it is a long one.
    if best[0] >= _POOR_SHOT or not (state.turn.move or -best[1] > close):
        return
    rings = mobility.flood(mobility.stride)
    for one in _lookouts(rings, mobility.free & mobility.post & ~mobility.here & ~pressed):
        there = archer.placed(board.square(one))
        if not strike_refusal(state, there, Strike("attack", foe.id)) and (found := prospect(there)) > best:
            best, to = found, one
    if to:
        yield Walk("move", board.path(rings, to, mobility.steps))


def _lookouts(rings: Rings, squares: Squares) -> list[Squares]:
    """A fair sample of `squares`, the nearest first."""
    found = [one for ring in rings for one in each(ring & squares)]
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

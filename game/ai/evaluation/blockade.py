"""Standing between foes and what they are after: a zone, or a friend who must not fall.

A square is worth as much as it adds to the sealing of one line that a foe must cross. The best lines are
chokepoints. On open ground a foe's good routes are cut into bands instead, which count for much less.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from game.ai.evaluation.races import Runner, run, way_to_zone
from game.ai.evaluation.threats import bearable_blow, passing
from game.ai.evaluation.weights import BLOCKADE, Weights
from game.ai.evaluation.worth import Stakes
from game.ai.space.bitboard import BESIDE, Squares, bitboard, cost_in, each, spread, union
from game.ai.space.chokepoints import chokepoints
from game.ai.space.heatmap import Heatmap
from game.ai.space.mobility import FAR, Mobility, nearest
from game.model.components import Position, Reach
from game.model.grid import space
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.reach import has_ward_reach, reach_offsets

_CHOKEPOINTS_TRIED = 6


class DefenceLine(NamedTuple):
    squares: Squares
    gap: int
    """From the foe, in half squares."""
    weight: float
    narrow: bool


class Blockade(NamedTuple):
    warding: Heatmap
    otherwise: Heatmap
    corridor: Squares
    gate: bool = False
    """Whether a foe must come through a narrow place, or go far round."""


def _comers(mobility: Mobility, stakes: Stakes) -> list[tuple[Fighter, Runner]]:
    state, fighter, objectives = mobility.state, mobility.fighter, stakes.objectives
    if not (stakes.raiders or objectives.grounds or objectives.charges or fighter.profile.behaviour.guard):
        return []
    found = [(state.fighters[unit], raider) for unit, raider in stakes.raiders.items()]
    held = [
        p.goal.zone
        for p in objectives.grounds
        if state.scenario.side(p.goal.side).team == fighter.profile.team
    ]
    charges = [
        state.fighters.get(unit or "") for unit in (*objectives.charges, fighter.profile.behaviour.guard)
    ]
    for foe in nearest(fighter, mobility.foes, 4) if held or any(charges) else ():
        ways = [way_to_zone(state, foe, zone) for zone in held]
        board = bitboard(state.grid, foe.position.span)
        for charge in charges:
            if charge and not charge.down and charge.id != fighter.id and foe.reach.outer:
                here = board.bit(foe.at)
                way = board.flood(board.striking(charge, foe.reach), FAR, until=here)
                ways.append((way, cost_in(way, here)))
        found += [
            (foe, Runner(BLOCKADE.near_foe if gap <= run(foe) else BLOCKADE.far_foe, way, gap))
            for way, gap in ways
        ]
    found = [(foe, r) for foe, r in found if 0 < r.gap < len(r.way) and not foe.grapple]
    return sorted(found, key=lambda comer: (-comer[1].stake, comer[1].gap))[: len(BLOCKADE.shares)]


def _lines(mobility: Mobility, foe: Fighter, raider: Runner, weights: Weights) -> list[DefenceLine]:
    """The lines that this foe must cross. If friends bar its way already, they are a second defence."""
    board = bitboard(mobility.state.grid, foe.position.span)
    here, shut, weight = board.bit(foe.at), board.bodies(mobility.allies), 1.0
    way = board.flood(raider.way[0] & ~shut, raider.gap + 2 * run(foe), shut, until=here)
    if not way[-1] & here:
        way, shut, weight = raider.way[: raider.gap + 1], 0, BLOCKADE.second_line
    gap = len(way) - 1
    out = board.flood(here, gap + weights.detour, shut)
    within = [0]
    for ring in out:
        within.append(within[-1] | ring)
    cuts = [
        ring & within[min(len(out), gap + weights.detour - cost + 1)] for cost, ring in enumerate(way[:-1])
    ]
    body = [y * board.stride + x for x, y in space((0, 0), board.span)]
    lines = [
        DefenceLine(
            spread(union(cuts[max(0, cost - 1) : cost + 2]), body),
            gap - cost,
            weight * weights.open_ground,
            False,
        )
        for cost in range(0, gap, 3)
    ]
    corridor, at = union(cuts), mobility.fighter.position
    crossed = [squares for squares in chokepoints(mobility.state.grid) if squares & corridor]
    crossed.sort(key=lambda squares: distance(at, Position(board.square(squares))))
    for squares in crossed[:_CHOKEPOINTS_TRIED]:
        closed = shut | spread(squares, [-shift for shift in body])
        longer = board.flood(raider.way[0] & ~closed, gap + run(foe), closed, until=here)
        delay = (len(longer) - 1 - gap) / run(foe) if longer[-1] & here else 1.0
        if delay > BLOCKADE.least_delay and not squares & here:
            lines.append(DefenceLine(squares, cost_in(out, squares), weight * delay, True))
    return lines


def _holds(state: State, warder: Fighter, foe: Fighter, weights: Weights) -> float:
    """The chance that its ward stops this foe, who may be tough enough to take the blow."""
    if not (state.rules.warding and has_ward_reach(warder)):
        return BLOCKADE.hinders
    holds = 1 - passing(foe, warder, run(foe) // 2)
    if damage := bearable_blow(state, foe, warder):
        holds *= weights.blow * damage / foe.health.hp
    return BLOCKADE.hinders + (1 - BLOCKADE.hinders) * holds


@lru_cache(maxsize=64)
def _stamp(stride: int, reach: Reach, span: int) -> tuple[Squares, int]:
    """A fighter's own squares and those within `reach`, and the bit of its top left among them."""
    shifts = [y * stride + x for x, y in (*reach_offsets(reach, span, 1), *space((0, 0), span))]
    return spread(1 << -min(shifts), shifts), -min(shifts)


def _inside(stride: int, fighter: Fighter) -> tuple[Squares, int]:
    outer = fighter.reach.outer
    return _stamp(stride, Reach(0, outer - 5) if outer > 5 else BESIDE, fighter.position.span)


def blockade(mobility: Mobility, stakes: Stakes, squares: Squares, weights: Weights) -> Blockade:
    """What standing on each of `squares` does to keep foes out, with a ward ready and without."""
    comers = _comers(mobility, stakes)
    if not comers:
        return Blockade([], [], 0)
    seals = _Seals(mobility, squares)
    gains: dict[int, list[float]] = {}
    corridor, gate = 0, False
    for share, (foe, raider) in zip(BLOCKADE.shares, comers, strict=False):
        holds, stake = (
            _holds(mobility.state, mobility.fighter, foe, weights),
            weights.blockade * share * raider.stake,
        )
        best: dict[int, list[float]] = {}
        for line in _lines(mobility, foe, raider, weights):
            corridor |= line.squares
            gate |= line.narrow and line.weight >= BLOCKADE.gate
            # A line that the foe cannot come to next turn can still be warded on the turn after.
            later = BLOCKADE.ward_later * holds if line.gap > run(foe) + 2 else BLOCKADE.hinders
            for place, by_body, by_ward in seals.of(line):
                ready, unready = (
                    line.weight * (by_body + by_ward * holds),
                    line.weight * (by_body + by_ward * later),
                )
                if (most := best.get(place)) is None:
                    best[place] = [ready, unready]
                    continue
                if ready > most[0]:
                    most[0] = ready
                if unready > most[1]:
                    most[1] = unready
        for place, (ready, unready) in best.items():
            gain = gains.setdefault(place, [0.0, 0.0])
            gain[0] += stake * ready
            gain[1] += stake * unready
    return Blockade(_tiers(gains, 0), _tiers(gains, 1), corridor, gate)


class _Seals:
    """How far the fighter, with its friends where they are, would close a line."""

    def __init__(self, mobility: Mobility, squares: Squares) -> None:
        state, fighter, board = mobility.state, mobility.fighter, mobility.bitboard
        self._squares, self._warded = squares, 0
        self._bodies = bitboard(state.grid, 1).bodies(mobility.allies)
        for ally in mobility.allies:
            if state.rules.warding and has_ward_reach(ally):
                stamp, centre = _inside(board.stride, ally)
                self._warded |= stamp << ally.at[1] * board.stride + ally.at[0] >> centre
        self._stamp, self._centre = _inside(board.stride, fighter)
        self._body = _stamp(board.stride, Reach(0, 0), fighter.position.span)[0]
        self._around = [self._centre + 1 - one.bit_length() for one in each(self._stamp)]
        self._within = spread(squares, [-shift for shift in self._around])
        """The squares that it could cover from anywhere that it can get to."""
        self._mobility = mobility

    @cached_property
    def _at_hand(self) -> list[tuple[Squares, Squares]]:
        """The squares of each of the nearest friends who could help, and those that it could get to."""
        mobility, board = self._mobility, self._mobility.bitboard
        return [
            (board.of(ally.squares), union(board.flood(board.bit(ally.at), run(ally) // 2, mobility.shut)))
            for ally in nearest(mobility.fighter, mobility.allies, 4)
            if ally.reach.outer
        ]

    def of(self, line: DefenceLine) -> Iterator[tuple[int, float, float]]:
        """For each square's bit: the share of the line closed by its body, and the share left to its ward."""
        free = line.squares & ~self._bodies
        if not free & self._within:
            return
        size, loose = free.bit_count(), free & ~self._warded
        unwarded = loose.bit_count()
        warded = 1 - unwarded / size
        places, stamp, centre = spread(free, self._around) & self._squares, self._stamp, self._centre
        while places:
            place = places.bit_length() - 1
            places ^= 1 << place
            reach = (stamp << place - centre if place > centre else stamp >> centre - place) & free
            fresh = (reach & loose).bit_count()
            # A line is as good as its weakest square, so covering part of it counts for little.
            covered = 1 - (unwarded - fresh) / size
            by_ward = (
                covered**2 - warded**2 + BLOCKADE.second_ward * ((reach.bit_count() - fresh) / size) * covered
            )
            by_body = 0.0
            if line.narrow and (own := (self._body << place & free).bit_count()):
                by_body = self._by_body(line, free, size - own)
            yield place, by_body, (1 - by_body) * by_ward

    def _by_body(self, line: DefenceLine, free: Squares, left: int) -> float:
        """For standing in a narrow line, of which so many squares are `left` open."""
        if not left:
            return 1.0
        helpers = sum([bool(free & near and not line.squares & own) for own, near in self._at_hand])
        return BLOCKADE.body_with_help / sqrt(left) if left <= helpers else BLOCKADE.body_alone


def _tiers(gains: dict[int, list[float]], which: int) -> Heatmap:
    tiers: dict[float, Squares] = {}
    for place, gain in gains.items():
        if gain[which] >= BLOCKADE.least:
            tiers[gain[which]] = tiers.get(gain[which], 0) | 1 << place
    rounded: dict[float, Squares] = {}
    for exact, tier in tiers.items():
        worth = float(f"{exact:.1e}")
        rounded[worth] = rounded.get(worth, 0) | tier
    return list(rounded.items())

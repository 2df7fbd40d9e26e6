"""Standing between foes and what they are after: a zone, or a friend who must not fall.

A foe's good routes make a corridor, which is cut into bands that it must cross one after another. A square
is worth as much as it adds to the sealing of one band, so guards find the narrows and form a line there.
"""

from functools import lru_cache
from typing import NamedTuple

from game.ai.footing import FAR, Footing
from game.ai.lattice import BESIDE, Rings, Squares, cost_in, each, lattice, spread, union
from game.ai.races import Raider, run, way_to_zone
from game.ai.relief import Relief
from game.ai.threats import nearest, passing
from game.ai.worth import Stakes
from game.model.components import Reach
from game.model.grid import space
from game.model.state import Fighter
from game.rules.reach import has_ward_reach, reach_offsets

_DETOUR = 6
"""How far out of its way a foe's corridor lets it go, in half squares."""
_SHARES = (1.0, 0.5, 0.3)
"""One guard cannot stop everyone: the most pressing foes count for this much."""
_FRIENDS_HOLD = 0.5
_HINDERS = 0.2
"""What threatening a square does to seal it, without a ward."""


class Cordon(NamedTuple):
    warding: Relief
    otherwise: Relief
    corridor: Squares


def _comers(footing: Footing, stakes: Stakes) -> list[tuple[Fighter, Raider]]:
    state, fighter, errand = footing.state, footing.fighter, stakes.errand
    found = [(state.fighters[unit], raider) for unit, raider in stakes.raiders.items()]
    held = [
        p.goal.zone for p in errand.grounds if state.scenario.side(p.goal.side).team == fighter.profile.team
    ]
    charges = [state.fighters.get(unit or "") for unit in (*errand.charges, fighter.profile.behaviour.guard)]
    for foe in nearest(fighter, footing.foes, 4) if held or any(charges) else ():
        ways = [way_to_zone(state, foe, zone) for zone in held]
        board = lattice(state.grid, foe.position.span)
        for charge in charges:
            if charge and not charge.down and charge.id != fighter.id and foe.reach.outer:
                here = board.bit(foe.at)
                way = board.flood(board.striking(charge, foe.reach), FAR, until=here)
                ways.append((way, cost_in(way, here)))
        found += [(foe, Raider(3.0 if gap <= run(foe) else 1.5, way, gap)) for way, gap in ways]
    found = [(foe, r) for foe, r in found if 0 < r.gap < len(r.way) and not foe.grapple]
    return sorted(found, key=lambda comer: (-comer[1].stake, comer[1].gap))[: len(_SHARES)]


def _bands(footing: Footing, foe: Fighter, raider: Raider) -> Rings:
    """The squares it might cross, by how far they are from its goal, a square's width to a band."""
    board, way = lattice(footing.state.grid, foe.position.span), raider.way
    out = board.flood(board.bit(foe.at), raider.gap + _DETOUR)
    within = [0]
    for ring in out:
        within.append(within[-1] | ring)
    cuts = [way[gap] & within[min(len(out), raider.gap + _DETOUR - gap + 1)] for gap in range(raider.gap)]
    body = [y * board.stride + x for x, y in space((0, 0), board.span)]
    return [spread(union(cuts[gap : gap + 2]), body) for gap in range(0, len(cuts), 2)]


@lru_cache(maxsize=64)
def _stamp(stride: int, reach: Reach, span: int) -> tuple[Squares, int]:
    """A fighter's own squares and those within `reach`, and the bit of its top left among them."""
    shifts = [y * stride + x for x, y in (*reach_offsets(reach, span, 1), *space((0, 0), span))]
    return spread(1 << -min(shifts), shifts), -min(shifts)


def _inside(stride: int, fighter: Fighter) -> tuple[Squares, int]:
    outer = fighter.reach.outer
    return _stamp(stride, Reach(0, outer - 5) if outer > 5 else BESIDE, fighter.position.span)


def cordon(footing: Footing, stakes: Stakes, squares: Squares) -> Cordon:
    """What standing on each of `squares` does to keep foes out, with a ward ready and without."""
    comers = _comers(footing, stakes)
    if not comers:
        return Cordon([], [], 0)
    state, fighter, stride = footing.state, footing.fighter, footing.lattice.stride
    bodies, warded = lattice(state.grid, 1).bodies(footing.allies), 0
    for ally in footing.allies:
        if state.rules.warding and has_ward_reach(ally):
            stamp, centre = _inside(stride, ally)
            warded |= stamp << ally.at[1] * stride + ally.at[0] >> centre
    warded &= ~bodies
    may_ward = state.rules.warding and has_ward_reach(fighter)
    (stamp, centre), (body, _) = _inside(stride, fighter), _stamp(stride, Reach(0, 0), fighter.position.span)
    around = [centre + 1 - one.bit_length() for one in each(stamp)]
    gains: dict[int, list[float]] = {}
    corridor = 0
    for share, (foe, raider) in zip(_SHARES, comers, strict=False):
        holds = max(_HINDERS, 1 - passing(foe, fighter, run(foe) // 2)) if may_ward else _HINDERS
        best: dict[int, tuple[float, float]] = {}
        for number, band in enumerate(_bands(footing, foe, raider)):
            corridor |= band
            if not band:
                continue
            size, loose = band.bit_count(), band & ~bodies & ~warded
            before = ((band & bodies).bit_count() + _FRIENDS_HOLD * (band & warded).bit_count()) / size
            # A band that the foe cannot come to this turn can still be warded on the next.
            later = 0.9 * holds if raider.gap - 2 * number > run(foe) + 4 else _HINDERS
            for one in each(spread(band, around) & squares):
                place = one.bit_length() - 1
                reach, own = stamp << place >> centre & band, body << place & band
                near = ((reach & loose).bit_count() + _FRIENDS_HOLD * (reach & warded).bit_count()) / size
                on = ((own & loose).bit_count() + _FRIENDS_HOLD * (own & warded).bit_count()) / size
                ready = (before + on + holds * (near - on)) ** 2 - before**2
                if place not in best or ready > best[place][0]:
                    best[place] = ready, (before + on + later * (near - on)) ** 2 - before**2
        for place, (ready, unready) in best.items():
            gain = gains.setdefault(place, [0.0, 0.0])
            gain[0] += 1.5 * share * raider.stake * ready
            gain[1] += 1.5 * share * raider.stake * unready
    return Cordon(_tiers(gains, 0), _tiers(gains, 1), corridor)


def _tiers(gains: dict[int, list[float]], which: int) -> Relief:
    tiers: dict[float, Squares] = {}
    for place, gain in gains.items():
        worth = float(f"{gain[which]:.1e}")
        tiers[worth] = tiers.get(worth, 0) | 1 << place
    return [(worth, tier) for worth, tier in tiers.items() if worth >= 0.02]

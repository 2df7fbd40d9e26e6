"""Who waits on a way."""

from random import Random

from msgspec.structs import replace

from game.model.campaign import Member
from game.model.components import Profile
from game.model.gear import SIZES, Size
from game.model.march.atlas import Atlas
from game.model.march.run import MarchRun, RoadWay

MOST = 7
"""More would make a round too long."""
_SQUARES = 15
"""That they may fill between them, so that every site has room."""
LED = ("beast", "line")
"""The battles that are won by felling the leader."""
_WARDED = ("ford", "line")
_BEAST_SHARE = 68
"""The least of the points, in percent, that are the beast's own."""
_TRIES = 12


def _grown(beast: Member, cost: int) -> Member:
    profile, cost = beast.profile, max(cost, beast.profile.cost)
    return replace(beast, profile=replace(profile, max_hp=profile.max_hp * cost // profile.cost, cost=cost))


def larger_ahead(atlas: Atlas, run: MarchRun, size: Size) -> list[Profile]:
    """The foes above this size that the rest of the road may offer, the greatest first."""
    ahead = set(run.regions[run.leg :])
    bands = (band for band in atlas.bands.values() if ahead.intersection(band.regions))
    pieces = (piece for piece in atlas.set_pieces.values() if piece.region in ahead)
    foes = [member.profile for band in bands for member in (*band.types, band.leader) if member]
    foes += [u.profile for piece in pieces for u in piece.scenario.everyone if u.profile.side != piece.side]
    return sorted((foe for foe in foes if SIZES[foe.size].step > SIZES[size].step), key=lambda foe: -foe.cost)


def band_on(atlas: Atlas, way: RoadWay) -> list[Member]:
    """As near to the way's points as the band allows. Any leader is first."""
    band, random = atlas.bands[way.id], Random(f"foes {way.seed}")
    led = band.leader and (way.battle in LED or way.extra == "bounty")
    core = [band.leader] if band.leader and led else []
    if way.battle == "beast":
        core = [_grown(beast, way.points * _BEAST_SHARE // 100) for beast in core]

    def short(foes: list[Member]) -> int:
        return way.points - sum(foe.profile.cost for foe in foes)

    # Ground that is held against the company is held with points, if the band has any.
    wards = [
        kind for kind in band.types if way.battle in _WARDED and kind.weapons[:1] and kind.weapons[0].reach
    ]

    def drawn() -> list[Member]:
        foes, dealt = list(core), random.choices(wards, k=2) if wards else [band.types[0]]
        for _round in range(MOST):
            dealt += random.sample(band.types, len(band.types))
        for kind in dealt:
            room = (
                len(foes) < MOST and sum(SIZES[f.profile.size].span ** 2 for f in (*foes, kind)) <= _SQUARES
            )
            if room and (kind.profile.cost <= short(foes) + way.points // 20 or not foes):
                foes.append(kind)
        return foes

    return min(
        (drawn() for _try in range(_TRIES)), key=lambda foes: abs(short(foes)) * 25 // max(1, way.points)
    )

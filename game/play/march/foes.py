"""Who waits on a way."""

from random import Random

from game.model.campaign import Member
from game.model.march.atlas import Atlas
from game.model.march.run import Way
from game.model.scenario import Unit
from game.rules.setup.company import handicapped

MOST = 7
"""More would make a round too long."""
LED = ("beast", "line")
"""The battles that are won by felling the leader."""
_TRIES = 12


def band_on(atlas: Atlas, way: Way) -> list[Member]:
    """As near to the way's points as the band allows. Any leader is first."""
    band, random = atlas.bands[way.id], Random(f"foes {way.seed}")
    led = band.leader and (way.battle in LED or way.extra == "bounty")
    core = [band.leader] if band.leader and led else []

    def short(foes: list[Member]) -> int:
        return way.points - sum(foe.profile.cost for foe in foes)

    def drawn() -> list[Member]:
        foes = list(core)
        dealt = [
            band.types[0],
            *(kind for _round in range(MOST) for kind in random.sample(band.types, len(band.types))),
        ]
        for kind in dealt:
            if len(foes) < MOST and (kind.profile.cost <= short(foes) + way.points // 20 or not foes):
                foes.append(kind)
        return foes

    return min(
        (drawn() for _try in range(_TRIES)), key=lambda foes: abs(short(foes)) * 25 // max(1, way.points)
    )


def foes_on(atlas: Atlas, way: Way) -> list[Member]:
    """Of a battle or a set piece, those who come late included."""
    if way.kind == "battle":
        return band_on(atlas, way)
    piece = atlas.set_pieces[way.id]
    team = piece.scenario.side(piece.side).team
    units: list[Unit] = [
        handicapped(u, piece.handicap) for u in piece.scenario.everyone if u.profile.team != team
    ]
    return [Member(unit.profile, unit.weapons, unit.weapons) for unit in units]

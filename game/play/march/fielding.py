"""The battle on a way as it is fought: by these people, at this rank."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game.model.campaign import Handicap, Member, Pick
from game.model.march.atlas import Atlas, Region, SetPiece
from game.model.march.run import RoadWay
from game.model.scenario import Scenario, Unit
from game.play.march.battles import OURS, battle_on, forwardness
from game.rules.setup.company import handicapped, in_place
from game.storage.languages.stories import Passage, retold
from game.words.translation import stock


def side_on(atlas: Atlas, way: RoadWay) -> str:
    """The company's."""
    return atlas.set_pieces[way.id].side if way.kind == "set_piece" else OURS


def fielded(atlas: Atlas, region: Region, way: RoadWay, party: Sequence[Member], rank: Handicap) -> Scenario:
    if way.kind == "set_piece":
        scenario = _staged(atlas.set_pieces[way.id], party)
    else:
        scenario = _hardened(battle_on(atlas, region, way, party), OURS, region.handicap)
    scenario = _hardened(scenario, side_on(atlas, way), rank)
    carried = (weapon.id for unit in scenario.everyone for weapon in unit.weapons)
    return replace(scenario, weapons=tuple(dict.fromkeys((*scenario.weapons, "unarmed", *carried))))


def _staged(piece: SetPiece, party: Sequence[Member]) -> Scenario:
    """The front rank takes the first places, and the shooters the last."""
    ranked = sorted(party, key=forwardness, reverse=True)
    shooters = sum(forwardness(member) < -1 for member in ranked)
    places = piece.places[: len(ranked) - shooters] + piece.places[len(piece.places) - shooters :]
    taking = dict(zip(places, ranked, strict=True))
    scenario = retold(_hardened(piece.scenario, piece.side, piece.handicap), _in_story)
    units = (
        in_place(member, Pick(member.profile.id), unit) if (member := taking.get(unit.profile.id)) else unit
        for unit in scenario.units
        if unit.profile.id in taking or unit.profile.id not in piece.places
    )
    sides = (replace(side, seat="human") if side.id == piece.side else side for side in scenario.sides)
    return replace(scenario, units=tuple(units), sides=tuple(sides))


def _in_story(passage: Passage) -> str:
    """Gear and titles are left to be translated as they are shown."""
    return passage.text if passage.may_be_stock and not passage.is_name else stock(passage.text)


def _each_unit(scenario: Scenario, change: Callable[[Unit], Unit]) -> Scenario:
    triggers = (replace(each, reinforce=tuple(map(change, each.reinforce))) for each in scenario.triggers)
    return replace(scenario, units=tuple(map(change, scenario.units)), triggers=tuple(triggers))


def _hardened(scenario: Scenario, ours: str, handicap: Handicap) -> Scenario:
    team = scenario.side(ours).team
    sides = (s if s.team == team else replace(s, seat=handicap.seat or s.seat) for s in scenario.sides)
    scenario = _each_unit(scenario, lambda u: u if u.profile.team == team else handicapped(u, handicap))
    return replace(scenario, sides=tuple(sides))

"""The battle on a way as it is fought: by these people, at this rank."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from string import digits

from msgspec.structs import replace

from game.model.campaign import Handicap, Member, Pick
from game.model.march.atlas import Atlas, Region, SetPiece
from game.model.march.run import RoadWay
from game.model.scenario import Scenario, Unit
from game.play.march.battles import OURS, battle_on, forwardness, latecomers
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
    scenario = _renamed(scenario, _roll(piece))
    units = (
        in_place(member, Pick(member.profile.id), unit) if (member := taking.get(unit.profile.id)) else unit
        for unit in scenario.units
        if unit.profile.id in taking or unit.profile.id not in piece.places
    )
    sides = (replace(side, seat="human") if side.id == piece.side else side for side in scenario.sides)
    briefing = "\n\n".join(
        filter(None, (scenario.briefing.rstrip(), latecomers(scenario.triggers, piece.side)))
    )
    return replace(scenario, units=tuple(units), sides=tuple(sides), briefing=briefing)


def _roll(piece: SetPiece) -> dict[str, str]:
    """Names for those who have only a title: numbered from 1 if there are several, as on the road."""
    alike = defaultdict[str, list[str]](list)
    for profile in (unit.profile for unit in piece.scenario.everyone if unit.profile.id not in piece.places):
        if profile.name.rstrip(" " + digits) == profile.title:
            alike[stock(profile.title)].append(profile.id)
    return {
        id: f"{title} {number}" if len(ids) > 1 else title
        for title, ids in alike.items()
        for number, id in enumerate(ids, 1)
    }


def _renamed(scenario: Scenario, names: dict[str, str]) -> Scenario:
    def named(unit: Unit) -> Unit:
        return replace(
            unit, profile=replace(unit.profile, name=names.get(unit.profile.id, unit.profile.name))
        )

    return _each_unit(scenario, named)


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

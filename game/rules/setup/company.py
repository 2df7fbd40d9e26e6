"""A campaign's company: how promotions change it, and how it takes the field.

`taken` holds, for each member, the promotions chosen for it, in order.
"""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from game.model.campaign import Campaign, Chapter, Difficulty, Handicap, Member, Pick, Promotion
from game.model.components import Profile
from game.model.scenario import Scenario, Unit
from game.model.story.memory import is_among
from game.rules.setup.places import fighters_named, renamed, with_room, with_units, without

Taken = Mapping[str, Sequence[str]]
_LEAST = {"max_hp": 1, "speed": 0, "bab": 0, "strength": 1, "dexterity": 1}


def promoted(member: Member, promotion: Promotion) -> Member:
    profile = member.profile
    profile = replace(
        _raised(profile, promotion.adds),
        feats=tuple(dict.fromkeys(profile.feats + promotion.feats)),
        own_traits=tuple(dict.fromkeys(profile.own_traits + promotion.own_traits)),
        armour=promotion.armour or profile.armour,
        shield=promotion.shield or profile.shield,
        title=promotion.title or profile.title,
    )
    return replace(member, profile=profile, choices=tuple(dict.fromkeys(member.choices + promotion.choices)))


def company_at(campaign: Campaign, battle: int, taken: Taken) -> dict[str, Member]:
    """Everyone who has joined by battle number `battle` (from 0), as they are by then."""
    company = {}
    for id, member in campaign.company.items():
        if member.joins <= battle:
            for promotion in _earned(campaign, battle, id, taken):
                member = promoted(member, campaign.promotions[promotion])
            company[id] = member
    return company


def promotions_open(campaign: Campaign, battle: int, taken: Taken, member: str) -> list[Promotion]:
    """What may be chosen for `member` before battle number `battle`, and would change it."""
    now, earned = company_at(campaign, battle, taken)[member], _earned(campaign, battle, member, taken)
    return offers(campaign, now, taken.get(member, ()), earned)


def offers(campaign: Campaign, now: Member, chosen: Sequence[str], earned: Sequence[str]) -> list[Promotion]:
    """For one who has `earned` some promotions, of which the player has `chosen` these."""
    return [
        promotion
        for promotion in campaign.promotions.values()
        if list(chosen).count(promotion.id) < promotion.times
        and (not promotion.only or now.profile.id in promotion.only)
        and (promotion.needs is None or promotion.needs in earned)
        and promoted(now, promotion) != now
    ]


def usual_picks(campaign: Campaign, battle: int) -> tuple[Pick, ...]:
    chapter = campaign.chapters[battle]
    return tuple(map(Pick, keenest(chapter, able(chapter, company_at(campaign, battle, {})))))


def able(chapter: Chapter, company: Collection[str], hired: Collection[str] = ()) -> list[str]:
    """Those of `company` who can go. If its author allowed none of them, anyone has to do."""
    allowed = [id for id in (*chapter.may, *(hired if chapter.hirelings else ())) if id in company]
    others = {unit.profile.id for each in chapter.scenarios.values() for unit in each.everyone}
    return allowed or [id for id in company if id in chapter.places or not is_among(id, others)]


def keenest(chapter: Chapter, able: Sequence[str]) -> list[str]:
    """A party that may go: those who must, those with a place of their own, then the rest in order."""
    return sorted(able, key=lambda id: (id not in chapter.must, id not in chapter.places))[
        : len(chapter.places)
    ]


def is_a_party(chapter: Chapter, able: Collection[str], ids: Collection[str]) -> bool:
    full = len(ids) == len(set(ids)) == min(len(chapter.places), len(able))
    return full and set(chapter.must) & set(able) <= set(ids) <= set(able)


def battle_scenario(
    campaign: Campaign, battle: int, taken: Taken, picks: Sequence[Pick], difficulty: Difficulty
) -> Scenario:
    """As `fielded`, for a company that has come straight down the list of battles and lost nobody."""
    chapter, company = campaign.chapters[battle], company_at(campaign, battle, taken)
    return fielded(campaign, chapter, {id: company[id] for id in able(chapter, company)}, picks, difficulty)


def fielded(
    campaign: Campaign,
    chapter: Chapter,
    able: Mapping[str, Member],
    picks: Sequence[Pick],
    difficulty: Difficulty,
) -> Scenario:
    """The battle as it is fought. Raises ValueError if the party is not one that the campaign allows.

    A member takes the place that bears its id, and the others fill the rest in order. Whatever the
    scenario says of a stand-in then holds for the member in its place. Places left over stay empty.
    """
    if not is_a_party(chapter, able, [pick.member for pick in picks]):
        raise ValueError(
            f"{chapter.name} takes {len(chapter.places)} of {tuple(able)}, with all of {chapter.must}"
        )
    going, scenario = {pick.member: pick for pick in picks}, chapter.scenarios[difficulty]
    named = fighters_named(scenario) if len(going) < len(chapter.places) else set()
    empty = sorted(chapter.places, key=lambda id: (id not in named, id not in going))[len(going) :]
    places = [id for id in chapter.places if id not in empty]
    others = (id for id in going if id not in places)
    filled = {place: place if place in going else next(others) for place in places}
    scenario = renamed(without(scenario, empty, chapter.side), filled, campaign.company)
    team, handicap = scenario.side(chapter.side).team, chapter.handicaps[difficulty]
    stand_ins = {filled[unit.profile.id]: unit for unit in scenario.units if unit.profile.id in filled}

    def on_the_day(unit: Unit) -> Unit:
        if id := filled.get(unit.profile.id):
            return in_place(able[id], going[id], unit)
        return unit if unit.profile.team == team else handicapped(unit, handicap)

    weapons = (weapon.id for id in going for weapon in able[id].choices)
    return replace(
        with_room(with_units(scenario, on_the_day), stand_ins),
        sides=tuple(
            side if side.team == team else replace(side, seat=handicap.seat or side.seat)
            for side in scenario.sides
        ),
        weapons=tuple(dict.fromkeys((*scenario.weapons, *weapons))),
        portraits=scenario.portraits | campaign.portraits,
    )


def _earned(campaign: Campaign, battle: int, member: str, taken: Taken) -> list[str]:
    given = [chapter.everyone for chapter in campaign.chapters[:battle] if chapter.everyone]
    return [*given, *(id for id in taken.get(member, ()) if id in campaign.promotions)]


def in_place(member: Member, pick: Pick, stand_in: Unit) -> Unit:
    choices = {weapon.id: weapon for weapon in member.choices}
    if not set(pick.weapons) <= set(choices) or len(pick.weapons) > max(1, len(member.weapons)):
        raise ValueError(f"{member.profile.name} cannot carry {pick.weapons}")
    place = stand_in.profile
    profile = replace(member.profile, side=place.side, team=place.team, behaviour=place.behaviour)
    if place.initiative is not None:
        profile = replace(profile, initiative=place.initiative)
    return Unit(profile, stand_in.at, tuple(choices[id] for id in pick.weapons) or member.weapons)


def handicapped(unit: Unit, handicap: Handicap) -> Unit:
    hp = max(1, round(unit.profile.max_hp * handicap.hp_percent / 100))
    return replace(unit, profile=replace(_raised(unit.profile, handicap.adds), max_hp=hp))


def _raised(profile: Profile, adds: tuple[tuple[str, int], ...]) -> Profile:
    sums = {field: (getattr(profile, field) or 0) + amount for field, amount in adds}
    return replace(profile, **{field: max(total, _LEAST.get(field, total)) for field, total in sums.items()})

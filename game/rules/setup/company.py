"""A campaign's company: how promotions change it, and how it takes the field.

`taken` is all that carries over between battles: for each member, the promotions chosen for it, in order.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.model.campaign import Campaign, Difficulty, Handicap, Member, Pick, Promotion
from game.model.components import Profile
from game.model.scenario import Scenario, Unit

Taken = Mapping[str, Sequence[str]]
T = TypeVar("T")
_LEAST = {"max_hp": 1, "speed": 0, "bab": 0, "strength": 1, "dexterity": 1}
_NAMES_A_FIGHTER = ("unit", "target", "guard")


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
    return [
        promotion
        for promotion in campaign.promotions.values()
        if list(taken.get(member, ())).count(promotion.id) < promotion.times
        and (not promotion.only or member in promotion.only)
        and (promotion.needs is None or promotion.needs in earned)
        and promoted(now, promotion) != now
    ]


def usual_picks(campaign: Campaign, battle: int) -> tuple[Pick, ...]:
    """A party that may go: those who must, those with a place of their own, then the company in order."""
    chapter = campaign.chapters[battle]
    keenest = sorted(chapter.may, key=lambda id: (id not in chapter.must, id not in chapter.places))
    return tuple(Pick(id) for id in keenest[: len(chapter.places)])


def battle_scenario(
    campaign: Campaign, battle: int, taken: Taken, picks: Sequence[Pick], difficulty: Difficulty
) -> Scenario:
    """The battle as it is fought. Raises ValueError if the party is not one that the campaign allows.

    A member takes the place that bears its id, and the others fill the rest in order. Whatever the
    scenario says of a stand-in then holds for the member in its place.
    """
    chapter, company = campaign.chapters[battle], company_at(campaign, battle, taken)
    going = {pick.member: pick for pick in picks}
    if not (
        len(picks) == len(going) == len(chapter.places)
        and set(chapter.must) <= set(going) <= set(chapter.may)
    ):
        raise ValueError(
            f"{chapter.name} takes {len(chapter.places)} of {chapter.may}, with all of {chapter.must}"
        )
    others = (id for id in going if id not in chapter.places)
    filled = {place: place if place in going else next(others) for place in chapter.places}
    scenario, handicap = _renamed(chapter.scenarios[difficulty], filled), chapter.handicaps[difficulty]
    team = scenario.side(chapter.side).team

    def fielded(unit: Unit) -> Unit:
        if id := filled.get(unit.profile.id):
            return in_place(company[id], going[id], unit)
        return unit if unit.profile.team == team else handicapped(unit, handicap)

    weapons = (weapon.id for id in going for weapon in company[id].choices)
    return replace(
        scenario,
        sides=tuple(
            side if side.team == team else replace(side, seat=handicap.seat or side.seat)
            for side in scenario.sides
        ),
        units=tuple(map(fielded, scenario.units)),
        triggers=tuple(
            replace(each, reinforce=tuple(map(fielded, each.reinforce))) for each in scenario.triggers
        ),
        weapons=tuple(dict.fromkeys((*scenario.weapons, *weapons))),
        portraits=scenario.portraits | campaign.portraits,
    )


def fighters_named(value: object) -> set[str]:
    """The ids that a scenario's goals, triggers, limits and behaviours depend on."""
    if isinstance(value, tuple):
        return set().union(*map(fighters_named, value))
    if not isinstance(value, Struct):
        return set()
    fields = asdict(value)
    return {fields[key] for key in _NAMES_A_FIGHTER if fields.get(key)} | fighters_named(
        tuple(fields.values())
    )


def _renamed(value: T, ids: Mapping[str, str]) -> T:
    """`value` with every mention of a fighter in `ids` changed."""
    if isinstance(value, tuple):
        return tuple(_renamed(item, ids) for item in value)  # type: ignore[return-value]
    if not isinstance(value, Struct):
        return value
    changes = {
        key: ids.get(item, item) if key in (*_NAMES_A_FIGHTER, "speaker") else _renamed(item, ids)
        for key, item in asdict(value).items()
    }
    return replace(value, **changes)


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

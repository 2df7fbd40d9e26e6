"""A campaign's battle with the best company that could come to it, since stand-ins prove nothing."""

from msgspec.structs import replace

from game.model.campaign import Campaign, Difficulty, Handicap, Promotion
from game.model.gear import SIZES, UNARMED
from game.model.scenario import Scenario, Unit
from game.rules.reach import reach_of
from game.rules.setup.places import with_units


def at_its_best(campaign: Campaign, battle: int, difficulty: Difficulty) -> Scenario:
    chapter = campaign.chapters[battle]
    scenario = chapter.scenarios[difficulty]

    def fielded(unit: Unit) -> Unit:
        if unit.profile.id in chapter.places:
            return _best_in_place(campaign, battle, unit)
        foe = unit.profile.team != scenario.side(chapter.side).team
        speed = unit.profile.speed + foe * _haste(chapter.handicaps[difficulty])
        return replace(unit, profile=replace(unit.profile, speed=speed))

    return with_units(scenario, fielded)


def _best_in_place(campaign: Campaign, battle: int, stand_in: Unit) -> Unit:
    """As fast, as slight and as long of arm as any who could take the place, and with all their weapons."""
    chapter, place = campaign.chapters[battle], stand_in.profile
    own = place.id in chapter.must and not campaign.stakes.death
    members = [campaign.company[id] for id in ([place.id] if own else chapter.may or campaign.company)]
    members += campaign.lore.recruits.values() if campaign.stakes.recruits else ()
    weapons = [weapon for member in members for weapon in member.choices]
    if campaign.owns_gear:  # whatever anyone carries may have changed hands
        units = (unit for each in campaign.chapters for unit in each.scenarios["hard"].everyone)
        weapons += (weapon for unit in units for weapon in unit.weapons if weapon.droppable)
        weapons += (item.weapon for item in campaign.lore.wares.values() if item.weapon)
    speed = max(member.profile.speed for member in members)
    fought = campaign.chapters[:battle] if campaign.straight else campaign.chapters
    for promotion in campaign.promotions.values():
        chosen = min(promotion.times, sum(each.promotions for each in fought))
        if times := chosen + sum(each.everyone == promotion.id for each in fought):
            speed += times * _haste(promotion)
            weapons += promotion.choices
    profile = replace(
        place,
        speed=speed,
        size=min(
            (place.size, *(member.profile.size for member in members)), key=lambda size: SIZES[size].span
        ),
        natural_reach=max(reach_of(member.profile, UNARMED).outer for member in members),
    )
    return Unit(profile, stand_in.at, tuple(dict.fromkeys(weapons)))


def _haste(change: Promotion | Handicap) -> int:
    return max(0, dict(change.adds).get("speed", 0))

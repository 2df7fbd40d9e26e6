"""A campaign's battle with the best company that could come to it, since stand-ins prove nothing."""

from msgspec.structs import replace

from game.model.campaign import Campaign, Difficulty, Handicap, Promotion
from game.model.gear import SIZES, UNARMED
from game.model.scenario import Reinforce, Scenario, Unit
from game.rules.reach import reach_of


def at_its_best(campaign: Campaign, battle: int, difficulty: Difficulty) -> Scenario:
    chapter = campaign.chapters[battle]
    scenario = chapter.scenarios[difficulty]

    def fielded(unit: Unit) -> Unit:
        if unit.profile.id in chapter.places:
            return _best_in_place(campaign, battle, unit)
        foe = unit.profile.team != scenario.side(chapter.side).team
        speed = unit.profile.speed + foe * _haste(chapter.handicaps[difficulty])
        return replace(unit, profile=replace(unit.profile, speed=speed))

    triggers = (
        replace(
            trigger,
            reinforce=tuple(map(fielded, trigger.reinforce)),
            then=tuple(
                Reinforce(tuple(map(fielded, it.units))) if isinstance(it, Reinforce) else it
                for it in trigger.then
            ),
        )
        for trigger in scenario.triggers
    )
    return replace(scenario, units=tuple(map(fielded, scenario.units)), triggers=tuple(triggers))


def _best_in_place(campaign: Campaign, battle: int, stand_in: Unit) -> Unit:
    """As fast, as slight and as long of arm as any who could take the place, and with all their weapons."""
    chapter, place = campaign.chapters[battle], stand_in.profile
    members = [campaign.company[id] for id in ([place.id] if place.id in chapter.must else chapter.may)]
    weapons = [weapon for member in members for weapon in member.choices]
    speed, fought = max(member.profile.speed for member in members), campaign.chapters[:battle]
    for promotion in campaign.promotions.values():
        chosen = min(promotion.times, sum(each.promotions for each in fought))
        if times := chosen + sum(each.everyone == promotion.id for each in fought):
            speed += times * _haste(promotion)
            weapons += promotion.choices
    profile = replace(
        place,
        speed=speed,
        size=min((member.profile.size for member in members), key=lambda size: SIZES[size].span),
        natural_reach=max(reach_of(member.profile, UNARMED).outer for member in members),
    )
    return Unit(profile, stand_in.at, tuple(dict.fromkeys(weapons)))


def _haste(change: Promotion | Handicap) -> int:
    return max(0, dict(change.adds).get("speed", 0))

"""A journey's company: its author's members as the story, promotions and stakes have left them."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from game.model.campaign import Campaign, Member, Promotion
from game.model.people.company import Company, Grave, Item, Person
from game.play.campaign import trail
from game.rules.people.gear import is_loose, items_of
from game.rules.people.growth import enlisted, member_of, promote, with_person
from game.rules.setup.company import promoted
from game.storage.progress import CampaignProgress


def earned(campaign: Campaign, progress: CampaignProgress, id: str) -> list[Promotion]:
    ids = (*trail.gifts(campaign, progress.trail), *progress.promotions.get(id, ()))
    return [campaign.promotions[each] for each in ids if each in campaign.promotions]


def as_written(campaign: Campaign, progress: CampaignProgress, id: str) -> Member:
    """With its promotions, and nothing else that has happened to it."""
    return reduce(promoted, earned(campaign, progress, id), campaign.company[id])


def carried(member: Member, chosen: Sequence[str]) -> tuple[str, ...]:
    """The weapons that were chosen for it, unless it may no longer have them."""
    usual = tuple(weapon.id for weapon in member.weapons or member.choices[:1])
    fit = len(chosen) == len(usual) and set(chosen) <= {weapon.id for weapon in member.choices}
    return tuple(chosen) if fit else usual


def company_of(campaign: Campaign, progress: CampaignProgress) -> dict[str, Member]:
    """Everyone who is with it now, as they would fight."""
    if not (campaign.has_stakes and progress.company):
        return {id: as_written(campaign, progress, id) for id in trail.members(campaign, progress.trail)}
    company = {person.id: member_of(person) for person in progress.company.people}
    for id in () if campaign.owns_gear else company.keys() & campaign.company.keys():
        company[id] = replace(as_written(campaign, progress, id), profile=company[id].profile)
    return company


def in_step(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """With its `company` true to the trail, the promotions, and the campaign as its author now has it."""
    if not campaign.has_stakes:
        return progress
    company = progress.company or Company(purse=campaign.purse)
    ids = [*trail.members(campaign, progress.trail), *trail.hired(campaign, progress)]
    known = {person.id: person for person in company.people}
    for person in (person for person in company.people if person.id not in ids):
        company = _parted(campaign, progress, company, person)
    company = replace(company, people=())
    for id in ids:
        company = with_person(company, known[id]) if id in known else _joined(campaign, progress, company, id)
        company = _refreshed(campaign, progress, company, id)
    return replace(progress, company=company)


def _parted(campaign: Campaign, progress: CampaignProgress, company: Company, person: Person) -> Company:
    """One who leaves takes its gear along. One who dies in the story, or is written out of it, does not."""
    if last := next((step for step in progress.trail if person.id in step.died), None):
        stop = campaign.stops.get(last.stop)
        company = replace(company, dead=(*company.dead, Grave(person, stop.name if stop else last.stop)))
    kept = campaign.owns_gear and (last or not any(person.id in step.left for step in progress.trail))
    return replace(company, baggage=(*company.baggage, *filter(is_loose, person.gear))) if kept else company


def _joined(campaign: Campaign, progress: CampaignProgress, company: Company, id: str) -> Company:
    """Where gear is owned, the weapons that it could have chosen come along in the baggage."""
    member = campaign.company[id]
    choices = {weapon.id: weapon for weapon in member.choices}
    held = carried(member, progress.weapons.get(id, ()))
    spare = (Item(weapon) for key, weapon in choices.items() if key not in held and campaign.owns_gear)
    company = replace(company, baggage=(*company.baggage, *filter(is_loose, spare)))
    return with_person(company, enlisted(replace(member, weapons=tuple(choices[key] for key in held))))


def _refreshed(campaign: Campaign, progress: CampaignProgress, company: Company, id: str) -> Company:
    promotions = earned(campaign, progress, id)
    new = Counter(each.id for each in promotions) - Counter(each.id for each in company.person(id).promotions)
    for each in new.elements() if campaign.owns_gear else ():
        company = promote(company, id, campaign.promotions[each])
    person = replace(company.person(id), promotions=tuple(promotions))
    if member := campaign.company.get(id):
        person = replace(person, profile=enlisted(member).profile, description=member.description)
        if not campaign.owns_gear:
            person = replace(
                person, gear=items_of(as_written(campaign, progress, id).profile, member.weapons)
            )
    return with_person(company, person)

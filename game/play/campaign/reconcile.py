"""Bringing progress up to date with what happened elsewhere: an author's update, or another copy's play."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.model.campaign import Campaign
from game.model.people.company import Person
from game.play.campaign import people, trail
from game.rules.people.growth import everyone
from game.storage.progress import CampaignProgress
from game.storage.records import merged
from game.storage.scenario import match


def following_renames(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """A battle or page whose id has gone is the newcomer with a like id, or with its title."""
    progress = _following_members(campaign, progress)
    known = dict.fromkeys(progress.won, "") | progress.battles
    titles = {id: stop.name for id, stop in campaign.stops.items()}
    if not (became := _successors(known, titles)):
        return progress
    return replace(
        progress,
        won={became.get(id, id): victory for id, victory in progress.won.items()},
        trail=tuple(replace(step, stop=became.get(step.stop, step.stop)) for step in progress.trail),
        battles={became.get(id, id): title for id, title in progress.battles.items()},
        renamed={old: became.get(new, new) for old, new in progress.renamed.items() if old not in titles}
        | became,
    )


def _successors(known: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    newcomers, became = [id for id in names if id not in known], {}
    for old in (id for id in known if id not in names):
        if new := match(old, newcomers) or next((id for id in newcomers if names[id] == known[old]), None):
            became[old] = new
            newcomers.remove(new)
    return became


def _following_members(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """A member is followed in the same way, by its name too if the progress has that."""
    company = progress.company
    listed = [*progress.promotions, *progress.weapons]
    listed += [id for step in progress.trail for id in (*step.came, *step.joined, *step.left, *step.died)]
    known = dict.fromkeys(listed, "") | {
        each.id: each.name for each in (everyone(company) if company else ())
    }
    known = {id: name for id, name in known.items() if not id.startswith(trail.HIRED)}
    if not (became := _successors(known, {id: each.profile.name for id, each in campaign.company.items()})):
        return progress

    def ids(old: Iterable[str]) -> tuple[str, ...]:
        return tuple(became.get(id, id) for id in old)

    def person(old: Person) -> Person:
        return replace(old, profile=replace(old.profile, id=became.get(old.id, old.id)))

    lists = ("came", "joined", "left", "died", "stood")
    return replace(
        progress,
        won={
            id: replace(each, went=ids(each.went), fell=ids(each.fell)) for id, each in progress.won.items()
        },
        trail=tuple(replace(it, **{key: ids(getattr(it, key)) for key in lists}) for it in progress.trail),
        company=company
        and replace(
            company,
            people=tuple(map(person, company.people)),
            dead=tuple(replace(grave, person=person(grave.person)) for grave in company.dead),
        ),
        **{
            key: {became.get(id, id): each for id, each in getattr(progress, key).items()}
            for key in ("promotions", "weapons", "party")
        },
    )


def promotions_held(campaign: Campaign, progress: CampaignProgress) -> dict[str, tuple[str, ...]]:
    """Those that still do something, or died with their holder. Any other may be handed out again."""
    reached = max((n for n, each in enumerate(campaign.chapters, 1) if each.id in progress.won), default=0)

    def holds(id: str) -> bool:
        if member := campaign.company.get(id):
            return member.joins <= reached or not campaign.straight
        return id.startswith(trail.HIRED)

    return {
        id: tuple(promotion for promotion in taken if promotion in campaign.promotions)
        for id, taken in progress.promotions.items()
        if holds(id)
    }


def promotions_earned(campaign: Campaign, progress: CampaignProgress) -> int:
    worth = {chapter.id: chapter.promotions for chapter in campaign.chapters}
    return sum(max(victory.promotions, worth.get(id, 0)) for id, victory in progress.won.items())


def have_parted(mine: CampaignProgress, theirs: CampaignProgress) -> bool:
    """Whether two copies of one journey have made different choices, or fought a battle to different ends."""
    return any(
        replace(one, stood=()) != replace(other, stood=())
        for one, other in zip(mine.trail, theirs.trail, strict=False)
    )


def joined(
    campaign: Campaign, base: CampaignProgress, mine: CampaignProgress, theirs: CampaignProgress
) -> tuple[CampaignProgress, bool]:
    """One journey that two copies took on from `base`, and whether a deal of either had to be undone.

    Of the promotions it has only `theirs`. The trail and the company are of the copy that is further on.
    """

    def dealt(each: CampaignProgress) -> bool:
        return each.company != people.in_step(campaign, replace(base, promotions=each.promotions)).company

    further = len(mine.trail) - len(theirs.trail)
    leader, other = (
        (mine, theirs) if further > 0 or not (further or dealt(theirs) or not dealt(mine)) else (theirs, mine)
    )
    both: CampaignProgress = merged(base, mine, theirs)
    # A party and its defeats belong to one battle, so those of a copy that lags behind are dropped.
    level = [each for each in (theirs, mine) if len(each.trail) == len(leader.trail)]
    party = (
        mine.party if mine in level and (mine.party != base.party or theirs not in level) else theirs.party
    )
    return replace(
        both,
        won=mine.won | theirs.won,
        promotions=theirs.promotions,
        party=party,
        defeats=tuple(dict.fromkeys(attempt for each in level for attempt in each.defeats)),
        trail=leader.trail,
        company=leader.company,
        market=leader.market,
    ), len(other.trail) == len(base.trail) and dealt(other) and other.company != leader.company

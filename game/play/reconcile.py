"""Bringing progress up to date with what happened elsewhere: an author's update, or another copy's play."""

from msgspec.structs import replace

from game.model.campaign import Campaign
from game.storage.progress import CampaignProgress
from game.storage.records import merged
from game.storage.scenario import match


def next_battle(campaign: Campaign, progress: CampaignProgress) -> int:
    chapters = campaign.chapters
    return next((n for n, each in enumerate(chapters) if each.id not in progress.won), len(chapters))


def following_renames(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """A battle whose id has gone is the newcomer with another spelling of that id, or with its title."""
    known = dict.fromkeys(progress.won, "") | progress.battles
    titles = {chapter.id: chapter.name for chapter in campaign.chapters}
    newcomers, became = [id for id in titles if id not in known], {}
    for old in (id for id in known if id not in titles):
        if new := match(old, newcomers) or next((id for id in newcomers if titles[id] == known[old]), None):
            became[old] = new
            newcomers.remove(new)
    if not became:
        return progress
    return replace(
        progress,
        won={became.get(id, id): victory for id, victory in progress.won.items()},
        battles=titles,
        renamed={old: became.get(new, new) for old, new in progress.renamed.items() if old not in titles}
        | became,
    )


def promotions_held(campaign: Campaign, progress: CampaignProgress) -> dict[str, tuple[str, ...]]:
    """Those that still do something. Any other is the player's to hand out again."""
    reached = max((n for n, each in enumerate(campaign.chapters, 1) if each.id in progress.won), default=0)
    return {
        id: tuple(promotion for promotion in taken if promotion in campaign.promotions)
        for id, taken in progress.promotions.items()
        if id in campaign.company and campaign.company[id].joins <= reached
    }


def promotions_earned(campaign: Campaign, progress: CampaignProgress) -> int:
    worth = {chapter.id: chapter.promotions for chapter in campaign.chapters}
    return sum(max(victory.promotions, worth.get(id, 0)) for id, victory in progress.won.items())


def joined(
    campaign: Campaign, base: CampaignProgress, mine: CampaignProgress, theirs: CampaignProgress
) -> CampaignProgress:
    """One journey that two copies took on from `base`. Of the promotions it has only `theirs`."""
    both: CampaignProgress = merged(base, mine, theirs)
    both = replace(both, won=mine.won | theirs.won, promotions=theirs.promotions)
    # A party and its defeats belong to one battle, so those of a copy that lags behind are dropped.
    level = [each for each in (theirs, mine) if next_battle(campaign, each) == next_battle(campaign, both)]
    party = (
        mine.party if mine in level and (mine.party != base.party or theirs not in level) else theirs.party
    )
    defeats = tuple(dict.fromkeys(attempt for each in level for attempt in each.defeats))
    return replace(both, party=party, defeats=defeats)

"""What follows from the way taken: where a journey is, what it remembers, and who is with it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.campaign import PURSE, Campaign, Chapter, PageChoice, Stop, StoryLink, StoryPage
from game.model.story.memory import Memory
from game.storage.progress import CampaignProgress, Step

HIRED = "hired_"
"""Begins the id of whoever is hired along the way, so that it is no author's."""
Trail = Sequence[Step]


class Visit(NamedTuple):
    """One stop on the road. `arrived` and `left` count the steps of the trail up to each."""

    stop: Stop
    arrived: int
    left: int | None = None


def stop_at(campaign: Campaign, trail: Trail) -> Stop | None:
    """None once the last battle is won."""
    return campaign.stops.get(trail[-1].stop) if trail and trail[-1].how == "reached" else None


def next_battle(campaign: Campaign, trail: Trail) -> Chapter | None:
    """The one that it is at. From a page, the nearest."""
    stop = stop_at(campaign, trail)
    ahead = campaign.ahead_of(stop.id) if stop else ()
    return next((each for each in ahead if isinstance(each, Chapter)), None)


def visits(campaign: Campaign, trail: Trail) -> list[Visit]:
    """Those that the player saw, of stops that the campaign still has."""
    return [
        Visit(campaign.stops[step.stop], *((count, None) if step.how == "reached" else (count - 1, count)))
        for count, step in enumerate(trail, 1)
        if step.stop in campaign.stops and not step.unseen and (step.how != "reached" or count == len(trail))
    ]


def times_fought(trail: Trail, id: str) -> int:
    return sum(step.stop == id and step.how != "reached" for step in trail)


def dead(trail: Trail) -> tuple[str, ...]:
    return tuple(id for step in trail for id in step.died)


def due(campaign: Campaign, stop: Stop | None) -> tuple[str, ...]:
    """The members who join at a battle after the first, or with no stop, those who set out."""
    number = campaign.number(stop) if isinstance(stop, Chapter) else 0
    ids = (id for id, member in campaign.company.items() if member.joins == number and not member.recruit)
    return tuple(ids) if number or stop is None else ()


def members(campaign: Campaign, trail: Trail) -> list[str]:
    """Those of the author's company who have joined, and have neither left nor died."""
    if campaign.straight:
        seen = {step.stop for step in trail}
        number = max((number for number, each in enumerate(campaign.chapters) if each.id in seen), default=0)
        ids = {id for id, member in campaign.company.items() if member.joins <= number and not member.recruit}
    else:
        ids = {*due(campaign, None), *(id for step in trail for id in step.came)}
        ids |= {id for step in trail for id in due(campaign, campaign.stops.get(step.stop))}
    for step in trail:
        ids = ids.union(step.joined).difference(step.left)
    gone = dead(trail)
    return [id for id in campaign.company if id in ids and id not in gone]


def hired(campaign: Campaign, progress: CampaignProgress) -> list[str]:
    people = progress.company.people if progress.company else ()
    return [each.id for each in people if each.id.startswith(HIRED) and each.id not in campaign.company]


def gifts(campaign: Campaign, trail: Trail) -> list[str]:
    """The promotions that victories have given to everyone."""
    won = {step.stop for step in trail if step.how == "won"}
    return [each.everyone for each in campaign.chapters if each.everyone and each.id in won]


def memory(campaign: Campaign, progress: CampaignProgress, steps: int | None = None) -> Memory:
    """As it is, or as it was after so many steps. Just after a battle, only those standing are here."""
    trail, flags = progress.trail[:steps], dict(campaign.flags)
    for step in trail:
        flags |= step.flags
    if campaign.stakes.purse and steps is None and progress.company:
        flags[PURSE] = progress.company.purse
    on_the_field = steps is not None and trail and trail[-1].how == "won"
    return Memory(flags, trail[-1].stood if on_the_field else members(campaign, trail), dead(trail))


def taken(ways: Sequence[StoryLink], memory: Memory) -> str:
    """The first that holds. Nobody is left stuck: if none does, the last."""
    return next((way for way in ways if way.when.holds(memory)), ways[-1]).to


def offered(page: StoryPage, memory: Memory, purse: int) -> list[tuple[PageChoice, bool]]:
    """The choices shown, each with whether it can be paid for. If none can, the last is open."""
    shown = [choice for choice in page.choices if choice.when.holds(memory)] or list(page.choices[-1:])
    afforded = [purse + choice.outcome.pay >= 0 for choice in shown]
    return [
        (each, can or (each is shown[-1] and not any(afforded)))
        for each, can in zip(shown, afforded, strict=True)
    ]

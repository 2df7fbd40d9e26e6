"""Moving a journey on, a step at a time. Each function gives new progress."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.model.campaign import PURSE, Campaign, Chapter, PageChoice, Sequel, Stop, StoryPage
from game.model.events import Event
from game.model.people.company import BattleAftermath, Market
from game.model.state import State
from game.model.story.memory import changed
from game.play.campaign import people, trail
from game.rules.campaign.survey import Leg
from game.rules.people.aftermath import aftermath
from game.rules.people.growth import rested
from game.rules.people.market import stocked
from game.storage.progress import CampaignProgress, Step

_LONG_REST = 1000
"""In battles: longer than any injury that heals."""


def stepped(campaign: Campaign, progress: CampaignProgress, step: Step, outcome: Sequel) -> CampaignProgress:
    """`step` holds whatever a battle did, and `outcome` is what the campaign adds to that."""
    company = progress.company
    after = changed(dict(trail.memory(campaign, progress).flags) | step.flags, outcome.changes)
    flags = step.flags | {change.flag: after[change.flag] for change in outcome.changes}
    if company:
        company = rested(company, _LONG_REST) if outcome.heal else company
        purse = max(0, company.purse + outcome.pay)
        company = replace(company, purse=purse, baggage=(*company.baggage, *outcome.loot))
        flags |= {PURSE: purse} if campaign.stakes.purse else {}
    step = replace(
        step,
        flags=flags,
        joined=(*step.joined, *outcome.join),
        left=outcome.leave,
        died=(*step.died, *outcome.die),
    )
    progress = replace(progress, trail=(*progress.trail, step), company=company, market=None)
    return people.in_step(campaign, progress)


def reached(
    campaign: Campaign, progress: CampaignProgress, stop: Stop, unseen: bool = False
) -> CampaignProgress:
    came = (*(() if progress.trail else trail.due(campaign, None)), *trail.due(campaign, stop))
    outcome = _as_seen(stop.outcome, unseen) if isinstance(stop, StoryPage) else Sequel()
    step = Step(stop.id, came=came, unseen=unseen)
    progress = stepped(campaign, people.in_step(campaign, progress), step, outcome)
    return (
        replace(progress, market=_market(campaign, progress, stop))
        if isinstance(stop, StoryPage)
        else progress
    )


def chosen(
    campaign: Campaign, progress: CampaignProgress, page: StoryPage, choice: PageChoice | None
) -> CampaignProgress:
    step = Step(page.id, "left", choice.text if choice else "")
    progress = stepped(campaign, progress, step, choice.outcome if choice else Sequel())
    to = trail.taken((choice.next if choice else ()) or page.next, trail.memory(campaign, progress))
    return reached(campaign, progress, campaign.stops[to])


def fought(
    campaign: Campaign,
    progress: CampaignProgress,
    chapter: Chapter,
    state: State,
    events: Sequence[Event],
    went: Sequence[str],
    won: bool,
) -> tuple[CampaignProgress, BattleAftermath | None]:
    """After a victory, or a defeat that the story goes on from. The next stop is not yet reached."""
    outcome, result = chapter.outcome if won else Sequel(), None
    if campaign.has_stakes and (company := progress.company):
        # One who stayed behind may share its id with someone on the field.
        namesakes = [each for each in company.people if each.id in state.fighters and each.id not in went]
        result = aftermath(
            replace(company, people=tuple(each for each in company.people if each not in namesakes)),
            state,
            events,
            campaign.lore,
            campaign.stakes,
            f"{progress.run} {chapter.id} {trail.times_fought(progress.trail, chapter.id)}",
            won=won,
            pay=outcome.pay,
            prizes=outcome.loot,
            spared=[id for id, member in campaign.company.items() if member.essential],
        )
        company = replace(result.company, people=(*result.company.people, *namesakes))
        progress, outcome = replace(progress, company=company), replace(outcome, pay=0, loot=())
    step = Step(
        chapter.id,
        "won" if won else "lost",
        flags={flag: now for flag, now in state.flags.items() if now != state.scenario.flags.get(flag, 0)},
        died=tuple(fate.person.id for fate in result.fates if fate.died) if result else (),
        stood=tuple(id for id in went if not state.fighters[id].fallen),
    )
    return replace(stepped(campaign, progress, step, outcome), party={}, defeats=()), result


def walked(
    campaign: Campaign, progress: CampaignProgress, leg: Leg, unseen: bool = False
) -> CampaignProgress:
    """Past one stop of a route, without playing it."""
    stop = campaign.stops[leg.stop]
    if trail.stop_at(campaign, progress.trail) is not stop:
        progress = reached(campaign, progress, stop, unseen)
    step = Step(stop.id, "left", flags=dict(leg.flags), died=() if unseen else leg.dead, unseen=unseen)
    if isinstance(stop, StoryPage):
        choice = PageChoice("") if leg.choice is None else stop.choices[leg.choice]
        return stepped(
            campaign, progress, replace(step, choice=choice.text), _as_seen(choice.outcome, unseen)
        )
    victory = progress.won.get(stop.id)
    went = victory.went if victory and victory.went else trail.members(campaign, progress.trail)
    stood = tuple(id for id in went if id not in (*step.died, *(victory.fell if victory else ())))
    step = replace(step, how="lost" if leg.lost else "won", stood=stood)
    return stepped(campaign, progress, step, Sequel() if leg.lost else _as_seen(stop.outcome, unseen))


def _as_seen(outcome: Sequel, unseen: bool) -> Sequel:
    """What the player never saw takes nothing from them."""
    return replace(outcome, leave=(), die=(), pay=max(0, outcome.pay)) if unseen else outcome


def _market(campaign: Campaign, progress: CampaignProgress, page: StoryPage) -> Market | None:
    if not (page.shop and progress.company):
        return None
    market = stocked(
        progress.company, campaign.lore, campaign.stakes, f"{progress.run} {len(progress.trail)}"
    )
    recruits = (
        replace(each, profile=replace(each.profile, id=trail.HIRED + each.id)) for each in market.recruits
    )
    return replace(market, wares=page.wares or market.wares, recruits=tuple(recruits))

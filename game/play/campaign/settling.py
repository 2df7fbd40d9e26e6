"""Finding a journey's place: after a step, after its author's update, or from progress that has no trail."""

from msgspec.structs import replace

from game.model.campaign import Campaign, Chapter, Stop, StoryPage
from game.play.campaign import people, steps, trail
from game.rules.campaign.survey import Leg, Survey
from game.rules.setup.company import able
from game.storage.progress import VERSION, CampaignProgress, Step


def settled(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """At a stop that the campaign has, or at its end. Settling twice changes nothing."""
    progress = people.in_step(campaign, progress)
    if campaign.straight:
        progress = _at_the_first_not_won(campaign, progress)
    elif progress.version < 2:
        progress = _past_the_last_pages(campaign, _at_a_stop(campaign, _migrated(campaign, progress)))
    else:
        progress = _past_victories(campaign, _at_a_stop(campaign, progress))
    if campaign.wiped_out and is_wiped_out(campaign, progress):
        progress = steps.reached(campaign, progress, campaign.stops[campaign.wiped_out])
    return replace(progress, version=VERSION)


def is_wiped_out(campaign: Campaign, progress: CampaignProgress) -> bool:
    """Whether it has come to a battle with nobody to fight it."""
    stop = trail.stop_at(campaign, progress.trail)
    company = [*trail.members(campaign, progress.trail), *trail.hired(campaign, progress)]
    return isinstance(stop, Chapter) and not able(stop, company)


def past_pages(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """On to the nearest battle, for a program that was written before campaigns had pages."""
    battle = trail.next_battle(campaign, progress.trail)
    for _page in campaign.pages:
        if not (battle and isinstance(page := trail.stop_at(campaign, progress.trail), StoryPage)):
            break
        purse = progress.company.purse if progress.company else 0
        choices = [each for each, can in trail.offered(page, trail.memory(campaign, progress), purse) if can]
        ways = (steps.chosen(campaign, progress, page, choice) for choice in choices or (None,))
        progress = next((way for way in ways if trail.next_battle(campaign, way.trail) is battle), progress)
    return progress


def _past_victories(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """Such a program goes on by writing them in `won`, which leaves no steps."""
    for _chapter in campaign.chapters:
        battle = trail.next_battle(campaign, progress.trail)
        if not battle or battle.id not in progress.won or trail.times_fought(progress.trail, battle.id):
            break
        progress = _at_a_stop(campaign, past_pages(campaign, progress))
    return progress


def _at_the_first_not_won(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    for chapter in campaign.chapters:
        if chapter.id in progress.won and not trail.times_fought(progress.trail, chapter.id):
            progress = steps.walked(campaign, progress, Leg(chapter.id))
    ahead = next((each for each in campaign.chapters if each.id not in progress.won), None)
    if ahead and trail.stop_at(campaign, progress.trail) is ahead:
        return progress
    if progress.trail and progress.trail[-1].how == "reached":
        progress = replace(progress, trail=progress.trail[:-1])
    return steps.reached(campaign, progress, ahead) if ahead else progress


def _at_a_stop(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    stop = trail.stop_at(campaign, progress.trail)
    if stop and stop.id in progress.won and not trail.times_fought(progress.trail, stop.id):
        progress = steps.walked(campaign, progress, Leg(stop.id))
    elif stop:
        return progress
    last = next((step for step in reversed(progress.trail) if step.stop in campaign.stops), None)
    if last is None:
        return steps.reached(campaign, progress, campaign.stops[campaign.first])
    stop = campaign.stops[last.stop]
    if isinstance(stop, StoryPage):
        choice = next((each for each in stop.choices if each.text == last.choice), None)
        ways = (choice.next if choice else ()) or stop.next
    else:
        ways = stop.defeat if last.how == "lost" else campaign.after_victory(stop)
    if ways and last.how != "reached":
        to = trail.taken(ways, trail.memory(campaign, progress))
        return steps.reached(campaign, progress, campaign.stops[to])
    if last.how == "won":
        return progress
    # The way on has gone, so the player is asked again. The page has already had its effect.
    return replace(progress, trail=(*progress.trail, Step(stop.id)))


def _past_the_last_pages(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """A journey that was finished stays so, if only reading lies between it and an ending."""
    further = progress
    for _page in campaign.pages:
        page = trail.stop_at(campaign, further.trail)
        if not isinstance(page, StoryPage) or page.choices:
            break
        if page.ending:
            return further
        further = steps.chosen(campaign, further, page, None)
    return progress


def _migrated(campaign: Campaign, progress: CampaignProgress) -> CampaignProgress:
    """At the battle that was next, having passed whatever has since been put before it."""
    won = [id for id in progress.won if isinstance(campaign.stops.get(id), Chapter)]
    order = [id for id in (*progress.battles, *campaign.old_order) if id in campaign.stops]
    ahead = next((id for id in order if id not in won), None if won else campaign.chapters[0].id)

    def toll(stop: Stop) -> int:
        return isinstance(stop, Chapter) and stop.id not in won

    route = Survey(campaign, toll).reached.get(ahead or won[-1], ())
    route += () if ahead else (Leg(won[-1]),)
    passed = {leg.stop for leg in route}
    for leg in (*(Leg(id) for id in won if id not in passed), *route):
        progress = steps.walked(campaign, progress, leg, unseen=leg.stop not in won)
    progress = steps.reached(campaign, progress, campaign.stops[ahead]) if ahead else progress
    # Whoever has marched with the company stays with it, however its author now has them join.
    marched = {*progress.promotions, *(id for victory in progress.won.values() for id in victory.went)}
    last = replace(progress.trail[-1], came=(*progress.trail[-1].came, *sorted(marched)))
    return people.in_step(campaign, replace(progress, trail=(*progress.trail[:-1], last)))

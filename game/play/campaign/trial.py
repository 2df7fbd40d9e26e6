"""A journey that starts part of the way along, with a plausible company: for authors, and for simulations."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.model.campaign import Campaign, Chapter, Difficulty
from game.model.story.phrasing import marks_in
from game.play.campaign import people, steps, trail
from game.play.campaign.journey import Journey
from game.rules.campaign.survey import Survey, forks
from game.rules.story import flags_tested
from game.storage.progress import Victory


def promote_evenly(journey: Journey) -> None:
    """Each goes to whoever in the next party has had fewest, and is the first that is listed for them."""
    while journey.promotions_owed:
        offers, party, taken = journey.promotions_open, journey.usual_party(), journey.progress.promotions
        able = (id for id in offers if offers[id])
        member = min(able, key=lambda id: (id not in party, len(taken.get(id, ()))))
        journey.promote(member, offers[member][0])


def journey_at(
    campaign: Campaign,
    id: str,
    difficulty: Difficulty = "normal",
    flags: Mapping[str, int] | None = None,
    key: str = "",
    dead: Sequence[str] = (),
) -> Journey:
    """That of a player who came to a battle or page by the shortest way, losing as little as that allows."""
    journey = Journey(key, campaign, kept=bool(key))
    journey.set_difficulty(difficulty)
    progress = journey.progress
    for leg in Survey(campaign).reached.get(id, ()):
        if isinstance(stop := campaign.stops[leg.stop], Chapter) and not leg.lost:
            progress = replace(progress, won=progress.won | {stop.id: Victory(difficulty, 0)})
        journey.progress = progress = steps.walked(campaign, progress, leg)
        promote_evenly(journey)
        progress = replace(progress, promotions=journey.progress.promotions)
    if not progress.trail or (progress.trail[-1].stop, progress.trail[-1].how) != (id, "reached"):
        progress = steps.reached(campaign, progress, campaign.stops[id])
    last = replace(progress.trail[-1], flags=progress.trail[-1].flags | dict(flags or {}))
    last = replace(
        last, died=(*last.died, *dict.fromkeys(it for it in dead if it not in trail.dead(progress.trail)))
    )
    journey.progress = people.in_step(campaign, replace(progress, trail=(*progress.trail[:-1], last)))
    promote_evenly(journey)
    return journey


def flags_asked_about(campaign: Campaign) -> set[str]:
    """By any link, choice, text or battle."""
    texts = [text for each in campaign.chapters for text in (each.before, each.after)]
    texts += [text for page in campaign.pages for text in (page.text, *(it.text for it in page.choices))]
    marks = [mark for text in texts for mark in marks_in(text)]
    flags = {flag for each in (*forks(campaign), *(it.condition for it in marks)) for flag in each.flags}
    battles = (flags_tested(it) for each in campaign.chapters for it in each.scenarios.values())
    return flags.union((mark.flag for mark in marks if mark.flag), *battles)


def read_past(journey: Journey) -> None:
    """On through pages to a battle, by the first choice that has not yet been made."""
    while (page := journey.page) and not page.ending:
        made = {step.choice for step in journey.progress.trail if (step.stop, step.how) == (page.id, "left")}
        fresh = [each for each, afforded in journey.choices if afforded and each.text not in made]
        if made and not fresh:
            return
        journey.choose(fresh[0] if fresh else None)

"""What is on offer now, in words. An option's number is what `March.choose` takes."""

from typing import NamedTuple

from game.model.march.run import Risk, RoadWay
from game.model.people.company import Person
from game.play.march import events
from game.play.march.battles import TERMS
from game.play.march.extras import extra_text
from game.play.march.facts import prospects
from game.play.march.fielding import side_on
from game.play.march.run import March
from game.words.goals import aims, zone_name
from game.words.stakes import crowns, item_text
from game.words.terms import listed
from game.words.translation import N_, _, ngettext, stock

RISK_WORDS: dict[Risk, str] = {"low": N_("Low risk"), "fair": N_("Medium risk"), "high": N_("High risk")}


class Offer(NamedTuple):
    """A battle, as it is known before it is chosen."""

    band: str
    goal: str
    extra: str = ""
    """The second goal, with its pay."""


class Option(NamedTuple):
    title: str
    text: str = ""
    facts: tuple[str, ...] = ()
    refusal: str = ""
    offer: Offer | None = None
    tip: str = ""


class Page(NamedTuple):
    title: str
    text: str
    options: tuple[Option, ...]
    facts: tuple[str, ...] = ()
    person: Person | None = None
    """Whom it is about."""


def page(march: March) -> Page:
    """For the stages `told`, `event` and `ended`."""
    run = march.run
    match march.stage:
        case "told":
            return Page(run.told[0].title, run.told[0].text, (), run.told[0].facts)
        case "event":
            return _event(march)
        case "ended":
            title = _("Paid in Full") if run.won else _("The March Is Over")
            return Page(title, events.narrated(march.atlas.texts["won" if run.won else "lost"], run), ())
        case stage:
            raise ValueError(f"`{stage}` has a screen of its own, and no page")


def _event(march: March) -> Page:
    event, run, name = march.event, march.run, march.subject.name
    options = tuple(
        Option(
            events.narrated(choice.label, run, name),
            facts=prospects(march.atlas, run, choice, name),
            refusal=events.refusal(choice, run.company, march.stakes),
            tip="\n\n".join(map(item_text, dict.fromkeys(choice.outcome.gear + choice.otherwise.gear))),
        )
        for choice in march.choices
    )
    named = "{name}" in event.text or any("{name}" in choice.label for choice in march.choices)
    text = events.narrated(event.text, run, name)
    return Page(stock(march.way.place), text, options, person=march.subject if named else None)


def way_option(march: March, way: RoadWay) -> Option:
    """Its title is the place, and its text what is to be done there."""
    place = stock(way.place)
    if way.kind == "market":
        return Option(place, _("Buy, sell and repair gear, pay a surgeon, and hire recruits."))
    if way.kind in ("event", "camp"):
        return Option(place, stock(march.atlas.events[way.id].description))
    offer = offer_on(march, way)
    text = (
        _(TERMS[way.battle].name)
        if way.battle
        else stock(march.atlas.set_pieces[way.id].scenario.description)
    )
    return Option(place, text, offer=offer)


def offer_on(march: March, way: RoadWay) -> Offer:
    scenario = march.scenario(way=way)
    ours = scenario.side(side_on(march.atlas, way))
    goal = aims(scenario, ours)
    if clocks := [g.rounds for g in scenario.goals if g.kind == "survive" and g.side != ours.id]:
        limit = ngettext("{goal} You have {count} round.", "{goal} You have {count} rounds.", min(clocks))
        goal = limit.format(goal=goal, count=min(clocks))
    for theirs in (g for g in scenario.goals if g.kind == "reach" and g.side != ours.id):
        lost = ngettext(
            "{goal} You lose if {count} enemy gets to the {zone}.",
            "{goal} You lose if {count} enemies get to the {zone}.",
            theirs.count,
        )
        goal = lost.format(goal=goal, count=theirs.count, zone=zone_name(theirs.zone))
    if any(g.kind == "hold" and g.side != ours.id for g in scenario.goals):
        goal = _("{goal} You lose if the enemy holds it first.").format(goal=goal)
    extra = way.extra and _("{goal}: {pay} more").format(
        goal=extra_text(way.extra, scenario), pay=crowns(way.extra_pay)
    )
    band = listed([side.name for side in scenario.sides if side.team != ours.team])
    return Offer(band, goal, extra or "")

"""What a choice would do, and what it did, in words. A player chooses knowing the figures."""

from game.model.march.atlas import Atlas, Consequence, EventChoice
from game.model.march.run import MarchRun
from game.model.people.company import Company
from game.play.march.events import heart_after
from game.words.stakes import item_name, mark_name
from game.words.terms import listed, mid_sentence
from game.words.translation import _, ngettext, stock


def _signed(count: int) -> str:
    return f"{count:+}".replace("-", "\u2212")


def _counts(crowns: int, heart: int, bandages: int) -> list[str]:
    texts = (
        (crowns, ngettext("{count} crown", "{count} crowns", abs(crowns))),
        (heart, _("{count} heart")),
        (bandages, ngettext("{count} bandage", "{count} bandages", abs(bandages))),
    )
    return [text.format(count=_signed(count)) for count, text in texts if count]


def _healing(company: Company) -> str:
    names = [person.name for person in company.people if any(hurt.battles for hurt in person.injuries)]
    return _("Heals {names}").format(names=listed(names)) if names else _("Nobody can be healed")


def _mending(company: Company) -> str:
    gear = (*company.baggage, *(item for person in company.people for item in person.gear))
    count = sum(item.damaged for item in gear)
    text = ngettext("Repairs {count} piece of gear", "Repairs {count} pieces of gear", count)
    return text.format(count=count) if count else _("Nothing to repair")


def _reckoning(atlas: Atlas, run: MarchRun, outcome: Consequence) -> str:
    """Where the company would have no way round an event that this sets off."""
    raised = {change.flag for change in outcome.changes if change.amount > 0}
    due = [event for event in atlas.events.values() if event.urgent and raised & set(event.when.flags)]
    ahead = (id for id in run.regions[run.leg :] for event in due if id in (event.regions or run.regions))
    if not (region := next(ahead, "")):
        return ""
    name = mid_sentence(stock(atlas.regions[region].name))
    return _("A reckoning in {region}, with no way round").format(region=name)


def _foreseen(atlas: Atlas, run: MarchRun, outcome: Consequence, name: str) -> list[str]:
    heart = heart_after(outcome, run.heart, atlas.ranks[run.rank].heart) - run.heart
    title = stock(outcome.recruit.profile.title) if outcome.recruit else ""
    foes = stock(atlas.bands[outcome.battle].name) if outcome.battle else ""
    texts = (
        (outcome.heart > 0 and not heart, _("No heart to regain")),
        (outcome.recruit, _("A recruit: {title}").format(title=title)),
        (outcome.gear, _("Gear: {gear}").format(gear=listed([item_name(item) for item in outcome.gear]))),
        (outcome.rare, _("A rare piece of gear")),
        (outcome.heal, _healing(run.company)),
        (outcome.mend, _mending(run.company)),
        (outcome.promote, _("{name} is promoted").format(name=name)),
        (outcome.injure, _("{name} is injured").format(name=name)),
        (outcome.leave, _("{name} leaves the company").format(name=name)),
        (outcome.battle, _("A battle: {foes}").format(foes=mid_sentence(foes))),
        (reckoning := _reckoning(atlas, run, outcome), reckoning),
    )
    return _counts(outcome.crowns, heart, outcome.bandages) + [text for so, text in texts if so]


def prospects(atlas: Atlas, run: MarchRun, choice: EventChoice, name: str) -> tuple[str, ...]:
    good, bad = (_foreseen(atlas, run, outcome, name) for outcome in (choice.outcome, choice.otherwise))
    if choice.chance == 100:
        return tuple(good)
    return tuple(
        _("{chance}%: {outcome}").format(chance=chance, outcome=". ".join(facts) or _("Nothing"))
        for chance, facts in ((choice.chance, good), (100 - choice.chance, bad))
    )


def changes(before: MarchRun, after: MarchRun) -> tuple[str, ...]:
    old, new = before.company, after.company
    was = {person.id: person for person in old.people}
    facts = _counts(new.purse - old.purse, after.heart - before.heart, new.bandages - old.bandages)
    if gained := new.baggage[len(old.baggage) :]:
        facts.append(_("Gear: {gear}").format(gear=listed([item_name(item) for item in gained])))
    for person in new.people:
        name, earlier = person.name, was.pop(person.id, None)
        if earlier is None:
            facts.append(_("{name} joins: {title}").format(name=name, title=stock(person.profile.title)))
            continue
        had, has = ([hurt.mark for hurt in each.injuries] for each in (earlier, person))
        for text, marks in (
            (_("{name} is injured: {injuries}"), [mark for mark in has if mark not in had]),
            (_("{name} is healed: {injuries}"), [mark for mark in had if mark not in has]),
        ):
            facts += [text.format(name=name, injuries=listed([mark_name(m) for m in marks]))] * bool(marks)
        if any(item.damaged for item in earlier.gear) and not any(item.damaged for item in person.gear):
            facts.append(_("The gear of {name} is repaired").format(name=name))
    return (*facts, *(_("{name} leaves the company").format(name=gone.name) for gone in was.values()))

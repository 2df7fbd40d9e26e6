"""Warnings on a campaign that plays: on its story as a whole, and on each battle as it would be fought."""

from collections.abc import Iterator, Sequence

from game.model.campaign import PURSE, Campaign, Chapter
from game.model.people.company import CompanyStakes
from game.rules.campaign.survey import Snag, Survey
from game.storage.scenario.check.company import at_its_best
from game.storage.scenario.check.report import Report, warnings_as_fought
from game.storage.scenario.faults import MAX_FAULTS, Fault, Finding, Findings, Place
from game.storage.scenario.names import match, nearest
from game.storage.scenario.read.memory import Ledger, flag_meant


def advise(campaign: Campaign, ledger: Ledger, reports: Sequence[Report], findings: Findings) -> list[Fault]:
    """Those on the campaign's own file go to `findings`. Returns those on its battles' files."""
    known, company = flags_set(ledger, reports, campaign.stakes), list(campaign.company)
    for finding in (*_unknown(ledger, known, company), *_on_the_story(campaign)):
        findings.warn(finding.place, finding.cause, finding.suggestion)
    faults: list[Fault] = []
    for index, report in enumerate(reports):
        faults += warnings_as_fought(report, {it: at_its_best(campaign, index, it) for it in report.readings})
        faults += on_memory(report, known, company)
    return faults


def flags_set(ledger: Ledger, reports: Sequence[Report], stakes: CompanyStakes) -> set[str]:
    """By the campaign's own file, or by any battle."""
    ledgers = (ledger, *(each.plot.ledger for report in reports for each in report.readings.values()))
    return {flag for each in ledgers for flag in each.sets} | ({PURSE} if stakes.purse else set())


def on_memory(report: Report, flags: set[str], company: list[str]) -> list[Fault]:
    readings = report.readings.values()
    people = [*company, *(id for each in readings for id in each.cast.ids.values())]
    found = dict.fromkeys(it for each in readings for it in _unknown(each.plot.ledger, flags, people))
    return list(report.source.faults(list(found)[: MAX_FAULTS // 2])) if report.source else []


def _unknown(ledger: Ledger, flags: set[str], people: list[str]) -> Iterator[Finding]:
    for flag, place in ledger.tests.items():
        if flag not in flags:
            hint = flag_meant(flag, flags, people) or f'add set = "{flag}" where it happens'
            yield Finding(place, f"the flag `{flag}` is never set in this campaign", hint, warning=True)
    for who, place in ledger.people.items():
        if not match(who, people):
            meant = nearest(who, people, 0.75)
            hint = f"did you mean `{meant}`?" if meant else "to remember anyone else, set a flag"
            yield Finding(place, f"`{who}` is not one of the company", hint, warning=True)


def _on_the_story(campaign: Campaign) -> Iterator[Finding]:
    survey = Survey(campaign)
    places: dict[str, Place] = {each.id: ("battles", at) for at, each in enumerate(campaign.chapters)}
    places |= {each.id: ("pages", at) for at, each in enumerate(campaign.pages)}
    linked = {stop.id for stop in campaign.ahead_of(campaign.first)}
    for id, stop in campaign.stops.items():
        if id not in survey.reached and id != campaign.wiped_out:
            what = "battle" if isinstance(stop, Chapter) else "page"
            hint = (
                "no condition on the way to it can hold" if id in linked else f'lead to it with next = "{id}"'
            )
            yield Finding(places[id], f"the {what} `{id}` cannot be reached", hint)
    if trapped := next((id for id in survey.reached if id not in survey.can_end), None):
        cause = f"from `{trapped}` the story can only go round, and never ends"
        yield Finding(places[trapped], cause, "lead on to a page with ending = true")
    for snag in survey.snags:
        yield Finding((*places[snag.stop], *snag.key), *_dead_end(snag))


def _dead_end(snag: Snag) -> tuple[str, str]:
    if snag.member and snag.dead:
        return (
            f"`{snag.member}` must go to `{snag.stop}`, and may be dead by then",
            f'lead elsewhere if = "{snag.member} is dead", give it essential = true, or drop it from `must`',
        )
    if snag.member:
        return (
            f"`{snag.member}` must go to `{snag.stop}`, and may not be in the company then",
            f'lead here only if = "{snag.member} is here", or drop it from `must`',
        )
    if snag.key == ("choices",):
        return f"`{snag.stop}` is a dead end when none of its choices is offered", "add one with no `if`"
    return (
        f"`{snag.stop}` is a dead end when none of these links holds",
        "end the list with one that has no `if`",
    )

"""The story of a march, told from what happened in it."""

from itertools import groupby
from typing import NamedTuple

from game.model.march.run import ChronicleEntry, Result
from game.model.people.company import Person
from game.play.march.run import March
from game.words.stakes import deeds_text, grave_text, mark_name
from game.words.terms import listed, mid_sentence
from game.words.translation import N_, _, ngettext, stock

_RESULTS: dict[Result, str] = {
    "won": N_("Won in round {round}."),
    "lost": N_("Beaten in round {round}."),
    "routed": N_("Cut down to the last in round {round}."),
    "withdrew": N_("Retreated in round {round}."),
}


class ChroniclePart(NamedTuple):
    heading: str
    lines: tuple[str, ...]


def entry_text(entry: ChronicleEntry) -> str:
    sentences = [_("Went to market.")] if entry.kind == "market" else []
    if entry.result:
        sentences += [_("Met {foes}.").format(foes=mid_sentence(stock(entry.what)))] * bool(entry.what)
        sentences.append(_(_RESULTS[entry.result]).format(round=entry.rounds))
        deed = _("{name} brought down {quarry}.") if entry.quarry else _("{name} did most.")
        sentences += [deed.format(name=entry.who, quarry=mid_sentence(entry.quarry))] * bool(entry.who)
    elif entry.what:
        sentences.append(_("“{choice}.”").format(choice=stock(entry.what).replace("{name}", entry.who)))
    for text, names in (
        (_("{names} joined."), entry.joined),
        (_("{names} fell, and lived."), entry.carried),
        (_("{names} died."), entry.died),
    ):
        sentences += [text.format(names=listed(list(names)))] * bool(names)
    return _("{place}: {story}").format(place=stock(entry.place), story=" ".join(sentences))


def heading(march: March) -> str:
    """All that another player needs to walk the same road."""
    return _("{company}, {rank}, seed {seed}").format(
        company=stock(march.atlas.starts[march.run.start].name),
        rank=stock(march.rank.handicap.name),
        seed=march.run.seed,
    )


def _life(person: Person, end: str = "") -> str:
    facts = {"name": person.name, "title": stock(person.profile.title), "deeds": deeds_text(person.deeds)}
    scars = (f"{mark_name(hurt.mark)}." for hurt in person.injuries if not hurt.battles)
    return " ".join([_("{name}, {title}: {deeds}.").format(**facts), *scars, end]).strip()


def chronicle(march: March) -> tuple[ChroniclePart, ...]:
    """So far, if it is not over."""
    run, company = march.run, march.company
    won = sum(entry.result == "won" for entry in run.chronicle)
    tally = ngettext("{won} of {count} battle won.", "{won} of {count} battles won.", run.battles)
    sections = [ChroniclePart(heading(march), (tally.format(won=won, count=run.battles),))]
    for region, entries in groupby(run.chronicle, lambda entry: entry.region):
        sections.append(ChroniclePart(stock(region), tuple(map(entry_text, entries))))
    sections.append(
        ChroniclePart(_("Paid") if run.won else _("The living"), tuple(map(_life, company.people)))
    )
    sections.append(ChroniclePart(_("The dead"), tuple(_life(g.person, grave_text(g)) for g in company.dead)))
    return tuple(section for section in sections if section.lines)


def as_text(march: March) -> str:
    """To copy, or to keep in a file."""
    return "\n\n".join("\n".join((each.heading, *each.lines)) for each in chronicle(march)) + "\n"

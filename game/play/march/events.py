"""Events and camps: when one can happen, whom it is about, and what a choice does to the company."""

from random import Random

from msgspec.structs import replace

from game.model.march.atlas import Consequence, EventChoice, Happening, Who
from game.model.march.run import MarchRun
from game.model.people.company import Company, CompanyStakes, Lore, Person
from game.model.story.memory import Memory
from game.model.story.phrasing import told
from game.rules.people.aftermath import draw_injury
from game.rules.people.growth import everyone, injured, recruit, with_person
from game.rules.people.market import rare_left
from game.words.translation import _, stock


def bearing(person: Person) -> Who:
    """What it fights with."""
    held = next((item.weapon for item in person.gear if item.weapon), None)
    return "bow" if held and held.range else "spear" if held and held.reach else "blade"


def _is_healing(person: Person) -> bool:
    return any(injury.battles for injury in person.injuries)


def memory_of(run: MarchRun) -> Memory:
    company, people = run.company, run.company.people
    bearings = [bearing(person) for person in people]
    tallies = {
        "crowns": company.purse,
        "heart": run.heart,
        "people": len(people),
        "injured": sum(map(_is_healing, people)),
        "damaged": sum(item.damaged for person in people for item in person.gear),
        "graves": len(company.dead),
        "spears": bearings.count("spear"),
        "bows": bearings.count("bow"),
        "blades": bearings.count("blade"),
        "victories": sum(entry.result == "won" for entry in run.chronicle),
    }
    return Memory(run.flags | tallies, [p.id for p in people], [grave.person.id for grave in company.dead])


def subject(event: Happening, run: MarchRun, seed: str) -> Person | None:
    people, who = run.company.people, event.who
    if who in ("newest", "oldest"):
        return people[-1 if who == "newest" else 0]
    fit = [p for p in people if who in ("anyone", bearing(p)) or (who == "injured" and _is_healing(p))]
    return Random(f"subject {seed}").choice(fit) if fit else None


def can_happen(event: Happening, run: MarchRun, seed: str) -> bool:
    here = not event.regions or run.regions[run.leg] in event.regions
    return here and event.when.holds(memory_of(run)) and subject(event, run, seed) is not None


def open_choices(event: Happening, run: MarchRun) -> list[EventChoice]:
    return [choice for choice in event.choices if choice.when.holds(memory_of(run))]


def refusal(choice: EventChoice, company: Company, stakes: CompanyStakes) -> str:
    if choice.outcome.recruit and len(company.people) - choice.outcome.leave >= stakes.most:
        return _("The company has no room for another.")
    if -choice.outcome.crowns > company.purse:
        return _("You do not have enough crowns.")
    return _("You do not have enough bandages.") if -choice.outcome.bandages > company.bandages else ""


def outcome_of(choice: EventChoice, seed: str) -> Consequence:
    lucky = Random(f"choice {seed} {choice.label}").randint(1, 100) <= choice.chance
    return choice.outcome if lucky else choice.otherwise


def heart_after(outcome: Consequence, heart: int, most: int) -> int:
    """A company that is made to fight keeps its last heart, to lose on the field."""
    return max(int(bool(outcome.battle)), min(most, heart + outcome.heart))


def narrated(text: str, run: MarchRun, name: str = "") -> str:
    """An author's text as it reads now. It is never a format."""
    return told(stock(text), memory_of(run)).replace("{name}", name)


def befallen(
    company: Company, outcome: Consequence, id: str, lore: Lore, stakes: CompanyStakes, seed: str
) -> Company:
    """All but the heart, the flags, a promotion and a battle, which are the run's."""
    luck, gear = Random(f"outcome {seed}"), outcome.gear
    if outcome.rare and (rare := rare_left(company, lore)):
        gear += (luck.choice(rare),)
    company = replace(
        company,
        purse=max(0, company.purse + outcome.crowns),
        bandages=max(0, company.bandages + outcome.bandages),
        baggage=company.baggage + gear,
    )
    for person in company.people:
        if outcome.heal:
            person = replace(person, injuries=tuple(hurt for hurt in person.injuries if not hurt.battles))
        if outcome.mend:
            person = replace(person, gear=tuple(replace(item, damaged=False) for item in person.gear))
        if (
            outcome.injure
            and person.id == id
            and (hurt := draw_injury(person, lore, outcome.injure, False, luck))
        ):
            person = injured(person, hurt)
        company = with_person(company, person)
    if outcome.mend:
        company = replace(company, baggage=tuple(replace(item, damaged=False) for item in company.baggage))
    if outcome.recruit and len(company.people) - outcome.leave < stakes.most:
        company = with_person(company, recruit(lore, outcome.recruit, seed, everyone(company)))
    if outcome.leave:
        company = replace(company, people=tuple(person for person in company.people if person.id != id))
    return company

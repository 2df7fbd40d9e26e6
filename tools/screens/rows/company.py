"""The screens of a company with stakes, with a company that has seen some fighting."""

from msgspec.structs import replace

from game.model.people.company import ALL_STAKES, BattleAftermath, Company, Deeds, Fate, Grave, Person
from game.rules.people.growth import injured, recruit
from game.rules.people.market import stocked
from game.storage.company import stock_lore
from game.ui.app import App
from game.ui.company.aftermath import AftermathScreen
from game.ui.company.books import Books
from game.ui.company.roster import RosterScreen
from game.ui.company.shop import MarketScreen
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME


def veterans(awkward: bool) -> Company:
    lore, people = stock_lore(), list[Person]()
    for number, kind in enumerate(list(lore.recruits.values())[2 : 13 if awkward else 8]):
        person = recruit(lore, kind, number, people)
        profile = replace(person.profile, name=LONG_NAME) if awkward else person.profile
        people.append(replace(person, profile=profile, deeds=Deeds(6, 4, 9 - number, 1, "Ogre", 51)))
    first = people[0]
    for injury in list(lore.injuries.values())[13 :: 1 if awkward else 7]:
        first = injured(first, injury)
    gear = (lore.rare["heron"], *(replace(item, damaged=True) for item in first.gear[1:]))
    people[0] = replace(
        first, gear=gear, promotions=tuple(lore.promotions.values())[3 : 12 if awkward else 5]
    )
    baggage = tuple(lore.wares.values())[:: 1 if awkward else 5]
    return Company(tuple(people[:-1]), 96, baggage, 1, (Grave(people[-1], people[0].name, "Brute"),))


def _aftermath(awkward: bool) -> BattleAftermath:
    company = veterans(awkward)
    first, *others = company.people[: 8 if awkward else 4]
    odds = (("fall", 20), ("injuries", 10))
    fates = (
        Fate(
            first, Deeds(1, 2, 3), True, False, "Brute", "arms", odds, 64, first.injuries[-1], first.gear[1:]
        ),
        Fate(company.dead[0].person, Deeds(1, 1), True, True, "Brute", "head", odds, 7),
        *(Fate(person, Deeds(1, number)) for number, person in enumerate(others)),
    )
    loot = (stock_lore().rare["latchkey"], *company.baggage[-2:])
    return BattleAftermath(company, first.name, True, fates, ((first.name, first.injuries[0]),), loot, 85)


@row
def company_roster(app: App, awkward: bool) -> None:
    app.push(RosterScreen(app, Books(veterans(awkward), ALL_STAKES, may_dismiss=True)))


@row
def company_shop(app: App, awkward: bool) -> None:
    company = veterans(awkward)
    market = stocked(company, stock_lore(), ALL_STAKES, 1, 12 if awkward else 4, 5 if awkward else 2, 1)
    app.push(MarketScreen(app, Books(company, ALL_STAKES, market)))


@row
def company_death(app: App, awkward: bool) -> None:
    app.push(AftermathScreen(app, _aftermath(awkward), ALL_STAKES, app.redraw))


@row
def company_aftermath(app: App, awkward: bool) -> None:
    company_death(app, awkward)
    app.top.back()

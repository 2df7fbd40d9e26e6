"""The company's screens, worked as a player works them."""

from msgspec.structs import replace

from game.model.people.company import ALL_STAKES, Market
from game.rules.people.market import stocked
from game.storage.company import stock_lore
from game.ui.company.books import Books
from game.ui.company.shelves import baggage
from game.ui.company.shop import MarketScreen
from tests.ui.driver import Driver
from tools.screens.rows.company import company_death, veterans


def test_a_weapon_is_bought_and_given_and_each_deal_is_told():
    company, told = veterans(False), []
    market = stocked(company, stock_lore(), ALL_STAKES, 1, 4, 2, 1)
    books = Books(company, ALL_STAKES, market, lambda *now: told.append(now))
    game = Driver(lambda app: MarketScreen(app, books), blind=True)
    assert "enough crowns" in game.hover("Buy 130: The Gatekeeper")
    place = game.move("Buy 40: Glaive")
    game.tap(place)
    game.tap(place)  # a double click must not buy its neighbour
    game.click(company.people[1].name)
    game.tab_to("Glaive")
    game.press("return")
    assert (books.company.purse, books.company.people[1].gear[0].weapon.id) == (56, "glaive")
    assert books.company.baggage[-1].weapon.id == "pike"
    assert len(told) == 2 and told[-1] == (books.company, books.market)


def test_like_pieces_of_baggage_share_a_tile():
    company = veterans(False)
    pike, other = company.people[1].gear[0], company.baggage[0]
    books = Books(replace(company, baggage=(pike, other, pike, pike)), ALL_STAKES, Market())
    tiles = baggage(books, company.people[0]).tiles
    assert [(tile.item, tile.copies) for tile in tiles] == [(pike, 3), (other, 1)]
    books.deal(tiles[0].buttons[-1][1])
    assert books.company.baggage == (pike, other, pike)
    assert Driver(lambda app: MarketScreen(app, books), blind=True).shows("×2")


def test_one_press_mends_everything_that_is_carried():
    books = Books(veterans(False), ALL_STAKES, Market())
    game = Driver(lambda app: MarketScreen(app, books), blind=True)
    game.click("Repair all carried gear 16")
    assert books.company.purse == 80
    assert not any(item.damaged for person in books.company.people for item in person.gear)


def test_a_death_is_shown_by_itself_before_the_pay():
    game = Driver(blind=True)
    company_death(game.app, False)
    game.step()
    assert game.shows("is dead") and game.shows("was 30%") and not game.shows("Pay and loot")
    game.press("return")
    assert game.shows("Pay and loot")

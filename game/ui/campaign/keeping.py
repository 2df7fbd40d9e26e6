"""Saving a journey after each change, and going back to the road if another copy has moved it on."""

from functools import partial

from game.model.people.company import Company, Market
from game.play.campaign import Journey
from game.storage.files import FileError
from game.ui.campaign.company import colour_of
from game.ui.company.books import Books
from game.ui.kit.screen import Shell
from game.ui.navigation import enter
from game.words.translation import _


def keep(app: Shell, journey: Journey) -> None:
    """Save progress. If that fails the player is told, and plays on."""
    try:
        if told := journey.save():
            app.toast(told)
    except FileError as error:
        app.toast(_("Your progress was not saved. {cause}").format(cause=error))


def keep_in_place(app: Shell, journey: Journey) -> bool:
    """As `keep`. If another copy has moved the journey on, this screen is past: back to the road."""
    before = journey.progress.run, journey.progress.trail, list(journey.company)
    keep(app, journey)
    if moved := before != (journey.progress.run, journey.progress.trail, list(journey.company)):
        app.toast(_("The campaign has moved on in another copy of At Bay."))
        app.home(partial(enter, app, "campaign.road:RoadScreen", journey))
    return not moved


def books_of(app: Shell, journey: Journey) -> Books:
    """For the screens that a company with stakes shares with the March."""
    campaign, progress = journey.campaign, journey.progress

    def traded(company: Company, market: Market | None) -> None:
        journey.trade(company, market)
        keep_in_place(app, journey)
        books.company, books.market = journey.progress.company or company, journey.progress.market

    books = Books(
        progress.company or Company(),
        campaign.stakes,
        progress.market,
        traded,
        campaign.portraits,
        colour_of(campaign),
        may_dismiss=campaign.stakes.recruits,
        bound=campaign.company,
        spared=[id for id, member in campaign.company.items() if member.essential],
    )
    return books

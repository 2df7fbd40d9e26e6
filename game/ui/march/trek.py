"""The march that is being played in the window: each step is kept, and then its screen is shown."""

from pkgutil import resolve_name

from game.model.march.run import Stage
from game.model.people.company import Company, Market
from game.play.march.keeping import Keeper
from game.play.march.run import March
from game.storage.files import FileError
from game.ui.company.books import Books
from game.ui.kit.screen import Shell
from game.words.translation import _

_SCREENS: dict[Stage, str] = {
    "road": "offers:OffersScreen",
    "told": "pages:ToldScreen",
    "event": "pages:EventScreen",
    "growth": "growth:GrowthScreen",
    "market": "stops:WaysideMarket",
    "spoils": "stops:spoils",
    "muster": "muster:PartyScreen",
    "battle": "battle:MarchBattle",
    "ended": "chronicle:EndingScreen",
}


class Trek:
    def __init__(self, app: Shell, keeper: Keeper, march: March) -> None:
        self.app, self.keeper, self.march = app, keeper, march
        self.ending = ""
        """What decided the last battle, if it was fought since the march was taken up."""

    def keep(self, march: March) -> None:
        """If the disk fails the player is told, and plays on."""
        self.march = march
        try:
            if told := self.keeper.keep(march):
                self.app.toast(told)
        except FileError as error:
            self.app.toast(_("Your progress was not saved. {cause}").format(cause=error))

    def show(self) -> None:
        """The screen of the stage in hand, in place of all but the title."""
        opener = resolve_name(f"game.ui.march.{_SCREENS[self.march.stage]}")
        self.app.home(lambda: self.app.push(opener(self)))

    def go(self, march: March) -> None:
        self.keep(march)
        self.show()

    def choose(self, number: int = 0) -> None:
        self.go(self.march.choose(number))

    def books(self) -> Books:
        def changed(company: Company, market: Market | None) -> None:
            self.keep(self.march.with_company(company, market))

        march = self.march
        shop = march.run.market if march.stage == "market" else None
        return Books(
            march.company, march.stakes, shop, changed, may_dismiss=march.stage in ("road", "market")
        )

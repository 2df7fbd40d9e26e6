"""What the company's screens work on, and tell of each change."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from game.model.people.company import Company, CompanyStakes, Deal, Market
from game.model.scenario import Colour
from game.rules.people import market as deals
from game.words.stakes import REFUSALS
from game.words.translation import _


@dataclass
class Books:
    company: Company
    stakes: CompanyStakes
    market: Market | None = None
    """None on the road."""
    on_change: Callable[[Company, Market | None], object] = lambda _company, _market: None
    portraits: Mapping[str, bytes] = field(default_factory=dict)
    colour: Colour = "blue"
    may_dismiss: bool = False
    bound: Collection[str] = ()
    """Those who cannot be sent away even so, as a story needs them."""
    spared: Collection[str] = ()
    """Those whom no battle can kill."""

    def price(self, deal: Deal) -> int:
        return deals.price(self.company, self.market or Market(), self.stakes, deal)

    def refusal(self, deal: Deal) -> str:
        refused = deals.refusal(self.company, self.market, self.stakes, deal)
        return _(REFUSALS[refused]) if refused else ""

    def deal(self, deal: Deal) -> None:
        self.company, self.market = deals.dealt(self.company, self.market, self.stakes, deal)
        self.on_change(self.company, self.market)

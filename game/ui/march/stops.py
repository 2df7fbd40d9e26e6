"""The stages that the company's own screens serve: a market, and what a battle left."""

from msgspec.structs import replace

from game.model.march.run import Result
from game.play.march.chronicle import entry_text
from game.play.march.spoils import heart_lost
from game.ui.company.aftermath import AftermathScreen
from game.ui.company.shop import MarketScreen
from game.ui.kit.screen import Screen
from game.ui.march.trek import Trek
from game.words.translation import N_, _, stock

_TITLES: dict[Result, str] = {
    "won": N_("Victory"),
    "withdrew": N_("The company retreats"),
    "lost": N_("Defeat"),
    "routed": N_("The whole company is down"),
}


class WaysideMarket(MarketScreen):
    def __init__(self, trek: Trek) -> None:
        title = _("Market: {place}").format(place=stock(trek.march.way.place))
        super().__init__(trek.app, trek.books(), trek.choose, title)

    def back(self) -> None:
        self.app.confirm(
            _("Leave the market?"), _("The road does not come back to it."), _("Leave"), self._leave
        )


def spoils(trek: Trek) -> Screen:
    march = trek.march
    aftermath, entry = march.run.aftermath, march.run.chronicle[-1]
    assert aftermath and entry.result
    lost, turned_back = heart_lost(entry.kind, entry.result), entry.kind == "set_piece" and not march.run.over
    facts = (
        (entry_text(replace(entry, carried=())), entry.result == "won"),
        (trek.ending, entry.result in ("lost", "routed")),
        (_("The second goal is met."), entry.extra),
        (
            _("The company loses {lost} heart, and has {left} left.").format(lost=lost, left=march.run.heart),
            lost,
        ),
        (_("It falls back a step, and must try again."), lost and turned_back),
    )
    note = " ".join(text for text, so in facts if so and text)
    return AftermathScreen(
        trek.app, aftermath, march.stakes, trek.choose, title=_(_TITLES[entry.result]), note=note
    )

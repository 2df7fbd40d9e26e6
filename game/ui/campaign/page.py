"""A page of story: its choices and its shop, or an ending."""

from functools import partial

import pygame

from game.model.campaign import PageChoice, StoryPage
from game.model.story.phrasing import told
from game.play.campaign import Journey, trail
from game.ui.campaign.company import everyone_known
from game.ui.campaign.keeping import books_of, keep
from game.ui.campaign.leaf import Leaf
from game.ui.campaign.words import outcome_text, tally
from game.ui.company.people import draw_purse
from game.ui.company.shop import MarketScreen
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.words.stakes import crowns
from game.words.translation import _

GAP, PRICE, CHOICES_MOST = 6, 110, 284
DOUBLE_CLICK = 0.3
"""In seconds."""


def read_on(app: Shell, journey: Journey) -> None:
    if journey.page:
        app.push(PageScreen(app, journey, journey.page))
    elif journey.wiped_out:
        app.push(WipedOutScreen(app, journey))


def ending_leaf(journey: Journey, title: str, text: str, picture: str = "") -> Leaf:
    campaign, faces = journey.campaign, list(everyone_known(journey).values())
    return Leaf(
        campaign,
        campaign.name,
        title,
        text,
        tally(journey),
        picture,
        faces,
        (),
        trail.dead(journey.progress.trail),
    )


class WipedOutScreen(Screen):
    def __init__(self, app: Shell, journey: Journey) -> None:
        super().__init__(app)
        self.leaf = ending_leaf(journey, _("The company is no more"), _("Nobody is left to go on."))

    def draw(self, gui: Gui) -> None:
        gui.button(
            self.leaf.draw(gui).centred(220, 46), _("The end"), self.back, primary=True, default=True, size=19
        )


class PageScreen(Screen):
    def __init__(self, app: Shell, journey: Journey, page: StoryPage) -> None:
        super().__init__(app)
        self.journey, self.page = journey, page
        self._open_for = 0.0
        self.shown()

    def update(self, seconds: float) -> bool:
        self._open_for += seconds
        return False

    def intercept(self, event: pygame.Event) -> bool:
        """The second half of a double click on the last screen must not make a choice for good."""
        return event.type == pygame.MOUSEBUTTONDOWN and self._open_for < DOUBLE_CLICK

    def shown(self) -> None:
        journey, page, campaign = self.journey, self.page, self.journey.campaign
        memory = journey.memory()
        self.books, text = books_of(self.app, journey), told(page.text, memory)
        self.choices = [(each, told(each.text, memory), afforded) for each, afforded in journey.choices]
        note, faces = outcome_text(campaign, page.outcome), list(journey.company.values())
        self.leaf = (
            ending_leaf(journey, page.name, text, page.picture)
            if page.ending
            else Leaf(
                campaign,
                campaign.name,
                page.name,
                text,
                note,
                page.picture,
                faces,
                has_choices=bool(page.choices),
            )
        )

    def _leave(self, choice: PageChoice | None = None) -> None:
        app, journey = self.app, self.journey
        journey.choose(choice)
        keep(app, journey)
        app.pop()
        if choice and (news := outcome_text(journey.campaign, choice.outcome)):
            app.toast(news)
        read_on(app, journey)

    def draw(self, gui: Gui) -> None:
        highs = [
            max(
                42,
                gui.height(words, self.leaf.width - 70 - PRICE * (choice.outcome.pay < 0), 18, "serif", False)
                + 16,
            )
            for choice, words, _afforded in self.choices
        ]
        listed = sum(highs) + GAP * (len(highs) - 1) if highs else 0
        priced = self.journey.campaign.stakes.purse and any(each[0].outcome.pay for each in self.choices)
        trades = self.books.market is not None
        has_row = not highs or trades or priced
        foot = self.leaf.draw(gui, min(listed, CHOICES_MOST) + has_row * (46 + 10 * bool(highs)))
        if has_row:
            self._row(gui, foot.cut_top(46, 10), trades, priced)
        if highs:
            with gui.scroll(foot, "choices", listed) as content:
                for (choice, words, afforded), high in zip(self.choices, highs, strict=True):
                    self._choice(gui, content.cut_top(high, GAP), choice, words, afforded)
        if not self.page.ending:
            gui.button(self.leaf.corner, _("Back"), self.back, icon="left", size=15)

    def _row(self, gui: Gui, row: Box, trades: bool, priced: bool) -> None:
        if not self.choices:
            label, press = (_("The end"), self.back) if self.page.ending else (_("Continue"), self._leave)
            gui.button(row.centred(220, 46), label, press, primary=True, default=True, size=19)
        if trades:
            shop = partial(MarketScreen, self.app, self.books, title=self.page.name)
            gui.button(row.cut_left(190), _("Visit the shop"), lambda: self.app.push(shop()), icon="coin")
        if trades or priced:
            draw_purse(gui, row, self.books)

    def _choice(self, gui: Gui, box: Box, choice: PageChoice, words: str, afforded: bool) -> None:
        why_not = "" if afforded else _("The company cannot pay for that.")
        ink = gui.face(gui.area(box, words, partial(self._leave, choice), disabled=why_not))
        room = box.inset(12, 0)
        gui.icon(room.cut_left(16, 12), "right", ink)
        if choice.outcome.pay < 0:
            gui.text(room.cut_right(PRICE), crowns(-choice.outcome.pay), 16, ink, "semi", "right")
        high = gui.height(words, room.w, 18, "serif", False)
        gui.paragraph(room.centred(room.w, high), words, 18, ink, "serif", terms=False)

"""After a victory: who has earned what."""

from functools import partial

from game.model.campaign import Promotion
from game.play.campaign import Journey
from game.rules.setup.company import promoted
from game.ui.campaign.company import ROW, SHEET, draw_row, draw_sheet
from game.ui.campaign.keeping import keep_in_place
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, notice, page
from game.ui.kit.screen import Screen, Shell
from game.words.company import promotion_effects
from game.words.translation import _, ngettext, stock


class PromotionScreen(Screen):
    def __init__(self, app: Shell, journey: Journey, then: Press = lambda: None) -> None:
        """`then` follows the last promotion."""
        super().__init__(app)
        self.journey, self._then = journey, then
        self.offers = journey.promotions_open
        self.choose(next(id for id, offers in self.offers.items() if offers))

    def choose(self, id: str) -> None:
        self.chosen = id
        self.promotion: Promotion | None = None

    def _promote(self) -> None:
        journey, id = self.journey, self.chosen
        if self.promotion:
            journey.promote(id, self.promotion)
            self.app.toast(f"{journey.company[id].profile.name}: {self.promotion.name}")
            if not keep_in_place(self.app, journey):
                return
            self.offers, self.promotion = journey.promotions_open, None
            if not journey.promotions_owed:
                self.app.pop()
                self._then()

    def draw(self, gui: Gui) -> None:
        journey, company, ids = self.journey, self.journey.company, list(self.offers)
        owed = journey.promotions_owed
        room = page(
            gui,
            self,
            ngettext("{count} promotion", "{count} promotions", owed).format(count=owed)
            if owed > 1
            else _("A promotion"),
        )
        roll = gui.panel(room.cut_left(340, 24))
        gui.text(roll.cut_top(32, 6).inset(4, 0), _("Who has earned it?"), 21, face="title")
        for index, box in gui.rows(roll, "company", len(ids), ROW):
            id = ids[index]
            had = sum(each in journey.campaign.promotions for each in journey.progress.promotions.get(id, ()))
            so_far = ngettext("{count} so far", "{count} so far", had).format(count=had) if had else ""
            note = " · ".join(filter(None, [stock(company[id].profile.title), so_far]))
            draw_row(
                gui, box, journey.campaign, company[id], note, partial(self.choose, id), id == self.chosen
            )

        room, member = gui.paper(room, 24), company[self.chosen]
        becoming = promoted(member, self.promotion) if self.promotion else None
        draw_sheet(gui, room.cut_top(SHEET, 12), journey, self.chosen, becoming)
        foot, why_not = room.cut_bottom(46, 10), "" if self.promotion else _("Choose a promotion first.")
        gui.button(
            foot.cut_right(270),
            _("Promote"),
            self._promote,
            icon="star",
            primary=True,
            default=True,
            size=19,
            disabled=why_not,
        )
        heading(gui, room, _("Choose one"))
        self._offers(gui, room, self.offers[self.chosen])

    def _offers(self, gui: Gui, room: Box, offers: list[Promotion]) -> None:
        if not offers:
            notice(gui, room, _("There is nothing more to teach this one."))
        for row, box in gui.rows(room, f"offers to {self.chosen}", -(-len(offers) // 3), 118, 8):
            for offer, card in zip(offers[3 * row :], box.columns(3), strict=False):
                widget = gui.area(card, offer.name, partial(setattr, self, "promotion", offer))
                ink, inside = gui.face(widget, offer == self.promotion), card.inset(10, 6)
                gui.text(inside.cut_top(26), offer.name, 19, ink, "title")
                gui.text(inside.cut_top(20, 2), promotion_effects(offer), 14, "accent", "bold")
                gui.paragraph(inside, offer.description, 14, ink, terms=False)

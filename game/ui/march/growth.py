"""A promotion: three ways in which one of the company may grow."""

from functools import partial

from game.model.campaign import Promotion
from game.model.people.company import Person
from game.rules.people.growth import promote
from game.ui.company import people
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.march.wayside import WaysideScreen, key_of
from game.words.company import added_text
from game.words.stakes import promotion_text
from game.words.translation import _, stock


def _what_it_does(offer: Promotion, person: Person) -> str:
    """No figure on the sheet is the base attack, so a promotion that turns on it gives it."""
    if not (more := dict(offer.adds).get("bab")):
        return promotion_text(offer)
    now = people.fighter_of(person).profile.bab
    change = _("Base attack goes from {now} to {then}.").format(now=now, then=now + more)
    return f"{promotion_text(offer)} {change}".strip()


class GrowthScreen(WaysideScreen):
    def draw_body(self, gui: Gui, room: Box) -> None:
        march = self.march
        person, offers, room = march.subject, march.promotions, gui.paper(room, 22)
        top, row = room.cut_top(104, 10), room.cut_top(58, 10)
        people.draw_skills(gui, top.cut_right(top.w * 0.38, 16), person)
        people.draw_head(gui, top, self.books, person)
        heading = _("{name} has earned a promotion. Choose one.").format(name=person.name)
        gui.text(room.cut_top(30, 8), heading, 21, face="title", align="centre")
        becoming = person
        for number, (offer, card) in enumerate(
            zip(offers, room.columns(max(1, len(offers)), 12), strict=False)
        ):
            widget = gui.area(
                card, stock(offer.name), partial(self.trek.choose, number), action=key_of(number)
            )
            if widget.hot:
                becoming = promote(march.company, person.id, offer).person(person.id)
            ink, inside = gui.face(widget), card.inset(16, 12)
            head = inside.cut_top(32, 6)
            gui.icon(head.cut_left(24, 8), "star", people.GILT)
            gui.text(head.cut_right(30), self.app.keys.name(widget.action), 15, "quiet", "bold", "right")
            gui.text(head, stock(offer.name), 24, ink, "title")
            gui.text(inside.cut_bottom(22), added_text(offer), 16, "accent", "bold")
            gui.paragraph(inside, _what_it_does(offer, person), 18, ink, terms=False)
        people.draw_figures(gui, row, people.figures_of(person), people.figures_of(becoming))

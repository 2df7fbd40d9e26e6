"""A promotion: three ways in which one of the company may grow."""

from functools import partial

from game.model.campaign import Promotion
from game.model.people.company import Person
from game.play.march.foes import larger_ahead
from game.play.march.run import March
from game.rules.people.growth import promote, taught
from game.ui.company import people
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.march.wayside import WaysideScreen, key_of
from game.words.company import added_text
from game.words.orders import kind_meaning, kind_name
from game.words.stakes import promotion_text
from game.words.terms import mid_sentence
from game.words.translation import N_, _, stock

_NAMED = 5
_WHO = N_("A victory promotes whoever felled and held the most. Deeds count for less with each promotion.")


def _what_it_does(offer: Promotion, person: Person) -> str:
    """No figure on the sheet is the base attack, so a promotion that turns on it gives it."""
    if not (more := dict(offer.adds).get("bab")):
        return promotion_text(offer)
    now = people.fighter_of(person).profile.bab
    change = _("Base attack goes from {now} to {then}.").format(now=now, then=now + more)
    return f"{promotion_text(offer)} {change}".strip()


def _cheapened(offer: Promotion) -> list[str]:
    return [kind for trait in taught(offer) for kind, _cost in trait.costs]


def _when_it_counts(offer: Promotion, march: March) -> str:
    """What a player has to know to weigh it: what its order does, or whom it would be used against."""
    if any("foe_larger" in bonus.when for trait in taught(offer) for bonus in trait.bonuses):
        foes = larger_ahead(march.atlas, march.run, march.subject.profile.size)
        names = list(dict.fromkeys(mid_sentence(stock(foe.name or foe.title)) for foe in foes))
        told = _("Larger enemies that may lie ahead: {foes}.") if names else _("No larger enemy lies ahead.")
        return told.format(foes=", ".join(names[:_NAMED]))
    return " ".join(f"{kind_name(kind)}. {kind_meaning(kind)}" for kind in _cheapened(offer))


class GrowthScreen(WaysideScreen):
    def draw_body(self, gui: Gui, room: Box) -> None:
        march = self.march
        person, offers, room = march.subject, march.promotions, gui.paper(room, 22)
        top, row = room.cut_top(104, 10), room.cut_top(58, 10)
        people.draw_skills(gui, top.cut_right(top.w * 0.38, 16), person)
        people.draw_head(gui, top, self.books, person)
        heading = _("{name} has earned a promotion. Choose one.").format(name=person.name)
        line = room.cut_top(30, 8)
        gui.text(line, heading, 21, face="title", align="centre")
        gui.tip(line, _(_WHO))
        becoming = person
        for number, (offer, card) in enumerate(
            zip(offers, room.columns(max(1, len(offers)), 12), strict=False)
        ):
            widget = gui.area(
                card, stock(offer.name), partial(self.trek.choose, number), action=key_of(number)
            )
            promoted = promote(march.company, person.id, offer).person(person.id)
            if widget.hot:
                becoming = promoted
            ink, inside = gui.face(widget), card.inset(16, 12)
            head = inside.cut_top(32, 6)
            gui.icon(head.cut_left(24, 8), next(iter(_cheapened(offer)), "star"), people.GILT)
            gui.text(head.cut_right(30), self.app.keys.name(widget.action), 15, "quiet", "bold", "right")
            gui.text(head, stock(offer.name), 24, ink, "title")
            changes = " · ".join(people.changed_figures(person, promoted)) or added_text(offer)
            foot = inside.cut_bottom(min(40, gui.height(changes, inside.w, 15, "bold", False)))
            gui.paragraph(foot, changes, 15, "accent", "bold", terms=False)
            does, counts = _what_it_does(offer, person), _when_it_counts(offer, march)
            high = min(inside.h, gui.height(does, inside.w, 17, terms=False))
            gui.paragraph(inside.cut_top(high, 4), does, 17, ink, terms=False)
            widget.tip = counts
            if gui.height(counts, inside.w, 14, terms=False) <= inside.h:
                gui.paragraph(inside, counts, 14, "quiet", terms=False)
        people.draw_figures(gui, row, people.figures_of(person), people.figures_of(becoming))

"""The price of giving up the field, shown before it is paid."""

from game.model.people.company import Person
from game.play.march.spoils import heart_lost
from game.play.march.withdrawal import COVER_FEET, at_worst
from game.play.session import Session
from game.rules.people.aftermath import odds_of_the_fallen, percent
from game.ui.company import people
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen
from game.ui.march.trek import Trek
from game.words.translation import _


class WithdrawalScreen(Screen):
    overlay = True

    def __init__(self, trek: Trek, session: Session) -> None:
        super().__init__(trek.app)
        march, self.state = trek.march, session.state
        self._march, self._books = march, trek.books()
        self._withdraw = lambda: trek.go(march.withdraw(session))
        self._escapes = march.escapes(self.state)
        self._fallen = odds_of_the_fallen(march.company, march.stakes, self.state, won=False)
        worst = at_worst(self.state, march.run.party)
        self._at_worst = odds_of_the_fallen(march.company, march.stakes, worst, won=False)

    def draw(self, gui: Gui) -> None:
        run = self._march.run
        party = [person for person in run.company.people if person.id in run.party]
        room = sheet(gui, _("Retreat?"), 660, 190 + 50 * len(party) + SHEET_EXTRA)
        left = max(0, run.heart - heart_lost(self._march.way.kind, "withdrew"))
        price = (
            _("There is no pay, and the company loses heart. It will have {left} left.").format(left=left)
            if left
            else _("There is no pay, and the company loses the last of its heart. The march will be over.")
        )
        if left and self._march.way.kind == "set_piece":
            price += " " + _("It falls back a step, and must try again.")
        gui.paragraph(room.cut_top(46, 4), price, 17, "bad", "semi", terms=False)
        stay, go = room.cut_bottom(42, 10).cut_right(420).columns(2, 10)
        gui.button(stay, _("Keep fighting"), self.back, default=True, primary=True)
        gui.button(go, _("Retreat"), self._withdraw, icon="withdraw")
        advice = _(
            "Whoever is near an enemy may be cut down, and then falls. A ready ward within {feet} ft "
            "halves that chance. The fallen are carried off only by a friend beside them."
        )
        gui.paragraph(room.cut_bottom(62, 6), advice.format(feet=COVER_FEET), 15, "quiet", terms=False)
        for person in party:
            self._person(gui, room.cut_top(46, 4), person)

    def _person(self, gui: Gui, row: Box, person: Person) -> None:
        people.draw_face(gui, row.cut_left(row.h, 10), self._books, person, person.id in self._fallen)
        gui.text(row.cut_left(140, 8), person.name, 19, face="title")
        if (odds := self._fallen.get(person.id)) is not None:
            left = "left" in dict(odds)
            words = _("Left on the field: {odds}% to die") if left else _("Carried off: {odds}% to die")
            if not left and "left" in dict(worse := self._at_worst[person.id]):
                words = _("Carried off: {odds}% to die; {worse}% if the bearer falls")
            else:
                worse = odds
            gui.text(row, words.format(odds=percent(odds), worse=percent(worse)), 17, "bad", "semi")
        elif (escape := self._escapes[person.id]).by:
            words = _("{odds}% to be cut down by {foe}")
            foe = self.state.fighters[escape.by].profile.name
            gui.text(row, words.format(odds=escape.caught, foe=foe), 17, "bad")
        else:
            gui.text(row, _("Gets away"), 17, "good", "semi")

"""The company: a roll of the living and the dead, and one person's sheet with its gear to change."""

from functools import partial

from game.model.people.company import Deal, Grave, Person
from game.ui.company import people, shelves
from game.ui.company.books import Books
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, page
from game.ui.kit.screen import Screen, Shell
from game.words import stakes as words
from game.words.translation import _

ROLL = 280


class RosterScreen(Screen):
    def __init__(self, app: Shell, books: Books, chosen: str = "") -> None:
        super().__init__(app)
        self.books, self.chosen = books, chosen

    @property
    def person(self) -> Person | None:
        living = self.books.company.people
        return next((each for each in living if each.id == self.chosen), living[0] if living else None)

    def deal(self, deal: Deal) -> None:
        self.books.deal(deal)
        self.app.sounds.play("draw" if deal.kind in ("equip", "wield") else "drop")

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("The company"))
        people.draw_purse(gui, Box(room.x, room.y - 60, room.w, 44), self.books)
        self.draw_roll(gui, room.cut_left(ROLL, 24))
        room = gui.paper(room, 20)
        if person := self.person:
            self.draw_sheet(gui, room, person)

    def draw_roll(self, gui: Gui, box: Box) -> None:
        room, company, chosen = gui.panel(box, 10), self.books.company, self.person
        living = company.people
        for index, row in gui.rows(room, "company", len(living) + len(company.dead), people.ROW):
            if index < len(living):
                self.draw_entry(gui, row, living[index], living[index] is chosen)
            else:
                self._grave(gui, row, company.dead[index - len(living)])

    def draw_entry(self, gui: Gui, row: Box, person: Person, selected: bool) -> None:
        people.draw_row(gui, row, self.books, person, partial(setattr, self, "chosen", person.id), selected)

    def _grave(self, gui: Gui, row: Box, grave: Grave) -> None:
        person, room = grave.person, row.inset(5)
        gui.tip(row, "\n".join([person.name, words.grave_text(grave), words.deeds_text(person.deeds)]), True)
        people.draw_face(gui, room.cut_left(room.h, 10), self.books, person, dead=True)
        gui.icon(room.cut_right(20, 4), "grave", "quiet")
        gui.text(room.cut_top(room.h * 0.56), person.name, 20, "quiet", "title")
        gui.text(room, grave.battle, 14, "quiet", "italic")

    def draw_sheet(self, gui: Gui, room: Box, person: Person) -> None:
        books, head = self.books, room.cut_top(104, 8)
        if books.may_dismiss and person.id not in books.bound:
            self._dismissal(gui, head.cut_right(110, 8).cut_top(30), person)
        people.draw_head(gui, head, books, person)
        figures = people.figures_of(person)
        people.draw_figures(gui, room.cut_top(58, 8), figures, figures)
        gear = room.cut_bottom(max(200, room.h - 230), 8)
        health, skills = room.columns(2, 20)
        heading(gui, health, _("Injuries"))
        people.draw_health(gui, health, books, person)
        heading(gui, skills, _("Traits and promotions"))
        people.draw_skills(gui, skills, person)
        rows = [shelves.carried(books, person), shelves.baggage(books, person)]
        shelves.draw_shelves(gui, gear, books, person, rows, self.deal)

    def _dismissal(self, gui: Gui, box: Box, person: Person) -> None:
        deal, title = Deal("dismiss", person=person.id), _("Send {name} away?").format(name=person.name)
        message = _("{name} leaves for ever, with all the gear that is carried.").format(name=person.name)
        ask = partial(self.app.confirm, title, message, _("Send away"), partial(self.deal, deal))
        gui.button(box, _("Send away"), ask, size=14, disabled=self.books.refusal(deal))

"""The end of a march: how it came out, who is left, and the story of it."""

from functools import partial

import pygame

from game.play.march.chronicle import as_text, heading
from game.play.march.pages import page
from game.ui.company import people
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import PAGE
from game.ui.kit.rich import Span
from game.ui.kit.scene import backdrop
from game.ui.kit.screen import Screen, Shell
from game.ui.march.chart import draw_chart
from game.ui.march.trek import Trek
from game.ui.navigation import enter
from game.words.stakes import deeds_text
from game.words.translation import _, stock


def copy(app: Shell, text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        app.toast(_("It could not be copied. {cause}").format(cause=error))
    else:
        app.toast(_("Copied."))


def spans_of(text: str) -> list[Span]:
    """A chronicle's text, with the first line of each section as its heading."""
    sections = (section.partition("\n") for section in text.strip().split("\n\n"))
    return [
        span
        for title, _newline, lines in sections
        for span in (Span(title + "\n", "accent", "title", ""), Span(lines + "\n\n", tip=""))
    ]


class EndingScreen(Screen):
    def __init__(self, trek: Trek) -> None:
        super().__init__(trek.app)
        self.march, self._books = trek.march, trek.books()
        self._page, self._text = page(self.march), as_text(self.march)

    def _again(self) -> None:
        self.app.home(partial(enter, self.app, "march.outset:OutsetScreen"))

    def draw(self, gui: Gui) -> None:
        backdrop(gui)
        window, run = gui.window.inset(28, 20), self.march.run
        room = window.centred(min(window.w, PAGE[0]), min(window.h, PAGE[1]))
        draw_chart(gui, room.cut_top(120, 16), self.march)
        ending, story = (gui.paper(box, 24) for box in room.columns([1.1, 1], 20))
        gui.text(ending.cut_top(48), self._page.title, 40, face="title", align="centre")
        gui.text(ending.cut_top(22, 8), heading(self.march), 16, "quiet", "italic", "centre")
        self._faces(gui, ending.cut_top(84, 8))
        title, again = ending.cut_bottom(46, 8).columns(2, 10)
        gui.button(title, _("Main menu"), self.back, size=19)
        gui.button(again, _("Another march"), self._again, primary=True, default=True, size=19)
        if run.won and 0 < run.rank < len(self.march.atlas.ranks) - 1:
            rank = stock(self.march.atlas.ranks[run.rank + 1].handicap.name)
            opened = _("The next rank is open: {rank}.").format(rank=rank)
            gui.text(ending.cut_bottom(24, 4), opened, 17, "good", "bold", "centre")
        gui.prose(ending, "ending", [Span(self._page.text, tip="")], 18, "serif")
        head = story.cut_top(36, 4)
        gui.button(
            head.cut_right(100, 8).inset(0, 2), _("Copy"), partial(copy, self.app, self._text), size=15
        )
        gui.text(head, _("The chronicle"), 26, face="title")
        gui.fill(story.cut_top(1, 8))
        gui.prose(story, "chronicle", spans_of(self._text), 16, "serif")

    def _faces(self, gui: Gui, row: Box) -> None:
        company = self.march.company
        roll = [*((p, False) for p in company.people), *((grave.person, True) for grave in company.dead)][:12]
        cells = row.centred(min(row.w, 72 * len(roll)), row.h).columns(max(1, len(roll)), 4)
        for (person, dead), cell in zip(roll, cells, strict=False):
            gui.tip(cell, f"{person.name}\n{deeds_text(person.deeds)}")
            gui.text(cell.cut_bottom(20), person.name, 14, "quiet" if dead else "ink", "semi", "centre")
            people.draw_face(gui, cell, self._books, person, dead)

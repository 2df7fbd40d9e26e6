"""The rules, read a section at a time, with the glossary at the end."""

from functools import partial

from game import RULES_PAGE
from game.storage.scenario import usual_rules
from game.storage.scenario.spec import FORMAT
from game.ui.kit.gui import Gui
from game.ui.kit.pane import BAR
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell, rules_in_force
from game.ui.screens.manual import Block, Piece, Section, lay_out, read_sections
from game.words.glossary import terms
from game.words.translation import _


class RulesScreen(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.rules = rules_in_force(app, usual_rules(FORMAT))
        glossary = [Block("text", [[f"**{term.name}.** {term.meaning}"]]) for term in terms(self.rules)]
        rules = RULES_PAGE.read_text(encoding="utf-8")
        self.sections = [*read_sections(rules), Section(_("Glossary"), glossary)]
        self.chosen = 0
        self._laid_out: tuple[object, list[Piece]] = (None, [])

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Rules"))
        contents = gui.panel(room.cut_left(290, 24))
        for index, box in gui.rows(contents, "contents", len(self.sections), 36, 2):
            turn = partial(setattr, self, "chosen", index)
            gui.item(box, self.sections[index].title, turn, selected=index == self.chosen).browse = turn

        room, section = gui.paper(room, 30), self.sections[self.chosen]
        gui.text(room.cut_top(36, 4), section.title, 30, face="title")
        gui.fill(room.cut_top(1, 12))
        if self._laid_out[0] != (shape := (self.chosen, room.w, gui.scale)):
            self._laid_out = (shape, lay_out(gui, section, room.w - BAR - 10))
        pieces = self._laid_out[1]
        with gui.scroll(room, section.title, pieces[-1].box.bottom + 4) as content:
            for box, words, size in pieces:
                if not (place := box.move(content.topleft)).colliderect(room):
                    continue
                if words:
                    gui.paragraph(place, words, size)
                else:
                    gui.fill(place)


def open_rules(app: Shell) -> Screen | None:
    return None if any(isinstance(screen, RulesScreen) for screen in app.screens) else RulesScreen(app)

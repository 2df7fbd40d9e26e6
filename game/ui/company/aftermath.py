"""After a battle: each death by itself, and then who was hurt, what was taken and what was paid."""

from collections.abc import Mapping

from game.model.people.company import BattleAftermath, CompanyStakes, Fate
from game.model.scenario import Colour
from game.ui.art.belongings import item_picture
from game.ui.art.paint import GOLD, INK, blank
from game.ui.company import people
from game.ui.company.books import Books
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading
from game.ui.kit.rich import Span
from game.ui.kit.scene import backdrop
from game.ui.kit.screen import Screen, Shell
from game.words import stakes as words
from game.words.terms import listed, signed
from game.words.translation import _

FADE = 1.6
"""Seconds in which the colour leaves the face of one who has died."""
CARD = 190
_DARK = "#120f0e"


class AftermathScreen(Screen):
    def __init__(
        self,
        app: Shell,
        aftermath: BattleAftermath,
        stakes: CompanyStakes,
        on_done: Press,
        *,
        title: str = "",
        note: str = "",
        portraits: Mapping[str, bytes] | None = None,
        colour: Colour = "blue",
    ) -> None:
        """It closes itself, and then calls `on_done`. `note` goes under the title."""
        super().__init__(app)
        self.aftermath, self._done, self._title, self._note = aftermath, on_done, title, note
        self.books = Books(aftermath.company, stakes, portraits=portraits or {}, colour=colour)
        self.unmourned = [fate for fate in aftermath.fates if fate.died]
        self._waited = 0.0

    def update(self, seconds: float) -> bool:
        if not self.unmourned or self._waited >= FADE:
            return False
        if not self._waited:
            self.app.sounds.play("fall")
        self._waited = FADE if self.app.settings.reduced_motion else self._waited + seconds
        return True

    def back(self) -> None:
        if self.unmourned:
            self.unmourned.pop(0)
            self._waited = 0.0
        else:
            self.app.pop()
            self._done()

    def draw(self, gui: Gui) -> None:
        if self.unmourned:
            self._death(gui, self.unmourned[0])
        else:
            self._tally(gui)

    def _death(self, gui: Gui, fate: Fate) -> None:
        gui.fill(gui.window, _DARK)
        room, person = gui.window.centred(760, 620), fate.person
        face = room.cut_top(220, 16).centred(220, 220)
        people.draw_face(gui, face, self.books, person)
        place = gui.real(face).inflate(2, 2).clip(gui.surface.get_rect())
        alive = blank(place.size)
        alive.blit(gui.surface, (0, 0), place)
        alive.set_alpha(round(255 * max(0.0, 1 - self._waited / FADE)))
        people.draw_face(gui, face, self.books, person, dead=True)
        gui.surface.blit(alive, place)
        gui.text(
            room.cut_top(60), _("{name} is dead").format(name=person.name), 48, face="title", align="centre"
        )
        who = [people.calling(person), words.mark_name(person.quirk) if person.quirk else ""]
        gui.text(room.cut_top(26, 14), " · ".join(filter(None, who)), 18, "quiet", "italic", "centre")
        told = words.death_text(fate, self.aftermath.battle)
        gui.paragraph(room.cut_top(60, 6), told, 21, face="serif", align="centre", terms=False)
        gui.text(room.cut_top(26, 16), words.deeds_text(person.deeds), 18, GOLD, "semi", "centre")
        gui.button(room.cut_bottom(46, 10).centred(220, 46), _("Continue"), self.back, default=True, size=19)
        odds = f"{words.roll_text(fate)}\n{words.odds_text(fate.odds)}"
        gui.paragraph(room, odds, 15, "quiet", align="centre", terms=False)

    def _tally(self, gui: Gui) -> None:
        backdrop(gui)
        result = self.aftermath
        across = min(6, max(1, len(result.fates)))
        told = any(fate.injury or fate.damaged for fate in result.fates)
        room = gui.paper(gui.window.centred(max(900, across * (CARD + 8) + 44), 670 if told else 550), 26)
        title = self._title or (_("Victory") if result.won else _("Defeat"))
        gui.text(room.cut_top(46), title, 38, face="title", align="centre")
        note = self._note or result.battle
        high = min(46, gui.height(note, room.w, 17, "italic", terms=False))
        gui.paragraph(room.cut_top(high, 10), note, 17, "quiet", "italic", "centre", terms=False)
        foot = room.cut_bottom(118, 8)
        go = foot.cut_right(200, 16).cut_bottom(46)
        gui.button(go, _("Continue"), self.back, primary=True, default=True, size=19)
        self._spoils(gui, foot)
        if result.healed:
            mended = listed([f"{name} ({words.mark_name(hurt.mark)})" for name, hurt in result.healed])
            gui.text(
                room.cut_bottom(22, 4), _("Healed by time: {names}.").format(names=mended), 15, "good", "semi"
            )
        for number, row in gui.rows(room, "fates", -(-len(result.fates) // across), room.h):
            row = row.centred(min(row.w, across * (CARD + 28)), row.h).move(7, 0).clip(row)
            for fate, box in zip(result.fates[number * across :], row.columns(across), strict=False):
                self._fate(gui, box, fate)

    def _fate(self, gui: Gui, box: Box, fate: Fate) -> None:
        person, harmed = fate.person, fate.died or fate.injury is not None
        gui.plate(box, "#3a2f2822" if fate.died else people.WASH, "bad" if harmed else "line")
        room = box.inset(10)
        top = room.cut_top(96, 4).centred(96 + 64 * bool(fate.injury), 96)
        people.draw_face(gui, top.cut_left(96, 4), self.books, person, fate.died)
        if fate.injury:
            people.draw_body(gui, top, person)
        gui.text(room.cut_top(28), person.name, 22, face="title", align="centre")
        verdict = (
            _("Dead")
            if fate.died
            else _("Fell, but is alive")
            if fate.fell
            else _("Injured")
            if fate.injury
            else _("No new injury")
            if person.injuries
            else _("No injury")
        )
        line = room.cut_top(22, 4)
        gui.text(line, verdict, 17, "bad" if harmed or fate.fell else "good", "bold", "centre")
        told = []
        if fate.odds:
            gui.tip(line, f"{words.roll_text(fate)}\n{words.odds_text(fate.odds)}", True)
        if "bandage" in dict(fate.odds):
            told += [Span(_("A bandage was used.") + "\n", "quiet")]
        if hurt := fate.injury:
            told += [
                Span(words.mark_name(hurt.mark), "bad", "bold"),
                Span(f"\n{words.injury_time(hurt)}\n", "bad"),
            ]
            told += [Span(words.mark_text(hurt.mark) + "\n")]
        if fate.damaged and not fate.died:
            told += [Span(words.damaged_text(fate.damaged), "quiet")]
        rare = [words.item_name(item) for item in person.gear if item.gift]
        if rare and fate.died and "left" in dict(fate.odds):
            told += [Span(_("Lost on the field: {gear}").format(gear=listed(rare)), "bad")]
        for deed in reversed(words.deeds_lines(fate.deeds, battles=False)):
            gui.text(room.cut_bottom(19), deed, 15, "accent", "semi", "centre")
        gui.paragraph(room, told, 15, align="centre", terms=False)

    def _spoils(self, gui: Gui, room: Box) -> None:
        result = self.aftermath
        if not (self.books.stakes.purse or self.books.stakes.loot or result.loot):
            return
        heading(gui, room, _("Pay and loot"))
        if self.books.stakes.purse:
            pay = room.cut_left(180, 8)
            gui.icon(pay.cut_left(40, 10), "coin", people.GILT)
            gui.text(pay.cut_top(pay.h * 0.6).move(0, 6), signed(result.pay), 32, face="title")
            purse = _("{count} in the purse").format(count=result.company.purse)
            gui.text(pay.cut_top(20), purse, 15, "quiet")
        for item in result.loot:
            box = room.cut_left(min(130, room.w), 6)
            if box.w < 100:
                break
            gui.plate(box, people.WASH, people.GILT if item.gift else "line", 2.4 if item.gift else 1.2)
            gui.tip(box, words.item_text(item), True)
            inside = box.inset(6, 4)
            gui.text(inside.cut_bottom(20), words.item_name(item), 15, INK, "semi", "centre")
            gui.image(inside, item_picture(item, gui.real(inside.inset(4)).size, self.books.colour))
            if item.damaged:
                gui.icon(Box(box.right - 21, box.y + 5, 16, 16), "warning", "bad")

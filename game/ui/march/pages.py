"""The road's stories: a page that is only read, and an event or a camp with its choices."""

from functools import partial

from game.model.march.atlas import WayKind
from game.play.march.events import heart_after
from game.play.march.pages import Option, Page, page
from game.ui.company import people
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.rich import Span
from game.ui.march.scenes import Glimpse, scene_of
from game.ui.march.trek import Trek
from game.ui.march.wayside import WaysideScreen, key_of
from game.words.translation import _

CHOICE = 54


class _PageScreen(WaysideScreen):
    def __init__(self, trek: Trek, kind: WayKind, place: str) -> None:
        super().__init__(trek)
        self._glimpse = Glimpse(scene_of(trek.march, kind, place))

    def update(self, seconds: float) -> bool:
        return self._glimpse.update(seconds)

    def _story(self, gui: Gui, room: Box, told: Page, foot: float) -> Box:
        """A sheet with the picture and the words. Returns a strip under the words, `foot` high."""
        room = gui.paper(room, 22)
        picture = room.cut_left(room.w * 0.34, 26)
        self._glimpse.draw(gui, picture)
        if told.person:
            face = picture.inset(10).cut_left(96).cut_bottom(96)
            people.draw_badged_face(gui, face, self.books, told.person)
            gui.tip(face, people.summary(told.person), True)
        gui.text(room.cut_top(42, 2), told.title, 32, face="title")
        gui.fill(room.cut_top(1, 10))
        strip = room.cut_bottom(min(foot, room.h - 110), 8)
        facts = [Span("\n\n" + " · ".join(told.facts), "accent", "semi", "")] * bool(told.facts)
        gui.prose(room, "story", [Span(told.text, tip=""), *facts], 20, "serif")
        return strip


class ToldScreen(_PageScreen):
    def __init__(self, trek: Trek) -> None:
        title, chronicle = trek.march.run.told[0].title, trek.march.run.chronicle
        last = chronicle[-1] if chronicle else None
        place = last.place if last and last.result is None else title
        super().__init__(trek, "camp" if not last or last.kind == "camp" else "event", place)

    def draw_body(self, gui: Gui, room: Box) -> None:
        foot = self._story(gui, room, page(self.march), 46)
        gui.button(foot.cut_right(240), _("Continue"), self.trek.choose, primary=True, default=True, size=19)


class EventScreen(_PageScreen):
    def __init__(self, trek: Trek) -> None:
        super().__init__(trek, trek.march.way.kind, trek.march.way.place)

    def _choose(self, number: int) -> None:
        choice, go = self.march.choices[number], partial(self.trek.choose, number)
        heart, most = self.march.run.heart, self.march.rank.heart
        if all(heart_after(each, heart, most) for each in (choice.outcome, choice.otherwise)):
            go()
        else:
            message = _("This can cost the company the last of its heart, and the march would be over.")
            self.app.confirm(_("Risk the last heart?"), message, _("Risk it"), go)

    def draw_body(self, gui: Gui, room: Box) -> None:
        options = (told := page(self.march)).options
        across = 1 + (len(options) > 3)
        lines = -(-len(options) // across)
        foot = self._story(gui, room, told, lines * (CHOICE + 6) - 6)
        foot.w += BAR
        for line, row in gui.rows(foot, "choices", lines, CHOICE, 6):
            for number, box in zip(range(line * across, len(options)), row.columns(across, 6), strict=False):
                self._choice(gui, box, number, options[number])

    def _choice(self, gui: Gui, box: Box, number: int, option: Option) -> None:
        choose, key = partial(self._choose, number), key_of(number)
        widget = gui.area(box, option.title, choose, tip=option.tip, disabled=option.refusal, action=key)
        ink, room = gui.face(widget), box.inset(12, 5)
        gui.text(room.cut_left(14, 8), self.app.keys.name(key) if key else "", 15, "quiet", "bold")
        gui.text(room.cut_top(24) if option.facts else room, option.title, 18, ink, "semi")
        gui.text(room, " · ".join(option.facts), 15, ink if option.refusal else "accent")

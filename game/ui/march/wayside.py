"""What every screen on the road has: the company and its purse along the top, and the map under them."""

from functools import partial

from game.play.march.run import March
from game.ui.company import people
from game.ui.company.roster import RosterScreen
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import PAGE
from game.ui.kit.scene import backdrop
from game.ui.kit.screen import Screen
from game.ui.march.chart import draw_chart
from game.ui.march.trek import Trek
from game.words.translation import N_, _, ngettext, stock

HEART = N_(
    "Heart\nA battle that is lost, or a retreat, costs 1, and a battle in which everyone falls costs 2. A "
    "great battle costs 1 more. With none left, the march is over."
)
LAST_CHANCE = N_("A defeat ends the march")
BLOOD = "#e2604a"


def key_of(number: int) -> str:
    """The action of the first few choices on a page."""
    return f"march_choice_{number + 1}" if number < 4 else ""


def draw_heart(gui: Gui, row: Box, march: March, size: float = 22, gap: float = 14) -> None:
    """Cut from the right of a row."""
    box = row.cut_right(march.rank.heart * (size + 2), gap)
    gui.tip(box, _(HEART), True)
    for number in range(march.rank.heart):
        gui.icon(box.cut_left(size, 2), "heart", BLOOD if number < march.run.heart else "line")


class WaysideScreen(Screen):
    scopes = ("March",)
    has_chart = True
    pointed: int | None = None
    """The way that the map should pick out."""

    def __init__(self, trek: Trek) -> None:
        super().__init__(trek.app)
        self.trek, self.books = trek, trek.books()

    @property
    def march(self) -> March:
        return self.trek.march

    def shown(self) -> None:
        self.books = self.trek.books()

    def open_roster(self, id: str = "") -> None:
        self.app.push(RosterScreen(self.app, self.trek.books(), id))

    def draw_body(self, gui: Gui, room: Box) -> None:
        raise NotImplementedError

    def draw(self, gui: Gui) -> None:
        backdrop(gui)
        window = gui.window.inset(28, 16)
        room = window.centred(min(window.w, PAGE[0]), min(window.h, PAGE[1]))
        self._heading(gui, room.cut_top(46, 12))
        chart = room.cut_top(min(220, room.h * 0.26), 16) if self.has_chart else None
        self.draw_body(gui, room)
        if chart:
            draw_chart(gui, chart, self.march, self.pointed)

    def _heading(self, gui: Gui, row: Box) -> None:
        company, run = self.march.company, self.march.run
        leave = _("The march is saved at every step. Continue it from the title screen.")
        gui.button(row.cut_left(130, 10).inset(0, 3), _("Main menu"), self.back, icon="left", tip=leave)
        people.draw_purse(gui, row, self.books)
        draw_heart(gui, row, self.march)
        spare = ngettext(
            "{count} piece in the baggage", "{count} pieces in the baggage", len(company.baggage)
        )
        tip = f"{_('The company')}\n{spare.format(count=len(company.baggage))}"
        button = row.cut_left(160, 12).inset(0, 3)
        gui.button(button, _("Company"), self.open_roster, icon="people", action="march_company", tip=tip)
        for person in company.people[: int((row.w - 160) // 52)]:
            face = row.cut_left(46, 6)
            look = partial(self.open_roster, person.id)
            gui.area(face, person.name, look, tip=people.summary(person), focusable=False)
            people.draw_badged_face(gui, face, self.books, person)
        facts = _("{rank} · seed {seed}").format(rank=stock(self.march.rank.handicap.name), seed=run.seed)
        gui.text(row.inset(8, 0), facts, 15, "quiet", "italic", "right")

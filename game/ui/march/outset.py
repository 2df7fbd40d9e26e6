"""Setting out: a company, a rank and a seed. Also the way back to the march in hand, and to past ones."""

import secrets
from functools import partial

from game.model.people.company import Person
from game.play.march.keeping import Keeper
from game.play.march.run import SEEDS, March
from game.storage.files import FileError
from game.storage.march.atlas import load_atlas
from game.storage.march.record import Honours, read_honours, read_kept
from game.ui.art.paint import GOLD
from game.ui.company import people
from game.ui.company.books import Books
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell
from game.ui.march.annals import AnnalsScreen
from game.ui.march.trek import Trek
from game.ui.navigation import enter
from game.words.stakes import mark_name
from game.words.translation import _, stock

ACROSS = 4


def take_up(app: Shell) -> Screen | None:
    """The march in hand, from the title. With none, or one that cannot be opened, a new one is offered."""
    keeper = Keeper()
    try:
        if march := keeper.load():
            keeper.honour(march)
    except FileError as error:
        app.push(OutsetScreen(app))
        app.tell(_("Your march cannot be opened"), str(error))
        return None
    if march is None or march.stage == "ended":
        return OutsetScreen(app)
    Trek(app, keeper, march).show()
    return None


class OutsetScreen(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.atlas, faults = load_atlas()
        if faults:
            app.toast(_("A file was left out of the March. {cause}").format(cause=faults[0]))
        try:
            self.honours = read_honours()
        except FileError as error:
            self.honours = Honours()
            app.toast(str(error))
        self.start = next(iter(self.atlas.starts))
        self.rank = min(self.honours.highest_open, len(self.atlas.ranks) - 1)
        self.gentle, self.in_hand = False, is_in_hand()
        self.reseed()

    def reseed(self) -> None:
        self.type_seed(str(secrets.choice(SEEDS)))

    def type_seed(self, text: str) -> None:
        """The people are drawn by the seed too, so the cards follow it. A copied seed may have spaces."""
        self.typed, digits = text, "".join(text.split())
        self.seed = int(digits) if digits.isdecimal() and int(digits) in SEEDS else None
        if self.seed is not None:
            self._marches = {id: March.begin(self.atlas, id, self.seed) for id in self.atlas.starts}

    def _ask(self) -> None:
        if not self.in_hand:
            self._set_out()
            return
        message = _("There is one save. Your current march will be lost, with everyone in it.")
        self.app.confirm(_("Give up your current march?"), message, _("Give it up"), self._set_out)

    def _set_out(self) -> None:
        assert self.seed is not None
        keeper, march = (
            Keeper(),
            March.begin(self.atlas, self.start, self.seed, 0 if self.gentle else self.rank),
        )
        try:
            if told := keeper.begin(march):
                self.app.toast(told)
        except FileError as error:
            self.app.tell(_("The march cannot be saved"), str(error))
        else:
            Trek(self.app, keeper, march).show()

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("The March"))
        head = Box(room.x, room.y - 58, room.w, 40)
        if self.in_hand:
            resume = partial(enter, self.app, "march.outset:take_up")
            gui.button(
                head.cut_right(230, 10),
                _("Continue the march"),
                resume,
                icon="play",
                primary=True,
                default=True,
            )
        if finished := self.honours.finished:
            annals = partial(self.app.push, AnnalsScreen(self.app, self.atlas, finished))
            gui.button(head.cut_right(190, 10), _("Past marches"), annals, icon="book")
        blurb = _("Three regions, one company and one save. Injuries last, and the fallen may die.")
        head.cut_left(330)
        gui.text(head.move(0, 4), blurb * (head.w > 560), 17, "quiet", "italic")
        self._terms(gui, gui.panel(room.cut_bottom(128, 14), 14))
        ids = list(self.atlas.starts)
        for number, row in gui.rows(room.inflate(0, 12), "companies", -(-len(ids) // ACROSS), room.h + 12, 0):
            row.w += 14 * (len(ids) <= ACROSS)
            for id, box in zip(ids[number * ACROSS :], row.inset(2, 6).columns(ACROSS, 14), strict=False):
                self._company(gui, box, id)

    def _company(self, gui: Gui, box: Box, id: str) -> None:
        start, march, chosen = self.atlas.starts[id], self._marches[id], id == self.start
        books, room = Books(march.company, march.stakes), gui.paper(box, 16)
        widget = gui.area(box, stock(start.name), partial(setattr, self, "start", id))
        if chosen or widget.hot:
            gui.plate(box, None, GOLD if chosen else "quiet", 5 if chosen else 2, 6)
        head = room.cut_top(32, 2)
        if chosen:
            gui.icon(head.cut_right(22, 4), "tick", "accent")
        gui.text(head, stock(start.name), 24, "accent" if chosen else "ink", "title")
        foot = room.cut_bottom(22, 4)
        gui.icon(foot.cut_left(18, 5), "coin", people.GILT)
        gui.text(foot.cut_left(40), str(start.purse), 17, face="bold")
        if (best := self.honours.best.get(id)) is not None and best < len(self.atlas.ranks):
            won = _("Won: {rank}").format(rank=stock(self.atlas.ranks[best].handicap.name))
            gui.text(foot, won, 15, "good", "semi", "right")
        gui.paragraph(room.cut_top(room.h * 0.25, 4), stock(start.description), 15, face="serif", terms=False)
        hands = march.company.people
        for person, row in zip(hands, room.rows(max(5, len(hands)), 3), strict=False):
            self._person(gui, row, books, person)

    def _person(self, gui: Gui, row: Box, books: Books, person: Person) -> None:
        people.draw_face(gui, face := row.cut_left(row.h, 8), books, person)
        gui.tip(face, people.summary(person))
        head = row.cut_top(row.h * 0.55)
        quirk = mark_name(person.quirk) if person.quirk else ""
        gui.text(head.cut_right(head.w * 0.55), quirk, 14, "accent", "semi", "right")
        gui.text(head, person.name, 17, face="title")
        gui.text(row, people.calling(person), 14, "quiet")

    def _terms(self, gui: Gui, room: Box) -> None:
        ranks, (rank, seed, go) = self.atlas.ranks, room.columns([2.5, 1.25, 1], 24)
        row = rank.cut_top(38, 6)
        gentle = partial(setattr, self, "gentle")
        gui.toggle(
            row.cut_right(190, 16),
            _("An easier march"),
            self.gentle,
            gentle,
            stock(ranks[0].handicap.description),
        )
        gui.text(row.cut_left(60), _("Rank"), 19, face="title")
        numbers = [0] if self.gentle else range(1, min(len(ranks), self.honours.highest_open + 1))
        names = {n: f"{n}. " * bool(n) + stock(ranks[n].handicap.name) for n in numbers}
        now = 0 if self.gentle else self.rank
        gui.choice(row, _("Rank"), names, now, lambda number: setattr(self, "rank", number or self.rank))
        gui.paragraph(rank, stock(ranks[now].handicap.description), 16, "quiet", terms=False)
        row = seed.cut_top(38, 6)
        gui.text(row.cut_left(56), _("Seed"), 19, face="title")
        gui.button(row.cut_right(84, 4), _("Another"), self.reseed, size=15)
        gui.field(row, _("Seed"), self.typed, self.type_seed, limit=9)
        bad = "" if self.seed else _("A seed is a number from 1 to {most}.").format(most=SEEDS[-1])
        shared = _("The same seed gives a friend the same people and the same road.")
        gui.paragraph(seed, bad or shared, 15, "bad" if bad else "quiet", terms=False)
        first = not self.in_hand
        gui.button(
            go.centred(go.w, 50), _("Begin"), self._ask, primary=first, default=first, size=21, disabled=bad
        )


def is_in_hand() -> bool:
    try:
        kept = read_kept()
    except FileError:
        return False
    return kept is not None and kept.run.stage != "ended"

"""A shop: buying, selling, mending, healing and hiring, for whoever is chosen in the roll."""

from functools import partial

from pygame import Surface

from game.model.gear import Opening
from game.model.people.company import Deal, Market, Person
from game.rules.people.market import item_in
from game.ui.art.belongings import gear_picture, injured_body
from game.ui.company import people, shelves
from game.ui.company.books import Books
from game.ui.company.roster import ROLL, RosterScreen
from game.ui.company.shelves import Shelf, Tile, priced
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import page
from game.ui.kit.rich import Span
from game.ui.kit.screen import Shell
from game.words import stakes as words
from game.words.translation import _, stock


class MarketScreen(RosterScreen):
    def __init__(self, app: Shell, books: Books, on_leave: Press | None = None, title: str = "") -> None:
        """`on_leave` is its last button's; Back only closes it."""
        super().__init__(app, books)
        self._leave, self._title = on_leave or app.pop, title
        self._stock = self.market
        """As it was on arrival. What is sold leaves a gap, so that no button moves under the mouse."""

    @property
    def market(self) -> Market:
        return self.books.market or Market()

    def deal(self, deal: Deal) -> None:
        if deal.kind == "hire":
            self.chosen = self.market.recruits[deal.index].id
        if deal.kind == "sell" and (item := item_in(self.books.company, deal)).gift:
            title = _("Sell {piece}?").format(piece=words.item_name(item))
            self.app.confirm(title, _("There is only one."), _("Sell"), partial(super().deal, deal))
        else:
            super().deal(deal)

    def draw(self, gui: Gui) -> None:
        books, room = self.books, page(gui, self, self._title or _("The shop"))
        people.draw_purse(gui, Box(room.x, room.y - 60, room.w, 44), books)
        left = room.cut_left(ROLL, 24)
        gui.button(left.cut_bottom(46, 10), _("Leave"), self._leave, primary=True, default=True, size=19)
        self._mend_all(gui, left)
        self.draw_roll(gui, left)
        room = gui.paper(room, 18)
        if self._stock.recruits:
            self._recruits(gui, room.cut_top(124, 10))
        if not (person := self.person):
            return
        own = shelves.carried(books, person)
        own = own._replace(name=person.name, tiles=[*own.tiles, *self._injuries(person)])
        rows = [*([self._wares()] if books.stakes.shop else []), own, shelves.baggage(books, person)]
        shelves.draw_shelves(gui, room, books, person, rows, self.deal)

    def _mend_all(self, gui: Gui, column: Box) -> None:
        """All that is carried, and not the baggage."""
        books = self.books
        deals = [
            Deal("mend", at, person.id)
            for person in books.company.people
            for at, item in enumerate(person.gear)
            if item.damaged
        ]
        if not (deals and books.stakes.shop):
            return

        def mend() -> None:
            for deal in deals:
                self.deal(deal)

        cost = sum(map(books.price, deals))
        label = _("Repair all carried gear") + f" {cost}" * books.stakes.purse
        dear = _(words.REFUSALS["too_dear"]) * (cost > books.company.purse)
        gui.button(column.cut_bottom(38, 8), label, mend, size=16, disabled=dear)

    def _wares(self) -> Shelf:
        books, tiles, left = self.books, list[Tile | None](), list(enumerate(self.market.wares))
        for item in self._stock.wares:
            if left and left[0][1] is item:
                buy = priced(books, _("Buy"), Deal("buy", left.pop(0)[0]))
                tiles.append(shelves.item_tile(books, item, None, buy))
            else:
                tiles.append(None)
        if self._stock.bandages:
            name, buy = _("Bandage"), priced(books, _("Buy"), Deal("bandage"))
            tip, count = f"{name}\n{people.bandage_text(books)}", f"×{self.market.bandages}"
            tiles.append(
                Tile(name, lambda size: gear_picture("bandage", min(size)), count, tip, None, (buy,))
            )
        return Shelf(_("For sale"), tiles, _("Nothing at all."))

    def _injuries(self, person: Person) -> list[Tile]:
        return [
            Tile(
                words.mark_name(hurt.mark),
                partial(_hurt_picture, hurt.part),
                "",
                f"{words.mark_name(hurt.mark)} ({words.injury_time(hurt)})\n{words.mark_text(hurt.mark)}",
                buttons=(priced(self.books, _("Heal"), Deal("heal", at, person.id)),),
            )
            for at, hurt in enumerate(person.injuries)
            if hurt.battles and self.books.stakes.shop
        ]

    def _recruits(self, gui: Gui, row: Box) -> None:
        label = row.cut_left(shelves.LABEL).inset(0, 8)
        gui.paragraph(label, _("For hire"), 18, face="title", terms=False)
        recruits, left = self._stock.recruits, self.market.recruits
        across = min(3, max(2, len(recruits)))
        for number, line in gui.rows(row, "recruits", -(-len(recruits) // across), row.h):
            for person, box in zip(recruits[number * across :], line.columns(across, 6), strict=False):
                if person in left:
                    self._recruit(gui, box, person, Deal("hire", left.index(person)))
                else:
                    shelves.draw_gap(gui, box, _("Hired"))

    def _recruit(self, gui: Gui, box: Box, person: Person, deal: Deal) -> None:
        gui.plate(box, people.WASH, "line")
        gear = ", ".join(map(words.item_name, person.gear))
        gui.tip(box, "\n".join([people.summary(person), gear, stock(person.description)]), True)
        room = box.inset(7)
        side = room.cut_left(80, 10)
        people.draw_face(gui, side.cut_top(80, 4), self.books, person)
        gui.button(
            side,
            priced(self.books, _("Hire"), deal)[0],
            partial(self.deal, deal),
            primary=True,
            size=14,
            disabled=self.books.refusal(deal),
        )
        gui.text(room.cut_top(24), person.name, 20, face="title")
        gui.text(room.cut_top(18), people.calling(person), 14, "quiet")
        hp, ac, *_rest = people.figures_of(person)
        gui.text(
            room.cut_top(18), _("{hp} hit points, AC {ac}").format(hp=hp.value, ac=ac.value), 14, face="semi"
        )
        if quirk := person.quirk:
            told = [Span(f"{words.mark_name(quirk)}. ", "accent", "bold"), Span(words.mark_text(quirk))]
            gui.paragraph(room, told, 13, terms=False)


def _hurt_picture(part: Opening, size: tuple[int, int]) -> Surface:
    return injured_body("human", max(1, size[1]), [part], [])

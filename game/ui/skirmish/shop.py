"""Buying a warband: the roster, one type's particulars, and those hired so far."""

from collections import Counter
from functools import partial

from game.model.checks import total
from game.model.grid import Grid
from game.model.scenario import Colour, Scenario, Side
from game.model.state import Fighter
from game.play.skirmish.draft import Draft
from game.play.skirmish.plan import MAX_BAND
from game.play.skirmish.warbands import in_order, roster
from game.play.skirmish.writing import COLOURS, NAMES
from game.rules.bonuses import armour_class
from game.rules.setup.muster import muster, opening_state
from game.rules.traits import traits_of
from game.storage.scenario import make_unit
from game.storage.scenario.spec import FORMAT
from game.ui.art import icons
from game.ui.art.paint import CREAM, GOLD, NIGHT, SIDE_COLOURS
from game.ui.art.portraits import portrait
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell
from game.words.ahead.prospects import engagement_figure, engagement_tip, stakes
from game.words.fighters import blow_text, reach_text
from game.words.terms import listed, noun, signed
from game.words.translation import _, ngettext, pgettext
from game.words.translation import stock as stock_text
from game.words.vocabulary import word_for

_COLUMNS = 4


def side_of(number: int) -> Side:
    return Side(COLOURS[number], _(NAMES[number]), "", COLOURS[number], "human")


def draw_face(gui: Gui, box: Box, kind: str, colour: Colour, count: int = 1) -> None:
    """A type's portrait, with a tally in its corner if there are several."""
    gui.image(box, portrait(roster()[kind].profile, colour, gui.px(min(box.size))))
    if count > 1:
        corner = box.copy().cut_bottom(17).cut_right(12 + 7 * len(str(count)))
        gui.plate(corner, NIGHT, GOLD, 1, 4)
        gui.text(corner, str(count), 13, CREAM, "bold", "centre")


class ShopScreen(Screen):
    def __init__(self, app: Shell, draft: Draft, side: int) -> None:
        super().__init__(app)
        self.draft, self.side, self.colour = draft, side, COLOURS[side]
        self.rules = draft.plan.rules
        self.kinds = in_order(roster())[::-1]
        self.looked_at = (self.band or self.kinds)[0]
        self.field = opening_state(Scenario("", Grid((".",)), (), (), draft.plan.rules))
        """An empty one, since the rules work out armour class on a field."""

    @property
    def band(self) -> tuple[str, ...]:
        return self.draft.plan.bands[self.side].fighters

    def _hire(self, kind: str) -> None:
        self.draft.buy(self.side, (*self.band, kind))

    def _dismiss(self, kind: str) -> None:
        self.draft.buy(self.side, (Counter(self.band) - Counter([kind])).elements())

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Warband: {side}").format(side=_(NAMES[self.side])))
        hired, particulars = room.cut_bottom(118, 14), room.cut_right(340, 18)
        rows = gui.panel(room, 10).rows(-(-len(self.kinds) // _COLUMNS), 4)
        cells = (cell for row in rows for cell in row.columns(_COLUMNS, 6))
        for kind, cell in zip(self.kinds, cells, strict=False):
            self._offer(gui, cell, kind)
        self._hired(gui, gui.panel(hired, 12))
        self._particulars(gui, gui.paper(particulars, 22))

    def _offer(self, gui: Gui, box: Box, kind: str) -> None:
        """One may hire first and dismiss afterwards, so a price past the purse is only a warning."""
        kit = roster()[kind]
        full = ngettext(
            "A warband is at most {count} fighter.", "A warband is at most {count} fighters.", MAX_BAND
        ).format(count=MAX_BAND) * (len(self.band) >= MAX_BAND)
        widget = gui.area(box, stock_text(kit.profile.title), partial(self._hire, kind), disabled=full)
        if widget.hot:
            self.looked_at = kind
        ink, room = gui.face(widget), box.inset(5, 3)
        draw_face(gui, room.cut_left(42, 8).centred(42, 42), kind, self.colour)
        name, under = room.centred(room.w, 42).rows(2, 0)
        gui.text(name, stock_text(kit.profile.title), 16, ink, "semi")
        price = GOLD if kit.profile.cost <= self.draft.points_left(self.side) else "quiet"
        gui.text(under.cut_right(36, 2).move(-3, 0), str(kit.profile.cost), 18, price, "bold", "right")
        gui.text(under, stock_text(kit.weapons[0].name), 14, "quiet")

    def _hired(self, gui: Gui, room: Box) -> None:
        budget, left = self.draft.plan.budget(self.side), self.draft.points_left(self.side)
        buttons, head = room.cut_right(220, 16), room.cut_top(26, 8)
        purse = (
            ngettext("{left} of {count} point left", "{left} of {count} points left", budget).format(
                count=budget, left=left
            )
            if left >= 0
            else _("{over} over the {budget} allowed").format(over=-left, budget=budget)
        )
        gui.text(head.cut_left(230, 10), purse, 19, "bad" if left < 0 else "ink", "title")
        gui.text(
            head.cut_right(330, 10),
            _("Choose above to hire, and here to dismiss."),
            15,
            "quiet",
            "italic",
            "right",
        )
        bar = head.centred(head.w, 10)
        gui.plate(bar, "well", "line", radius=3)
        spent = bar.inset(2).cut_left((bar.w - 4) * min(1, (budget - left) / budget))
        gui.plate(spent, "bad" if left < 0 else SIDE_COLOURS[self.colour].light, radius=2)

        kinds = Counter(self.band)
        size = min(room.h, room.w / max(1, len(kinds)) - 4)
        for place, (kind, count) in enumerate(kinds.items()):
            box, label = (
                room.cut_left(size, 4).centred(size, size),
                _("Dismiss {title}").format(title=stock_text(roster()[kind].profile.title)),
            )
            # Known by its place, so that the focus stays in the row when the last of a type goes.
            widget = gui.area(box, label, partial(self._dismiss, kind), tip=label, key=f"hired {place}")
            draw_face(gui, box, kind, self.colour, count)
            if widget.hot:
                self.looked_at = kind
                gui.plate(box, "#1c161490", GOLD, 2, 4)
                gui.icon(box.centred(size / 2, size / 2), "minus", CREAM)
        if not kinds:
            gui.text(room, _("No one has been hired."), 17, "quiet", "italic")

        roll, clear = buttons.cut_top(40, 8).columns(2, 6)
        gui.button(
            roll,
            pgettext("warband", "Roll"),
            partial(self.draft.roll, self.side),
            tip=_("A warband at random"),
        )
        gui.button(clear, _("Dismiss all"), partial(self.draft.buy, self.side, ()))
        over = _("Dismiss a fighter: the warband costs too much.") * (left < 0)
        gui.button(
            buttons, _("Done"), self.back, icon="tick", primary=True, default=True, disabled=over, size=19
        )

    def _particulars(self, gui: Gui, room: Box) -> None:
        kit, fighter = roster()[self.looked_at], muster(make_unit(self.looked_at, format=FORMAT))
        profile, head = kit.profile, room.cut_top(88, 10)
        draw_face(gui, head.cut_left(88, 14), self.looked_at, self.colour)
        name, price = head.centred(head.w, 60).rows(2, 0)
        gui.text(name, stock_text(profile.title), 24, face="title")
        cost = ngettext("{count} point", "{count} points", profile.cost).format(count=profile.cost)
        gui.text(price, f"{cost} · {word_for('size', profile.size)}", 17, "quiet", "italic")
        gui.paragraph(room.cut_top(82, 4), stock_text(kit.description), 16)
        figures = {
            _("Hit points"): str(profile.max_hp),
            _("Armour class"): str(total(armour_class(self.field, fighter))),
            _("Engagement"): engagement_figure(self.field, fighter),
            _("Speed"): _("{speed} ft").format(speed=profile.speed),
        }
        for (label, figure), cell in zip(
            figures.items(), room.cut_top(64, 6).columns([1, 1.25, 1.2, 0.9], 4), strict=True
        ):
            gui.plate(cell, "well", "line")
            gui.text(cell.cut_top(34).move(0, 3), figure, 22, face="title", align="centre")
            gui.text(cell.move(0, -2), label, 13, "quiet", align="centre")
        weapon, row = fighter.weapon, room.cut_top(26, 2)
        gui.text(row.cut_right(120), blow_text(fighter), 17, face="semi", align="right")
        gui.text(row, stock_text(weapon.name), 19, face="title")
        if weapon.droppable:
            picture = room.cut_top(34, 2)
            gui.image(picture, icons.weapon_picture(weapon, gui.real(picture).size, self.colour))
        self._stakes(gui, room.cut_bottom(42, 4), fighter)
        carried = Counter(noun(each.name) for each in kit.weapons[1:] if not each.secondary)
        spare = listed([name + f" ×{count}" * (count > 1) for name, count in carried.items()])
        natural = listed([noun(each.name) for each in kit.weapons if each.secondary])
        facts = [
            _("Length {length}, {reach}.").format(length=weapon.length, reach=reach_text(fighter)),
            _("Spare: {spare}.").format(spare=spare) * bool(spare),
            _("Also: {weapons}.").format(weapons=natural) * bool(natural),
            *(f"{stock_text(trait.name)}." for trait in traits_of(profile)),
        ]
        gui.paragraph(room, " ".join(filter(None, facts)), 15)

    def _stakes(self, gui: Gui, room: Box, fighter: Fighter) -> None:
        gui.tip(room, engagement_tip(self.field, fighter), focusable=True)
        gui.fill(room.cut_top(1, 2))
        lengths, worth = room.rows(2, 0)
        gui.text(lengths.cut_left(146), _("Enemy's weapon length"), 14, "quiet")
        gui.text(worth.cut_left(146), _("Advantage, either way"), 14, "quiet")
        table = stakes(self.field, fighter)
        cells = zip(table.items(), lengths.columns(len(table), 0), worth.columns(len(table), 0), strict=True)
        for (length, stake), above, below in cells:
            gui.text(above, str(length), 14, "quiet", align="centre")
            gui.text(below, signed(stake), 16, face="semi", align="centre")

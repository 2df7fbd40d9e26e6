"""The Fighters tab: placing, choosing and moving them."""

from functools import partial

from game.model.gear import SIZES
from game.model.grid import Square, space
from game.storage.scenario import match
from game.storage.scenario import stock as stock_armoury
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.mentions import mentioned
from game.storage.scenario.edit.regions import fighter_table
from game.storage.scenario.faults import Place
from game.ui.art.portraits import portrait
from game.ui.board import Zone
from game.ui.editor.bench import Bench
from game.ui.editor.forms.choose import ChooseScreen
from game.ui.editor.forms.form import Form
from game.ui.editor.tabs.tab import Stroke, Tab, stepped
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.terms import listed, noun
from game.words.translation import N_, _, ngettext, pgettext, stock
from game.words.vocabulary import word_for


class FightersTab(Tab):
    label = N_("Fighters")
    keys = ("units",)
    depth = 2

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.type, self._side = "town_guard", ""
        self._index: int | None = None
        self._next_click = ""
        """"move" or "copy", while the chosen fighter waits for a square."""

    @property
    def side(self) -> str:
        sides = self.bench.sides
        return self._side if self._side in sides else next(iter(sides), "heroes")

    @property
    def index(self) -> int | None:
        """Which of the file's units is chosen."""
        return (
            self._index if self._index is not None and self._index < len(self.document.spec.units) else None
        )

    @property
    def uses_map(self) -> bool:
        return True

    @property
    def selected(self) -> str | None:
        unit = None if self.index is None else self.document.reading.cast.units.get(("units", self.index))
        return unit.profile.id if unit else None

    @property
    def hint(self) -> str:
        if self.index is None:
            return _("Click to place a fighter, or to equip one. Drag moves; right-click removes.")
        if self._next_click == "move":
            return _("Click the square to move this fighter to.")
        if self._next_click:
            return _("Click the square to copy this fighter to.")
        return _("Drag a fighter to move it. Click open ground to go back to the roster.")

    def draw(self, gui: Gui, room: Box) -> None:
        if (index := self.index) is None:
            self._draw_roster(gui, room)
            return
        if self.outline.slot:
            super().draw(gui, room)
            return
        back, move, copy, remove = room.cut_top(32, 8).columns((1.2, 1, 1, 1.2), 5)
        gui.button(back, _("Roster"), self.back, icon="left", size=15)
        for verb, label, box in (("move", pgettext("editor", "Move"), move), ("copy", _("Copy"), copy)):
            press = partial(setattr, self, "_next_click", "" if self._next_click == verb else verb)
            gui.button(box, label, press, selected=self._next_click == verb, size=15)
        gui.button(remove, _("Remove"), partial(self._remove, index), size=15)
        super().draw(gui, room)

    def fill(self, rows: Form) -> None:
        self.outline.fields(rows, ("units", self.index or 0))

    def _draw_roster(self, gui: Gui, room: Box) -> None:
        reading, colour = self.document.reading, self.bench.colour(self.side)
        box = gui.labelled(room.cut_top(32, 8), _("Place for"), 0.28)
        gui.choice(box, _("Place for"), self.bench.sides, self.side, partial(setattr, self, "_side"))
        foot, types = room.cut_bottom(32, 8), list(reading.armoury.types.items())
        usual = stock_armoury(reading.scenario.format).types
        types.sort(key=lambda each: each[0] in usual)  # the author's own come first
        for number, box in gui.rows(room, "roster", len(types), 44, 2):
            id, kind = types[number]
            title, row = stock(kind.profile.title), box.copy()
            gui.image(
                row.cut_left(42, 4), portrait(kind.profile, colour, gui.px(40), reading.scenario.portraits)
            )
            weapon = noun(kind.weapons[0].name) if kind.weapons else _("bare hands")
            note = ngettext(
                "{hp} hp · {weapon} · {count} point", "{hp} hp · {weapon} · {count} points", kind.profile.cost
            ).format(count=kind.profile.cost, hp=kind.profile.max_hp, weapon=weapon)
            tip = f"{title}\n{stock(kind.description)}".strip()
            gui.item(
                row, title, partial(setattr, self, "type", id), selected=id == self.type, note=note, tip=tip
            )
        none = "" if self.document.spec.units else _("Place a fighter first.")
        gui.button(foot, _("Find a fighter…"), self._find, size=16, disabled=none)

    def _find(self) -> None:
        """A list reaches those whom the map does not show: off it, or only at another difficulty."""
        units, names, notes = self.document.reading.cast.units, {}, {}
        for index, spec in enumerate(self.document.spec.units):
            unit = units.get(("units", index))
            names[str(index)] = (
                unit.profile.name if unit else spec.name or spec.id or spec.type or _("A fighter")
            )
            levels = [word_for("difficulty", level) for level in spec.difficulty or ()]
            only = _("only at {levels}").format(levels=listed(levels)) if levels else ""
            notes[str(index)] = " · ".join(filter(None, (spec.side, spec.at, only)))
        app = self.bench.app
        app.push(ChooseScreen(app, _("Fighters"), names, None, lambda index: self._choose(int(index)), notes))

    def _choose(self, index: int | None) -> None:
        self._index, self._next_click = index, ""
        self.outline.close()

    def _remove(self, index: int) -> None:
        id = self.document.reading.cast.ids.get(("units", index))
        if self.bench.remove(("units", index)):
            self._choose(None)
            if id and match(id, mentioned(self.document.tables, "fighter")):
                self.bench.app.toast(
                    _("A goal, guard or trigger still names {id}, who is gone.").format(id=id)
                )

    def _destination(self, stroke: Stroke, index: int) -> Square:
        """Where a fighter's top left ends up, whichever of its squares it is dragged by."""
        (x, y), (grip_x, grip_y) = self.document.reading.cast.units["units", index].at, stroke[0]
        return x + stroke[-1][0] - grip_x, y + stroke[-1][1] - grip_y

    def apply(self, stroke: Stroke) -> None:
        document, at, chosen = self.document, stroke[-1], self.index
        if chosen is not None and self._next_click == "copy":
            self.bench.edit(lambda: edits.add_fighter(document, fighter_table(document, chosen), at))
        elif chosen is not None and self._next_click:
            if self.bench.edit(lambda: edits.move_fighter(document, chosen, at)):
                self._choose(chosen)
        elif (index := edits.fighter_at(document, stroke[0])) is not None:
            if at == stroke[0] or chosen is not None:
                self._choose(index)
            if at != stroke[0]:
                self.bench.edit(lambda: edits.move_fighter(document, index, self._destination(stroke, index)))
        elif chosen is not None:
            self._choose(None)
        else:
            self.bench.edit(lambda: edits.add_fighter(document, {"type": self.type, "side": self.side}, at))

    def erase(self, square: Square) -> None:
        if (index := edits.fighter_at(self.document, square)) is not None:
            self._remove(index)

    def cycle(self, step: int) -> None:
        if self.index is None:
            self.type = stepped(list(self.document.reading.armoury.types), self.type, step)
        else:
            self._choose((self.index + step) % len(self.document.spec.units))

    def next_side(self) -> None:
        self._side = stepped(list(self.bench.sides) or [self.side], self.side, 1)

    def place_for(self, side: str) -> None:
        self._side = side
        self._choose(None)

    def show(self, place: Place) -> None:
        self._choose(place[1] if len(place) > 1 and isinstance(place[1], int) else None)
        super().show(place)

    def back(self) -> bool:
        if super().back():
            return True
        chosen = self.index
        self._choose(chosen if self._next_click else None)
        return chosen is not None

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        document, at, index = self.document, stroke[-1], self.index if self._next_click else None
        if index is None and (index := edits.fighter_at(document, stroke[0])) is not None:
            if at == stroke[0]:
                return ()
            at = self._destination(stroke, index)
        if index is not None:
            kind, side = edits.fighter_as_written(document, index), document.spec.units[index].side
        elif self.index is None and self.type in document.reading.armoury.types:
            kind, side = document.reading.armoury.types[self.type], self.side
        else:
            return ()
        grid = document.reading.scenario.grid
        squares = frozenset(square for square in space(at, SIZES[kind.profile.size].span) if square in grid)
        return (Zone(squares, "", self.bench.colour(side)),) if squares else ()

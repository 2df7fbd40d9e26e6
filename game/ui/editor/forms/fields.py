"""The rows for one key, whatever its shape: a value, a list, a table, or a door to another form."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import inspect

from game.storage.scenario.edit import renaming
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Fault, Place
from game.storage.scenario.names import match
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms import additions, controls, ids
from game.ui.editor.forms.controls import opener, shown_value, tip_of, writer
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.keys.key import MARKS, Key
from game.ui.editor.forms.offers import Offering, offered
from game.ui.editor.forms.phrases import phrases_for
from game.ui.editor.forms.speech import draw_line
from game.ui.editor.forms.summaries import summary
from game.ui.editor.forms.usual import usual
from game.ui.kit.focus import Press, Widget
from game.ui.kit.layout import Box
from game.words.translation import _

_FOR_A_SIDE = "#"


class KeyRows:
    def __init__(self, desk: AnyDesk, open: Callable[[Place], object]) -> None:
        self._desk, self._open = desk, open
        self.added: set[Place] = set()
        """Keys that stay in view though the file has no value for them yet."""
        self.typing: Place | None = None
        """The field that takes the keyboard when it is next drawn."""

    def faults(self, place: Place) -> list[Fault]:
        return [fault for fault in self._desk.document.own_faults if fault.place[: len(place)] == place]

    def begin(self, slot: Slot, key: Key) -> None:
        """A key has been asked for: give it a first value, or ask for one."""
        desk = self._desk
        self.added.add(slot.place)
        if key.style == "id" and slot.parent:
            ids.ask_id(desk, slot.parent, len)
        elif slot.spec:
            self._open(slot.place)
        elif slot.kind(inspect.ListType) or slot.kind(inspect.DictType):
            if slot.key in ("highlight", "allow") and len(slot.place) > 1:
                desk.edit(lambda: slot.put([]))  # in a trigger, none at all lifts what was there
            elif key.style != "ticks" and not usual(slot):
                self._add(slot, key)
        elif controls.is_picked(slot, key):
            controls.pick(desk, slot, key, writer(slot))
        elif usual(slot) in (None, False) and (first := additions.first_value(slot, key)) is not None:
            desk.edit(lambda: slot.put(first))
        self.typing = self.typing or slot.place

    def draw(self, rows: Form, slot: Slot, key: Key, common: bool) -> None:
        gui, label, row = rows.gui, _(key.label), rows.row()
        typed = slot.kind(inspect.StrType) and not key.names
        several = slot.kind(inspect.ListType) or slot.kind(inspect.DictType)
        plain = typed or several or slot.kind(inspect.BoolType) or key.style == "id"
        if not key.needed and (not common or (slot.is_set and not plain)) and key.style != "id":
            self._cross(rows, row, _("Remove: {name}").format(name=label), partial(self._drop, slot))
        elif not plain:
            row.cut_right(26, 3)  # or the cross would come up under a mouse that is pressing "+"
        if key.style == "id" and slot.parent:
            press = partial(ids.ask_id, self._desk, slot.parent, len)
            opener(
                gui,
                rows.labelled(row, label),
                label,
                ids.identity(slot.parent)[1],
                press,
                tip_of(key),
                "right",
            )
        elif slot.spec:
            note = summary(slot)[0] if slot.is_set else ""
            opener(
                gui,
                rows.labelled(row, label),
                label,
                note,
                partial(self._open, slot.place),
                tip_of(key),
                "right",
            )
        elif several:
            self._several(rows, row, slot, key)
            return
        elif key.style == "speech":
            self._focus(rows, slot, draw_line(self._desk, rows, rows.labelled(row, label), slot, key))
        else:
            self._value(rows, row, slot, key)
        rows.faults(self.faults(slot.place))

    def _drop(self, slot: Slot) -> None:
        self.added.discard(slot.place)
        self._desk.edit(lambda: slot.put(None))

    def _cross(self, rows: Form, row: Box, label: str, press: Press, icon: str = "cross") -> None:
        rows.gui.button(row.cut_right(26, 3).inset(0, 2), label, press, icon=icon)

    def _focus(self, rows: Form, slot: Slot, field: Widget | None) -> None:
        if field and self.typing == slot.place:
            rows.gui.focus.give(field)
            rows.app.redraw()

    def _value(self, rows: Form, row: Box, slot: Slot, key: Key) -> None:
        gui, value, write = rows.gui, shown_value(slot), writer(slot)

        def put(new: Any) -> None:
            self.added.add(slot.place)
            write(new)

        if key.style == "lines":
            if key.help == MARKS:
                controls.draw_marker(self._desk, gui, row, slot, value or "", put)
            gui.text(row, _(key.label), 17)
            rows.room.cut_top(-4)
            text = slot.kind(inspect.StrType)
            row = rows.text_box(value or "", 4 if text and (text.max_length or 0) > 600 else 2)
        elif not slot.kind(inspect.BoolType) or key.names:
            row = rows.labelled(row, _(key.label))
        self._focus(rows, slot, controls.draw_value(self._desk, gui, row, slot, key, value, put))
        path = slot.draft.path if key.names == "picture" and value else None
        if path and (picture := controls.preview(path.parent, value, (gui.px(rows.room.w), gui.px(96)))):
            gui.image(rows.row(96), picture)

    def _several(self, rows: Form, row: Box, slot: Slot, key: Key) -> None:
        gui, label, value = rows.gui, _(key.label), shown_value(slot) or []
        if key.style != "ticks":
            full = _("There is no room for more.") if len(value) >= slot.room else ""
            add = _("Add: {name}").format(name=label)
            widget = gui.area(
                row.cut_right(64, 4).inset(0, 2),
                add,
                partial(self._add, slot, key),
                tip=tip_of(key),
                disabled=full,
            )
            gui.text(widget.box.inset(3, 0), _("Add"), 15, gui.face(widget), "semi", "centre")
        gui.tip(gui.text(row, label, 17, face="semi"), tip_of(key))
        if key.style == "ticks":
            self._ticks(rows, slot, key, value)
        elif value if key.style == "phrases" else not value and slot.item.spec and not key.style:
            rows.note(_(key.help))
        shown: list[Fault] = []
        for index in () if key.style == "ticks" else value if isinstance(value, dict) else range(len(value)):
            with gui.apart(str((*slot.place, index))):
                self._item(rows, slot, key, value, index)
            shown += self.faults((*slot.place, index))
        rows.faults([fault for fault in self.faults(slot.place) if fault not in shown])

    def _ticks(self, rows: Form, slot: Slot, key: Key, value: list[str]) -> None:
        labels = offered(slot, key.names).labels

        def tick(id: str, on: bool) -> None:
            ticked = [each for each in labels if (on if each == id else match(each, value))]
            self.added.add(slot.place)
            self._desk.edit(lambda: slot.put(None if set(ticked) == set(usual(slot) or ()) else ticked))

        boxes = (box for _pair in range(0, len(labels), 2) for box in rows.row(26).columns(2, 6))
        for (id, label), box in zip(labels.items(), boxes, strict=False):
            rows.gui.toggle(box, label, bool(match(id, value)), partial(tick, id))

    def _item(self, rows: Form, slot: Slot, key: Key, values: Any, index: Any) -> None:
        desk, gui, item = self._desk, rows.gui, slot[index] if slot.is_set else slot.item
        faults = self.faults((*slot.place, index))
        if item.spec and key.style != "speech":
            title, note = summary(item)
            row = rows.room.cut_top(46 if note else 32, 3)
            gui.plate(row, "well", "line")
            end = row.cut_right(24).inset(5, 0)
            rows.mark(end, faults) if faults else gui.icon(end, "right", "quiet")
            gui.item(row, title or "…", partial(self._open, item.place), note=note)
            return

        def put(new: Any) -> None:
            self.added.add(slot.place)
            if not slot.is_set:  # the list was its type's, and now is its own
                writer(slot)([*values[:index], *[new] * (new is not None), *values[index + 1 :]])
            else:
                item.remove() if new is None else item.put(new)

        row = rows.row(30)
        self._cross(rows, row, _("Remove this one"), lambda: desk.edit(lambda: put(None)))
        if (
            slot.is_set
            and isinstance(index, int)
            and index
            and (key.style == "speech" or slot.key == "weapons")
        ):
            self._cross(rows, row, _("Move up"), lambda: desk.edit(lambda: item.swap(index - 1)), "up")
        if isinstance(index, str):
            named = offered(slot, key.keyed).label(index)
            if item.kind(inspect.ListType):
                self._several(rows, row, item, key._replace(label=named, keyed=""))
                return
            key = key._replace(label=named, names="" if key.style else key.names)
            row = row if isinstance(item.value, bool) else rows.labelled(row, named)
        if key.style == "speech":
            self._focus(rows, item, draw_line(desk, rows, row, item, key))
        else:
            self._focus(rows, item, controls.draw_value(desk, gui, row, item, key, values[index], put))
        rows.faults(faults)

    def _add(self, slot: Slot, key: Key) -> None:
        desk, values = self._desk, shown_value(slot) or []
        self.added.add(slot.place)

        def put(item: Any) -> None:
            slot.add(item) if slot.is_set or not values else writer(slot)([*values, item])
            self.typing = (*slot.place, len(values))

        if slot.item.spec and key.style != "speech":
            add = additions.add_entry if slot.kind(inspect.ListType) else additions.add_named
            add(desk, slot, key, self._open)
        elif isinstance(slot.value, dict):
            self._add_keyed(slot, key)
        elif controls.is_picked(slot.item, key):
            controls.pick(desk, slot.item, key, put)
        elif key.names and (phrases := phrases_for(slot, key.names)):
            labels = {"": _("Type your own…")}
            labels |= {_FOR_A_SIDE: _("A list for each side…")} if key.keyed == "side" and not values else {}

            def take(phrase: str) -> None:
                self._add_keyed(slot, key) if phrase == _FOR_A_SIDE else desk.edit(lambda: put(phrase))

            additions.choose(desk, _(key.label), Offering(labels | {each: each for each in phrases}), take)
        else:
            desk.edit(lambda: put(key.start or ""))

    def _add_keyed(self, slot: Slot, key: Key) -> None:
        desk, known = self._desk, slot.value or {}

        def put(id: str, first: Any) -> None:
            desk.edit(lambda: slot[id].put(first) if known else slot.put({id: first}))

        if key.keyed == "flag":
            ids.ask_name(desk, _(key.label), lambda name: put(renaming.id_from(name), 1))
            return
        labels = {id: label for id, label in offered(slot, key.keyed).labels.items() if not match(id, known)}
        first = {"side": ["end"], "order": "move"}
        additions.choose(
            desk, _(key.label), Offering(labels), lambda id: put(id, first.get(key.keyed, labels[id]))
        )

"""A form over any part of a file, from which its entries open in turn, and Back leads out again."""

from collections.abc import Callable
from functools import partial

from msgspec import inspect

from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Place
from game.storage.scenario.spec import LineSpec, SideSpec, TypeSpec, UnitSpec
from game.ui.art.portraits import portrait
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms import ids
from game.ui.editor.forms.additions import choose
from game.ui.editor.forms.controls import opener, tip_of
from game.ui.editor.forms.fields import KeyRows
from game.ui.editor.forms.form import Form, form
from game.ui.editor.forms.keys import LAYOUTS, campaign
from game.ui.editor.forms.keys.key import ID, Key, KeyGroup, Layout
from game.ui.editor.forms.offers import Offering
from game.ui.editor.forms.summaries import figures, keys_of, made, summary
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import _


class Outline:
    def __init__(self, desk: AnyDesk) -> None:
        self._desk, self._draft = desk, desk.document
        self._rows = KeyRows(desk, self.open)
        self._trail: list[Place] = []
        self.preface: Callable[[Form, Slot], object] | None = None
        """Draws what an owner wants at the head of an open entry."""
        self.renamed: Callable[[str], object] | None = None

    @property
    def slot(self) -> Slot | None:
        """The entry that is open. One that an undo has taken away is closed."""
        if self._draft is not self._desk.document:
            self._draft = self._desk.document
            self.close()
        while self._trail:
            slot = Slot.of(self._draft, self._trail[-1])
            if slot.place == self._trail[-1] and slot.spec and (slot.value is not None or slot.field):
                return slot
            self._trail.pop()
        return None

    def open(self, place: Place) -> None:
        self._trail.append(place)
        slot = Slot.of(self._desk.document, place)
        self._rows.typing = (
            (*place, "text") if getattr(slot.value, "text", None) == "" and slot.key == "choices" else None
        )

    def close(self) -> None:
        self._trail.clear()
        self._rows.added.clear()

    def back(self) -> bool:
        if opened := self.slot is not None:
            self._trail.pop()
        return opened

    def show(self, place: Place, depth: int = 0) -> None:
        """Open the entries that lead to `place`, past the first `depth` steps, which its owner draws."""
        self._draft = self._desk.document
        self.close()
        for end in range(depth + 1, len(place) + 1):
            slot = Slot.of(self._draft, place[:end])
            if len(slot.place) == end and slot.spec and slot.spec is not LineSpec:
                self._trail.append(slot.place)

    def draw(self, gui: Gui, room: Box, name: str, first: Callable[[Form], object]) -> None:
        """The open entry; or with none, what `first` draws."""
        if slot := self.slot:
            self._draw_head(gui, room, slot)
        with form(self._desk.app, gui, room, f"{name}{slot.place}" if slot else name) as rows:
            if slot and self.preface:
                self.preface(rows, slot)
            self.fields(rows, slot.place) if slot else first(rows)
        self._rows.typing = None

    def _draw_head(self, gui: Gui, room: Box, slot: Slot) -> None:
        row, owner = room.cut_top(32, 4), slot.parent
        assert owner
        title = _(keys_of(owner).get(slot.key, _top_key(slot.key)).label) if slot.field else summary(slot)[0]
        gui.button(row.cut_left(34, 8), _("Go up"), self.back, icon="left")
        if not slot.field:
            gui.button(row.cut_right(76, 4), _("Remove"), partial(self._remove, slot), size=15)
        if isinstance(at := slot.place[-1], int) and len(owner.value) > 1:
            for label, icon, to in ((_("Move down"), "down", at + 1), (_("Move up"), "up", at - 1)):
                why_not = "" if 0 <= to < len(owner.value) else _("It is at the end of its list.")
                gui.button(
                    row.cut_right(28, 3), label, partial(self._swap, slot, to), icon=icon, disabled=why_not
                )
        gui.text(row, title, 18, face="title")
        if not slot.field and owner.parent and (key := keys_of(owner.parent).get(owner.key)):
            gui.text(room.cut_top(18, 2), f"{summary(owner.parent)[0]} › {_(key.label)}", 14, "quiet")
        gui.fill(room.cut_top(1, 6))

    def _remove(self, slot: Slot) -> None:
        if self._desk.edit(slot.remove):
            self._trail.pop()
            self._rows.added.clear()

    def _swap(self, slot: Slot, to: int) -> None:
        if self._desk.edit(lambda: slot.swap(to)):
            self._trail[-1] = (*slot.place[:-1], to)

    def fields(self, rows: Form, place: Place, layout: Layout | None = None) -> None:
        """The keys of the table at `place`: those of `layout`, or else all of them."""
        slot = Slot.of(self._desk.document, place)
        if isinstance(slot.value, TypeSpec):
            self._draw_card(rows, slot)
        if slot.parent and slot.parent.kind(inspect.DictType):
            press = partial(ids.ask_id, self._desk, slot, partial(self._follow, slot))
            box = rows.labelled(rows.row(), _(ID.label))
            opener(rows.gui, box, _(ID.label), slot.key, press, tip_of(ID), "right")
        for group in layout or LAYOUTS[slot.spec or SideSpec]:
            self._draw_group(rows, slot, group)
        if layout is None:  # last, so that the rows do not jump as these come and go
            self._draw_strays(rows, slot)

    def _follow(self, slot: Slot, id: str) -> None:
        if self._trail:
            self._trail[-1] = (*slot.place[:-1], id)
        elif self.renamed:
            self.renamed(id)

    def _draw_card(self, rows: Form, slot: Slot) -> None:
        gui, row, kind, draft = rows.gui, rows.row(52), made(slot), slot.draft
        side, pictures = None, {}
        if isinstance(draft, Document):
            unit = draft.reading.cast.units.get(slot.place) if isinstance(slot.value, UnitSpec) else None
            side, pictures = (
                unit and draft.reading.cast.sides[unit.profile.side],
                draft.reading.scenario.portraits,
            )
        gui.image(
            row.cut_left(52, 10),
            portrait(kind.profile, side.colour if side else "blue", gui.px(50), pictures),
        )
        for line, box in zip(figures(kind).split("\n"), row.inset(0, 3).rows(2, 0), strict=True):
            gui.text(box, line, 16, face="semi")

    def _draw_strays(self, rows: Form, slot: Slot) -> None:
        """The faults of the table as a whole, and of keys that the format does not have."""
        depth = len(slot.place)
        for fault in self._rows.faults(slot.place):
            if len(fault.place) == depth or slot.get(fault.place[depth]) is None:
                rows.faults([fault])
                if len(fault.place) > depth:
                    label = _("Remove: {name}").format(name=fault.place[depth])
                    rows.buttons({label: partial(self._desk.remove, fault.place[: depth + 1])})

    def _draw_group(self, rows: Form, slot: Slot, group: KeyGroup) -> None:
        if group.heading:
            rows.heading(_(group.heading))
        value, rest = slot.value or (slot.spec or SideSpec)(), {}
        for id, key in group.keys.items():
            field, fits = slot[id], not key.fits or key.fits(value)
            common = bool(fits and (key.needed or (key.shown(value) if callable(key.shown) else key.shown)))
            if (
                common
                or field.is_set
                or (fits and field.place in self._rows.added)
                or self._rows.faults(field.place)
            ):
                with rows.gui.apart(str(field.place)):
                    self._rows.draw(rows, field, key, common)
            elif fits:
                rest[id] = key
        if rest:
            offer = Offering(
                {id: _(key.label) for id, key in rest.items()}, {id: _(key.help) for id, key in rest.items()}
            )
            title = _(group.more).removesuffix("…")
            rows.buttons(
                {
                    _(group.more): lambda: choose(
                        self._desk, title, offer, lambda id: self._rows.begin(slot[id], rest[id])
                    )
                }
            )


def _top_key(id: str) -> Key:
    return (campaign.WHOLE.keys | campaign.COMPANY.keys).get(id, ID)

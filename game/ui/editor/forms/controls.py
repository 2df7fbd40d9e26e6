"""The control for one plain value: a picker, a switch, a number or some text."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import inspect
from pygame import Surface

from game.storage.campaign.editing import CampaignDraft
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Findings
from game.storage.scenario.names import as_name
from game.storage.scenario.read.pictures import MAP_PICTURE, Pictures
from game.storage.scenario.spec import SideSpec, UnitSpec
from game.ui.art.pictures import decoded, fitted
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms import additions
from game.ui.editor.forms.ids import identity
from game.ui.editor.forms.keys.key import Key
from game.ui.editor.forms.offers import Offering, offered, pictures_beside
from game.ui.editor.forms.phrases import phrases_for
from game.ui.editor.forms.usual import usual
from game.ui.kit.focus import Press, Widget
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import _

Put = Callable[[Any], object]
"""Makes the change itself, so it is called inside a step."""


def shown_value(slot: Slot) -> Any:
    inherited = None if slot.is_set else usual(slot)
    return slot.value if inherited is None else inherited


def writer(slot: Slot) -> Put:
    """A value that it would have anyway is left out of the file, so that it goes on following its type."""

    def put(value: Any) -> None:
        left_out = value == usual(slot) or (value == "" and bool(slot.field))
        additions.change(slot, None if left_out else value)

    return put


def tip_of(key: Key) -> str:
    return f"{_(key.label)}\n{_(key.help)}"


def is_picked(slot: Slot, key: Key) -> bool:
    return bool(key.names) and key.style != "phrases" and not slot.spec


def opener(
    gui: Gui,
    box: Box,
    label: str,
    shown: str,
    press: Press,
    tip: str = "",
    icon: str = "down",
    empty: str = "",
) -> None:
    """A button that shows a value, and opens the way to change it."""
    widget = gui.area(box, label, press, tip=tip)
    ink, room = gui.face(widget), box.inset(8, 0)
    gui.icon(room.cut_right(12, 4), icon, ink)
    gui.text(
        room, shown or empty or _("Choose…"), 16, ink if shown else "quiet", "semi" if shown else "italic"
    )


def pick(desk: AnyDesk, slot: Slot, key: Key, put: Put, value: Any = None) -> None:
    """Open the picker for the kind of name that `key` holds."""
    draft, title = desk.document, _(key.label)
    if key.names == "square":
        desk.pick(lambda at: desk.edit(lambda: put(at)), False)
    elif key.names == "picture":
        _pick_picture(desk, title, put, value)
    elif key.names == "stop" and isinstance(draft, CampaignDraft):
        additions.choose_stop(desk, draft, slot, title, put)
    else:
        offer = offered(slot, key.names)
        if key.names == "zone" or (key.names == "send" and "move" in slot.place):
            offer = offer._replace(labels={"": _("Pick on the map…"), **offer.labels})

        def write(id: str) -> None:
            if offer.pin:
                offer.pin(id)
            put(int(id) if id.isdecimal() else id == "true") if key.names == "reach" else put(id)

        def take(id: str) -> None:
            if id:
                desk.edit(lambda: write(id))
            else:
                desk.pick(lambda at: desk.edit(lambda: put(at)), True)

        if offer.labels:
            additions.choose(desk, title, offer, take, value)
        else:
            desk.refuse(_("There is none to choose from yet."))


def _pick_picture(desk: AnyDesk, title: str, put: Put, value: Any) -> None:
    if (path := desk.document.path) is None:
        desk.refuse(_("Save the file first. Its pictures go in the same folder."))
    elif names := pictures_beside(path):
        additions.choose(
            desk, title, Offering({it: it for it in names}), lambda it: desk.edit(lambda: put(it)), value
        )
    else:
        desk.app.tell(
            _("There is no picture here"),
            _("Put a PNG or JPEG in {folder}, and try again.").format(folder=path.parent),
        )


@lru_cache(maxsize=8)
def preview(folder: Path, name: str, size: tuple[int, int]) -> Surface | None:
    pictures = Pictures(folder, Findings())
    image = pictures.images.get(pictures.load(name, (), MAP_PICTURE))
    picture = decoded(image, MAP_PICTURE.pixels) if image else None
    return picture and fitted(picture, size)


def draw_marker(desk: AnyDesk, gui: Gui, row: Box, slot: Slot, text: str, put: Put) -> None:
    """A button at the end of `row` that adds words which depend on what is remembered."""

    def press() -> None:
        marks = Offering({mark: mark for mark in phrases_for(slot, "mark")})
        title = _("Words that depend on…")
        additions.choose(desk, title, marks, lambda mark: desk.edit(lambda: put(f"{text} {mark}".lstrip())))

    tip = _("Add words that depend on a flag or a person. Write yours in place of the dots.")
    gui.button(row.cut_right(40, 3).inset(0, 2), _("If…"), press, size=15, tip=tip)


def _hint(slot: Slot, key: Key) -> str:
    """What an empty field shows: the name that it would have, or what it is for."""
    if slot.key == "name" and slot.parent and slot.parent.spec in (UnitSpec, SideSpec):
        return as_name(identity(slot.parent)[1])
    return _(key.hint) if key.hint else ""


def draw_value(
    desk: AnyDesk, gui: Gui, box: Box, slot: Slot, key: Key, value: Any, put: Put
) -> Widget | None:
    """Returns its field, if it is typed in."""
    label, tip = _(key.label), tip_of(key)
    number, text = slot.kind(inspect.IntType), slot.kind(inspect.StrType)

    def edit(new: Any) -> bool:
        return desk.edit(lambda: put(new), slot.place)

    if is_picked(slot, key):
        shown = "" if value is None else offered(slot, key.names).label(str(value))
        opener(gui, box, label, shown, lambda: pick(desk, slot, key, put, value), tip, empty=_hint(slot, key))
    elif text:

        def typed(new: str) -> None:
            edit(int(new) if number and new.isascii() and new.isdecimal() and new[0] != "0" else new)

        words, lines = "" if value is None else str(value), key.style == "lines"
        limit, hint, tip = text.max_length or 80, _hint(slot, key), "" if words else tip
        return gui.field(box, label, words, typed, limit=limit, multiline=lines, hint=hint, tip=tip)
    elif slot.kind(inspect.BoolType) and not (number and type(value) is int):
        gui.toggle(box, label, bool(value), edit, tip)
    elif number and value is None:
        opener(gui, box, label, "", lambda: edit(additions.first_value(slot, key)), tip, "plus")
    elif number:
        step = number.multiple_of or 1
        gui.number(box, label, value, lambda n: edit(n - n % step), number.ge or 0, number.le or 0, step, tip)
    return None

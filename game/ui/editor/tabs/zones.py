"""The Zones tab: named parts of the map, for goals, deployment and behaviour."""

from functools import partial

from game.model.grid import Square
from game.storage.scenario import match
from game.storage.scenario.edit import edits
from game.storage.scenario.faults import Place
from game.storage.scenario.names import as_id
from game.storage.scenario.spec import MAX_KEY
from game.ui.board import Zone
from game.ui.editor.bench import Bench
from game.ui.editor.forms.choose import AskScreen
from game.ui.editor.tabs.tab import Stroke, Tab, stepped
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import notice
from game.words.translation import N_, _, ngettext


class ZonesTab(Tab):
    label = N_("Zones")
    keys = ("zones",)

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._key = ""

    @property
    def key(self) -> str | None:
        """The chosen zone; with none, a stroke makes one."""
        return match(self._key, self.document.spec.zones)

    @property
    def zone(self) -> str | None:
        return self.key and as_id(self.key)

    @property
    def uses_map(self) -> bool:
        return True

    @property
    def hint(self) -> str:
        if self.key is None:
            return _("Drag out a box to make a zone.")
        return _("Drag a box to add it to “{key}”; start inside the zone to cut it out.").format(key=self.key)

    def _squares(self, key: str | None) -> set[Square]:
        return set(self.document.reading.scenario.zones.get(as_id(key or ""), ()))

    def draw(self, gui: Gui, room: Box) -> None:
        keys, chosen = list(self.document.spec.zones), self.key
        new, rename, remove = room.cut_top(32, 8).columns((1.2, 1.1, 1), 5)
        none = "" if chosen else _("Choose a zone first.")
        gui.button(
            new,
            _("New zone"),
            self.back,
            selected=chosen is None,
            size=15,
            tip=_("The next box you drag makes a zone."),
        )
        gui.button(rename, _("Rename…"), self._ask_name, size=15, disabled=none)
        gui.button(
            remove, _("Remove"), lambda: self.bench.remove(("zones", chosen or "")), size=15, disabled=none
        )
        if not keys:
            notice(
                gui,
                room,
                _(
                    "A zone is a named part of the map: a gate to reach, a hill to hold, "
                    "ground to deploy on. Drag out a box to make one."
                ),
            )
        for index, box in gui.rows(room, "zones", len(keys), 36):
            key, count = keys[index], len(self._squares(keys[index]))
            note = ngettext("{count} square", "{count} squares", count).format(count=count)
            gui.item(
                box,
                key.replace("_", " "),
                partial(setattr, self, "_key", key),
                selected=key == chosen,
                note=note,
            )

    def _ask_name(self) -> None:
        app, old = self.bench.app, self.key or ""

        def rename(name: str) -> None:
            if as_id(name) != old and self.bench.edit(lambda: edits.rename_zone(self.document, old, name)):
                self._key = name

        def note(name: str) -> str:
            return _("A goal will read “Reach the {name}”.").format(name=name or "…")

        app.push(
            AskScreen(app, _("Name this zone"), old.replace("_", " "), _("Name it"), rename, note, MAX_KEY)
        )

    def apply(self, stroke: Stroke) -> None:
        box, squares, fresh = (
            set(edits.rectangle(stroke[0], stroke[-1])),
            self._squares(self.key),
            self.key is None,
        )
        key = self.key or edits.new_name(self.document, "zone", "mark", self.document.spec.zones)
        if self._put(key, squares - box if stroke[0] in squares else squares | box) and fresh:
            self._key = key
            self._ask_name()

    def erase(self, square: Square) -> None:
        if self.key:
            self._put(self.key, self._squares(self.key) - {square})

    def _put(self, key: str, squares: set[Square]) -> bool:
        return self.bench.edit(lambda: edits.set_zone(self.document, key, squares))

    def cycle(self, step: int) -> None:
        self._key = stepped(["", *self.document.spec.zones], self.key or "", step)

    def show(self, place: Place) -> None:
        self._key = str(place[1]) if len(place) > 1 else ""

    def back(self) -> bool:
        chosen, self._key = self.key, ""
        return chosen is not None

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        return (
            (Zone(frozenset(edits.rectangle(stroke[0], stroke[-1])), "", "blue"),) if len(stroke) > 1 else ()
        )

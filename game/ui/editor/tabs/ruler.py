"""The Ruler: what the rules say of the line between two squares."""

from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.model.grid import Square, space, square_name
from game.model.numbers import COVER_AC
from game.model.scenario import Unit
from game.model.state import Fighter, State
from game.rules.distance import distance
from game.rules.reach import can_strike, has_ward_reach, in_range, threatened_squares
from game.rules.setup.muster import muster, opening_state
from game.rules.sight import barred, has_cover
from game.storage.scenario.edit.slots import Slot
from game.ui.art.paint import CREAM, GOLD, INK, NIGHT
from game.ui.board import Zone
from game.ui.board.camera import Camera
from game.ui.board.overlays import Threat
from game.ui.editor.bench import Bench
from game.ui.editor.forms.additions import choose
from game.ui.editor.forms.controls import opener
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.offers import offered
from game.ui.editor.tabs.tab import Stroke, Tab
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.fighters import reach_text, weapon_name
from game.words.translation import N_, _, stock


class _Measure(NamedTuple):
    state: State
    near: Fighter
    far: Fighter

    @property
    def feet(self) -> str:
        return _("{feet} ft").format(feet=distance(self.near.position, self.far.position))

    @property
    def findings(self) -> list[tuple[bool, str]]:
        """Each with whether it favours the one who strikes."""
        state, near, far = self
        if barred(state.grid, near.position, far.position):
            return [(False, _("Walls allow no attack."))]
        if can_strike(state.grid, near, far.position):
            wards = state.scenario.rules.warding and has_ward_reach(near)
            reach = True, _("In reach, and it can ward.") if wards else _("In reach.")
        elif near.weapon.range:
            reach = (True, _("In range.")) if in_range(near, far.position) else (False, _("Out of range."))
        else:
            reach = False, _("Not in reach.")
        cover = _("The target has cover: +{cover} AC.").format(cover=COVER_AC)
        return [reach, (False, cover) if has_cover(state, near, far) else (True, _("No cover."))]


class RulerTab(Tab):
    label = N_("Ruler")

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.type = "town_guard"
        self.ends: tuple[Square, Square] | None = None

    @property
    def uses_map(self) -> bool:
        return True

    @property
    def hint(self) -> str:
        return _("Drag from a fighter, or any square, to another.")

    @property
    def measure(self) -> _Measure | None:
        """Where nobody stands, one of the chosen type does, and a foe of ordinary size."""
        reading = self.document.reading
        if not self.ends or not all(end in reading.scenario.grid for end in self.ends):
            return None
        state, types = opening_state(reading.scenario), reading.armoury.types

        def on(square: Square, id: str, type: str) -> Fighter:
            kind = types.get(type) or types["town_guard"]
            profile = replace(kind.profile, id=id, name=stock(kind.profile.title), team=id)
            there = (it for it in state.fighters.values() if square in space(it.at, it.position.span))
            return next(there, None) or muster(Unit(profile, square, kind.weapons))

        near, far = on(self.ends[0], "#near", self.type), on(self.ends[1], "#far", "")
        return _Measure(state.imagine(near, far), near, far)

    @property
    def threats(self) -> tuple[Threat, ...]:
        measure = self.measure
        squares = threatened_squares(measure.state.grid, measure.near) if measure else []
        return (Threat(frozenset(squares), "orange", True),) if squares else ()

    def fill(self, rows: Form) -> None:
        gui, types = rows.gui, offered(Slot.of(self.document, ("units",)), "type")
        rows.heading(_("Ruler"))
        rows.note(
            _("It measures from the fighter where you start. On an empty square, it measures for this type.")
        )

        def press() -> None:
            choose(self.bench, _("Type"), types, lambda id: setattr(self, "type", id), self.type)

        opener(gui, rows.labelled(rows.row(), _("Type")), _("Type"), types.label(self.type), press)
        if not (self.ends and (measure := self.measure)):
            return
        start, end = map(square_name, self.ends)
        rows.heading(_("From {start} to {end}").format(start=start, end=end))
        gui.text(rows.row(40), measure.feet, 32, face="title")
        near = measure.near
        rows.note(f"{near.profile.name} · {weapon_name(near)} · {reach_text(near)}")
        for good, words in measure.findings if distance(near.position, measure.far.position) else ():
            row = rows.row(26)
            gui.icon(row.cut_left(16, 10), "tick" if good else "cross", "good" if good else "bad")
            gui.text(row, words, 17)

    def draw_over(self, gui: Gui, camera: Camera) -> None:
        if not (self.ends and (measure := self.measure)) or self.ends[0] == self.ends[1]:
            return
        start, end = (camera.rect_of(square).center for square in self.ends)
        for colour, width in ((INK, 6), (GOLD, 3)):
            pygame.draw.line(gui.surface, colour, start, end, gui.px(width))
            for point in (start, end):
                pygame.draw.aacircle(gui.surface, colour, point, gui.px(width + 2))
        label = Box(end[0] / gui.scale - 32, end[1] / gui.scale - 38, 64, 26)
        gui.plate(label, NIGHT, GOLD)
        gui.text(label, measure.feet, 16, CREAM, "bold", "centre")

    def apply(self, stroke: Stroke) -> None:
        self.ends = stroke[0], stroke[-1]

    def marks(self, stroke: Stroke) -> tuple[Zone, ...]:
        if len(stroke) > 1:  # it reads as it is dragged
            self.apply(stroke)
        return ()

    def back(self) -> bool:
        measured, self.ends = self.ends is not None, None
        return measured

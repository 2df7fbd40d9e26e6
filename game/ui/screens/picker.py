"""Choosing a scenario, and who plays each side of it."""

import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from game import SCENARIOS
from game.model.components import Player
from game.model.scenario import Scenario, Side
from game.model.state import State
from game.play.session import Session
from game.rules.setup.muster import opening_state
from game.storage.folders import scenario_folder
from game.storage.scenario import Entry, read_entry, scenario_files
from game.storage.scenario.read.home import is_in_campaign
from game.ui.art.paint import GOLD, INK
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import notice, page
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.ui.screens import launch
from game.ui.screens.course import Course
from game.ui.screens.summary import MapPicture, particulars, side_heading
from game.words.goals import aims
from game.words.translation import N_, _, translated

SEATS: Mapping[Player, str] = {
    "human": N_("Human"),
    "recruit": N_("Computer: recruit"),
    "veteran": N_("Computer: veteran"),
    "master": N_("Computer: master"),
}
SHELVES = {"battles": N_("Battles"), "puzzles": N_("Puzzles"), "own": N_("Your own")}
READING_TIME = 0.02
"""How long a frame may spend reading files, so that a folder of thousands does not stall the window."""
SIDE_ROW = 62


def _folder(shelf: str) -> Path:
    return scenario_folder() if shelf == "own" else SCENARIOS / shelf


def seat_row(gui: Gui, row: Box, side: Side, seats: dict[str, Player]) -> None:
    """A side's name, and a choice of who plays it, which is written into `seats`."""
    row, seat = row.copy(), seats.get(side.id, side.seat)
    gui.choice(
        row.cut_right(216, 8),
        _("Seat of {name}").format(name=side.name),
        translated(SEATS),
        seat,
        partial(seats.__setitem__, side.id),
    )
    side_heading(gui, row, side, 18)


class PickerScreen(Screen):
    verb = N_("Play")

    def __init__(self, app: Shell, shelf: str = "battles") -> None:
        super().__init__(app)
        self.map = MapPicture()
        self.open_shelf(shelf)

    def shown(self) -> None:
        if self.shelf == "own" and scenario_files(scenario_folder()) != self._files:  # a pack came or went
            self.open_shelf("own")
        # The file may have been changed meanwhile, in the editor or outside.
        if self.chosen and (fresh := read_entry(self.chosen.path)) != self.chosen:
            self.entries[self.entries.index(self.chosen)] = fresh
            self.choose(fresh)

    def open_shelf(self, shelf: str) -> None:
        self.shelf = shelf
        self.entries: list[Entry] = []
        self.chosen: Entry | None = None
        self.state: State | None = None
        self.seats: dict[str, Player] = {}
        self._puzzles = Course(self.app, shelf) if shelf == "puzzles" else None
        self._files = scenario_files(_folder(shelf))
        self._unread = self._files[::-1]
        self._read()

    def _read(self) -> bool:
        had, until = len(self._unread), time.perf_counter() + READING_TIME
        while self._unread and time.perf_counter() < until:
            if not is_in_campaign(path := self._unread.pop()):
                self.entries.append(read_entry(path))
        if self.entries and not self.chosen:
            self.choose(self.entries[0])
        return len(self._unread) < had

    def choose(self, entry: Entry) -> None:
        if entry is not self.chosen:
            self.chosen, self.seats = entry, {}
            self.state = opening_state(entry.scenario) if entry.scenario else None

    def update(self, seconds: float) -> bool:
        return self._read() | self.map.update(seconds)

    def _play(self) -> None:
        if self.state:
            scenario = self.state.scenario
            as_set = all(self.seats.get(side.id, side.seat) == side.seat for side in scenario.sides)
            then = self._set_puzzle if self._puzzles and as_set else launch.fight
            launch.begin(self.app, scenario, self.seats, then=then)

    def _set_puzzle(self, app: Shell, session: Session) -> None:
        assert self._puzzles and self.chosen
        later = self.entries[self.entries.index(self.chosen) + 1 :]
        onward = {_("Next puzzle"): partial(self._go_on, later[0])} if later else {}
        self._puzzles.play(self.chosen.path.stem, session, _("All puzzles"), onward)

    def _go_on(self, entry: Entry) -> None:
        self.app.pop()
        self.choose(entry)
        self._play()

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Choose a battle"))
        shelf = gui.panel(room.cut_left(room.w * 0.31, 24))
        gui.tabs(shelf.cut_top(36, 10), translated(SHELVES), self.shelf, self.open_shelf)
        if self.shelf == "own":
            again, packs = shelf.cut_bottom(36, 8).columns(2, 8)
            gui.button(again, _("Look again"), partial(self.open_shelf, "own"))
            gui.button(packs, _("Packs"), partial(enter, self.app, "screens.packs:PacksScreen"))
        for index, box in gui.rows(shelf, self.shelf, len(self.entries), 52, 2):
            entry = self.entries[index]
            note = (
                entry.scenario.description or entry.path.name
                if entry.scenario
                else _("Cannot be played: see why")
            )
            row = gui.item(
                box, entry.name, partial(self.choose, entry), selected=entry is self.chosen, note=note
            )
            if self._puzzles and entry.path.stem in self._puzzles.passed:
                tick = box.copy().cut_top(30).cut_right(84).centred(18, 18)
                gui.icon(tick, "tick", INK if entry is self.chosen else GOLD)
                gui.tip(tick, _("Solved"))
            row.browse, row.double = row.press, self._play
            if row.focused and entry is self.chosen:
                row.press = self._play

        room = gui.paper(room, 26)
        if self.chosen:
            tip = _("Open this file in the editor.")
            edit = partial(launch.edit, self.app, self.chosen.path)
            gui.button(Box(room.right - 84, room.top + 2, 84, 32), _("Edit"), edit, tip=tip, size=15)
        if self.state:
            self._scenario(gui, room, self.state)
        elif self.chosen:
            _faults(gui, room, self.chosen)
        else:
            words = _("Drop a scenario or a pack on this window, or put it in\n{folder}").format(
                folder=_folder(self.shelf)
            )
            notice(gui, room, words)

    def _scenario(self, gui: Gui, room: Box, state: State) -> None:
        scenario = state.scenario
        gui.text(_title(room), scenario.name, 30, face="title")
        if scenario.description:
            high = min(46, gui.height(scenario.description, room.w, 17, "italic"))
            gui.paragraph(room.cut_top(high), scenario.description, 17, "quiet", "italic")
        room.cut_top(10)
        foot = room.cut_bottom(44, 8)
        gui.button(
            foot.cut_right(190, 16),
            _(self.verb),
            self._play,
            icon="attack",
            primary=True,
            default=True,
            size=19,
        )
        gui.text(foot, particulars(scenario), 14, "quiet")
        rows = -(-len(scenario.sides) // 2)
        self._sides(gui, room.cut_bottom(rows * (SIDE_ROW + 22), 14), scenario, rows)
        self.map.draw(gui, room, state)

    def _sides(self, gui: Gui, room: Box, scenario: Scenario, rows: int) -> None:
        cells = [cell for row in room.rows(rows, 4) for cell in row.columns(2, 24)]
        for side, cell in zip(scenario.sides, cells, strict=False):
            seat_row(gui, cell.cut_top(32, 4), side, self.seats)
            gui.paragraph(cell, aims(scenario, side), 15, terms=False)


def _title(room: Box) -> Box:
    """The heading's line, short of the Edit button."""
    return room.cut_top(38, 2).cut_left(room.w - 96)


def _faults(gui: Gui, room: Box, entry: Entry) -> None:
    gui.text(_title(room), _("{name} cannot be played").format(name=entry.name), 26, face="title")
    gui.text(room.cut_top(22, 12), str(entry.path), 15, "quiet")
    words = []
    for fault in entry.faults:
        words += [
            Span(_("Line {line}: ").format(line=fault.line), "bad", "bold", ""),
            Span(f"{fault.message}\n", tip=""),
        ]
        words.append(Span(f"      {fault.quote}\n\n" if fault.quote else "\n", "quiet", tip=""))
    gui.prose(room, str(entry.path), words)

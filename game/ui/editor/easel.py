"""The map as the editor shows it, and the strokes made on it by mouse or keyboard."""

import pygame
from msgspec.structs import replace

from game.model.grid import Square, square_name
from game.model.scenario import Scenario
from game.rules.setup.muster import opening_state
from game.ui.battle.steering import Steering
from game.ui.board import BoardView, Overlays, Zone
from game.ui.editor.bench import Bench
from game.ui.editor.tabs.tab import Stroke, Tab
from game.ui.kit.focus import ARROWS
from game.ui.kit.gui import Gui
from game.ui.kit.keys import chord
from game.ui.kit.layout import Box
from game.words.translation import _


class Easel:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._app = bench, bench.app
        self._document, self._scenario = bench.document, bench.document.reading.scenario
        self.board = BoardView(opening_state(self._scenario), self._app.surface.get_rect())
        self.board.follow = False
        self.board.camera.fit()
        self.steering = Steering(self.board.camera)
        self.stroke: Stroke = []
        self._shown: tuple[Scenario, object] = (self._scenario, None)
        self._cursor: Square | None = None

    @property
    def square(self) -> Square | None:
        """The square that the keyboard's cursor, or else the mouse, is on."""
        if self._cursor:
            return self._cursor if self._cursor in self._bench.document.reading.scenario.grid else None
        return self.board.camera.square_at(pointer) if (pointer := self._app.pointer) else None

    def draw(self, gui: Gui, room: Box, tab: Tab) -> None:
        board, reading = self.board, self._bench.document.reading
        board.camera.resize(gui.real(room), gui.real(room.inset(14, 8)))
        board.scale, board.reduced_motion = gui.scale, self._app.settings.reduced_motion
        if reading.scenario is not self._scenario:  # an undo, say, in the middle of a stroke
            self._scenario, self.stroke = reading.scenario, []
        scenario, grid = self._scenario, tab.grid(self.stroke) if self.stroke else None
        if scenario is not self._shown[0] or grid != self._shown[1]:
            size = board.camera.board
            board.show(opening_state(replace(scenario, grid=grid or scenario.grid)))
            if board.camera.board != size or self._document is not self._bench.document:
                board.camera.fit()
            self._shown, self._document = (scenario, grid), self._bench.document
        square = self.square
        stroke = self.stroke or ([square] if square else [])
        marks = tab.marks(stroke) if stroke else ()
        overlays = Overlays(
            cursor=square if self._cursor else None,
            hover=None if self._cursor else square,
            selected=tab.selected,
            zones=(*self._zones(tab), *tab.lasting, *marks),
            threats=tab.threats,
            highlights=self._troubled(),
        )
        board.draw(gui.surface, overlays)
        tab.draw_over(gui, board.camera)

    def _zones(self, tab: Tab) -> list[Zone]:
        scenario = self._scenario
        zones = [
            Zone(frozenset(squares), id.replace("_", " "), "blue" if id == tab.zone else None)
            for id, squares in scenario.zones.items()
            if squares
        ]
        for trigger in scenario.triggers:
            for unit in trigger.reinforce:
                label = _("Round {round}").format(round=trigger.round) if trigger.round else _("Arrives")
                zones.append(Zone(frozenset([unit.at]), label, scenario.side(unit.profile.side).colour))
        return zones

    def _troubled(self) -> tuple[Square, ...]:
        """Where the fighters with a fault stand."""
        document = self._bench.document
        units = document.reading.cast.units
        return tuple(
            units[fault.place[:2]].at for fault in document.report.faults if fault.place[:2] in units
        )

    def point_at(self, square: Square) -> None:
        self.board.camera.reveal([square])

    def describe(self) -> str:
        return square_name(square) if (square := self.square) else ""

    def event(self, event: pygame.Event, tab: Tab) -> None:
        camera, left = self.board.camera, getattr(event, "button", None) == pygame.BUTTON_LEFT
        if self._cursor and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._cursor, self.stroke = None, []
        if event.type == pygame.KEYDOWN:
            self._key(chord(event), tab)
        elif event.type == pygame.MOUSEBUTTONDOWN and left and tab.uses_map and (square := self.square):
            self.stroke = [square]
        elif event.type == pygame.MOUSEMOTION and self.stroke and event.buttons[0]:
            # Past the map's edge the stroke follows the edge, so that a box can take in the last row.
            x, y = (pygame.Vector2(event.pos) - camera.origin) // camera.square
            self._extend(self._nearest(int(x), int(y)))
        elif event.type == pygame.MOUSEBUTTONUP and left and self.stroke:
            self._finish(tab)
        elif self.steering.event(event, self._app.pointer) == pygame.BUTTON_RIGHT:
            self.erase(tab)

    def _nearest(self, x: int, y: int) -> Square:
        grid = self._scenario.grid
        return max(0, min(grid.width - 1, x)), max(0, min(grid.height - 1, y))

    def _extend(self, to: Square) -> None:
        """A quick mouse skips squares; fill them in."""
        x, y = self.stroke[-1]
        steps = max(abs(to[0] - x), abs(to[1] - y))
        self.stroke += [
            (round(x + (to[0] - x) * n / steps), round(y + (to[1] - y) * n / steps))
            for n in range(1, steps + 1)
        ]

    def _key(self, key: str, tab: Tab) -> None:
        arrow, grid = ARROWS.get(key.removeprefix("shift+")), self._scenario.grid
        if arrow:
            start = self.square
            x, y = (
                start or self.board.camera.square_at(self.board.camera.clear.center) or (grid.width // 2, 0)
            )
            self._cursor = self._nearest(x + arrow[0], y + arrow[1]) if start else (x, y)
            if key.startswith("shift+") and tab.uses_map:
                self.stroke = self.stroke or [(x, y)]
            if self.stroke:
                self._extend(self._cursor)
            self.point_at(self._cursor)
        elif key.removeprefix("shift+") in ("return", "space") and (square := self.square) and tab.uses_map:
            self.stroke = self.stroke or [square]
            self._finish(tab)

    def _finish(self, tab: Tab) -> None:
        stroke, self.stroke = self.stroke, []
        if stroke:
            tab.apply(stroke)

    def erase(self, tab: Tab) -> None:
        self.stroke = []
        if square := self.square:
            tab.erase(square)

    @property
    def by_keyboard(self) -> bool:
        return self._cursor is not None

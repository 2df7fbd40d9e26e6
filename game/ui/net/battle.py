"""A battle among several machines: the usual screen, with whom it waits for, chat and pings."""

import math
from collections.abc import Mapping
from datetime import datetime

import pygame

from game.model.grid import Square
from game.net.hosting.server import Server
from game.net.joining.guest import Guest
from game.net.joining.mirror import Mirror
from game.net.protocol import Point, Rematch
from game.play.saves import file_stem, last_whole, replays_folder, save_to
from game.storage.files import FileError, free_path
from game.ui.art.paint import CREAM, GOLD, INK, NIGHT
from game.ui.battle.layout import GAP, lay_out
from game.ui.battle.screen import BattleScreen
from game.ui.kit.dialogs import sheet
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.ui.net.people import SEAT_ROW, awaited_text, draw_invitation, draw_seat, draw_watchers
from game.ui.net.talk import Talk
from game.words.translation import _

_WIDE, _HURRY = 400, 10


def _status(gui: Gui, row: Box, guest: Guest) -> None:
    if guest.room and (left := guest.seconds_left) is not None:
        seconds = min(guest.room.clock, math.ceil(left))
        colour = "bad" if seconds <= _HURRY else "ink"
        gui.text(row.cut_right(48, 4), f"{seconds // 60}:{seconds % 60:02}", 17, colour, "bold", "right")
    chair = guest.awaited
    amiss = not guest.connected or (chair and not (chair.here or chair.level))
    own = chair and chair is guest.chair
    gui.text(row, awaited_text(guest), 16, "bad" if amiss else "accent" if own else "ink", "semi")


class SharedBattleScreen(BattleScreen):
    scopes = (*BattleScreen.scopes, "Network")

    def __init__(
        self, app: Shell, mirror: Mirror, guest: Guest, talk: Talk, address: str, server: Server | None
    ) -> None:
        """The host has a `server`, which saves the battle. A guest keeps only its replay."""
        on_end = None if server else self._keep_replay
        super().__init__(app, mirror, autosave=False, buttons=self._ways_on, on_end=on_end)
        self.guest, self.talk, self._address, self._server = guest, talk, address, server
        self._pinging = False
        self._showing: object = None

    def _keep_replay(self) -> None:
        name = self.session.scenario.name
        path = free_path(replays_folder() / f"{file_stem(name)}-{datetime.now():%Y%m%d-%H%M%S}.json")
        try:
            save_to(self.session, path, name, self._thumbnail())
        except FileError as error:
            self.app.toast(_("Not autosaved. {cause}").format(cause=error))

    def _ways_on(self) -> tuple[Mapping[str, Press], str]:
        guest = self.guest
        onward = {_("Rematch"): self._rematch} if guest.chair or guest.hosting else {_("Lobby"): self.app.pop}
        return {_("Leave"): self.app.home, **({} if guest.parted else onward)}, ""

    def _rematch(self) -> None:
        self.guest.send(Rematch())
        self.app.pop()

    def pause(self) -> None:
        choices: dict[str, Press] = {_("Players and chat"): self.open_chat}
        if self._server:
            choices[_("Save")] = self._save
        enter(self.app, "screens.pause:PauseScreen", self.session, None, choices)

    def _save(self) -> None:
        if bout := self._server and self._server.host.bout:
            enter(self.app, "screens.saves:SaveScreen", last_whole(bout.session))

    def open_chat(self) -> None:
        self.app.push(PlayersScreen(self.app, self.guest, self.talk, self._address))

    def update(self, seconds: float) -> bool:
        left, before = self.guest.seconds_left, self._showing
        if not (self.command.intent or self.command.prompt):  # never from under a player's own pointer
            self.board.camera.reveal([at for at, when in self.talk.pings.values() if when == self.talk.now])
        self._showing = left and math.ceil(left), self.talk.fresh, bool(self.talk.pings)
        return super().update(seconds) or bool(self.talk.pings) or before != self._showing

    def _ping(self, square: Square | None) -> None:
        self._pinging = False
        if square:
            self.guest.send(Point(square))

    def _want_ping(self) -> None:
        """At what is pointed at; or, from the button, at the next square that is clicked."""
        pointing = self.command.pointing
        if square := pointing.cursor or pointing.hover:
            self._ping(square)
        else:
            self._pinging = not self._pinging

    def event(self, event: pygame.Event) -> None:
        click = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if not (self._pinging and click):
            super().event(event)
        elif event.type == pygame.MOUSEBUTTONUP and self.app.pointer:
            self._ping(self.board.camera.square_at(event.pos))

    def back(self) -> None:
        if self._pinging:
            self._pinging = False
        else:
            super().back()

    def draw(self, gui: Gui) -> None:
        super().draw(gui)
        layout = lay_out(gui.window)
        with gui.clipped(layout.board):
            for name, (square, when) in self.talk.pings.items():
                self._draw_ping(gui, name, square, self.talk.now - when)
        column = Box(GAP, 0, min(_WIDE, layout.sheet.x + 80), layout.ledge.top - GAP)
        strip = column.cut_bottom(36, 4)
        self.board.camera.panels.append(gui.real(strip))
        row = gui.panel(strip, 4)
        ping, chat = row.cut_right(28, 3), row.cut_right(28, 8)
        tip = _("Players and chat")
        gui.button(chat, tip, self.open_chat, icon="people", action="chat", tip=tip)
        tip = _("Ping\nShow everyone a square: point at it and press the key, or click here and then on it.")
        gui.button(
            ping, _("Ping"), self._want_ping, icon="aim", action="ping", tip=tip, selected=self._pinging
        )
        _status(gui, row.inset(6, 0), self.guest)
        for remark in reversed(self.talk.fresh if not self.command.speech.open else ()):
            box = column.cut_bottom(gui.height(remark.spans, column.w - 16, 15, terms=False) + 8, 2)
            gui.plate(box, NIGHT + "e6")
            gui.paragraph(box.inset(8, 4), remark.spans, 15, CREAM, terms=False)

    def _draw_ping(self, gui: Gui, name: str, square: Square, age: float) -> None:
        place = self.board.camera.rect_of(square)
        beat = 0.5 if self.app.settings.reduced_motion else age * 1.5 % 1
        for radius in (place.w * 0.45, place.w * (0.5 + 0.5 * beat)):
            pygame.draw.circle(gui.surface, INK, place.center, radius + gui.px(1.5), gui.px(6))
            pygame.draw.circle(gui.surface, GOLD, place.center, radius, gui.px(3))
        wide = gui.measure(name, 14, "semi") + 14
        tag = Box(place.centerx / gui.scale - wide / 2, place.top / gui.scale - 22, wide, 20)
        gui.plate(tag, NIGHT, GOLD)
        gui.text(tag, name, 14, CREAM, "semi", "centre")


class PlayersScreen(Screen):
    """Over the battle, so that nothing typed can be taken for an order. Sending a line closes it."""

    overlay = True

    def __init__(self, app: Shell, guest: Guest, talk: Talk, address: str) -> None:
        super().__init__(app)
        self.guest, self.talk, self._address = guest, talk, address
        self._left = 0

    def update(self, seconds: float) -> bool:
        before, self._left = self._left, math.ceil(self.guest.seconds_left or 0)
        return before != self._left

    def draw(self, gui: Gui) -> None:
        guest, room = self.guest, sheet(gui, _("Players and chat"), 1060, 500)
        assert guest.room
        field = self.talk.draw(gui, room.cut_right(380, 28), self.back)
        if not self.focus.widgets:
            self.focus.give(field)
            self.app.redraw()
        for side, chair in zip(guest.scenario.sides, guest.room.chairs, strict=False):
            draw_seat(gui, room.cut_top(SEAT_ROW, 2), self.app, guest, side, chair)
        draw_watchers(gui, room.cut_top(26, 6), self.app, guest)
        foot = room.cut_bottom(40, 10)
        draw_invitation(gui, room.cut_bottom(108).cut_left(380), guest, self._address)
        gui.button(foot.cut_left(130, 16), _("Back"), self.back, icon="left")
        _status(gui, foot, guest)

"""The battle screen: it joins a session to the board and the panels, and hands each input on."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path

import pygame

from game.play import saves
from game.play.answers import Answers
from game.play.autosave import Autosaver
from game.play.session import Session
from game.ui import thumbnails
from game.ui.battle.command import Commander
from game.ui.battle.flow import Flow
from game.ui.battle.hud import Hud
from game.ui.battle.layout import GAP, Layout, lay_out
from game.ui.battle.panels.bar import TRAY
from game.ui.battle.steering import Steering
from game.ui.battle.tools import draw_tools
from game.ui.board import BoardView
from game.ui.kit.focus import ARROWS, Press
from game.ui.kit.gui import Gui
from game.ui.kit.keys import chord
from game.ui.kit.screen import Screen, Shell
from game.ui.navigation import enter
from game.words.translation import _

Buttons = Callable[[], tuple[Mapping[str, Press], str]]
"""Gives the result screen's buttons, the default last, and a note to go under the ending."""

CURTAIN = (0.7, 3.0)
"""Seconds before the computer makes a battle's first move: on a painted map, and at the most."""
_FRAME = 0.014
"""Seconds of a sixtieth that the battle may use. The rest is for showing it."""
_SOON_NEEDED = ("game.ui.art.terrain.pictured", "game.ai.levels")
"""A board opens without these. They are imported in its first still frames, and not during a move."""
LINGER = 0.9
"""Seconds in which the last blow is left to be seen."""


class BattleScreen(Screen):
    has_board = True
    scopes: tuple[str, ...] = ("Board", "Battle")

    def __init__(
        self,
        app: Shell,
        session: Session,
        *,
        autosave: bool = True,
        buttons: Buttons | None = None,
        on_end: Press | None = None,
    ) -> None:
        """`on_end` is called once, as soon as the battle is decided. The screen closes the session."""
        super().__init__(app)
        self.session, self._buttons, self._on_end = session, buttons, on_end
        self.rules = session.scenario.rules
        self._saver = Autosaver() if autosave else None
        self._result: tuple[Mapping[str, Press], str] | None = None
        self._decided = False
        self._pictured = (-1, b"")
        self._open_for = self._over_for = 0.0
        self._choosing: tuple[object, ...] = ()
        self.board = BoardView(session.state, app.surface.get_rect(), lambda name: app.sounds.play(name))
        answers = Answers(session, app.settings)
        self.flow = Flow(session, answers, self.board, self._note_beat)
        self.command = Commander(app, session, self.flow, self.board, answers)
        self.hud = Hud(self.command, self._show_result)
        self._steering = Steering(self.board.camera)
        self._framed = False
        self._not_yet_imported = list(_SOON_NEEDED)
        self._drawing = 0.0
        """The seconds that the last frame took to draw."""
        self._kept_clear: tuple[object, ...] = (0, ())
        self.board.on_event = self.command.hear
        self.command.recall(list(session.events))

    # Time

    def update(self, seconds: float) -> bool:
        began = time.perf_counter()
        settings, board, command = self.app.settings, self.board, self.command
        board.speed, board.reduced_motion = settings.animation_speed, settings.reduced_motion
        if not self._framed:
            return command.refresh()
        changed, self._open_for = board.update(seconds), self._open_for + seconds
        if (
            self.flow.skipping
            or self._open_for > CURTAIN[not board.unveiled]
            or not self.session.awaits_computer
        ):
            changed |= self.flow.advance()
        changed |= command.wait(seconds) | command.refresh()
        choosing = (command.intent, command.intent and command.intent.mode, command.prompt)
        if choosing != self._choosing:
            # The arrows and Enter go back to the board once a button has done its work.
            self._choosing = choosing
            if self.board.busy:  # the battle has gone on, and old dice would pass for new
                self.hud.log.opened = None
            self.focus.give(None)
            self._note_beat()
        before = command.pointing.square
        self._look()
        command.pointing.rest(seconds, self.app.pointer is not None)
        spare = _FRAME - self._drawing - (time.perf_counter() - began)
        changed |= self.hud.attention.work_ahead(spare) or before != command.pointing.square or self.hud.stale
        if self._saver and (fault := self._saver.fault()):
            self.app.toast(fault)
        if self.session.state.ended and not board.busy:
            self._wind_up(seconds)
        if not changed and self._not_yet_imported:
            import_module(self._not_yet_imported.pop())
        return changed

    def _look(self) -> None:
        pointer = None if self._steering.dragging else self.app.pointer
        self.command.pointing.look(self.board.camera.square_at(pointer) if pointer else None)

    def _note_beat(self) -> None:
        if self._saver:
            self._saver.note(self.session, self._thumbnail)
        if self.session.state.ended and self._on_end and not self._decided:
            self._decided = True
            self._on_end()

    def _thumbnail(self) -> bytes:
        # Once a round, and with a rough scale first, since smoothing a whole window would cost a frame.
        rough = (
            2 * thumbnails.SIZE[0],
            2 * thumbnails.SIZE[0] * self.app.surface.height // self.app.surface.width,
        )
        if self._pictured[0] != (number := self.board.state.round.number):
            self._pictured = (number, thumbnails.encode(pygame.transform.scale(self.app.surface, rough)))
        return self._pictured[1]

    def _wind_up(self, seconds: float) -> None:
        state, lingered = self.session.state, self._over_for
        self._over_for += seconds
        if lingered <= LINGER < self._over_for:
            humans = self.session.people
            self.app.sounds.play("victory" if not humans or any(map(state.has_won, humans)) else "defeat")
            if self._result is None and not self._stays_on_the_field():
                self._show_result()

    def _stays_on_the_field(self) -> bool:
        """Last words are left to be read; the sheet's button then leads on."""
        return bool(self.command.speech.unread)

    # Leaving

    def _show_result(self) -> None:
        usual = {_("Fight again"): self.restart, _("Done"): self.app.pop}
        self._result = self._result or (self._buttons() if self._buttons else (usual, ""))
        enter(self.app, "screens.result:ResultScreen", self.session, *self._result)

    def restart(self) -> None:
        session = Session(self.session.scenario, self.session.seats)
        session.notes |= {key: note for key, note in self.session.notes.items() if key != "battle"}
        self.app.replace(self._screen_for(session))

    def _screen_for(self, session: Session) -> "BattleScreen":
        saving = self._saver is not None
        return BattleScreen(self.app, session, autosave=saving, buttons=self._buttons, on_end=self._on_end)

    def pause(self) -> None:
        enter(self.app, "screens.pause:PauseScreen", self.session, self.restart)

    def back(self) -> None:
        if self.hud.bar.tray_open:
            self.hud.bar.tray_open = False
        elif self.hud.log.opened:
            self.hud.log.opened = None
        elif self.hud.long_log:
            self.hud.long_log = False
        elif not self.command.cancel():
            self.pause()

    def shown(self) -> None:
        self.hud.stills.forget()
        self.command.rethink()
        self.command.refresh()

    def close(self) -> None:
        try:
            if self._saver:
                self._saver.close()
        finally:
            self.session.close()

    def rescue(self) -> Path | None:
        return saves.rescue(self.session)

    # Input

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION:
            self.command.pointing.stir()
        else:
            self.hud.stills.forget()
        if event.type == pygame.MOUSEBUTTONDOWN:
            pressed = self.focus.control_at((event.pos[0] / self.app.scale, event.pos[1] / self.app.scale))
            action = pressed.action if pressed and event.button == pygame.BUTTON_LEFT else None
        elif event.type == pygame.KEYDOWN and not self.focus.widget:
            action = self.app.keys.action(chord(event), self.scopes)
        else:
            return False
        return action == "order_end" and self.command.catch_stray_end()

    def event(self, event: pygame.Event) -> None:
        command, button = self.command, self._steering.event(event, self.app.pointer)
        if button and self.app.pointer:
            self.hud.bar.tray_open, command.hint, command.pointing.cursor = False, None, None
            square = self.board.camera.square_at(event.pos)
            if button == pygame.BUTTON_LEFT:
                command.confirm(square)
            elif button == pygame.BUTTON_RIGHT:
                command.mark(square)
        elif event.type == pygame.KEYDOWN:
            self._key(chord(event))

    def _key(self, key: str) -> None:
        if key in ARROWS:
            self.app.router.keyboard = True
            if self.command.prompt:
                self.focus.arrow(key)
            elif self.hud.bar.tray_open:
                self.focus.give(next((w for w in self.focus.widgets if w.id.startswith(TRAY)), None))
            else:
                self.command.move_cursor(*ARROWS[key])
        elif key == "return":
            self.command.confirm(self.command.pointing.square)
        elif key in ("page up", "page down"):
            self.focus.page(1 if key == "page down" else -1)

    def act(self, action: str) -> None:
        command = self.command
        actions: dict[str, Press] = {
            "next_foe": partial(command.next_foe, 1),
            "last_foe": partial(command.next_foe, -1),
            "to_actor": partial(command.attend, self.board.state.actor.at, True),
            "pin": partial(command.mark, command.pointing.square),
            "next_aim": command.next_aim,
            "next_opening": command.next_opening,
        }
        if not self._steering.act(action) and action in actions:
            actions[action]()

    # Drawing

    def draw(self, gui: Gui) -> None:
        began, layout = time.perf_counter(), lay_out(gui.window)
        self._frame(gui, layout)
        self.board.draw(gui.surface, self.hud.overlays())
        self.hud.draw(gui, layout)
        command, corner = self.command, layout.tools.inflate(0, 2 * GAP).union(layout.tools.move(0, 34))
        tools = partial(draw_tools, gui, layout.tools, command, self.hud, self.pause)
        self.hud.stills.draw(gui, "tools", corner, (command.intent, command.hint, command.board.busy), tools)
        self._drawing = time.perf_counter() - began

    def _frame(self, gui: Gui, layout: Layout) -> None:
        camera, state, view = self.board.camera, self.board.state, gui.window
        view.h = layout.ledge.top + 1
        self.board.scale = gui.scale
        camera.resize(gui.real(view), gui.real(layout.board))
        if not self._framed:
            self._framed = True
            self.board.frame_the_fight()
        speech = self.command.speech
        covered = gui.px(layout.goals.right) if speech.open else 0
        if (covered, state.story.highlight) != self._kept_clear:
            self._kept_clear, camera.covered = (covered, state.story.highlight), covered
            camera.reveal([*state.story.highlight, state.actor.at])

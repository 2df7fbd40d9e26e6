"""Watching a stored battle: play, step, jump, export, and take over."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.model.components import Player, level_of
from game.model.state import Fighter
from game.play.replay import Replay
from game.storage.files import FileError
from game.storage.saves import Save
from game.ui.art.paint import NIGHT
from game.ui.battle.layout import Layout, lay_out
from game.ui.battle.panels.card import draw_card
from game.ui.battle.panels.goals import draw_goals
from game.ui.battle.panels.log import LogPanel
from game.ui.battle.panels.turn_order import TurnOrder
from game.ui.battle.steering import Steering
from game.ui.board import BoardView, Overlays, goal_zones
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Screen, Shell
from game.ui.screens import launch
from game.ui.screens.picker import seat_row
from game.words.translation import _, pgettext


class ReplayScreen(Screen):
    scopes = ("Board", "Replay")

    def __init__(self, app: Shell, save: Save) -> None:
        super().__init__(app)
        self.replay, self.rules = Replay(save), save.scenario.rules
        self.playing = True
        self.long_log = False
        self.events = self.replay.events
        """All that the board has shown."""
        self.board = BoardView(self.replay.state, app.surface.get_rect(), lambda name: app.sounds.play(name))
        self.board.on_event = lambda event: self.events.append(event)
        self._steering = Steering(self.board.camera)
        self._log = LogPanel(save.scenario)
        self._turn_order = TurnOrder()
        self._starts = sorted({0, *self.replay.rounds.values(), self.replay.length})
        """Where each round begins, and the end."""
        self._framed = False

    def update(self, seconds: float) -> bool:
        settings, board = self.app.settings, self.board
        board.speed, board.reduced_motion = settings.animation_speed, settings.reduced_motion
        changed = board.update(seconds)
        if self.playing and self._framed and not board.busy:
            self.playing = self._advance()
            return True
        return changed

    def _advance(self) -> bool:
        if beat := self.replay.forward():
            self.board.play(beat)
        return beat is not None

    def _cut(self) -> None:
        """Show where the replay now stands, at once."""
        self.board.show(self.replay.state)
        self.events = self.replay.events

    def seek(self, position: int) -> None:
        self.replay.seek(position)
        self._cut()

    def toggle(self) -> None:
        if not self.playing and self.replay.position == self.replay.length:
            self.seek(0)
        self.playing = not self.playing

    def step_back(self) -> None:
        self.playing = False
        self.replay.back()
        self._cut()

    def step_forward(self) -> None:
        self.playing = False
        self.board.skip()
        self._advance()

    def jump(self, rounds: int) -> None:
        """To the start of the next round; or back to the start of this one, and from there of the last."""
        self.playing, starts = False, self._starts
        here = bisect_right(starts, self.replay.position - (rounds < 0)) - 1
        self.seek(starts[max(0, min(len(starts) - 1, here + (rounds > 0)))])

    def _scrub(self, share: float) -> None:
        self.playing = False
        self.seek(round(share * self.replay.length))

    def _take_over(self) -> None:
        self.playing = False
        self.board.skip()
        self.app.push(TakeOver(self.app, self.replay))

    def _export(self, write: Callable[[], Path]) -> None:
        try:
            self.app.tell(_("Exported"), str(write()))
        except FileError as error:
            self.app.tell(_("It was not exported"), str(error))

    def event(self, event: pygame.Event) -> None:
        self._steering.event(event, self.app.pointer)

    def act(self, action: str) -> None:
        self._steering.act(action)

    def _pointed_at(self) -> Fighter | None:
        square = self.board.camera.square_at(self.app.pointer) if self.app.pointer else None
        return self.board.shown.fighter_at(square) if square else None

    def draw(self, gui: Gui) -> None:
        layout, board, state = lay_out(gui.window), self.board, self.board.shown
        board.scale = gui.scale
        board.camera.resize(gui.real(gui.window.cut_top(layout.foot.top + 28)), gui.real(layout.board))
        if not self._framed:
            self._framed = True
            board.frame_the_fight()
        acting, lettered = state.turn.unit or None, self.app.settings.coordinates
        board.draw(
            gui.surface, Overlays(zones=goal_zones(board.state), selected=acting, coordinates=lettered)
        )
        gui.fill(layout.foot.copy().cut_bottom(layout.foot.h - 28), NIGHT)
        gui.ground(layout.foot)
        self._draw_controls(gui, layout)
        self._draw_tools(gui, layout.tools)
        listed = self._turn_order.draw(gui, layout.turn_order, state)
        draw_goals(gui, layout.goals, state)
        if fighter := listed or self._pointed_at() or state.fighters.get(state.turn.unit):
            draw_card(gui, layout.card, state, fighter)
        self._log.draw(gui, gui.panel(layout.log, 8), self.events)
        if self.long_log:
            self._log.draw(gui, gui.panel(layout.long_log, 10), self.events, spelt_out=True)
        else:
            self._log.draw_opened(gui, layout.long_log)

    def _draw_controls(self, gui: Gui, layout: Layout) -> None:
        replay, state = self.replay, self.board.shown
        at_start = _("This is the start.") if replay.position == 0 else ""
        at_end = _("This is the end.") if replay.position == replay.length else ""
        over = _("The battle is over. Go back to an earlier turn first.") if replay.state.ended else ""
        playing = (_("Pause"), "pause") if self.playing else (pgettext("replay", "Play"), "play")
        buttons: list[tuple[str, str, str, Press, str]] = [
            (_("Previous round"), "first", "replay_last_round", partial(self.jump, -1), at_start),
            (_("Step back"), "left", "replay_back", self.step_back, at_start),
            (*playing, "replay_play", self.toggle, ""),
            (_("Step forward"), "right", "replay_forward", self.step_forward, at_end),
            (_("Next round"), "last", "replay_next_round", partial(self.jump, 1), at_end),
            (_("Take over"), "attack", "take_over", self._take_over, over),
        ]
        for box, (label, icon, action, press, why) in zip(layout.bar.columns(6, 5), buttons, strict=True):
            primary = action == "replay_play"
            gui.button(box, label, press, icon=icon, action=action, disabled=why, primary=primary, key=action)

        room = gui.paper(layout.sheet, 12)
        head, last = room.cut_top(26), replay.save.label.round
        gui.text(
            head.cut_right(130),
            _("Round {round} of {last}").format(round=state.round.number, last=last),
            16,
            "quiet",
            "italic",
            "right",
        )
        gui.text(head, (state.ended and replay.save.label.result) or _("Replay"), 19, face="title")
        length = max(1, replay.length)
        line = room.cut_top(32)
        gui.slider(line, _("Moment"), replay.position / length, self._scrub, length)
        left = line.left - 1
        for number, position in replay.rounds.items():
            mark = Box(0, line.bottom, 24, 22)
            mark.centerx = line.x + 10 + (line.w - 20) * position / length
            if mark.left > left - 4:
                left = mark.right + 4
                self._draw_round(gui, mark, number, position)

    def _draw_round(self, gui: Gui, box: Box, number: int, position: int) -> None:
        name, go = (
            _("Round {number}").format(number=number),
            partial(self._scrub, position / max(1, self.replay.length)),
        )
        widget = gui.area(box, name, go, tip=name, focusable=False)
        ink = gui.face(widget, selected=number == self.board.shown.round.number)
        gui.text(box, str(number), 13, ink, "bold", "centre")

    def _draw_tools(self, gui: Gui, box: Box) -> None:
        log, script, text, leave = gui.panel(box, 4).columns([2, 3, 3, 3], 3)
        show = partial(setattr, self, "long_log", not self.long_log)
        gui.button(log, _("Log"), show, icon="book", action="replay_log", selected=self.long_log)
        tip = _("Export as a script\nEvery order, answer and die, for `atbay referee` or a bug report.")
        gui.button(script, _("Script"), partial(self._export, self.replay.export_script), tip=tip, size=15)
        tip = _("Export the log\nThe whole battle as plain text.")
        gui.button(text, _("Text"), partial(self._export, self.replay.export_log), tip=tip, size=15)
        gui.button(leave, _("Leave"), self.back, size=15)


class TakeOver(Screen):
    """Who plays each side, in a new battle that goes on from a moment of a replay."""

    overlay = True

    def __init__(self, app: Shell, replay: Replay) -> None:
        super().__init__(app)
        self.replay = replay
        self.seats: dict[str, Player] = dict(replay.save.seats)
        if all(map(level_of, self.seats.values())):
            self.seats[replay.state.actor.profile.side] = "human"

    def _begin(self) -> None:
        self.app.pop()
        launch.fight(self.app, self.replay.take_over(self.seats))

    def draw(self, gui: Gui) -> None:
        sides = self.replay.state.scenario.sides
        room = sheet(gui, _("Take over from here"), 560, 42 * len(sides) + 92 + SHEET_EXTRA)
        gui.text(room.cut_top(24, 12), _("A new battle goes on from this moment. The replay is kept."), 17)
        for side in sides:
            seat_row(gui, room.cut_top(34, 8), side, self.seats)
        cancel, begin = room.cut_bottom(42).cut_right(330).columns(2, 10)
        gui.button(cancel, _("Cancel"), self.back)
        gui.button(begin, _("Take over"), self._begin, primary=True, default=True)

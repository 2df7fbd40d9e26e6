"""The small buttons at the top right: second thoughts, threats, the log, the view and the menu."""

from functools import partial

from game.ui.battle.bar import NOT_NOW
from game.ui.battle.command import Command
from game.ui.battle.hud import Hud
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box

PACES = (1.0, 2.0, 4.0, 0.5)
NO_UNDO = "Only an order that rolled no die and asked nobody else can be undone."


def draw_tools(gui: Gui, box: Box, command: Command, hud: Hud, pause: Press) -> None:
    app, session, camera = command.app, command.session, command.board.camera
    room = gui.panel(box, 4)
    places = iter(room.columns(6 + app.settings.allow_rewind, 3))

    def tool(label: str, icon: str, action: str, press: Press, disabled: str = "", lit: bool = False) -> None:
        name = label.partition("\n")[0]
        gui.button(
            next(places), name, press, icon=icon, action=action, tip=label, disabled=disabled, selected=lit
        )

    wait = "" if command.intent else NOT_NOW
    hinting = command.wants_hint or command.hint is not None
    tool("Hint\nShow what the master would do.", "hint", "hint", command.ask_hint, wait, hinting)
    tool("Undo", "undo", "undo", partial(command.go_back, False), wait or NO_UNDO * (not session.can_undo))
    if app.settings.allow_rewind:
        none = "" if session.can_rewind else "There is no earlier turn of yours."
        label = (
            "Rewind\nGo back to the start of your turn, or of your last. The same orders meet the same dice."
        )
        tool(label, "first", "rewind", partial(command.go_back, True), none)
    threats = partial(setattr, hud, "all_threats", not hud.all_threats)
    tool(
        "Threats\nShow every square that a foe threatens.", "threats", "threats", threats, lit=hud.all_threats
    )
    log = partial(setattr, hud, "long_log", not hud.long_log)
    tool("Log\nEvery die and modifier.", "book", "long_log", log, lit=hud.long_log)
    speed = app.settings.animation_speed
    faster = PACES[(PACES.index(speed) + 1) % len(PACES) if speed in PACES else 0]
    pace = partial(app.change_settings, animation_speed=faster)
    shown = f"×{speed:g}".replace("0.5", "½")
    gui.button(next(places), shown, pace, action="pace", tip="Animation speed", size=15, key="Speed")
    tool("Menu\nSave, load, settings and the rules.\nKey: Esc", "menu", "", pause)

    places = iter(Box(box.right - 98, box.bottom + 4, 98, 26).columns(3, 3))
    tool("Zoom out", "minus", "zoom_out", partial(camera.zoom, -1))
    tool("Zoom in", "plus", "zoom_in", partial(camera.zoom, 1))
    tool("Whole map", "diamond", "whole_map", camera.fit)

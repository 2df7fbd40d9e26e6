"""The small buttons at the top right: second thoughts, threats, the log, the view and the menu."""

from functools import partial

from game.model.grid import square_name
from game.ui.battle.command import Commander
from game.ui.battle.hud import Hud
from game.ui.battle.panels.bar import NOT_NOW
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.translation import N_, _

PACES = (1.0, 2.0, 4.0, 0.5)
NO_UNDO = N_("Only an order that rolled no die and asked nobody else can be undone.")
ALL_SEEN = N_("Nothing can be undone over a network: everyone sees each order at once.")


def draw_tools(gui: Gui, box: Box, command: Commander, hud: Hud, pause: Press) -> None:
    app, session, camera = command.app, command.session, command.board.camera
    room = gui.panel(box, 4)
    places = iter(room.columns(6 + app.settings.allow_rewind, 3))

    def tool(label: str, icon: str, action: str, press: Press, disabled: str = "", lit: bool = False) -> None:
        name = label.partition("\n")[0]
        gui.button(
            next(places), name, press, icon=icon, action=action, tip=label, disabled=disabled, selected=lit
        )

    wait = "" if command.intent else _(NOT_NOW)
    hinting = command.wants_hint or command.hint is not None
    tool(_("Hint\nShow what the master would do."), "hint", "hint", command.ask_hint, wait, hinting)
    tool(
        _("Undo"),
        "undo",
        "undo",
        partial(command.go_back, False),
        ""
        if command.turn_end.can_reopen
        else wait or _(ALL_SEEN if session.shared else NO_UNDO) * (not session.can_undo),
    )
    if app.settings.allow_rewind:
        none = "" if session.can_rewind else _("There is no earlier turn of yours.")
        none = _(ALL_SEEN) if session.shared else none
        label = _(
            "Rewind\nGo back to the start of your turn, or of your last. The same orders meet the same dice."
        )
        tool(label, "first", "rewind", partial(command.go_back, True), none)
    threats = partial(setattr, hud.attention, "all_threats", not hud.attention.all_threats)
    tool(
        _("Danger\nShow where every enemy can move, charge and strike on its next turn."),
        "threats",
        "threats",
        threats,
        lit=hud.attention.all_threats,
    )
    log = partial(setattr, hud, "long_log", not hud.long_log)
    tool(_("Log\nEvery die and modifier."), "book", "long_log", log, lit=hud.long_log)
    speed = app.settings.animation_speed
    faster = PACES[(PACES.index(speed) + 1) % len(PACES) if speed in PACES else 0]
    pace = partial(app.change_settings, animation_speed=faster)
    shown = f"×{speed:g}".replace("0.5", "½")
    gui.button(next(places), shown, pace, action="pace", tip=_("Animation speed"), size=15, key="Speed")
    tool(_("Menu\nSave, load, settings and the rules.\nKey: Esc"), "menu", "", pause)

    places = iter(Box(box.right - 132, box.bottom + 4, 132, 26).columns(4, 3))
    lettered = app.settings.coordinates
    letter = partial(app.change_settings, coordinates=not lettered)
    gui.button(
        next(places),
        square_name((0, 0)),
        letter,
        action="coordinates",
        tip=_("Coordinates\nName the squares, as the log does."),
        selected=lettered,
        size=14,
    )
    tool(_("Zoom out"), "minus", "zoom_out", partial(camera.zoom, -1))
    tool(_("Zoom in"), "plus", "zoom_in", partial(camera.zoom, 1))
    tool(_("Whole map"), "diamond", "whole_map", camera.fit)

"""Who sits where, and what the host may do about it: the same in the lobby and over a battle."""

from functools import partial

from game.model.components import Level, Player, level_of
from game.model.scenario import Side
from game.net.hosting.bout import STAND_IN
from game.net.joining.guest import Guest
from game.net.protocol import Assign, Chair, Expel, Room, SetClock, Sit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.screen import Shell
from game.ui.screens.picker import SEATS
from game.ui.screens.summary import side_heading
from game.words.translation import _, ngettext, translated
from game.words.vocabulary import word_for

CLOCKS = (0, 15, 30, 60, 120, 300)
SEAT_ROW = 36


def awaited_text(guest: Guest) -> str:
    """Whom the battle is waiting for."""
    room, chair = guest.room, guest.awaited
    if guest.parted:
        return guest.parted
    if not room or not guest.connected:
        return _("The connection is lost. Trying again…")
    if room.phase == "resuming":
        return _("The host is back, and is waiting for everyone.")
    if not chair:
        return _("The battle is over.")
    side = guest.scenario.side(chair.side).name
    if chair is guest.chair:
        return _("Waiting for you")
    if chair.level:
        return _("Waiting for the computer ({side})").format(side=side)
    if not chair.here:
        return _("Waiting for {name} to come back").format(name=chair.name or side)
    return _("Waiting for {name} ({side})").format(name=chair.name, side=side)


def _sitter(room: Room, chair: Chair) -> str:
    if chair.here:
        return _("{name} (you)").format(name=chair.name) if chair.name == room.you else chair.name
    if chair.name:
        words = _("The computer, for {name}") if chair.level else _("{name} is away")
        return words.format(name=chair.name)
    if chair.level:
        return _("Computer: {level}").format(level=word_for("level", chair.level))
    return _("Free seat")


def _expel(app: Shell, guest: Guest, name: str) -> None:
    message = _("The code will change, so that {name} cannot come back.").format(name=name)
    title = _("Remove {name}?").format(name=name)
    app.confirm(title, message, _("Remove"), partial(guest.send, Expel(name)))


def draw_seat(gui: Gui, row: Box, app: Shell, guest: Guest, side: Side, chair: Chair) -> None:
    room = guest.room
    assert room
    before = room.phase in ("lobby", "resuming")

    def assign(level: Level | None) -> None:
        guest.send(Assign(side.id, level))

    side_heading(gui, row.cut_left(row.w * 0.3, 8), side, 18)
    button = row.cut_right(150, 8).inset(0, 2)
    if chair is guest.chair:
        if before:
            gui.button(button, _("Only watch"), partial(guest.send, Sit()), size=15)
    elif chair.here:
        if guest.hosting:
            gui.button(button, _("Remove"), partial(_expel, app, guest, chair.name), size=15, key=side.id)
    elif chair.name and guest.hosting and room.phase != "over":
        label = _("Wait instead") if chair.level else _("Seat the computer")
        tip = _("The computer plays this side until its player is back.")
        gui.button(button, label, partial(assign, None if chair.level else STAND_IN), tip=tip, size=15)
    elif (chair.name or not chair.level) and (before or not guest.chair):
        gui.button(button, _("Sit here"), partial(guest.send, Sit(side.id)), size=15)
    if guest.hosting and before and not chair.name:
        options: dict[Player, str] = {**translated(SEATS), "human": _("Free seat")}
        label = _("Seat of {name}").format(name=side.name)
        box = row.cut_left(min(row.w, 230)).inset(0, 2)
        gui.choice(box, label, options, chair.level or "human", lambda to: assign(level_of(to)))
        return
    if before and chair.here:
        mark = row.cut_left(20, 6)
        gui.icon(mark, "tick" if chair.ready else "clock", "accent" if chair.ready else "quiet")
        gui.tip(mark, _("Ready") if chair.ready else _("Not ready"))
    away = chair.name and not (chair.here or chair.level)
    gui.text(row, _sitter(room, chair), 17, "bad" if away else "ink" if chair.here else "quiet", "semi")


def draw_watchers(gui: Gui, row: Box, app: Shell, guest: Guest) -> None:
    assert guest.room
    if not (watchers := guest.room.watchers):
        return
    if guest.hosting and (others := [name for name in watchers if name != guest.room.you]):
        tip = _("Remove {name}?").format(name=others[-1])
        expel = partial(_expel, app, guest, others[-1])
        gui.button(row.cut_right(28, 6), _("Remove"), expel, icon="cross", tip=tip, key="watcher")
    gui.text(row, _("Watching: {names}").format(names=", ".join(watchers)), 15, "quiet")


def _clock_text(seconds: int) -> str:
    if not seconds:
        return _("No clock")
    return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)


def draw_clock(gui: Gui, row: Box, guest: Guest) -> None:
    assert guest.room
    clock, box = guest.room.clock, gui.labelled(row, _("Clock"), 0.3)
    tip = _(
        "Clock\nThe time for each answer. When it runs out, the computer answers for the rest of that turn."
    )
    if guest.hosting:
        options = {seconds: _clock_text(seconds) for seconds in sorted({*CLOCKS, clock})}
        gui.choice(box, _("Clock"), options, clock, lambda seconds: guest.send(SetClock(seconds)), tip)
    else:
        gui.tip(box, tip)
        gui.text(box, _clock_text(clock), 17, face="semi")


def draw_invitation(gui: Gui, room: Box, guest: Guest, address: str) -> None:
    """Cuts what a friend needs off the top of `room`."""
    assert guest.room
    if address:
        gui.text(gui.labelled(room.cut_top(28, 2), _("Address"), 0.3), address, 19, "accent", "semi")
    gui.text(gui.labelled(room.cut_top(32, 6), _("Code"), 0.3), guest.room.code, 24, "accent", "bold")
    draw_clock(gui, room.cut_top(32, 8), guest)

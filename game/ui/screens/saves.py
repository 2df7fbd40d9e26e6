"""Saving by name, and the lists of saves and of replays."""

from datetime import date
from functools import partial

from game.model.record import fold
from game.model.state import State
from game.play import saves
from game.play.saves import Listed
from game.play.session import Session
from game.storage.files import FileError
from game.storage.saves import Label, Save
from game.ui import thumbnails
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import notice, page
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.ui.screens import launch
from game.ui.screens.summary import FACE, MapPicture, faces, side_heading
from game.words.translation import N_, _

ROW = 72
NAME_LIMIT = 60
MONTHS = (
    N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun"),
    N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec"),
)  # fmt: skip


def _when(label: Label) -> str:
    saved, time = label.saved, f"{label.saved:%H:%M}"
    if saved.date() == date.today():
        return _("today at {time}").format(time=time)
    return _("{day} {month} {year}, {time}").format(
        day=saved.day, month=_(MONTHS[saved.month - 1]), year=saved.year, time=time
    )


def _row(
    gui: Gui, box: Box, listed: Listed, press: Press, selected: bool, double: Press | None = None
) -> None:
    label = listed.label
    name = label.name if label else listed.path.name
    widget = gui.area(box, name, double if selected and gui.mouse is None and double else press)
    widget.browse, widget.double, widget.chosen = press, double, selected
    ink = gui.face(widget, selected) if selected or widget.hot else "ink"
    room, quiet = box.inset(6), ink if selected else "quiet"
    frame = room.cut_left(room.h * 16 / 9, 12)
    gui.plate(frame, "#15110f", radius=2)
    if label and (picture := thumbnails.decode(label.thumbnail, gui.real(frame).size)):
        gui.image(frame, picture)
    else:
        gui.icon(frame.centred(26, 26), "flag" if label else "warning", "quiet" if label else "bad")
    gui.text(room.cut_top(22), name, 17, ink, "semi")
    gui.text(
        room.cut_top(19),
        (label.result or label.scenario) if label else _("Cannot be opened: see why"),
        14,
        quiet,
    )
    if label:
        gui.text(room, _("Round {round} · {when}").format(round=label.round, when=_when(label)), 14, quiet)


class LoadScreen(Screen):
    title, verb = N_("Load a battle"), N_("Load")
    empty = N_("Nothing is saved yet. A battle saves itself every turn, and by name from its menu.")
    listing = staticmethod(saves.list_saves)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.map = MapPicture()
        self.listed: list[Listed] = []
        self.chosen: Listed | None = None
        self._opened: tuple[Save, State] | str | None = None
        """The chosen save, or what is wrong with it; None until it has been read."""

    def shown(self) -> None:
        self.listed = self.listing()
        if self.chosen not in self.listed:
            self.choose(self.listed[0] if self.listed else None)

    def choose(self, listed: Listed | None) -> None:
        if listed != self.chosen:
            self.chosen, self._opened = listed, None

    def _read(self) -> bool:
        if not self.chosen or self._opened:
            return False
        try:
            save = saves.open_save(self.chosen.path)
            self._opened = save, fold(save.scenario, [save.state])
        except FileError as error:
            self._opened = str(error)
        return True

    def update(self, seconds: float) -> bool:
        return self._read() or self.map.update(seconds)

    def _open(self) -> None:
        self._read()
        if isinstance(self._opened, tuple):
            self._use(self._opened[0])

    def _use(self, save: Save) -> None:
        launch.open_save(self.app, save)

    def _delete(self, listed: Listed) -> None:
        try:
            saves.delete(listed.path)
        except FileError as error:
            self.app.tell(_("It was not deleted"), str(error))
        self.shown()

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _(self.title))
        if not self.chosen:
            notice(gui, gui.paper(room.centred(620, 220)), _(self.empty))
            return
        shelf = gui.panel(room.cut_left(room.w * 0.38, 24))
        for index, box in gui.rows(shelf, "saves", len(self.listed), ROW, 2):
            listed = self.listed[index]
            _row(gui, box, listed, partial(self.choose, listed), listed == self.chosen, self._open)
        self._details(gui, gui.paper(room, 26), self.chosen)

    def _details(self, gui: Gui, room: Box, listed: Listed) -> None:
        label, opened = listed.label, self._opened
        name = label.name if label else listed.path.name
        gui.text(room.cut_top(38, 2), name, 30, face="title")
        foot = room.cut_bottom(44, 14)
        refused = _("This file cannot be opened.") if isinstance(opened, str) else ""
        gui.button(
            foot.cut_right(190),
            _(self.verb),
            self._open,
            icon="play",
            primary=True,
            default=True,
            disabled=refused,
        )
        warning = _("“{name}” will be gone for ever.").format(name=name)
        ask = partial(
            self.app.confirm, _("Delete this file?"), warning, _("Delete"), partial(self._delete, listed)
        )
        gui.button(foot.cut_left(130), _("Delete"), ask, icon="cross")
        if isinstance(opened, str):
            gui.prose(room.inset(0, 10), "fault", [Span(opened, "bad", tip="")], 17)
        elif opened:
            save, state = opened
            about = _("{scenario}, round {round}. {result}").format(
                scenario=save.label.scenario, round=save.label.round, result=save.label.result
            )
            gui.text(room.cut_top(24, 10), about, 17, "quiet", "italic")
            sides = state.scenario.sides
            for side, box in zip(sides, room.cut_bottom(FACE + 32, 12).columns(len(sides), 16), strict=True):
                side_heading(gui, box.cut_top(28, 4), side, 17)
                faces(gui, box, state, side)
            self.map.draw(gui, room, state)


class ReplaysScreen(LoadScreen):
    title, verb = N_("Replays"), N_("Watch")
    empty = N_("Every battle that is fought to its end leaves a replay here.")
    listing = staticmethod(saves.list_replays)


def continue_latest(app: Shell) -> None:
    """Open the newest unfinished battle. If that cannot be done, show the list and say why."""
    newest = next((each for each in saves.list_saves() if not (each.label and each.label.result)), None)
    try:
        if newest:
            launch.open_save(app, saves.open_save(newest.path))
            return
        app.push(LoadScreen(app))
    except FileError as error:
        app.push(LoadScreen(app))
        app.tell(
            _("Your last save cannot be opened"),
            _("{cause}\n\nYour other saves are listed behind this.").format(cause=error),
        )


class SaveScreen(Screen):
    """It suggests a name, so that the mouse alone is enough."""

    def __init__(self, app: Shell, session: Session) -> None:
        super().__init__(app)
        self.session = session
        self.thumbnail = thumbnails.encode(app.draw_beneath())
        self.name = _("{name}, round {number}").format(
            name=session.scenario.name[: NAME_LIMIT - 16], number=session.state.round.number
        )
        self.listed = [
            each
            for each in saves.list_saves()
            if each.label and each.path == saves.named_path(each.label.name)
        ]

    def _rename(self, name: str) -> None:
        self.name = name

    def _ask(self) -> None:
        if any(each.path == saves.named_path(self.name) for each in saves.list_saves()):
            message = _("There is already a save called “{name}”.").format(name=self.name.strip())
            self.app.confirm(_("Replace that save?"), message, _("Replace"), self._save)
        else:
            self._save()

    def _save(self) -> None:
        try:
            saves.save_named(self.session, self.name, self.thumbnail)
        except FileError as error:
            self.app.tell(
                _("The battle was not saved"),
                _("{cause}\n\nYour earlier saves are untouched.").format(cause=error),
            )
        else:
            self.app.pop()
            self.app.toast(_("Saved as “{name}”").format(name=self.name.strip()))

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Save the battle"))
        room = room.centred(820, room.h)
        form = gui.paper(room.cut_top(188, 20), 22)
        frame = form.cut_left(256, 22)
        if picture := thumbnails.decode(self.thumbnail, gui.real(frame).size):
            gui.image(frame, picture)
        gui.text(form.cut_top(28, 6), _("Name"), 19, face="title")
        field = gui.field(form.cut_top(40), _("Name"), self.name, self._rename, limit=NAME_LIMIT)
        if not self.focus.widgets:
            self.focus.give(field)
            self.app.redraw()
        nameless = "" if self.name.strip() else _("Give the save a name.")
        button = form.cut_bottom(44).cut_right(170)
        gui.button(button, _("Save"), self._ask, icon="tick", primary=True, default=True, disabled=nameless)
        if self.listed:
            shelf = gui.panel(room.cut_top(min(room.h, 56 + len(self.listed) * (ROW + 2))))
            gui.text(shelf.cut_top(26, 6), _("Or replace one of these"), 17, "quiet", "italic")
            for index, box in gui.rows(shelf, "saves", len(self.listed), ROW, 2):
                name = label.name if (label := self.listed[index].label) else ""
                _row(gui, box, self.listed[index], partial(self._rename, name), name == self.name)

"""Hosting from the window: choosing what, and opening its lobby. Nothing listens before that."""

from functools import partial

from msgspec.structs import replace

from game.model.components import Player
from game.net.addresses import Address, NetworkError, usual_bind
from game.net.hosting.host import Host
from game.net.hosting.keeping import NOTE
from game.net.hosting.lineup import Venture, usual_levels
from game.net.hosting.server import OwnLine, Server
from game.net.joining.guest import Guest
from game.play.saves import resume
from game.storage.saves import Save
from game.storage.scenario import Entry
from game.ui.kit.dialogs import Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.parts import page
from game.ui.kit.screen import Screen, Shell
from game.ui.net.joining import name_field
from game.ui.net.lobby import LobbyScreen
from game.ui.screens import launch
from game.ui.screens.picker import PickerScreen
from game.ui.screens.saves import LoadScreen
from game.ui.skirmish.screen import SkirmishScreen
from game.words.translation import N_, _, pgettext


def own_lobby(app: Shell, server: Server, name: str = "") -> LobbyScreen:
    host = server.host
    own = host.earlier.own if host.earlier else next((it.side for it in host.seats.all if it.free), None)
    own = next((seat.side for seat in host.seats.all if seat.free and seat.side == own), None)
    name = name or app.settings.player_name.strip() or pgettext("person", "Host")
    return LobbyScreen(app, Guest(OwnLine(server), host.door.code, name, own, watch=not own), server)


def host_it(app: Shell, start: Venture, seats: dict[str, Player] | None = None) -> None:
    host = Host(start, usual_levels(start, seats))
    try:
        at = usual_bind()
        try:
            server = Server(host, Address(at.host, host.earlier.port) if host.earlier else at)
        except NetworkError:
            server = Server(host, Address(at.host, 0))
    except NetworkError as error:
        app.tell(_("The game cannot be hosted"), str(error))
    else:
        app.push(own_lobby(app, server))


def offer_to_host(app: Shell, save: Save) -> Screen:
    """A save never starts listening by itself: it may be a stranger's."""
    alone = replace(save, notes={key: note for key, note in save.notes.items() if key != NOTE})
    answers = {
        _("Cancel"): None,
        _("Play it here"): partial(app.home, lambda: launch.fight(app, resume(alone))),
        _("Host it again"): partial(app.home, partial(host_it, app, save)),
    }
    message = _("It was played over a network. Host it again, and its guests can join with the same code.")
    return Dialog(app, save.scenario.name, message, answers)


class _Battles(PickerScreen):
    verb = N_("Host")

    def choose(self, entry: Entry) -> None:
        if entry is not self.chosen:
            super().choose(entry)
            levels = usual_levels(entry.scenario) if entry.scenario else {}
            self.seats = {side: level or "human" for side, level in levels.items()}

    def _play(self) -> None:
        if self.state:
            host_it(self.app, self.state.scenario, self.seats)


class _Skirmish(SkirmishScreen):
    verb = N_("Host")

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.draft.change_band(1, seat="human")

    def _begin(self) -> None:
        host_it(self.app, self.draft.plan)


class _Saves(LoadScreen):
    title, verb = N_("Host a saved battle"), N_("Host")

    def _use(self, save: Save) -> None:
        if save.label.result:
            self.app.toast(_("The battle is over."))
        else:
            host_it(self.app, save)


_KINDS = (
    (N_("A battle"), N_("One of the game's, or one of your own"), "attack", _Battles),
    (N_("A skirmish"), N_("A new map, and each player buys a warband"), "flag", _Skirmish),
    (N_("A saved battle"), N_("Go on from where it stopped"), "play", _Saves),
)


class HostScreen(Screen):
    def _choose(self, kind: type[Screen]) -> None:
        self.app.push(kind(self.app))

    def draw(self, gui: Gui) -> None:
        room = gui.paper(page(gui, self, _("Host a game")).centred(600, 424), 28)
        name_field(gui, room.cut_top(38, 16), self.app)
        for number, (label, blurb, icon, kind) in enumerate(_KINDS):
            box = room.cut_top(74, 10)
            ink = gui.face(gui.area(box, _(label), partial(self._choose, kind), default=number == 0))
            box = box.inset(16, 9)
            gui.icon(box.cut_left(36, 16), icon, ink)
            gui.text(box.cut_top(32), _(label), 24, ink, "title")
            gui.text(box, _(blurb), 16, ink)
        words = _(
            "Friends on your network will see your game, and need its code to join. "
            "They need no copy of the battle. Your system may ask whether At Bay can use the network."
        )
        gui.paragraph(room.inset(0, 8), words, 16, "quiet", terms=False)

"""Joining a game: one found on the local network, or one at an address."""

from collections.abc import Callable
from functools import partial

from game.net.addresses import Address, NetworkError, discovery_address, parse_address, plain_code
from game.net.discovery import Advert, Seeker
from game.net.joining.guest import Guest
from game.net.joining.line import Dialler
from game.net.protocol import CODE_LIMIT, DIALECT, NAME_LIMIT
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, notice, page
from game.ui.kit.screen import Screen, Shell
from game.ui.net.lobby import LobbyScreen
from game.words.translation import _, ngettext

_LABELS = 0.3


def _setting_field(gui: Gui, row: Box, app: Shell, label: str, key: str, limit: int, hint: str) -> None:
    def change(text: str) -> None:
        app.change_settings(**{key: text})

    value = getattr(app.settings, key)
    gui.field(gui.labelled(row, label, _LABELS), label, value, change, limit=limit, hint=hint)


def name_field(gui: Gui, row: Box, app: Shell) -> None:
    _setting_field(gui, row, app, _("Your name"), "player_name", NAME_LIMIT, _("What the others call you"))


def open_join(app: Shell) -> Screen | None:
    try:
        seeker = Seeker(discovery_address())
    except (NetworkError, OSError) as error:
        app.toast(_("Games cannot be looked for: {cause}").format(cause=error))
        return JoinScreen(app, dict)
    return JoinScreen(app, seeker.games, seeker.close)


class JoinScreen(Screen):
    """The address and the code are remembered, so that a game that was killed is soon back."""

    def __init__(
        self, app: Shell, seek: Callable[[], dict[Address, Advert]], stop: Callable[[], object] = bool
    ) -> None:
        super().__init__(app)
        self._seek, self._stop, self.games = seek, stop, seek()
        self.watch = False

    def update(self, seconds: float) -> bool:
        before, self.games = self.games, self._seek()
        return before != self.games

    def close(self) -> None:
        self._stop()

    def _pick(self, address: Address) -> None:
        if str(address) != self.app.settings.last_address:
            self.app.change_settings(last_address=str(address), last_code="")
        self.focus.give(next(widget for widget in self.focus.widgets if widget.label == _("Code")))

    def _join(self) -> None:
        settings = self.app.settings
        try:
            line = Dialler(parse_address(settings.last_address))
        except NetworkError as error:
            self.app.tell(_("You cannot join"), str(error))
            return
        guest = Guest(line, settings.last_code[:CODE_LIMIT], settings.player_name, watch=self.watch)
        self.app.push(LobbyScreen(self.app, guest))

    def draw(self, gui: Gui) -> None:
        room, app = page(gui, self, _("Join a game")), self.app
        room = room.centred(min(room.w, 1060), min(room.h, 440))
        self._found(gui, gui.panel(room.cut_left(room.w * 0.46, 24), 16))
        room = gui.paper(room, 28)
        name_field(gui, room.cut_top(38, 12), app)
        _setting_field(
            gui, room.cut_top(38, 12), app, _("Address"), "last_address", 260, "192.168.1.20:47821"
        )
        _setting_field(gui, room.cut_top(38, 14), app, _("Code"), "last_code", CODE_LIMIT, _("Ask the host"))
        gui.toggle(room.cut_top(32, 12), _("Only watch"), self.watch, partial(setattr, self, "watch"))
        lacking = ""
        if not app.settings.last_address.strip():
            lacking = _("Choose a game, or type its address.")
        elif not plain_code(app.settings.last_code):
            lacking = _("Type the code that the host's screen shows.")
        button = room.cut_bottom(44, 10).cut_right(190)
        gui.button(button, _("Join"), self._join, primary=True, default=True, disabled=lacking, size=19)
        words = _(
            "If you were cut off from a battle, join it again under the same name to take your seat back."
        )
        gui.paragraph(room, words, 16, "quiet", terms=False)

    def _found(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("On your network"))
        if not self.games:
            notice(gui, room, _("Looking for games. If yours does not appear, type its address."))
        games = sorted(self.games.items())
        for index, box in gui.rows(room, "games", len(games), 54, 2):
            at, game = games[index]
            seats = ngettext("{count} free seat", "{count} free seats", game.free).format(count=game.free)
            facts = [game.host, seats if game.version == DIALECT else _("another version"), str(at)]
            chosen = str(at) == self.app.settings.last_address
            note = " · ".join(filter(None, facts))
            gui.item(box, game.battle, partial(self._pick, at), selected=chosen, note=note)

"""The screens of network play. Host and guests are joined directly, so that no socket is opened."""

from game.net.addresses import Address
from game.net.discovery import Advert
from game.net.hosting.host import Host
from game.net.joining.guest import Guest
from game.net.protocol import CHAT_LIMIT, DIALECT, NAME_LIMIT, Chat, Point, Ready, SetClock
from game.play.skirmish.draft import Draft
from game.play.skirmish.plan import Band, SkirmishPlan
from game.ui.app import App
from game.ui.net.joining import JoinScreen
from game.ui.net.lobby import LobbyScreen
from game.ui.net.opening import HostScreen
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME
from tools.stress.direct import DirectLine


def _gather(app: App, awkward: bool, own: bool) -> tuple[LobbyScreen, list[Guest]]:
    bands = tuple(Band("human", team) for team in range(4 if awkward else 2))
    host = Host(Draft(SkirmishPlan(bands, points=60).with_room()).plan, {}, "K7MPQ4", seed=3, autosave=False)
    names = [LONG_NAME[:NAME_LIMIT]] * 6 if awkward else ["Maud", "Osric", "Wat"]
    guests = [Guest(DirectLine(host, owner=not n), "K7MPQ4", name) for n, name in enumerate(names)]
    app.push(lobby := LobbyScreen(app, guests[not own]))
    lobby.address = "192.168.1.20:47821" * own
    guests[0].send(SetClock(60))
    guests[1].send(Chat((f"{LONG_NAME} " * 9)[:CHAT_LIMIT] if awkward else "Ready?"))
    return lobby, guests


def _settle(app: App, lobby: LobbyScreen) -> None:
    while not lobby.guest.line.inbox.empty():
        lobby.keep_up(0)


@row
def net_host(app: App, awkward: bool) -> None:
    app.push(HostScreen(app))


@row
def net_join(app: App, awkward: bool) -> None:
    battle, name = (LONG_NAME, LONG_NAME[:NAME_LIMIT]) if awkward else ("My Battle", "Maud")
    game = Advert("atbay", DIALECT, 47821, battle, name, 1)
    games = {Address("127.0.0.1", port): game for port in range(1, 12 if awkward else 3)}
    app.push(JoinScreen(app, lambda: games))


@row
def net_lobby(app: App, awkward: bool) -> None:
    lobby, guests = _gather(app, awkward, own=True)
    guests[1].close()
    _settle(app, lobby)


@row
def net_guest_lobby(app: App, awkward: bool) -> None:
    _settle(app, _gather(app, awkward, own=False)[0])


@row
def net_battle(app: App, awkward: bool) -> None:
    lobby, guests = _gather(app, awkward, own=True)
    for guest in reversed(guests):
        guest.send(Ready(True))
    guests[1].close()
    guests[0].send(Point((5, 5)))
    _settle(app, lobby)


@row
def net_players(app: App, awkward: bool) -> None:
    net_battle(app, awkward)
    app.top.open_chat()  # type: ignore[attr-defined]

"""Network play by mouse and keys. The window is one end, and the test the other."""

import time

import pytest

from game.model.events import Answered
from game.model.orders import END
from game.model.record import fold
from game.net.joining.guest import Guest
from game.net.joining.line import Dialler
from game.net.protocol import Chat, Chatted, Pointed, Ready
from game.play.saves import list_replays, open_save
from game.ui.net.battle import SharedBattleScreen
from game.ui.net.lobby import LobbyScreen
from game.ui.net.opening import host_it
from game.ui.screens.result import ResultScreen
from tests.net.games import CODE, RUSH, Game, Tapped, lane
from tests.ui.driver import Driver, leave_unpainted


@pytest.fixture
def window(monkeypatch):
    leave_unpainted(monkeypatch)
    driver = Driver(blind=True)
    driver.app.settings.animation_speed = 8
    yield driver
    driver.app.close()


def sit(window, game, **wish):
    window.app.push(LobbyScreen(window.app, Guest(Tapped(game.host), CODE, "Ann", **wish)))
    window.until(lambda: "Briefing" in window.labels())


def test_a_guest_is_asked_in_anothers_move_and_can_talk_and_ping(window):
    game = Game(seed=1)
    window.app.settings.policies = {"opportunity": "ask"}
    bo = game.join("Bo", "raiders")
    bo.send(Ready(True))
    sit(window, game)
    window.tab_to("Ready")
    window.press("return")
    window.until(lambda: window.shows("Waiting for Bo"))
    game.settle()
    bo.send(Chat("{0} here I come"))
    bo.mirror.answer(RUSH)
    window.until(lambda: window.top.command.prompt)
    assert window.shows("Waiting for you") and window.shows("Bo: {0} here I come")
    asked = game.state
    window.click("Ping")
    window.click(window.top.board.camera.rect_of((3, 0)).center)
    window.act("chat")
    window.step()
    window.press("2")
    window.type("2")
    window.press("return")
    game.settle()
    assert list(bo.news)[1:] == [Pointed("Ann", (3, 0)), Chatted("Ann", "2")] and game.state == asked
    window.press("2")
    assert Answered("marta", "opportunity", "no") in game.host.bout.session.events


def test_a_watcher_sees_the_end_and_keeps_a_replay_that_opens(window):
    game = Game(lane(more="hp = 1"), seed=1)
    game.begin()
    guest = Guest(Tapped(game.host), CODE, "Cy")
    window.app.push(LobbyScreen(window.app, guest))
    window.until(lambda: isinstance(window.top, SharedBattleScreen))
    game.play()
    window.until(lambda: isinstance(window.top, ResultScreen))
    (replay,) = list_replays()
    save = open_save(replay.path)
    assert fold(save.scenario, save.history) == game.state and not save.state.dice.key


def test_hosting_from_the_window_until_it_is_left(window):
    def until(done):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, window.texts()
            bo.pump(0.01)
            window.step(1, 0.1)

    host_it(window.app, lane())
    server = window.top.server
    assert server.address.host == "127.0.0.1"
    bo = Guest(Dialler(server.address), server.host.door.code, "Bo")
    until(lambda: bo.chair)
    bo.send(Ready(True))
    until(lambda: "Start" in window.labels() and not window.widget("Start").disabled)
    window.click("Start")
    until(lambda: bo.mirror and window.shows("Waiting for Bo"))
    bo.mirror.answer(END)
    until(lambda: window.top.command.intent)
    window.press("escape")
    window.click("Quit to title")
    window.click("Leave")
    until(lambda: bo.parted)
    window.click("Continue")
    assert "Host it again" in window.labels()
    window.click("Play it here")
    assert window.top.session.state.turn.unit == "marta" and "hosted" not in window.top.session.notes

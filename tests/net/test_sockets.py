"""Real connections, on 127.0.0.1 and ports that the system picks."""

import json
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.cli.app import app
from game.net.addresses import Address, NetworkError, parse_address
from game.net.discovery import Seeker
from game.net.hosting.host import Host
from game.net.hosting.server import Server
from game.net.joining.guest import Guest
from game.net.joining.line import Dialler
from game.net.protocol import DIALECT, LARGEST_REQUEST
from game.net.refusals import denial_text
from tests.net.games import CODE, TEXT, lane

PATIENCE = 60


@pytest.fixture
def serve():
    servers = []

    def serve(greeting=PATIENCE, levels=None):
        host = Host(lane(), levels or {}, CODE, seed=1, autosave=False)
        servers.append(Server(host, Address("127.0.0.1", 0), greeting))
        servers[-1].start()
        return servers[-1]

    yield serve
    for server in servers:
        server.close()
        assert not server.thread.fault


def until(guest, done):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline
        guest.pump(0.05)


def raw(server, **options):
    return connect(f"ws://{server.address}", proxy=None, open_timeout=PATIENCE, **options)


def test_an_oversized_message_ends_only_its_own_connection(serve):
    server = serve()
    ann, bo = (Guest(Dialler(server.address), CODE, name) for name in ("Ann", "Bo"))
    until(ann, lambda: ann.room and all(chair.here for chair in ann.room.chairs))
    until(bo, lambda: bo.connected)
    bo.line.send(b" " * (LARGEST_REQUEST + 1))
    until(bo, lambda: bo.parted)
    assert bo.parted == denial_text("oversized")
    until(ann, lambda: sum(chair.here for chair in ann.room.chairs) == 1)
    server.close()
    until(ann, lambda: ann.parted)
    assert ann.parted == denial_text("closed")


def test_a_silent_connection_is_told_and_closed(serve):
    with raw(serve(greeting=0.05)) as connection:
        assert json.loads(connection.recv(PATIENCE))["code"] == "silent"
        with pytest.raises(ConnectionClosed):
            connection.recv(PATIENCE)


def test_a_web_page_is_not_let_in(serve):
    with pytest.raises(InvalidStatus, match="403"), raw(serve(), origin="http://127.0.0.1"):
        pass


def test_a_game_is_found_and_does_not_give_its_code_away(serve):
    server = serve()
    seeker, deadline = Seeker(server.found_at), time.monotonic() + PATIENCE
    while not (games := seeker.games()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    seeker.close()
    advert = games[server.address]
    assert (advert.battle, advert.free, advert.version) == ("The Lane", 2, DIALECT) and CODE not in repr(
        advert
    )


def test_addresses():
    assert parse_address(" LocalHost:5 ") == ("localhost", 5) and parse_address("[::1]") == ("::1", 47821)
    for text in ("", "a b", "a:70000", "ws://a", "a:b"):
        with pytest.raises(NetworkError):
            parse_address(text)
    assert not Address("192.0.2.1", 1).loopback and Address("127.0.0.1", 1).loopback


def test_the_two_commands(tmp_path):
    (path := tmp_path / "lane.toml").write_text(TEXT.format(top="", more=""))
    # The downloads have neither of these.
    main = "import sys; sys.modules.update(ssl=None, _hashlib=None); from game.cli import main; main()"
    flags = f"--bind 127.0.0.1 --port 0 --code {CODE} --seed 1 --ai raiders=recruit --no-window"
    command = [sys.executable, "-c", main, "host", path, *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as host:
        try:
            join = ["join", host.stderr.readline().split()[2], "--ai", "recruit", "--no-window", "--code"]
            for wrong, why in [(["no"], "wrong_code"), ([CODE, "--side", "raiders"], "seat_taken")]:
                turned = CliRunner().invoke(app, join + wrong)
                assert (turned.exit_code, turned.stdout, turned.stderr.strip()) == (2, "", denial_text(why))
            guest = CliRunner().invoke(app, [*join, CODE, "--side", "watch"])
            printed, _ = host.communicate(timeout=PATIENCE)
        finally:
            host.kill()
    assert (host.returncode, guest.exit_code, guest.stdout) == (0, 0, printed)
    last = json.loads(printed.splitlines()[-1])
    assert last["event"] == "state" and (last["winner"] or last["drawn"])


def test_a_program_can_play_through_standard_input(serve):
    server = serve(levels={"watch": "recruit"})
    join = ["join", str(server.address), "--code", CODE, "--side", "raiders", "--no-window"]
    result = CliRunner().invoke(app, join, input="snag attack marta\nsnag move g2\n")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    told = [it.get("code") or it.get("text") or it["unit"] for it in events if it["event"] in _TALK]
    assert told == ["snag", "out_of_reach", "snag", "snag move g2", "snag"]
    assert result.exit_code == 2 and "ended before the battle" in result.stderr


_TALK = ("question", "refused", "order")


def test_a_port_that_is_taken_is_a_clear_error(serve):
    port = str(serve().address.port)
    result = CliRunner().invoke(app, ["host", "duel", "--bind", "127.0.0.1", "--port", port, "--no-window"])
    assert result.exit_code == 2 and f"cannot listen at 127.0.0.1:{port}" in result.stderr

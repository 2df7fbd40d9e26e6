"""A host and its guests, which can be killed and started again: as objects here, or as real processes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.ai.levels import choose
from game.model.components import Level
from game.net.addresses import Address
from game.net.hosting.host import Host
from game.net.hosting.keeping import last_hosted
from game.net.hosting.server import Server
from game.net.joining.guest import Guest
from game.net.joining.line import Dialler
from game.net.protocol import Ready, Standing
from game.play.saves import open_save
from game.play.session import Session
from game.storage.scenario import load_scenario
from tools.stress.network.relay import LOOPBACK, Relay

CODE = "STRESS"


def _outcome(session: Session) -> object:
    return session.state, list(session.events)


class HostHere:
    """Its kill cuts every line with no goodbye, and throws away all that it writes afterwards."""

    def __init__(self, battle: Path, computers: dict[str, Level]) -> None:
        self._battle, self._computers = battle, computers
        self.port: int | None = None
        self._start()

    def _start(self) -> None:
        scenario = load_scenario(self._battle)
        save = last_hosted(scenario.name, CODE)
        host = Host(open_save(save) if save else scenario, self._computers, CODE)
        self._server = Server(host, Address(LOOPBACK, 0))
        self._server.start()
        self.port = self._server.address.port

    def kill(self, relay: Relay) -> None:
        self.port, home = None, Path(os.environ["ATBAY_HOME"])
        relay.cut_all()
        left = home.with_name("left")
        self._server.do(lambda now: shutil.copytree(home, left))
        self._server.do(lambda now: self._server.thread.stop())
        self._server.thread.wait()
        self.tend()
        shutil.rmtree(home)
        left.rename(home)
        self._start()

    def tend(self) -> None:
        if self._server.thread.fault:
            raise self._server.thread.fault

    @property
    def outcome(self) -> object:
        bout = self._server.host.bout
        return _outcome(bout.session) if bout and bout.session.state.ended else None

    def close(self) -> None:
        self.port = None
        self._server.close()


class GuestHere:
    """Its kill forgets all that it knew but the address, the code and its side."""

    def __init__(self, address: Address, side: str | None) -> None:
        self._address, self._side = address, side
        self.retries = 0
        self._start()

    def _start(self) -> None:
        self._guest = Guest(Dialler(self._address), CODE, self._side or "", self._side, not self._side)
        self._first: Session | None = None

    def kill(self, relay: Relay) -> None:
        self._guest.close()
        self._start()

    def tend(self) -> None:
        guest = self._guest
        if not guest.pump():
            return
        if guest.parted:
            # The host may not yet have seen that its last connection is dead.
            assert not guest.room, guest.parted
            self.retries += 1
            guest.close()
            self._start()
        elif mirror := guest.mirror:
            self._first = self._first or mirror
            assert mirror is self._first, "what a guest had seen was taken back"
            while mirror.poll():
                pass
            guest.stand(Standing({"opportunity": "always", "ward": "always_ask", "open": "standing"}))
            if not mirror.awaits_computer and mirror.state.question:
                mirror.answer(choose(mirror.state, "recruit", 0))
        elif guest.connected and guest.chair and not guest.chair.ready:
            guest.send(Ready(True))

    @property
    def outcome(self) -> object:
        mirror = self._guest.mirror
        return _outcome(mirror) if mirror and mirror.state.ended else None

    def close(self) -> None:
        self._guest.close()


class _Command:
    """`atbay` in a process of its own, which is killed with SIGKILL."""

    def __init__(self, name: str, *arguments: str) -> None:
        self._out, self._errors = (
            Path(os.environ["ATBAY_HOME"]).with_name(name + end) for end in (".out", ".err")
        )
        self._arguments = (*arguments, "--code", CODE, "--no-window")
        self._start()

    def _start(self) -> None:
        command = [sys.executable, "-c", "from game.cli import main; main()", *self._arguments]
        with self._out.open("wb") as out, self._errors.open("wb") as errors:
            self._process = subprocess.Popen(command, stdout=out, stderr=errors)

    def kill(self, relay: Relay) -> None:
        self.close()
        self._start()

    def _last_state(self) -> object:
        lines = self._out.read_text(encoding="utf-8").split("\n")[:-1]
        last = json.loads(lines[-1]) if lines else {}
        return last if last.get("event") == "state" and (last["winner"] or last["drawn"]) else None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


class HostProcess(_Command):
    def __init__(self, battle: Path, computers: dict[str, Level]) -> None:
        seats = [f"--ai={side}={level}" for side, level in computers.items()]
        super().__init__("host", "host", str(battle), "--bind", LOOPBACK, "--port", "0", "--resume", *seats)
        self._ending: object = None

    @property
    def port(self) -> int | None:
        """Only while it runs, since the port may then be anyone's."""
        first, whole, _rest = self._errors.read_text(encoding="utf-8").partition("\n")
        return int(first.split()[2].rpartition(":")[2]) if whole and self._process.poll() is None else None

    def tend(self) -> None:
        """One that has finished is started again, for a guest who was killed just before it printed."""
        if (status := self._process.poll()) is not None:
            assert status == 0, self._errors.read_text(encoding="utf-8")
            self._ending = self._last_state()
            self._start()

    @property
    def outcome(self) -> object:
        return self._last_state() or self._ending


class GuestProcess(_Command):
    def __init__(self, address: Address, side: str | None) -> None:
        seat = ("--side", side, "--name", side, "--ai", "recruit") if side else ("--watch",)
        super().__init__(side or "watcher", "join", str(address), *seat)
        self.retries = 0

    def tend(self) -> None:
        if status := self._process.poll():
            assert status == 2 and not self._out.stat().st_size, self._errors.read_text(encoding="utf-8")
            self.retries += 1
            self._start()

    @property
    def outcome(self) -> object:
        return self._last_state() if self._process.poll() == 0 else None

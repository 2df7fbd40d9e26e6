"""A guest joined straight to a `Host`, with no socket and no thread, for tests and screenshots."""

from collections.abc import Callable
from queue import SimpleQueue

from game.net.hosting.host import Host
from game.net.hosting.seating import Visitor
from game.net.hosting.server import InwardWire
from game.net.joining.line import Cut


class DirectLine:
    def __init__(self, host: Host, owner: bool = False, clock: Callable[[], float] = float) -> None:
        self.host, self.inbox, self._clock = host, SimpleQueue[bytes | Cut](), clock
        self.visitor = Visitor(InwardWire(self.inbox), owner)

    def open(self, hello: Callable[[], bytes]) -> None:
        self.send(hello())

    def send(self, data: bytes) -> None:
        self.host.hear(self.visitor, data, self._clock())
        self.host.tick(self._clock())

    def check(self) -> None:
        pass

    def close(self) -> None:
        self.host.leave(self.visitor, self._clock())
        if self.visitor.owner:
            self.host.close()
        else:
            self.host.tick(self._clock())

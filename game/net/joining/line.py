"""A guest's connection, in a thread of its own, which dials again whenever it is cut.

It drives the library's bare protocol. The ready-made client would follow a stranger's redirects, and needs
the `ssl` module, which the downloads leave out.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.uri import WebSocketURI

from game.net.addresses import Address, check_reach
from game.net.background import Background
from game.net.protocol import FOR_GOOD, SILENCE
from game.net.refusals import denial_text
from game.storage.saves import SIZE_LIMIT
from game.words.translation import _

_DIALLING, _SOONEST, _LATEST = 5.0, 0.05, 2.0
_BACKLOG, _LARGE = 256, 2**20
"""Messages that may wait to be read before the host is made to wait too, and the size of a large one."""


class Cut(NamedTuple):
    """The connection is gone. With a `cause`, it will not be dialled again."""

    cause: str = ""


class GuestLine(Protocol):
    inbox: SimpleQueue[bytes | Cut]

    def open(self, hello: Callable[[], bytes]) -> None: ...
    def send(self, data: bytes) -> None: ...
    def check(self) -> None:
        """Raise what has gone wrong in its thread."""

    def close(self) -> None: ...


class Dialler:
    def __init__(self, address: Address, first: float = 3.0, again: float = float("inf")) -> None:
        """It keeps trying for so many seconds: at `first`, and `again` once it has been cut."""
        check_reach(address)
        self.address, self._first, self._again = address, first, again
        self.inbox = SimpleQueue[bytes | Cut]()
        self._put: Callable[[bytes], None] | None = None
        self._heard = False

    def open(self, hello: Callable[[], bytes]) -> None:
        self._hello, self._thread = hello, Background(self._keep_up)
        self._thread.start()

    def send(self, data: bytes) -> None:
        """Lost, if the line is down."""
        self._thread.call(lambda: self._put and self._put(data))

    def check(self) -> None:
        if self._thread.fault:
            raise self._thread.fault

    def close(self) -> None:
        self._thread.stop()
        self._thread.wait(0.5)  # a name that is being looked up cannot be interrupted

    async def _keep_up(self) -> None:
        until, pause = time.monotonic() + self._first, _SOONEST
        cause = _("No game answers at {address}.").format(address=self.address)
        while True:
            self._heard = False
            try:
                if ending := await self._converse():
                    cause = ending
                    break
            except (OSError, UnicodeError):
                pass
            if self._heard:
                until, pause = time.monotonic() + self._again, _SOONEST
                cause = _("The host has gone, and did not come back.")
                self.inbox.put(Cut())
            if time.monotonic() >= until:
                break
            await asyncio.sleep(pause)
            pause = min(_LATEST, 2 * pause)
        self.inbox.put(Cut(cause))

    async def _converse(self) -> str:
        """One connection. Returns why there is to be no other, if there is not."""
        async with asyncio.timeout(_DIALLING):
            reader, writer = await asyncio.open_connection(*self.address)
        uri = WebSocketURI(False, *self.address, "/", "")
        protocol = ClientProtocol(
            uri, max_size=SIZE_LIMIT, logger=logging.Logger("atbay.net", logging.CRITICAL)
        )
        parts, backlog = bytearray(), _BACKLOG

        def flush() -> None:
            if not writer.is_closing():
                writer.write(b"".join(protocol.data_to_send()))

        def put(data: bytes) -> None:
            if protocol.state is State.OPEN:
                protocol.send_text(data)
                flush()

        try:
            protocol.send_request(protocol.connect())
            while not (protocol.close_rcvd or protocol.close_sent or protocol.handshake_exc):
                flush()
                while self.inbox.qsize() > backlog:
                    await asyncio.sleep(_SOONEST)
                async with asyncio.timeout(SILENCE if self._heard else _DIALLING):
                    await writer.drain()
                    if not (data := await reader.read(2**16)):
                        return ""
                protocol.receive_data(data)
                for event in protocol.events_received():
                    if not isinstance(event, Frame):
                        self._put = put
                        put(self._hello())
                    elif event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                        parts += event.data
                        if event.fin:
                            self._heard, backlog = True, 0 if len(parts) > _LARGE else _BACKLOG
                            self.inbox.put(bytes(parts))
                            parts.clear()
            flush()
        finally:
            self._put = None
            writer.close()
        if protocol.handshake_exc:
            return _("What answers at {address} is not a game of At Bay.").format(address=self.address)
        close = protocol.close_rcvd or protocol.close_sent
        endings = {FOR_GOOD: "closed", CloseCode.MESSAGE_TOO_BIG: "oversized"}
        return denial_text(endings.get(close.code, "")) if close else ""

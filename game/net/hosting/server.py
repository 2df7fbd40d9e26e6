"""A host's sockets, in a thread of their own. Nothing else calls the `Host` once this has it."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from game.net.addresses import Address, NetworkError, check_reach, discovery_address
from game.net.background import Background
from game.net.discovery import CALL
from game.net.hosting.host import Host
from game.net.hosting.seating import Visitor
from game.net.protocol import FOR_GOOD, HEARTBEAT, LARGEST_REQUEST, SILENCE
from game.storage.saves import SIZE_LIMIT
from game.words.translation import _

GREETING = 5.0
"""Seconds that a connection has to say hello."""
_STRANGERS = 8
"""Connections from one address that have yet to."""
_BUSY, _IDLE, _PARTING = 0.02, 0.25, 2.0
_UNHEARD = logging.Logger("atbay.net", logging.CRITICAL)
"""The library would print a traceback for each stray connection."""


class _Socket:
    """A `Wire` that queues what is sent, so that one slow guest holds up no other."""

    def __init__(self, connection: ServerConnection) -> None:
        self._connection, self.address = connection, str(connection.remote_address[0])
        self._queue, self._queued = asyncio.Queue[bytes | None](), 0

    def send(self, data: bytes) -> None:
        self._queued += len(data)
        if self._queued > SIZE_LIMIT:
            self._connection.transport.abort()
        else:
            self._queue.put_nowait(data)

    def close(self) -> None:
        self._queue.put_nowait(None)

    async def write(self) -> None:
        with suppress(ConnectionClosed):
            while (data := await self._queue.get()) is not None:
                await self._connection.send(data, text=True)
                self._queued -= len(data)
            await self._connection.close(FOR_GOOD)


class _Beacon(asyncio.DatagramProtocol):
    def __init__(self, host: Host) -> None:
        self._host = host

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def datagram_received(self, data: bytes, addr: Any) -> None:
        if data == CALL and len(answer := msgspec.json.encode(self._host.advert())) <= len(CALL):
            self._transport.sendto(answer, addr)


class Server:
    def __init__(self, host: Host, bind: Address, greeting: float = GREETING) -> None:
        """Takes the port, or raises `NetworkError`. Nobody is heard until `start`."""
        check_reach(bind)
        self.host, self._greeting = host, greeting
        try:
            family = socket.AF_INET6 if ":" in bind.host else socket.AF_INET
            self._listener = socket.create_server(bind, family=family)
        except (OSError, UnicodeError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise NetworkError(
                _("The game cannot listen at {address}: {cause}").format(address=bind, cause=cause)
            ) from error
        self.address = Address(*self._listener.getsockname()[:2])
        host.port = self.address.port
        self._beacon: socket.socket | None = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.found_at: Address | None = None
        """Where it answers those who look for games; None if another host here already does."""
        try:
            self._beacon.bind((self.address.host, discovery_address().port))
            self.found_at = Address(*self._beacon.getsockname())
        except OSError:
            self._beacon.close()
            self._beacon = None
        self._sockets: dict[Visitor, asyncio.Task[None]] = {}
        self._work = asyncio.Queue[Callable[[float], object]]()
        self.thread = Background(self._serve)

    def start(self) -> None:
        self.thread.start()

    def close(self) -> None:
        self.thread.stop()
        self.thread.wait()

    def do(self, work: Callable[[float], object]) -> None:
        """From any thread: have the host's own call `work` with the time."""
        self.thread.call(self._work.put_nowait, work)

    async def _serve(self) -> None:
        host, beacon = self.host, None
        if self._beacon:
            loop = asyncio.get_running_loop()
            beacon, _protocol = await loop.create_datagram_endpoint(partial(_Beacon, host), sock=self._beacon)
        server = await serve(
            self._attend,
            sock=self._listener,
            origins=[None],  # a web page that a player has open may not call
            compression=None,
            max_size=LARGEST_REQUEST,
            open_timeout=max(GREETING, self._greeting),
            ping_interval=HEARTBEAT,
            ping_timeout=SILENCE,
            close_timeout=_PARTING,
            server_header=None,
            logger=_UNHEARD,
        )
        try:
            while True:
                work = None
                with suppress(TimeoutError):
                    async with asyncio.timeout(_BUSY if host.bout and host.bout.thinking else _IDLE):
                        work = await self._work.get()
                if work:
                    work(time.monotonic())
                host.tick(time.monotonic())
        finally:
            server.server.close()
            if beacon:
                beacon.close()
            host.close()
            if writers := [task for visitor, task in self._sockets.items() if visitor.sent_away]:
                await asyncio.wait(writers, timeout=_PARTING)

    async def _attend(self, connection: ServerConnection) -> None:
        host, wire = self.host, _Socket(connection)
        visitor, heard = Visitor(wire), asyncio.Event()

        def hear(data: bytes | str, now: float) -> None:
            host.hear(visitor, data, now)
            heard.set()

        waiting = sum(each.wire.address == wire.address and not each.name for each in self._sockets)
        self._sockets[visitor] = writer = asyncio.create_task(wire.write())
        try:
            if waiting >= _STRANGERS:
                host.deny(visitor, "full", True, 0)
            while not visitor.sent_away:
                try:
                    async with asyncio.timeout(None if visitor.name else self._greeting):
                        data = await connection.recv()
                except TimeoutError:
                    host.deny(visitor, "silent", True, 0)
                else:
                    # One at a time, so that a flood waits in its own socket.
                    heard.clear()
                    self._work.put_nowait(partial(hear, data))
                    await heard.wait()
            await asyncio.wait([writer], timeout=_PARTING)
        except ConnectionClosed:
            pass
        finally:
            writer.cancel()
            del self._sockets[visitor]
            self._work.put_nowait(partial(host.leave, visitor))


class OwnLine:
    """The line from the host's own window, which needs no socket. Closing it closes the game."""

    def __init__(self, server: Server) -> None:
        self.server, self.inbox = server, SimpleQueue[Any]()
        self._visitor = Visitor(InwardWire(self.inbox), owner=True)

    def open(self, hello: Callable[[], bytes]) -> None:
        self.server.host.hear(self._visitor, hello(), time.monotonic())
        self.server.start()

    def send(self, data: bytes) -> None:
        self.server.do(partial(self.server.host.hear, self._visitor, data))

    def check(self) -> None:
        if self.server.thread.fault:
            raise self.server.thread.fault

    def close(self) -> None:
        self.server.close()


class InwardWire:
    address = ""

    def __init__(self, inbox: SimpleQueue[Any]) -> None:
        self.send: Callable[[bytes], None] = inbox.put

    def close(self) -> None:
        pass

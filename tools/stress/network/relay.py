"""A bad network between the guests and their host."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from random import Random
from threading import Event

from game.net.addresses import Address
from game.net.background import Background

LOOPBACK = "127.0.0.1"


class Relay:
    """Passes bytes on late and in pieces. A drop cuts a connection in the middle of one."""

    def __init__(self, seed: int, host_port: Callable[[], int | None]) -> None:
        self._random, self._host_port = Random(seed), host_port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.address = Address(*self._listener.getsockname())
        self.passed = self.drops = 0
        self.drop_next = False
        self._open: set[asyncio.StreamWriter] = set()
        self._thread = Background(self._serve)
        self._thread.start()

    async def _serve(self) -> None:
        async with await asyncio.start_server(self._attend, sock=self._listener):
            try:
                await asyncio.Event().wait()
            finally:
                self._cut_all()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ends = [writer]
        with suppress(OSError, asyncio.CancelledError):
            if port := self._host_port():
                answers, onward = await asyncio.open_connection(LOOPBACK, port)
                ends.append(onward)
                self._open.update(ends)
                await asyncio.gather(self._pass(reader, onward, ends), self._pass(answers, writer, ends))
        for end in ends:
            end.close()
            self._open.discard(end)

    async def _pass(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, ends: list[asyncio.StreamWriter]
    ) -> None:
        random = self._random
        with suppress(OSError):
            while data := await source.read(random.choice((700, 2**16, 2**16, 2**16))):
                await asyncio.sleep(random.uniform(0, 0.3 if random.random() < 0.02 else 0.01))
                if sink.is_closing():
                    break
                self.passed += 1
                if self.drop_next:
                    self.drop_next, self.drops = False, self.drops + 1
                    sink.write(data[: random.randrange(len(data))])
                    for end in ends:
                        end.transport.abort()
                    break
                sink.write(data)
        sink.close()

    def _cut_all(self) -> None:
        for end in self._open:
            end.transport.abort()

    def cut_all(self) -> None:
        """Whatever is on its way is lost."""
        done = Event()
        self._thread.call(self._cut_all)
        self._thread.call(done.set)
        done.wait()

    def close(self) -> None:
        self._thread.stop()
        self._thread.wait()

"""Finding games on the local network: a guest calls out over UDP, and each host answers it alone."""

import socket
import time
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.net.addresses import EVERY_ADDRESS, Address, discovery_address
from game.net.protocol import NAME_LIMIT, tidy

CALL = b"atbay?".ljust(512)
"""No shorter than any answer, so that a forged call gains its sender nothing."""
TITLE_LIMIT = 48
_EVERY, _FORGOTTEN, _MOST = 1.0, 3.5, 32


class Advert(Struct, frozen=True):
    """All that a host tells someone who has no code."""

    game: Literal["atbay"]
    version: Annotated[str, Meta(max_length=32)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    battle: Annotated[str, Meta(max_length=TITLE_LIMIT)]
    host: Annotated[str, Meta(max_length=NAME_LIMIT)]
    free: Annotated[int, Meta(ge=0, le=4)]


def _caller() -> socket.socket:
    caller = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    caller.setblocking(False)
    caller.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, not discovery_address().loopback)
    return caller


def own_address(bound: Address) -> Address:
    """What to tell a friend. To connect a UDP socket sends nothing, but picks its own address."""
    if bound.host == EVERY_ADDRESS:
        with suppress(OSError), _caller() as caller:
            caller.connect(discovery_address())
            return Address(caller.getsockname()[0], bound.port)
    return bound


class Seeker:
    """Never blocks. Where a call cannot go out, it finds nothing."""

    def __init__(self, where: Address) -> None:
        self._where, self._called = where, -_EVERY
        self._socket = _caller()
        self._socket.bind((where.host if where.loopback else EVERY_ADDRESS, 0))
        self._heard: dict[Address, tuple[Advert, float]] = {}

    def games(self) -> dict[Address, Advert]:
        now = time.monotonic()
        if now - self._called >= _EVERY and self._where.port:
            self._called = now
            with suppress(OSError):
                self._socket.sendto(CALL, self._where)
        self._heard = {at: heard for at, heard in self._heard.items() if now - heard[1] < _FORGOTTEN}
        for _ in range(_MOST):
            try:
                data, (sender, _port) = self._socket.recvfrom(len(CALL))
                advert = msgspec.json.decode(data, type=Advert)
            except OSError:
                break
            except (msgspec.MsgspecError, ValueError):
                continue
            if (at := Address(sender, advert.port)) in self._heard or len(self._heard) < _MOST:
                shown = msgspec.structs.replace(advert, battle=tidy(advert.battle), host=tidy(advert.host))
                self._heard[at] = shown, now
        return {at: advert for at, (advert, _when) in self._heard.items()}

    def close(self) -> None:
        self._socket.close()

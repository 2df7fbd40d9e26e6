"""Where a game listens and looks, and the code that lets a guest in."""

import ipaddress
import os
import re
import secrets
from typing import NamedTuple

from game.words.translation import _

PORT = 47821
"""TCP for the game, and UDP for finding it."""
EVERY_ADDRESS = "0.0.0.0"
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None can be taken for another."""
_FORM = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<host>[a-z0-9_.-]{1,253}))(?::(?P<port>[0-9]{1,5}))?")


class NetworkError(Exception):
    """A game cannot be hosted or joined. The message says why."""


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def parse_address(text: str, port: int = PORT) -> Address:
    found = _FORM.fullmatch(text.strip().lower())
    if not found or int(found["port"] or 0) > 65535:
        raise NetworkError(_("Write the address as the host's screen shows it, such as 192.168.1.20:47821."))
    return Address(found["six"] or found["host"], int(found["port"] or port))


def usual_bind() -> Address:
    return parse_address(os.environ.get("ATBAY_BIND") or EVERY_ADDRESS)


def discovery_address() -> Address:
    """Where a guest asks who is hosting. A game that is kept to this machine asks only there."""
    bind = usual_bind()
    return parse_address(
        os.environ.get("ATBAY_DISCOVERY") or (bind.host if bind.loopback else "255.255.255.255")
    )


def check_reach(address: Address) -> None:
    if usual_bind().loopback and not address.loopback:
        raise NetworkError(_("ATBAY_BIND keeps this game to this machine, so it cannot use that address."))


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _letter in range(6))


def plain_code(code: str) -> bytes:
    """Letter case, spaces and hyphens do not count."""
    return re.sub(r"[\s-]", "", code).casefold().encode(errors="replace")

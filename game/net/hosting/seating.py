"""Who is at a hosted game, and in which seat."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from game.model.components import Level
from game.net.hosting.door import Allowance
from game.net.protocol import NAME_LIMIT, Chair, Hello, tidy
from game.net.refusals import Denial
from game.storage.scenario import match
from game.words.translation import _

MESSAGES, MESSAGE_SECONDS = 40, 0.2
"""So many at once, and then one in so many seconds. Answers that are taken do not count."""


class Wire(Protocol):
    """One connection, as the host sees it. Neither call blocks."""

    address: str

    def send(self, data: bytes) -> None: ...
    def close(self) -> None: ...


@dataclass(eq=False)
class Visitor:
    wire: Wire
    owner: bool = False
    """Whether it is the host's own window."""
    name: str = ""
    ticket: str = ""
    ready: bool = False
    sent_away: bool = False
    allowance: Allowance = field(default_factory=lambda: Allowance(MESSAGES, MESSAGE_SECONDS))
    told: dict[type, object] = field(default_factory=dict)
    """The last message of each kind that is sent only when it changes."""


@dataclass
class SideSeat:
    side: str
    level: Level | None
    """The computer's, if the side is its own."""
    name: str = ""
    """Who sits here, or is waited for."""
    holder: Visitor | None = None
    stand_in: Level | None = None
    left_at: float | None = None

    @property
    def free(self) -> bool:
        return not (self.level or self.holder)

    @property
    def chair(self) -> Chair:
        holder = self.holder
        return Chair(
            self.side, self.level or self.stand_in, self.name, bool(holder), bool(holder and holder.ready)
        )


class Seats:
    def __init__(self, seats: Iterable[SideSeat]) -> None:
        self.all = list(seats)

    def of(self, visitor: Visitor) -> SideSeat | None:
        return next((seat for seat in self.all if seat.holder is visitor), None)

    def named(self, side: str) -> SideSeat:
        sides = {seat.side: seat for seat in self.all}
        if not (found := side if side in sides else match(side, sides)):
            raise Denial("no_such_side")
        return sides[found]

    def free_one(self, side: str) -> SideSeat:
        if not (seat := self.named(side)).free:
            raise Denial("seat_taken")
        return seat

    def wanted(self, hello: Hello, name: str) -> SideSeat | None:
        """With no side asked for: its own, or else one that waits for nobody, or else any."""
        if hello.watch:
            return None
        if hello.side:
            return self.free_one(hello.side)
        free = [seat for seat in self.all if seat.free]
        return min(free, key=lambda seat: (seat.name != name, bool(seat.name)), default=None)

    def take(self, visitor: Visitor, seat: SideSeat | None) -> None:
        if old := self.of(visitor):
            old.holder, old.name = None, ""
        visitor.ready = False
        if seat:
            seat.holder, seat.name, seat.stand_in, seat.left_at = visitor, visitor.name, None, None


def unique_name(wanted: str, others: Iterable[Visitor]) -> str:
    taken, name = {other.name.casefold() for other in others}, tidy(wanted) or _("Guest")
    names = (f"{name[: NAME_LIMIT - 3]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)

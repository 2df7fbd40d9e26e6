"""Hosting and joining with no window. Each gives the referee's reports as they happen, and the state last."""

import time
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue

from game.model.questions import Answer
from game.model.record import Change
from game.model.state import State
from game.net.addresses import NetworkError
from game.net.hosting.server import Server
from game.net.joining.guest import Guest
from game.net.joining.mirror import Mirror
from game.net.protocol import Denied, Ready
from game.net.refusals import denial_text
from game.play.referee import Report

LINGER = 10.0
"""Seconds for which a finished battle waits for a guest who has dropped, to be told how it ended."""
_NAP = 0.1


def hosted_reports(server: Server, warn: Callable[[str], object], linger: float = LINGER) -> Iterator[Report]:
    host, played = server.host, SimpleQueue[tuple[Sequence[Change], State]]()
    host.on_changes = lambda changes, state: played.put((changes, state))
    server.start()
    try:
        state = None
        while not (state and state.ended):
            if server.thread.fault:
                raise server.thread.fault
            if (saver := host.saver) and (fault := saver.fault()):
                warn(fault)
            try:
                changes, state = played.get(timeout=1)
            except Empty:
                continue
            yield from (event for change in changes for event in change.events)
        yield state
        until = time.monotonic() + linger
        while host.owed_the_ending and time.monotonic() < until:
            time.sleep(_NAP)
    finally:
        server.close()


def joined_reports(
    guest: Guest, decide: Callable[[State], Answer] | None, warn: Callable[[str], object]
) -> Iterator[Report]:
    """With no `decide` it watches. If the host goes back to a save, it gives the state there, and goes on.

    Raises `NetworkError` if it is turned away, or loses the host.
    """
    mirror: Mirror | None = None
    try:
        while True:
            guest.pump(1)
            while guest.news:
                if isinstance(news := guest.news.popleft(), Denied):
                    warn(news.text)
            if guest.mirror and guest.mirror is not mirror:
                yield from [guest.mirror.state] if mirror else guest.mirror.events
                mirror = guest.mirror
            while mirror and (beat := mirror.poll()):
                yield from beat.events
            if mirror and mirror.state.ended:
                yield mirror.state
                return
            if guest.parted:
                raise NetworkError(guest.parted)
            room, chair = guest.room, guest.chair
            if room and decide and not chair:
                raise NetworkError(denial_text("full"))
            if room and chair and guest.connected and room.phase == "lobby" and not chair.ready:
                guest.send(Ready(True))
            if mirror and decide and not mirror.awaits_computer:
                mirror.answer(decide(mirror.state))
    finally:
        guest.close()

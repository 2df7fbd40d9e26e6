"""All that leaves the host passes through here, so this is where the dice are cut out."""

from collections.abc import Iterable, Sequence

import msgspec

from game.model.record import Change
from game.net.hosting.bout import Bout
from game.net.hosting.seating import Visitor
from game.net.hosting.secrecy import public_change, public_scenario
from game.net.protocol import Joined, Played, Room, Setting, Tidings


def tell(visitors: Iterable[Visitor], message: Tidings) -> None:
    data = msgspec.json.encode(message)
    for visitor in visitors:
        visitor.wire.send(data)


def tell_if_new(visitor: Visitor, message: Setting | Room) -> None:
    if (told := visitor.told.get(type(message))) is not message and told != message:
        tell([visitor], message)
    visitor.told[type(message)] = message


class Herald:
    """Tells one battle: all of it to a newcomer, and what is new to the rest."""

    def __init__(self, bout: Bout) -> None:
        self._bout, self._public = bout, list[Change]()
        self._scenario, self._due = public_scenario(bout.session.scenario), bout.due

    @property
    def untold(self) -> Sequence[Change]:
        return self._bout.session.history[len(self._public) :]

    def publish(self, visitors: Iterable[Visitor], now: float) -> None:
        changes, seconds = self.untold, self._bout.seconds_left(now)
        public = tuple(map(public_change, changes))
        self._public += public
        if changes or self._due != self._bout.due:
            tell((each for each in visitors if each.told.get(Joined) is self), Played(public, seconds))
        self._due = self._bout.due

    def welcome(self, visitor: Visitor, side: str | None, now: float) -> bool:
        """Says whether it was a newcomer."""
        if new := visitor.told.get(Joined) is not self:
            visitor.told[Joined], bout = self, self._bout
            battle, history = bout.session.notes["battle"], tuple(self._public)
            tell(
                [visitor],
                Joined(battle, self._scenario, history, bout.openings(side), bout.seconds_left(now)),
            )
        return new

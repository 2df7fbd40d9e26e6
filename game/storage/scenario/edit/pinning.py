"""Writing down what a file leaves to the order of its fighters, when an edit would otherwise change it.

A fighter with no `id` is numbered among its like, and a side with no `seat` or `colour` takes them by when
its first fighter comes. So removing one fighter could hand its goals to the next, or the player to the foe.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from game.model.campaign import Difficulty
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match, normalise
from game.storage.scenario.read.scenario import Reading

Readings = Mapping[Difficulty, Reading]


def recasts(place: Place) -> bool:
    """Whether an edit here can change a made-up id, or the order of the sides."""
    return place[0] == "units" and (len(place) == 2 or place[2:] in (("type",), ("name",), ("side",)))


class Recasting:
    """An edit to the fighter at `edited`, in a file that read as `before` and mentions those `named`."""

    def __init__(self, before: Readings, edited: Place, removed: bool, named: set[str]) -> None:
        self._before, self._edited, self._removed, self._named = before, edited, removed, named

    def pins(self, after: Readings) -> dict[Place, Any]:
        """The keys to write so that all else means what it did."""
        ids = {
            (*place, "id"): old
            for place, old, new in self._changed(after)
            # One whose type is changed may as well be called after its new one, unless that matters.
            if self._removed or place != self._edited or self._matters(old, new)
        }
        return ids | dict(self._sides(after["normal"]))

    def check(self, after: Readings) -> None:
        """One id cannot be written for a fighter that has another at each difficulty."""
        for _, old, new in self._changed(after):
            if self._matters(old, new):
                raise EditError(f"This would change who `{old}` is. Give the fighters ids in a text editor.")

    def _matters(self, old: str, new: str) -> bool:
        return not self._named.isdisjoint((normalise(old), normalise(new)))

    def _changed(self, after: Readings) -> Iterator[tuple[Place, str, str]]:
        """Each fighter whose id is not what it was, at normal difficulty last."""
        for difficulty in sorted(after, key=lambda each: each == "normal"):
            for was, old in self._before[difficulty].cast.ids.items():
                if (place := self._moved(was)) and (new := after[difficulty].cast.ids.get(place, old)) != old:
                    yield place, old, new

    def _moved(self, place: Place) -> Place | None:
        if not self._removed or place[0] != "units" or int(place[1]) < int(self._edited[1]):
            return place
        return None if place == self._edited else ("units", int(place[1]) - 1)

    def _sides(self, after: Reading) -> Iterator[tuple[Place, str]]:
        for id, old in self._before["normal"].cast.sides.items():
            new, table = after.cast.sides.get(id), match(id, after.spec.sides)
            for key in ("seat", "colour"):
                # A side left with only its table will come last when it has a fighter again.
                emptied = table and not new and not getattr(after.spec.sides[table], key)
                if emptied or (new and getattr(new, key) != getattr(old, key)):
                    yield ("sides", id, key), getattr(old, key)

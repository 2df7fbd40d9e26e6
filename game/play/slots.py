"""Which files a battle autosaves to, and which other battles' autosaves may go."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.model.components import level_of
from game.model.events import Ordered
from game.play.saves import delete, newest_first, saves_folder
from game.storage.files import FileError
from game.storage.saves import Head, Save, Writer, read_head

TURNS_KEPT = 3
BATTLES_KEPT = 10
"""A battle's autosaves go only when this many newer battles have each cost the player as many orders."""


class Slots:
    """The autosaves of one line of play. Going back to an earlier save begins another, beside it."""

    def __init__(self, first: Save, stored: bool) -> None:
        """`first` is where play begins, and `stored` says whether it came from a file."""
        self._first, self._name = first, ""
        self._counted, self._orders = len(first.history) if stored else 0, 0
        self._paths: list[Path] = []
        self._room_made = False

    def _count(self, save: Save) -> int:
        """How many the player has given in this line, those taken back included."""
        own = {
            unit.profile.id for unit in save.scenario.everyone if not level_of(save.seats[unit.profile.side])
        }
        events = (event for change in save.history[self._counted :] for event in change.events)
        self._orders += sum(isinstance(event, Ordered) and event.unit in own for event in events)
        self._counted = len(save.history)
        return self._orders

    def _claim(self) -> None:
        """Go on with the autosaves that stopped just where this began, or else take a new name."""
        if self._name:
            return
        heads, first = dict(_newest_of_each()), self._first
        for name, head in heads.items():
            if head.state == first.state and head.notes.get("battle") == first.notes["battle"]:
                self._name, self._orders = name, head.label.orders or 0
                self._counted = 0 if head.label.orders is None else len(first.history)
                break
        else:
            self._name = f"auto-{secrets.token_hex(4)}"
        self._paths = newest_first(_paths(self._name))

    def write(self, writer: Writer, save: Save) -> None:
        """Over the slot that has waited longest."""
        self._claim()
        writer.write(self._paths[-1], replace(save, label=replace(save.label, orders=self._count(save))))
        self._paths.insert(0, self._paths.pop())
        if not self._room_made:
            self._room_made = True
            self._make_room()

    def clear(self) -> None:
        self._claim()
        for path in self._paths:
            delete(path)

    def _make_room(self) -> None:
        """Delete what newer battles have made needless. This one is the newest, whatever the clock says."""
        heads = sorted(_newest_of_each(), key=lambda each: each[0] != self._name)
        for number, (name, head) in enumerate(heads):
            if _outdone(head, [newer for _, newer in heads[:number]]):
                for path in _paths(name):
                    delete(path)


def _outdone(head: Head, newer: Sequence[Head]) -> bool:
    """Never true of a campaign's latest battle, nor of one from version 1, whose cost is not known."""
    cost, run = head.label.orders, head.notes.get("run")
    if cost is None or (run and all(each.notes.get("run") != run for each in newer)):
        return False
    return sum((each.label.orders or 0) >= cost for each in newer) >= BATTLES_KEPT


def _paths(name: str) -> list[Path]:
    return [saves_folder() / f"{name}-{slot + 1}.json" for slot in range(TURNS_KEPT)]


def _newest_of_each() -> Iterator[tuple[str, Head]]:
    """Each battle's name and last autosave, the newest first. One that cannot be read is left alone."""
    newest: dict[str, Path] = {}
    for path in newest_first(saves_folder().glob("auto-????????-?.json")):
        newest.setdefault(path.stem[:-2], path)
    for name, path in newest.items():
        with suppress(FileError):
            yield name, read_head(path)

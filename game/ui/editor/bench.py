"""What every part of the editor works on: the document, and a safe way to change it."""

from collections.abc import Callable
from typing import Any

from game.model.scenario import Colour
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.faults import Place
from game.storage.scenario.names import as_name, match
from game.storage.scenario.spec import SideSpec
from game.ui.kit.screen import Shell


class Bench:
    def __init__(self, app: Shell, document: Document) -> None:
        self.app = app
        self.document = document

    def edit(self, change: Callable[[], object], run: object = None) -> bool:
        """Make one step's changes, or else none and say why."""
        try:
            with self.document.step(run):
                change()
        except EditError as error:
            self.app.sounds.play("refuse")
            self.app.toast(str(error))
            return False
        return True

    def setter(self, *place: str | int, usual: object = "") -> Callable[[Any], bool]:
        """What a control calls to set one key. Its `usual` value is left out of the file."""
        return lambda value: self.edit(
            lambda: self.document.put(place, None if value == usual else value), place
        )

    def remove(self, place: Place) -> bool:
        return self.edit(lambda: self.document.put(place, None))

    @property
    def sides(self) -> dict[str, str]:
        """Each side's id and name."""
        return {id: self.side_spec(id).name or as_name(id) for id in edits.side_ids(self.document)}

    def side_spec(self, id: str) -> SideSpec:
        sides = self.document.spec.sides
        return sides.get(match(id, sides) or "", SideSpec())

    def colour(self, side: str | None) -> Colour:
        id = match(side or "", self.sides)
        return edits.side_colour(self.document, id) if id else "blue"

    @property
    def zones(self) -> dict[str, str]:
        return {id: id.replace("_", " ") for id in self.document.reading.scenario.zones}

    @property
    def fighters(self) -> dict[str, str]:
        """Each fighter's id and name, reinforcements included."""
        return {unit.profile.id: unit.profile.name for unit in self.document.reading.cast.units.values()}

    def fighter_setter(self, *place: str | int) -> Callable[[str], bool]:
        """As `setter`, for a key that names a fighter."""

        def put(id: str) -> None:
            for where, each in self.document.reading.cast.ids.items():
                if each == id:
                    edits.pin_id(self.document, where)
            self.document.put(place, id or None)

        return lambda id: self.edit(lambda: put(id))

"""What every part of the editor works on: the document, and a safe way to change it."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from game.model.scenario import Colour
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match
from game.ui.kit.screen import Shell

D_co = TypeVar("D_co", bound=FileDraft, covariant=True)


class MapRequest(NamedTuple):
    """A form waits for the map."""

    then: Callable[[str], object]
    box: bool
    """Whether a range will do, as well as a square."""


class Desk(Generic[D_co]):
    def __init__(self, app: Shell, document: D_co) -> None:
        self.app = app
        self.document = document
        self.pointing: MapRequest | None = None

    def refuse(self, why: str) -> None:
        self.app.sounds.play("refuse")
        self.app.toast(why)

    def pick(self, then: Callable[[str], object], box: bool) -> None:
        """`then` is told the name of the next square or range that is picked on the map."""
        self.pointing = MapRequest(then, box)
        self.app.top.focus.give(None)

    def edit(self, change: Callable[[], object], run: object = None) -> bool:
        """Make one step's changes, or else none and say why."""
        try:
            self.pointing = None  # what it waited for may be about to move
            with self.document.step(run):
                change()
        except EditError as error:
            self.refuse(str(error))
            return False
        return True

    def remove(self, place: Place) -> bool:
        return self.edit(lambda: self.document.put(place, None))


AnyDesk = Desk[FileDraft]


class Bench(Desk[Document]):
    """The desk of a battle."""

    @property
    def sides(self) -> dict[str, str]:
        """Each side's id and name."""
        return edits.side_names(self.document)

    def colour(self, side: str | None) -> Colour:
        id = match(side or "", self.sides)
        return edits.side_colour(self.document, id) if id else "blue"

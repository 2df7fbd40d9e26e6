"""Giving something another id, so that all that named it still does. Call each inside `FileDraft.step`."""

import re

from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.edits import fighter_ids, new_name, pin_id, reword
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.mentions import Kind, mentioned
from game.storage.scenario.faults import Place
from game.storage.scenario.names import as_id, match, normalise
from game.storage.scenario.read.board import corners
from game.storage.scenario.read.fighters import SCRIPT_WORDS
from game.storage.scenario.spec import MAX_KEY
from game.words.translation import _


def id_from(name: str) -> str:
    """One word that a file, a condition and a script can all say."""
    return re.sub(r"\W+", "_", re.sub("['’]", "", as_id(name).lower())).strip("_")[: MAX_KEY - 4]


def free_id(draft: FileDraft, kind: Kind | None, name: str, taken: list[str], old: str = "") -> str:
    """The id for a name that an author typed, or EditError."""
    id = id_from(name)
    if not id or id.isdigit() or id in (*SCRIPT_WORDS, "not", "and", "or", "is") or corners(id):
        raise EditError(
            _("“{name}” cannot be an id. Use a word that is not a square's name.").format(name=name)
        )
    used = {*map(normalise, taken), *(mentioned(draft.tables, kind) if kind and old else ())}
    if normalise(id) in used - {normalise(old)}:
        raise EditError(_("The id {id} is already in use.").format(id=id))
    return id


def rename(draft: FileDraft, kind: Kind | None, place: Place, old: str, new: str) -> None:
    """`place` is that of its table: an entry of a list has an `id`, and any other is known by its key."""
    if isinstance(place[-1], int):
        draft.put((*place, "id"), new)
    elif isinstance(draft, Document) and kind == "side" and not match(old, draft.spec.sides):
        pass  # a side needs no table
    else:
        if isinstance(draft, Document) and kind == "type":
            for where, unit in list(draft.reading.cast.specs.items()):
                if match(unit.type or "", [old]):
                    pin_id(draft, where)
        draft.rename(place, new)
    if kind and old:
        reword(draft, kind, old, new)


def name_fighter(document: Document, place: Place, name: str) -> None:
    """Its id follows its name, unless the author chose the id, or it stands in for one of a company."""
    cast = document.reading.cast
    pin_id(document, place)
    document.put((*place, "name"), name or None)
    if (spec := cast.specs.get(place)) is None or spec.company:
        return
    old, stem = cast.ids[place], id_from(name) or id_from(spec.type or "")
    made_up = (id_from(spec.name or ""), id_from(spec.type or ""))
    if stem and stem != old and (old in made_up or re.sub(r"_\d+$", "", old) in made_up):
        others = fighter_ids(document)
        rename(document, "fighter", place, old, new_name(document, "fighter", stem, [*others, *SCRIPT_WORDS]))
